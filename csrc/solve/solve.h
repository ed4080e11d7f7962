/* What the files that answer questions share. */
#ifndef PG_SOLVE_H
#define PG_SOLVE_H

#include "methods/method.h"

/* Builds what the problem lacks of that. False if the budget fails. */
bool pg_prepare(pg_problem *problem, pg_uses uses);

/* Runs methods until one settles the puzzle. It never declines. */
pg_result pg_solve(pg_problem *problem);

/* These methods call pg_solve on other puzzles, and belong to no engine of their own. */
extern const pg_method PG_EACH_PAIR_METHOD, PG_FOLDED_METHOD;

/* The answer to PG_COUNT. It needs the bounds, and `steps` is the length of a shortest string. */
bool pg_count_shortest(const pg_problem *problem, size_t steps, pg_answer *answer);

#endif
