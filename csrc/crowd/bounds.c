#include "crowd/bounds.h"

#include <string.h>

uint32_t *pg_distances_to(pg_budget *budget, const pg_graph *graph, const pg_sources *sources,
                          const uint8_t *is_target) {
    uint32_t *distance = pg_alloc(budget, graph->states, sizeof *distance);
    uint32_t *queue = pg_alloc(budget, graph->states, sizeof *queue);
    uint32_t tail = 0;
    if (!distance || !queue) return NULL;
    for (uint32_t state = 0; state < graph->states; state++) {
        distance[state] = is_target[state] ? 0 : PG_FAR;
        if (is_target[state]) queue[tail++] = state;
    }
    for (uint32_t head = 0; head < tail; head++) {
        const uint32_t *first = sources->first + queue[head] * graph->keys;
        for (uint32_t at = first[0]; at < first[graph->keys]; at++) {
            uint32_t source = sources->at[at];
            if (distance[source] != PG_FAR) continue;
            distance[source] = distance[queue[head]] + 1;
            queue[tail++] = source;
        }
        if (!pg_tick(budget, 4 * graph->keys)) return NULL;
    }
    pg_free(budget, queue);
    return distance;
}

/* Walkers can meet only on a cell that the first of them can reach. That tells at once when a maze
 * is in several parts. NULL if the budget fails. */
static uint8_t *meeting_places(pg_budget *budget, const pg_crowd *crowd) {
    uint8_t *is_place = pg_alloc_zeroed(budget, crowd->graph.states, 1);
    uint64_t *cells = pg_meeting_places(budget, crowd->members);
    if (!is_place || !cells) return NULL;
    for (uint32_t state = PG_FIRST_STATE; state < crowd->graph.states; state++)
        is_place[state] = pg_has(cells, crowd->cells[state]);
    pg_free(budget, cells);
    return is_place;
}

/* The graph in which a key moves each solid walker by one step, and none slides. */
static bool open_steps(pg_budget *budget, const pg_crowd *crowd, pg_graph *steps) {
    if (!pg_graph_open(budget, steps, crowd->graph.states, crowd->graph.keys)) return false;
    for (uint32_t state = PG_FIRST_STATE; state < steps->states; state++) {
        const pg_board *board = &crowd->members->boards[crowd->owners[state]];
        uint32_t cell = crowd->cells[state];
        if (!pg_has(board->floor, cell)) continue;
        for (size_t key = 0; key < steps->keys; key++) {
            pg_move step = pg_board_step(board, cell, key);
            if (step.event != PG_SANK) pg_key_row(steps, key)[state] = state - cell + step.end;
        }
        if (!pg_tick(budget, 4 * steps->keys)) return false;
    }
    return true;
}

/* A walker that slides may be stopped anywhere by another, so its way alone is no bound. All that
 * is sure is whether it is home already, and whether any steps at all would take it there. */
static uint32_t *distances_of_sliders(pg_budget *budget, const pg_crowd *crowd,
                                      const uint8_t *is_goal) {
    pg_graph steps;
    pg_sources sources;
    if (!open_steps(budget, crowd, &steps) || !pg_sources_open(budget, &sources, &steps))
        return NULL;
    uint32_t *distance = pg_distances_to(budget, &steps, &sources, is_goal);
    if (!distance) return NULL;
    for (uint32_t state = 0; state < steps.states; state++)
        if (distance[state] != PG_FAR) distance[state] = !is_goal[state];
    pg_sources_close(budget, &sources);
    pg_graph_close(budget, &steps);
    return distance;
}

bool pg_crowd_bounds_open(pg_budget *budget, pg_crowd_bounds *self, const pg_crowd *crowd) {
    *self = (pg_crowd_bounds){.crowd = crowd};
    const uint8_t *is_goal =
        crowd->finish == PG_MEET ? meeting_places(budget, crowd) : crowd->graph.is_goal;
    if (!is_goal || !pg_sources_open(budget, &self->sources, &crowd->graph)) return false;
    self->distance = pg_slide_into_each_other(crowd)
                         ? distances_of_sliders(budget, crowd, is_goal)
                         : pg_distances_to(budget, &crowd->graph, &self->sources, is_goal);
    return self->distance;
}

/* A breadth-first search backward over pairs. Within one graph a pair and its mirror image are
 * equally far, so only one of the two is searched from. */
typedef struct {
    uint16_t *distance;
    uint32_t *queue; /* two states of 16 bits each */
    size_t tail, width;
    bool is_mirrored;
} pair_flood;

PG_INLINE void reach(pair_flood *self, uint32_t a, uint32_t b, uint16_t distance) {
    if (self->distance[a * self->width + b] != PG_PAIR_FAR) return;
    self->distance[a * self->width + b] = distance;
    if (self->is_mirrored) self->distance[b * self->width + a] = distance;
    self->queue[self->tail++] = a << 16 | b;
}

uint16_t *pg_pair_distances(pg_budget *budget, const pg_graph *one, const pg_graph *other,
                            const uint32_t *cells) {
    assert(one->states <= UINT16_MAX && other->states <= UINT16_MAX);
    size_t keys = one->keys;
    size_t pairs = (size_t)one->states * other->states;
    pair_flood self = {.width = other->states, .is_mirrored = one == other};
    pg_sources into[2];
    self.distance = pg_alloc(budget, pairs, sizeof *self.distance);
    self.queue =
        pg_alloc(budget, one == other ? pairs / 2 + one->states : pairs, sizeof *self.queue);
    if (pg_failed(budget) || !pg_sources_open(budget, &into[0], one) ||
        !pg_sources_open(budget, &into[1], other))
        return NULL;
    for (uint32_t a = 0; a < one->states; a++) {
        memset(self.distance + a * self.width, 0xff, self.width * sizeof *self.distance);
        if (!pg_tick(budget, 1 + other->states / 4)) return NULL;
    }
    for (uint32_t a = 0; a < one->states; a++) {
        for (uint32_t b = 0; one->is_goal[a] && b < other->states; b++)
            if (other->is_goal[b] && (!cells || cells[a] == cells[b])) reach(&self, a, b, 0);
        if (!pg_tick(budget, 1 + other->states / 4)) return NULL;
    }
    for (size_t head = 0; head < self.tail; head++) {
        uint32_t a = self.queue[head] >> 16;
        uint32_t b = self.queue[head] & UINT16_MAX;
        uint16_t further =
            (uint16_t)pg_min(self.distance[a * self.width + b] + 1U, PG_PAIR_FAR - 1);
        const uint32_t *to_a = into[0].first + a * keys;
        const uint32_t *to_b = into[1].first + b * keys;
        size_t work = 8 * keys;
        for (size_t key = 0; key < keys; key++) {
            for (uint32_t i = to_a[key]; i < to_a[key + 1]; i++)
                for (uint32_t j = to_b[key]; j < to_b[key + 1]; j++)
                    reach(&self, into[0].at[i], into[1].at[j], further);
            work += (size_t)(to_a[key + 1] - to_a[key]) * (to_b[key + 1] - to_b[key]);
        }
        if (!pg_tick(budget, work)) return NULL;
    }
    pg_free(budget, self.queue);
    pg_sources_close(budget, &into[0]);
    pg_sources_close(budget, &into[1]);
    return self.distance;
}

uint16_t *pg_crowd_pairs(pg_budget *budget, const pg_crowd *crowd) {
    return pg_pair_distances(budget, &crowd->graph, &crowd->graph,
                             crowd->finish == PG_MEET ? crowd->cells : NULL);
}

uint64_t pg_pair_work(const pg_budget *budget, const pg_crowd *crowd) {
    uint64_t states = crowd->graph.states;
    /* A third walker may be needed to block one of a pair, or to cover a goal in its place. */
    bool is_bound = !crowd->members->puzzle->solid && crowd->finish != PG_COVER;
    /* A large table costs more than it saves, unless it shows that there is no string. For one
     * flock it nearly always does if there is none. */
    bool may_refute = !budget->best.keys && crowd->flocks == 1;
    uint64_t most_states = budget->tuning->crowd_pair_most_states;
    if (may_refute)
        most_states = pg_max(most_states, budget->tuning->crowd_pair_most_unsolved_states);
    if (!is_bound || states > most_states) return 0;
    return 4 * states * states * crowd->graph.keys;
}

/* Each goal needs a walker of its own, so that many must be within reach of one. */
static uint32_t cover_bound(const pg_crowd_bounds *self, const uint32_t *set, size_t count,
                            size_t *work) {
    size_t needed = self->crowd->members->cover_count;
    size_t near = 0;
    uint32_t low = 0;
    uint32_t high = 0;
    for (size_t i = 0; i < count; i++) {
        if (self->distance[set[i]] == PG_FAR) continue;
        near++;
        high = (uint32_t)pg_max(high, self->distance[set[i]]);
    }
    if (near < needed) return PG_FAR;
    if (near == needed) return high;
    while (low < high) {
        *work += count;
        uint32_t middle = (low + high) / 2;
        near = 0;
        for (size_t i = 0; i < count; i++) near += self->distance[set[i]] <= middle;
        if (near < needed)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t pg_set_bound(const pg_crowd_bounds *self, const uint32_t *set, size_t count,
                      uint32_t enough, size_t *work) {
    *work += count;
    if (self->crowd->finish == PG_COVER) return cover_bound(self, set, count, work);
    uint32_t bound = 0;
    for (size_t i = 0; i < count; i++) bound = (uint32_t)pg_max(bound, self->distance[set[i]]);
    for (size_t i = 1; self->pairs && i < count && bound <= enough; i++) {
        *work += i;
        const uint16_t *row = self->pairs + (size_t)set[i] * self->crowd->graph.states;
        uint16_t worst = 0;
        for (size_t j = 0; j < i; j++) worst = row[set[j]] > worst ? row[set[j]] : worst;
        if (worst == PG_PAIR_FAR) return PG_FAR;
        bound = (uint32_t)pg_max(bound, worst);
    }
    return bound;
}
