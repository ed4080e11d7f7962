/* Makes a smaller puzzle of a stretch of a string, for a beam to solve.
 *
 * Its walkers begin where the keys before the stretch leave them. Its goals are all the states that
 * the keys after the stretch bring home, which are usually far more than the old stretch reached.
 * So any keys that solve it can take that stretch's place. Keys may be kept after a stretch only if
 * the crowd is monotone. */
#include <string.h>

#include "crowd/near/near.h"

static bool play_beginning(pg_attempt *attempt, pg_crowd *part) {
    pg_budget *budget = &attempt->budget;
    pg_stepper stepper;
    uint32_t *set = pg_alloc(budget, part->count, sizeof *set);
    if (!set || !pg_stepper_open(budget, &stepper, attempt->bounds->crowd)) return false;
    part->first = memcpy(set, part->first, part->count * sizeof *set);
    for (size_t at = 0; at < attempt->begin && part->count && pg_tick(budget, 2 * part->count);
         at++)
        part->count = pg_step_set(&stepper, set, part->count, (size_t)attempt->base->at[at], set);
    return !pg_failed(budget);
}

/* Gives the part new goals, which are also what a meeting needs to be ranked by distances. */
static bool move_goals(pg_attempt *attempt, pg_crowd *part, pg_crowd_bounds *bounds) {
    pg_budget *budget = &attempt->budget;
    pg_graph *graph = &part->graph;
    uint8_t *goals = pg_alloc(budget, graph->states, 2), *earlier = goals + graph->states;
    if (!goals) return false;
    for (uint32_t state = 0; state < graph->states; state++)
        goals[state] = part->finish == PG_MEET ? part->cells[state] == attempt->meeting_cell
                                               : graph->is_goal[state];
    for (size_t at = attempt->base->length; at-- > attempt->end;) {
        const uint32_t *row = pg_key_row(graph, (size_t)attempt->base->at[at]);
        uint8_t *later = goals;
        goals = earlier, earlier = later;
        for (uint32_t state = 0, states = graph->states; state < states; state++)
            goals[state] = later[row[state]];
        if (!pg_tick(budget, graph->states / 2)) return false;
    }
    graph->is_goal = goals;
    part->finish = PG_GOALS;
    bounds->pairs = NULL;
    bounds->distance = pg_distances_to(budget, graph, &bounds->sources, goals);
    return bounds->distance;
}

static bool append(pg_attempt *attempt, size_t begin, size_t end) {
    for (size_t at = begin; at < end; at++)
        if (!pg_list_push(&attempt->budget, &attempt->string, attempt->base->at[at])) return false;
    return true;
}

void pg_attempt_run(pg_attempt *attempt) {
    pg_crowd_bounds bounds = *attempt->bounds;
    pg_crowd part = *bounds.crowd;
    bounds.crowd = &part;
    bool has_ending = attempt->end < attempt->base->length;
    assert(!has_ending || (part.is_monotone && attempt->style.ranking != PG_BY_PAIRS));
    bool needs_goals =
        has_ending || (part.finish == PG_MEET && attempt->style.ranking == PG_BY_DISTANCES);
    attempt->has_found = (!attempt->begin || play_beginning(attempt, &part)) &&
                         (!needs_goals || move_goals(attempt, &part, &bounds)) &&
                         append(attempt, 0, attempt->begin) && pg_set_beam_run(attempt, &bounds) &&
                         append(attempt, attempt->end, attempt->base->length);
}
