/* Chooses the attempts. In a round each thread makes one, and the calling thread then takes in
 * their strings in order. Choices are drawn from a fixed series of numbers. So under an effort,
 * where the number of attempts in a round is fixed and the clock is not looked at, a run is the
 * beginning of every run that has more effort. */
#include "crowd/near/near.h"

#include <string.h>

enum { EFFORT_ATTEMPTS = 2, FIRST_WORK = 1 << 14, THREAD_WORK = 1 << 17, FIRST_PAIRS = 1 << 12 };
enum { LARGE_WORK = 1 << 30 };
enum { MOST_POWER = 16, MOST_STRIDE = 64, SHORTEST_STRETCH = 4, MOST_FAILED_ROUNDS = 16 };

static size_t draw(pg_crowd_near *self, uint64_t choices) { return pg_draw(&self->draws, choices); }

/* A number from 1 to `most`, of which each doubling is about as likely as the next. */
static size_t draw_scale(pg_crowd_near *self, size_t most) {
    unsigned doublings = 0;
    while (most >> doublings > 1) doublings++;
    size_t least = (size_t)1 << draw(self, doublings + 1);
    return least + draw(self, pg_min(least, most - least + 1));
}

/* Makes a string the current one, up to where it first finishes, and offers it to the budget. */
static bool take_string(pg_crowd_near *self, const pg_string *string) {
    pg_budget *budget = self->problem->budget;
    const pg_crowd *crowd = self->problem->crowd;
    size_t count = crowd->count, length = 0, walked = 0,
           best = budget->best.keys ? budget->best.length : SIZE_MAX;
    uint8_t *keys = pg_alloc(budget, string->length, 1);
    uint32_t *set = pg_alloc(budget, count, sizeof *set);
    self->current.length = 0;
    if (!keys || !set || !pg_list_reserve(budget, &self->current, string->length)) return false;
    for (size_t at = 0; at < string->length; at++)
        keys[at] = (uint8_t)(self->current.at[at] = string->at[at]);
    /* It is offered whole first, since a limit may come while a large crowd plays it. */
    if (!pg_offer_copy(budget, keys, string->length)) return false;
    memcpy(set, crowd->first, count * sizeof *set);
    for (; !pg_set_has_finished(self->stepper, set, count); length++) {
        assert(length < string->length);
        walked += count = pg_step_set(self->stepper, set, count, keys[length], set);
        if (!count || !pg_tick(budget, 2 * count)) return false;
    }
    self->current.length = length;
    self->meeting_cell = crowd->cells[set[0]];
    self->work += 2 * walked;
    self->narrowest_work = (32 * length + 3 * walked) * crowd->graph.keys;
    if (length < best) self->fruitful_work = self->work;
    /* The answer must still be replayed and marked, within the time limit. */
    double members = (double)crowd->members->puzzle->count;
    if (length < best && budget->options->approximate)
        budget->closing = 2e-8 * ((double)walked + members * (double)length) + 1e-6 * members;
    pg_offer(budget, keys, length);
    pg_free(budget, set);
    return true;
}

static void run_attempt(void *context, size_t shard, bool is_caller) {
    pg_attempt *attempt = &((pg_crowd_near *)context)->attempts[shard];
    attempt->budget.may_poll = is_caller;
    if (attempt->kind == PG_EDITS)
        pg_edits_run(attempt);
    else
        pg_attempt_run(attempt);
}

static bool begin(pg_crowd_near *self) {
    pg_budget *budget = self->problem->budget;
    const pg_crowd *crowd = self->problem->crowd;
    const pg_options *options = budget->options;
    self->attempt_count = !options->approximate ? 1
                          : options->effort     ? EFFORT_ATTEMPTS
                                                : pg_thread_count(budget);
    self->attempts = pg_alloc_zeroed(budget, self->attempt_count, sizeof *self->attempts);
    if (self->attempts) self->pool = pg_pool_open(budget, self->attempt_count, run_attempt, self);
    self->champion = (pg_set_style){PG_BY_DISTANCES, 4, 1};
    self->meeting_cell = crowd->cells[crowd->first[0]];
    self->greedy_pairs = crowd->is_monotone ? FIRST_PAIRS : 0;
    return self->pool;
}

/* It is tried again with more patience, for as long as there is no string at all. */
static bool try_greedily(pg_crowd_near *self) {
    pg_budget *budget = self->problem->budget, part;
    pg_string string = {0};
    pg_budget_open_within(&part, budget, true);
    pg_result result =
        pg_finish_greedily(&part, &self->problem->bounds, (size_t)self->greedy_pairs, &string);
    if (result == PG_FOUND && take_string(self, &string))
        self->champion_length = self->current.length;
    self->greedy_pairs = result == PG_DECLINED ? 4 * pg_max(self->greedy_pairs, part.work / 64) : 0;
    self->work += part.work;
    pg_budget_close(&part);
    return !pg_failed(budget);
}

static bool suits(const pg_crowd_near *self, pg_set_style style, const pg_attempt *attempt) {
    const pg_crowd *crowd = self->problem->crowd;
    if (style.ranking == PG_BY_PAIRS &&
        (!self->problem->bounds.pairs || attempt->end < attempt->base->length))
        return false;
    if (style.stride > 1 && style.ranking != PG_BY_DISTANCES) return false;
    return crowd->is_monotone || (style.stride == 1 && style.ranking != PG_BACKWARD);
}

static unsigned nudged(pg_crowd_near *self, unsigned value, unsigned most) {
    unsigned change = (unsigned)draw(self, value) + 1;
    return draw(self, 2) ? (unsigned)pg_min(value + change, most)
                         : (unsigned)pg_max(value - (change + 1) / 2, 1);
}

/* A rival to the champion: another ranking, or the same with other settings. */
static pg_set_style draw_rival(pg_crowd_near *self, const pg_attempt *attempt) {
    pg_set_style style;
    do {
        style = self->champion;
        size_t choice = draw(self, style.ranking == PG_BY_DISTANCES ? 8 : 3);
        if (choice < 3) {
            style = (pg_set_style){(pg_set_ranking)choice,
                                   (unsigned)draw_scale(self, MOST_POWER / 2), 1};
            if (style.ranking == PG_BY_DISTANCES)
                style.stride = (unsigned)draw_scale(self, MOST_STRIDE / 4);
        } else {
            if (choice < 6) style.power = nudged(self, style.power, MOST_POWER);
            if (choice > 4) style.stride = nudged(self, style.stride, MOST_STRIDE);
        }
    } while (!suits(self, style, attempt));
    return style;
}

/* The styles that are tried first, and again in turn between the champion and its rivals. */
static const pg_set_style OPENING[] = {
    {PG_BY_DISTANCES, 4, 16}, {PG_BY_DISTANCES, 4, 4}, {PG_BY_DISTANCES, 8, 1},
    {PG_BACKWARD, 4, 1},      {PG_BY_DISTANCES, 6, 8}, {PG_BY_PAIRS, 4, 1},
    {PG_BY_DISTANCES, 2, 2},  {PG_BY_DISTANCES, 2, 1},
};
enum { OPENINGS = sizeof OPENING / sizeof *OPENING };

static void plan_whole(pg_crowd_near *self, pg_attempt *attempt, uint64_t work) {
    const pg_best *best = &self->problem->budget->best;
    attempt->end = self->current.length;
    /* With no string, the bound says little about the length, so later beams may go further. */
    size_t turn = self->wholes++;
    attempt->longest = best->keys ? self->champion_length - 1
                                  : (size_t)((best->lower_bound + 16) * (4 + turn / 2));
    attempt->style =
        turn < OPENINGS || turn % 3 == 0 ? OPENING[self->openings++ % OPENINGS] : self->champion;
    if ((turn >= OPENINGS && turn % 3 == 1) || !suits(self, attempt->style, attempt))
        attempt->style = draw_rival(self, attempt);
    attempt->work_per_key = work / (attempt->longest + 1);
}

/* A stretch may be replaced by other keys that are just as many, since a shorter string is often
 * found only from there. */
static void plan_stretch(pg_crowd_near *self, pg_attempt *attempt, uint64_t work) {
    size_t length = self->current.length;
    size_t size =
        (size_t)pg_min(SHORTEST_STRETCH * draw_scale(self, length / SHORTEST_STRETCH + 1), length);
    /* The ends get their share, though fewer places lie around them. */
    size_t middle = draw(self, length);
    attempt->begin = (size_t)pg_min(middle - pg_min(middle, size / 2), length - size);
    if (!self->problem->crowd->is_monotone) attempt->begin = length - size;
    attempt->end = attempt->begin + size;
    attempt->longest = size;
    attempt->style = draw_rival(self, attempt);
    attempt->style.stride = (unsigned)draw_scale(self, pg_min(self->champion.stride, size / 8 + 1));
    if (!suits(self, attempt->style, attempt)) attempt->style.stride = 1;
    attempt->work_per_key = work / size;
}

static void plan_edits(pg_crowd_near *self, pg_attempt *attempt, uint64_t work) {
    attempt->shortest = (size_t)self->problem->budget->best.lower_bound;
    attempt->seed = (uint64_t)draw(self, UINT32_MAX) << 32;
    attempt->shakes_first = self->edits_are_stuck;
    attempt->work_per_key = work / self->current.length;
}

/* That much work, unless the time that is left is less. */
static uint64_t in_time(const pg_crowd_near *self, uint64_t work) {
    const pg_budget *budget = self->problem->budget;
    if (budget->options->effort || budget->options->timeout <= 0 || self->seconds <= 0) return work;
    double left = budget->options->timeout - budget->closing - (pg_clock() - budget->began);
    double fits = 0.5 * left * (double)self->work / self->seconds;
    return fits < (double)work && fits > FIRST_WORK ? (uint64_t)fits : work;
}

/* Stretches get two thirds of the work that edits leave, once each style has had its turn. But each
 * must first follow the string backward from every state, and they wait while that alone would be
 * most of their cost. */
static bool stretches_are_due(const pg_crowd_near *self) {
    uint64_t setting_up = (uint64_t)self->problem->crowd->graph.states * self->current.length / 4;
    return self->current.length && self->wholes >= OPENINGS &&
           3 * self->stretch_work < 2 * (self->work - self->edit_work) &&
           32 * setting_up < self->work;
}

/* Edits get an eighth of the work, or seven eighths while the best string is theirs. */
static bool edits_are_due(const pg_crowd_near *self) {
    const pg_budget *budget = self->problem->budget;
    bool has_opened = self->wholes >= OPENINGS || budget->tuning->as_if_large;
    return self->current.length && has_opened && !self->edits_lack_memory &&
           pg_edits_suit(budget, self->problem->crowd, self->current.length) &&
           8 * self->edit_work < (self->edits_lead ? 7 : 1) * self->work;
}

static bool take_results(pg_crowd_near *self, pg_attempt_kind kind, uint64_t granted) {
    pg_budget *budget = self->problem->budget;
    pg_attempt *shortest = NULL, *end = self->attempts + self->attempt_count;
    uint64_t work = 0;
    bool lacked_memory = true, are_whole = kind == PG_WHOLE;
    for (pg_attempt *attempt = self->attempts; attempt < end; attempt++) {
        if (attempt->has_found && (!shortest || attempt->string.length < shortest->string.length))
            shortest = attempt;
        work = pg_max(work, attempt->budget.work);
        lacked_memory &= attempt->budget.status == PG_OUT_OF_MEMORY;
    }
    self->work += work + 256;
    if (kind == PG_STRETCH) self->stretch_work += work + 256;
    if (kind == PG_EDITS) {
        self->edit_work += work + 256;
        self->edits_are_stuck = !shortest;
        self->edits_lack_memory = lacked_memory;
    }
    if (shortest && shortest->string.length < budget->best.length)
        self->edits_lead = kind == PG_EDITS;
    /* Beams that leave nearly all of a large grant unused are as wide as they can be. */
    bool are_widest = granted > LARGE_WORK && work < granted / 16;
    self->failed_rounds += are_whole && (lacked_memory || are_widest);
    self->is_done = self->failed_rounds == MOST_FAILED_ROUNDS;
    /* A whole string that is a little longer than the current one may yet be made shorter than it.
     */
    size_t allowed = self->current.length + self->current.length / 10;
    if (shortest && (!self->current.length || shortest->string.length <= allowed))
        take_string(self, &shortest->string);
    if (shortest && are_whole) {
        self->champion = shortest->style, self->champion_length = shortest->string.length;
    }
    for (pg_attempt *attempt = self->attempts; attempt < end; attempt++) {
        pg_budget_close(&attempt->budget);
        if (attempt->budget.status == PG_OUT_OF_EFFORT) pg_fail(budget, PG_OUT_OF_EFFORT);
    }
    return pg_poll(budget);
}

bool pg_crowd_near_round(pg_crowd_near *self) {
    pg_budget *budget = self->problem->budget;
    if (!self->pool && !begin(self)) return false;
    double began = pg_clock();
    if (self->greedy_pairs && !budget->best.keys &&
        (!self->wholes || 16 * self->greedy_pairs <= self->work) && !try_greedily(self))
        return false;
    pg_attempt_kind kind = edits_are_due(self)       ? PG_EDITS
                           : stretches_are_due(self) ? PG_STRETCH
                                                     : PG_WHOLE;
    /* A beam gets a part of all the work so far. Edits get as much again, since what they learn
     * about the walkers is lost between attempts. */
    uint64_t work =
        in_time(self, FIRST_WORK + self->narrowest_work + self->work / (kind == PG_EDITS ? 1 : 8));
    if (kind == PG_STRETCH) work = FIRST_WORK + (work >> (4 + draw(self, 4)));
    uint64_t states = (self->problem->most_states - budget->stats.states) / self->attempt_count;
    for (size_t i = 0; i < self->attempt_count; i++) {
        pg_attempt *attempt = &self->attempts[i];
        *attempt = (pg_attempt){.kind = kind,
                                .bounds = &self->problem->bounds,
                                .base = &self->current,
                                .meeting_cell = self->meeting_cell,
                                .most_states = states};
        pg_budget_open_within(&attempt->budget, budget, true);
        if (kind == PG_EDITS)
            plan_edits(self, attempt, work);
        else if (kind == PG_WHOLE)
            plan_whole(self, attempt, work);
        else
            plan_stretch(self, attempt, work);
    }
    pg_pool_round(self->pool, self->attempt_count > 1 && pg_thread_count(budget) > 1 &&
                                  (work >= THREAD_WORK || budget->tuning->as_if_large));
    for (size_t i = 0; i < self->attempt_count; i++)
        budget->stats.states += self->attempts[i].budget.stats.states;
    bool goes_on = take_results(self, kind, work);
    self->seconds += pg_clock() - began;
    return goes_on;
}

void pg_crowd_near_close(pg_crowd_near *self) {
    if (self->pool) pg_pool_close(self->pool);
}
