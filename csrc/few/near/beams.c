/* Beams of growing width, run side by side in rounds.
 *
 * Each width gets two beams. One ranks positions in the style that has done best so far, or by
 * the common supersequence where that helps, and the other tries the rest in turn. In a round each
 * runner expands a set number of positions, and between rounds the calling thread takes in their
 * strings, in the order of the runners. So nothing depends on which thread is quicker, and under an
 * effort, where the number of runners is fixed and the clock is not looked at, a run is the
 * beginning of every run that has more effort. */
#include "few/near/near.h"

/* Under an effort, the string must not depend on the number of threads. */
enum { EFFORT_RUNNERS = 2 };
/* After this many beams that could be no wider, every style has had its turn. */
enum { MOST_NARROWED = 2 * PG_STYLES };

static void advance(void *context, size_t shard, bool is_caller) {
    pg_runner *runner = &((pg_beams *)context)->runners[shard];
    if (runner->beam.level)
        runner->credit = pg_beam_advance(&runner->beam, runner->credit, is_caller);
}

static bool open_runners(pg_beams *self) {
    const pg_problem *problem = self->problem;
    pg_budget *budget = problem->budget;
    /* An aim takes about as much memory as the bounds, which are part of what is in use. */
    bool has_room = pg_allows(budget, 2 * budget->used);
    self->aim = has_room ? pg_aim_build(problem) : problem->bounds;
    self->threads = pg_thread_count(budget);
    self->runner_count = budget->options->effort ? EFFORT_RUNNERS : self->threads;
    self->champion_length = SIZE_MAX;
    if (!self->aim || !pg_send_home_in_turn(budget, problem->bounds, self->aim)) return false;
    self->runners = pg_alloc_zeroed(budget, self->runner_count, sizeof *self->runners);
    if (self->runners) self->pool = pg_pool_open(budget, self->runner_count, advance, self);
    return self->pool;
}

static bool may_help(const pg_beams *self, pg_style style) {
    const pg_problem *problem = self->problem;
    bool is_stuck = self->champion_length == SIZE_MAX;
    switch (style) {
    case PG_BY_PATTERNS:
        return problem->bounds->pattern_count;
    case PG_BY_SPREAD:
        return problem->boards && (is_stuck || problem->space->finish == PG_MEET);
    case PG_BY_SUPERSEQUENCE:
        return pg_supersequence_helps(problem->budget->tuning, &self->supersequence);
    default:
        return true;
    }
}

static pg_style next_style(const pg_beams *self) {
    pg_style usual = may_help(self, PG_BY_SUPERSEQUENCE) ? PG_BY_SUPERSEQUENCE : self->champion;
    if (self->attempts % 2 == 0 || !self->problem->budget->tuning->near_styles) return usual;
    pg_style others[PG_STYLES];
    size_t count = 0;
    for (pg_style style = PG_STYLES; style-- > 0;)
        if (style != usual && may_help(self, style)) others[count++] = style;
    assert(count > 0);
    return others[self->attempts / 2 % count];
}

/* With no string yet, the bound says little about the length, so later beams may go further. */
static size_t longest_wanted(const pg_beams *self) {
    const pg_problem *problem = self->problem;
    const pg_best *best = &problem->budget->best;
    if (best->keys) return (size_t)pg_max(best->length - 1, 1);
    uint64_t far = best->lower_bound + 16;
    for (size_t i = 0; i < problem->space->count; i++) {
        uint32_t distance = self->aim->solo[i].distance[problem->space->first[i]];
        if (distance != PG_FAR) far = pg_max(far, distance);
    }
    return (size_t)pg_min(far * (4 + self->attempts), PG_FAR - 1);
}

/* Each runner takes its share of the room, and leaves some for the strings. */
static bool has_room_for(const pg_beams *self, size_t width, size_t longest) {
    const pg_budget *budget = self->problem->budget;
    size_t share = pg_room(budget) / (self->runner_count + 1);
    return pg_beam_bytes(budget->tuning, self->problem->space, width, longest) + 3 * longest <=
           share;
}

/* Begins the next beam, as wide as its turn, the memory and the time allow. */
static bool begin_beam(pg_beams *self, pg_runner *runner, double seconds_left) {
    const pg_problem *problem = self->problem;
    pg_budget *budget = problem->budget;
    uint64_t wanted = budget->tuning->near_first_beam << pg_min(self->attempts / 2, 32);
    size_t longest = longest_wanted(self), width = (size_t)pg_min(wanted, PG_WIDEST_BEAM);
    while (width && !has_room_for(self, width, longest)) width /= 2;
    bool is_narrowed = width < wanted;
    if (self->spent && !budget->options->effort) {
        double pace = (double)self->spent / (double)self->runner_count / self->seconds;
        double fits = 0.8 * seconds_left * pace / (double)longest;
        /* If the one after it would not fit, this beam takes all the time that is left. */
        if (fits < 3.0 * (double)width) {
            size_t last = (size_t)pg_min(fits < 1 ? 1 : (uint64_t)fits, PG_WIDEST_BEAM);
            if (has_room_for(self, last, longest)) {
                width = last;
                is_narrowed = false;
            }
        }
    }
    pg_ranking ranking = {next_style(self), problem->bounds, self->aim, problem->puzzle->penguins,
                          &self->supersequence};
    self->attempts++;
    self->narrowed += is_narrowed;
    return !width || pg_beam_open(budget, &runner->beam, ranking, width, longest);
}

static bool end_beam(pg_beams *self, pg_beam *beam) {
    if (beam->has_found && beam->depth < self->champion_length) {
        self->champion = beam->ranking.style;
        self->champion_length = beam->depth;
    }
    bool goes_on = !beam->has_found || pg_offer_copy(beam->budget, beam->keys, beam->depth);
    pg_beam_close(beam);
    return goes_on;
}

/* The distances of pairs rank and bound better, and are measured once the beams have cost as much.
 */
static bool add_patterns(pg_beams *self) {
    pg_budget *budget = self->problem->budget;
    pg_bounds *bounds = self->problem->bounds;
    uint64_t work = bounds->pattern_count ? 0 : pg_pattern_work(budget, bounds, 2);
    if (!work || work > self->spent * bounds->space->count) return true;
    return pg_add_patterns(budget, bounds, 2);
}

/* So is the common supersequence of two walkers. */
static bool add_supersequence(pg_beams *self) {
    pg_budget *budget = self->problem->budget;
    const pg_bounds *bounds = self->problem->bounds;
    if (self->supersequence.keys || PG_LEVELS_METHOD.needs & ~self->problem->traits) return true;
    pg_cost cost = pg_supersequence_cost(budget->tuning, bounds);
    if (cost.work > self->spent * budget->tuning->near_supersequence_work) return true;
    if (cost.bytes > pg_room(budget) / 2) return true;
    pg_dead_ends ends[2];
    if (!pg_find_dead_ends(budget, bounds, ends) ||
        !pg_measure_supersequence(budget, ends, &self->supersequence))
        return false;
    for (size_t i = 0; i < 2; i++) pg_free(budget, ends[i].order);
    return true;
}

bool pg_beams_round(pg_beams *self, uint64_t most_spent, double seconds_left) {
    pg_budget *budget = self->problem->budget;
    const pg_space *space = self->problem->space;
    if (!self->pool) return open_runners(self);
    if (self->spent == most_spent || !add_patterns(self) || !add_supersequence(self)) return false;
    /* Rounds begin small, since so do the beams, and a runner begins only one in each round. */
    size_t work_each = space->keys * space->count;
    uint64_t grant = pg_min(self->spent / self->runner_count / 4 + 64,
                            budget->tuning->near_round_work / work_each);
    bool any = false;
    for (pg_runner *runner = self->runners; runner < self->runners + self->runner_count; runner++) {
        if (!runner->beam.level && self->narrowed < MOST_NARROWED &&
            !begin_beam(self, runner, seconds_left))
            return false;
        uint64_t granted = runner->beam.level ? pg_min(grant, most_spent - self->spent) : 0;
        runner->credit += granted;
        self->spent += granted;
        any |= runner->beam.level != NULL;
    }
    double began = pg_clock();
    bool is_large = grant * work_each >= budget->tuning->near_thread_work;
    pg_pool_round(self->pool, self->threads > 1 && is_large);
    self->seconds += pg_clock() - began + 1e-9;
    for (pg_runner *runner = self->runners; runner < self->runners + self->runner_count; runner++)
        if (runner->beam.level && !runner->beam.count && !end_beam(self, &runner->beam))
            return false;
    return !pg_failed(budget) && (any || self->narrowed < MOST_NARROWED);
}

void pg_beams_close(pg_beams *self) {
    if (self->pool) pg_pool_close(self->pool);
}
