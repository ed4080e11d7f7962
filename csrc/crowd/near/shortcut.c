/* Shortens a string by searching the neighbourhood of its sets, as Nakhost and Müller's plan
 * neighbourhood graph search does. It needs no ranking and no monotone crowd.
 *
 * A breadth-first search spreads from all the sets of the base at once, and notes where each key
 * leads. A second one then finds the shortest way to a finish among the sets that were met. That
 * cuts out every loop, and every detour whose two ends lie near each other. */
#include "base/links.h"
#include "crowd/exact/sets.h"
#include "crowd/near/attempt.h"

typedef struct {
    pg_attempt *attempt;
    pg_budget *budget;
    size_t keys;
    pg_stepper stepper;
    uint32_t *from, *to; /* room for two sets */
    pg_sets sets;
    pg_list finishes; /* whether each set does */
    pg_list next; /* [set * keys + key] for the sets that were expanded; PG_NO_SET if it loses */
} neighbourhood;

/* The index of the set in `to`, which is added if it is new. PG_NO_SET if the budget fails. */
static size_t index_of(neighbourhood *self, size_t count) {
    if (!pg_tick(self->budget, 48 + 8 * count)) return PG_NO_SET;
    pg_sets_pack(&self->sets, self->to, count, self->sets.spare);
    size_t index = pg_sets_find(&self->sets, self->sets.spare);
    if (index != PG_NO_SET) return index;
    bool finishes = pg_set_has_finished(&self->stepper, self->to, count);
    if (!pg_list_push(self->budget, &self->finishes, finishes) ||
        !pg_sets_add(&self->sets, self->sets.spare))
        return PG_NO_SET;
    return self->sets.count - 1;
}

static bool follow_base(neighbourhood *self) {
    const pg_crowd *crowd = self->stepper.crowd;
    const pg_string *base = self->attempt->base;
    size_t count = crowd->count;
    for (size_t i = 0; i < count; i++) self->to[i] = crowd->first[i];
    for (size_t at = 0; at < base->length; at++) {
        if (index_of(self, count) == PG_NO_SET) return false;
        count = pg_step_set(&self->stepper, self->to, count, base->keys[at], self->to);
    }
    return true;
}

static bool expand(neighbourhood *self, size_t index) {
    if (!pg_attempt_may_expand(self->attempt, 1)) return false;
    size_t count = pg_sets_read(&self->sets, index, self->from);
    for (size_t key = 0; key < self->keys; key++) {
        size_t size = pg_step_set(&self->stepper, self->from, count, key, self->to);
        size_t next = size ? index_of(self, size) : PG_NO_SET;
        if (pg_failed(self->budget) || !pg_list_push(self->budget, &self->next, next)) return false;
    }
    return true;
}

/* All the base's own sets are expanded whatever the work, so that a way to the finish is known. */
static bool spread(neighbourhood *self) {
    size_t own = self->sets.count;
    for (size_t head = 0; head < self->sets.count; head++) {
        if (head >= own && self->budget->work >= self->attempt->work) break;
        if (!expand(self, head)) return false;
    }
    return true;
}

static bool read_shortest_way(neighbourhood *self) {
    size_t count = self->sets.count;
    uint8_t *is_seen = pg_alloc_zeroed(self->budget, count, 1);
    size_t *queue = pg_alloc(self->budget, count, sizeof *queue);
    uint64_t *links = pg_alloc(self->budget, count, sizeof *links);
    if (pg_failed(self->budget)) return false;
    is_seen[0] = true;
    queue[0] = 0;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        if (self->finishes.at[queue[head]])
            return pg_string_append_links(self->budget, &self->attempt->string, links, head);
        if (queue[head] * self->keys >= self->next.length) continue;
        for (size_t key = 0; key < self->keys; key++) {
            size_t next = (size_t)self->next.at[queue[head] * self->keys + key];
            if (next == PG_NO_SET || is_seen[next]) continue;
            is_seen[next] = true;
            queue[tail] = next;
            links[tail] = pg_link(head, key);
            tail++;
        }
        if (!pg_tick(self->budget, 4 * self->keys)) return false;
    }
    return false;
}

void pg_find_shortcuts(pg_attempt *attempt) {
    pg_budget *budget = &attempt->budget;
    const pg_crowd *crowd = attempt->bounds->crowd;
    neighbourhood self = {attempt, budget, .keys = crowd->graph.keys};
    self.from = pg_alloc(budget, crowd->count, sizeof *self.from);
    self.to = pg_alloc(budget, crowd->count, sizeof *self.to);
    if (pg_failed(budget) || !pg_stepper_open(budget, &self.stepper, crowd) ||
        !pg_sets_open(budget, &self.sets, crowd))
        return;
    attempt->has_found = follow_base(&self) && spread(&self) && read_shortest_way(&self);
}
