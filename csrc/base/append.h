/* Appending some of four words to a list, with AVX2 and no branch. */
#ifndef PG_APPEND_H
#define PG_APPEND_H

#include "base/platform.h"

#if PG_WITH_AVX2
#include <immintrin.h>

/* For each choice among four lanes, the shuffle that moves them to the front: for lanes of 32 bits,
 * and for words, which are two such lanes each. */
#define PG_TO_FRONT(F)                                                                             \
    {F(0, 0, 0, 0), F(0, 0, 0, 0), F(1, 0, 0, 0), F(0, 1, 0, 0), F(2, 0, 0, 0), F(0, 2, 0, 0),     \
     F(1, 2, 0, 0), F(0, 1, 2, 0), F(3, 0, 0, 0), F(0, 3, 0, 0), F(1, 3, 0, 0), F(0, 1, 3, 0),     \
     F(2, 3, 0, 0), F(0, 2, 3, 0), F(1, 2, 3, 0), F(0, 1, 2, 3)}
#define PG_LANES(a, b, c, d) {a, b, c, d}
#define PG_WORD(at) 2 * (at), 2 * (at) + 1
#define PG_WORDS(a, b, c, d) {PG_WORD(a), PG_WORD(b), PG_WORD(c), PG_WORD(d)}
static const _Alignas(16) int32_t PG_LANES_TO_FRONT[16][4] = PG_TO_FRONT(PG_LANES);
static const _Alignas(32) int32_t PG_WORDS_TO_FRONT[16][8] = PG_TO_FRONT(PG_WORDS);

/* `chosen` has a bit for each word. Returns the new end, past which it may have written all four.
 */
PG_INLINE PG_AVX2 uint64_t *pg_append(uint64_t *end, __m256i words, int chosen) {
    __m256i shuffle = _mm256_load_si256((const void *)PG_WORDS_TO_FRONT[(unsigned)chosen]);
    _mm256_storeu_si256((void *)end, _mm256_permutevar8x32_epi32(words, shuffle));
    return end + __builtin_popcount((unsigned)chosen);
}

/* Four 32-bit numbers, as words. */
PG_INLINE PG_AVX2 __m256i pg_widen(const uint32_t *four) {
    return _mm256_cvtepu32_epi64(_mm_loadu_si128((const void *)four));
}

#endif
#endif
