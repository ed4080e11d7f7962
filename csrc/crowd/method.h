/* The exact methods for crowds. They all find the same string, and crowd/plan.c lists them.
 *
 * Which of them suits a puzzle is hard to tell beforehand, so they take turns. A method therefore
 * keeps its search in a struct, so that it can put it down and take it up again. */
#ifndef PG_CROWD_METHOD_H
#define PG_CROWD_METHOD_H

#include "base/result.h"
#include "crowd/bounds.h"

/* What the searches for one crowd share. Its first position is not finished. */
typedef struct {
    pg_budget *budget; /* holds the best string, the lower bound and the count of positions */
    const pg_crowd *crowd;
    pg_crowd_bounds bounds;
    uint64_t effort; /* the positions that may be expanded in all */
} pg_crowd_problem;

/* A method's struct begins with this. The rest is zero before its first turn. */
typedef struct {
    const pg_crowd_problem *problem;
    pg_budget budget; /* its own, within the problem's */
    bool has_begun;
} pg_turns;

typedef struct {
    const char *name;
    pg_engine engine;
    bool (*takes)(const pg_crowd_problem *problem); /* NULL if it takes every crowd */
    size_t size;                                    /* of its struct */
    /* Searches until its budget's work is `until` or somewhat more, and is then PG_DECLINED. */
    pg_result (*take_turn)(pg_turns *turns, uint64_t until);
} pg_crowd_method;

extern const pg_crowd_method PG_SET_QUEUE_METHOD, PG_BOUNDED_QUEUE_METHOD, PG_BOTH_WAYS_METHOD,
    PG_IDA_STAR_METHOD;

#define PG_ANY_LENGTH ((uint32_t)PG_FAR - 1)

/* No method need look for a string that is longer than the best. A near answer need not be the
 * smallest, so for that none need even look for one that is as long. */
PG_INLINE uint32_t pg_longest_wanted(const pg_crowd_problem *problem) {
    const pg_budget *whole = problem->budget;
    if (!whole->best.keys) return PG_ANY_LENGTH;
    size_t longest = whole->options->approximate ? whole->best.length - 1 : whole->best.length;
    return (uint32_t)pg_min(longest, PG_ANY_LENGTH);
}

/* How a step of a search ends that has settled nothing. */
PG_INLINE pg_result pg_declined_or_failed(pg_budget *budget) {
    return pg_failed(budget) ? PG_FAILED : PG_DECLINED;
}

PG_INLINE void pg_turns_prove(pg_turns *self, uint64_t lower_bound) {
    pg_prove(self->problem->budget, lower_bound);
}

/* Counts positions that are about to be expanded. False if the effort is too little for them. */
PG_INLINE bool pg_may_expand(pg_turns *self, size_t positions) {
    pg_budget *whole = self->problem->budget;
    if (self->problem->effort - whole->stats.states < positions)
        return pg_fail(whole, PG_OUT_OF_EFFORT);
    whole->stats.states += positions;
    return true;
}

#endif
