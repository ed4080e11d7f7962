/* Solves crowds, and puzzles of many members, in the space of sets.
 *
 * The exact methods of PLAN that suit the puzzle take turns, with the search for near-shortest
 * strings as one more. The next turn goes to whoever has done the least work for its share. All
 * write into one best string and one lower bound, so each gains from the others. Turns are counted
 * in work and not in seconds, so a run does the same on every machine. */
#include "crowd/crowd.h"
#include "crowd/near/near.h"

/* Any bound is worth its cost, but walkers that slide into each other have none. */
static bool if_unbounded(const pg_crowd *crowd) { return pg_slide_into_each_other(crowd); }
static bool if_bounded(const pg_crowd *crowd) { return !if_unbounded(crowd); }

/* A set of all the states that a string brings home says little if they are of many mazes. */
static bool if_flocks_are_few(const pg_crowd *crowd) { return crowd->flocks <= 8; }

/* A group needs room for at least three walkers. */
static bool if_flocks_are_small(const pg_crowd *crowd) {
    return crowd->flocks > 4 && crowd->graph.states / crowd->flocks <= 128;
}

static const struct {
    const pg_crowd_method *method;
    bool (*suits)(const pg_crowd *crowd);
} PLAN[] = {
    {&PG_BOUNDED_QUEUE_METHOD, if_bounded},
    {&PG_BOTH_WAYS_METHOD, if_flocks_are_few},
    {&PG_GROUPS_METHOD, if_flocks_are_small},
    {&PG_SET_QUEUE_METHOD, if_unbounded},
};
enum { ROWS = sizeof PLAN / sizeof *PLAN };

enum { SHORTEST_TURN = 1 << 15, LONGEST_TURN = 1 << 24, MOST_HALVINGS = 5 };
enum { EVEN = 8, FIRST_PROOF_WORK = 1 << 24 };

const char *pg_crowd_method_name(unsigned row) {
    return row < ROWS ? PLAN[row].method->name : NULL;
}

typedef struct {
    pg_crowd_problem problem;
    pg_turns *states[ROWS]; /* NULL for a method that does not run, or has run out of memory */
    uint64_t charged[ROWS]; /* each method's work, divided by its share at the time */
    uint64_t proved[ROWS]
                   [64]; /* what each had proved by itself, at each power of two of its work */
    uint64_t exact_work, exact_charged;
    pg_budget pair_budget;
    bool has_tried_pairs;
    pg_crowd_near near;
} contest;

/* The row that the options ask for, or ROWS. */
static unsigned asked_row(const pg_crowd_problem *problem) {
    const pg_options *options = problem->budget->options;
    for (unsigned row = 0; row < ROWS; row++) {
        const pg_crowd_method *method = PLAN[row].method;
        bool is_named = problem->budget->tuning->crowd_method == row + 1 ||
                        (options->engine != PG_AUTO && options->engine == method->engine);
        if (is_named && method->takes(problem->crowd)) return row;
    }
    return ROWS;
}

static bool enter_methods(contest *self) {
    const pg_crowd *crowd = self->problem.crowd;
    unsigned asked = asked_row(&self->problem);
    for (unsigned row = 0; row < ROWS; row++) {
        const pg_crowd_method *method = PLAN[row].method;
        if (asked < ROWS ? row != asked : !method->takes(crowd) || !PLAN[row].suits(crowd))
            continue;
        pg_turns *state = self->states[row] =
            pg_alloc_zeroed(self->problem.budget, 1, method->size);
        if (!state) return false;
        state->problem = &self->problem;
        pg_budget_open_within(&state->budget, self->problem.budget, true);
    }
    return true;
}

static void retire(contest *self, unsigned row) {
    if (self->states[row]) pg_budget_close(&self->states[row]->budget);
    self->states[row] = NULL;
}

/* The exact method whose turn it is, or ROWS if none is left. */
static unsigned next_row(const contest *self) {
    unsigned next = ROWS;
    for (unsigned row = 0; row < ROWS; row++)
        if (self->states[row] && (next == ROWS || self->charged[row] < self->charged[next]))
            next = row;
    return next;
}

/* What a unit of the exact methods' work counts as, against EVEN for one of the near search. For an
 * exact answer the near search only sets limits. For a near one, a proof gets little until it has
 * come halfway, and then half, or more if the string has long stayed as it is. */
static uint64_t exact_rate(const contest *self) {
    const pg_budget *budget = self->problem.budget;
    if (!budget->options->approximate) return EVEN / 8;
    if (!budget->best.keys || self->exact_work < FIRST_PROOF_WORK) return EVEN;
    if (2 * budget->best.lower_bound < budget->best.length) return (uint64_t)EVEN * 8;
    return pg_max(EVEN * self->near.fruitful_work / (self->near.work + 1) + 1, EVEN / 4);
}

static unsigned octave(uint64_t work) {
    unsigned power = 0;
    while (work >>= 1) power++;
    return power;
}

/* A method's share halves for each key by which another had proved more with the same work. */
static uint64_t handicap(const contest *self, unsigned row) {
    uint64_t behind = 0;
    for (unsigned other = 0; other < ROWS; other++) {
        if (!self->states[other]) continue;
        unsigned power =
            octave(pg_min(self->states[row]->budget.work, self->states[other]->budget.work) / 2);
        if (self->proved[other][power] > self->proved[row][power] + behind)
            behind = self->proved[other][power] - self->proved[row][power];
    }
    return (uint64_t)1 << pg_min(behind, MOST_HALVINGS);
}

static pg_result take_turn(contest *self, unsigned row) {
    pg_budget *budget = self->problem.budget;
    pg_turns *state = self->states[row];
    uint64_t began = state->budget.work;
    uint64_t length =
        budget->tuning->as_if_large ? 1 : pg_min(SHORTEST_TURN + began / 8, LONGEST_TURN);
    budget->stats.engine = PLAN[row].method->engine;
    budget->stats.method = PG_FIRST_CROWD_METHOD + row;
    pg_result result = PLAN[row].method->take_turn(state, began + length);
    uint64_t work = state->budget.work - began + 1;
    state->has_begun = true;
    for (unsigned power = octave(state->budget.work); power < 64; power++)
        self->proved[row][power] = state->proved;
    self->charged[row] += work * handicap(self, row);
    self->exact_work += work;
    self->exact_charged += work * exact_rate(self);
    assert(result == PG_FAILED || !pg_failed(&state->budget));
    if (result != PG_FAILED || pg_failed(budget)) return result;
    /* It has run out of memory, and another may yet do with less. */
    retire(self, row);
    return PG_DECLINED;
}

static pg_result judge_first(pg_crowd_problem *problem) {
    size_t work = 0;
    uint32_t bound = pg_set_bound(&problem->bounds, problem->crowd->first, problem->crowd->count,
                                  PG_FAR - 1, &work);
    if (bound == PG_FAR) return PG_NONE;
    pg_prove(problem->budget, pg_max(bound, 1));
    return pg_tick(problem->budget, work) ? PG_DECLINED : PG_FAILED;
}

/* The distances of pairs are measured once the searches have cost a part of what they will. A
 * search can do without them, so it goes on if there is no room. */
static pg_result add_pairs(contest *self) {
    const pg_crowd *crowd = self->problem.crowd;
    uint64_t work = self->has_tried_pairs ? 0 : pg_pair_work(crowd);
    if (!work || work / 8 > self->exact_work + self->near.work +
                                (self->problem.budget->tuning->as_if_large ? work : 0))
        return PG_DECLINED;
    self->has_tried_pairs = true;
    self->problem.bounds.pairs = pg_crowd_pairs(&self->pair_budget, crowd);
    if (!self->problem.bounds.pairs) pg_budget_close(&self->pair_budget);
    return judge_first(&self->problem);
}

static pg_result run(contest *self) {
    pg_budget *budget = self->problem.budget;
    bool is_near = budget->options->approximate;
    pg_result result = judge_first(&self->problem);
    while (result == PG_DECLINED && (result = add_pairs(self)) == PG_DECLINED) {
        if (is_near && pg_is_proved(budget)) return PG_FOUND;
        unsigned row = next_row(self);
        bool near_is_due = !self->near.is_done && !pg_is_proved(budget) &&
                           (row == ROWS ? is_near
                                        : EVEN * self->near.work + (is_near ? 0 : SHORTEST_TURN) <=
                                              self->exact_charged);
        if (near_is_due) {
            if (is_near) budget->stats.engine = PG_AUTO;
            if (!pg_crowd_near_round(&self->near)) return PG_FAILED;
        } else if (row < ROWS) {
            result = take_turn(self, row);
        } else {
            return pg_fail(budget, PG_OUT_OF_MEMORY), PG_FAILED;
        }
    }
    return result;
}

pg_result pg_solve_crowd(pg_budget *budget, const pg_crowd *crowd) {
    pg_stepper stepper;
    contest *self = pg_alloc_zeroed(budget, 1, sizeof *self);
    if (!self || !pg_stepper_open(budget, &stepper, crowd)) return PG_FAILED;
    if (pg_set_has_finished(&stepper, crowd->first, crowd->count))
        return pg_found(budget, pg_alloc(budget, 0, 1), 0);
    uint64_t effort = budget->options->effort;
    self->problem = (pg_crowd_problem){budget, crowd, .most_states = effort ? effort : UINT64_MAX};
    self->near = (pg_crowd_near){&self->problem, .stepper = &stepper};
    pg_budget_open_within(&self->pair_budget, budget, true);
    bool is_ready =
        pg_crowd_bounds_open(budget, &self->problem.bounds, crowd) && enter_methods(self);
    pg_result result = is_ready ? run(self) : PG_FAILED;
    pg_crowd_near_close(&self->near);
    for (unsigned row = 0; row < ROWS; row++) retire(self, row);
    pg_budget_close(&self->pair_budget);
    return result;
}
