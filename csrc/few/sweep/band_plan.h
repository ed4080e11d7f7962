/* The shape of a band sweep, which is known in full before any set is made. */
#ifndef PG_BAND_PLAN_H
#define PG_BAND_PLAN_H

#include "few/sweep/band.h"

typedef struct {
    size_t limit, leader;
    /* For each walker, the keys from its first state to each state of its band; else PG_FAR. */
    uint32_t *from_first[2];
    uint32_t *in_band[2], band_count[2]; /* those states */
    uint64_t sets[2];                    /* that the sweep would make if that walker led */
    /* The follower's sets cover a box around its band. Their rows are the board's rows, or its
     * columns if the follower travels sideways. */
    const uint32_t *cells;
    uint32_t width, corner[2]; /* of the board; and the box's first row and column */
    bool turned;
    pg_slice *slices; /* for t from 0 to `limit`, without their memory */
    uint64_t bytes;   /* of all their sets */
    bool is_worthwhile;

    /* From pg_band_make_sets. */
    pg_band_rules rules;
    uint32_t goal_bit;
    uint32_t *joining; /* the leader's band, nearest the goal first */
} pg_band_plan;

/* Plans for the budget's best string, in the place of any earlier plan. A new plan is all zeros.
 * One that is not worthwhile gets no slices, unless `in_any_case`. These return false if the budget
 * fails. */
bool pg_band_make_plan(const pg_problem *problem, pg_band_plan *plan, bool in_any_case);
bool pg_band_make_sets(const pg_problem *problem, pg_band_plan *plan);

/* The bit of a state of the follower's band. */
PG_INLINE uint32_t pg_band_bit(const pg_band_plan *plan, uint32_t state) {
    uint32_t row = plan->cells[state] / plan->width - plan->corner[0];
    uint32_t column = plan->cells[state] % plan->width - plan->corner[1];
    uint32_t row_bits = 8 * (uint32_t)plan->rules.row_bytes;
    return plan->turned ? column * row_bits + row : row * row_bits + column;
}

#endif
