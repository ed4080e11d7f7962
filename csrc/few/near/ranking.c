#include "few/near/ranking.h"

#include <string.h>

#include "rules/members.h"

/* The state of the first meeting place in reading order. PG_LOST if the budget fails. */
static uint32_t meeting_place(const pg_problem *problem) {
    const pg_members members = {problem->puzzle, problem->boards,
                                .most_cells = problem->boards->cells};
    uint64_t *places = pg_meeting_places(problem->budget, &members);
    if (!places) return PG_LOST;
    uint32_t state = 0;
    while (!pg_has(places, problem->space->tables[0].cells[state])) state++;
    pg_free(problem->budget, places);
    return state;
}

const pg_bounds *pg_aim_build(const pg_problem *problem) {
    pg_budget *budget = problem->budget;
    const pg_puzzle *puzzle = problem->puzzle;
    const pg_space *space = problem->space;
    if (space->traits & PG_OWN_GOALS) return problem->bounds;
    uint32_t place = space->finish == PG_MEET ? meeting_place(problem) : PG_LOST;
    size_t size = sizeof *space + space->count * sizeof(pg_table);
    pg_space *aimed = pg_alloc(budget, 1, size);
    if (pg_failed(budget)) return NULL;
    memcpy(aimed, space, size);
    for (size_t i = 0; i < space->count; i++) {
        pg_table *table = &aimed->tables[i];
        if (place != PG_LOST && table->flock < i) {
            table->is_goal = aimed->tables[table->flock].is_goal;
            continue;
        }
        table->is_goal = pg_alloc(budget, table->states, 1);
        if (!table->is_goal || !pg_tick(budget, table->states)) return NULL;
        for (uint32_t state = 0; state < table->states; state++)
            table->is_goal[state] =
                place == PG_LOST ? table->cells[state] == puzzle->penguins[i].goal : state == place;
    }
    return pg_bounds_build(budget, aimed);
}

/* How far a penguin's goal lies in the direction that the key takes it. */
static int64_t way_to_goal(const pg_penguin *penguin, uint32_t cell, size_t key) {
    int64_t down = (int64_t)(penguin->goal / penguin->width) - cell / penguin->width;
    int64_t right = (int64_t)(penguin->goal % penguin->width) - cell % penguin->width;
    const int64_t ways[] = {
        [PG_DOWN] = down, [PG_LEFT] = -right, [PG_RIGHT] = right, [PG_UP] = -down};
    return ways[penguin->directions[key]];
}

/* The variance among the penguins of each of two coordinates, times the square of their number. */
static uint64_t spread(const pg_ranking *ranking, const uint32_t *states) {
    const pg_space *space = ranking->bounds->space;
    const pg_penguin *penguins = ranking->penguins;
    int64_t total = 0;
    for (size_t key = 0; key < PG_DIRECTIONS; key++) {
        uint8_t axis = penguins->directions[key];
        if (axis != PG_DOWN && axis != PG_RIGHT) continue;
        int64_t sum = 0, squares = 0;
        for (size_t i = 0; i < space->count; i++) {
            uint32_t cell = space->tables[i].cells[states[i]];
            int64_t place;
            if (space->finish == PG_MEET)
                place = axis == PG_DOWN ? cell / penguins->width : cell % penguins->width;
            else
                place = way_to_goal(&penguins[i], cell, key);
            sum += place;
            squares += place * place;
        }
        total += (int64_t)space->count * squares - sum * sum;
    }
    return (uint64_t)total;
}

uint64_t pg_joint_score(const pg_ranking *ranking, const uint32_t *states) {
    if (ranking->style == PG_BY_SUPERSEQUENCE)
        return pg_supersequence_guess(ranking->supersequence, ranking->bounds, states);
    if (ranking->style == PG_BY_SPREAD) {
        /* Once all have the same way to go, what counts is how long it is. */
        uint64_t apart = spread(ranking, states);
        return apart ? PG_MAX_CELLS + apart : pg_aim_distance(ranking->aim, 0, states[0]);
    }
    const pg_bounds *bounds = ranking->bounds;
    /* Some walkers may be in no pattern, so all count alone as well. */
    bool is_meeting = bounds->space->finish == PG_MEET;
    uint64_t sum = is_meeting ? spread(ranking, states) / 2 : 2 * pg_squares(bounds, states, 0);
    for (const pg_pattern *pattern = bounds->patterns;
         pattern < bounds->patterns + bounds->pattern_count; pattern++) {
        uint64_t distance = pg_pattern_distance(pattern, states);
        sum += distance * distance;
    }
    return sum;
}
