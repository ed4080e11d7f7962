#include "few/bounds/dead_ends.h"

#include <string.h>

/* Until the depths are measured, `depth` has these marks, or PG_FAR for a state not yet met. */
enum { ON_TRUNK = 0, OFF_TRUNK = 1 };

/* A breadth-first search from the first state. It puts on the trunk the goals, and both ends of
 * each move that closes a loop. */
static bool grow_tree(pg_budget *budget, pg_dead_ends *self, uint32_t first,
                      const uint32_t *distance) {
    const pg_table *table = self->table;
    for (uint32_t state = 0; state < table->states; state++) self->depth[state] = PG_FAR;
    self->order[0] = first;
    self->count = 1;
    self->parent[first] = first;
    self->depth[first] = ON_TRUNK;
    for (uint32_t head = 0; head < self->count; head++) {
        uint32_t here = self->order[head], parent = self->parent[here];
        if (table->is_goal[here]) self->depth[here] = ON_TRUNK;
        /* Most keys stay or go back, and sorting those out first spares the most branches. */
        uint32_t onward[PG_DIRECTIONS];
        size_t count = 0;
        for (size_t key = 0; key < self->keys; key++) {
            uint32_t there = table->next[here * self->keys + key];
            onward[count] = there;
            count += (there != here) & (there != parent) & (there != first) & (there != PG_LOST);
        }
        for (const uint32_t *there = onward; there < onward + count; there++) {
            if (distance[*there] == PG_FAR) continue;
            if (self->depth[*there] == PG_FAR) {
                self->order[self->count++] = *there;
                self->parent[*there] = here;
                self->depth[*there] = OFF_TRUNK;
            } else if (self->parent[*there] != here) {
                self->depth[here] = ON_TRUNK;
                self->depth[*there] = ON_TRUNK;
            }
        }
        if (head % 1024 == 0 && !pg_tick(budget, 4096)) return false;
    }
    return true;
}

/* Adds to the trunk the ways that lead to it, and measures the other states from there. */
static bool measure(pg_budget *budget, pg_dead_ends *self, const uint32_t *distance) {
    for (uint32_t at = self->count; at-- > 0;) {
        uint32_t state = self->order[at];
        if (self->depth[state] == ON_TRUNK) self->depth[self->parent[state]] = ON_TRUNK;
        if (at % 1024 == 0 && !pg_tick(budget, 1024)) return false;
    }
    for (uint32_t at = 0; at < self->count; at++) {
        uint32_t state = self->order[at], parent = self->parent[state];
        if (self->depth[state] == ON_TRUNK) {
            self->to_go[state] = (uint32_t)pg_min(distance[state], self->length);
        } else {
            self->depth[state] = self->depth[parent] + 1;
            self->to_go[state] = self->to_go[parent];
        }
        if (at % 1024 == 0 && !pg_tick(budget, 1024)) return false;
    }
    return true;
}

static bool list_path_keys(pg_budget *budget, pg_dead_ends *self) {
    memset(self->path, 0, ((size_t)self->length + 1) * sizeof *self->path);
    for (uint32_t here = 0; here < self->table->states; here++) {
        if (here % 1024 == 0 && !pg_tick(budget, 2048)) return false;
        if (self->depth[here] > 1) continue;
        for (size_t key = 0; key < self->keys; key++) {
            uint32_t there = self->table->next[here * self->keys + key];
            if (there == PG_LOST || self->depth[there] != 0) continue;
            uint32_t from = self->to_go[here], to = self->to_go[there];
            bool holds = to == from && self->depth[here] == 0;
            self->path[from].gate |= (uint8_t)((to < from) << key);
            self->path[to].holds |= (uint8_t)(holds << key);
            self->path[to].returns |= (uint8_t)((to <= from && !holds) << key);
        }
    }
    /* Any key may be a fall to the first state, from deep in a dead end. */
    self->path[self->length].returns = (1 << PG_DIRECTIONS) - 1;
    return true;
}

static bool find(pg_budget *budget, const pg_bounds *bounds, size_t walker, pg_dead_ends *self) {
    const pg_space *space = bounds->space;
    const uint32_t *distance = bounds->solo[walker].distance;
    size_t states = space->tables[walker].states;
    *self = (pg_dead_ends){.table = &space->tables[walker], .keys = space->keys};
    self->order = pg_alloc(budget, states, PG_DEAD_END_BYTES);
    if (!self->order) return false;
    self->parent = self->order + states;
    self->depth = self->parent + states;
    self->to_go = self->depth + states;
    self->path = (pg_path_keys *)(self->to_go + states);
    self->length = distance[space->first[walker]];
    return grow_tree(budget, self, space->first[walker], distance) &&
           measure(budget, self, distance) && list_path_keys(budget, self);
}

bool pg_find_dead_ends(pg_budget *budget, const pg_bounds *bounds, pg_dead_ends *ends) {
    return find(budget, bounds, 0, &ends[0]) && find(budget, bounds, 1, &ends[1]);
}
