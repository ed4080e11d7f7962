/* The inner loops of the level search, which expand one chunk of a level. They hardly branch,
 * since the processor could predict no branch here. */
#include <string.h>

#include "base/append.h"
#include "few/levels/levels.h"

enum { CHUNK = PG_LEVEL_CHUNK, SPARE = PG_LEVEL_SPARE };

static void expand_portable(const pg_frontier *frontier, const pg_shard *shard,
                            const uint64_t *codes, size_t count, pg_successors *found) {
    uint64_t *own = found->own, *foreign = found->foreign;
    uint32_t nearest = found->nearest, left = found->left;
    for (size_t at = 0; at < count; at++) {
        const pg_successor_row *a = &frontier->rows[0][pg_a_of(codes[at])];
        const pg_successor_row *b = &frontier->rows[1][pg_b_of(codes[at])];
        for (size_t key = 0; key < 4; key++) {
            uint32_t bound =
                a->distance[key] > b->distance[key] ? a->distance[key] : b->distance[key];
            bool fits = bound <= left, is_own = pg_owns(shard, a->next[key]);
            nearest = bound < nearest ? bound : nearest;
            uint64_t code = pg_code_of_a(a->next[key]) | b->next[key];
            *own = code;
            *foreign = code;
            own += fits & is_own;
            foreign += fits & !is_own;
        }
    }
    found->nearest = nearest;
    found->own_count = (size_t)(own - found->own);
    found->foreign_count = (size_t)(foreign - found->foreign);
}

/* Visits positions, and notes each one's word as it was before. The new ones are picked out
 * in a later pass, so that no step here waits for another and their cache misses overlap. */
PG_INLINE bool visit(pg_frontier *frontier, pg_shard *shard, const uint64_t *codes, size_t count) {
    uint32_t *before = shard->found->before;
    uint32_t **const *stripes = frontier->visited.stripes;
    for (size_t at = 0; at < count; at++) {
        uint64_t code = codes[at];
        uint32_t *page = pg_page_of(stripes, code);
        if (PG_RARELY(!page)) {
            page = pg_pages_add(frontier->budget, &frontier->visited, &shard->supply, code);
            if (!page) return false;
        }
        uint32_t *word = page + pg_word_of(code);
        uint32_t was = *word;
        before[at] = was;
        *word = was | (uint32_t)1 << code % 32;
    }
    return true;
}

bool pg_frontier_admit(pg_frontier *frontier, pg_shard *shard, const uint64_t *codes, size_t count,
                       pg_list *list) {
    const uint32_t *before = shard->found->before;
    if (!pg_list_reserve(frontier->budget, list, count + 1)) return false;
    for (size_t done = 0; done < count; done += CHUNK) {
        size_t part = count - done < CHUNK ? count - done : CHUNK, length = list->length;
        if (!visit(frontier, shard, codes + done, part)) return false;
        for (size_t at = 0; at < part; at++) {
            uint64_t code = codes[done + at];
            list->at[length] = code;
            length += ~before[at] >> code % 32 & 1;
        }
        list->length = length;
    }
    return true;
}

#if PG_WITH_AVX2

PG_INLINE PG_AVX2 __m128i load(const uint32_t *four) { return _mm_load_si128((const void *)four); }
PG_INLINE PG_AVX2 int lanes(__m128i set) { return _mm_movemask_ps(_mm_castsi128_ps(set)); }

PG_INLINE PG_AVX2 void expand_avx2(const pg_frontier *frontier, const pg_shard *shard,
                                   const uint64_t *codes, size_t count, pg_successors *found) {
    const pg_successor_row *rows_a = frontier->rows[0], *rows_b = frontier->rows[1];
    uint64_t *own = found->own, *foreign = found->foreign;
    const __m128i too_far = _mm_set1_epi32((int)found->left + 1);
    const __m128i stripe = _mm_set1_epi32(PG_STRIPE - 1);
    /* Adding 2^31 lets a signed comparison do the unsigned one of pg_owns. */
    const __m128i from = _mm_set1_epi32(INT32_MIN + (int)shard->first_a);
    const __m128i range = _mm_set1_epi32(INT32_MIN + (int)shard->a_count);
    __m128i nearest = _mm_set1_epi32((int)found->nearest);
    for (size_t at = 0; at < count; at++) {
        const pg_successor_row *a = &rows_a[pg_a_of(codes[at])], *b = &rows_b[pg_b_of(codes[at])];
        __m128i high = load(a->next), bound = _mm_max_epi32(load(a->distance), load(b->distance));
        __m128i low = _mm_or_si128(load(b->next), _mm_slli_epi32(_mm_and_si128(high, stripe), 5));
        __m256i next =
            _mm256_set_m128i(_mm_unpackhi_epi32(low, high), _mm_unpacklo_epi32(low, high));
        __m256i stays = _mm256_cmpeq_epi64(next, _mm256_set1_epi64x((int64_t)codes[at]));
        int fits = lanes(_mm_cmpgt_epi32(too_far, bound)) &
                   ~_mm256_movemask_pd(_mm256_castsi256_pd(stays));
        int leaves = fits & ~lanes(_mm_cmpgt_epi32(range, _mm_sub_epi32(high, from)));
        nearest = _mm_min_epi32(nearest, bound);
        if (PG_RARELY(leaves)) {
            foreign = pg_append(foreign, next, leaves);
            fits ^= leaves;
        }
        own = pg_append(own, next, fits);
    }
    nearest = _mm_min_epi32(nearest, _mm_shuffle_epi32(nearest, 0x4e));
    nearest = _mm_min_epi32(nearest, _mm_shuffle_epi32(nearest, 0xb1));
    found->nearest = (uint32_t)_mm_cvtsi128_si32(nearest);
    found->own_count = (size_t)(own - found->own);
    found->foreign_count = (size_t)(foreign - found->foreign);
}

/* Visits the successors that this shard owns, and makes room for them in its next level. The last
 * vector of them is filled up with positions that count as seen. */
PG_INLINE bool visit_own(pg_frontier *frontier, pg_shard *shard, pg_successors *found) {
    size_t count = found->own_count;
    memset(found->own + count, 0, SPARE * sizeof *found->own);
    memset(found->before + count, 0xff, SPARE * sizeof *found->before);
    return pg_list_reserve(frontier->budget, &shard->next_level, count + SPARE) &&
           visit(frontier, shard, found->own, count);
}

PG_AVX2 static bool advance_avx2(pg_frontier *frontier, pg_shard *shard, const uint64_t *codes,
                                 size_t count, pg_successors *found) {
    expand_avx2(frontier, shard, codes, count, found);
    if (!visit_own(frontier, shard, found)) return false;
    const uint32_t *before = found->before;
    pg_list *next_level = &shard->next_level;
    uint64_t *end = next_level->at + next_level->length;
    for (size_t at = 0, own_count = found->own_count; at < own_count; at += 4) {
        __m256i four = _mm256_loadu_si256((const void *)(found->own + at));
        __m256i bits = _mm256_and_si256(four, _mm256_set1_epi64x(31));
        __m256i seen = _mm256_slli_epi64(_mm256_srlv_epi64(pg_widen(before + at), bits), 63);
        end = pg_append(end, four, 15 ^ _mm256_movemask_pd(_mm256_castsi256_pd(seen)));
    }
    next_level->length = (size_t)(end - next_level->at);
    return true;
}

PG_INLINE PG_AVX512 __m512i two_rows(const pg_successor_row *rows, uint32_t one, uint32_t other) {
    __m512i low = _mm512_castsi256_si512(_mm256_load_si256((const void *)(rows + one)));
    return _mm512_inserti64x4(low, _mm256_load_si256((const void *)(rows + other)), 1);
}

/* The bits of `yes` where `mask` has a one, and those of `no` elsewhere. */
PG_INLINE PG_AVX512 __m512i choose(int mask, __m512i yes, __m512i no) {
    return _mm512_ternarylogic_epi32(no, yes, _mm512_set1_epi32(mask), 0xd8);
}

PG_INLINE PG_AVX512 uint64_t *append_eight(uint64_t *end, __m512i words, unsigned chosen) {
    _mm512_storeu_si512(end, _mm512_mask_compress_epi64(words, (__mmask8)chosen, words));
    return end + __builtin_popcount(chosen & 255);
}

/* As expand_avx2, for a whole chunk, with the sixteen successors of four positions in one vector.
 */
PG_INLINE PG_AVX512 void expand_avx512(const pg_frontier *frontier, const pg_shard *shard,
                                       const uint64_t *codes, pg_successors *found) {
    /* First each code is taken apart into b and a, in room that is not yet in use. */
    uint32_t *states = found->before;
    for (size_t at = 0; at < CHUNK; at += 8) {
        __m512i eight = _mm512_loadu_si512(codes + at);
        __m512i b = choose(31, eight, _mm512_srli_epi32(eight, 7));
        _mm512_storeu_si512(states + 2 * at, _mm512_mask_blend_epi32(0x5555, eight, b));
    }
    const pg_successor_row *rows_a = frontier->rows[0], *rows_b = frontier->rows[1];
    uint64_t *own = found->own, *foreign = found->foreign;
    const __m512i left = _mm512_set1_epi32((int)found->left);
    const __m512i from = _mm512_set1_epi32((int)shard->first_a);
    const __m512i range = _mm512_set1_epi32((int)shard->a_count);
    /* These shuffles pair the halves of codes, and repeat each half of a code for its four keys. */
    const __m512i front = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const __m512i back = _mm512_add_epi32(front, _mm512_set1_epi32(8));
    const __m512i lows = _mm512_setr_epi32(0, 0, 0, 0, 2, 2, 2, 2, 4, 4, 4, 4, 6, 6, 6, 6);
    const __m512i highs = _mm512_add_epi32(lows, _mm512_set1_epi32(1));
    enum { NEXTS = 0x88, DISTANCES = 0xdd }; /* the two halves of each of four rows */
    __m512i nearest = _mm512_set1_epi32((int)found->nearest);
    for (size_t at = 0; at < CHUNK; at += 4, states += 8) {
        __m512i a0 = two_rows(rows_a, states[1], states[3]);
        __m512i b0 = two_rows(rows_b, states[0], states[2]);
        __m512i a1 = two_rows(rows_a, states[5], states[7]);
        __m512i b1 = two_rows(rows_b, states[4], states[6]);
        __m512i bound =
            _mm512_shuffle_i64x2(_mm512_max_epi32(a0, b0), _mm512_max_epi32(a1, b1), DISTANCES);
        __m512i high = _mm512_shuffle_i64x2(a0, a1, NEXTS);
        __m512i low = choose((PG_STRIPE - 1) << 5, _mm512_slli_epi32(high, 5),
                             _mm512_shuffle_i64x2(b0, b1, NEXTS));
        __m512i here = _mm512_castsi256_si512(_mm256_loadu_si256((const void *)(codes + at)));
        __m512i change =
            _mm512_or_si512(_mm512_xor_si512(low, _mm512_permutexvar_epi32(lows, here)),
                            _mm512_xor_si512(high, _mm512_permutexvar_epi32(highs, here)));
        __mmask16 fits =
            _mm512_mask_cmple_epu32_mask(_mm512_test_epi32_mask(change, change), bound, left);
        unsigned leaves = _mm512_mask_cmpge_epu32_mask(fits, _mm512_sub_epi32(high, from), range);
        nearest = _mm512_min_epi32(nearest, bound);
        __m512i first = _mm512_permutex2var_epi32(low, front, high);
        __m512i second = _mm512_permutex2var_epi32(low, back, high);
        if (PG_RARELY(leaves)) {
            foreign = append_eight(foreign, first, leaves);
            foreign = append_eight(foreign, second, leaves >> 8);
        }
        unsigned stays = fits ^ leaves;
        own = append_eight(own, first, stays);
        own = append_eight(own, second, stays >> 8);
    }
    found->nearest = (uint32_t)_mm512_reduce_min_epi32(nearest);
    found->own_count = (size_t)(own - found->own);
    found->foreign_count = (size_t)(foreign - found->foreign);
}

PG_AVX512 static bool advance_avx512(pg_frontier *frontier, pg_shard *shard, const uint64_t *codes,
                                     pg_successors *found) {
    expand_avx512(frontier, shard, codes, found);
    if (!visit_own(frontier, shard, found)) return false;
    pg_list *next_level = &shard->next_level;
    uint64_t *end = next_level->at + next_level->length;
    for (size_t at = 0, count = found->own_count; at < count; at += 8) {
        __m512i eight = _mm512_loadu_si512(found->own + at);
        __m512i words =
            _mm512_cvtepu32_epi64(_mm256_loadu_si256((const void *)(found->before + at)));
        __m512i seen = _mm512_rorv_epi32(words, eight);
        end = append_eight(end, eight, _mm512_testn_epi64_mask(seen, _mm512_set1_epi64(1)));
    }
    next_level->length = (size_t)(end - next_level->at);
    return true;
}

#endif

bool pg_frontier_advance(pg_frontier *frontier, pg_shard *shard, const uint64_t *codes,
                         size_t count) {
    pg_successors *found = shard->found;
#if PG_WITH_AVX2
    if (frontier->avx512 && count == CHUNK) return advance_avx512(frontier, shard, codes, found);
    if (frontier->avx2) return advance_avx2(frontier, shard, codes, count, found);
#endif
    expand_portable(frontier, shard, codes, count, found);
    return pg_frontier_admit(frontier, shard, found->own, found->own_count, &shard->next_level);
}
