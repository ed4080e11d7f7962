/* The search for near-shortest strings for a crowd. It proves nothing.
 *
 * A first string comes from merging the walkers one by one (greedy.c), or from random keys
 * (wander.c). Then beams look for shorter ones (beam.c, back_beam.c): some for a whole string, and
 * some for a stretch of the one at hand (stretch.c). Where there are many small mazes, a tabu
 * search also changes the string key by key (edit.c). Where walkers depend on one another, its
 * detours are cut out (shortcut.c). near.c shares the work out among these. */
#ifndef PG_CROWD_NEAR_H
#define PG_CROWD_NEAR_H

#include "base/pool.h"
#include "crowd/method.h"
#include "crowd/near/styles.h"

/* Work is counted for one thread here: a round counts as much as its longest attempt. */
typedef struct {
    const pg_crowd_problem *problem;
    pg_player *player;
    bool is_done; /* nothing is left to try */

    uint64_t work;
    uint64_t fruitful_work;             /* as it was when the best string was last shortened */
    uint64_t work_of[PG_ATTEMPT_KINDS]; /* the part of it that went to each kind of attempt */
    double seconds;

    pg_pool *pool;
    pg_attempt *attempts;
    size_t attempt_count; /* in each round */
    size_t hopeless_rounds;

    pg_string current;       /* a shortest string so far, and the base of the next attempts */
    uint32_t meeting_cell;   /* where it leaves the walkers */
    uint64_t narrowest_work; /* of a beam of one set along it */

    uint64_t greedy_pairs; /* the patience of the next greedy try, or 0 if there is to be none */
    pg_styles styles;
    bool has_tried_wide_beam;
    size_t whole_length;  /* of the string that a beam for a whole one must beat, or 0 */
    bool edits_lead;      /* they found the best string */
    bool edits_are_stuck; /* their last round found nothing */
    bool edits_lack_memory;
} pg_crowd_near;

/* Makes another attempt on each thread, and offers the problem's budget what they find. A new
 * pg_crowd_near has only its first two fields. False if that budget fails. */
bool pg_crowd_near_round(pg_crowd_near *self);
/* It must be called before the budget closes. */
void pg_crowd_near_close(pg_crowd_near *self);

#endif
