/* Lower bounds on the keys that a set of crowd/space.h still needs: the exact distance of its
 * furthest walker, and of its furthest pair. */
#ifndef PG_CROWD_BOUNDS_H
#define PG_CROWD_BOUNDS_H

#include "crowd/space.h"

/* A pair's distance is kept in 16 bits. One that is longer is kept as PG_PAIR_FAR - 1. */
enum { PG_PAIR_FAR = UINT16_MAX };

typedef struct {
    const pg_crowd *crowd;
    pg_sources sources;
    uint32_t *distance; /* of each state to the nearest goal or place to meet, or PG_FAR */
    uint16_t *pairs;    /* [one * states + other]; NULL until it is worth its cost */
} pg_crowd_bounds;

/* These return false or NULL if the budget fails. */
bool pg_crowd_bounds_open(pg_budget *budget, pg_crowd_bounds *self, const pg_crowd *crowd);

/* Each state's distance to the nearest one for which `is_target` is set, or PG_FAR. */
uint32_t *pg_distances_to(pg_budget *budget, const pg_graph *graph, const pg_sources *sources,
                          const uint8_t *is_target);

/* The distance of each pair of a state of one graph and a state of the other, which may be the
 * same graph. A pair has arrived when both are on goals, and on one cell if `cells` is given. */
uint16_t *pg_pair_distances(pg_budget *budget, const pg_graph *one, const pg_graph *other,
                            const uint32_t *cells);

/* The `pairs` of a crowd's bounds. */
uint16_t *pg_crowd_pairs(pg_budget *budget, const pg_crowd *crowd);

/* The work that `pairs` would take, or 0 if they would be no bound, or too large. */
uint64_t pg_pair_work(const pg_budget *budget, const pg_crowd *crowd);

/* No string that finishes from this set is shorter, and none finishes if it is PG_FAR. It may stop
 * at any bound above `enough`. It adds what it cost to `work`. */
uint32_t pg_set_bound(const pg_crowd_bounds *self, const uint32_t *set, size_t count,
                      uint32_t enough, size_t *work);

#endif
