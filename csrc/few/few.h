/* The solver for a few walkers, in which a position has a place for each. This is all that the rest
 * of the core sees of it.
 *
 * Begin with bfs.h, the breadth-first search on a flat array queue. With space/space.h, which says
 * what a position is, that is a whole solver. The rest finds the same string sooner:
 *
 *     plan.c     which method is tried when
 *     bounds/    how many keys a position surely still needs
 *     guided.c   A*, for any puzzle
 *     sweep/     bit-parallel dynamic programming, for two penguins on open ground
 *     levels/    breadth-first branch and bound on threads, for two walkers in large mazes
 *     reduce.c   three or more walkers, by way of pairs
 *     near/      beam search for a string that need not be the shortest
 *     count.c    the number of shortest strings */
#ifndef PG_FEW_H
#define PG_FEW_H

#include "base/result.h"
#include "rules/board.h"

/* Both take at most PG_MAX_WALKERS single walkers. `boards` is NULL for automata. */

/* Leaves a string in the budget: the smallest shortest one, or a near one if the options ask for
 * that. It never declines. */
pg_result pg_few_solve(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards);

/* Answers any question but PG_DISTANCES, unless the budget fails. A string stays in the budget. */
void pg_few_reply(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                  pg_question question, pg_answer *answer);

/* NULL if there is no such row. */
const char *pg_few_method_name(unsigned row);

#endif
