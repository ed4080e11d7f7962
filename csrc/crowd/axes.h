/* A lower bound that counts the keys of each axis apart, and adds the two counts.
 *
 * In a bare room, only L and R change a walker's column, and they do the same in every row. So a
 * string needs as many of those two as the columns alone would, and likewise for D, U and the rows.
 * A wall in the room makes the rows differ, and the bound is then usually 0. */
#ifndef PG_CROWD_AXES_H
#define PG_CROWD_AXES_H

#include "crowd/space.h"

/* Whether the bound holds for the crowd, and is worth a try. */
bool pg_axes_suit(const pg_budget *budget, const pg_crowd *crowd);

/* For the first set of a crowd that some string finishes. It is 0 if the budget fails. It leaves
 * its memory for the budget to free. */
uint32_t pg_axes_bound(pg_budget *budget, const pg_crowd *crowd);

#endif
