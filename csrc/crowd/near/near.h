/* The search for near-shortest strings for a crowd. It proves nothing.
 *
 * Dealing with the walkers one or two at a time gives a first string (greedy.c). Then beams look
 * for shorter ones (beam.c): some for a whole string, and some for a stretch of the one at hand
 * (stretch.c). Where there are many small mazes, the string is also changed key by key (edit.c). No
 * one way to rank sets suits all puzzles, so near.c tries several, and spends most on what has done
 * best. */
#ifndef PG_CROWD_NEAR_H
#define PG_CROWD_NEAR_H

#include "base/pool.h"
#include "base/store.h"
#include "crowd/method.h"

/* A string as it is made, with a key in each word. */
typedef pg_list pg_string;

/* Appends the keys of some string that finishes a monotone crowd. It is PG_DECLINED if it would
 * have to meet more than `most_pairs` positions of two walkers, and PG_NONE if it finds no way on.
 */
pg_result pg_finish_greedily(pg_budget *budget, const pg_crowd_bounds *bounds, size_t most_pairs,
                             pg_string *string);

typedef enum {
    PG_BY_DISTANCES, /* the sum of a power of each walker's distance */
    PG_BY_PAIRS,     /* the distance of the furthest pair, and then each walker's furthest */
    PG_BACKWARD      /* from the end: the more states the last keys bring home, the better */
} pg_set_ranking;

typedef struct {
    pg_set_ranking ranking;
    unsigned power;
    unsigned stride; /* how often each key is repeated, while the walkers are far from home */
} pg_set_style;

/* The next of a fixed series of numbers below `choices`. `draws` is the place in that series. */
PG_INLINE size_t pg_draw(uint64_t *draws, uint64_t choices) {
    ++*draws;
    return (size_t)((pg_hash(draws, 1) >> 32) % choices);
}

typedef enum { PG_WHOLE, PG_STRETCH, PG_EDITS } pg_attempt_kind;

/* One attempt at a shorter string, which may run on a worker. */
typedef struct {
    pg_budget budget;
    const pg_crowd_bounds *bounds;
    pg_attempt_kind kind;
    pg_set_style style;
    /* A beam looks for up to `longest` keys to take the place of those from `begin` up to `end` in
     * `base`. That string finishes, or is empty. */
    const pg_string *base;
    size_t begin, end, longest;
    uint32_t meeting_cell; /* under PG_MEET, where the walkers should gather */
    /* Edits work on the whole of `base`, and aim at no fewer than `shortest` keys. */
    size_t shortest;
    uint64_t seed;
    bool shakes_first;
    uint64_t work_per_key, most_states;
    pg_string string; /* the whole string, if it has found one */
    bool has_found;
    char apart[PG_CACHE_LINE];
} pg_attempt;

/* Makes an attempt of either kind that uses a beam. */
void pg_attempt_run(pg_attempt *attempt);

/* Appends to the attempt's string up to `longest` keys that finish the crowd of these bounds. */
bool pg_set_beam_run(pg_attempt *attempt, const pg_crowd_bounds *bounds);

/* Whether edits can shorten a string of this length, and are worth a try. */
bool pg_edits_suit(const pg_budget *budget, const pg_crowd *crowd, size_t length);
/* Makes the attempt's string of the shortest that edits lead to, if that is shorter than `base`. */
void pg_edits_run(pg_attempt *attempt);

typedef struct {
    const pg_crowd_problem *problem;
    pg_stepper *stepper;
    uint64_t work, fruitful_work; /* of one thread: so far, and when the best was last shortened */
    bool is_done;                 /* nothing is left to try */
    pg_pool *pool;
    pg_attempt *attempts;
    size_t attempt_count, wholes, openings, failed_rounds;
    uint64_t draws, greedy_pairs, stretch_work, edit_work;
    bool edits_lead;      /* they found the best string */
    bool edits_are_stuck; /* their last round found nothing */
    bool edits_lack_memory;
    uint64_t narrowest_work; /* of a beam of one set along the current string */
    double seconds;
    pg_set_style champion; /* the style whose beam found the shortest whole string */
    size_t champion_length;
    pg_string current; /* that string, as the attempts on its stretches have changed it */
    uint32_t meeting_cell;
} pg_crowd_near;

/* Makes another attempt on each thread, and offers the problem's budget what they find. A new
 * pg_crowd_near has only its first two fields. False if that budget fails. */
bool pg_crowd_near_round(pg_crowd_near *self);
/* It must be called before the budget closes. */
void pg_crowd_near_close(pg_crowd_near *self);

#endif
