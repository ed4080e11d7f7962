/* Depth-first search under the distances of groups, for one string that solves many small mazes. It
 * assumes that the crowd is monotone and has goals.
 *
 * It tries the strings of one length after another, in key order, and turns back as soon as some
 * group could no longer finish in time. A string that has satisfied all the groups is played on the
 * whole crowd, so the first that passes there is the smallest shortest.
 *
 * The search chooses its groups as it goes. Whenever it has cost somewhat more than the last group
 * did, it adds one that is hard for the string at hand, since that is where the others have cut too
 * little.
 *
 * Moving the whole crowd costs far more than moving the groups. So it remembers positions only for
 * the first few keys, where to meet one again would repeat the most work. It therefore cannot prove
 * that there is no string, unless a group has none. */
#include <string.h>

#include "crowd/exact/group.h"
#include "crowd/exact/sets.h"
#include "crowd/method.h"

enum {
    MOST_GROUPS = 40,
    WORK_PER_ENTRY = 400,
    FIRST_SIZE = 1 << 12,
    TINY_SIZE = 64,
    LARGEST_SIZE = 1 << 22
};

typedef struct {
    pg_turns turns;
    pg_stepper stepper;
    uint32_t *set;
    pg_crowd_group groups[MOST_GROUPS];
    uint64_t cuts[MOST_GROUPS]; /* the branches that each group has cut off lately */
    size_t group_count, chosen;
    uint64_t next_choice; /* the work at which another group is due */
    size_t length, depth;
    uint8_t *keys;       /* the string at hand, and at `depth` the next key to try */
    uint32_t *positions; /* [depth * MOST_GROUPS + group] */
    /* The first `shallow` keys move the whole crowd too. `path` has room for a set at each of those
     * depths, which begins with its size. */
    size_t shallow;
    uint32_t *path;
    pg_sets met;
    /* For each set met, its least depth in the high half of a word. The low half is smaller the
     * longer the strings were, so that a search for a new length may visit the set again. */
    pg_list visits;
    uint64_t length_began, set_work; /* the work before this length, and what its sets have cost */
} search;

/* Works out the groups' positions along the string, and turns back where one cuts it off. */
static void follow_string(search *self) {
    for (size_t i = 0; i < self->group_count; i++) {
        const pg_crowd_group *group = &self->groups[i];
        uint32_t position = self->positions[i] = pg_group_first(group);
        for (size_t depth = 0; depth < self->depth; depth++) {
            position = pg_group_step(group, position, self->keys[depth]);
            self->positions[(depth + 1) * MOST_GROUPS + i] = position;
            if (*pg_group_entry(group, position) >= self->length - depth)
                self->keys[self->depth = depth]++;
        }
    }
}

/* Whether no shorter string, and no earlier one of this depth, is known to reach the set that
 * `path` has there. False too if the budget fails. */
static bool is_first_visit(search *self, size_t depth) {
    pg_budget *budget = &self->turns.budget;
    uint32_t *set = self->path + depth * (self->turns.problem->crowd->count + 1);
    pg_sets_pack(&self->met, set + 1, set[0], self->met.spare);
    size_t index = pg_sets_find(&self->met, self->met.spare),
           work = 32 + 6 * (size_t)set[0] + self->met.words;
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

static bool is_new_after(search *self, size_t key) {
    if (self->depth >= self->shallow) return true;
    size_t room = self->turns.problem->crowd->count + 1;
    uint32_t *from = self->path + self->depth * room, *to = from + room;
    to[0] = (uint32_t)pg_step_set(&self->stepper, from + 1, from[0], key, to + 1);
    return to[0] && is_first_visit(self, self->depth + 1);
}

static bool begin_length(search *self) {
    pg_budget *budget = &self->turns.budget;
    pg_free(budget, self->keys);
    pg_free(budget, self->positions);
    self->length = (size_t)self->turns.problem->budget->best.lower_bound;
    self->depth = 0;
    self->keys = pg_alloc_zeroed(budget, self->length + 1, 1);
    self->positions = pg_alloc(budget, self->length + 1, MOST_GROUPS * sizeof *self->positions);
    /* One more key is remembered while the sets are a small part of the work. */
    const pg_crowd *crowd = self->turns.problem->crowd;
    if (self->set_work * 16 <= budget->work - self->length_began) self->shallow++;
    self->length_began = budget->work, self->set_work = 0;
    pg_free(budget, self->path);
    self->path = pg_alloc(budget, self->shallow + 1, (crowd->count + 1) * sizeof *self->path);
    if (pg_failed(budget)) return false;
    self->path[0] = (uint32_t)crowd->count;
    memcpy(self->path + 1, crowd->first, crowd->count * sizeof *self->path);
    follow_string(self);
    is_first_visit(self, 0);
    return !pg_failed(budget);
}

/* Puts the groups that cut most first, since a branch is left at the first that cuts it. */
static void sort_groups(search *self) {
    for (size_t i = 1; i < self->group_count; i++)
        for (size_t at = i; at && self->cuts[at - 1] < self->cuts[at]; at--) {
            pg_crowd_group group = self->groups[at];
            uint64_t cuts = self->cuts[at];
            self->groups[at] = self->groups[at - 1], self->cuts[at] = self->cuts[at - 1];
            self->groups[at - 1] = group, self->cuts[at - 1] = cuts;
        }
    for (size_t i = 0; i < self->group_count; i++) self->cuts[i] -= self->cuts[i] / 4;
}

static pg_result add_group(search *self) {
    pg_budget *budget = &self->turns.budget;
    const pg_crowd_problem *problem = self->turns.problem;
    uint64_t began = budget->work;
    size_t size = budget->tuning->as_if_large
                      ? TINY_SIZE
                      : (size_t)pg_min(FIRST_SIZE + began / WORK_PER_ENTRY, LARGEST_SIZE);
    pg_crowd_group group;
    if (!pg_group_choose(budget, &group, &problem->bounds, self->keys,
                         self->depth - self->depth / 8, size, self->chosen++))
        return PG_FAILED;
    uint16_t distance = *pg_group_entry(&group, pg_group_first(&group));
    if (distance == PG_PAIR_FAR) return PG_NONE;
    pg_turns_prove(&self->turns, distance);
    sort_groups(self);
    if (self->group_count == MOST_GROUPS)
        pg_group_close(budget, &self->groups[--self->group_count]);
    self->cuts[self->group_count] = self->group_count ? self->cuts[self->group_count / 2] : 0;
    self->groups[self->group_count++] = group;
    sort_groups(self);
    follow_string(self);
    self->next_choice = budget->work + (budget->work - began) * 3 / 2;
    return PG_DECLINED;
}

static pg_result play_on_all(search *self) {
    const pg_crowd_problem *problem = self->turns.problem;
    size_t count = problem->crowd->count, work = 0;
    memcpy(self->set, problem->crowd->first, count * sizeof *self->set);
    for (size_t at = 0; at < self->length && count; at++, work += 2 * count)
        count = pg_step_set(&self->stepper, self->set, count, self->keys[at], self->set);
    if (count && pg_set_has_finished(&self->stepper, self->set, count))
        return pg_offer_copy(problem->budget, self->keys, self->length) ? PG_FOUND : PG_FAILED;
    return pg_tick(&self->turns.budget, work) ? PG_DECLINED : PG_FAILED;
}

/* Tries the next key, and goes on from there if no group objects. */
static pg_result try_key(search *self) {
    size_t key = self->keys[self->depth], left = self->length - self->depth - 1, passed = 0;
    const uint32_t *from = self->positions + self->depth * MOST_GROUPS;
    uint32_t *to = self->positions + (self->depth + 1) * MOST_GROUPS;
    for (; passed < self->group_count; passed++) {
        to[passed] = pg_group_step(&self->groups[passed], from[passed], key);
        if (*pg_group_entry(&self->groups[passed], to[passed]) > left) break;
    }
    if (!pg_tick(&self->turns.budget, 16 + 8 * passed)) return PG_FAILED;
    if (passed == self->group_count && left && is_new_after(self, key)) {
        self->keys[++self->depth] = 0;
        return pg_may_expand(&self->turns) ? PG_DECLINED : PG_FAILED;
    }
    pg_result result = pg_failed(&self->turns.budget)         ? PG_FAILED
                       : passed == self->group_count && !left ? play_on_all(self)
                                                              : PG_DECLINED;
    if (passed < self->group_count) self->cuts[passed]++;
    self->keys[self->depth]++;
    return result;
}

static pg_result take_turn(pg_turns *turns, uint64_t until) {
    search *self = (search *)turns;
    pg_budget *budget = &turns->budget, *whole = turns->problem->budget;
    const pg_crowd *crowd = turns->problem->crowd;
    if (!turns->has_begun) {
        self->set = pg_alloc(budget, crowd->count, sizeof *self->set);
        if (!self->set || !pg_stepper_open(budget, &self->stepper, crowd) ||
            !pg_sets_open(budget, &self->met, crowd))
            return PG_FAILED;
    }
    pg_result result = PG_DECLINED;
    while (result == PG_DECLINED && budget->work < until) {
        if (self->length < whole->best.lower_bound)
            result = begin_length(self) ? PG_DECLINED : PG_FAILED;
        else if (budget->work >= self->next_choice)
            result = add_group(self);
        else if (self->keys[self->depth] < crowd->graph.keys)
            result = try_key(self);
        else if (self->depth)
            self->keys[--self->depth]++;
        else
            pg_turns_prove(turns, self->length + 1);
    }
    return result;
}

static bool takes(const pg_crowd *crowd) { return crowd->is_monotone && crowd->finish == PG_GOALS; }

const pg_crowd_method PG_GROUPS_METHOD = {"groups", PG_AUTO, takes, sizeof(search), take_turn};
