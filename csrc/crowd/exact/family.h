/* A family is a flat array of sets of states, each with one bit for each state.
 *
 * Much can be done to many sets at once if they are first transposed into columns. A column belongs
 * to one state, and has a bit for each set that holds it. A key then only moves whole columns. */
#ifndef PG_FAMILY_H
#define PG_FAMILY_H

#include "crowd/graph.h"

typedef struct {
    uint64_t *at;
    size_t count;
    size_t words; /* of each set */
} pg_family;

PG_INLINE uint64_t *pg_family_set(pg_family family, size_t index) {
    return family.at + index * family.words;
}

PG_INLINE pg_family pg_family_slice(pg_family family, size_t begin, size_t count) {
    return (pg_family){pg_family_set(family, begin), count, family.words};
}

PG_INLINE bool pg_is_subset(const uint64_t *subset, const uint64_t *superset, size_t words) {
    for (size_t word = 0; word < words; word++)
        if (subset[word] & ~superset[word]) return false;
    return true;
}

/* A block is as many sets as are transposed at once. It is cut into quarters: quarter q has the
 * sets q, q + 4, q + 8 and so on, and one word of each column. */
enum { PG_QUARTERS = 4, PG_BLOCK_SETS = 64 * PG_QUARTERS };

/* Turns a block of sets into columns, or back. */
void pg_transpose(const pg_budget *budget, uint64_t *block, size_t words);

/* Where a transposed block has that word of a state's column. */
PG_INLINE size_t pg_column_place(size_t state, size_t quarter, size_t words) {
    return (state % 64 * PG_QUARTERS + quarter) * words + state / 64;
}

/* Writes how many states of `among` each set holds. */
void pg_count_states(const pg_budget *budget, pg_family family, const uint64_t *among,
                     uint32_t *sizes);

/* Forward, a key takes a set to its image: the states that its own go to. Backward, it takes a set
 * to its preimage: all the states that go to its own. */
typedef enum { PG_FORWARD, PG_BACKWARD } pg_way;

/* Replaces each set by what each key makes of it, in order. The family must have room for those.
 * False if the budget fails. */
bool pg_press_all_keys(pg_budget *budget, const pg_graph *graph, pg_way way, pg_family *family);

/* Flags each set that equals an earlier one. False if the budget fails. */
bool pg_flag_repeats(pg_budget *budget, pg_family family, uint8_t *flags);

/* Closes the family up over the flagged sets, and returns how many are left. */
size_t pg_drop_flagged(pg_family family, const uint8_t *flags);

#endif
