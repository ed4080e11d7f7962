#ifndef PG_REPLAY_H
#define PG_REPLAY_H

#include "board.h"

/* Marks the cells stood on under keys that do not lose. */
bool pg_mark(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
             const uint8_t *keys, size_t length);

#endif
