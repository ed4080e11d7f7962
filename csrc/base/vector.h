/* A vector is four or eight 64-bit words that are worked on at once. VECTOR is its size in bytes.
 *
 * Code that uses vectors is compiled once for each kind of processor. With PG_VECTOR_AVX512 or
 * PG_VECTOR_AVX2 defined first, a vector is one register of that kind. Otherwise it is two halves,
 * which GCC and Clang keep in the 128-bit registers that every 64-bit processor has (SSE2 or NEON),
 * and other compilers in plain words. */
#ifndef PG_VECTOR_H
#define PG_VECTOR_H

#include <string.h>

#include "base/platform.h"

#if defined(PG_VECTOR_AVX512)
#include <immintrin.h>

#define PG_VECTOR_FUNCTION static PG_AVX512
#define PG_VECTOR_INLINE PG_INLINE PG_AVX512

typedef __m512i vector;

PG_VECTOR_INLINE vector vec_all(uint64_t word) { return _mm512_set1_epi64((int64_t)word); }
PG_VECTOR_INLINE vector vec_load(const void *from) { return _mm512_loadu_si512(from); }
PG_VECTOR_INLINE void vec_store(void *to, vector x) { _mm512_storeu_si512(to, x); }
PG_VECTOR_INLINE vector vec_and(vector x, vector y) { return _mm512_and_si512(x, y); }
PG_VECTOR_INLINE vector vec_or(vector x, vector y) { return _mm512_or_si512(x, y); }
PG_VECTOR_INLINE vector vec_xor(vector x, vector y) { return _mm512_xor_si512(x, y); }
PG_VECTOR_INLINE vector vec_without(vector x, vector y) { return _mm512_andnot_si512(y, x); }
PG_VECTOR_INLINE bool vec_any(vector x) { return _mm512_test_epi64_mask(x, x); }
PG_VECTOR_INLINE vector vec_up_one(vector x) { return _mm512_add_epi64(x, x); }
PG_VECTOR_INLINE vector vec_up(vector x, unsigned bits) { return _mm512_slli_epi64(x, bits); }
PG_VECTOR_INLINE vector vec_down(vector x, unsigned bits) { return _mm512_srli_epi64(x, bits); }
PG_VECTOR_INLINE vector vec_choose(vector mask, vector yes, vector no) {
    return _mm512_ternarylogic_epi64(no, yes, mask, 0xd8);
}

#elif defined(PG_VECTOR_AVX2)
#include <immintrin.h>

#define PG_VECTOR_FUNCTION static PG_AVX2
#define PG_VECTOR_INLINE PG_INLINE PG_AVX2

typedef __m256i vector;

PG_VECTOR_INLINE vector vec_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    return _mm256_setr_epi64x((int64_t)a, (int64_t)b, (int64_t)c, (int64_t)d);
}
PG_VECTOR_INLINE vector vec_load(const void *from) { return _mm256_loadu_si256(from); }
PG_VECTOR_INLINE void vec_store(void *to, vector x) { _mm256_storeu_si256(to, x); }
PG_VECTOR_INLINE vector vec_and(vector x, vector y) { return _mm256_and_si256(x, y); }
PG_VECTOR_INLINE vector vec_or(vector x, vector y) { return _mm256_or_si256(x, y); }
PG_VECTOR_INLINE vector vec_xor(vector x, vector y) { return _mm256_xor_si256(x, y); }
PG_VECTOR_INLINE vector vec_without(vector x, vector y) { return _mm256_andnot_si256(y, x); }
PG_VECTOR_INLINE bool vec_any(vector x) { return !_mm256_testz_si256(x, x); }
PG_VECTOR_INLINE vector vec_up_one(vector x) { return _mm256_add_epi64(x, x); }
PG_VECTOR_INLINE vector vec_up(vector x, unsigned bits) { return _mm256_slli_epi64(x, (int)bits); }
PG_VECTOR_INLINE vector vec_down(vector x, unsigned bits) {
    return _mm256_srli_epi64(x, (int)bits);
}
PG_VECTOR_INLINE vector vec_next(vector x, unsigned bits) {
    return _mm256_srlv_epi64(_mm256_permute4x64_epi64(x, 0x39), vec_of(0, 0, 0, bits));
}
PG_VECTOR_INLINE vector vec_previous(vector x, unsigned bits) {
    return _mm256_sllv_epi64(_mm256_permute4x64_epi64(x, 0x93), vec_of(bits, 0, 0, 0));
}

#else

#define PG_VECTOR_FUNCTION static
#define PG_VECTOR_INLINE PG_INLINE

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
} vector;

#define EACH(x, operation, y)                                                                      \
    (vector) { HALF((x).low, operation, (y).low), HALF((x).high, operation, (y).high) }

PG_INLINE vector vec_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    return (vector){{a, b}, {c, d}};
}
PG_INLINE vector vec_load(const void *from) {
    vector x;
    memcpy(&x.low, from, sizeof x.low);
    memcpy(&x.high, (const char *)from + sizeof x.low, sizeof x.high);
    return x;
}
PG_INLINE void vec_store(void *to, vector x) {
    memcpy(to, &x.low, sizeof x.low);
    memcpy((char *)to + sizeof x.low, &x.high, sizeof x.high);
}
PG_INLINE vector vec_and(vector x, vector y) { return EACH(x, &, y); }
PG_INLINE vector vec_or(vector x, vector y) { return EACH(x, |, y); }
PG_INLINE vector vec_xor(vector x, vector y) { return EACH(x, ^, y); }
PG_INLINE vector vec_without(vector x, vector y) { return EACH(x, &~, y); }
PG_INLINE bool vec_any(vector x) {
    pg_half either = HALF(x.low, |, x.high);
    return WORD(either, 0) | WORD(either, 1);
}
PG_INLINE vector vec_up_one(vector x) { return EACH(x, +, x); }
PG_INLINE vector vec_up(vector x, unsigned bits) {
    vector by = vec_of(bits, bits, bits, bits);
    return EACH(x, <<, by);
}
PG_INLINE vector vec_down(vector x, unsigned bits) {
    vector by = vec_of(bits, bits, bits, bits);
    return EACH(x, >>, by);
}
/* These two rotate the words by one place, and shift the word that comes round by 1 to 64 bits. */
PG_INLINE vector vec_next(vector x, unsigned bits) {
    return vec_of(WORD(x.low, 1), WORD(x.high, 0), WORD(x.high, 1),
                  WORD(x.low, 0) >> 1 >> (bits - 1));
}
PG_INLINE vector vec_previous(vector x, unsigned bits) {
    return vec_of(WORD(x.high, 1) << 1 << (bits - 1), WORD(x.low, 0), WORD(x.low, 1),
                  WORD(x.high, 0));
}

#endif

#ifndef PG_VECTOR_AVX512
PG_VECTOR_INLINE vector vec_all(uint64_t word) { return vec_of(word, word, word, word); }

/* The bits of `yes` where `mask` has a one, and those of `no` elsewhere. */
PG_VECTOR_INLINE vector vec_choose(vector mask, vector yes, vector no) {
    return vec_xor(no, vec_and(vec_xor(yes, no), mask));
}
#endif

enum { VECTOR = sizeof(vector) };

PG_VECTOR_INLINE vector vec_zero(void) { return vec_all(0); }

#endif
