/* What a method may assume about a puzzle. Each method names the traits that it needs, and is not
 * tried on a puzzle that lacks one. */
#ifndef PG_TRAITS_H
#define PG_TRAITS_H

#include "rules/board.h"

enum {
    PG_TWO_WALKERS = 1 << 0,
    PG_FOUR_KEYS_AT_MOST = 1 << 1,
    /* What a key does to a walker, and whether it has finished, does not depend on the others. */
    PG_NO_JOINT_RULE = 1 << 2,
    /* No walker blocks another, so leaving some out can only make the puzzle easier. */
    PG_NO_BLOCKING = 1 << 3,
    /* The walkers are on boards, and each key takes one to a neighbour, holds it or loses. */
    PG_STEPS_TO_NEIGHBOURS = 1 << 4,
    /* Each step to a neighbour can be walked back, unless it ends on the walker's goal. */
    PG_STEPS_REVERSE = 1 << 5,
    /* The puzzle is finished when each walker is on a goal of its own. */
    PG_OWN_GOALS = 1 << 6,
};
typedef unsigned pg_traits;

/* `boards` is NULL for automata. */
pg_traits pg_traits_of(const pg_puzzle *puzzle, const pg_board *boards);

#endif
