/* The inner loop of the band sweep, which band.h explains. It is compiled with and without AVX2. */
#include "few/sweep/band.h"
#include "few/sweep/cellset.h"

PG_VECTOR_FUNCTION void make_sets(const pg_band_rules *rules, const pg_slice *earlier,
                                  const uint32_t *number_of, const pg_slice *slice, size_t first,
                                  size_t count) {
    const layout shape = {.row_bytes = rules->row_bytes};
    const size_t bytes = rules->bytes, size = slice->end - slice->first, gap = slice->gap;
    const size_t stride = pg_slice_stride(earlier), none = rules->leader->states;
    const uint8_t *move_sets = rules->moves + slice->first;
    const uint8_t *empty =
        pg_slice_set(earlier, 0) + ((ptrdiff_t)slice->first - (ptrdiff_t)earlier->first);
    uint8_t *set = pg_slice_set(slice, first + 1);
    for (size_t index = first; index < first + count; index++, set += size + gap) {
        const uint32_t *next = rules->leader->next + (size_t)slice->states[index] * PG_DIRECTIONS;
        const uint8_t *after[PG_DIRECTIONS];
        PG_UNROLLED
        for (unsigned d = 0; d < PG_DIRECTIONS; d++)
            after[d] = empty + number_of[pg_min(next[rules->key_of[d]], none)] * stride;
        for (size_t at = 0; at < size; at += VECTOR) {
            vector moves[PG_DIRECTIONS];
            PG_UNROLLED
            for (unsigned d = 0; d < PG_DIRECTIONS; d++)
                moves[d] = vec_load(move_sets + d * bytes + at);
            vec_store(set + at, vec_and(step_back(&shape, after, moves, at, false),
                                        vec_load(move_sets + PG_DIRECTIONS * bytes + at)));
        }
        vec_store(set + size, vec_zero());
        if (gap > VECTOR) memset(set + size + VECTOR, 0, gap - VECTOR);
    }
}

void SLICE_NAME(const pg_band_rules *rules, const pg_slice *earlier, const uint32_t *number_of,
                const pg_slice *slice, size_t first, size_t count) {
    make_sets(rules, earlier, number_of, slice, first, count);
}
