/* Sets of small numbers, such as cells or states, with one bit for each. */
#ifndef PG_BITS_H
#define PG_BITS_H

#include "base/platform.h"

PG_INLINE bool pg_has(const uint64_t *set, size_t item) { return set[item / 64] >> item % 64 & 1; }

PG_INLINE void pg_add(uint64_t *set, size_t item) { set[item / 64] |= (uint64_t)1 << item % 64; }

/* The word must not be zero. */
PG_INLINE unsigned pg_lowest_bit(uint64_t word) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctzll(word);
#else
    return (unsigned)pg_bit_count((word - 1) & ~word);
#endif
}

/* Lists the set's items in order, and counts them. */
PG_INLINE size_t pg_list_bits(const uint64_t *set, size_t words, uint32_t *items) {
    size_t count = 0;
    for (size_t word = 0; word < words; word++)
        for (uint64_t bits = set[word]; bits; bits &= bits - 1)
            items[count++] = (uint32_t)word * 64 + pg_lowest_bit(bits);
    return count;
}

#endif
