/* The level search, which is breadth-first branch and bound. It is for two walkers with large
 * tables that no rule joins.
 *
 * A position is a pair of states (a, b), and level d holds those that d keys first reach. As in any
 * breadth-first search, each level is made from the one before, and the first level that holds a
 * finish gives the shortest length. method.c leads the search, and levels.c goes from level to
 * level. Four things make it quick and small.
 *
 * A limit (limit.c). A beam first finds some string. A position whose depth plus lower bound
 * passes that string's length is on no shortest string, so it is dropped. Wider beams lower the
 * limit as the search goes on. Each step checks the distances of the walkers alone, and every few
 * levels are thinned by the stronger bound of bounds/supersequence.h and straying.h.
 *
 * A cut (cut.h). The search runs on an easier puzzle, whose dead ends are cut short. Only its last
 * part, which reads the string, looks at the real one.
 *
 * Shards (step.c, expand.c, balance.c). Each thread owns the positions of one range of a, and is
 * the only one to mark them as visited, so no lock is needed. A successor that belongs to another
 * shard goes into an outbox, where its owner finds it in the next round.
 *
 * No parents (pages.h, trace.c). A visited position costs one bit. Only every few levels are kept,
 * and a search back from the finish fills the gaps between them to recover the string. */
#ifndef PG_LEVELS_H
#define PG_LEVELS_H

#include "base/pool.h"
#include "few/bounds/supersequence.h"
#include "few/levels/cut.h"
#include "few/levels/pages.h"
#include "few/method.h"

/* All that a step needs of one state, in half a cache line. */
typedef struct {
    uint32_t next[4];     /* a, or the code of b */
    uint32_t distance[4]; /* of `next`, or PG_FAR */
} pg_successor_row;

/* One thread's part of a kept level. A stripe here is 128 values of a, and a code is a packed
 * position (see pages.h). For each stripe, `words` has its number, a count, and the low 32 bits of
 * that many codes. pg_code_in_stripe restores a whole code from those. */
typedef struct pg_checkpoint {
    struct pg_checkpoint *earlier;
    size_t depth, length;
    uint32_t words[];
} pg_checkpoint;

/* The inner loops store whole vectors of codes, and so may write past the end of a list. Each list
 * needs room for PG_LEVEL_SPARE codes more than it holds. */
enum {
    PG_LEVEL_CHUNK = 256,
    PG_LEVEL_SPARE = 8,
    PG_LEVEL_SPACE = 4 * PG_LEVEL_CHUNK + PG_LEVEL_SPARE
};

/* Room to expand one chunk of a level, which would be too much for a thread with a small stack. */
typedef struct {
    /* The successors that fit the limit: this shard's, and those of others. */
    uint64_t own[PG_LEVEL_SPACE], foreign[PG_LEVEL_SPACE];
    size_t own_count, foreign_count;
    /* A successor fits if its bound is at most `left`. `nearest` is the least bound so far. */
    uint32_t left, nearest;
    /* For each position that is being visited, what its word of the visited set held. */
    uint32_t before[PG_LEVEL_SPACE];
} pg_successors;

/* One thread's part of the search. */
typedef struct {
    uint32_t first_a, a_count;
    pg_list level, next_level;
    pg_list forms;     /* the positions of `level` that have a stub, in their further forms */
    pg_list outbox[2]; /* for other owners, by the parity of their depth */
    pg_page_supply supply;
    pg_successors *found;
    uint64_t states;
    uint32_t nearest;      /* the least bound met in the last step */
    uint32_t nearest_kept; /* the least supersequence in the last level that was thinned */

    pg_checkpoint *kept;
    pg_list stripes;       /* of the last kept level, as positions * PG_MAX_CELLS + stripe */
    size_t *stripe_places; /* for sorting; all zero in between */
    uint64_t busy_states;
    double busy_seconds, pace; /* `pace` is about 1 for a thread as quick as the others */
    char apart[PG_CACHE_LINE];
} pg_shard;

PG_INLINE bool pg_owns(const pg_shard *shard, uint32_t a) {
    return a - shard->first_a < shard->a_count;
}

typedef struct {
    pg_budget *budget;
    const pg_space *space; /* of the cut puzzle, like the bounds */
    const pg_bounds *bounds;
    const pg_cut *cut;
    const pg_supersequence *supersequence; /* NULL if it does not help */
    const pg_successor_row *rows[2];
    pg_pages visited;
    pg_shard *shards;
    size_t shard_count, keep_every;
    uint64_t all_kept_states; /* every level is kept until the search has met this many positions */
    size_t all_kept;          /* every level before this depth is kept */
    size_t depth;             /* of `level` */
    uint64_t limit;           /* the length of some solution, or PG_NO_STRING_YET */
    bool keeps, expands;      /* what the next step does with `level` */
    bool avx2, avx512;
} pg_frontier;

#define PG_NO_STRING_YET UINT64_MAX

PG_INLINE bool pg_keeps(const pg_frontier *frontier, size_t depth) {
    return depth < frontier->all_kept || depth % frontier->keep_every == 0;
}

/* It declines if the cut puzzle has a shorter string than the real one. */
pg_result pg_search_levels(const pg_problem *problem, const pg_cut *cut,
                           const pg_supersequence *supersequence);

/* Gives a frontier its shards and its visited set. False if the budget fails. */
bool pg_frontier_open(pg_frontier *frontier);
void pg_frontier_close(pg_frontier *frontier);

typedef struct {
    size_t width;          /* 0 if there is to be none */
    uint64_t after_states; /* it runs once the search has met this many */
} pg_next_beam;

pg_next_beam pg_first_beam(const pg_frontier *frontier);
/* Runs that beam from the level at hand, and plans a wider one. False if the budget fails. */
bool pg_lower_limit_if_due(pg_frontier *frontier, pg_next_beam *next);

/* Adds to `list` those positions that are not yet visited, and visits them. */
bool pg_frontier_admit(pg_frontier *frontier, pg_shard *shard, const uint64_t *codes, size_t count,
                       pg_list *list);
/* Expands up to PG_LEVEL_CHUNK positions. The new successors that the shard owns join its next
 * level, and those of other shards are left in its `found`. */
bool pg_frontier_advance(pg_frontier *frontier, pg_shard *shard, const uint64_t *codes,
                         size_t count);
/* One shard's part of one level: a pg_job. */
void pg_frontier_step(void *frontier, size_t shard, bool is_caller);

void pg_give_all_to_one_shard(pg_frontier *frontier);
/* Draws the ranges anew, by the level that was just kept. Positions already in a level stay with
 * their old owner for one step, which only reads. */
bool pg_balance_shards(pg_frontier *frontier);

/* Sets `all_kept_states`. False if the budget fails. */
bool pg_plan_keeping(pg_frontier *frontier);
/* Sorts the shard's level by stripe, and keeps a copy. */
bool pg_shard_keep(pg_frontier *frontier, pg_shard *shard, bool is_caller);
/* Reads the string from the kept levels, of which the latest is that of the finish. It declines if
 * the real puzzle has no string so short. */
pg_result pg_frontier_trace(pg_frontier *frontier, const pg_space *real);

#endif
