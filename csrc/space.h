/* The space that is searched: the product of one move table for each walker.
 *
 * A joint position is one state of each table, or the same packed into words. The inline functions
 * take `fixed`: either the number of walkers as a constant, where they fit in one word, which lets
 * the compiler unroll every loop; or 0 for any space. PG_SPECIALISED picks it. */
#ifndef PG_SPACE_H
#define PG_SPACE_H

#include "board.h"
#include "joint.h"

typedef struct {
    uint32_t states;
    uint32_t *next; /* [state * keys + key], or PG_LOST */
    uint8_t *is_goal;
    unsigned word, shift; /* its place in a packed position */
    uint32_t mask;
    /* From pg_space_measure. The states that `key` takes to `state` are the `sources` from
     * source_start[state * keys + key] up to the next entry. */
    uint32_t *distance, *source_start, *sources;
} pg_table;

enum { PG_GROUP_SIZE = 3, PG_MAX_GROUPS = 10, PG_GROUP_FAR = UINT8_MAX };

/* A few walkers, and the keys that they would need if the others were not there. */
typedef struct {
    uint8_t members[PG_GROUP_SIZE];
    uint32_t strides[PG_GROUP_SIZE];
    uint64_t positions;
    uint8_t *distance; /* [the sum of each member's state times its stride] */
} pg_group;

/* Two tables of PG_MAX_CELLS states fit in a word. */
enum { PG_MAX_WORDS = PG_MAX_WALKERS / 2 };

typedef struct {
    size_t count, keys;
    size_t words, bits; /* of a packed position */
    pg_finish finish;
    bool solid;
    uint64_t together; /* one bit for each walker with that rule */
    uint32_t first[PG_MAX_WALKERS];
    pg_table tables[PG_MAX_WALKERS];
    size_t group_count;
    pg_group groups[PG_MAX_GROUPS];
} pg_space;

/* `boards` are those of the puzzle's penguins, if it has penguins. */
bool pg_space_build(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                    pg_space *space);
/* Adds the distances, which pg_bound needs, unless they are there. */
bool pg_space_measure(pg_budget *budget, pg_space *space);

/* The positions that groups of that size would measure; 0 if they do not apply or do not fit. */
uint64_t pg_group_work(pg_budget *budget, const pg_space *space, size_t size);
/* Strengthens pg_bound with those groups. Both need the distances. */
bool pg_space_group(pg_budget *budget, pg_space *space, size_t size);

/* Two walkers that no rule joins. */
PG_INLINE bool pg_is_plain_pair(const pg_space *space) {
    return space->count == 2 && space->finish == PG_GOALS && !space->solid && !space->together;
}

#define PG_SPECIALISED(space, function, ...)                                                       \
    ((space)->words > 1    ? function(__VA_ARGS__, 0)                                              \
     : (space)->count == 2 ? function(__VA_ARGS__, 2)                                              \
     : (space)->count == 3 ? function(__VA_ARGS__, 3)                                              \
     : (space)->count == 4 ? function(__VA_ARGS__, 4)                                              \
                           : function(__VA_ARGS__, 0))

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
        to[i] = space->tables[i].next[from[i] * space->keys + key];
        all |= to[i];
    }
    if (all == PG_LOST) return false;
    if (space->solid) pg_collide(count, from, to);
    for (size_t i = 0; space->together && i < count; i++)
        if (space->together >> i & 1 && space->tables[i].is_goal[to[i]])
            return pg_finished(space, to, fixed);
    return true;
}

/* No string that finishes is shorter, and one key lowers it by one at most. PG_FAR if none does.
 * Each distance is a bound under every rule, since other penguins can only hold a penguin back. */
PG_INLINE uint32_t pg_bound(const pg_space *space, const uint32_t *states, size_t fixed) {
    uint32_t bound = 0;
    for (size_t i = 0; i < pg_count(space, fixed); i++) {
        uint32_t distance = space->tables[i].distance[states[i]];
        if (distance > bound) bound = distance;
    }
    if (fixed == 2 || !space->group_count) return bound;
    uint32_t together = 0;
    for (const pg_group *group = space->groups; group < space->groups + space->group_count;
         group++) {
        uint32_t index = 0;
        for (size_t at = 0; at < PG_GROUP_SIZE; at++)
            index += states[group->members[at]] * group->strides[at];
        uint32_t distance = group->distance[index];
        together = distance > together ? distance : together;
    }
    bound = together > bound ? together : bound;
    return together == PG_GROUP_FAR ? PG_FAR : bound;
}

#endif
