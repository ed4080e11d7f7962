/* A quad is four 64-bit words that are worked on at once.
 *
 * Code that uses quads is compiled twice. With PG_QUAD_AVX2 defined first, a quad is one AVX2
 * register. Otherwise it is two halves, which GCC and Clang keep in the 128-bit registers that
 * every 64-bit processor has (SSE2 or NEON), and other compilers in plain words. */
#ifndef PG_QUAD_H
#define PG_QUAD_H

#include <string.h>

#include "base/platform.h"

#ifdef PG_QUAD_AVX2
#include <immintrin.h>

#define PG_QUAD_FUNCTION static PG_AVX2
#define PG_QUAD_INLINE PG_INLINE PG_AVX2

typedef __m256i quad;

PG_QUAD_INLINE quad quad_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    return _mm256_setr_epi64x((int64_t)a, (int64_t)b, (int64_t)c, (int64_t)d);
}
PG_QUAD_INLINE quad quad_load(const void *from) { return _mm256_loadu_si256(from); }
PG_QUAD_INLINE void quad_store(void *to, quad x) { _mm256_storeu_si256(to, x); }
PG_QUAD_INLINE quad quad_and(quad x, quad y) { return _mm256_and_si256(x, y); }
PG_QUAD_INLINE quad quad_or(quad x, quad y) { return _mm256_or_si256(x, y); }
PG_QUAD_INLINE quad quad_xor(quad x, quad y) { return _mm256_xor_si256(x, y); }
PG_QUAD_INLINE quad quad_without(quad x, quad y) { return _mm256_andnot_si256(y, x); }
PG_QUAD_INLINE bool quad_any(quad x) { return !_mm256_testz_si256(x, x); }
PG_QUAD_INLINE quad quad_up_one(quad x) { return _mm256_add_epi64(x, x); }
PG_QUAD_INLINE quad quad_up(quad x, int bits) { return _mm256_slli_epi64(x, bits); }
PG_QUAD_INLINE quad quad_down(quad x, int bits) { return _mm256_srli_epi64(x, bits); }
PG_QUAD_INLINE quad quad_next(quad x, unsigned bits) {
    return _mm256_srlv_epi64(_mm256_permute4x64_epi64(x, 0x39), quad_of(0, 0, 0, bits));
}
PG_QUAD_INLINE quad quad_previous(quad x, unsigned bits) {
    return _mm256_sllv_epi64(_mm256_permute4x64_epi64(x, 0x93), quad_of(bits, 0, 0, 0));
}

#else

#define PG_QUAD_FUNCTION static
#define PG_QUAD_INLINE PG_INLINE

#if defined(__GNUC__) && !defined(PG_PLAIN_WORDS)
typedef uint64_t pg_half __attribute__((vector_size(16)));
#define HALF(x, operation, y) ((x)operation(y))
#define WORD(x, index) (x)[index]
#else
typedef struct {
    uint64_t word0, word1;
} pg_half;
#define HALF(x, operation, y) {(x).word0 operation(y).word0, (x).word1 operation(y).word1}
#define WORD(x, index) (x).word##index
#endif

typedef struct {
    pg_half low, high;
} quad;

#define EACH(x, operation, y)                                                                      \
    (quad) { HALF((x).low, operation, (y).low), HALF((x).high, operation, (y).high) }

PG_INLINE quad quad_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    return (quad){{a, b}, {c, d}};
}
PG_INLINE quad quad_load(const void *from) {
    quad x;
    memcpy(&x.low, from, sizeof x.low);
    memcpy(&x.high, (const char *)from + sizeof x.low, sizeof x.high);
    return x;
}
PG_INLINE void quad_store(void *to, quad x) {
    memcpy(to, &x.low, sizeof x.low);
    memcpy((char *)to + sizeof x.low, &x.high, sizeof x.high);
}
PG_INLINE quad quad_and(quad x, quad y) { return EACH(x, &, y); }
PG_INLINE quad quad_or(quad x, quad y) { return EACH(x, |, y); }
PG_INLINE quad quad_xor(quad x, quad y) { return EACH(x, ^, y); }
PG_INLINE quad quad_without(quad x, quad y) { return EACH(x, &~, y); }
PG_INLINE bool quad_any(quad x) {
    pg_half either = HALF(x.low, |, x.high);
    return WORD(either, 0) | WORD(either, 1);
}
PG_INLINE quad quad_up_one(quad x) { return EACH(x, +, x); }
PG_INLINE quad quad_up(quad x, int bits) {
    quad by = quad_of((uint64_t)bits, (uint64_t)bits, (uint64_t)bits, (uint64_t)bits);
    return EACH(x, <<, by);
}
PG_INLINE quad quad_down(quad x, int bits) {
    quad by = quad_of((uint64_t)bits, (uint64_t)bits, (uint64_t)bits, (uint64_t)bits);
    return EACH(x, >>, by);
}
/* These two rotate the words by one place, and shift the word that comes round by 1 to 64 bits. */
PG_INLINE quad quad_next(quad x, unsigned bits) {
    return quad_of(WORD(x.low, 1), WORD(x.high, 0), WORD(x.high, 1),
                   WORD(x.low, 0) >> 1 >> (bits - 1));
}
PG_INLINE quad quad_previous(quad x, unsigned bits) {
    return quad_of(WORD(x.high, 1) << 1 << (bits - 1), WORD(x.low, 0), WORD(x.low, 1),
                   WORD(x.high, 0));
}

#endif

PG_QUAD_INLINE quad quad_all(uint64_t word) { return quad_of(word, word, word, word); }
PG_QUAD_INLINE quad quad_zero(void) { return quad_all(0); }

/* The bits of `yes` where `mask` has a one, and those of `no` elsewhere. */
PG_QUAD_INLINE quad quad_choose(quad mask, quad yes, quad no) {
    return quad_or(quad_and(yes, mask), quad_without(no, mask));
}

#endif
