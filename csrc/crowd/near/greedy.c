/* A first string for a monotone crowd. Walkers that can stay home for good are sent there one by
 * one. The others are merged two at a time until each flock is one walker, and the last one or two
 * are brought home together. Holes and dead ends can defeat it, and so can a third flock. */
#include <string.h>

#include "crowd/near/near.h"

enum { FEWEST_LEGS = 16 };

typedef struct {
    pg_budget *budget;
    const pg_crowd *crowd;
    pg_stepper stepper;
    uint32_t *set;
    size_t count, played; /* the set is what the first `played` keys have made */
    pg_string *string;
    size_t most_pairs;
    bool has_finished, lacked_patience;
} greedy;

/* Plays the keys that have been appended, up to a finish. False if they lose or the budget fails.
 */
static bool catch_up(greedy *self) {
    while (self->played < self->string->length && !self->has_finished) {
        size_t key = (size_t)self->string->at[self->played++];
        self->count = pg_step_set(&self->stepper, self->set, self->count, key, self->set);
        if (!self->count || !pg_tick(self->budget, 2 * self->count)) return false;
        self->has_finished = pg_set_has_finished(&self->stepper, self->set, self->count);
    }
    self->string->length = self->played;
    return true;
}

static bool send_home(greedy *self, const pg_sources *sources) {
    const pg_graph *graph = &self->crowd->graph;
    uint8_t *is_home = pg_alloc_zeroed(self->budget, graph->states, 1);
    if (!is_home) return false;
    is_home[PG_HOME] = true;
    const uint32_t *distance = pg_distances_to(self->budget, graph, sources, is_home);
    while (distance && !self->has_finished) {
        uint32_t state = PG_HOME;
        for (const uint32_t *other = self->set; other < self->set + self->count; other++)
            if (distance[*other] != PG_FAR && distance[*other] > distance[state]) state = *other;
        if (state == PG_HOME) break;
        while (state != PG_HOME) {
            size_t key = 0;
            while (distance[pg_key_row(graph, key)[state]] >= distance[state]) key++;
            state = pg_key_row(graph, key)[state];
            if (!pg_list_push(self->budget, self->string, key)) return false;
        }
        if (!catch_up(self)) return false;
    }
    return distance;
}

/* What a search over pairs looks for. For TO_REACH the second of the pair stands still. */
typedef enum { TO_REACH, TO_MERGE, TO_FINISH } aim;

/* Appends the keys that lead to the last of the pairs. */
static bool read_keys(greedy *self, const pg_list *links) {
    size_t length = 0;
    for (size_t at = links->length - 1; at; at = (size_t)(links->at[at] / PG_MAX_KEYS)) length++;
    if (!pg_list_reserve(self->budget, self->string, length)) return false;
    uint64_t *key = self->string->at + (self->string->length += length);
    for (size_t at = links->length - 1; at; at = (size_t)(links->at[at] / PG_MAX_KEYS))
        *--key = links->at[at] % PG_MAX_KEYS;
    return true;
}

/* Appends a shortest string for two walkers, by a breadth-first search. */
static bool search_pair(greedy *self, uint32_t a, uint32_t b, aim wanted) {
    pg_budget *budget = self->budget;
    const pg_graph *graph = &self->crowd->graph;
    pg_list pairs = {0}, links = {0};
    pg_store seen;
    bool has_found = false;
    if (!pg_store_open(budget, &seen, 1, 64, false) ||
        !pg_list_push(budget, &pairs, (uint64_t)a << 32 | b) || !pg_list_push(budget, &links, 0))
        return false;
    for (size_t head = 0; head < pairs.length && !has_found; head++) {
        self->lacked_patience = wanted != TO_REACH && head == self->most_pairs;
        if (self->lacked_patience) break;
        if (!pg_store_reserve(budget, &seen, graph->keys) || !pg_tick(budget, 16 * graph->keys))
            return false;
        for (size_t key = 0; key < graph->keys && !has_found; key++) {
            const uint32_t *row = pg_key_row(graph, key);
            uint32_t to[] = {row[pairs.at[head] >> 32],
                             wanted == TO_REACH ? b : row[(uint32_t)pairs.at[head]]};
            uint64_t pair = (uint64_t)to[0] << 32 | to[1];
            if (to[0] == PG_NOWHERE || to[1] == PG_NOWHERE ||
                !pg_store_put(&seen, &pair, 0, false, 1))
                continue;
            if (!pg_list_push(budget, &pairs, pair) ||
                !pg_list_push(budget, &links, (uint64_t)head * PG_MAX_KEYS + key))
                return false;
            has_found =
                wanted == TO_FINISH ? pg_set_has_finished(&self->stepper, to, 2) : to[0] == to[1];
        }
    }
    has_found = has_found && read_keys(self, &links);
    pg_store_close(budget, &seen);
    pg_list_free(budget, &pairs);
    pg_list_free(budget, &links);
    return has_found;
}

/* Merges two walkers by sending one again and again to where the other stands. In a maze the other
 * cannot flee for ever, since it runs into walls; and a large maze has too many pairs to search. */
static bool chase(greedy *self, uint32_t a, uint32_t b) {
    /* Each leg that leaves them as far apart has moved both, and a maze is about this wide. */
    size_t shortest = SIZE_MAX, most_legs = FEWEST_LEGS;
    while (most_legs * most_legs < 4 * (size_t)self->crowd->graph.states) most_legs *= 2;
    for (size_t legs = 0; a != b && b != PG_NOWHERE && legs < most_legs; legs++) {
        size_t begin = self->string->length;
        if (!search_pair(self, a, b, TO_REACH)) break;
        a = b;
        for (size_t at = begin; at < self->string->length; at++)
            b = pg_key_row(&self->crowd->graph, (size_t)self->string->at[at])[b];
        if (self->string->length - begin < shortest)
            shortest = self->string->length - begin, legs = 0;
    }
    if (a != b) self->string->length = self->played;
    return a == b;
}

/* Finds the walker of the flock with the lowest state, and the one with the highest. */
static void find_ends(const greedy *self, size_t flock, uint32_t ends[2]) {
    ends[0] = UINT32_MAX, ends[1] = 0;
    for (const uint32_t *state = self->set; state < self->set + self->count; state++)
        if (self->crowd->flock_ends[flock] <= *state && *state < self->crowd->flock_ends[flock + 1])
            ends[0] = (uint32_t)pg_min(ends[0], *state),
            ends[1] = (uint32_t)pg_max(ends[1], *state);
}

static bool merge_and_finish(greedy *self) {
    uint32_t last[2] = {PG_HOME, PG_HOME}, ends[2];
    bool chases = true;
    for (size_t flock = 0; flock < self->crowd->flocks; flock++)
        for (find_ends(self, flock, ends); ends[0] < ends[1] && !self->has_finished;
             find_ends(self, flock, ends)) {
            chases = chases && chase(self, ends[0], ends[1]);
            if (!(chases || search_pair(self, ends[0], ends[1], TO_MERGE)) || !catch_up(self))
                return false;
        }
    for (size_t i = 0, found = 0; i < self->count && found < 2; i++)
        if (self->set[i] != PG_HOME) last[found++] = self->set[i];
    return self->has_finished || (search_pair(self, last[0], last[1], TO_FINISH) && catch_up(self));
}

pg_result pg_finish_greedily(pg_budget *budget, const pg_crowd_bounds *bounds, size_t most_pairs,
                             pg_string *string) {
    const pg_crowd *crowd = bounds->crowd;
    greedy self = {budget, crowd, .count = crowd->count, .string = string,
                   .most_pairs = most_pairs};
    self.set = pg_alloc(budget, crowd->count, sizeof *self.set);
    if (!self.set || !pg_stepper_open(budget, &self.stepper, crowd)) return PG_FAILED;
    memcpy(self.set, crowd->first, crowd->count * sizeof *self.set);
    if ((crowd->finish == PG_MEET || send_home(&self, &bounds->sources)) && !self.has_finished &&
        crowd->flocks <= 2)
        merge_and_finish(&self);
    if (pg_failed(budget)) return PG_FAILED;
    return self.has_finished ? PG_FOUND : self.lacked_patience ? PG_DECLINED : PG_NONE;
}
