/* The entry points of penguins.h. Each opens a budget, answers inside it, and closes it. */
#include "methods/queue/queue.h"
#include "rules/replay.h"
#include "solve/solve.h"

static void list_solo(const pg_problem *problem, pg_answer *answer) {
    const pg_space *space = problem->space;
    uint32_t *solo = answer->items = pg_alloc(problem->budget, space->count, sizeof *solo);
    answer->length = space->count;
    for (size_t i = 0; solo && i < space->count; i++)
        solo[i] = problem->bounds->solo[i].distance[space->first[i]];
}

/* These two fill the answer, unless the budget fails on the way. The first searches the space in
 * which a position has a place for each walker, and the second the one in which it is a set. */
static void reply_for_few(pg_budget *budget, const pg_members *members, pg_question question,
                          pg_answer *answer) {
    pg_problem problem = {budget, members->puzzle, pg_traits_of(members->puzzle, members->boards),
                          .boards = members->boards};
    if (question == PG_SOLO) {
        if (pg_prepare(&problem, PG_USES_BOUNDS)) list_solo(&problem, answer);
    } else if (question == PG_REACHABLE) {
        if (pg_prepare(&problem, PG_USES_TABLES)) pg_count_reachable(budget, problem.space, answer);
    } else if (pg_find_string(&problem) != PG_FOUND) {
        answer->status = PG_UNSOLVABLE;
    } else if (question == PG_COUNT && pg_prepare(&problem, PG_USES_BOUNDS)) {
        pg_count_shortest(&problem, budget->best.length, answer);
    }
}

static void reply_for_crowd(pg_budget *budget, const pg_members *members, pg_question question,
                            pg_answer *answer) {
    const pg_crowd *crowd = pg_crowd_build(budget, members, question == PG_REACHABLE);
    if (crowd && question <= PG_COUNT && pg_solve_crowd(budget, crowd) != PG_FOUND)
        answer->status = PG_UNSOLVABLE;
    else if (crowd && question >= PG_COUNT)
        pg_crowd_figure(budget, crowd, question, answer);
}

/* Whether to search sets. Single walkers who are many to a flock gain from that too, since their
 * order then no longer matters. */
static bool is_for_crowd(const pg_members *members, pg_question question,
                         const pg_options *options) {
    enum { FEWEST_ALIKE = 7 };
    const pg_puzzle *puzzle = members->puzzle;
    if (question == PG_DISTANCES || members->has_crowd || puzzle->count > PG_MAX_WALKERS ||
        options->flags >= PG_CROWD_METHOD || (!members->boards && puzzle->finish != PG_GOALS))
        return true;
    /* The other space has one goal for each penguin, and solid ones that take one step a key. */
    if (members->has_blocker || (puzzle->solid && (members->has_ice || members->has_leaver)))
        return true;
    if (puzzle->count < FEWEST_ALIKE || question > PG_COUNT || options->engine != PG_AUTO)
        return false;
    pg_twins twins = {pg_member_likeness, members, NULL, 0};
    size_t flocks = 0;
    for (size_t i = 0; i < puzzle->count; i++) flocks += pg_first_twin(&twins, i) == i;
    return 2 * flocks <= puzzle->count;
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
    pg_answer played = pg_replay(puzzle, answer.items, answer.length, false, &(pg_options){0});
    assert(played.status != PG_UNSOLVABLE);
    answer.status = played.status == PG_UNSOLVABLE ? PG_INVALID : played.status;
    answer.stats.seconds += played.stats.seconds;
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
    pg_members members;
    if (pg_members_open(&budget, &members, puzzle, question <= PG_COUNT))
        (is_for_crowd(&members, question, options) ? reply_for_crowd : reply_for_few)(
            &budget, &members, question, &answer);
    if (question == PG_SOLUTION && members.boards && !options->approximate &&
        answer.status == PG_SOLVED && !pg_failed(&budget))
        answer.trails = pg_trails(&budget, &members, budget.best.keys, budget.best.length);
    answer = close_with(&budget, answer, question <= PG_MOVES);
    return options->approximate && answer.items ? settle_for(puzzle, question, answer) : answer;
}

pg_answer pg_replay(const pg_puzzle *puzzle, const uint8_t *keys, size_t length, bool with_history,
                    const pg_options *options) {
    pg_budget budget;
    pg_budget_open(&budget, options);
    pg_answer answer = {0};
    pg_members members;
    if (pg_members_open(&budget, &members, puzzle, false))
        pg_play(&budget, &members, keys, length, with_history, &answer);
    return close_with(&budget, answer, false);
}

void pg_release(pg_answer *answer) {
    pg_free_kept(answer->items);
    pg_free_kept(answer->trails);
    answer->items = answer->trails = NULL;
}
