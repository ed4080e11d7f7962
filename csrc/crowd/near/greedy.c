/* A first string for a monotone crowd, made by a collector: a walker who goes to the nearest other
 * one of its flock, merges with it, and goes on to the next. In a maze it so makes about one tour,
 * where sending walkers to one place in turn would cross the maze again and again.
 *
 * Where walkers can stay home for good, the furthest one collects until home is nearer than anyone,
 * and then the next takes over. Otherwise each flock is merged into one walker, and the last one or
 * two are brought home together. Holes and dead ends can defeat this, and so can a third flock. */
#include "crowd/near/greedy.h"

#include "base/links.h"
#include "base/store.h"
#include "crowd/near/flood.h"

typedef struct {
    pg_budget *budget;
    const pg_crowd *crowd;
    pg_string *string;
    pg_player player;
    size_t played; /* how many of the string's keys the player has pressed */
    size_t most_pairs;
    bool has_finished, lacked_patience;
    size_t good_chases, failed_chases;
    uint32_t collector;
    pg_flood flood;
} greedy;

/* The states of two walkers. */
typedef struct {
    uint32_t one, other;
} pair;

/* Plays the keys that were appended, up to a finish. False if they lose or the budget fails. */
static bool catch_up(greedy *self) {
    const pg_graph *graph = &self->crowd->graph;
    for (; self->played < self->string->length && !self->has_finished; self->played++) {
        if (!pg_player_press(&self->player, self->string->keys + self->played, 1)) return false;
        self->collector = pg_key_row(graph, self->string->keys[self->played])[self->collector];
        self->has_finished = pg_player_has_finished(&self->player);
    }
    self->string->length = self->played;
    return true;
}

typedef enum { TO_MERGE, TO_FINISH } aim;

/* A breadth-first search over pairs, each of which is packed into a word. */
typedef struct {
    aim wanted;
    pg_list queue, links;
    pg_store seen;
} pair_search;

static uint64_t packed(pair two) { return (uint64_t)two.one << 32 | two.other; }
static pair unpacked(uint64_t word) { return (pair){(uint32_t)(word >> 32), (uint32_t)word}; }

static bool enqueue(pg_budget *budget, pair_search *search, pair two, uint64_t link) {
    return pg_list_push(budget, &search->queue, packed(two)) &&
           pg_list_push(budget, &search->links, link);
}

static bool is_wanted(const greedy *self, aim wanted, pair two) {
    if (wanted == TO_MERGE) return two.one == two.other;
    return pg_set_has_finished(&self->player.stepper, (uint32_t[]){two.one, two.other}, 2);
}

/* Queues the new pairs that one key leads to. PG_FOUND if the last of them is the wanted one. */
static pg_result expand(const greedy *self, pair_search *search, size_t parent) {
    const pg_graph *graph = &self->crowd->graph;
    if (!pg_store_reserve(self->budget, &search->seen, graph->keys) ||
        !pg_tick(self->budget, 16 * graph->keys))
        return PG_FAILED;
    pair from = unpacked(search->queue.at[parent]);
    for (size_t key = 0; key < graph->keys; key++) {
        const uint32_t *row = pg_key_row(graph, key);
        pair to = {row[from.one], row[from.other]};
        if (to.one == PG_NOWHERE || to.other == PG_NOWHERE) continue;
        if (!pg_store_put(&search->seen, &(uint64_t){packed(to)}, 0, false, 1)) continue;
        if (!enqueue(self->budget, search, to, pg_link(parent, key))) return PG_FAILED;
        if (is_wanted(self, search->wanted, to)) return PG_FOUND;
    }
    return PG_DECLINED;
}

/* Appends a shortest string for two walkers. False if it finds none. */
static bool search_pair(greedy *self, pair first, aim wanted) {
    pg_budget *budget = self->budget;
    pair_search search = {.wanted = wanted};
    if (!pg_store_open(budget, &search.seen, 1, 64, false) || !enqueue(budget, &search, first, 0))
        return false;
    pg_result result = PG_DECLINED;
    for (size_t head = 0; head < search.queue.length && result == PG_DECLINED; head++) {
        self->lacked_patience = head == self->most_pairs;
        if (self->lacked_patience) break;
        result = expand(self, &search, head);
    }
    bool has_found =
        result == PG_FOUND &&
        pg_string_append_links(budget, self->string, search.links.at, search.links.length - 1);
    pg_store_close(budget, &search.seen);
    pg_list_free(budget, &search.queue);
    pg_list_free(budget, &search.links);
    return has_found;
}

/* Merges two walkers by sending one again and again to where the other stands. In a maze the other
 * cannot flee for ever, since it runs into walls; and a large maze has too many pairs to search.
 * Elsewhere it may, so chasing is given up once it has failed more often than not. */
static bool chase(greedy *self, pair two) {
    const pg_graph *graph = &self->crowd->graph;
    pg_string *string = self->string;
    if (self->failed_chases > self->good_chases) return false;
    /* Each leg that leaves them as far apart has moved both, and a maze is about this wide. */
    uint64_t most_legs = self->budget->tuning->greedy_fewest_legs;
    while (most_legs && most_legs * most_legs < 4 * (uint64_t)graph->states) most_legs *= 2;
    size_t shortest_leg = SIZE_MAX;
    for (size_t legs = 0; legs < most_legs && two.other != PG_NOWHERE; legs++) {
        size_t begin = string->length;
        if (pg_flood_to_nearest(&self->flood, two.one, &two.other, 1) == PG_NOWHERE ||
            !pg_flood_append_way(&self->flood, string))
            break;
        two.one = two.other;
        for (size_t at = begin; at < string->length; at++)
            two.other = pg_key_row(graph, string->keys[at])[two.other];
        if (two.one == two.other) {
            self->good_chases++;
            return true;
        }
        if (string->length - begin >= shortest_leg) continue;
        shortest_leg = string->length - begin;
        legs = 0;
    }
    string->length = self->played;
    self->failed_chases++;
    return false;
}

/* The nearest other walker that the collector can reach, or PG_NOWHERE. */
static uint32_t nearest_walker(greedy *self) {
    return pg_flood_to_nearest(&self->flood, self->collector, self->player.set, self->player.count);
}

/* The walker who is furthest away but can arrive, or PG_HOME. */
static uint32_t furthest_walker(const pg_player *player, const uint32_t *distance) {
    uint32_t furthest = PG_HOME;
    for (size_t i = 0; i < player->count; i++) {
        uint32_t state = player->set[i];
        if (distance[state] != PG_FAR && distance[state] > distance[furthest]) furthest = state;
    }
    return furthest;
}

/* Appends a shortest string from the state to one whose distance is zero. */
static bool descend(greedy *self, uint32_t state, const uint32_t *distance) {
    const pg_graph *graph = &self->crowd->graph;
    while (distance[state]) {
        size_t key = 0;
        while (distance[pg_key_row(graph, key)[state]] >= distance[state]) key++;
        state = pg_key_row(graph, key)[state];
        if (!pg_string_push(self->budget, self->string, key)) return false;
    }
    return true;
}

/* The collector merges with others for as long as one of them is nearer than home. */
static bool collect_on_the_way(greedy *self, const uint32_t *distance) {
    while (!self->has_finished) {
        uint32_t nearest = nearest_walker(self);
        if (nearest == PG_NOWHERE || self->flood.length >= distance[self->collector]) break;
        if (!chase(self, (pair){self->collector, nearest})) break;
        if (!catch_up(self)) return false;
    }
    return !pg_failed(self->budget);
}

static bool send_home(greedy *self, const pg_sources *sources) {
    const pg_graph *graph = &self->crowd->graph;
    uint8_t *is_home = pg_alloc_zeroed(self->budget, graph->states, 1);
    if (!is_home) return false;
    is_home[PG_HOME] = true;
    const uint32_t *distance = pg_distances_to(self->budget, graph, sources, is_home);
    if (!distance) return false;
    while (!self->has_finished) {
        self->collector = furthest_walker(&self->player, distance);
        if (self->collector == PG_HOME) break;
        if (!collect_on_the_way(self, distance)) return false;
        if (distance[self->collector] == PG_FAR) continue;
        if (!descend(self, self->collector, distance) || !catch_up(self)) return false;
    }
    return true;
}

/* Some walker of the flock other than `except`, or PG_NOWHERE. */
static uint32_t walker_of(const greedy *self, size_t flock, uint32_t except) {
    const uint32_t *ends = self->crowd->flock_ends + flock;
    for (size_t i = 0; i < self->player.count; i++) {
        uint32_t state = self->player.set[i];
        if (state >= ends[0] && state < ends[1] && state != except) return state;
    }
    return PG_NOWHERE;
}

static bool merge_flock(greedy *self, size_t flock) {
    self->collector = walker_of(self, flock, PG_NOWHERE);
    while (!self->has_finished && self->collector >= PG_FIRST_STATE) {
        pair two = {self->collector, nearest_walker(self)};
        /* A collector who can reach nobody may still be reached. */
        if (two.other < PG_FIRST_STATE)
            two = (pair){walker_of(self, flock, self->collector), self->collector};
        if (two.one == PG_NOWHERE) break;
        if (!chase(self, two) && !search_pair(self, two, TO_MERGE)) return false;
        if (!catch_up(self)) return false;
    }
    return !pg_failed(self->budget);
}

static bool merge_flocks(greedy *self) {
    for (size_t flock = 0; flock < self->crowd->flocks; flock++)
        if (!merge_flock(self, flock)) return false;
    return true;
}

/* A walker who is left alone needs no search, since its distances are known. */
static void finish_last_two(greedy *self, const uint32_t *distance) {
    uint32_t last[2] = {PG_HOME, PG_HOME};
    size_t found = 0;
    for (size_t i = 0; i < self->player.count && found < 2; i++)
        if (self->player.set[i] != PG_HOME) last[found++] = self->player.set[i];
    bool has_keys = found == 1 ? distance[last[0]] != PG_FAR && descend(self, last[0], distance)
                               : search_pair(self, (pair){last[0], last[1]}, TO_FINISH);
    if (has_keys) catch_up(self);
}

pg_result pg_finish_greedily(pg_budget *budget, const pg_crowd_bounds *bounds, size_t most_pairs,
                             pg_string *string) {
    const pg_crowd *crowd = bounds->crowd;
    greedy self = {budget, crowd, string, .most_pairs = most_pairs};
    if (!pg_player_open(budget, &self.player, crowd) ||
        !pg_flood_open(budget, &self.flood, &crowd->graph))
        return PG_FAILED;
    bool goes_on = crowd->finish == PG_MEET || send_home(&self, &bounds->sources);
    if (goes_on && crowd->flocks <= 2 && merge_flocks(&self) && !self.has_finished)
        finish_last_two(&self, bounds->distance);
    if (pg_failed(budget)) return PG_FAILED;
    if (self.has_finished) return PG_FOUND;
    return self.lacked_patience ? PG_DECLINED : PG_NONE;
}
