/* The body of pg_transpose. Like all code that uses base/vector.h, it is compiled once for each
 * kind of processor: by family.c, and by transpose_avx2.c.
 *
 * A square of 64 x 64 bits is transposed by swapping two of its four corners, then two corners of
 * each of those, and so on down to single bits. A vector does four squares at once. */
#ifndef PG_TRANSPOSE_H
#define PG_TRANSPOSE_H

#include "base/vector.h"
#include "crowd/exact/family.h"

void pg_transpose_with_avx2(uint64_t *block, size_t words);

/* The two rows are `side` apart, and that is the side of a corner. */
PG_VECTOR_INLINE void swap_corners(vector *upper, vector *lower, unsigned side) {
    vector low_bits = vec_all(UINT64_MAX / (((uint64_t)1 << side) + 1));
    vector difference = vec_and(vec_xor(vec_down(*upper, side), *lower), low_bits);
    *upper = vec_xor(*upper, vec_up(difference, side));
    *lower = vec_xor(*lower, difference);
}

/* Eight rows that are `apart` from one another stay in registers for three rounds of swaps. */
PG_VECTOR_INLINE void swap_eight_rows(uint64_t *first, size_t row_words, unsigned apart) {
    vector rows[8];
    for (size_t i = 0; i < 8; i++) rows[i] = vec_load(first + i * apart * row_words);
    for (size_t i = 0; i < 4; i++) swap_corners(&rows[i], &rows[i + 4], 4 * apart);
    for (size_t i = 0; i < 2; i++) swap_corners(&rows[i], &rows[i + 2], 2 * apart);
    for (size_t i = 4; i < 6; i++) swap_corners(&rows[i], &rows[i + 2], 2 * apart);
    for (size_t i = 0; i < 8; i += 2) swap_corners(&rows[i], &rows[i + 1], apart);
    for (size_t i = 0; i < 8; i++) vec_store(first + i * apart * row_words, rows[i]);
}

/* A row is four sets, so it is a whole number of vectors whatever the length of a set. */
PG_VECTOR_INLINE void transpose(uint64_t *block, size_t words) {
    size_t row_words = PG_QUARTERS * words;
    for (uint64_t *top = block; top < block + row_words; top += PG_QUARTERS) {
        for (size_t row = 0; row < 8; row++) swap_eight_rows(top + row * row_words, row_words, 8);
        for (size_t row = 0; row < 64; row += 8)
            swap_eight_rows(top + row * row_words, row_words, 1);
    }
}

#endif
