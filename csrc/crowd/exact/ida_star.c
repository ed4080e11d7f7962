/* IDA* under pattern databases, for one string that solves many small mazes. It assumes that the
 * crowd is monotone and has goals.
 *
 * It tries the strings of one length after another, in key order, and turns back as soon as some
 * pattern could no longer finish in time. A string that has satisfied all the patterns is played on
 * the whole crowd, so the first that passes there is the smallest shortest.
 *
 * The search chooses its patterns as it goes. Whenever it has cost somewhat more than the last
 * pattern did, it adds one that is hard for the string at hand, since that is where the others have
 * cut too little.
 *
 * Moving the whole crowd costs far more than moving the patterns. So its transposition table has
 * only the sets of the first few keys, where to meet one again would repeat the most work. It
 * therefore cannot prove that there is no string, unless a pattern has none. */
#include <string.h>

#include "crowd/exact/pattern.h"
#include "crowd/exact/sets.h"
#include "crowd/method.h"
#include "crowd/player.h"

enum { MOST_PATTERNS = 40 };

typedef struct {
    pg_crowd_pattern pattern;
    uint64_t cuts; /* the branches that it has cut off lately */
} cutter;

typedef struct {
    pg_turns turns;
    pg_player player;

    cutter cutters[MOST_PATTERNS];
    size_t cutter_count;
    size_t patterns_chosen;
    uint64_t next_choice; /* the work at which another pattern is due */

    size_t length, depth;
    uint8_t *keys;       /* the string at hand, and at `depth` the next key to try */
    uint32_t *positions; /* of the patterns along it: [depth * MOST_PATTERNS + pattern] */

    /* The first `shallow` keys move the whole crowd too. `path` has room for a set at each of those
     * depths, which begins with its size. */
    size_t shallow;
    uint32_t *path;
    pg_sets met;
    /* For each set met, its least depth in the high half of a word. The low half is smaller the
     * longer the strings were, so that a search for a new length may visit the set again. */
    pg_list visits;
    uint64_t length_began, set_work; /* the work before this length, and what its sets have cost */
} ida_star;

/* Gives up the key at that depth, and all that came after it. */
static void turn_back(ida_star *self, size_t depth) {
    self->depth = depth;
    self->keys[depth]++;
}

/* Works out the patterns' positions along the string, and turns back where one cuts it off. */
static void follow_string(ida_star *self) {
    for (size_t i = 0; i < self->cutter_count; i++) {
        const pg_crowd_pattern *pattern = &self->cutters[i].pattern;
        uint32_t position = pg_crowd_pattern_first(pattern);
        self->positions[i] = position;
        for (size_t depth = 0; depth < self->depth; depth++) {
            position = pg_crowd_pattern_step(pattern, position, self->keys[depth]);
            self->positions[(depth + 1) * MOST_PATTERNS + i] = position;
            if (pg_crowd_pattern_distance(pattern, position) >= self->length - depth)
                turn_back(self, depth);
        }
    }
}

static uint32_t *path_at(const ida_star *self, size_t depth) {
    return self->path + depth * (self->turns.problem->crowd->count + 1);
}

/* Whether no shorter string, and no earlier one of this depth, is known to reach the set that
 * `path` has there. False too if the budget fails. */
static bool is_first_visit(ida_star *self, size_t depth) {
    pg_budget *budget = &self->turns.budget;
    uint32_t *set = path_at(self, depth);
    pg_sets_pack(&self->met, set + 1, set[0], self->met.spare);
    size_t index = pg_sets_find(&self->met, self->met.spare);
    size_t work = 32 + 6 * (size_t)set[0] + self->met.words;
    uint64_t visit = (uint64_t)depth << 32 | (UINT32_MAX - self->length);
    self->set_work += work;
    if (!pg_tick(budget, work)) return false;
    if (index == PG_NO_SET)
        return pg_sets_add(&self->met, self->met.spare) &&
               pg_list_push(budget, &self->visits, visit);
    if (self->visits.at[index] <= visit) return false;
    self->visits.at[index] = visit;
    return true;
}

static bool is_new_after(ida_star *self, size_t key) {
    if (self->depth >= self->shallow) return true;
    const uint32_t *from = path_at(self, self->depth);
    uint32_t *to = path_at(self, self->depth + 1);
    to[0] = (uint32_t)pg_step_set(&self->player.stepper, from + 1, from[0], key, to + 1);
    return to[0] && is_first_visit(self, self->depth + 1);
}

static pg_result begin_length(ida_star *self) {
    pg_budget *budget = &self->turns.budget;
    const pg_crowd *crowd = self->turns.problem->crowd;
    self->length = (size_t)self->turns.problem->budget->best.lower_bound;
    self->depth = 0;
    /* One more key is remembered while the sets are a small part of the work. */
    uint64_t percent = budget->tuning->ida_table_percent;
    if (percent && 100 * self->set_work <= percent * (budget->work - self->length_began))
        self->shallow++;
    self->length_began = budget->work;
    self->set_work = 0;
    pg_free(budget, self->keys);
    pg_free(budget, self->positions);
    pg_free(budget, self->path);
    self->keys = pg_alloc_zeroed(budget, self->length + 1, 1);
    self->positions = pg_alloc(budget, self->length + 1, MOST_PATTERNS * sizeof *self->positions);
    self->path = pg_alloc(budget, self->shallow + 1, (crowd->count + 1) * sizeof *self->path);
    if (pg_failed(budget)) return PG_FAILED;
    self->path[0] = (uint32_t)crowd->count;
    memcpy(self->path + 1, crowd->first, crowd->count * sizeof *self->path);
    follow_string(self);
    is_first_visit(self, 0);
    return pg_declined_or_failed(budget);
}

/* Puts the patterns that cut most first, since a branch is left at the first that cuts it. */
static void sort_cutters(ida_star *self) {
    for (size_t i = 1; i < self->cutter_count; i++) {
        cutter moved = self->cutters[i];
        size_t at = i;
        for (; at && self->cutters[at - 1].cuts < moved.cuts; at--)
            self->cutters[at] = self->cutters[at - 1];
        self->cutters[at] = moved;
    }
    for (size_t i = 0; i < self->cutter_count; i++)
        self->cutters[i].cuts -= self->cutters[i].cuts / 4;
}

/* A new pattern begins in the middle of the ranks. If they are full, the last gives way. */
static void enlist(ida_star *self, pg_crowd_pattern pattern) {
    sort_cutters(self);
    if (self->cutter_count == MOST_PATTERNS) {
        self->cutter_count--;
        pg_crowd_pattern_close(&self->turns.budget, &self->cutters[self->cutter_count].pattern);
    }
    uint64_t cuts = self->cutter_count ? self->cutters[self->cutter_count / 2].cuts : 0;
    self->cutters[self->cutter_count++] = (cutter){pattern, cuts};
    sort_cutters(self);
}

static pg_result add_pattern(ida_star *self) {
    pg_budget *budget = &self->turns.budget;
    const pg_tuning *tuning = budget->tuning;
    uint64_t began = budget->work;
    uint64_t size = tuning->crowd_pattern_first_size + began / tuning->crowd_pattern_work_per_entry;
    pg_crowd_pattern pattern;
    if (!pg_crowd_pattern_choose(budget, &pattern, &self->turns.problem->bounds, self->keys,
                                 self->depth - self->depth / 8,
                                 (size_t)pg_min(size, tuning->crowd_pattern_largest_size),
                                 self->patterns_chosen))
        return PG_FAILED;
    self->patterns_chosen++;
    uint16_t distance = pg_crowd_pattern_distance(&pattern, pg_crowd_pattern_first(&pattern));
    if (distance == PG_PAIR_FAR) return PG_NONE;
    pg_turns_prove(&self->turns, distance);
    enlist(self, pattern);
    follow_string(self);
    self->next_choice = budget->work + (budget->work - began) * tuning->ida_search_percent / 100;
    return PG_DECLINED;
}

static pg_result play_on_all(ida_star *self) {
    pg_player_restart(&self->player);
    if (!pg_player_press(&self->player, self->keys, self->length) ||
        !pg_player_has_finished(&self->player))
        return pg_declined_or_failed(&self->turns.budget);
    bool is_offered = pg_offer_copy(self->turns.problem->budget, self->keys, self->length);
    return is_offered ? PG_FOUND : PG_FAILED;
}

/* Moves the patterns by the key, until one of them could not finish with the keys that are left. */
static bool passes_patterns(ida_star *self, size_t key, size_t left) {
    const uint32_t *from = self->positions + self->depth * MOST_PATTERNS;
    uint32_t *to = self->positions + (self->depth + 1) * MOST_PATTERNS;
    size_t passed = 0;
    for (; passed < self->cutter_count; passed++) {
        const pg_crowd_pattern *pattern = &self->cutters[passed].pattern;
        to[passed] = pg_crowd_pattern_step(pattern, from[passed], key);
        if (pg_crowd_pattern_distance(pattern, to[passed]) > left) break;
    }
    if (passed < self->cutter_count) self->cutters[passed].cuts++;
    return pg_tick(&self->turns.budget, 16 + 8 * passed) && passed == self->cutter_count;
}

/* Tries the next key, and goes on from there if no pattern objects. */
static pg_result try_key(ida_star *self) {
    size_t key = self->keys[self->depth];
    size_t left = self->length - self->depth - 1;
    bool passes = passes_patterns(self, key, left);
    if (passes && left && is_new_after(self, key)) {
        self->depth++;
        self->keys[self->depth] = 0;
        return pg_may_expand(&self->turns, 1) ? PG_DECLINED : PG_FAILED;
    }
    pg_result result =
        passes && !left ? play_on_all(self) : pg_declined_or_failed(&self->turns.budget);
    turn_back(self, self->depth);
    return result;
}

static pg_result take_turn(pg_turns *turns, uint64_t until) {
    ida_star *self = (ida_star *)turns;
    pg_budget *budget = &turns->budget;
    const pg_best *best = &turns->problem->budget->best;
    const pg_crowd *crowd = turns->problem->crowd;
    if (!turns->has_begun &&
        (!pg_player_open(budget, &self->player, crowd) || !pg_sets_open(budget, &self->met, crowd)))
        return PG_FAILED;
    pg_result result = PG_DECLINED;
    while (result == PG_DECLINED && budget->work < until) {
        if (self->length < best->lower_bound)
            result = begin_length(self);
        else if (budget->work >= self->next_choice)
            result = add_pattern(self);
        else if (self->keys[self->depth] < crowd->graph.keys)
            result = try_key(self);
        else if (self->depth)
            turn_back(self, self->depth - 1);
        else
            pg_turns_prove(turns, self->length + 1);
    }
    return result;
}

static bool takes(const pg_crowd_problem *problem) {
    return problem->crowd->is_monotone && problem->crowd->finish == PG_GOALS;
}

const pg_crowd_method PG_IDA_STAR_METHOD = {"IDA*", PG_AUTO, takes, sizeof(ida_star), take_turn};
