/* The search for near-shortest strings. It proves nothing, and so runs beside an exact search.
 *
 * Sending the walkers home in turn gives a first string almost at once (in_turn.c). Then beams of
 * growing width look for shorter ones, several side by side (beams.c, beam.c). race.c shares the
 * time between those and the exact search. */
#ifndef PG_NEAR_H
#define PG_NEAR_H

#include "base/pool.h"
#include "few/near/beam.h"

/* Offers the budget the string if it finds one, and returns false if the budget fails. It gives up
 * where the budget has too little room. */
bool pg_send_home_in_turn(pg_budget *budget, const pg_bounds *bounds, const pg_bounds *aim);

/* One thread, which runs beams one after another. */
typedef struct {
    pg_beam beam;
    uint64_t credit; /* the positions that it may still expand */
    char apart[PG_CACHE_LINE];
} pg_runner;

typedef struct {
    const pg_problem *problem;
    const pg_bounds *aim;
    pg_supersequence supersequence; /* all zeros until it is measured */
    pg_pool *pool;                  /* NULL before the first round */
    pg_runner *runners;
    size_t runner_count, threads;
    uint64_t spent; /* the positions granted to the runners so far */
    double seconds; /* that the rounds took */

    size_t attempts, narrowed; /* the beams begun, and those of them that could be no wider */
    pg_style champion;         /* the style of the beam that found the shortest string */
    size_t champion_length;
} pg_beams;

/* Lets the beams expand some more positions, but not past `most_spent` in all. `seconds_left` is
 * how long the rounds can expect to go on. False if the budget fails, or nothing is left to try. A
 * new pg_beams has only its problem set. That needs the bounds, to which the runners may add the
 * distances of pairs. */
bool pg_beams_round(pg_beams *runners, uint64_t most_spent, double seconds_left);
/* It must be called before the budget closes. */
void pg_beams_close(pg_beams *runners);

#endif
