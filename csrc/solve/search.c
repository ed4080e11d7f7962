/* The entry points of penguins.h. Each opens a budget, answers inside it, and closes it. */
#include "base/result.h"
#include "rules/replay.h"
#include "rules/survey.h"
#include "solve/choice.h"

/* Closes the budget, and keeps only what the answer points to. */
static pg_answer close_with(pg_budget *budget, pg_answer answer, bool keeps_best) {
    if (pg_failed(budget)) answer = (pg_answer){.status = (pg_status)budget->status};
    if (keeps_best) {
        answer.items = budget->best.keys;
        answer.length = budget->best.length;
    }
    pg_keep(budget, answer.items);
    pg_keep(budget, answer.trails);
    pg_budget_close(budget);
    answer.stats = budget->stats;
    answer.stats.best_length = budget->best.keys ? budget->best.length : 0;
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
    if (question == PG_SOLUTION) {
        answer.trails = played.trails;
        played.trails = NULL;
    }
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
    if (pg_members_open(&budget, &members, puzzle, pg_needs_a_string(question)))
        pg_reply(&budget, &members, question, &answer);
    if (question == PG_SOLUTION && members.boards && !options->approximate &&
        answer.status == PG_SOLVED && !pg_failed(&budget))
        answer.trails = pg_trails(&budget, &members, budget.best.keys, budget.best.length);
    answer = close_with(&budget, answer, pg_asks_for_keys(question));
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

pg_answer pg_survey(const pg_puzzle *puzzle, size_t most_walkers, bool may_part,
                    const pg_options *options) {
    pg_budget budget;
    pg_budget_open(&budget, options);
    pg_answer answer = {.status = PG_SOLVED};
    pg_members members;
    if (pg_members_open(&budget, &members, puzzle, false))
        pg_list_positions(&budget, &members, most_walkers, may_part, &answer);
    return close_with(&budget, answer, false);
}

void pg_release(pg_answer *answer) {
    pg_free_kept(answer->items);
    pg_free_kept(answer->trails);
    answer->items = NULL;
    answer->trails = NULL;
}
