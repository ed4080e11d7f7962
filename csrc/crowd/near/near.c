/* Chooses the attempts. In a round each thread makes one, and the calling thread then takes in
 * their strings in order. Choices are drawn from a fixed series of numbers. So under an effort,
 * where the number of attempts in a round is fixed and the clock is not looked at, a run is the
 * beginning of every run that has more effort. */
#include "crowd/near/near.h"

#include "crowd/draw.h"
#include "crowd/exact/family.h"
#include "crowd/near/greedy.h"
#include "rules/bit_replay.h"

enum { ATTEMPTS_UNDER_EFFORT = 2, ROUND_WORK = 256 };

static size_t draw(pg_crowd_near *self, uint64_t choices) {
    return pg_draw_below(&self->styles.draws, choices);
}

/* Makes a string the current one, up to where it first finishes, and offers it to the budget. */
static bool take_string(pg_crowd_near *self, const uint8_t *keys, size_t length) {
    pg_budget *budget = self->problem->budget;
    const pg_crowd *crowd = self->problem->crowd;
    pg_string *current = &self->current;
    size_t former_length = current->length;
    current->length = 0;
    /* It is offered whole first, since a limit may come while a large crowd plays it. */
    if (!pg_string_append(budget, current, keys, length) ||
        !pg_offer_copy(budget, current->keys, length))
        return false;
    pg_player *player = self->player;
    pg_player_restart(player);
    uint64_t walked = 0;
    pg_replay_cost cost = pg_replay_cost_of(crowd->members);
    double closing = cost.once;
    for (current->length = 0; !pg_player_has_finished(player); current->length++) {
        assert(current->length < length);
        if (!pg_player_press(player, current->keys + current->length, 1)) return false;
        walked += player->count;
        closing +=
            cost.each_key + cost.each_walker * (double)pg_min(player->count, cost.most_walkers);
    }
    self->meeting_cell = crowd->cells[player->set[0]];
    self->work += 2 * walked;
    self->narrowest_work = (32 * current->length + 3 * walked) * crowd->graph.keys;
    if (!former_length || current->length < former_length) {
        self->fruitful_work = self->work;
        /* The answer must still be replayed and marked, within the time limit. */
        if (budget->options->approximate) budget->closing = closing;
    }
    return pg_offer_copy(budget, current->keys, current->length);
}

/* An exact method may come upon a string too. */
static bool another_has_done_better(const pg_crowd_near *self) {
    const pg_best *best = &self->problem->budget->best;
    return best->keys && (!self->current.length || best->length < self->current.length);
}

static bool adopt_best(pg_crowd_near *self) {
    const pg_best *best = &self->problem->budget->best;
    if (!take_string(self, best->keys, best->length)) return false;
    self->whole_length = self->current.length;
    return true;
}

/* It is tried again with more patience, for as long as there is no string at all. */
static bool greedy_is_due(const pg_crowd_near *self) {
    if (!self->greedy_pairs || self->current.length) return false;
    return !self->work || 16 * self->greedy_pairs <= self->work;
}

static bool try_greedily(pg_crowd_near *self) {
    pg_budget *budget = self->problem->budget;
    pg_budget part;
    pg_budget_open_within(&part, budget, true);
    pg_string string = {0};
    pg_result result =
        pg_finish_greedily(&part, &self->problem->bounds, (size_t)self->greedy_pairs, &string);
    if (result == PG_FOUND && take_string(self, string.keys, string.length))
        self->whole_length = self->current.length;
    self->greedy_pairs = result == PG_DECLINED ? 4 * pg_max(self->greedy_pairs, part.work / 64) : 0;
    self->work += part.work + ROUND_WORK;
    pg_budget_close(&part);
    return !pg_failed(budget);
}

/* That much work, or what fits into half the time that is left. */
static uint64_t within_time(const pg_crowd_near *self, uint64_t work) {
    const pg_budget *budget = self->problem->budget;
    if (budget->options->effort || budget->options->timeout <= 0 || self->seconds <= 0) return work;
    double left = pg_seconds_left(budget);
    double fits = 0.5 * left * (double)self->work / self->seconds;
    bool is_worth_a_round = fits > (double)budget->tuning->crowd_near_first_work;
    return is_worth_a_round && fits < (double)work ? (uint64_t)fits : work;
}

/* The work of one wide backward beam along the current string, or 0 if it could not be wide. */
static uint64_t wide_beam_work(const pg_crowd_near *self) {
    const pg_tuning *tuning = self->problem->budget->tuning;
    uint64_t each_set = pg_back_beam_set_work(self->problem->crowd) * self->current.length;
    if (each_set * PG_BLOCK_SETS / 2 > tuning->wide_beam_most_work) return 0;
    return pg_min(each_set * tuning->wide_beam_sets, tuning->wide_beam_most_work);
}

static bool asks_for_a_reset_word(const pg_crowd *crowd) {
    bool is_one_automaton = !crowd->members->boards && crowd->flocks == 1;
    return is_one_automaton && crowd->is_monotone && 2 * crowd->count >= crowd->graph.states;
}

/* For a reset word a wide backward beam is far the best, though a narrow one loses to the other
 * styles. So a wide one gets a try long before the beams have grown to its size. */
static bool wide_beam_is_due(const pg_crowd_near *self) {
    const pg_budget *budget = self->problem->budget;
    if (self->has_tried_wide_beam || !budget->options->approximate) return false;
    if (!asks_for_a_reset_word(self->problem->crowd)) return false;
    /* Its positions are cheap but many, and they would use up a small effort to no end. */
    uint64_t positions = budget->tuning->wide_beam_sets * self->current.length;
    if (budget->options->effort && budget->stats.states < positions / 2) return false;
    uint64_t work = wide_beam_work(self);
    return work && work <= self->work * budget->tuning->wide_beam_haste;
}

static void plan_whole(pg_crowd_near *self, pg_attempt *attempt) {
    attempt->end = self->current.length;
    if (self->whole_length) {
        attempt->longest = self->whole_length - 1;
    } else {
        /* The bound says little about the length, so later beams may go further. */
        uint64_t bound = self->problem->budget->best.lower_bound;
        attempt->longest = (size_t)((bound + 16) * (4 + self->styles.wholes / 2));
        if (attempt->end) attempt->longest = (size_t)pg_min(attempt->longest, attempt->end);
    }
    if (wide_beam_is_due(self)) {
        self->has_tried_wide_beam = true;
        attempt->style = PG_BACKWARD_STYLE;
        /* It is likely to end long before the current string does, and so to need less time. */
        attempt->work = 4 * within_time(self, wide_beam_work(self) / 4);
    } else {
        attempt->style = pg_style_for_whole(&self->styles, attempt);
        if (self->problem->crowd->finish == PG_MEET)
            attempt->meets_far_off = draw(self, 100) < attempt->budget.tuning->far_meeting_percent;
    }
    attempt->work_per_key = attempt->work / (attempt->longest + 1);
}

/* A stretch may be replaced by other keys that are just as many, since a shorter string is often
 * found only from there. */
static void plan_stretch(pg_crowd_near *self, pg_attempt *attempt) {
    size_t length = self->current.length;
    uint64_t shortest = attempt->budget.tuning->stretch_fewest_keys;
    size_t scale = pg_draw_scale(&self->styles.draws, length / shortest + 1);
    size_t size = (size_t)pg_min(shortest * scale, length);
    /* The ends get their share, though fewer places lie around them. */
    size_t middle = draw(self, length);
    attempt->begin = (size_t)pg_min(middle - pg_min(middle, size / 2), length - size);
    if (!self->problem->crowd->is_monotone) attempt->begin = length - size;
    attempt->end = attempt->begin + size;
    attempt->longest = size;
    attempt->style = pg_style_for_stretch(&self->styles, attempt);
    attempt->work_per_key = attempt->work / size;
}

static void draw_seed(pg_crowd_near *self, pg_attempt *attempt) {
    attempt->seed = (uint64_t)draw(self, UINT32_MAX) << 32;
}

static void plan_edits(pg_crowd_near *self, pg_attempt *attempt) {
    attempt->shortest = (size_t)self->problem->budget->best.lower_bound;
    draw_seed(self, attempt);
    attempt->shakes_first = self->edits_are_stuck;
    attempt->work_per_key = attempt->work / self->current.length;
}

static const struct {
    void (*plan)(pg_crowd_near *self, pg_attempt *attempt);
    void (*run)(pg_attempt *attempt);
} KINDS[PG_ATTEMPT_KINDS] = {
    [PG_WHOLE] = {plan_whole, pg_stretch_run},       [PG_STRETCH] = {plan_stretch, pg_stretch_run},
    [PG_EDITS] = {plan_edits, pg_edits_run},         [PG_WANDERING] = {draw_seed, pg_wander},
    [PG_SHORTCUTS] = {draw_seed, pg_find_shortcuts},
};

static bool is_under_share(const pg_crowd_near *self, pg_attempt_kind kind, uint64_t percent) {
    return 100 * self->work_of[kind] < percent * self->work;
}

/* Edits get a small share of the work, or all but such a share while the best string is theirs. */
static bool edits_are_due(const pg_crowd_near *self) {
    const pg_budget *budget = self->problem->budget;
    if (!self->current.length || self->edits_lack_memory) return false;
    if (self->styles.wholes < budget->tuning->edit_after_beams) return false;
    uint64_t percent = budget->tuning->edit_percent;
    if (self->edits_lead) percent = 100 - percent;
    return is_under_share(self, PG_EDITS, percent) &&
           pg_edits_suit(budget, self->problem->crowd, self->current.length);
}

/* Stretches get a share of the work that goes to beams. But each must first follow the string
 * backward from every state, and they wait while that alone would be most of their cost. */
static bool stretches_are_due(const pg_crowd_near *self) {
    if (!self->current.length || !pg_styles_have_opened(&self->styles)) return false;
    uint64_t setting_up = (uint64_t)self->problem->crowd->graph.states * self->current.length / 4;
    uint64_t percent = self->problem->budget->tuning->stretch_percent;
    uint64_t beam_work = self->work - self->work_of[PG_EDITS];
    beam_work -= self->work_of[PG_SHORTCUTS] + self->work_of[PG_WANDERING];
    return 100 * self->work_of[PG_STRETCH] < percent * beam_work && 32 * setting_up < self->work;
}

static bool wandering_is_due(const pg_crowd_near *self) {
    return !self->current.length &&
           is_under_share(self, PG_WANDERING, self->problem->budget->tuning->wander_percent);
}

/* They serve where a stretch cannot keep the keys after it. */
static bool shortcuts_are_due(const pg_crowd_near *self) {
    if (!self->current.length || self->problem->crowd->is_monotone) return false;
    return is_under_share(self, PG_SHORTCUTS, self->problem->budget->tuning->shortcut_percent);
}

static pg_attempt_kind next_kind(const pg_crowd_near *self) {
    if (wandering_is_due(self)) return PG_WANDERING;
    if (shortcuts_are_due(self)) return PG_SHORTCUTS;
    if (edits_are_due(self)) return PG_EDITS;
    if (stretches_are_due(self)) return PG_STRETCH;
    return PG_WHOLE;
}

/* A beam gets a part of all the work so far, and one for a stretch a small part of that. Edits get
 * as much again as all so far, since what they learn about the walkers is lost between attempts. */
static uint64_t work_to_grant(pg_crowd_near *self, pg_attempt_kind kind) {
    const pg_tuning *tuning = self->problem->budget->tuning;
    uint64_t part = kind == PG_EDITS ? self->work : self->work / tuning->crowd_near_beam_divisor;
    uint64_t work = within_time(self, tuning->crowd_near_first_work + self->narrowest_work + part);
    if (kind != PG_STRETCH) return work;
    return tuning->crowd_near_first_work + (work >> (4 + draw(self, 4)));
}

static void plan_round(pg_crowd_near *self, pg_attempt_kind kind, uint64_t work) {
    pg_budget *budget = self->problem->budget;
    uint64_t effort = (self->problem->effort - budget->stats.states) / self->attempt_count;
    for (size_t i = 0; i < self->attempt_count; i++) {
        pg_attempt *attempt = &self->attempts[i];
        *attempt = (pg_attempt){.kind = kind,
                                .bounds = &self->problem->bounds,
                                .base = &self->current,
                                .meeting_cell = self->meeting_cell,
                                .work = work,
                                .effort = effort};
        pg_budget_open_within(&attempt->budget, budget, true);
        KINDS[kind].plan(self, attempt);
    }
}

typedef struct {
    const pg_attempt *winner; /* with the shortest string, or NULL */
    uint64_t work;
    bool lacked_memory; /* every attempt did */
} round_outcome;

static round_outcome sum_up(pg_crowd_near *self) {
    round_outcome outcome = {.lacked_memory = true};
    for (size_t i = 0; i < self->attempt_count; i++) {
        const pg_attempt *attempt = &self->attempts[i];
        if (attempt->has_found &&
            (!outcome.winner || attempt->string.length < outcome.winner->string.length))
            outcome.winner = attempt;
        outcome.work = pg_max(outcome.work, attempt->budget.work + ROUND_WORK);
        outcome.lacked_memory &= attempt->budget.status == PG_OUT_OF_MEMORY;
        self->problem->budget->stats.states += attempt->budget.stats.states;
    }
    return outcome;
}

static void keep_accounts(pg_crowd_near *self, pg_attempt_kind kind, round_outcome outcome,
                          uint64_t granted) {
    const pg_tuning *tuning = self->problem->budget->tuning;
    self->work += outcome.work;
    self->work_of[kind] += outcome.work;
    if (kind == PG_EDITS) {
        self->edits_are_stuck = !outcome.winner;
        self->edits_lack_memory = outcome.lacked_memory;
    }
    /* Beams that leave nearly all of a large grant unused are as wide as they can be. */
    bool are_widest = granted > tuning->crowd_near_large_work && outcome.work < granted / 16;
    if (kind == PG_WHOLE && (outcome.lacked_memory || are_widest)) self->hopeless_rounds++;
    self->is_done = self->hopeless_rounds == tuning->crowd_near_hopeless_rounds;
}

static void take_winner(pg_crowd_near *self, const pg_attempt *winner) {
    const pg_budget *budget = self->problem->budget;
    size_t length = winner->string.length;
    if (length < budget->best.length) self->edits_lead = winner->kind == PG_EDITS;
    if (winner->kind == PG_WHOLE) {
        self->styles.champion = winner->style;
        self->whole_length = length;
    }
    if (!self->current.length || length <= self->current.length)
        take_string(self, winner->string.keys, length);
}

static bool make_attempts(pg_crowd_near *self) {
    pg_budget *budget = self->problem->budget;
    pg_attempt_kind kind = next_kind(self);
    uint64_t work = work_to_grant(self, kind);
    plan_round(self, kind, work);
    bool pays_for_threads = work >= budget->tuning->crowd_near_thread_work;
    pg_pool_round(self->pool, pays_for_threads && pg_thread_count(budget) > 1);
    round_outcome outcome = sum_up(self);
    keep_accounts(self, kind, outcome, work);
    if (outcome.winner) take_winner(self, outcome.winner);
    for (size_t i = 0; i < self->attempt_count; i++) {
        pg_budget *part = &self->attempts[i].budget;
        pg_budget_close(part);
        if (part->status == PG_OUT_OF_EFFORT) pg_fail(budget, PG_OUT_OF_EFFORT);
    }
    return pg_poll(budget);
}

static void run_attempt(void *context, size_t shard, bool is_caller) {
    pg_attempt *attempt = &((pg_crowd_near *)context)->attempts[shard];
    attempt->budget.may_poll = is_caller;
    KINDS[attempt->kind].run(attempt);
}

static size_t attempts_in_a_round(const pg_budget *budget) {
    if (!budget->options->approximate) return 1;
    return budget->options->effort ? ATTEMPTS_UNDER_EFFORT : pg_thread_count(budget);
}

static bool begin(pg_crowd_near *self) {
    pg_budget *budget = self->problem->budget;
    const pg_crowd *crowd = self->problem->crowd;
    self->attempt_count = attempts_in_a_round(budget);
    self->attempts = pg_alloc_zeroed(budget, self->attempt_count, sizeof *self->attempts);
    if (self->attempts) self->pool = pg_pool_open(budget, self->attempt_count, run_attempt, self);
    self->styles.champion = PG_FIRST_CHAMPION;
    self->meeting_cell = crowd->cells[crowd->first[0]];
    self->greedy_pairs = crowd->is_monotone ? budget->tuning->greedy_first_pairs : 0;
    return self->pool;
}

bool pg_crowd_near_round(pg_crowd_near *self) {
    if (!self->pool && !begin(self)) return false;
    double began = pg_clock();
    if (another_has_done_better(self) && !adopt_best(self)) return false;
    bool goes_on = greedy_is_due(self) ? try_greedily(self) : make_attempts(self);
    self->seconds += pg_clock() - began;
    return goes_on;
}

void pg_crowd_near_close(pg_crowd_near *self) {
    if (self->pool) pg_pool_close(self->pool);
}
