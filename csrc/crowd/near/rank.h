/* How a beam scores the sets of a crowd. A lower score is better. */
#ifndef PG_SET_RANK_H
#define PG_SET_RANK_H

#include "crowd/near/attempt.h"

typedef struct {
    const pg_crowd_bounds *bounds;
    pg_set_ranking ranking;
    uint64_t *weights;        /* of each state, with its distance in the lowest 16 bits */
    uint64_t furthest_weight; /* of the furthest pair, against one for each walker's furthest */
    uint16_t *worst;          /* room for the distance of each walker's furthest partner */
} pg_ranker;

typedef struct {
    uint64_t score;
    uint32_t bound; /* as pg_set_bound's, though maybe weaker */
} pg_rank;

/* False if the budget fails. */
bool pg_ranker_open(pg_budget *budget, pg_ranker *self, const pg_crowd_bounds *bounds,
                    pg_set_style style);

pg_rank pg_rank_set(const pg_ranker *self, const uint32_t *set, size_t count);

/* The work of making and ranking a set of that size. */
PG_INLINE uint64_t pg_rank_work(const pg_ranker *self, uint64_t count) {
    uint64_t walker_work = self->bounds->crowd->owners ? 16 : 3;
    uint64_t pair_work = self->ranking == PG_BY_PAIRS ? count * count / 2 : 0;
    return 32 + count * walker_work + pair_work;
}

#endif
