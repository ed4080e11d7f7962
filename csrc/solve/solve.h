/* What the files that answer questions share. */
#ifndef PG_SOLVE_H
#define PG_SOLVE_H

#include "methods/method.h"
#include "space/crowd.h"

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

/* pg_approximate if the options ask for that, and otherwise pg_solve. */
PG_INLINE pg_result pg_find_string(pg_problem *problem) {
    return problem->budget->options->approximate ? pg_approximate(problem) : pg_solve(problem);
}

/* These methods call pg_solve on other puzzles, and belong to no engine of their own. */
extern const pg_method PG_EACH_PAIR_METHOD, PG_FOLDED_METHOD;

/* The answer to PG_COUNT. It needs the bounds, and `steps` is the length of a shortest string. */
bool pg_count_shortest(const pg_problem *problem, size_t steps, pg_answer *answer);

/* As pg_find_string, for a crowd. */
pg_result pg_solve_crowd(pg_budget *budget, const pg_crowd *crowd);

/* The methods for crowds are numbered from here on. */
enum { PG_FIRST_CROWD_METHOD = 16 };
const char *pg_crowd_method_name(unsigned row);

/* The answer to PG_COUNT, once the budget has a shortest string, or to a later question. */
bool pg_crowd_figure(pg_budget *budget, const pg_crowd *crowd, pg_question question,
                     pg_answer *answer);

#endif
