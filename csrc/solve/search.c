/* The entry points of penguins.h. Each opens a budget, answers inside it, and closes it. */
#include "methods/queue/queue.h"
#include "rules/automata.h"
#include "rules/replay.h"
#include "solve/solve.h"

static void list_solo(const pg_problem *problem, pg_answer *answer) {
    const pg_space *space = problem->space;
    uint32_t *solo = answer->items = pg_alloc(problem->budget, space->count, sizeof *solo);
    answer->length = space->count;
    for (size_t i = 0; solo && i < space->count; i++)
        solo[i] = problem->bounds->solo[i].distance[space->first[i]];
}

/* Fills the answer, unless the budget fails on the way. */
static void reply(pg_problem *problem, pg_question question, pg_answer *answer) {
    pg_budget *budget = problem->budget;
    const pg_best *best = &budget->best;
    if (question == PG_SOLO) {
        if (pg_prepare(problem, PG_USES_BOUNDS)) list_solo(problem, answer);
    } else if (question == PG_REACHABLE) {
        if (pg_prepare(problem, PG_USES_TABLES)) pg_count_reachable(budget, problem->space, answer);
    } else if (budget->options->approximate) {
        if (pg_approximate(problem) == PG_NONE) answer->status = PG_UNSOLVABLE;
    } else if (pg_solve(problem) != PG_FOUND) {
        answer->status = PG_UNSOLVABLE;
    } else if (question == PG_COUNT) {
        if (pg_prepare(problem, PG_USES_BOUNDS)) pg_count_shortest(problem, best->length, answer);
    } else if (question == PG_SOLUTION && problem->boards) {
        answer->trails =
            pg_trails(budget, problem->puzzle, problem->boards, best->keys, best->length);
    }
}

/* Closes the budget, and keeps only what the answer points to. */
static pg_answer close_with(pg_budget *budget, pg_answer answer, bool keeps_best) {
    if (pg_failed(budget)) answer = (pg_answer){.status = (pg_status)budget->status};
    if (keeps_best) answer.items = budget->best.keys, answer.length = budget->best.length;
    pg_keep(budget, answer.items);
    pg_keep(budget, answer.trails);
    pg_budget_close(budget);
    answer.stats = budget->stats;
    return answer;
}

/* Makes an answer of the best string, whatever ended the search, once the rules have played it to a
 * finish. A limit on the search must not lose the string, so the replay has only the default ones.
 */
static pg_answer settle_for(const pg_puzzle *puzzle, pg_question question, pg_answer answer) {
    pg_answer played = pg_replay(puzzle, answer.items, answer.length, &(pg_options){0});
    assert(played.status != PG_UNSOLVABLE);
    answer.status = played.status == PG_UNSOLVABLE ? PG_INVALID : played.status;
    answer.stats.memory_limit = played.stats.memory_limit;
    if (question == PG_SOLUTION) answer.trails = played.trails, played.trails = NULL;
    pg_release(&played);
    return answer;
}

pg_answer pg_search(const pg_puzzle *puzzle, pg_question question, const pg_options *options) {
    if ((unsigned)question > (options->approximate ? PG_MOVES : PG_SOLO) ||
        (unsigned)options->engine > PG_LEVELS)
        return (pg_answer){.status = PG_INVALID};
    pg_budget budget;
    pg_budget_open(&budget, options);
    pg_answer answer = {.status = PG_SOLVED};
    pg_problem problem = {.budget = &budget, .puzzle = puzzle};
    if (puzzle->penguins) problem.boards = pg_boards_build(&budget, puzzle, question <= PG_COUNT);
    if (!pg_failed(&budget)) {
        problem.traits = pg_traits_of(puzzle, problem.boards);
        reply(&problem, question, &answer);
    }
    answer = close_with(&budget, answer, question <= PG_MOVES);
    return options->approximate && answer.items ? settle_for(puzzle, question, answer) : answer;
}

pg_answer pg_replay(const pg_puzzle *puzzle, const uint8_t *keys, size_t length,
                    const pg_options *options) {
    pg_budget budget;
    pg_budget_open(&budget, options);
    pg_answer answer = {0};
    if (!puzzle->penguins && pg_check_automata(&budget, puzzle))
        pg_play_automata(&budget, puzzle, keys, length, &answer);
    const pg_board *boards = puzzle->penguins ? pg_boards_build(&budget, puzzle, false) : NULL;
    if (boards) pg_play(&budget, puzzle, boards, keys, length, &answer);
    return close_with(&budget, answer, false);
}

void pg_release(pg_answer *answer) {
    pg_free_kept(answer->items);
    pg_free_kept(answer->trails);
    answer->items = answer->trails = NULL;
}
