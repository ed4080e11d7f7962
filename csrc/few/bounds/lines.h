/* A lower bound for walkers who must meet, which counts the keys of each axis apart.
 *
 * Two walkers meet only if they are in the same row. So forget their columns: on a key, a walker
 * may do whatever some cell of its row does. The keys that bring two rows together are measured for
 * all pairs of rows, as in a pattern database, and likewise for columns. No key changes both a row
 * and a column, so the two counts add up.
 *
 * In a bare room that is exact. Among walls it is about the height plus the width of the box around
 * the walkers. */
#ifndef PG_LINES_H
#define PG_LINES_H

#include "few/space/space.h"

typedef struct pg_lines pg_lines;

/* NULL if the bound does not hold for the puzzle or does not fit, or if the budget fails. */
const pg_lines *pg_lines_build(pg_budget *budget, const pg_space *space, const pg_board *boards);

/* PG_FAR if the walkers can never meet. */
uint32_t pg_lines_bound(const pg_lines *lines, const uint32_t *states);

#endif
