/* The level search, for two large tables that no rule joins.
 *
 * It is breadth-first, but drops each position whose depth plus bound passes the length of a
 * solution that a beam has found (levels.c). Each thread owns the positions (a, b) of a range of a
 * (levels_deal.c), and posts the others to their owners between levels (levels_step.c). Only every
 * few levels are kept, and a pass back from the finish fills the gaps (levels_back.c). */
#ifndef PG_LEVELS_H
#define PG_LEVELS_H

#include "engines.h"
#include "pages.h"

/* All that a step needs of one state, in half a cache line. */
typedef struct {
    uint32_t next[4];     /* a, or the code of b */
    uint32_t distance[4]; /* of `next`, or PG_FAR */
} pg_row;

/* One thread's part of a kept level. For each band it has the band's number, a count, and that many
 * low halves of codes, which with the band tell the rest. */
typedef struct pg_checkpoint {
    struct pg_checkpoint *earlier;
    size_t depth, length;
    uint32_t words[];
} pg_checkpoint;

/* One thread's part of the search. */
typedef struct {
    uint32_t first_a, a_count;
    pg_list level, coming;
    pg_list posted[2]; /* for other owners, by the parity of their depth */
    pg_page_supply supply;
    uint64_t states;
    uint32_t nearest; /* the least bound met in the last step */

    pg_checkpoint *kept;
    pg_list bands;       /* of the last kept level, as positions * PG_MAX_CELLS + band */
    size_t *band_places; /* for sorting; all zero in between */
    uint64_t busy_states;
    double busy_seconds, pace; /* `pace` is about 1 for a thread as quick as the others */
    char apart[PG_CACHE_LINE];
} pg_share;

PG_INLINE bool pg_owns(const pg_share *share, uint32_t a) {
    return a - share->first_a < share->a_count;
}

typedef struct {
    pg_budget *budget;
    const pg_space *space;
    const pg_row *rows[2];
    pg_pages visited;
    pg_share *shares;
    size_t share_count, keep_every;
    size_t depth;        /* of `level` */
    uint64_t limit;      /* the length of some solution, or PG_NO_LIMIT */
    bool keeps, expands; /* what the next step does with `level` */
    bool avx2;
} pg_front;

#define PG_NO_LIMIT UINT64_MAX

/* Counts the work of `count` positions. A worker may not poll, but sees that the caller has. */
PG_INLINE bool pg_front_go_on(const pg_front *front, bool is_caller, size_t count) {
    return is_caller ? pg_tick(front->budget, 4 * count) : !pg_failed(front->budget);
}

/* Adds to `list` those positions that are not yet visited, and visits them. */
bool pg_front_admit(pg_front *front, pg_share *share, const uint64_t *codes, size_t count,
                    pg_list *list);
/* One share's part of one level: a pg_job. */
void pg_front_step(void *front, size_t share, bool is_caller);

void pg_front_deal_all_to_one(pg_front *front);
/* Cuts the ranges anew, by the level that was just kept. Positions already in a level stay with
 * their old owner for one step, which only reads. */
bool pg_front_deal(pg_front *front);

/* Sorts the share's level by band, and keeps a copy. */
bool pg_share_keep(pg_front *front, pg_share *share, bool is_caller);
/* From the kept levels, of which the latest is at `steps`, the depth of the finish. */
bool pg_front_trace(pg_front *front, size_t steps, pg_moves *moves);

#endif
