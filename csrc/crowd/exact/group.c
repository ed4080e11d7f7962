/* A group grows by counterexample. Its own shortest strings are tried on the whole crowd, and the
 * walker that they leave furthest from home joins it. */
#include "crowd/exact/group.h"

#include <string.h>

#include "base/store.h"

enum { TRIALS = 8 };

typedef struct {
    pg_budget *budget;
    const pg_crowd_bounds *bounds;
    uint32_t *begun, *now; /* each walker's state after the given keys, and in a trial */
    uint64_t *misses;      /* how badly the trials miss each walker */
    uint64_t seed;
} chooser;

static uint64_t draw(chooser *self) { return self->seed++, pg_hash(&self->seed, 1) >> 32; }

static bool move_all(const chooser *self, uint32_t *states, size_t key) {
    const pg_crowd *crowd = self->bounds->crowd;
    const uint32_t *row = pg_key_row(&crowd->graph, key);
    for (size_t i = 0; i < crowd->count; i++) states[i] = row[states[i]];
    return pg_tick(self->budget, crowd->count);
}

/* Plays one of the group's shortest strings from `position` on all the walkers. */
static bool try_string(chooser *self, const pg_crowd_group *group, uint32_t position) {
    const pg_crowd *crowd = self->bounds->crowd;
    size_t keys = crowd->graph.keys;
    memcpy(self->now, self->begun, crowd->count * sizeof *self->now);
    for (uint16_t left = *pg_group_entry(group, position); left && left < PG_PAIR_FAR - 1; left--) {
        size_t key = (size_t)(draw(self) % keys);
        while (*pg_group_entry(group, pg_group_step(group, position, key)) >= left)
            key = (key + 1) % keys;
        position = pg_group_step(group, position, key);
        if (!move_all(self, self->now, key)) return false;
    }
    for (size_t i = 0; i < crowd->count; i++)
        self->misses[i] += self->bounds->distance[self->now[i]];
    return true;
}

/* The walker that should join next, or SIZE_MAX if none is missed or the budget fails. */
static size_t most_missed(chooser *self, const pg_crowd_group *group, uint32_t position) {
    size_t count = self->bounds->crowd->count, worst = SIZE_MAX;
    memset(self->misses, 0, count * sizeof *self->misses);
    for (int trial = 0; trial < TRIALS; trial++)
        if (!try_string(self, group, position)) return SIZE_MAX;
    for (size_t at = 0, i = (size_t)(draw(self) % count), most = 0; at < count;
         at++, i = i + 1 < count ? i + 1 : 0)
        if (self->misses[i] > most) most = (size_t)self->misses[worst = i];
    return worst;
}

static bool measure(pg_budget *budget, pg_crowd_group *self) {
    pg_free(budget, self->distance);
    self->distance =
        pg_pair_distances(budget, &self->halves[0].graph, &self->halves[1].graph, NULL);
    return self->distance;
}

bool pg_group_choose(pg_budget *budget, pg_crowd_group *self, const pg_crowd_bounds *bounds,
                     const uint8_t *keys, size_t length, size_t size, uint64_t seed) {
    const pg_crowd *crowd = bounds->crowd;
    chooser choice = {budget, bounds,
                      .misses = pg_alloc(budget, crowd->count, 2 * sizeof(uint64_t)),
                      .seed = seed << 32};
    *self = (pg_crowd_group){.halves = {{.first = PG_HOME}, {.first = PG_HOME}}};
    if (!choice.misses ||
        !pg_graph_open(budget, &self->halves[0].graph, PG_FIRST_STATE, crowd->graph.keys) ||
        !pg_graph_open(budget, &self->halves[1].graph, PG_FIRST_STATE, crowd->graph.keys))
        return false;
    choice.now = (uint32_t *)(choice.misses + crowd->count);
    choice.begun =
        memcpy(choice.now + crowd->count, crowd->first, crowd->count * sizeof *crowd->first);
    for (size_t at = 0; at < length; at++)
        if (!move_all(&choice, choice.begun, keys[at])) return false;
    while (measure(budget, self)) {
        uint32_t position = pg_group_first(self);
        for (size_t at = 0; at < length; at++) position = pg_group_step(self, position, keys[at]);
        size_t walker = *pg_group_entry(self, position) < PG_PAIR_FAR - 1
                            ? most_missed(&choice, self, position)
                            : SIZE_MAX;
        bool smaller = self->halves[1].graph.states < self->halves[0].graph.states;
        size_t most =
            (size_t)pg_min(size / self->halves[!smaller].graph.states, UINT16_MAX - PG_FIRST_STATE);
        pg_walk grown;
        if (walker == SIZE_MAX ||
            !pg_fold(budget, &self->halves[smaller], &(pg_walk){crowd->graph, crowd->first[walker]},
                     most, &grown))
            break;
        pg_graph_close(budget, &self->halves[smaller].graph);
        self->halves[smaller] = grown;
    }
    pg_free(budget, choice.misses);
    return !pg_failed(budget);
}

void pg_group_close(pg_budget *budget, pg_crowd_group *self) {
    pg_graph_close(budget, &self->halves[0].graph);
    pg_graph_close(budget, &self->halves[1].graph);
    pg_free(budget, self->distance);
}
