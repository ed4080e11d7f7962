#include "crowd/exact/family.h"

#include <string.h>

#include "base/bits.h"
#include "base/store.h"
#include "crowd/exact/transpose.h"

PG_INLINE void count_states(pg_family family, const uint64_t *among, uint32_t *sizes) {
    for (size_t index = 0; index < family.count; index++) {
        const uint64_t *set = pg_family_set(family, index);
        size_t size = 0;
        for (size_t word = 0; word < family.words; word++)
            size += pg_bit_count(set[word] & among[word]);
        sizes[index] = (uint32_t)size;
    }
}

#if PG_WITH_AVX2
/* With AVX2 comes an instruction that counts bits. */
static PG_AVX2 void count_states_with_avx2(pg_family family, const uint64_t *among,
                                           uint32_t *sizes) {
    count_states(family, among, sizes);
}
#endif

void pg_count_states(const pg_budget *budget, pg_family family, const uint64_t *among,
                     uint32_t *sizes) {
#if PG_WITH_AVX2
    if (pg_use_avx2(budget)) {
        count_states_with_avx2(family, among, sizes);
        return;
    }
#endif
    (void)budget;
    count_states(family, among, sizes);
}

void pg_transpose(const pg_budget *budget, uint64_t *block, size_t words) {
#if PG_WITH_AVX2
    if (pg_use_avx2(budget)) {
        pg_transpose_with_avx2(block, words);
        return;
    }
#endif
    (void)budget;
    transpose(block, words);
}

static void make_image(const uint32_t *row, const uint64_t *from, uint64_t *to, size_t words) {
    for (size_t word = 0; word < words; word++)
        for (uint64_t bits = from[word]; bits; bits &= bits - 1)
            pg_add(to, row[word * 64 + pg_lowest_bit(bits)]);
}

static void make_preimage(const uint32_t *row, size_t states, const uint64_t *from, uint64_t *to) {
    for (size_t first = 0; first < states; first += 64) {
        uint64_t word = 0;
        for (size_t state = (size_t)pg_min(first + 64, states); state-- > first;)
            word = word << 1 | pg_has(from, row[state]);
        to[first / 64] = word;
    }
}

/* Both of these go from the last set to the first, so that none is overwritten before it is read.
 */
static bool press_one_by_one(pg_budget *budget, const pg_graph *graph, pg_way way, pg_family family,
                             uint64_t *spare) {
    size_t bytes = family.words * sizeof *spare;
    for (size_t index = family.count; index-- > 0;) {
        memcpy(spare, pg_family_set(family, index), bytes);
        for (size_t key = 0; key < graph->keys; key++) {
            uint64_t *to = pg_family_set(family, index * graph->keys + key);
            memset(to, 0, bytes);
            if (way == PG_FORWARD)
                make_image(pg_key_row(graph, key), spare, to, family.words);
            else
                make_preimage(pg_key_row(graph, key), graph->states, spare, to);
        }
        if (!pg_tick(budget, graph->keys * graph->states)) return false;
    }
    return true;
}

static void move_columns(const uint32_t *row, size_t states, pg_way way, const uint64_t *from,
                         uint64_t *to, size_t words) {
    memset(to, 0, PG_BLOCK_SETS * words * sizeof *to);
    for (size_t state = 0; state < states; state++) {
        size_t before = pg_column_place(state, 0, words);
        size_t after = pg_column_place(row[state], 0, words);
        const uint64_t *source = from + (way == PG_FORWARD ? before : after);
        uint64_t *target = to + (way == PG_FORWARD ? after : before);
        for (size_t quarter = 0; quarter < PG_QUARTERS; quarter++)
            target[quarter * words] |= source[quarter * words];
    }
}

static bool press_in_blocks(pg_budget *budget, const pg_graph *graph, pg_way way, pg_family family,
                            uint64_t *spare) {
    size_t words = family.words;
    uint64_t *from = spare;
    uint64_t *to = spare + PG_BLOCK_SETS * words;
    memset(from, 0, PG_BLOCK_SETS * words * sizeof *from);
    for (size_t end = family.count; end > 0;) {
        size_t count = (size_t)pg_min(end, PG_BLOCK_SETS);
        end -= count;
        memcpy(from, pg_family_set(family, end), count * words * sizeof *from);
        pg_transpose(budget, from, words);
        for (size_t key = 0; key < graph->keys; key++) {
            move_columns(pg_key_row(graph, key), graph->states, way, from, to, words);
            pg_transpose(budget, to, words);
            uint64_t *first = pg_family_set(family, end * graph->keys + key);
            for (size_t word = 0; word < words; word++)
                for (size_t i = 0; i < count; i++)
                    first[i * graph->keys * words + word] = to[i * words + word];
        }
        if (!pg_tick(budget, graph->keys * words * 3 * PG_BLOCK_SETS)) return false;
    }
    return true;
}

bool pg_press_all_keys(pg_budget *budget, const pg_graph *graph, pg_way way, pg_family *family) {
    bool uses_blocks = family->count >= budget->tuning->transpose_fewest_sets;
    size_t spare_sets =
        uses_blocks ? (size_t)2 * PG_BLOCK_SETS + PG_CACHE_LINE / sizeof(uint64_t) : 1;
    uint64_t *spare = pg_alloc(budget, spare_sets, family->words * sizeof *spare);
    if (!spare) return false;
    bool is_done = uses_blocks ? press_in_blocks(budget, graph, way, *family, pg_aligned(spare))
                               : press_one_by_one(budget, graph, way, *family, spare);
    pg_free(budget, spare);
    family->count *= graph->keys;
    return is_done;
}

bool pg_flag_repeats(pg_budget *budget, pg_family family, uint8_t *flags) {
    if (family.count >= UINT32_MAX / 4) return pg_fail(budget, PG_OUT_OF_MEMORY);
    /* A slot of this hash table has the index of a set plus one, or zero. */
    size_t slot_count = 3 * family.count + 1;
    uint32_t *slots = pg_alloc_zeroed(budget, slot_count, sizeof *slots);
    if (!slots) return false;
    for (size_t index = 0; index < family.count; index++) {
        const uint64_t *set = pg_family_set(family, index);
        size_t at = (size_t)((pg_hash(set, family.words) >> 32) * slot_count >> 32);
        while (slots[at] && !pg_same(pg_family_set(family, slots[at] - 1), set, family.words))
            at = at + 1 < slot_count ? at + 1 : 0;
        if (slots[at])
            flags[index] = true;
        else
            slots[at] = (uint32_t)index + 1;
        if (!pg_tick(budget, 12 + 3 * family.words)) return false;
    }
    pg_free(budget, slots);
    return true;
}

size_t pg_drop_flagged(pg_family family, const uint8_t *flags) {
    const uint8_t *first = memchr(flags, true, family.count);
    if (!first) return family.count;
    size_t kept = (size_t)(first - flags);
    for (size_t index = kept; index < family.count; index++) {
        pg_copy(pg_family_set(family, kept), pg_family_set(family, index), family.words);
        kept += !flags[index];
    }
    return kept;
}
