/* A first string for a monotone crowd. Walkers that can stay home for good are sent there one by
 * one. The others are merged two at a time until each flock is one walker, as in Eppstein's greedy
 * algorithm for reset words, and the last one or two are brought home together. Holes and dead ends
 * can defeat it, and so can a third flock. */
#include "crowd/near/greedy.h"

#include "base/links.h"
#include "base/store.h"

typedef struct {
    pg_budget *budget;
    const pg_crowd *crowd;
    pg_string *string;
    pg_player player;
    size_t played; /* how many of the string's keys the player has pressed */
    size_t most_pairs;
    bool has_finished, lacked_patience;
} greedy;

/* The states of two walkers. */
typedef struct {
    uint32_t one, other;
} pair;

/* Plays the keys that were appended, up to a finish. False if they lose or the budget fails. */
static bool catch_up(greedy *self) {
    for (; self->played < self->string->length && !self->has_finished; self->played++) {
        if (!pg_player_press(&self->player, self->string->keys + self->played, 1)) return false;
        self->has_finished = pg_player_has_finished(&self->player);
    }
    self->string->length = self->played;
    return true;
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

static bool send_home(greedy *self, const pg_sources *sources) {
    const pg_graph *graph = &self->crowd->graph;
    uint8_t *is_home = pg_alloc_zeroed(self->budget, graph->states, 1);
    if (!is_home) return false;
    is_home[PG_HOME] = true;
    const uint32_t *distance = pg_distances_to(self->budget, graph, sources, is_home);
    if (!distance) return false;
    while (!self->has_finished) {
        uint32_t state = furthest_walker(&self->player, distance);
        if (state == PG_HOME) break;
        if (!descend(self, state, distance) || !catch_up(self)) return false;
    }
    return true;
}

/* What a search over pairs looks for. For TO_REACH the other of the two stands still. */
typedef enum { TO_REACH, TO_MERGE, TO_FINISH } aim;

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
    if (wanted != TO_FINISH) return two.one == two.other;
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
        pair to = {row[from.one], search->wanted == TO_REACH ? from.other : row[from.other]};
        if (to.one == PG_NOWHERE || to.other == PG_NOWHERE) continue;
        if (!pg_store_put(&search->seen, &(uint64_t){packed(to)}, 0, false, 1)) continue;
        if (!enqueue(self->budget, search, to, pg_link(parent, key))) return PG_FAILED;
        if (is_wanted(self, search->wanted, to)) return PG_FOUND;
    }
    return PG_DECLINED;
}

static bool append_way_to_last(greedy *self, const pg_list *links) {
    pg_string *string = self->string;
    size_t length = 0;
    for (size_t at = links->length - 1; at; at = pg_parent_of(links->at[at])) length++;
    if (!pg_string_reserve(self->budget, string, length)) return false;
    pg_read_links(links->at, links->length - 1, string->keys + string->length, length);
    string->length += length;
    return true;
}

/* Appends a shortest string for two walkers. False if it finds none. */
static bool search_pair(greedy *self, pair first, aim wanted) {
    pg_budget *budget = self->budget;
    pair_search search = {.wanted = wanted};
    if (!pg_store_open(budget, &search.seen, 1, 64, false) || !enqueue(budget, &search, first, 0))
        return false;
    pg_result result = PG_DECLINED;
    for (size_t head = 0; head < search.queue.length && result == PG_DECLINED; head++) {
        self->lacked_patience = wanted != TO_REACH && head == self->most_pairs;
        if (self->lacked_patience) break;
        result = expand(self, &search, head);
    }
    bool has_found = result == PG_FOUND && append_way_to_last(self, &search.links);
    pg_store_close(budget, &search.seen);
    pg_list_free(budget, &search.queue);
    pg_list_free(budget, &search.links);
    return has_found;
}

/* Merges two walkers by sending one again and again to where the other stands. In a maze the other
 * cannot flee for ever, since it runs into walls; and a large maze has too many pairs to search. */
static bool chase(greedy *self, pair two) {
    const pg_graph *graph = &self->crowd->graph;
    pg_string *string = self->string;
    /* Each leg that leaves them as far apart has moved both, and a maze is about this wide. */
    uint64_t most_legs = self->budget->tuning->greedy_fewest_legs;
    while (most_legs && most_legs * most_legs < 4 * (uint64_t)graph->states) most_legs *= 2;
    size_t shortest_leg = SIZE_MAX;
    for (size_t legs = 0; legs < most_legs && two.other != PG_NOWHERE; legs++) {
        size_t begin = string->length;
        if (!search_pair(self, two, TO_REACH)) break;
        two.one = two.other;
        for (size_t at = begin; at < string->length; at++)
            two.other = pg_key_row(graph, string->keys[at])[two.other];
        if (two.one == two.other) return true;
        if (string->length - begin >= shortest_leg) continue;
        shortest_leg = string->length - begin;
        legs = 0;
    }
    string->length = self->played;
    return false;
}

/* The lowest and the highest state among a flock's walkers. */
static pair ends_of(const greedy *self, size_t flock) {
    const uint32_t *flock_ends = self->crowd->flock_ends + flock;
    pair ends = {UINT32_MAX, 0};
    for (size_t i = 0; i < self->player.count; i++) {
        uint32_t state = self->player.set[i];
        if (state < flock_ends[0] || state >= flock_ends[1]) continue;
        ends.one = (uint32_t)pg_min(ends.one, state);
        ends.other = (uint32_t)pg_max(ends.other, state);
    }
    return ends;
}

static bool merge_flocks(greedy *self) {
    bool chasing_works = true;
    for (size_t flock = 0; flock < self->crowd->flocks; flock++)
        while (!self->has_finished) {
            pair ends = ends_of(self, flock);
            if (ends.one >= ends.other) break;
            if (chasing_works) chasing_works = chase(self, ends);
            if (!chasing_works && !search_pair(self, ends, TO_MERGE)) return false;
            if (!catch_up(self)) return false;
        }
    return true;
}

static void finish_last_two(greedy *self) {
    uint32_t last[2] = {PG_HOME, PG_HOME};
    size_t found = 0;
    for (size_t i = 0; i < self->player.count && found < 2; i++)
        if (self->player.set[i] != PG_HOME) last[found++] = self->player.set[i];
    if (search_pair(self, (pair){last[0], last[1]}, TO_FINISH)) catch_up(self);
}

pg_result pg_finish_greedily(pg_budget *budget, const pg_crowd_bounds *bounds, size_t most_pairs,
                             pg_string *string) {
    const pg_crowd *crowd = bounds->crowd;
    greedy self = {budget, crowd, string, .most_pairs = most_pairs};
    if (!pg_player_open(budget, &self.player, crowd)) return PG_FAILED;
    bool goes_on = crowd->finish == PG_MEET || send_home(&self, &bounds->sources);
    if (goes_on && crowd->flocks <= 2 && merge_flocks(&self) && !self.has_finished)
        finish_last_two(&self);
    if (pg_failed(budget)) return PG_FAILED;
    if (self.has_finished) return PG_FOUND;
    return self.lacked_patience ? PG_DECLINED : PG_NONE;
}
