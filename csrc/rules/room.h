/* Solid walkers who stay on the board each need a goal of their own. */
#ifndef PG_ROOM_H
#define PG_ROOM_H

#include "rules/members.h"

/* Whether there is no way to give each such walker a different one of its goals, so that the puzzle
 * has no solution. It does not look at the maze. False if the budget fails. */
bool pg_goals_are_too_few(pg_budget *budget, const pg_members *members);

#endif
