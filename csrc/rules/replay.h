/* Playing keys on the boards, by all the rules. */
#ifndef PG_REPLAY_H
#define PG_REPLAY_H

#include "rules/board.h"

/* Fills the answer as pg_replay describes it, in the budget's memory. False if the budget fails. */
bool pg_play(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
             const uint8_t *keys, size_t length, pg_answer *answer);

/* The trails of a pg_answer, for keys that do not lose. NULL if the budget fails. */
uint32_t *pg_trails(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                    const uint8_t *keys, size_t length);

#endif
