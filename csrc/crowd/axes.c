/* For one axis, states are put into classes by union-find: the finest classes that no key of the
 * other axis leaves, and that each key of this axis takes whole into one class. Those are the
 * states of a smaller graph with two keys, which every string that finishes the crowd finishes too.
 * The distance of its furthest pair is the count for that axis. */
#include "crowd/axes.h"

#include "crowd/bounds.h"

enum { AXES = 2, AXIS_KEYS = 2 };
static const uint8_t KEYS_OF[AXES][AXIS_KEYS] = {{PG_DOWN, PG_UP}, {PG_LEFT, PG_RIGHT}};

typedef struct {
    pg_budget *budget;
    const pg_crowd *crowd;
    uint32_t *parents; /* of each state; the root of a class is its own */
    /* [root * AXIS_KEYS + key] is some state that the key leads to from the class, or PG_NOWHERE if
     * it loses from all of the class. */
    uint32_t *leads_to;
    pg_list pending; /* pairs of states that must share a class, each in a word */
} partition;

static uint32_t root_of(const partition *self, uint32_t state) {
    while (self->parents[state] != state) {
        self->parents[state] = self->parents[self->parents[state]];
        state = self->parents[state];
    }
    return state;
}

/* A key that loses is in no string that finishes, so it asks nothing of the classes. */
static bool note_pair(partition *self, uint32_t one, uint32_t other) {
    if (one == PG_NOWHERE || other == PG_NOWHERE) return true;
    return pg_list_push(self->budget, &self->pending, (uint64_t)one << 32 | other);
}

static bool join_roots(partition *self, uint32_t kept, uint32_t joined) {
    self->parents[joined] = kept;
    for (size_t key = 0; key < AXIS_KEYS; key++) {
        uint32_t *own = &self->leads_to[(size_t)kept * AXIS_KEYS + key];
        uint32_t other = self->leads_to[(size_t)joined * AXIS_KEYS + key];
        if (!note_pair(self, *own, other)) return false;
        if (*own == PG_NOWHERE) *own = other;
    }
    return true;
}

/* Puts two states into one class, and then all others that this calls for. */
static bool unite(partition *self, uint32_t one, uint32_t other) {
    if (!note_pair(self, one, other)) return false;
    while (self->pending.length) {
        self->pending.length--;
        uint64_t pair = self->pending.at[self->pending.length];
        uint32_t a = root_of(self, (uint32_t)(pair >> 32));
        uint32_t b = root_of(self, (uint32_t)pair);
        if (!pg_tick(self->budget, 12)) return false;
        if (a == b) continue;
        /* The lower root is kept, since number_classes needs each parent before its child. */
        uint32_t lower = (uint32_t)pg_min(a, b);
        uint32_t higher = (uint32_t)pg_max(a, b);
        if (!join_roots(self, lower, higher)) return false;
    }
    return true;
}

/* Walkers of different flocks have met if they are on one cell, so they must then be of one class.
 */
static bool unite_by_cell(partition *self) {
    const pg_crowd *crowd = self->crowd;
    uint32_t *on_cell = pg_alloc_zeroed(self->budget, crowd->members->most_cells, sizeof *on_cell);
    if (!on_cell) return false;
    for (uint32_t state = PG_FIRST_STATE; state < crowd->graph.states; state++) {
        if (!unite(self, on_cell[crowd->cells[state]], state)) return false;
        on_cell[crowd->cells[state]] = state;
    }
    pg_free(self->budget, on_cell);
    return true;
}

static bool find_classes(partition *self, size_t axis) {
    const pg_graph *graph = &self->crowd->graph;
    for (uint32_t state = 0; state < graph->states; state++) {
        self->parents[state] = state;
        for (size_t key = 0; key < AXIS_KEYS; key++)
            self->leads_to[(size_t)state * AXIS_KEYS + key] =
                pg_key_row(graph, KEYS_OF[axis][key])[state];
        if (!pg_tick(self->budget, 4)) return false;
    }
    for (size_t key = 0; key < AXIS_KEYS; key++) {
        const uint32_t *row = pg_key_row(graph, KEYS_OF[1 - axis][key]);
        for (uint32_t state = PG_FIRST_STATE; state < graph->states; state++)
            if (!unite(self, state, row[state])) return false;
    }
    return self->crowd->finish != PG_MEET || unite_by_cell(self);
}

/* Writes each state's class as a state of the smaller graph, and returns the size of that graph. A
 * root comes before the rest of its class, and so does every other parent before its child. */
static uint32_t number_classes(const partition *self, uint32_t *class_of) {
    uint32_t size = PG_FIRST_STATE;
    class_of[PG_NOWHERE] = PG_NOWHERE;
    for (uint32_t state = PG_HOME; state < self->crowd->graph.states; state++) {
        uint32_t parent = self->parents[state];
        class_of[state] = parent == state ? size : class_of[parent];
        size += parent == state;
    }
    return size;
}

static void fill_graph(const partition *self, const uint32_t *class_of, pg_graph *smaller) {
    const pg_graph *graph = &self->crowd->graph;
    for (uint32_t state = PG_HOME; state < graph->states; state++) {
        smaller->is_goal[class_of[state]] |= graph->is_goal[state];
        if (self->parents[state] != state) continue;
        for (size_t key = 0; key < AXIS_KEYS; key++)
            pg_key_row(smaller, key)[class_of[state]] =
                class_of[self->leads_to[(size_t)state * AXIS_KEYS + key]];
    }
}

/* Among the classes that have a walker. It is 0 if the budget fails. */
static uint32_t furthest_pair(const partition *self, const uint32_t *class_of,
                              const pg_graph *smaller) {
    const pg_crowd *crowd = self->crowd;
    uint32_t size = smaller->states;
    uint8_t *has_walker = pg_alloc_zeroed(self->budget, size, 1);
    uint32_t *cells = pg_alloc(self->budget, size, sizeof *cells);
    if (!has_walker || !cells) return 0;
    for (size_t i = 0; i < crowd->count; i++) has_walker[class_of[crowd->first[i]]] = true;
    for (uint32_t state = 0; state < size; state++) cells[state] = state;
    uint16_t *pairs =
        pg_pair_distances(self->budget, smaller, smaller, crowd->finish == PG_MEET ? cells : NULL);
    if (!pairs) return 0;
    uint32_t furthest = 0;
    for (uint32_t a = 0; a < size; a++)
        for (uint32_t b = 0; has_walker[a] && b <= a; b++)
            if (has_walker[b]) furthest = (uint32_t)pg_max(furthest, pairs[(size_t)a * size + b]);
    pg_free(self->budget, pairs);
    return furthest;
}

static uint32_t count_for(partition *self, size_t axis, uint32_t *class_of) {
    if (!find_classes(self, axis)) return 0;
    uint32_t size = number_classes(self, class_of);
    pg_graph smaller;
    if (size > self->budget->tuning->crowd_pair_most_states ||
        !pg_graph_open(self->budget, &smaller, size, AXIS_KEYS))
        return 0;
    fill_graph(self, class_of, &smaller);
    return furthest_pair(self, class_of, &smaller);
}

bool pg_axes_suit(const pg_budget *budget, const pg_crowd *crowd) {
    return crowd->is_monotone && crowd->members->boards &&
           crowd->flocks <= budget->tuning->axes_most_flocks;
}

uint32_t pg_axes_bound(pg_budget *budget, const pg_crowd *crowd) {
    uint32_t states = crowd->graph.states;
    partition self = {budget, crowd, .parents = pg_alloc(budget, states, sizeof(uint32_t))};
    self.leads_to = pg_alloc(budget, states, AXIS_KEYS * sizeof *self.leads_to);
    uint32_t *class_of = pg_alloc(budget, states, sizeof *class_of);
    uint32_t bound = 0;
    for (size_t axis = 0; axis < AXES && !pg_failed(budget); axis++)
        bound += count_for(&self, axis, class_of);
    return pg_failed(budget) ? 0 : bound;
}
