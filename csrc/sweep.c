/* Which puzzles the sweep takes, and its portable form. sweep_body.h has the method. */
#define SWEEP_NAME pg_sweep_portable
#include "sweep_body.h"

pg_result pg_sweep(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                   pg_moves *moves) {
    if (puzzle->count != 2 || puzzle->finish != PG_GOALS || puzzle->solid) return PG_DECLINED;
    for (size_t i = 0; i < 2; i++) {
        const pg_penguin *penguin = &puzzle->penguins[i];
        if (boards[i].has_pits || penguin->at_goal == PG_TOGETHER ||
            !cellset_fits(penguin->height, penguin->width))
            return PG_DECLINED;
    }
#if PG_WITH_AVX2
    if (pg_use_avx2(budget)) return pg_sweep_avx2(budget, boards, moves);
#endif
    return pg_sweep_portable(budget, boards, moves);
}
