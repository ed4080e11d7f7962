/* The space that is searched: the product of one move table for each walker.
 *
 * A walker's cells are numbered as states, and its table says where each key leads from each. A
 * joint position is one state for each walker, or the same packed into 64-bit words.
 *
 * The inline functions take `fixed`. It is either the number of walkers as a constant, where they
 * fit in one word, which lets the compiler unroll every loop; or 0 for any space. A caller is
 * written once with that parameter, and PG_SPECIALISED calls the right copy of it. */
#ifndef PG_SPACE_H
#define PG_SPACE_H

#include "few/space/traits.h"
#include "rules/joint.h"

typedef struct {
    uint32_t states;
    uint32_t *next; /* [state * keys + key], or PG_LOST */
    uint8_t *is_goal;
    uint32_t *cells; /* of each state */
    /* Walkers who move alike are a flock, and point to the same `next`. This is the index of
     * the first walker of the flock. */
    size_t flock;
    unsigned word, shift; /* its place in a packed position */
    uint32_t mask;
} pg_table;

/* Two tables of PG_MAX_CELLS states fit in a word. */
enum { PG_MAX_WORDS = PG_MAX_WALKERS / 2 };

typedef struct {
    size_t count, keys;
    size_t words, bits; /* of a packed position */
    pg_traits traits;
    pg_finish finish;
    bool solid;
    uint64_t together; /* one bit for each walker with at_goal = PG_TOGETHER */
    uint32_t first[PG_MAX_WALKERS];
    pg_table tables[];
} pg_space;

/* `boards` is NULL for automata. The result is NULL if the budget fails. */
pg_space *pg_space_build(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                         pg_traits traits);

PG_INLINE bool pg_is_fixed(const pg_space *space, size_t count) {
    return space->words == 1 && space->count == count;
}

// NOLINTBEGIN(readability-avoid-nested-conditional-operator): a macro with a value has no switch.
#define PG_SPECIALISED(space, function, ...)                                                       \
    (pg_is_fixed(space, 2)   ? function(__VA_ARGS__, 2)                                            \
     : pg_is_fixed(space, 3) ? function(__VA_ARGS__, 3)                                            \
     : pg_is_fixed(space, 4) ? function(__VA_ARGS__, 4)                                            \
                             : function(__VA_ARGS__, 0))
// NOLINTEND(readability-avoid-nested-conditional-operator)

PG_INLINE size_t pg_count(const pg_space *space, size_t fixed) {
    return fixed ? fixed : space->count;
}

PG_INLINE size_t pg_words(const pg_space *space, size_t fixed) { return fixed ? 1 : space->words; }

PG_INLINE void pg_pack(const pg_space *space, const uint32_t *states, uint64_t *packed,
                       size_t fixed) {
    uint64_t word = 0;
    size_t at = 0;
    for (size_t i = 0; i < pg_count(space, fixed); i++) {
        if (!fixed && space->tables[i].word != at) {
            packed[at++] = word;
            word = 0;
        }
        word |= (uint64_t)states[i] << space->tables[i].shift;
    }
    packed[at] = word;
}

PG_INLINE void pg_unpack(const pg_space *space, const uint64_t *packed, uint32_t *states,
                         size_t fixed) {
    for (size_t i = 0; i < pg_count(space, fixed); i++) {
        const pg_table *table = &space->tables[i];
        states[i] = (uint32_t)(packed[fixed ? 0 : table->word] >> table->shift) & table->mask;
    }
}

PG_INLINE bool pg_finished(const pg_space *space, const uint32_t *states, size_t fixed) {
    for (size_t i = 0; i < pg_count(space, fixed); i++)
        if (!space->tables[i].is_goal[states[i]]) return false;
    return pg_finishes(space->finish, pg_count(space, fixed), states);
}

/* One key press. False if it loses. */
PG_INLINE bool pg_step(const pg_space *space, const uint32_t *from, size_t key, uint32_t *to,
                       size_t fixed) {
    size_t count = pg_count(space, fixed);
    uint32_t all = 0;
    for (size_t i = 0; i < count; i++) {
        assert(from[i] < space->tables[i].states && key < space->keys);
        to[i] = space->tables[i].next[from[i] * space->keys + key];
        all |= to[i];
    }
    if (all == PG_LOST) return false;
    if (space->solid) pg_collide(count, from, to);
    for (size_t i = 0; space->together && i < count; i++)
        if (pg_is_early(space->together >> i & 1, space->tables[i].is_goal[to[i]], false))
            return pg_finished(space, to, fixed);
    return true;
}

#endif
