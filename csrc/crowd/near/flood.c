#include "crowd/near/flood.h"

#include "base/links.h"

enum { CLEAR, TARGET, SEEN };

bool pg_flood_open(pg_budget *budget, pg_flood *self, const pg_graph *graph) {
    *self = (pg_flood){budget, graph, .marks = pg_alloc_zeroed(budget, graph->states, 1)};
    self->queue = pg_alloc(budget, graph->states, sizeof *self->queue);
    self->links = pg_alloc(budget, graph->states, sizeof *self->links);
    return !pg_failed(budget);
}

/* Fills the queue up to `last`. True if that is a target. */
static bool spread(pg_flood *self) {
    for (size_t head = 0; head <= self->last; head++) {
        if (!pg_tick(self->budget, 3 * self->graph->keys)) return false;
        for (size_t key = 0; key < self->graph->keys; key++) {
            uint32_t to = pg_key_row(self->graph, key)[self->queue[head]];
            if (to == PG_NOWHERE || self->marks[to] == SEEN) continue;
            self->last++;
            self->queue[self->last] = to;
            self->links[self->last] = pg_link(head, key);
            if (self->marks[to] == TARGET) return true;
            self->marks[to] = SEEN;
        }
    }
    return false;
}

uint32_t pg_flood_to_nearest(pg_flood *self, uint32_t from, const uint32_t *targets, size_t count) {
    for (size_t i = 0; i < count; i++) self->marks[targets[i]] = TARGET;
    self->marks[from] = SEEN;
    self->queue[0] = from;
    self->last = 0;
    bool has_found = pg_tick(self->budget, count) && spread(self);
    for (size_t i = 0; i < count; i++) self->marks[targets[i]] = CLEAR;
    for (size_t at = 0; at <= self->last; at++) self->marks[self->queue[at]] = CLEAR;
    if (!has_found) return PG_NOWHERE;
    self->length = pg_count_links(self->links, self->last);
    return self->queue[self->last];
}

bool pg_flood_append_way(const pg_flood *self, pg_string *string) {
    return pg_string_append_links(self->budget, string, self->links, self->last);
}
