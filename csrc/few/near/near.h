/* The search for near-shortest strings. It proves nothing, and so runs beside an exact search.
 *
 * Sending the walkers home in turn gives a first string almost at once (in_turn.c). Then beams of
 * growing width look for shorter ones, several side by side (lanes.c). Two strings often pass
 * through the same positions, and each is the shorter between some of them, so every new string is
 * spliced with the best (splice.c). */
#ifndef PG_NEAR_H
#define PG_NEAR_H

#include "base/pool.h"
#include "few/beam.h"

/* These offer the budget what they find, and return false if it fails. They do less, or nothing,
 * where the budget has too little room. */
bool pg_send_home_in_turn(pg_budget *budget, const pg_bounds *bounds, const pg_bounds *guide);
/* `keys` is a string that finishes. */
bool pg_splice(pg_budget *budget, const pg_space *space, const uint8_t *keys, size_t length);

/* One thread's beams, one after another. */
typedef struct {
    pg_beam beam;
    uint64_t credit; /* the positions that it may still expand */
    char apart[PG_CACHE_LINE];
} pg_lane;

typedef struct {
    const pg_problem *problem;
    const pg_bounds *guide;
    pg_pool *pool; /* NULL before the first round */
    pg_lane *lanes;
    size_t lane_count, threads;
    uint64_t spent; /* the positions granted to the lanes so far */
    double seconds; /* that the rounds took */

    size_t attempts, narrowed; /* the beams begun, and those of them that could be no wider */
    pg_style champion;         /* the style of the beam that found the shortest string */
    size_t champion_length;
} pg_lanes;

/* Lets the beams expand some more positions, but not past `most_spent` in all. `seconds_left` is
 * how long the rounds can expect to go on. False if the budget fails, or nothing is left to try. A
 * new pg_lanes has only its problem set. That needs the bounds, to which the lanes may add the
 * distances of pairs. */
bool pg_lanes_round(pg_lanes *lanes, uint64_t most_spent, double seconds_left);
/* It must be called before the budget closes. */
void pg_lanes_close(pg_lanes *lanes);

#endif
