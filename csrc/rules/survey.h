/* A list of a puzzle's positions and of where each key leads from them, for showing to people.
 *
 * It is the plainest breadth-first search, by the rules themselves and with whole positions in the
 * queue. The solvers are far quicker, but keep too little to tell what they have seen. */
#ifndef PG_SURVEY_H
#define PG_SURVEY_H

#include "rules/members.h"

/* Fills the answer as pg_survey describes it, in the budget's memory. False if the budget fails. */
bool pg_list_positions(pg_budget *budget, const pg_members *members, size_t most_walkers,
                       bool may_part, pg_answer *answer);

#endif
