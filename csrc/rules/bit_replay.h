/* Replays a dense crowd with a bit for each cell.
 *
 * Walkers who take a plain step, or stay, are moved 64 at a time by the board's set of such cells.
 * The few who fall, sink or slide are left to pg_board_move. So no rule is stated again here. */
#ifndef PG_BIT_REPLAY_H
#define PG_BIT_REPLAY_H

#include "rules/members.h"

/* Plays the first keys for as long as bits are quicker, and returns how many it has played. That is
 * never the last key, nor one that loses. Of the walkers it then lists, only `end` and `member` are
 * set. `trodden` has each member's set of cells in turn, from its `first_word` on, and gains those
 * that were stood on. The caller must see whether the budget has failed. */
size_t pg_play_as_bits(pg_budget *budget, const pg_members *members, const uint8_t *keys,
                       size_t length, const size_t *first_word, uint64_t *trodden, pg_move *walkers,
                       size_t *count);

/* Rather more than the seconds that it takes to replay a string and mark the grids. */
typedef struct {
    double once, each_key, each_walker; /* the last is for each key too */
    size_t most_walkers;                /* more cost no more than these, since they are bits */
} pg_replay_cost;

pg_replay_cost pg_replay_cost_of(const pg_members *members);

#endif
