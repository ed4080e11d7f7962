/* Running the methods of the plan, for the files that build on that. */
#ifndef PG_FEW_PLAN_H
#define PG_FEW_PLAN_H

#include "few/method.h"

/* Builds what the problem lacks of that. False if the budget fails. */
bool pg_prepare(pg_problem *problem, pg_uses uses);

/* Runs methods until one settles the puzzle. It never declines. */
pg_result pg_solve(pg_problem *problem);

/* Tries only the methods that need no tables. */
pg_result pg_solve_on_boards(pg_problem *problem);

/* Settles the puzzles that need no search, and builds what a method uses. PG_DECLINED otherwise. */
pg_result pg_settle_at_once(pg_problem *problem, pg_uses uses);

/* Shortens the budget's best string and raises its bound until they meet, which is PG_FOUND
 * although the string need not be the smallest, or until the budget fails. It never declines. */
pg_result pg_approximate(pg_problem *problem);

/* These methods call pg_solve on other puzzles, and belong to no engine of their own. */
extern const pg_method PG_EACH_PAIR_METHOD, PG_FOLDED_METHOD;

/* The answer to PG_COUNT. It needs the bounds, and `steps` is the length of a shortest string. */
bool pg_count_shortest(const pg_problem *problem, size_t steps, pg_answer *answer);

#endif
