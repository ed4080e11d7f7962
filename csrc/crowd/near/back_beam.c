/* A beam from the finish, for a monotone crowd. Level n has, for some strings of n keys, the set of
 * all the states that the string brings home. It ends when such a set holds the crowd's first.
 *
 * These sets grow to a good part of the graph, so they are bits, and exact/family.h presses a key
 * on hundreds at once. The heaviest are kept. A state weighs more if walkers tend to come to it,
 * since the keys that are still to be put in front will then bring many there. */
#include <string.h>

#include "base/bits.h"
#include "base/links.h"
#include "base/select.h"
#include "crowd/exact/family.h"
#include "crowd/near/attempt.h"
#include "crowd/near/recent.h"

enum { WEIGHT_BITS = 3, HEAVIEST = (1 << WEIGHT_BITS) - 1, USUAL_WEIGHT = 3 };

typedef struct {
    pg_attempt *attempt;
    pg_budget *budget;
    const pg_crowd *crowd;
    size_t width;
    pg_family level;  /* with room for what all keys make of it */
    uint64_t *first;  /* the crowd's first set */
    uint64_t *planes; /* for each bit of a weight, the set of the states that have it */
    uint32_t *counts; /* room for a number for each set of a block */
    uint64_t *scores, *spare_scores; /* each has room for all successors */
    pg_recent recent;
    pg_list links;      /* of the sets of all levels */
    size_t level_begin; /* in the links */
} back_beam;

/* How many walkers stand on each state, on average, after some random keys. One walker counts as
 * `whole`. NULL if the budget fails. */
static uint64_t *drift(const back_beam *self, uint64_t whole) {
    const pg_graph *graph = &self->crowd->graph;
    assert(graph->keys > 0);
    uint64_t *now = pg_alloc_zeroed(self->budget, graph->states, 2 * sizeof *now);
    if (!now) return NULL;
    uint64_t *next = now + graph->states;
    for (size_t i = 0; i < self->crowd->count; i++) now[self->crowd->first[i]] = whole;
    for (uint64_t step = 0; step < self->budget->tuning->back_beam_drift; step++) {
        for (size_t key = 0; key < graph->keys; key++)
            for (uint32_t state = 0; state < graph->states; state++)
                next[pg_key_row(graph, key)[state]] += now[state];
        for (uint32_t state = 0; state < graph->states; state++) {
            now[state] = next[state] / graph->keys;
            next[state] = 0;
        }
        if (!pg_tick(self->budget, (graph->keys + 2) * graph->states)) return NULL;
    }
    return now;
}

/* A state with an even share of the walkers has the usual weight, and every state has some. */
static bool weigh(back_beam *self) {
    uint32_t states = self->crowd->graph.states;
    const uint64_t *walkers = drift(self, (uint64_t)states << 8);
    if (!walkers) return false;
    uint64_t even_share = (uint64_t)self->crowd->count << 8;
    for (uint32_t state = PG_HOME; state < states; state++) {
        uint64_t more = ((USUAL_WEIGHT - 1) * walkers[state] + even_share / 2) / even_share;
        uint64_t weight = pg_min(1 + more, HEAVIEST);
        for (unsigned bit = 0; bit < WEIGHT_BITS; bit++)
            if (weight >> bit & 1) pg_add(self->planes + bit * self->level.words, state);
    }
    return true;
}

/* Level 0 has the set of all goals, or a set for each place to meet. Where the places are too many,
 * only one cell in so many is tried. */
static size_t cells_per_place(const back_beam *self) {
    const pg_crowd *crowd = self->crowd;
    if (crowd->finish != PG_MEET) return crowd->members->most_cells;
    uint64_t affordable = self->budget->tuning->back_beam_place_bits / crowd->graph.states;
    return (size_t)((crowd->members->most_cells - 1) / pg_max(affordable, self->width) + 1);
}

static void fill_level_zero(back_beam *self, size_t apart) {
    const pg_crowd *crowd = self->crowd;
    memset(self->level.at, 0, self->level.count * self->level.words * sizeof *self->level.at);
    for (uint32_t state = PG_HOME; state < crowd->graph.states; state++) {
        if (crowd->finish != PG_MEET) {
            if (crowd->graph.is_goal[state]) pg_add(self->level.at, state);
        } else if (state != PG_HOME && crowd->cells[state] % apart == 0) {
            pg_add(pg_family_set(self->level, crowd->cells[state] / apart), state);
        }
    }
}

static uint64_t ranking_work(size_t words) { return 24 + 3 * (uint64_t)words; }
static uint64_t pressing_work(size_t words) { return 3 * (uint64_t)words; }

uint64_t pg_back_beam_set_work(const pg_crowd *crowd) {
    size_t words = (crowd->graph.states + 63) / 64;
    return crowd->graph.keys * (pressing_work(words) + ranking_work(words));
}

/* To press a key on a few sets costs as much as on a whole block, unless it is done one by one. */
static size_t affordable_width(const back_beam *self, size_t words) {
    const pg_graph *graph = &self->crowd->graph;
    uint64_t work = self->attempt->work_per_key / graph->keys;
    uint64_t block_work = PG_BLOCK_SETS * pressing_work(words);
    uint64_t width = work / (graph->states + ranking_work(words));
    if (work > block_work) {
        uint64_t in_one_block = (work - block_work) / ranking_work(words);
        uint64_t in_blocks = work / (pressing_work(words) + ranking_work(words));
        width = pg_max(width, pg_min(in_one_block, in_blocks));
    }
    return (size_t)pg_min(width + 1, self->budget->tuning->crowd_near_widest_beam);
}

static bool begin(back_beam *self) {
    pg_budget *budget = self->budget;
    const pg_crowd *crowd = self->crowd;
    size_t words = (crowd->graph.states + 63) / 64;
    self->width = affordable_width(self, words);
    size_t apart = cells_per_place(self);
    size_t count = (crowd->members->most_cells - 1) / apart + 1;
    size_t room = (size_t)pg_max(count, self->width) * crowd->graph.keys;
    self->level = (pg_family){pg_alloc(budget, room, words * sizeof(uint64_t)), count, words};
    self->first = pg_alloc_zeroed(budget, 1 + WEIGHT_BITS, words * sizeof(uint64_t));
    self->counts = pg_alloc(budget, PG_BLOCK_SETS, sizeof *self->counts);
    self->scores = pg_alloc(budget, room, sizeof *self->scores);
    self->spare_scores = pg_alloc(budget, room, sizeof *self->scores);
    if (pg_failed(budget) || !pg_recent_open(budget, &self->recent, 16 * (uint64_t)room) ||
        !pg_list_reserve(budget, &self->links, count))
        return false;
    self->planes = self->first + words;
    for (size_t i = 0; i < crowd->count; i++) pg_add(self->first, crowd->first[i]);
    fill_level_zero(self, apart);
    /* No key leads to these sets, so their links are never read. */
    self->links.length = count;
    return weigh(self);
}

/* Unlike pg_hash, this works on all the words side by side. */
static uint64_t sum_of(const uint64_t *set, size_t words) {
    uint64_t sum = 0;
    for (size_t word = 0; word < words; word++) {
        uint64_t mixed = set[word] * (0x9e3779b97f4a7c15 + 0xd6e8feb86659fd92 * word);
        sum += mixed ^ mixed >> 32;
    }
    return sum;
}

#define USELESS UINT64_MAX

/* Gives the heaviest sets the lowest scores. Returns how many are of use: not empty, and new. */
static size_t score_sets(back_beam *self, pg_family sets, uint64_t *scores) {
    for (size_t at = 0; at < sets.count; at++) scores[at] = USELESS;
    for (unsigned bit = 0; bit < WEIGHT_BITS; bit++) {
        pg_count_states(self->budget, sets, self->planes + bit * sets.words, self->counts);
        for (size_t at = 0; at < sets.count; at++) scores[at] -= (uint64_t)self->counts[at] << bit;
    }
    size_t useful = 0;
    for (size_t at = 0; at < sets.count; at++) {
        if (!pg_is_fresh(&self->recent, sum_of(pg_family_set(sets, at), sets.words)))
            scores[at] = USELESS;
        useful += scores[at] != USELESS;
    }
    return useful;
}

/* The same for the whole level, a block at a time. It is 0 if the budget fails. */
static size_t score_level(back_beam *self) {
    pg_family level = self->level;
    size_t useful = 0;
    for (size_t begin = 0; begin < level.count; begin += PG_BLOCK_SETS) {
        size_t count = (size_t)pg_min(level.count - begin, PG_BLOCK_SETS);
        useful += score_sets(self, pg_family_slice(level, begin, count), self->scores + begin);
        if (!pg_tick(self->budget, (size_t)(count * ranking_work(level.words)))) return 0;
    }
    return useful;
}

static uint64_t link_of(const back_beam *self, size_t successor) {
    size_t keys = self->crowd->graph.keys;
    return pg_link(self->level_begin + successor / keys, successor % keys);
}

/* False if no set is left, or if the budget fails. */
static bool keep_heaviest(back_beam *self) {
    pg_family *level = &self->level;
    size_t wanted = (size_t)pg_min(score_level(self), self->width);
    if (!wanted || !pg_list_reserve(self->budget, &self->links, wanted)) return false;
    memcpy(self->spare_scores, self->scores, level->count * sizeof *self->scores);
    pg_cutoff cutoff = pg_cutoff_of(self->spare_scores, level->count, wanted);
    size_t kept = 0;
    for (size_t at = 0; at < level->count; at++) {
        if (!pg_makes_cut(&cutoff, self->scores[at])) continue;
        pg_copy(pg_family_set(*level, kept), pg_family_set(*level, at), level->words);
        self->links.at[self->links.length + kept] = link_of(self, at);
        kept++;
    }
    level->count = kept;
    self->level_begin = self->links.length;
    self->links.length += kept;
    return true;
}

/* The last key that the beam has pressed is the first of the string. */
static bool read_keys(const back_beam *self, uint64_t link, size_t length) {
    for (size_t left = length; left; left--) {
        if (!pg_string_push(self->budget, &self->attempt->string, pg_key_of(link))) return false;
        if (left > 1) link = self->links.at[pg_parent_of(link)];
    }
    return true;
}

bool pg_back_beam_run(pg_attempt *attempt, const pg_crowd *crowd) {
    pg_budget *budget = &attempt->budget;
    back_beam self = {attempt, budget, .crowd = crowd};
    if (!begin(&self)) return false;
    uint64_t most_work = pg_beam_most_work(attempt);
    for (size_t length = 1; length <= attempt->longest && budget->work < most_work; length++) {
        if (!pg_attempt_may_expand(attempt, self.level.count) ||
            !pg_press_all_keys(budget, &crowd->graph, PG_BACKWARD, &self.level))
            return false;
        for (size_t at = 0; at < self.level.count; at++)
            if (pg_is_subset(self.first, pg_family_set(self.level, at), self.level.words))
                return read_keys(&self, link_of(&self, at), length);
        if (!keep_heaviest(&self)) return false;
        /* The first level may have been far wider than the rest. */
        if (length == 1) most_work = pg_beam_most_work(attempt);
    }
    return false;
}
