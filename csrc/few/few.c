#include "few/few.h"

#include "few/bfs.h"
#include "few/plan.h"

static pg_result find_string(pg_problem *problem) {
    return problem->budget->options->approximate ? pg_approximate(problem) : pg_solve(problem);
}

pg_result pg_few_solve(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards) {
    pg_problem problem = {budget, puzzle, pg_traits_of(puzzle, boards), .boards = boards};
    return find_string(&problem);
}

static void list_solo(const pg_problem *problem, pg_answer *answer) {
    const pg_space *space = problem->space;
    uint32_t *solo = pg_alloc(problem->budget, space->count, sizeof *solo);
    answer->items = solo;
    answer->length = space->count;
    for (size_t i = 0; solo && i < space->count; i++)
        solo[i] = problem->bounds->solo[i].distance[space->first[i]];
}

void pg_few_reply(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                  pg_question question, pg_answer *answer) {
    pg_problem problem = {budget, puzzle, pg_traits_of(puzzle, boards), .boards = boards};
    if (question == PG_SOLO) {
        if (pg_prepare(&problem, PG_USES_BOUNDS)) list_solo(&problem, answer);
    } else if (question == PG_REACHABLE) {
        if (pg_prepare(&problem, PG_USES_TABLES)) pg_count_reachable(budget, problem.space, answer);
    } else {
        pg_result result = find_string(&problem);
        if (result == PG_NONE) answer->status = PG_UNSOLVABLE;
        if (result != PG_FOUND || question != PG_COUNT) return;
        if (pg_prepare(&problem, PG_USES_BOUNDS))
            pg_count_shortest(&problem, budget->best.length, answer);
    }
}
