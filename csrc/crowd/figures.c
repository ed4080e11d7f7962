/* The questions about a crowd whose answers are numbers. */
#include "base/tally.h"
#include "crowd/crowd.h"
#include "crowd/exact/queue.h"

/* The bounds would not do here: under some rules they are weaker than the distances alone. */
static bool list_distances(pg_budget *budget, const pg_crowd *crowd, pg_question question,
                           pg_answer *answer) {
    pg_sources sources;
    if (!pg_sources_open(budget, &sources, &crowd->graph)) return false;
    const pg_puzzle *puzzle = crowd->members->puzzle;
    answer->length = question == PG_SOLO ? puzzle->count : crowd->members->walkers;
    uint32_t *found = answer->items = pg_alloc_zeroed(budget, answer->length, sizeof *found);
    const uint32_t *distance =
        pg_distances_to(budget, &crowd->graph, &sources, crowd->graph.is_goal);
    if (!found || !distance) return false;
    const uint32_t *start = crowd->starts;
    for (size_t member = 0; member < puzzle->count; member++) {
        /* Under PG_COVER the graph's goals are those to be covered, for a blocker too. */
        bool is_blocker = puzzle->penguins && puzzle->penguins[member].at_goal == PG_ANYWHERE;
        const uint32_t *end = start + pg_member_firsts(crowd->members, member).count;
        for (; start < end; start++) {
            size_t walker = (size_t)(start - crowd->starts);
            uint32_t *entry = &found[question == PG_SOLO ? member : walker];
            if (!is_blocker) *entry = (uint32_t)pg_max(*entry, distance[*start]);
        }
    }
    return true;
}

static bool count_reachable(pg_turns *turns, pg_answer *answer) {
    pg_set_queue queue = {.turns = turns};
    if (!pg_set_queue_begin(&queue, PG_ANY_LENGTH) ||
        pg_set_queue_run(&queue, UINT64_MAX) == PG_FAILED)
        return false;
    answer->items = pg_adopt(turns->problem->budget, pg_keep(&turns->budget, queue.level_ends.at));
    answer->length = queue.level_ends.length;
    return true;
}

/* Tallies the strings from one set of the queue. The next level begins at index `next_begins`. */
static bool tally_set(pg_set_queue *queue, size_t index, size_t next_begins, bool is_last_level,
                      pg_tally *level, const pg_tally *later) {
    pg_budget *budget = &queue->turns->budget;
    pg_sets *sets = &queue->sets;
    size_t count = pg_sets_read(sets, index, queue->from);
    if (!pg_tally_next(budget, level)) return false;
    if (pg_set_has_finished(&queue->stepper, queue->from, count) && !pg_tally_finish(budget, level))
        return false;
    if (is_last_level) return true;
    for (size_t key = 0; key < queue->stepper.crowd->graph.keys; key++) {
        size_t size = pg_step_set(&queue->stepper, queue->from, count, key, queue->to);
        if (size) pg_sets_pack(sets, queue->to, size, sets->spare);
        size_t next = size ? pg_sets_find(sets, sets->spare) : PG_NO_SET;
        if (!pg_tally_step(budget, level, later, next - next_begins) ||
            !pg_tick(budget, 32 + 4 * count))
            return false;
    }
    return true;
}

/* Lists the sets that fit within the known length, and then counts backward. */
static bool count_shortest(pg_turns *turns, size_t steps, pg_answer *answer) {
    pg_budget *budget = &turns->budget;
    pg_set_queue queue = {.turns = turns, .bounds = &turns->problem->bounds};
    if (!pg_set_queue_begin(&queue, (uint32_t)steps) ||
        pg_set_queue_run(&queue, UINT64_MAX) == PG_FAILED)
        return false;
    pg_tally tallies[2] = {0};
    for (size_t depth = steps + 1; depth-- > 0;) {
        pg_tally *level = &tallies[depth % 2];
        pg_tally *later = &tallies[1 - depth % 2];
        if (!pg_tally_begin(budget, level, later)) return false;
        size_t begin = depth ? (size_t)queue.level_ends.at[depth - 1] : 0;
        size_t end = (size_t)queue.level_ends.at[depth];
        for (size_t index = begin; index < end; index++)
            if (!tally_set(&queue, index, end, depth == steps, level, later)) return false;
    }
    return !pg_failed(budget) && pg_tally_answer(turns->problem->budget, &tallies[0], answer);
}

bool pg_crowd_figure(pg_budget *budget, const pg_crowd *crowd, pg_question question,
                     pg_answer *answer) {
    if (question >= PG_DISTANCES) return list_distances(budget, crowd, question, answer);
    pg_crowd_problem problem = {budget, crowd, .effort = UINT64_MAX};
    if (question == PG_COUNT && !pg_crowd_bounds_open(budget, &problem.bounds, crowd)) return false;
    /* A count visits every position that its bounds allow, so they are worth more to it. */
    uint64_t pair_work = question == PG_COUNT ? pg_pair_work(budget, crowd) : 0;
    if (pair_work && pair_work < budget->tuning->count_most_pair_work)
        problem.bounds.pairs = pg_crowd_pairs(budget, crowd);
    if (pg_failed(budget)) return false;
    pg_turns turns = {.problem = &problem};
    pg_budget_open_within(&turns.budget, budget, true);
    bool is_done = question == PG_COUNT ? count_shortest(&turns, budget->best.length, answer)
                                        : count_reachable(&turns, answer);
    pg_budget_close(&turns.budget);
    return is_done || pg_fail(budget, PG_OUT_OF_MEMORY);
}
