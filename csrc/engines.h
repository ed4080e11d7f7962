/* The searches. Each finds the same string. */
#ifndef PG_ENGINES_H
#define PG_ENGINES_H

#include "space.h"

typedef enum {
    PG_FAILED, /* the budget says why */
    PG_FOUND,
    PG_NONE,    /* proved unsolvable */
    PG_DECLINED /* another engine should take the puzzle */
} pg_result;

typedef struct {
    uint8_t *keys; /* in the budget */
    size_t length;
} pg_moves;

PG_INLINE bool pg_moves_alloc(pg_budget *budget, pg_moves *moves, size_t length) {
    *moves = (pg_moves){pg_alloc(budget, length, 1), length};
    return moves->keys;
}

/* Two penguins on small boards with no pits. It needs no tables. */
pg_result pg_sweep(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                   pg_moves *moves);
pg_result pg_sweep_portable(pg_budget *budget, const pg_board *boards, pg_moves *moves);
pg_result pg_sweep_avx2(pg_budget *budget, const pg_board *boards, pg_moves *moves);

/* The engines below take a space whose first position is not finished. */

pg_result pg_bfs(pg_budget *budget, const pg_space *space, pg_moves *moves);

/* These need the distances. `pg_levels` takes what pg_suits_levels, with a bound that is not
 * PG_FAR. */

/* The states after which the guided search declines: to begin another length, and to go on at all.
 */
typedef struct {
    uint64_t between, within;
} pg_patience;

pg_result pg_guided(pg_budget *budget, const pg_space *space, pg_patience patience,
                    pg_moves *moves);
pg_result pg_levels(pg_budget *budget, const pg_space *space, pg_moves *moves);

PG_INLINE bool pg_suits_levels(const pg_space *space) {
    return pg_is_plain_pair(space) && space->keys <= 4;
}

/* Counts, as the digits of a pg_answer. `steps` is the length of a shortest string. */
bool pg_count_reachable(pg_budget *budget, const pg_space *space, pg_answer *answer);
bool pg_count_shortest(pg_budget *budget, const pg_space *space, size_t steps, pg_answer *answer);

#endif
