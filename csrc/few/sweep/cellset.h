/* Sets of a board's cells with one bit a cell, laid out so that moving all of them a step is cheap.
 *
 * A wide set fits any board. Its rows follow one another, each padded to whole bytes. The set moved
 * up or down is the same memory read a row later or sooner, and moved sideways it is shifted a bit.
 *
 * A small set is 512 bits, and stays in registers. Row r is in word r % 8, above the r / 8 rows
 * that come before it there. For 20 rows:
 *
 *     word 0  | row 16 | row 8  | row 0 |
 *     word 1  | row 17 | row 9  | row 1 |
 *       ...
 *     word 7  |        | row 15 | row 7 |
 *
 * Left and right shift each word by a bit. Down is the next word, and only word 7 needs a shift, by
 * one row. The even words are stored before the odd ones, so that with two vectors to a set, half
 * of a step up or down is just the other vector.
 *
 * The functions take `small` as a constant, so that each layout is compiled by itself. */
#ifndef PG_CELLSET_H
#define PG_CELLSET_H

#include <stdlib.h>

#include "base/vector.h"
#include "rules/board.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define CELLSET_WORKS false /* Reading a byte later must move a word's bits down. */
#else
#define CELLSET_WORKS true
#endif

enum { SMALL_BYTES = 64, SMALL_VECTORS = SMALL_BYTES / VECTOR };

typedef struct {
    size_t height, width;
    size_t row_bytes; /* of a wide set */
    size_t bytes;     /* of a set: whole vectors */
} layout;

PG_INLINE bool fits_small(const pg_penguin *penguin) {
    return (uint64_t)(penguin->height + 7) / 8 * penguin->width <= 64;
}

/* How much longer that distance is than the penguin's way would be if there were no walls. */
PG_INLINE size_t detour_of(const pg_penguin *penguin, size_t distance) {
    int width = (int)penguin->width, first = (int)penguin->first, goal = (int)penguin->goal;
    size_t straight =
        (size_t)abs(first / width - goal / width) + (size_t)abs(first % width - goal % width);
    return distance - (size_t)pg_min(straight, distance);
}

PG_INLINE layout layout_of(size_t height, size_t width, bool small) {
    size_t row_bytes = (width + 7) / 8;
    size_t wide_bytes = (height * row_bytes + VECTOR - 1) / VECTOR * VECTOR;
    return (layout){height, width, row_bytes, small ? SMALL_BYTES : wide_bytes};
}

/* A step reads up to this far outside a wide set. It ignores what it finds there. */
PG_INLINE size_t margin_of(const layout *shape) { return (shape->row_bytes / VECTOR + 1) * VECTOR; }

PG_INLINE uint32_t bit_of(const layout *shape, uint32_t cell, bool small) {
    uint32_t width = (uint32_t)shape->width, row = cell / width, column = cell % width;
    return column + (small ? row % 2 * 256 + row / 2 % 4 * 64 + row / 8 * width
                           : row * 8 * (uint32_t)shape->row_bytes);
}

PG_INLINE uint32_t cell_of(const layout *shape, uint32_t bit, bool small) {
    uint32_t width = (uint32_t)shape->width, row_bits = 8 * (uint32_t)shape->row_bytes;
    if (!small) return bit / row_bits * width + bit % row_bits;
    return (bit % 64 / width * 8 + bit / 64 % 4 * 2 + bit / 256) * width + bit % 64 % width;
}

/* From a bit in that word of a set to the bit of the neighbouring cell. */
PG_INLINE int32_t step_of(const layout *shape, unsigned word, unsigned direction, bool small) {
    int32_t width = (int32_t)shape->width, row = 8 * (int32_t)shape->row_bytes;
    if (direction == PG_LEFT || direction == PG_RIGHT) return direction == PG_LEFT ? -1 : 1;
    if (!small) return direction == PG_DOWN ? row : -row;
    /* The words are stored in the order 0, 2, 4, 6, 1, 3, 5, 7, and `word` is a place in that. */
    if (direction == PG_DOWN && word == 7) return width - 448;
    if (direction == PG_DOWN) return word < 4 ? 256 : -192;
    if (word == 0) return 448 - width;
    return word >= 4 ? -256 : 192;
}

PG_INLINE uint64_t word_at(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

PG_INLINE uint32_t has_bit(const uint8_t *set, uint32_t bit) {
    return word_at(set + (size_t)(bit / 64) * 8) >> bit % 64 & 1;
}

PG_INLINE void add_bit(uint8_t *set, uint32_t bit) { set[bit / 8] |= (uint8_t)(1 << bit % 8); }

/* Adds the cells of four of a board's sets to four sets that follow one another. */
PG_INLINE void add_cells(const layout *shape, uint64_t *const *from, uint8_t *sets, bool small) {
    /* A word that is read from the byte of a cell has at least this many cells from that one on. */
    enum { PIECE = 56 };
    /* For all that the compiler knows, each store would change the originals of these. */
    const layout own = *shape;
    const void *sources[] = {from[0], from[1], from[2], from[3]};
    for (size_t column = 0; column < own.width; column += PIECE) {
        uint64_t mask = UINT64_MAX >> (64 - pg_min(PIECE, own.width - column));
        for (size_t row = 0, cell = column; row < own.height; row++, cell += own.width) {
            size_t at = small ? row % 2 * 32 + row / 2 % 4 * 8 : row * own.row_bytes + column / 8;
            size_t shift = small ? row / 8 * own.width + column : 0;
            PG_UNROLLED
            for (size_t d = 0; d < PG_DIRECTIONS; d++) {
                uint64_t piece = word_at((const uint8_t *)sources[d] + cell / 8) >> cell % 8 & mask;
                uint8_t *to = sets + d * (small ? SMALL_BYTES : own.bytes) + at;
                uint64_t word = word_at(to) | piece << shift;
                memcpy(to, &word, sizeof word);
            }
        }
    }
}

/* The vector at byte `at` of the set of cells whose neighbour in that direction is in `set`. Cells
 * that have no such neighbour come out at random. */
PG_VECTOR_INLINE vector before(const layout *shape, const uint8_t *set, size_t at,
                               unsigned direction, bool small) {
    const uint8_t *here = set + at;
    if (direction == PG_LEFT) {
        vector moved = vec_up_one(vec_load(here));
        /* A bit that crosses from one word to the next is taken from a read that is a byte off. */
        return small ? moved : vec_or(moved, vec_down(vec_load(here - 1), 7));
    }
    if (direction == PG_RIGHT) {
        vector moved = vec_down(vec_load(here), 1);
        return small ? moved : vec_or(moved, vec_up(vec_load(here + 1), 7));
    }
    if (!small)
        return vec_load(direction == PG_DOWN ? here + shape->row_bytes : here - shape->row_bytes);
#ifdef PG_VECTOR_AVX512
    int64_t width = (int64_t)shape->width;
    if (direction == PG_DOWN)
        return _mm512_srlv_epi64(
            _mm512_permutexvar_epi64(_mm512_setr_epi64(4, 5, 6, 7, 1, 2, 3, 0), vec_load(set)),
            _mm512_setr_epi64(0, 0, 0, 0, 0, 0, 0, width));
    return _mm512_sllv_epi64(
        _mm512_permutexvar_epi64(_mm512_setr_epi64(7, 4, 5, 6, 0, 1, 2, 3), vec_load(set)),
        _mm512_setr_epi64(width, 0, 0, 0, 0, 0, 0, 0));
#else
    vector other = vec_load(set + (at ^ VECTOR));
    if (direction == PG_DOWN) return at ? vec_next(other, (unsigned)shape->width) : other;
    return at ? other : vec_previous(other, (unsigned)shape->width);
#endif
}

/* One vector of the cells from which some direction d leads into the set `after[d]`. `moves[d]` has
 * the cells that direction d moves, and the others stay where they are. */
PG_VECTOR_INLINE vector step_back(const layout *shape, const uint8_t *const *after,
                                  const vector *moves, size_t at, bool small) {
    vector found[PG_DIRECTIONS];
    PG_UNROLLED
    for (unsigned d = 0; d < PG_DIRECTIONS; d++)
        found[d] =
            vec_choose(moves[d], before(shape, after[d], at, d, small), vec_load(after[d] + at));
    return vec_or(vec_or(found[PG_LEFT], found[PG_RIGHT]), vec_or(found[PG_DOWN], found[PG_UP]));
}

#endif
