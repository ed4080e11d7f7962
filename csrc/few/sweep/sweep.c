/* The sweep in its portable form, and the choice of a form. layers.h explains the method. */
#define SWEEP_NAME pg_sweep_portable
#define SLICE_NAME pg_make_slice_portable
#include "few/sweep/band_slice.h"
#include "few/sweep/layers.h"

pg_result pg_sweep_avx2(pg_budget *budget, const pg_board *boards);
pg_result pg_sweep_avx512(pg_budget *budget, const pg_board *boards);

static pg_result solve(const pg_problem *problem, pg_patience patience) {
    (void)patience;
    if (!CELLSET_WORKS) return PG_DECLINED;
#if PG_WITH_AVX2
    if (pg_use_avx512(problem->budget)) return pg_sweep_avx512(problem->budget, problem->boards);
    if (pg_use_avx2(problem->budget)) return pg_sweep_avx2(problem->budget, problem->boards);
#endif
    return pg_sweep_portable(problem->budget, problem->boards);
}

const pg_method PG_SWEEP_METHOD = {"sweep", PG_SWEEP,
                                   .needs = PG_TWO_WALKERS | PG_NO_JOINT_RULE |
                                            PG_STEPS_TO_NEIGHBOURS | PG_STEPS_REVERSE,
                                   PG_USES_BOARDS, solve};
