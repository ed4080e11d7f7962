/* The solver for crowds, in which a position is a set of states. This is all that the rest of the
 * core sees of it. */
#ifndef PG_CROWD_H
#define PG_CROWD_H

#include "base/result.h"
#include "crowd/space.h"

/* Leaves a string in the budget: the smallest shortest one, or a near one if the options ask for
 * that. It never declines. */
pg_result pg_solve_crowd(pg_budget *budget, const pg_crowd *crowd);

/* The answer to PG_COUNT, once the budget has a shortest string, or to a later question. */
bool pg_crowd_figure(pg_budget *budget, const pg_crowd *crowd, pg_question question,
                     pg_answer *answer);

/* NULL if there is no such method. */
const char *pg_crowd_method_name(unsigned method);

#endif
