/* The choice between the two solvers. */
#ifndef PG_CHOICE_H
#define PG_CHOICE_H

#include "rules/members.h"

/* Fills the answer, unless the budget fails on the way. A string stays in the budget. */
void pg_reply(pg_budget *budget, const pg_members *members, pg_question question,
              pg_answer *answer);

#endif
