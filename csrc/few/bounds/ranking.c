#include "few/bounds/ranking.h"

#include <string.h>

/* The lowest state that the first walker can reach. PG_LOST if the budget fails. */
static uint32_t meeting_place(pg_budget *budget, const pg_space *space) {
    const pg_table *table = &space->tables[0];
    uint32_t *queue = pg_alloc(budget, table->states, sizeof *queue), lowest = space->first[0];
    uint8_t *seen = pg_alloc_zeroed(budget, table->states, 1);
    if (!queue || !seen) return PG_LOST;
    seen[queue[0] = lowest] = 1;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        for (size_t key = 0; key < space->keys; key++) {
            uint32_t next = table->next[queue[head] * space->keys + key];
            if (next == PG_LOST || seen[next]) continue;
            seen[queue[tail++] = next] = 1;
            lowest = next < lowest ? next : lowest;
        }
        if (!pg_tick(budget, space->keys)) return PG_LOST;
    }
    pg_free_since(budget, queue);
    return lowest;
}

const pg_bounds *pg_guide_build(pg_budget *budget, const pg_puzzle *puzzle,
                                const pg_bounds *bounds) {
    const pg_space *space = bounds->space;
    if (space->traits & PG_OWN_GOALS) return bounds;
    uint32_t place = space->finish == PG_MEET ? meeting_place(budget, space) : PG_LOST;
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
            int64_t place = space->finish != PG_MEET ? way_to_goal(&penguins[i], cell, key)
                            : axis == PG_DOWN        ? cell / penguins->width
                                                     : cell % penguins->width;
            sum += place, squares += place * place;
        }
        total += (int64_t)space->count * squares - sum * sum;
    }
    return (uint64_t)total;
}

uint64_t pg_joint_score(const pg_ranking *ranking, const uint32_t *states) {
    if (ranking->style == PG_BY_SPREAD) {
        /* Once all have the same way to go, what counts is how long it is. */
        uint64_t apart = spread(ranking, states);
        return apart ? PG_MAX_CELLS + apart : pg_guide_distance(ranking->guide, 0, states[0]);
    }
    const pg_bounds *bounds = ranking->bounds;
    /* Some walkers may be in no group, so all count alone as well. */
    bool is_meeting = bounds->space->finish == PG_MEET;
    uint64_t sum = is_meeting ? spread(ranking, states) / 2 : 2 * pg_squares(bounds, states, 0);
    for (const pg_group *group = bounds->groups; group < bounds->groups + bounds->group_count;
         group++) {
        uint64_t distance = pg_group_distance(group, states);
        sum += distance * distance;
    }
    return sum;
}
