#include "crowd/near/panel.h"

#include "base/bits.h"

static size_t place_of(const pg_arcs *arcs, uint32_t state) {
    return state == PG_HOME ? arcs->places - 1 : arcs->crowd->cells[state];
}

bool pg_arcs_open(pg_budget *budget, pg_arcs *self, const pg_crowd *crowd) {
    const pg_graph *graph = &crowd->graph;
    size_t places = pg_places_of(crowd);
    size_t entries = graph->keys * places;
    size_t words = places / 64 + 1;
    size_t count = 0;
    *self = (pg_arcs){crowd, places, pg_alloc(budget, entries + 1, sizeof *self->first), NULL, 0};
    uint64_t *ends = pg_alloc_zeroed(budget, entries, words * sizeof *ends);
    if (!self->first || !ends) return false;
    for (size_t key = 0; key < graph->keys; key++)
        for (uint32_t state = PG_HOME; state < graph->states; state++) {
            uint32_t to = pg_key_row(graph, key)[state];
            if (to == PG_NOWHERE) continue;
            uint64_t *set = ends + (key * places + place_of(self, state)) * words;
            count += !pg_has(set, place_of(self, to));
            pg_add(set, place_of(self, to));
            if (!pg_tick(budget, 4)) return false;
        }
    self->to = pg_alloc(budget, count, sizeof *self->to);
    self->press_work = 4 * count / pg_max(graph->keys, 1);
    self->first[0] = 0;
    for (size_t entry = 0; self->to && entry < entries; entry++) {
        uint32_t first = self->first[entry];
        self->first[entry + 1] =
            first + (uint32_t)pg_list_bits(ends + entry * words, words, self->to + first);
    }
    pg_free(budget, ends);
    return self->to;
}

static size_t count_of(const pg_arcs *arcs) {
    return arcs->first[arcs->crowd->graph.keys * arcs->places];
}

bool pg_panel_open(pg_budget *budget, pg_panel *self, const pg_arcs *arcs, size_t longest) {
    size_t layers = (longest + 1) * arcs->places;
    size_t masks = count_of(arcs) + 2 * layers;
    pg_seats *room = pg_alloc_zeroed(budget, masks + 1, sizeof *room);
    if (!room) return false;
    room = pg_aligned(room);
    *self = (pg_panel){room + 2 * layers, room, room + layers, {{0}}};
    return pg_tick(budget, 4 * masks);
}

static void unseat(pg_seats *masks, size_t count, size_t seat) {
    for (size_t at = 0; at < count; at++) masks[at].words[seat / 64] &= ~((uint64_t)1 << seat % 64);
}

static size_t flock_of(const pg_crowd *crowd, uint32_t state) {
    size_t low = 0;
    size_t high = crowd->flocks;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (crowd->flock_ends[middle] <= state)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static void add_state(pg_panel *self, const pg_arcs *arcs, size_t seat, uint32_t state) {
    const pg_graph *graph = &arcs->crowd->graph;
    size_t place = place_of(arcs, state);
    if (graph->is_goal[state]) pg_add(self->behind[place].words, seat);
    for (size_t key = 0; key < graph->keys; key++) {
        uint32_t to = pg_key_row(graph, key)[state];
        if (to == PG_NOWHERE) continue;
        size_t arc = arcs->first[key * arcs->places + place];
        while (arcs->to[arc] != place_of(arcs, to)) arc++;
        pg_add(self->takers[arc].words, seat);
    }
}

size_t pg_panel_seat(pg_panel *self, const pg_arcs *arcs, size_t seat, uint32_t start) {
    const uint32_t *ends = arcs->crowd->flock_ends + flock_of(arcs->crowd, start);
    unseat(self->takers, count_of(arcs), seat);
    unseat(self->ahead, arcs->places, seat);
    unseat(self->behind, arcs->places, seat);
    pg_add(self->seated.words, seat);
    pg_add(self->ahead[place_of(arcs, start)].words, seat);
    add_state(self, arcs, seat, PG_HOME);
    for (uint32_t state = ends[0]; state < ends[1]; state++) add_state(self, arcs, seat, state);
    return 4 * count_of(arcs);
}
