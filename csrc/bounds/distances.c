/* Each walker's distance to its nearest goal. Moves cannot be undone (pits, staying goals, the
 * user's automata), so the distances are found backward over true lists of sources. */
#include "bounds/bounds.h"

static bool list_sources(pg_budget *budget, const pg_table *table, size_t keys, pg_solo *solo) {
    size_t entries = table->states * keys;
    uint32_t *start = solo->source_start = pg_alloc_zeroed(budget, entries + 1, sizeof *start);
    solo->sources = pg_alloc(budget, entries, sizeof *solo->sources);
    if (!start || !solo->sources) return false;
    /* A counting sort: count, sum up to the end of each list, then fill each from its end. */
    for (uint32_t state = 0; state < table->states; state++) {
        const uint32_t *next = table->next + state * keys;
        for (size_t key = 0; key < keys; key++)
            if (next[key] != PG_LOST) start[next[key] * keys + key]++;
        if (!pg_tick(budget, keys)) return false;
    }
    uint32_t sum = 0;
    for (size_t entry = 0; entry <= entries; entry++) {
        start[entry] = sum += start[entry];
        if (entry % 4096 == 0 && !pg_tick(budget, 1024)) return false;
    }
    for (uint32_t state = 0; state < table->states; state++) {
        const uint32_t *next = table->next + state * keys;
        for (size_t key = 0; key < keys; key++)
            if (next[key] != PG_LOST) solo->sources[--start[next[key] * keys + key]] = state;
        if (!pg_tick(budget, keys)) return false;
    }
    return true;
}

static bool measure(pg_budget *budget, const pg_table *table, size_t keys, pg_solo *solo) {
    uint32_t *distance = solo->distance = pg_alloc(budget, table->states, sizeof *distance);
    uint32_t *queue = pg_alloc(budget, (size_t)table->states + 1, sizeof *queue), tail = 0;
    if (!distance || !queue) return false;
    for (uint32_t state = 0; state < table->states; state++) {
        distance[state] = table->is_goal[state] ? 0 : PG_FAR;
        if (table->is_goal[state]) queue[tail++] = state;
    }
    for (uint32_t head = 0; head < tail; head++) {
        uint32_t state = queue[head], further = distance[state] + 1;
        uint32_t end = solo->source_start[(state + 1) * keys];
        for (uint32_t at = solo->source_start[state * keys]; at < end; at++) {
            uint32_t source = solo->sources[at], known = distance[source];
            distance[source] = known < further ? known : further;
            queue[tail] = source;
            tail += known == PG_FAR;
        }
        if (!pg_tick(budget, keys)) return false;
    }
    pg_free(budget, queue);
    return true;
}

pg_bounds *pg_bounds_build(pg_budget *budget, const pg_space *space) {
    pg_bounds *bounds = pg_alloc_zeroed(budget, 1, sizeof *bounds + space->count * sizeof(pg_solo));
    if (!bounds) return NULL;
    bounds->space = space;
    for (size_t i = 0; i < space->count; i++) {
        /* A flock shares its sources, and those of it with the same goals their distances too. */
        const pg_table *table = &space->tables[i];
        size_t twin = table->flock;
        while (space->tables[twin].is_goal != table->is_goal) twin++;
        pg_solo *solo = &bounds->solo[i];
        *solo = bounds->solo[twin < i ? twin : table->flock];
        if (table->flock == i && !list_sources(budget, table, space->keys, solo)) return NULL;
        if (twin == i && !measure(budget, table, space->keys, solo)) return NULL;
    }
    return bounds;
}
