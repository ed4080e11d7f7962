/* Each walker's distance to its nearest goal. Moves cannot be undone (pits, staying goals, the
 * user's automata), so the distances are found backward over true lists of sources. */
#include "few/bounds/bounds.h"

PG_INLINE bool list_sources(pg_budget *budget, const pg_table *table, bool are_unique,
                            pg_solo *solo, size_t keys) {
    /* The state past the last takes the entries of keys that lose or stay, to spare a branch. */
    uint32_t none = table->states;
    uint32_t *source = pg_alloc(budget, (size_t)none + 1, keys * sizeof *source);
    uint32_t *also = are_unique ? NULL : pg_alloc(budget, none, keys * sizeof *also);
    if (pg_failed(budget)) return false;
    solo->source = source;
    solo->also = also;
    for (size_t entry = 0; entry < (none + 1) * keys; entry++) source[entry] = none;
    const uint32_t *next = table->next;
    for (uint32_t state = 0; state < none; state++, next += keys) {
        PG_UNROLLED
        for (size_t key = 0; key < keys; key++) {
            uint32_t target = next[key] | (0 - (uint32_t)(next[key] == state));
            uint32_t *entry = &source[(target < none ? target : none) * keys + key];
            assert(also || *entry == none || target >= none);
            if (also) also[state * keys + key] = *entry;
            *entry = state;
        }
        if (state % 1024 == 0 && !pg_tick(budget, 1024 * keys)) return false;
    }
    return true;
}

/* A breadth-first search backward from the goals. */
PG_INLINE bool measure(pg_budget *budget, const pg_table *table, pg_solo *solo, size_t keys) {
    uint32_t none = table->states, tail = 0;
    uint32_t *distance = pg_alloc(budget, (size_t)none + 1, sizeof *distance);
    uint32_t *queue = pg_alloc(budget, (size_t)none + 1, sizeof *queue);
    if (!distance || !queue) return false;
    solo->distance = distance;
    for (uint32_t state = 0; state < none; state++) {
        distance[state] = table->is_goal[state] ? 0 : PG_FAR;
        if (table->is_goal[state]) queue[tail++] = state;
    }
    distance[none] = 0;
    const uint32_t *sources = solo->source, *also = solo->also;
    for (uint32_t head = 0; head < tail; head++) {
        uint32_t state = queue[head], further = distance[state] + 1;
        PG_UNROLLED
        for (size_t key = 0; key < keys; key++) {
            uint32_t source = sources[state * keys + key];
            for (;;) {
                uint32_t known = distance[source];
                distance[source] = known < further ? known : further;
                queue[tail] = source;
                tail += known == PG_FAR;
                if (!also || source == none) break;
                source = also[source * keys + key];
                if (source == none) break;
            }
        }
        if (head % 1024 == 0 && !pg_tick(budget, 1024 * keys)) return false;
    }
    pg_free(budget, queue);
    return true;
}

PG_INLINE bool build_solo(pg_budget *budget, pg_bounds *bounds, size_t walker, size_t keys) {
    /* A flock shares its sources, and those of it with the same goals their distances too. */
    const pg_space *space = bounds->space;
    const pg_table *table = &space->tables[walker];
    size_t twin = table->flock;
    while (space->tables[twin].is_goal != table->is_goal) twin++;
    pg_solo *solo = &bounds->solo[walker];
    *solo = bounds->solo[twin < walker ? twin : table->flock];
    bool are_unique = space->traits & PG_STEPS_TO_NEIGHBOURS;
    if (table->flock == walker && !list_sources(budget, table, are_unique, solo, keys))
        return false;
    return twin < walker || measure(budget, table, solo, keys);
}

pg_bounds *pg_bounds_build(pg_budget *budget, const pg_space *space) {
    pg_bounds *bounds = pg_alloc_zeroed(budget, 1, sizeof *bounds + space->count * sizeof(pg_solo));
    if (!bounds) return NULL;
    bounds->space = space;
    for (size_t i = 0; i < space->count; i++) {
        /* Four keys get a copy of their own, in which the loops are unrolled. */
        bool is_built = space->keys == 4 ? build_solo(budget, bounds, i, 4)
                                         : build_solo(budget, bounds, i, space->keys);
        if (!is_built) return NULL;
    }
    return bounds;
}

size_t pg_furthest_walkers(const pg_bounds *bounds, size_t *walkers, size_t most) {
    const pg_space *space = bounds->space;
    size_t count = 0;
    for (uint64_t taken = 0; count < most && count < space->count; count++) {
        uint32_t longest = 0;
        for (size_t i = space->count; i-- > 0;) {
            uint32_t distance = bounds->solo[i].distance[space->first[i]];
            if (taken >> i & 1 || distance < longest) continue;
            longest = distance;
            walkers[count] = i;
        }
        taken |= (uint64_t)1 << walkers[count];
    }
    return count;
}
