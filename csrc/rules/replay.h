/* Playing a string of keys from the beginning. */
#ifndef PG_REPLAY_H
#define PG_REPLAY_H

#include "rules/members.h"

/* Fills the answer as pg_replay describes it, in the budget's memory. False if the budget fails. */
bool pg_play(pg_budget *budget, const pg_members *members, const uint8_t *keys, size_t length,
             bool with_history, pg_answer *answer);

/* The trails of a pg_answer, for keys that do not lose. NULL if the budget fails. */
uint32_t *pg_trails(pg_budget *budget, const pg_members *members, const uint8_t *keys,
                    size_t length);

#endif
