#include "crowd/graph.h"

#include "base/store.h"

bool pg_graph_open(pg_budget *budget, pg_graph *self, uint64_t states, size_t keys) {
    /* The lists of sources count a graph's entries in 32 bits. */
    if (states * keys >= UINT32_MAX) return pg_fail(budget, PG_OUT_OF_MEMORY);
    *self = (pg_graph){(uint32_t)states, keys,
                       pg_alloc_zeroed(budget, (size_t)states, keys * sizeof *self->next),
                       pg_alloc_zeroed(budget, (size_t)states, 1)};
    if (!self->next || !self->is_goal) return false;
    self->is_goal[PG_HOME] = true;
    for (size_t key = 0; key < keys; key++) pg_key_row(self, key)[PG_HOME] = PG_HOME;
    return true;
}

void pg_graph_close(pg_budget *budget, pg_graph *self) {
    pg_free(budget, self->next);
    pg_free(budget, self->is_goal);
    *self = (pg_graph){0};
}

/* The pairs that have been met, each as two states in a word, and the number of each. */
typedef struct {
    pg_list pairs;
    pg_store numbers;
} folding;

static uint32_t number_of(folding *self, uint32_t a, uint32_t b) {
    if (a == PG_NOWHERE || b == PG_NOWHERE) return PG_NOWHERE;
    if (a == PG_HOME && b == PG_HOME) return PG_HOME;
    uint64_t pair = (uint64_t)a << 32 | b;
    if (pg_store_put(&self->numbers, &pair, self->pairs.length, false, 1))
        self->pairs.at[self->pairs.length++] = pair;
    return PG_FIRST_STATE + (uint32_t)pg_store_get(&self->numbers, &pair, 1);
}

static uint32_t number_after(folding *self, const pg_graph *a, const pg_graph *b, size_t at,
                             size_t key) {
    uint64_t pair = self->pairs.at[at];
    return number_of(self, pg_key_row(a, key)[pair >> 32], pg_key_row(b, key)[(uint32_t)pair]);
}

static bool make_room(pg_budget *budget, folding *self, size_t more) {
    return pg_list_reserve(budget, &self->pairs, more) &&
           pg_store_reserve(budget, &self->numbers, more + 1) && pg_tick(budget, 16 * more);
}

bool pg_fold(pg_budget *budget, const pg_walk *one, const pg_walk *other, size_t most,
             pg_walk *folded) {
    const pg_graph *a = &one->graph;
    const pg_graph *b = &other->graph;
    folding self = {0};
    if (!pg_store_open(budget, &self.numbers, 1, 64, true) || !make_room(budget, &self, 1))
        return false;
    folded->first = number_of(&self, one->first, other->first);
    for (size_t at = 0; at < self.pairs.length && self.pairs.length <= most; at++) {
        if (!make_room(budget, &self, a->keys)) return false;
        for (size_t key = 0; key < a->keys; key++) number_after(&self, a, b, at, key);
    }
    bool fits = self.pairs.length <= most &&
                pg_graph_open(budget, &folded->graph, PG_FIRST_STATE + self.pairs.length, a->keys);
    for (size_t at = 0; fits && at < self.pairs.length; at++) {
        uint64_t pair = self.pairs.at[at];
        folded->graph.is_goal[PG_FIRST_STATE + at] =
            a->is_goal[pair >> 32] && b->is_goal[(uint32_t)pair];
        for (size_t key = 0; key < a->keys; key++)
            pg_key_row(&folded->graph, key)[PG_FIRST_STATE + at] =
                number_after(&self, a, b, at, key);
    }
    pg_list_free(budget, &self.pairs);
    pg_store_close(budget, &self.numbers);
    return fits;
}

/* A counting sort of the graph's entries by where they lead. */
bool pg_sources_open(pg_budget *budget, pg_sources *self, const pg_graph *graph) {
    size_t keys = graph->keys;
    size_t entries = graph->states * keys;
    uint32_t *first = pg_alloc_zeroed(budget, entries + 1, sizeof *first);
    self->first = first;
    self->at = pg_alloc(budget, entries, sizeof *self->at);
    if (!first || !self->at) return false;
    for (uint32_t state = 0; state < graph->states; state++) {
        for (size_t key = 0; key < keys; key++) first[pg_key_row(graph, key)[state] * keys + key]++;
        if (!pg_tick(budget, 2 * keys)) return false;
    }
    for (size_t entry = 1; entry <= entries; entry++) first[entry] += first[entry - 1];
    for (uint32_t state = graph->states; state-- > 0;) {
        for (size_t key = 0; key < keys; key++) {
            size_t entry = pg_key_row(graph, key)[state] * keys + key;
            first[entry]--;
            self->at[first[entry]] = state;
        }
        if (!pg_tick(budget, 2 * keys)) return false;
    }
    return true;
}

void pg_sources_close(pg_budget *budget, pg_sources *self) {
    pg_free(budget, self->first);
    pg_free(budget, self->at);
}
