/* A lower bound for two walkers in mazes with few loops: the shortest common supersequence.
 *
 * A walker with p to go must lower that to p - 1, then to p - 2, and so on. Only the keys of a gate
 * can take each of those steps (see dead_ends.h). With no loops, the gates
 * just spell the walker's path. A string that finishes passes the gates of each walker in order.
 * One key can pass a gate of both, but no more often than the longest common subsequence (LCS) of
 * the two rows of gates allows. So with p and q to go, it has at least p + q - LCS keys. */
#ifndef PG_SUPERSEQUENCE_H
#define PG_SUPERSEQUENCE_H

#include "few/bounds/dead_ends.h"

/* The bound never falls as p or q rises. So it is kept only where both are multiples of a power of
 * two, and others are rounded down. */
typedef struct {
    uint32_t *keys; /* [(p >> shift) * columns + (q >> shift)] */
    size_t rows, columns;
    unsigned shift;
    uint32_t to_go[2]; /* of the first position */
    uint32_t at_first; /* the bound there, which is not rounded */
} pg_supersequence;

typedef struct {
    uint64_t work, bytes;
} pg_cost;

/* About what it takes to find the dead ends of two walkers, and then measure this. */
pg_cost pg_supersequence_cost(const pg_tuning *tuning, const pg_bounds *bounds);

/* Also gives the budget the bound of the first position. False if the budget fails. */
bool pg_measure_supersequence(pg_budget *budget, const pg_dead_ends *ends, pg_supersequence *self);

/* Whether it tells much more than the distances of the walkers alone, which with many loops it does
 * not. Nor does one that is all zeros. */
bool pg_supersequence_helps(const pg_tuning *tuning, const pg_supersequence *self);

PG_INLINE uint32_t *pg_supersequence_entry(const pg_supersequence *self, uint32_t p, uint32_t q) {
    return self->keys + (p >> self->shift) * self->columns + (q >> self->shift);
}

/* A guess by which a beam can rank a position, in small parts of a key. It
 * blends the four entries around them, since the steps of the rounded bound would mislead. */
PG_INLINE uint64_t pg_supersequence_guess(const pg_supersequence *self, const pg_bounds *bounds,
                                          const uint32_t *states) {
    uint32_t p = bounds->solo[0].distance[states[0]];
    uint32_t q = bounds->solo[1].distance[states[1]];
    uint32_t p_within = (uint32_t)pg_min(p, self->to_go[0]);
    uint32_t q_within = (uint32_t)pg_min(q, self->to_go[1]);
    uint64_t beyond = (uint64_t)(p - p_within) + (q - q_within);
    uint64_t side = (uint64_t)1 << self->shift;
    uint64_t down = p_within & (side - 1), right = q_within & (side - 1);
    const uint32_t *upper = pg_supersequence_entry(self, p_within, q_within);
    const uint32_t *lower = upper + self->columns;
    uint64_t above = upper[0] * (side - right) + upper[1] * right;
    uint64_t below = lower[0] * (side - right) + lower[1] * right;
    return above * (side - down) + below * down + beyond * side * side;
}

#endif
