/* The course of the band sweep, which band.h explains. */
#include "few/sweep/band.h"

#include "base/pool.h"
#include "few/near/beam.h"
#include "few/sweep/band_plan.h"
#include "few/sweep/cellset.h"

/* The slots of `failures`, for an index of 12 bits. */
enum { FAILURES = 4096 };
/* If a beam wider than this finds no string, the sweep gives up even where it was asked for. */
enum { LAST_BLIND_WIDTH = 8 };

typedef struct {
    pg_budget *budget;
    const pg_space *space;
    const pg_bounds *bounds;
    pg_band_plan plan;
    size_t apart;           /* the slices whose t is a multiple of this are kept */
    uint32_t *number_of[2]; /* in the slices of even and of odd t; 0 before a state has joined */
    uint64_t *failures;     /* positions from which the way on has been tried, with their t */
    size_t t, shards;       /* the slice that is being made, and the threads that share it */
} band_sweep;

static size_t bytes_of(const pg_slice *slice) {
    return (slice->count + 1) * (pg_slice_stride(slice) + sizeof *slice->states) + slice->gap +
           PG_CACHE_LINE;
}

/* Lists a slice's states: those of the one before that are still in the band, and the new ones. */
static void open_slice(band_sweep *self, size_t t, uint8_t *memory, const uint32_t **joining) {
    const pg_band_plan *plan = &self->plan;
    pg_slice *slice = &plan->slices[t];
    slice->sets = pg_aligned(memory);
    memset(slice->sets, 0, pg_slice_stride(slice) + slice->gap);
    slice->states = (uint32_t *)(void *)pg_slice_set(slice, slice->count + 1);
    uint32_t count = 0;
    for (size_t at = 0; t && at < slice[-1].count; at++) {
        uint32_t state = slice[-1].states[at];
        slice->states[count] = state;
        count += plan->from_first[plan->leader][state] + t <= plan->limit;
    }
    size_t joiners = slice->count - count;
    memcpy(slice->states + count, *joining, joiners * sizeof **joining);
    *joining += joiners;
    for (uint32_t at = 0; at < slice->count; at++)
        self->number_of[t % 2][slice->states[at]] = at + 1;
}

/* Whether slice `t` holds a position. `number_of` must be up to date for it. */
static bool holds(const band_sweep *self, size_t t, const uint32_t *states) {
    const pg_band_plan *plan = &self->plan;
    const pg_slice *slice = &plan->slices[t];
    uint32_t a = states[plan->leader];
    uint32_t b = states[!plan->leader];
    uint32_t number = self->number_of[t % 2][a];
    if (!number || number > slice->count || slice->states[number - 1] != a ||
        plan->from_first[!plan->leader][b] == PG_FAR)
        return false;
    uint32_t bit = pg_band_bit(plan, b);
    return bit / 8 >= slice->first && bit / 8 < slice->end &&
           has_bit(pg_slice_set(slice, number), bit - 8 * slice->first);
}

/* One thread's part of a slice: a pg_job. States lie in the order of their distance to the goal,
 * so nearly all the sets that a part reads were made by the same thread. */
static void make_part(void *context, size_t shard, bool is_caller) {
    const band_sweep *self = context;
    const pg_slice *slice = &self->plan.slices[self->t];
    pg_slice_maker *make = pg_make_slice_portable;
#if PG_WITH_AVX2
    if (pg_use_avx2(self->budget)) make = pg_make_slice_avx2;
#endif
    size_t end = slice->count * (shard + 1) / self->shards;
    size_t most = (1 << 20) / pg_slice_stride(slice) + 1;
    for (size_t at = slice->count * shard / self->shards; at < end; at += most) {
        size_t count = pg_min(most, end - at);
        make(&self->plan.rules, slice - 1, self->number_of[1 - self->t % 2], slice, at, count);
        if (!pg_go_on(self->budget, is_caller, count * pg_slice_stride(slice) / 16)) return;
    }
}

/* Makes slices until one holds the first position, and returns its t. It returns SIZE_MAX if the
 * budget fails. */
static size_t make_slices(band_sweep *self, pg_pool *pool) {
    pg_budget *budget = self->budget;
    const pg_band_plan *plan = &self->plan;
    /* The slices that are not kept take turns in two buffers. */
    size_t passing = 0, kept = 0;
    for (size_t t = 0; t <= plan->limit; t++) {
        if (t % self->apart)
            passing = pg_max(passing, bytes_of(&plan->slices[t]));
        else
            kept += bytes_of(&plan->slices[t]);
    }
    uint8_t *memory = pg_alloc(budget, 2 * passing + kept, 1);
    if (!memory) return SIZE_MAX;
    uint8_t *unused = memory + 2 * passing;
    const uint32_t *joining = plan->joining;
    for (size_t t = 0;; t++) {
        assert(t <= plan->limit); /* The beam's string lies in the band. */
        pg_slice *slice = &plan->slices[t];
        open_slice(self, t, t % self->apart ? memory + t % 2 * passing : unused, &joining);
        if (t % self->apart == 0) unused += bytes_of(slice);
        self->t = t;
        if (t == 0) {
            /* With no key left, the leader is on its goal, and wins only if the follower is too. */
            uint8_t *wins = pg_slice_set(slice, 1);
            memset(wins, 0, pg_slice_stride(slice));
            add_bit(wins, plan->goal_bit - 8 * slice->first);
        } else {
            pg_pool_round(pool, bytes_of(slice) >= budget->tuning->band_thread_slice_bytes);
        }
        if (pg_failed(budget)) return SIZE_MAX;
        budget->stats.states += slice->count;
        pg_prove(budget, t);
        if (holds(self, t, self->space->first)) return t;
    }
}

/* Finds the smallest keys that lead from `states`, with t keys left, into the kept slice `target`,
 * and moves `states` there. It tries them all, depth first. */
// NOLINTNEXTLINE(misc-no-recursion): it goes `apart` deep at most.
static bool lead_on(band_sweep *self, uint32_t *states, size_t t, size_t target, uint8_t *keys) {
    if (t == target) return holds(self, t, states);
    uint64_t position = (uint64_t)states[0] << 40 | (uint64_t)states[1] << 16 | t % 65536;
    uint64_t *failure = &self->failures[position * 0x9e3779b97f4a7c15 >> 52];
    if (*failure == position) return false;
    for (size_t key = 0; key < PG_DIRECTIONS; key++) {
        uint32_t next[2];
        if (!pg_step(self->space, states, key, next, 2) || pg_bound(self->bounds, next, 2) >= t ||
            !lead_on(self, next, t - 1, target, keys + 1))
            continue;
        *keys = (uint8_t)key;
        states[0] = next[0];
        states[1] = next[1];
        return true;
    }
    *failure = position;
    return false;
}

static pg_result read_keys(band_sweep *self, size_t length) {
    uint8_t *keys = pg_alloc(self->budget, length, 1);
    uint32_t states[2] = {self->space->first[0], self->space->first[1]};
    for (size_t t = length, target; keys && t > 0; t = target) {
        target = (t - 1) / self->apart * self->apart;
        const pg_slice *kept = &self->plan.slices[target];
        for (uint32_t at = 0; at < kept->count; at++)
            self->number_of[target % 2][kept->states[at]] = at + 1;
        bool found = lead_on(self, states, t, target, keys + length - t);
        assert(found);
        (void)found;
        if (!pg_tick(self->budget, kept->count + 1024)) return PG_FAILED;
    }
    return pg_found(self->budget, keys, length);
}

/* A shorter limit makes every slice thinner, so wider beams are run while they cost little beside
 * the sweep. Leaves a plan, or none if no beam finds a string. False if the budget fails. */
static bool make_plan(band_sweep *self, const pg_problem *problem, bool in_any_case) {
    pg_budget *budget = self->budget;
    for (size_t width = (size_t)budget->tuning->first_beam;; width *= 4) {
        if (!pg_try_beam(problem, width)) return false;
        if (!budget->best.keys) {
            if (width > LAST_BLIND_WIDTH || !in_any_case) return true;
            continue;
        }
        if (!pg_band_make_plan(problem, &self->plan, in_any_case)) return false;
        uint64_t next_beam = 4 * (uint64_t)width * budget->best.length;
        uint64_t affordable = self->plan.bytes / budget->tuning->band_bytes_per_beam_state;
        if (!self->plan.is_worthwhile || affordable < next_beam || 4 * width > PG_WIDEST_BEAM)
            return true;
    }
}

/* A guess like the sweep's, which spares long corridors the beam and the plan. */
static bool might_pay(const pg_problem *problem) {
    const pg_tuning *tuning = problem->budget->tuning;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < 2; i++) {
        size_t distance = problem->bounds->solo[i].distance[problem->space->first[i]];
        least = (size_t)pg_min(least, detour_of(problem->boards[i].penguin, distance));
    }
    return least / tuning->band_guess_divisor <= tuning->band_slices_per_state;
}

static pg_result solve(const pg_problem *problem, pg_patience patience) {
    (void)patience;
    pg_budget *budget = problem->budget;
    band_sweep self = {.budget = budget, .space = problem->space, .bounds = problem->bounds};
    bool was_asked_for = budget->options->engine == PG_SWEEP;
    if (!CELLSET_WORKS || !(was_asked_for || might_pay(problem))) return PG_DECLINED;
    self.failures = pg_alloc_zeroed(budget, FAILURES, sizeof *self.failures);
    if (!self.failures || !make_plan(&self, problem, was_asked_for)) return PG_FAILED;
    const pg_band_plan *plan = &self.plan;
    /* The kept slices should take no more memory than the tables do. */
    const pg_tuning *tuning = budget->tuning;
    uint64_t states = (uint64_t)self.space->tables[0].states + self.space->tables[1].states;
    uint64_t fair = tuning->band_kept_bytes_per_state * (states + (1 << 15));
    self.apart = (size_t)pg_min(plan->bytes / pg_max(fair, 1) + 1, tuning->band_most_apart);
    pg_result result = PG_DECLINED;
    if (plan->slices && plan->bytes < SIZE_MAX / 4 &&
        pg_allows(budget, (size_t)(2 * plan->bytes / self.apart))) {
        for (size_t i = 0; i < 2; i++)
            self.number_of[i] =
                pg_alloc_zeroed(budget, (size_t)plan->rules.leader->states + 1, sizeof(uint32_t));
        bool is_large = plan->bytes >= tuning->band_thread_bytes;
        self.shards = is_large ? pg_thread_count(budget) : 1;
        pg_pool *pool = pg_pool_open(budget, self.shards, make_part, &self);
        if (pg_failed(budget) || !pg_band_make_sets(problem, &self.plan)) return PG_FAILED;
        size_t length = make_slices(&self, pool);
        pg_pool_close(pool);
        result = length == SIZE_MAX ? PG_FAILED : read_keys(&self, length);
    }
    pg_free_since(budget, self.failures);
    return result;
}

const pg_method PG_BAND_METHOD = {
    "band sweep", PG_SWEEP, .needs = PG_TWO_WALKERS | PG_NO_JOINT_RULE | PG_STEPS_TO_NEIGHBOURS,
    PG_USES_BOUNDS, solve};
