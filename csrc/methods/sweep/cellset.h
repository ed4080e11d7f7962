/* A set of cells of a small board in eight words, laid out so that moving all of them is cheap.
 *
 * Row r is in word r % 8, above the r / 8 rows that come before it there. For 20 rows:
 *
 *     word 0  | row 16 | row 8  | row 0 |      Left and right shift each word by a bit. Down is
 *     word 1  | row 17 | row 9  | row 1 |      the next word, and only word 7 needs a shift, by
 *       ...                                    one row. Even words are held in one vector and odd
 *     word 7  |        | row 15 | row 7 |      words in another, so half of that is no work at all.
 *
 * Define CELLSET_AVX2 before including this for the vector form. */
#ifndef PG_CELLSET_H
#define PG_CELLSET_H

#include "base/platform.h"

#ifdef CELLSET_AVX2
#include <immintrin.h>

#define CELLSET_FUNCTION PG_AVX2
#define CELLSET_INLINE PG_INLINE PG_AVX2

typedef __m256i quad;

CELLSET_INLINE quad quad_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    return _mm256_setr_epi64x((int64_t)a, (int64_t)b, (int64_t)c, (int64_t)d);
}
CELLSET_INLINE quad quad_and(quad a, quad b) { return _mm256_and_si256(a, b); }
CELLSET_INLINE quad quad_or(quad a, quad b) { return _mm256_or_si256(a, b); }
CELLSET_INLINE quad quad_xor(quad a, quad b) { return _mm256_xor_si256(a, b); }
CELLSET_INLINE bool quad_any(quad a) { return !_mm256_testz_si256(a, a); }
CELLSET_INLINE quad quad_up_one(quad a) { return _mm256_add_epi64(a, a); }
CELLSET_INLINE quad quad_down_one(quad a) { return _mm256_srli_epi64(a, 1); }
CELLSET_INLINE quad quad_next(quad a, unsigned width) {
    return _mm256_srlv_epi64(_mm256_permute4x64_epi64(a, 0x39), quad_of(0, 0, 0, width));
}
CELLSET_INLINE quad quad_previous(quad a, unsigned width) {
    return _mm256_sllv_epi64(_mm256_permute4x64_epi64(a, 0x93), quad_of(width, 0, 0, 0));
}

#else

#define CELLSET_FUNCTION
#define CELLSET_INLINE PG_INLINE

typedef struct {
    uint64_t a, b, c, d;
} quad;

#define EACH(x, operation, y)                                                                      \
    (quad) {                                                                                       \
        (x).a operation(y).a, (x).b operation(y).b, (x).c operation(y).c, (x).d operation(y).d     \
    }

PG_INLINE quad quad_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    return (quad){a, b, c, d};
}
PG_INLINE quad quad_and(quad x, quad y) { return EACH(x, &, y); }
PG_INLINE quad quad_or(quad x, quad y) { return EACH(x, |, y); }
PG_INLINE quad quad_xor(quad x, quad y) { return EACH(x, ^, y); }
PG_INLINE bool quad_any(quad x) { return x.a | x.b | x.c | x.d; }
PG_INLINE quad quad_up_one(quad x) { return EACH(x, +, x); }
PG_INLINE quad quad_down_one(quad x) { return (quad){x.a >> 1, x.b >> 1, x.c >> 1, x.d >> 1}; }
PG_INLINE quad quad_next(quad x, unsigned width) {
    return (quad){x.b, x.c, x.d, x.a >> 1 >> (width - 1)};
}
PG_INLINE quad quad_previous(quad x, unsigned width) {
    return (quad){x.d << 1 << (width - 1), x.a, x.b, x.c};
}

#endif

typedef struct {
    quad even, odd;
} cellset;

enum { CELLSET_BITS = 512 };

PG_INLINE bool cellset_fits(uint32_t height, uint32_t width) {
    return (uint64_t)(height + 7) / 8 * width <= 64;
}

/* The bit of the first cell of a row, counted through the set as it lies in memory. */
PG_INLINE unsigned cellset_row(unsigned row, unsigned width) {
    return row % 2 * 256 + row / 2 % 4 * 64 + row / 8 * width;
}

CELLSET_INLINE cellset cellset_empty(void) {
    return (cellset){quad_of(0, 0, 0, 0), quad_of(0, 0, 0, 0)};
}
CELLSET_INLINE cellset cellset_and(cellset a, cellset b) {
    return (cellset){quad_and(a.even, b.even), quad_and(a.odd, b.odd)};
}
CELLSET_INLINE cellset cellset_or(cellset a, cellset b) {
    return (cellset){quad_or(a.even, b.even), quad_or(a.odd, b.odd)};
}
CELLSET_INLINE cellset cellset_xor(cellset a, cellset b) {
    return (cellset){quad_xor(a.even, b.even), quad_xor(a.odd, b.odd)};
}
CELLSET_INLINE bool cellset_any(cellset a) { return quad_any(quad_or(a.even, a.odd)); }

/* The cells whose neighbour in that direction is in the set. Border cells come out at random. */
CELLSET_INLINE cellset cellset_before(cellset set, pg_direction direction, unsigned width) {
    switch (direction) {
    case PG_DOWN:
        return (cellset){set.odd, quad_next(set.even, width)};
    case PG_UP:
        return (cellset){quad_previous(set.odd, width), set.even};
    case PG_LEFT:
        return (cellset){quad_up_one(set.even), quad_up_one(set.odd)};
    default:
        return (cellset){quad_down_one(set.even), quad_down_one(set.odd)};
    }
}

#endif
