/* A search from both ends, which is how shortest reset words are found (Kisielewicz, Kowalski and
 * Szykuła, 2015). It assumes that the crowd is monotone.
 *
 * Forward, a level holds the sets that so many keys make of the first set. Backward, a level holds
 * for each string of so many keys the set of all the states that it brings home. A string of f + b
 * keys finishes exactly when a forward set of level f lies inside a backward set of level b. The
 * side whose last level is smaller takes the next step.
 *
 * Most sets are of no use. A forward set is dropped if an earlier one lies inside it, since that
 * one does all that it can do, with a string that is shorter or comes first in key order. A
 * backward set is dropped if it lies inside another. So the first forward set that fits has the
 * beginning of the smallest shortest string, and the backward levels tell the rest key by key. */
#include <string.h>

#include "crowd/exact/nested.h"
#include "crowd/method.h"

enum { MOST_STATES = 4096 };

typedef struct {
    pg_list sets;       /* as bits, level after level */
    pg_list level_ends; /* in sets; it begins with a zero */
} side;

typedef struct {
    pg_turns turns;
    size_t words;
    side forward, backward;
    pg_list links; /* for each forward set, its parent's index times PG_MAX_KEYS, plus the key */
    uint32_t *states;
} search;

static size_t depth_of(const side *half) { return half->level_ends.length - 2; }
static size_t level_begin(const side *half) { return (size_t)half->level_ends.at[depth_of(half)]; }
static size_t level_end(const side *half) {
    return (size_t)half->level_ends.at[depth_of(half) + 1];
}

static size_t size_of(const side *half) { return level_end(half) - level_begin(half); }

static pg_set_range last_level(const side *half) {
    return (pg_set_range){half->sets.at, level_begin(half), level_end(half)};
}

static uint64_t *set_at(const search *self, const side *half, size_t index) {
    return half->sets.at + index * self->words;
}

/* An empty set after the side's last, or NULL if the budget fails. */
static uint64_t *new_set(search *self, side *half) {
    if (!pg_list_reserve(&self->turns.budget, &half->sets, self->words)) return NULL;
    half->sets.length += self->words;
    return memset(half->sets.at + half->sets.length - self->words, 0,
                  self->words * sizeof(uint64_t));
}

static bool end_level(search *self, side *half) {
    return pg_list_push(&self->turns.budget, &half->level_ends, half->sets.length / self->words);
}

static bool begin(search *self) {
    const pg_crowd *crowd = self->turns.problem->crowd;
    uint32_t states = crowd->graph.states;
    self->words = (states + 63) / 64;
    self->states = pg_alloc(&self->turns.budget, states, sizeof *self->states);
    if (!self->states || !end_level(self, &self->forward) || !end_level(self, &self->backward))
        return false;
    uint64_t *set = new_set(self, &self->forward);
    if (!set) return false;
    for (size_t i = 0; i < crowd->count; i++) pg_add(set, crowd->first[i]);
    /* There is one set of all the goals, or one for each cell on which the walkers could meet. */
    bool meets = crowd->finish == PG_MEET;
    for (uint32_t one = meets ? PG_FIRST_STATE : PG_HOME; one < (meets ? states : PG_FIRST_STATE);
         one++) {
        set = new_set(self, &self->backward);
        if (!set) return false;
        for (uint32_t other = PG_HOME; other < states; other++)
            if (meets ? crowd->cells[other] == crowd->cells[one] : crowd->graph.is_goal[other])
                pg_add(set, other);
    }
    return pg_list_push(&self->turns.budget, &self->links, 0) && end_level(self, &self->forward) &&
           end_level(self, &self->backward) &&
           pg_tick(&self->turns.budget, self->backward.sets.length * 64);
}

static bool is_empty(const uint64_t *set, size_t words) {
    while (words && !set[words - 1]) words--;
    return !words;
}

/* Adds what each key makes of each set of the side's last level, but for repeats. */
static bool expand(search *self, side *half) {
    pg_budget *budget = &self->turns.budget;
    const pg_graph *graph = &self->turns.problem->crowd->graph;
    const pg_sources *sources = &self->turns.problem->bounds.sources;
    bool is_forward = half == &self->forward;
    pg_store hashes;
    if (!pg_store_open(budget, &hashes, 1, 64, true)) return false;
    for (size_t parent = level_begin(half); parent < level_end(half); parent++) {
        size_t count = pg_list_bits(set_at(self, half, parent), self->words, self->states);
        if (!pg_may_expand(&self->turns) || !pg_tick(budget, graph->keys * (4 * count + 64)) ||
            !pg_store_reserve(budget, &hashes, graph->keys))
            return false;
        for (size_t key = 0; key < graph->keys; key++) {
            uint64_t *set = new_set(self, half);
            if (!set) return false;
            for (const uint32_t *state = self->states; state < self->states + count; state++) {
                const uint32_t *first = sources->first + *state * graph->keys + key;
                if (is_forward) pg_add(set, pg_key_row(graph, key)[*state]);
                for (uint32_t at = first[0]; !is_forward && at < first[1]; at++)
                    pg_add(set, sources->at[at]);
            }
            uint64_t hash = pg_hash(set, self->words), index = half->sets.length / self->words - 1;
            bool is_new = pg_store_put(&hashes, &hash, index, false, 1) ||
                          !pg_same(set_at(self, half, (size_t)pg_store_get(&hashes, &hash, 1)), set,
                                   self->words);
            if (!is_new || pg_has(set, PG_NOWHERE) || is_empty(set, self->words))
                half->sets.length -= self->words;
            else if (is_forward &&
                     !pg_list_push(budget, &self->links, (uint64_t)parent * PG_MAX_KEYS + key))
                return false;
        }
    }
    pg_store_close(budget, &hashes);
    return true;
}

/* Makes a level of those new sets that are of use. */
static bool thin_out(search *self, side *half) {
    pg_budget *budget = &self->turns.budget;
    bool is_forward = half == &self->forward;
    size_t fresh = level_end(half), end = half->sets.length / self->words, kept = fresh;
    pg_set_range all = {half->sets.at, 0, end}, added = {half->sets.at, fresh, end};
    uint8_t *is_useless =
        pg_flag_nested(budget, &(pg_nesting){self->words, is_forward ? all : added,
                                             is_forward ? added : all, is_forward});
    if (!is_useless) return false;
    for (size_t at = fresh; at < end; at++) {
        if (is_useless[at - fresh]) continue;
        if (is_forward) self->links.at[kept] = self->links.at[at];
        pg_copy(set_at(self, half, kept++), set_at(self, half, at), self->words);
    }
    half->sets.length = kept * self->words;
    if (is_forward) self->links.length = kept;
    pg_free(budget, is_useless);
    return end_level(self, half);
}

/* Whether a set of that backward level holds all that the key makes of `states`. */
static bool leads_home(const search *self, size_t count, size_t key, size_t level) {
    const uint32_t *row = pg_key_row(&self->turns.problem->crowd->graph, key);
    const uint64_t *ends = self->backward.level_ends.at;
    for (size_t at = (size_t)ends[level]; at < ends[level + 1]; at++) {
        size_t held = 0;
        while (held < count && pg_has(set_at(self, &self->backward, at), row[self->states[held]]))
            held++;
        if (held == count) return true;
    }
    return false;
}

static pg_result read_keys(const search *self, size_t middle) {
    const pg_crowd_problem *problem = self->turns.problem;
    size_t length = depth_of(&self->forward) + depth_of(&self->backward);
    uint8_t *keys = pg_alloc(problem->budget, length, 1);
    if (!keys) return PG_FAILED;
    size_t count = pg_list_bits(set_at(self, &self->forward, middle), self->words, self->states);
    for (size_t at = depth_of(&self->forward); at-- > 0;
         middle = (size_t)(self->links.at[middle] / PG_MAX_KEYS))
        keys[at] = (uint8_t)(self->links.at[middle] % PG_MAX_KEYS);
    for (size_t at = depth_of(&self->forward); at < length; at++) {
        size_t key = 0;
        while (!leads_home(self, count, key, length - at - 1)) key++;
        assert(key < problem->crowd->graph.keys);
        keys[at] = (uint8_t)key;
        for (size_t i = 0; i < count; i++)
            self->states[i] = pg_key_row(&problem->crowd->graph, key)[self->states[i]];
    }
    return pg_found(problem->budget, keys, length);
}

/* Looks for the first set of the last forward level that lies inside one of the last backward. */
static pg_result join(search *self) {
    pg_budget *budget = &self->turns.budget;
    const side *forward = &self->forward, *backward = &self->backward;
    uint8_t *fits = pg_flag_nested(
        budget, &(pg_nesting){self->words, last_level(forward), last_level(backward), false});
    if (!fits) return PG_FAILED;
    const uint8_t *first = memchr(fits, true, size_of(forward));
    if (first) return read_keys(self, level_begin(forward) + (size_t)(first - fits));
    pg_free(budget, fits);
    pg_turns_prove(&self->turns, depth_of(forward) + depth_of(backward) + 1);
    return PG_DECLINED;
}

static pg_result take_turn(pg_turns *turns, uint64_t until) {
    search *self = (search *)turns;
    if (!turns->has_begun && !begin(self)) return PG_FAILED;
    side *forward = &self->forward, *backward = &self->backward;
    pg_result result = PG_DECLINED;
    while (result == PG_DECLINED && turns->budget.work < until) {
        side *half = size_of(forward) <= size_of(backward) ? forward : backward;
        if (!expand(self, half) || !thin_out(self, half)) return PG_FAILED;
        result = size_of(half) ? join(self) : PG_NONE;
    }
    return result;
}

static bool takes(const pg_crowd *crowd) {
    return crowd->is_monotone && crowd->graph.states <= MOST_STATES;
}

const pg_crowd_method PG_BOTH_WAYS_METHOD = {"both ways", PG_LEVELS, takes, sizeof(search),
                                             take_turn};
