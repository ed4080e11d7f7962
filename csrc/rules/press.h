/* One key press for any number of walkers, by all the rules, in time proportional to that number.
 *
 * A walker is a pg_move: `member` says whose it is, `end` is where it stands, and the other fields
 * say how it came there. The walkers of one member are next to one another in the list. */
#ifndef PG_PRESS_H
#define PG_PRESS_H

#include "rules/members.h"

/* The room in which a press is worked out. Each thread needs its own. */
typedef struct {
    pg_budget *budget; /* of that thread */
    const pg_members *members;
    uint32_t *notes; /* one for each cell, and all zero between calls */
    /* Where walkers are solid, for each that is still moving: which it is, and its step. */
    uint32_t *movers, *from, *to, *queue;
    uint64_t *taken; /* the cells of those that have stopped; empty between calls */
} pg_referee;

/* False if the budget fails. */
bool pg_referee_open(pg_budget *budget, pg_referee *self, const pg_members *members);

/* Moves the walkers. False if the key loses, or if the budget fails during a long slide. */
bool pg_press(const pg_referee *self, pg_move *walkers, size_t count, size_t key);

bool pg_have_finished(const pg_referee *self, const pg_move *walkers, size_t count);

/* Flags each walker that stands where an earlier one of its crowd does. */
void pg_flag_merged(const pg_referee *self, pg_move *walkers, size_t count);

#endif
