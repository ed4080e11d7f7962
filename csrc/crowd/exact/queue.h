/* Breadth-first search over sets, on a flat array queue.
 *
 * As in few/bfs.h, keys are tried in order, so the first set that finishes has the smallest
 * shortest string. Under a limit on the length, a set is dropped if its bound says that it cannot
 * finish in time. No shortest string is lost by that, so long as the limit allows one. */
#ifndef PG_SET_QUEUE_H
#define PG_SET_QUEUE_H

#include "crowd/exact/sets.h"
#include "crowd/method.h"

typedef struct {
    pg_turns *turns;
    const pg_crowd_bounds *bounds; /* NULL if nothing is to be dropped */
    bool seeks_finish;
    pg_stepper stepper;
    uint32_t *from, *to; /* room for a set, and for one for each key */
    pg_sets sets;
    pg_list links;      /* one of base/links.h for each set */
    pg_list level_ends; /* the number of sets that up to 0, 1, 2, ... keys reach */
    size_t head;
    uint32_t limit;
    uint32_t least_dropped; /* no string through a dropped set is shorter */
} pg_set_queue;

/* `self` has its first three fields. It may be begun again with another limit. False if the budget
 * fails. */
bool pg_set_queue_begin(pg_set_queue *self, uint32_t limit);

/* Expands sets until one finishes, if that is sought; or until none is left, which is PG_NONE even
 * if some were dropped; or until the work reaches `until`, which is PG_DECLINED. */
pg_result pg_set_queue_run(pg_set_queue *self, uint64_t until);

#endif
