/* The dead ends of one walker's table.
 *
 * The trunk is what remains without them: the ways from the first state to the goals, the loops,
 * and the ways to those. Every other state hangs from one state of the trunk. It can leave its dead
 * end only by way of its parent, or by a move to the first state, as into a pit.
 *
 * The states from which no goal can be reached are neither. They count as lost. */
#ifndef PG_DEAD_ENDS_H
#define PG_DEAD_ENDS_H

#include "few/bounds/bounds.h"

/* What the keys can do where a walker on the trunk has some amount to go. Each has a bit. */
typedef struct {
    uint8_t gate;    /* lowers it */
    uint8_t holds;   /* leaves it as it is, with the walker still on the trunk */
    uint8_t returns; /* leads there from a dead end, or from one more to go */
} pg_path_keys;

typedef struct {
    const pg_table *table;
    size_t keys;
    /* The states that are not lost, in breadth-first order from the first state. */
    uint32_t *order;
    uint32_t count;
    /* These have an entry for each state. */
    uint32_t *parent; /* the state before it on a shortest way from the first one */
    uint32_t *depth;  /* its steps from the trunk, or PG_FAR if it is lost */
    /* The distance to a goal from the state of the trunk that it hangs from, but no more than that
     * from the first state. A key lowers it by one at most, and never in a dead end. */
    uint32_t *to_go;
    uint32_t length;    /* what the first state has to go */
    pg_path_keys *path; /* for each amount to go, up to that */
} pg_dead_ends;

enum {
    PG_DEAD_END_BYTES = 4 * sizeof(uint32_t) + sizeof(pg_path_keys)
}; /* for each state, all in `order` */

/* Fills in `ends` for each of two walkers. They must be able to reach a goal, and have four keys at
 * most. False if the budget fails. */
bool pg_find_dead_ends(pg_budget *budget, const pg_bounds *bounds, pg_dead_ends *ends);

#endif
