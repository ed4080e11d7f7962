#include "crowd/near/panel.h"

#include "base/bits.h"

static size_t place_of(const pg_ways *ways, uint32_t state) {
    return state == PG_HOME ? ways->places - 1 : ways->crowd->cells[state];
}

bool pg_ways_open(pg_budget *budget, pg_ways *self, const pg_crowd *crowd) {
    const pg_graph *graph = &crowd->graph;
    size_t places = pg_places_of(crowd), entries = graph->keys * places, words = places / 64 + 1,
           count = 0;
    *self = (pg_ways){crowd, places, pg_alloc(budget, entries + 1, sizeof *self->first), NULL, 0};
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

static size_t count_of(const pg_ways *ways) {
    return ways->first[ways->crowd->graph.keys * ways->places];
}

bool pg_panel_open(pg_budget *budget, pg_panel *self, const pg_ways *ways, size_t longest) {
    size_t layers = (longest + 1) * ways->places, rows = count_of(ways) + 2 * layers;
    pg_row *room = pg_alloc_zeroed(budget, rows + 1, sizeof *room);
    if (!room) return false;
    room = pg_aligned(room);
    *self = (pg_panel){room + 2 * layers, room, room + layers, {{0}}};
    return pg_tick(budget, 4 * rows);
}

static void unseat(pg_row *rows, size_t count, size_t seat) {
    for (size_t at = 0; at < count; at++) rows[at].words[seat / 64] &= ~((uint64_t)1 << seat % 64);
}

static size_t flock_of(const pg_crowd *crowd, uint32_t state) {
    size_t low = 0;
    for (size_t high = crowd->flocks; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(crowd->flock_ends[middle] <= state ? &low : &high) = middle;
    }
    return low;
}

static void add_state(pg_panel *self, const pg_ways *ways, size_t seat, uint32_t state) {
    const pg_graph *graph = &ways->crowd->graph;
    size_t place = place_of(ways, state);
    if (graph->is_goal[state]) pg_add(self->behind[place].words, seat);
    for (size_t key = 0; key < graph->keys; key++) {
        uint32_t to = pg_key_row(graph, key)[state];
        if (to == PG_NOWHERE) continue;
        size_t way = ways->first[key * ways->places + place];
        while (ways->to[way] != place_of(ways, to)) way++;
        pg_add(self->takers[way].words, seat);
    }
}

size_t pg_panel_seat(pg_panel *self, const pg_ways *ways, size_t seat, uint32_t start) {
    const uint32_t *ends = ways->crowd->flock_ends + flock_of(ways->crowd, start);
    unseat(self->takers, count_of(ways), seat);
    unseat(self->ahead, ways->places, seat);
    unseat(self->behind, ways->places, seat);
    pg_add(self->seated.words, seat);
    pg_add(self->ahead[place_of(ways, start)].words, seat);
    add_state(self, ways, seat, PG_HOME);
    for (uint32_t state = ends[0]; state < ends[1]; state++) add_state(self, ways, seat, state);
    return 4 * count_of(ways);
}
