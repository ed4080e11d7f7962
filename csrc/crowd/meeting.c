/* To measure from every walker would cost too much, and a few of them decide the bound anyway. So
 * each round takes the cell that is best for the walkers so far, and adds the one furthest from it.
 */
#include "crowd/meeting.h"

typedef struct {
    pg_budget *budget;
    const pg_crowd_bounds *bounds;
    uint32_t *furthest; /* for each cell, the longest way there of the walkers so far */
    uint32_t *own;      /* for each cell, the way there of the walker at hand */
    uint32_t *queue;
    uint8_t *is_target; /* of each state */
} meeting;

/* A walker stays within its flock, which has at most one state for each cell. */
static bool add_walker(meeting *self, uint32_t walker) {
    const pg_crowd *crowd = self->bounds->crowd;
    uint32_t cells = crowd->members->most_cells;
    for (uint32_t cell = 0; cell < cells; cell++) self->own[cell] = PG_FAR;
    self->own[crowd->cells[walker]] = 0;
    self->queue[0] = walker;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        uint32_t from = self->queue[head];
        for (size_t key = 0; key < crowd->graph.keys; key++) {
            uint32_t to = pg_key_row(&crowd->graph, key)[from];
            if (to == PG_NOWHERE || self->own[crowd->cells[to]] != PG_FAR) continue;
            self->own[crowd->cells[to]] = self->own[crowd->cells[from]] + 1;
            self->queue[tail++] = to;
        }
        if (!pg_tick(self->budget, 4 * crowd->graph.keys)) return false;
    }
    for (uint32_t cell = 0; cell < cells; cell++)
        self->furthest[cell] = (uint32_t)pg_max(self->furthest[cell], self->own[cell]);
    return pg_tick(self->budget, cells);
}

static uint32_t best_cell(const meeting *self) {
    uint32_t best = 0;
    for (uint32_t cell = 1; cell < self->bounds->crowd->members->most_cells; cell++)
        if (self->furthest[cell] < self->furthest[best]) best = cell;
    return best;
}

/* The furthest walker from the cell. It is PG_NOWHERE if that one is no further than the walkers so
 * far, or if the budget fails. */
static uint32_t next_walker(meeting *self, uint32_t cell) {
    const pg_crowd *crowd = self->bounds->crowd;
    for (uint32_t state = 0; state < crowd->graph.states; state++)
        self->is_target[state] = crowd->cells[state] == cell;
    uint32_t *distance =
        pg_distances_to(self->budget, &crowd->graph, &self->bounds->sources, self->is_target);
    if (!distance) return PG_NOWHERE;
    uint32_t walker = crowd->first[0];
    for (size_t i = 1; i < crowd->count; i++)
        if (distance[crowd->first[i]] > distance[walker]) walker = crowd->first[i];
    if (distance[walker] <= self->furthest[cell]) walker = PG_NOWHERE;
    pg_free(self->budget, distance);
    return walker;
}

uint32_t pg_meeting_bound(pg_budget *budget, const pg_crowd_bounds *bounds) {
    const pg_crowd *crowd = bounds->crowd;
    assert(crowd->is_monotone && crowd->finish == PG_MEET);
    uint32_t cells = crowd->members->most_cells;
    meeting self = {budget, bounds, .furthest = pg_alloc_zeroed(budget, cells, sizeof(uint32_t))};
    self.own = pg_alloc(budget, cells, sizeof *self.own);
    self.queue = pg_alloc(budget, cells, sizeof *self.queue);
    self.is_target = pg_alloc(budget, crowd->graph.states, 1);
    if (pg_failed(budget)) return 0;
    uint32_t bound = 0;
    uint32_t walker = crowd->first[0];
    for (uint64_t round = 0; round < budget->tuning->meeting_walkers; round++) {
        if (!add_walker(&self, walker)) return 0;
        uint32_t cell = best_cell(&self);
        bound = self.furthest[cell];
        if (bound == PG_FAR) break;
        walker = next_walker(&self, cell);
        if (walker == PG_NOWHERE) break;
    }
    pg_free_since(budget, self.furthest);
    return bound;
}
