/* The exact methods for crowds. They all find the same string, and crowd/plan.c lists them.
 *
 * Which of them suits a puzzle is hard to tell beforehand, so they take turns. A method therefore
 * keeps its search in a state that it can put down and take up again. */
#ifndef PG_CROWD_METHOD_H
#define PG_CROWD_METHOD_H

#include "base/result.h"
#include "crowd/bounds.h"

/* What the searches for one crowd share. Its first position is not finished. */
typedef struct {
    pg_budget *budget; /* holds the best string, the lower bound and the count of positions */
    const pg_crowd *crowd;
    pg_crowd_bounds bounds;
    uint64_t most_states; /* the positions that may be expanded in all */
} pg_crowd_problem;

/* A method's state begins with this. The rest is zero before its first turn. */
typedef struct {
    const pg_crowd_problem *problem;
    pg_budget budget; /* its own, within the problem's */
    bool has_begun;
    uint64_t proved; /* the lower bound that this method has shown by itself */
} pg_turns;

typedef struct {
    const char *name;
    pg_engine engine;
    bool (*takes)(const pg_crowd *crowd);
    size_t size; /* of its state */
    /* Searches until its budget's work reaches `until`, or somewhat more, and is then PG_DECLINED.
     */
    pg_result (*take_turn)(pg_turns *state, uint64_t until);
} pg_crowd_method;

extern const pg_crowd_method PG_SET_QUEUE_METHOD, PG_BOUNDED_QUEUE_METHOD, PG_BOTH_WAYS_METHOD,
    PG_GROUPS_METHOD;

PG_INLINE void pg_turns_prove(pg_turns *self, uint64_t lower_bound) {
    self->proved = pg_max(self->proved, lower_bound);
    pg_prove(self->problem->budget, lower_bound);
}

/* Counts a position that is about to be expanded. False if the effort is spent. */
PG_INLINE bool pg_may_expand(pg_turns *self) {
    pg_budget *whole = self->problem->budget;
    if (whole->stats.states >= self->problem->most_states) return pg_fail(whole, PG_OUT_OF_EFFORT);
    whole->stats.states++;
    return true;
}

#endif
