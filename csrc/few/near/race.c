/* The search for a near-shortest string, and for the proof of it.
 *
 * Two searches take turns. The exact one raises the lower bound, and may settle the puzzle. The
 * beams of this folder shorten the best string. Each gets half, so an easy puzzle is proved in
 * about twice the time of the exact search alone.
 *
 * An exact search cannot be put down and taken up again, but the beams can. So it runs just once,
 * and the beams take their turns inside its polls. It has a budget of its own, carved out of the
 * caller's, so that the beams go on when it runs out of memory. */
#include <string.h>

#include "few/near/near.h"
#include "few/plan.h"

typedef struct {
    pg_budget *budget, exact;
    pg_tuning tuning; /* of the exact search, under an effort */
    pg_beams beams;
    bool beams_are_done;
    uint64_t effort, work_each; /* the exact search's work counts as positions at this rate */
    double began, beam_seconds;
} race;

/* What it will take to free the memory, and to replay and mark the best string. */
static double closing_seconds(const race *self) {
    const pg_budget *budget = self->budget;
    if (!budget->best.keys) return 0;
    const pg_space *space = self->beams.problem->space;
    /* Each solid penguin is compared with all the others. */
    double walkers = (double)space->count * (space->solid ? 1 + (double)space->count / 16 : 1);
    return 7e-11 * (double)budget->stats.memory + 5e-8 * (double)budget->best.length * walkers;
}

static void count_states(race *self) {
    pg_budget *budget = self->budget;
    uint64_t exact_positions = self->exact.work / self->work_each;
    if (self->effort) exact_positions = pg_min(exact_positions, self->effort / 2);
    budget->stats.states = self->beams.spent + exact_positions;
}

/* Reports the figures, and tells whether to go on. */
static bool take_stock(race *self) {
    pg_budget *budget = self->budget;
    count_states(self);
    budget->closing = closing_seconds(self);
    return pg_poll(budget) && !pg_is_proved(budget);
}

/* `share` is the part of the time that the beams can expect from now on. */
static bool run_beams(race *self, double share) {
    double began = pg_clock();
    uint64_t most = self->effort ? self->effort - self->effort / 2 : UINT64_MAX;
    self->beams_are_done =
        !pg_beams_round(&self->beams, most, share * pg_seconds_left(self->budget));
    self->beam_seconds += pg_clock() - began;
    return take_stock(self);
}

/* How far the beams are behind the exact search, in positions under an effort, and otherwise in
 * seconds. */
static double lag(const race *self) {
    if (self->effort)
        return (double)self->exact.work / (double)self->work_each - (double)self->beams.spent;
    return pg_clock() - self->began - 2 * self->beam_seconds;
}

/* The exact search's `stop`. */
static bool take_turn(void *context, const pg_stats *exact) {
    race *self = context;
    pg_budget *budget = self->budget;
    pg_prove(budget, exact->lower_bound);
    budget->stats.memory = (size_t)pg_max(budget->stats.memory, budget->used + exact->memory);
    if (!take_stock(self)) return true;
    /* Turns grow as the race goes on, but stay short enough for the exact search to keep up. */
    double turn = 1e-6 * (double)budget->tuning->race_first_turn_us + self->beam_seconds / 8;
    double longest = 1e-6 * (double)budget->tuning->race_longest_turn_us;
    if (turn > longest) turn = longest;
    if (!self->effort && self->beams.pool && lag(self) < turn) return false;
    while (!self->beams_are_done && lag(self) > 0)
        if (!run_beams(self, 0.5)) return true;
    return false;
}

/* Runs the exact search, and leaves its string in its own budget. */
static pg_result run_exact(race *self, const pg_problem *problem) {
    pg_budget *budget = self->budget;
    size_t limit = budget->limit;
    /* While the exact search runs, the beams have a quarter of the memory at most. */
    size_t reserved = (size_t)pg_min(pg_room(budget) / 4, budget->tuning->race_beam_bytes);
    pg_options options = *budget->options;
    options.timeout = 0;
    options.max_memory = pg_room(budget) - reserved + 1;
    options.stop = take_turn;
    options.context = self;
    /* The work that a search does depends on its threads and on the size of its vectors. */
    if (self->effort) {
        self->tuning = *budget->tuning;
        self->tuning.avx512 = false;
        options.tuning = &self->tuning;
        options.threads = 1;
    }
    pg_budget_open(&self->exact, &options);
    if (self->effort)
        pg_limit_work(&self->exact, pg_min(self->effort / 2, UINT64_MAX / 4) * self->work_each);

    /* Each of the two may add patterns to its bounds, so the exact search gets a copy. */
    pg_problem exact = *problem;
    size_t size = sizeof *exact.bounds + problem->space->count * sizeof(pg_solo);
    exact.budget = &self->exact;
    exact.bounds = pg_alloc(&self->exact, 1, size);
    if (!exact.bounds) return PG_FAILED;
    memcpy(exact.bounds, problem->bounds, size);
    budget->limit = budget->used + reserved;
    pg_result result = pg_solve(&exact);
    budget->limit = limit;
    budget->stats.memory =
        (size_t)pg_max(budget->stats.memory, budget->used + self->exact.stats.memory);
    pg_prove(budget, self->exact.stats.lower_bound);
    if (result != PG_FAILED) budget->stats.engine = self->exact.stats.engine;
    return result;
}

pg_result pg_approximate(pg_problem *problem) {
    pg_budget *budget = problem->budget;
    uint64_t effort = budget->options->effort;
    /* The sweep may be done long before the tables would be, so it goes first. Under an effort it
     * waits for the exact search, whose budget counts its work. */
    pg_result result = effort ? PG_DECLINED : pg_solve_on_boards(problem);
    if (result == PG_DECLINED) result = pg_settle_at_once(problem, PG_USES_BOUNDS);
    if (result != PG_DECLINED) return result;
    const pg_space *space = problem->space;
    budget->stats.engine = PG_AUTO;
    pg_prove(budget, pg_max(1, pg_bound(problem->bounds, space->first, 0)));
    /* This looks up the default limit, which is about to be shared out. */
    pg_allows(budget, SIZE_MAX);

    race *self = pg_alloc(budget, 1, sizeof *self);
    if (!self) return PG_FAILED;
    *self = (race){budget, .beams = {.problem = problem}, .effort = effort,
                   .work_each = pg_min(space->keys, 4), .began = pg_clock()};
    result = run_exact(self, problem);
    uint8_t *keys = pg_keep(&self->exact, self->exact.best.keys);
    pg_budget_close(&self->exact);
    /* The beams must do the same whenever the exact search ends, so under an effort they do not see
     * its string until they are done. */
    if (keys && !effort) pg_offer(budget, pg_adopt(budget, keys), self->exact.best.length);
    count_states(self);
    bool goes_on = result == PG_FAILED && take_stock(self);
    while (goes_on && !self->beams_are_done) goes_on = run_beams(self, 1);
    pg_beams_close(&self->beams);
    if (keys && effort) pg_offer(budget, pg_adopt(budget, keys), self->exact.best.length);

    if (result == PG_NONE) return PG_NONE;
    if (pg_is_proved(budget)) return PG_FOUND;
    bool effort_is_spent = effort && self->beams.spent >= effort / 2;
    if (!pg_failed(budget) && !effort_is_spent) budget->stats.memory_limit = budget->limit;
    pg_fail(budget, effort_is_spent ? PG_OUT_OF_EFFORT : PG_OUT_OF_MEMORY);
    return PG_FAILED;
}
