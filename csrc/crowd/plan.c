/* Solves crowds, and puzzles of many members, in the space of sets.
 *
 * The exact methods of PLAN that suit the puzzle take turns, with the search for near-shortest
 * strings as one more. `schedule` says who goes next. All write into one best string and one lower
 * bound, so each gains from the others. Turns are counted in work and not in seconds, so a run does
 * the same on every machine. */
#include "crowd/axes.h"
#include "crowd/crowd.h"
#include "crowd/meeting.h"
#include "crowd/near/near.h"

/* A method's share says how much work it gets beside the others, and is 0 where it does not suit.
 */
enum { PLAIN_SHARE = 8 };

/* Any bound is worth its cost, but walkers that slide into each other have next to none. */
static uint64_t bounded_queue_share(const pg_crowd_problem *problem) {
    return pg_slide_into_each_other(problem->crowd) ? 0 : PLAIN_SHARE;
}

static uint64_t set_queue_share(const pg_crowd_problem *problem) {
    return PLAIN_SHARE - bounded_queue_share(problem);
}

/* The more walkers there are, the less the queue's bounds say, which look at only two of them. But
 * a set of all the states that a string brings home says little if they are of many mazes. */
static uint64_t both_ways_share(const pg_crowd_problem *problem) {
    const pg_tuning *tuning = problem->budget->tuning;
    if (problem->crowd->flocks > tuning->both_ways_most_flocks) return 0;
    if (problem->crowd->count < tuning->both_ways_even_walkers) return 1;
    uint64_t share = PLAIN_SHARE * problem->crowd->count / tuning->both_ways_even_walkers;
    return pg_min(share, tuning->crowd_largest_share);
}

/* A pattern needs room for at least three walkers. */
static uint64_t ida_star_share(const pg_crowd_problem *problem) {
    const pg_crowd *crowd = problem->crowd;
    const pg_tuning *tuning = problem->budget->tuning;
    if (crowd->flocks < tuning->ida_fewest_flocks) return 0;
    if (crowd->graph.states / crowd->flocks > tuning->ida_most_flock_states) return 0;
    return tuning->crowd_largest_share;
}

enum { BOUNDED_QUEUE, BOTH_WAYS, IDA_STAR, SET_QUEUE, METHODS, NO_METHOD = METHODS };

static const struct {
    const pg_crowd_method *method;
    uint64_t (*share)(const pg_crowd_problem *problem);
} PLAN[METHODS] = {
    [BOUNDED_QUEUE] = {&PG_BOUNDED_QUEUE_METHOD, bounded_queue_share},
    [BOTH_WAYS] = {&PG_BOTH_WAYS_METHOD, both_ways_share},
    [IDA_STAR] = {&PG_IDA_STAR_METHOD, ida_star_share},
    [SET_QUEUE] = {&PG_SET_QUEUE_METHOD, set_queue_share},
};

const char *pg_crowd_method_name(unsigned method) {
    return method < METHODS ? PLAN[method].method->name : NULL;
}

/* The near search's work is charged at this rate, and that of the exact methods at a varying one.
 */
enum { NEAR_RATE = 64 };

typedef struct {
    pg_crowd_problem problem;
    pg_turns *turns[METHODS]; /* NULL for a method that does not run, or has run out of memory */
    uint64_t shares[METHODS];
    uint64_t exact_work, exact_charge;
    pg_budget pair_budget;
    bool has_tried_pairs, has_tried_axes;
    pg_crowd_near near;
} scheduler;

static bool takes(const pg_crowd_problem *problem, unsigned method) {
    return !PLAN[method].method->takes || PLAN[method].method->takes(problem);
}

/* The method that the options ask for, or NO_METHOD. */
static unsigned asked_method(const pg_crowd_problem *problem) {
    pg_engine engine = problem->budget->options->engine;
    for (unsigned method = 0; method < METHODS; method++) {
        bool is_named = problem->budget->tuning->crowd_method == method + 1 ||
                        (engine != PG_AUTO && engine == PLAN[method].method->engine);
        if (is_named && takes(problem, method)) return method;
    }
    return NO_METHOD;
}

static bool enter_methods(scheduler *self) {
    pg_crowd_problem *problem = &self->problem;
    unsigned asked = asked_method(problem);
    for (unsigned method = 0; method < METHODS; method++) {
        if (!takes(problem, method)) continue;
        self->shares[method] = asked == NO_METHOD ? PLAN[method].share(problem) : method == asked;
        if (!self->shares[method]) continue;
        pg_turns *turns = pg_alloc_zeroed(problem->budget, 1, PLAN[method].method->size);
        if (!turns) return false;
        turns->problem = problem;
        pg_budget_open_within(&turns->budget, problem->budget, true);
        self->turns[method] = turns;
    }
    return true;
}

static void retire(scheduler *self, unsigned method) {
    if (self->turns[method]) pg_budget_close(&self->turns[method]->budget);
    self->turns[method] = NULL;
}

static uint64_t work_per_share(const scheduler *self, unsigned method) {
    return self->turns[method]->budget.work / self->shares[method];
}

/* The exact method that has done the least work for its share, or NO_METHOD if none is left. */
static unsigned next_method(const scheduler *self) {
    unsigned next = NO_METHOD;
    for (unsigned method = 0; method < METHODS; method++) {
        if (!self->turns[method]) continue;
        if (next == NO_METHOD || work_per_share(self, method) < work_per_share(self, next))
            next = method;
    }
    return next;
}

/* The lower the rate, the more work the exact methods get beside the near search. */
static uint64_t exact_rate(const scheduler *self) {
    const pg_budget *budget = self->problem.budget;
    /* For an exact answer the near search only sets limits. */
    if (!budget->options->approximate) return NEAR_RATE * budget->tuning->crowd_near_percent / 100;
    if (!budget->best.keys || self->exact_work < budget->tuning->crowd_first_proof_work)
        return NEAR_RATE;
    /* A proof gets little until it has come halfway. */
    if (2 * budget->best.lower_bound < budget->best.length) return (uint64_t)NEAR_RATE * 8;
    /* Then it gets half, or more if the string has long stayed as it is. */
    uint64_t rate = NEAR_RATE * self->near.fruitful_work / (self->near.work + 1);
    return pg_max(rate, NEAR_RATE / 4);
}

static pg_result take_turn(scheduler *self, unsigned method) {
    pg_budget *budget = self->problem.budget;
    pg_turns *turns = self->turns[method];
    uint64_t began = turns->budget.work;
    uint64_t length =
        pg_min(budget->tuning->crowd_shortest_turn + began / 8, budget->tuning->crowd_longest_turn);
    budget->stats.engine = PLAN[method].method->engine;
    budget->stats.method = PG_FIRST_CROWD_METHOD + method;
    pg_result result = PLAN[method].method->take_turn(turns, began + length);
    turns->has_begun = true;
    /* A turn that had nothing to do still counts, so that another method gets the next. */
    turns->budget.work = pg_max(turns->budget.work, began + length);
    self->exact_work += turns->budget.work - began;
    self->exact_charge += (turns->budget.work - began) * exact_rate(self);
    assert(result == PG_FAILED || !pg_failed(&turns->budget));
    if (result != PG_FAILED || pg_failed(budget)) return result;
    /* It has run out of memory, and another may yet do with less. */
    retire(self, method);
    return PG_DECLINED;
}

static pg_result bound_first_set(pg_crowd_problem *problem) {
    size_t work = 0;
    uint32_t bound = pg_set_bound(&problem->bounds, problem->crowd->first, problem->crowd->count,
                                  PG_ANY_LENGTH, &work);
    if (bound == PG_FAR) return PG_NONE;
    pg_prove(problem->budget, pg_max(bound, 1));
    return pg_tick(problem->budget, work) ? PG_DECLINED : PG_FAILED;
}

static pg_result bound_meeting(pg_crowd_problem *problem) {
    if (problem->crowd->finish != PG_MEET || !problem->crowd->is_monotone) return PG_DECLINED;
    uint32_t bound = pg_meeting_bound(problem->budget, &problem->bounds);
    if (bound == PG_FAR) return PG_NONE;
    pg_prove(problem->budget, bound);
    return pg_declined_or_failed(problem->budget);
}

/* The distances of pairs are measured once the searches that use them have cost a part of what they
 * will. */
static bool pairs_are_due(const scheduler *self) {
    const pg_budget *budget = self->problem.budget;
    uint64_t work = self->has_tried_pairs ? 0 : pg_pair_work(budget, self->problem.crowd);
    uint64_t wait = work * budget->tuning->crowd_pair_wait_percent / 100;
    const pg_turns *queue = self->turns[BOUNDED_QUEUE];
    uint64_t waited = queue ? queue->budget.work : 0;
    if (budget->options->approximate || !queue) waited += self->near.work;
    return work && wait <= waited;
}

/* A search can do without them, so it goes on if there is no room. */
static pg_result add_pairs(scheduler *self) {
    self->has_tried_pairs = true;
    self->problem.bounds.pairs = pg_crowd_pairs(&self->pair_budget, self->problem.crowd);
    if (!self->problem.bounds.pairs) pg_budget_close(&self->pair_budget);
    return bound_first_set(&self->problem);
}

/* This bound is only for the first set, so it is of use only to prove a near answer. */
static bool axes_are_due(const scheduler *self) {
    const pg_budget *budget = self->problem.budget;
    if (self->has_tried_axes || !budget->options->approximate || !budget->best.keys) return false;
    return pg_axes_suit(budget, self->problem.crowd);
}

/* The search goes on without it if there is no room. */
static pg_result bound_by_axes(scheduler *self) {
    pg_budget *budget = self->problem.budget;
    pg_budget part;
    pg_budget_open_within(&part, budget, true);
    pg_prove(budget, pg_axes_bound(&part, self->problem.crowd));
    pg_budget_close(&part);
    self->has_tried_axes = true;
    return pg_declined_or_failed(budget);
}

static bool near_is_due(const scheduler *self) {
    const pg_budget *budget = self->problem.budget;
    bool wants_near = budget->options->approximate;
    if (self->near.is_done || pg_is_proved(budget)) return false;
    if (next_method(self) == NO_METHOD) return wants_near;
    /* An easy exact answer is found before the near search has begun. */
    uint64_t delay = wants_near ? 0 : budget->tuning->crowd_near_delay;
    return NEAR_RATE * (self->near.work + delay) <= self->exact_charge;
}

static pg_result take_near_turn(scheduler *self) {
    pg_budget *budget = self->problem.budget;
    if (budget->options->approximate) budget->stats.engine = PG_AUTO;
    return pg_crowd_near_round(&self->near) ? PG_DECLINED : PG_FAILED;
}

/* Does the first thing that is due. */
static pg_result schedule(scheduler *self) {
    pg_budget *budget = self->problem.budget;
    if (budget->options->approximate && pg_is_proved(budget)) return PG_FOUND;
    if (axes_are_due(self)) return bound_by_axes(self);
    if (pairs_are_due(self)) return add_pairs(self);
    if (near_is_due(self)) return take_near_turn(self);
    if (next_method(self) != NO_METHOD) return take_turn(self, next_method(self));
    pg_fail(budget, PG_OUT_OF_MEMORY);
    return PG_FAILED;
}

pg_result pg_solve_crowd(pg_budget *budget, const pg_crowd *crowd) {
    pg_player player;
    scheduler *self = pg_alloc_zeroed(budget, 1, sizeof *self);
    if (!self || !pg_player_open(budget, &player, crowd)) return PG_FAILED;
    if (pg_player_has_finished(&player)) return pg_found(budget, pg_alloc(budget, 0, 1), 0);
    uint64_t effort = budget->options->effort;
    self->problem = (pg_crowd_problem){budget, crowd, .effort = effort ? effort : UINT64_MAX};
    self->near = (pg_crowd_near){&self->problem, .player = &player};
    pg_budget_open_within(&self->pair_budget, budget, true);
    pg_result result = PG_FAILED;
    if (pg_crowd_bounds_open(budget, &self->problem.bounds, crowd) && enter_methods(self))
        result = bound_first_set(&self->problem);
    if (result == PG_DECLINED) result = bound_meeting(&self->problem);
    while (result == PG_DECLINED) result = schedule(self);
    pg_crowd_near_close(&self->near);
    for (unsigned method = 0; method < METHODS; method++) retire(self, method);
    pg_budget_close(&self->pair_budget);
    return result;
}
