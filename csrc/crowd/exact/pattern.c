/* A pattern grows by counterexample. One of its own shortest strings is tried on the whole crowd,
 * and the walker that this leaves furthest from home joins it. */
#include "crowd/exact/pattern.h"

#include <string.h>

#include "crowd/draw.h"

#define NOBODY SIZE_MAX

typedef struct {
    pg_budget *budget;
    const pg_crowd_bounds *bounds;
    uint32_t *begun, *now; /* each walker's state after the given keys, and in a trial */
    uint64_t draws;
} chooser;

static bool move_all(const chooser *self, uint32_t *states, size_t key) {
    const pg_crowd *crowd = self->bounds->crowd;
    const uint32_t *row = pg_key_row(&crowd->graph, key);
    for (size_t i = 0; i < crowd->count; i++) states[i] = row[states[i]];
    return pg_tick(self->budget, crowd->count);
}

/* Plays one of the pattern's shortest strings from `position` on all the walkers. */
static bool try_string(chooser *self, const pg_crowd_pattern *pattern, uint32_t position) {
    const pg_crowd *crowd = self->bounds->crowd;
    size_t keys = crowd->graph.keys;
    memcpy(self->now, self->begun, crowd->count * sizeof *self->now);
    for (uint16_t left = pg_crowd_pattern_distance(pattern, position); left; left--) {
        size_t key = pg_draw_below(&self->draws, keys);
        while (pg_crowd_pattern_distance(pattern, pg_crowd_pattern_step(pattern, position, key)) >=
               left)
            key = (key + 1) % keys;
        position = pg_crowd_pattern_step(pattern, position, key);
        if (!move_all(self, self->now, key)) return false;
    }
    return true;
}

/* The walker that should join next. It is NOBODY if none is missed, if the pattern has no string
 * to try, or if the budget fails. */
static size_t most_missed(chooser *self, const pg_crowd_pattern *pattern, uint32_t position) {
    if (pg_crowd_pattern_distance(pattern, position) >= PG_PAIR_FAR - 1) return NOBODY;
    if (!try_string(self, pattern, position)) return NOBODY;
    size_t count = self->bounds->crowd->count;
    size_t worst = NOBODY;
    uint32_t most = 0;
    /* The first of the worst is taken, so the round begins at a walker who is drawn by lot. */
    size_t walker = pg_draw_below(&self->draws, count);
    for (size_t left = count; left; left--) {
        uint32_t distance = self->bounds->distance[self->now[walker]];
        if (distance > most) {
            most = distance;
            worst = walker;
        }
        walker = walker + 1 < count ? walker + 1 : 0;
    }
    return worst;
}

static bool measure(pg_budget *budget, pg_crowd_pattern *self) {
    pg_free(budget, self->distance);
    self->distance =
        pg_pair_distances(budget, &self->halves[0].graph, &self->halves[1].graph, NULL);
    return self->distance;
}

/* Folds a walker into the smaller half. False if the pattern would have over `size` positions. */
static bool add_walker(pg_budget *budget, pg_crowd_pattern *self, pg_walk walker, size_t size) {
    bool second_is_smaller = self->halves[1].graph.states < self->halves[0].graph.states;
    pg_walk *smaller = &self->halves[second_is_smaller];
    const pg_walk *larger = &self->halves[!second_is_smaller];
    size_t most = (size_t)pg_min(size / larger->graph.states, UINT16_MAX - PG_FIRST_STATE);
    pg_walk grown;
    if (!pg_fold(budget, smaller, &walker, most, &grown)) return false;
    pg_graph_close(budget, &smaller->graph);
    *smaller = grown;
    return true;
}

bool pg_crowd_pattern_choose(pg_budget *budget, pg_crowd_pattern *self,
                             const pg_crowd_bounds *bounds, const uint8_t *keys, size_t length,
                             size_t size, uint64_t seed) {
    const pg_crowd *crowd = bounds->crowd;
    chooser choice = {budget, bounds, .draws = seed << 32};
    choice.now = pg_alloc(budget, crowd->count, 2 * sizeof *choice.now);
    *self = (pg_crowd_pattern){.halves = {{.first = PG_HOME}, {.first = PG_HOME}}};
    if (!choice.now ||
        !pg_graph_open(budget, &self->halves[0].graph, PG_FIRST_STATE, crowd->graph.keys) ||
        !pg_graph_open(budget, &self->halves[1].graph, PG_FIRST_STATE, crowd->graph.keys))
        return false;
    choice.begun = choice.now + crowd->count;
    memcpy(choice.begun, crowd->first, crowd->count * sizeof *crowd->first);
    for (size_t at = 0; at < length; at++)
        if (!move_all(&choice, choice.begun, keys[at])) return false;
    while (measure(budget, self)) {
        uint32_t position = pg_crowd_pattern_first(self);
        for (size_t at = 0; at < length; at++)
            position = pg_crowd_pattern_step(self, position, keys[at]);
        size_t walker = most_missed(&choice, self, position);
        if (walker == NOBODY) break;
        if (!add_walker(budget, self, (pg_walk){crowd->graph, crowd->first[walker]}, size)) break;
    }
    pg_free(budget, choice.now);
    return !pg_failed(budget);
}

void pg_crowd_pattern_close(pg_budget *budget, pg_crowd_pattern *self) {
    pg_graph_close(budget, &self->halves[0].graph);
    pg_graph_close(budget, &self->halves[1].graph);
    pg_free(budget, self->distance);
}
