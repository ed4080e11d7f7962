/* Pattern databases, which are stronger bounds for three or more walkers: the exact distances of
 * two or three of them together.
 *
 * Leaving walkers out can only make a puzzle easier, unless they are solid: a third penguin may be
 * the blocker that two others need. */
#include <string.h>

#include "few/bounds/bounds.h"

/* Patterns are drawn from this many walkers, which gives at most PG_MAX_PATTERNS of either size. */
enum { CANDIDATES = 5, FIELD = 21 /* bits for a state */ };

/* An earlier pattern whose walkers have the same tables and goals, and so the same distances. */
static const pg_pattern *twin_of(const pg_space *space, const pg_pattern *patterns,
                                 const pg_pattern *pattern) {
    for (const pg_pattern *other = patterns; other < pattern; other++) {
        bool alike = true;
        for (size_t at = 0; at < PG_PATTERN_SIZE; at++)
            alike &= space->tables[other->walkers[at]].is_goal ==
                     space->tables[pattern->walkers[at]].is_goal;
        if (alike) return other;
    }
    return NULL;
}

/* The walkers with the longest way, in patterns of `size`. Returns how many patterns. */
static size_t choose(const pg_budget *budget, const pg_bounds *bounds, size_t size,
                     pg_pattern *patterns) {
    const pg_space *space = bounds->space;
    if (!(space->traits & PG_NO_BLOCKING) || size >= space->count || size > PG_PATTERN_SIZE)
        return 0;
    uint64_t most = budget->tuning->pattern_positions;
    size_t furthest[CANDIDATES], pattern_count = 0;
    size_t count = pg_furthest_walkers(bounds, furthest, CANDIDATES);
    for (unsigned subset = 0; subset < 1U << count; subset++) {
        if (pg_bit_count(subset) != size) continue;
        /* Unused walkers have the stride 0. */
        pg_pattern pattern = {.positions = 1};
        for (size_t i = 0, at = 0; i < count && pattern.positions <= most; i++) {
            if (!(subset >> i & 1)) continue;
            pattern.walkers[at] = (uint8_t)furthest[i];
            pattern.strides[at++] = (uint32_t)pattern.positions;
            uint32_t states = space->tables[furthest[i]].states;
            pattern.positions = states >> FIELD ? UINT64_MAX : pattern.positions * states;
        }
        if (pattern.positions <= most) patterns[pattern_count++] = pattern;
    }
    return pattern_count;
}

uint64_t pg_pattern_work(pg_budget *budget, const pg_bounds *bounds, size_t size) {
    pg_pattern patterns[PG_MAX_PATTERNS];
    uint64_t total = 0, largest = 0;
    for (size_t i = choose(budget, bounds, size, patterns); i-- > 0;) {
        if (!twin_of(bounds->space, patterns, &patterns[i])) total += patterns[i].positions;
        largest = patterns[i].positions > largest ? patterns[i].positions : largest;
    }
    /* The patterns may take only half of the room, since the search itself needs the rest. */
    return pg_allows(budget, (size_t)(2 * (total + sizeof(uint64_t) * largest))) ? total : 0;
}

/* A breadth-first search backward from every finished position of one pattern. */
typedef struct {
    pg_budget *budget;
    const pg_space *space;
    const pg_table *tables[PG_PATTERN_SIZE];
    const pg_solo *solo[PG_PATTERN_SIZE];
    pg_pattern *pattern;
    uint64_t *queue; /* of positions with a field for each walker */
    size_t tail;
} flood;

PG_INLINE uint32_t field(uint64_t position, size_t walker) {
    return (uint32_t)(position >> walker * FIELD) & ((1U << FIELD) - 1);
}

PG_INLINE void reach(flood *self, const uint32_t *states, uint8_t distance, size_t size) {
    size_t index = 0;
    uint64_t position = 0;
    for (size_t i = 0; i < size; i++) {
        index += (size_t)states[i] * self->pattern->strides[i];
        position |= (uint64_t)states[i] << i * FIELD;
    }
    uint8_t known = self->pattern->distance[index];
    self->pattern->distance[index] = known < distance ? known : distance;
    self->queue[self->tail] = position;
    self->tail += known == PG_PATTERN_FAR;
}

/* The sources of a position are every combination of its walkers' sources under one key. */
PG_INLINE bool reach_sources(flood *self, uint64_t position, uint8_t distance, size_t size) {
    const pg_table *const *tables = self->tables;
    const pg_solo *const *solo = self->solo;
    size_t keys = self->space->keys;
    uint32_t a = field(position, 0), b = field(position, 1), c = field(position, 2);
    if (size == 2 && self->space->traits & PG_STEPS_TO_NEIGHBOURS) {
        uint32_t from[2][PG_PAIR_SOURCES];
        size_t count = pg_pair_sources(tables[0], solo[0], a, tables[1], solo[1], b, from);
        for (size_t at = 0; at < count; at++)
            reach(self, (uint32_t[]){from[0][at], from[1][at]}, distance, 2);
        return pg_tick(self->budget, 8);
    }
    for (size_t key = 0; key < keys; key++) {
        PG_EACH_SOURCE (from_a, tables[0], solo[0], a, key, keys)
            PG_EACH_SOURCE (from_b, tables[1], solo[1], b, key, keys) {
                if (!pg_tick(self->budget, 4)) return false;
                if (size == 2) {
                    reach(self, (uint32_t[]){from_a, from_b}, distance, 2);
                    continue;
                }
                PG_EACH_SOURCE (from_c, tables[2], solo[2], c, key, keys)
                    reach(self, (uint32_t[]){from_a, from_b, from_c}, distance, 3);
            }
    }
    return true;
}

PG_INLINE bool measure(flood *self, size_t size) {
    /* Every combination of the walkers' goals. */
    uint32_t states[PG_PATTERN_SIZE];
    uint32_t last_count = size == 3 ? self->tables[2]->states : 1;
    for (states[0] = 0; states[0] < self->tables[0]->states; states[0]++) {
        if (!self->tables[0]->is_goal[states[0]]) continue;
        for (states[1] = 0; states[1] < self->tables[1]->states; states[1]++) {
            if (!pg_tick(self->budget, last_count)) return false;
            if (!self->tables[1]->is_goal[states[1]]) continue;
            for (states[2] = 0; states[2] < last_count; states[2]++)
                if ((size == 2 || self->tables[2]->is_goal[states[2]]) &&
                    pg_finishes(self->space->finish, size, states))
                    reach(self, states, 0, size);
        }
    }
    uint8_t distance = 0;
    for (size_t head = 0, level_end = 0; head < self->tail; head++) {
        /* A byte cannot hold every distance. Those past its range are stored too low, which still
         * makes them lower bounds. */
        if (head == level_end) {
            if (distance < PG_PATTERN_FAR - 1) distance++;
            level_end = self->tail;
        }
        if (!reach_sources(self, self->queue[head], distance, size)) return false;
    }
    return true;
}

bool pg_add_patterns(pg_budget *budget, pg_bounds *bounds, size_t size) {
    for (pg_pattern *pattern = bounds->patterns; pattern < bounds->patterns + bounds->pattern_count;
         pattern++)
        if (!twin_of(bounds->space, bounds->patterns, pattern)) pg_free(budget, pattern->distance);
    bounds->pattern_count = choose(budget, bounds, size, bounds->patterns);
    for (pg_pattern *pattern = bounds->patterns; pattern < bounds->patterns + bounds->pattern_count;
         pattern++) {
        const pg_pattern *twin = twin_of(bounds->space, bounds->patterns, pattern);
        if (twin) {
            pattern->distance = twin->distance;
            continue;
        }
        flood self = {.budget = budget, .space = bounds->space, .pattern = pattern};
        for (size_t i = 0; i < size; i++) {
            self.tables[i] = &bounds->space->tables[pattern->walkers[i]];
            self.solo[i] = &bounds->solo[pattern->walkers[i]];
        }
        pattern->distance = pg_alloc(budget, (size_t)pattern->positions, 1);
        self.queue = pg_alloc(budget, (size_t)pattern->positions + 1, sizeof *self.queue);
        if (!pattern->distance || !self.queue) return false;
        memset(pattern->distance, PG_PATTERN_FAR, (size_t)pattern->positions);
        bool is_measured = size == 2 ? measure(&self, 2) : measure(&self, 3);
        if (!is_measured) return false;
        pg_free(budget, self.queue);
    }
    return true;
}
