/* Makes a smaller puzzle of a stretch of a string, for a beam to solve.
 *
 * Its walkers begin where the keys before the stretch leave them. Its goals are all the states that
 * the keys after the stretch bring home, which are usually far more than the old stretch reached.
 * So any keys that solve it can take that stretch's place. Keys may be kept after a stretch only if
 * the crowd is monotone. */
#include "crowd/near/attempt.h"

static bool move_starts(pg_attempt *attempt, pg_crowd *smaller) {
    pg_player player;
    if (!pg_player_open(&attempt->budget, &player, attempt->bounds->crowd) ||
        !pg_player_press(&player, attempt->base->keys, attempt->begin))
        return false;
    smaller->first = player.set;
    smaller->count = player.count;
    return true;
}

/* New goals are also what a meeting needs in order to be ranked by distances. */
static bool move_goals(pg_attempt *attempt, pg_crowd *smaller, pg_crowd_bounds *bounds) {
    pg_budget *budget = &attempt->budget;
    pg_graph *graph = &smaller->graph;
    uint32_t states = graph->states;
    uint8_t *goals = pg_alloc(budget, states, 2);
    if (!goals) return false;
    uint8_t *spare = goals + states;
    for (uint32_t state = 0; state < states; state++)
        goals[state] = smaller->finish == PG_MEET ? smaller->cells[state] == attempt->meeting_cell
                                                  : graph->is_goal[state];
    for (size_t at = attempt->base->length; at-- > attempt->end;) {
        const uint32_t *row = pg_key_row(graph, attempt->base->keys[at]);
        uint8_t *later = goals;
        goals = spare;
        spare = later;
        for (uint32_t state = 0; state < states; state++) goals[state] = later[row[state]];
        if (!pg_tick(budget, states / 2)) return false;
    }
    graph->is_goal = goals;
    smaller->finish = PG_GOALS;
    bounds->pairs = NULL;
    bounds->distance = pg_distances_to(budget, graph, &bounds->sources, goals);
    return bounds->distance;
}

/* Walkers are far easier to gather in a corner than in the open, where a first string may have left
 * them. The cell that is furthest from any other is such a corner. */
static bool move_meeting_far_off(pg_attempt *attempt) {
    pg_crowd_bounds bounds = *attempt->bounds;
    pg_crowd to_the_old_cell = *bounds.crowd;
    if (!move_goals(attempt, &to_the_old_cell, &bounds)) return false;
    uint32_t furthest = 0;
    for (uint32_t state = PG_FIRST_STATE; state < to_the_old_cell.graph.states; state++) {
        bool all_can_reach = attempt->bounds->distance[state] == 0;
        uint32_t distance = bounds.distance[state];
        if (!all_can_reach || distance == PG_FAR || distance <= furthest) continue;
        furthest = distance;
        attempt->meeting_cell = to_the_old_cell.cells[state];
    }
    return true;
}

static bool keep_keys(pg_attempt *attempt, size_t begin, size_t end) {
    if (begin == end) return true;
    return pg_string_append(&attempt->budget, &attempt->string, attempt->base->keys + begin,
                            end - begin);
}

static bool run_beam(pg_attempt *attempt, const pg_crowd_bounds *bounds) {
    if (attempt->style.ranking == PG_FROM_THE_END) return pg_back_beam_run(attempt, bounds->crowd);
    return pg_set_beam_run(attempt, bounds);
}

void pg_stretch_run(pg_attempt *attempt) {
    pg_crowd_bounds bounds = *attempt->bounds;
    pg_crowd smaller = *bounds.crowd;
    bounds.crowd = &smaller;
    bool has_ending = attempt->end < attempt->base->length;
    assert(!has_ending || (smaller.is_monotone && attempt->style.ranking != PG_BY_PAIRS));
    bool needs_a_place = smaller.finish == PG_MEET && attempt->style.ranking == PG_BY_DISTANCES;
    if (attempt->begin && !move_starts(attempt, &smaller)) return;
    if (needs_a_place && attempt->meets_far_off && !move_meeting_far_off(attempt)) return;
    if ((has_ending || needs_a_place) && !move_goals(attempt, &smaller, &bounds)) return;
    attempt->has_found = keep_keys(attempt, 0, attempt->begin) && run_beam(attempt, &bounds) &&
                         keep_keys(attempt, attempt->end, attempt->base->length);
}
