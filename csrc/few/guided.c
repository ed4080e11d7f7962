/* The guided search, which is A* with a bucket queue. It takes every puzzle, and has two parts.
 *
 * First A* finds the shortest length. A position's estimate is its depth plus its lower bound: no
 * string through it is shorter. Positions are expanded in the order of their estimates, so the
 * estimate at which one finishes is the shortest length. They wait in one stack for each estimate,
 * and enter the store only when they are taken, which is when their depth is known to be the least.
 * Stacks make the search dive, so that it finishes without trying all of the last estimate, which
 * on open boards can be nearly the whole space.
 *
 * A* finds some shortest string, but not the smallest. So a depth-first walk then tries the keys in
 * order, turning back wherever the estimate passes that length. The first string that it completes
 * is the answer. */
#include <string.h>

#include "base/store.h"
#include "few/method.h"

/* The number stored with a position is twice its depth, plus one once the walk has entered it. */
enum { ENTERED = 1 };
enum { BATCH = 16 };

typedef struct {
    pg_budget *budget;
    const pg_space *space;
    const pg_bounds *bounds;
    uint64_t *taken, *next; /* room for a batch, and for the successors of one position */
    pg_store depths;
    pg_list *stacks; /* by estimate, from the first position's bound on */
    size_t stack_count, least;
    size_t steps;
} astar;

static bool add_stacks(astar *self, size_t count) {
    pg_list *stacks = pg_alloc_zeroed(self->budget, count, sizeof *stacks);
    if (!stacks) return false;
    if (self->stacks) memcpy(stacks, self->stacks, self->stack_count * sizeof *stacks);
    pg_free(self->budget, self->stacks);
    self->stacks = stacks;
    self->stack_count = count;
    return true;
}

PG_INLINE bool push(astar *self, size_t estimate, const uint64_t *position, size_t words) {
    assert(estimate >= self->least && estimate >= self->steps);
    size_t at = estimate - self->least;
    if (PG_RARELY(at >= self->stack_count) && !add_stacks(self, 2 * at + 16)) return false;
    pg_list *stack = &self->stacks[at];
    if (!pg_list_reserve(self->budget, stack, words)) return false;
    pg_copy(stack->at + stack->length, position, words);
    stack->length += words;
    return true;
}

/* Finds where each key leads and the bound there, which is PG_FAR for a key of no use. Looking all
 * up before acting on any lets their cache misses overlap. */
PG_INLINE void look_ahead(const astar *self, const uint64_t *position, uint32_t *bounds,
                          size_t fixed) {
    const pg_space *space = self->space;
    uint64_t *next = self->next;
    size_t words = pg_words(space, fixed);
    uint32_t from[PG_MAX_WALKERS], to[PG_MAX_WALKERS];
    pg_unpack(space, position, from, fixed);
    for (size_t key = 0; key < space->keys; key++, next += words) {
        bounds[key] = PG_FAR;
        if (!pg_step(space, from, key, to, fixed)) continue;
        pg_pack(space, to, next, fixed);
        uint32_t bound = pg_bound(self->bounds, to, fixed);
        bounds[key] = pg_same(next, position, words) ? PG_FAR : bound;
    }
}

PG_INLINE bool finishes(const pg_space *space, const uint64_t *position, size_t fixed) {
    uint32_t states[PG_MAX_WALKERS];
    pg_unpack(space, position, states, fixed);
    return pg_finished(space, states, fixed);
}

/* Takes all positions of one estimate. PG_NONE if none finishes. */
PG_INLINE pg_result drain(astar *self, size_t estimate, uint64_t most, size_t fixed) {
    pg_budget *budget = self->budget;
    const pg_space *space = self->space;
    size_t words = pg_words(space, fixed), at = estimate - self->least;
    uint64_t *taken = self->taken, *next = self->next;
    uint32_t states[PG_MAX_WALKERS], bounds[PG_MAX_KEYS];
    uint64_t dives = budget->tuning->guided_dives * estimate;
    for (size_t batches = 0; self->stacks[at].length; batches++) {
        /* Taking one position at a time dives to a finish soonest. If that has not worked after a
         * while, a batch at a time is quicker, since its cache misses overlap. */
        pg_list *stack = &self->stacks[at];
        size_t length = (batches < dives ? 1 : BATCH) * words;
        if (length > stack->length) length = stack->length;
        stack->length -= length;
        for (size_t i = 0; i < length; i += words) {
            pg_copy(taken + i, stack->at + stack->length + i, words);
            pg_store_prefetch(&self->depths, taken + i, words);
        }
        if (!pg_store_reserve(budget, &self->depths, BATCH) ||
            !pg_tick(budget, length * space->keys * pg_count(space, fixed)))
            return PG_FAILED;
        for (const uint64_t *position = taken; position < taken + length; position += words) {
            if (pg_store_get(&self->depths, position, words) != PG_ABSENT) continue;
            pg_unpack(space, position, states, fixed);
            size_t depth = estimate - pg_bound(self->bounds, states, fixed);
            pg_store_put(&self->depths, position, 2 * (uint64_t)depth, false, words);
            budget->stats.states++;
            if (budget->stats.states > most) return PG_DECLINED;
            if (depth == estimate && pg_finished(space, states, fixed)) return PG_FOUND;
            look_ahead(self, position, bounds, fixed);
            for (size_t key = space->keys; key-- > 0;)
                if (bounds[key] != PG_FAR &&
                    !push(self, depth + 1 + bounds[key], next + key * words, words))
                    return PG_FAILED;
        }
    }
    pg_list_free(budget, &self->stacks[at]);
    return PG_NONE;
}

static pg_result prove_length(astar *self, pg_patience patience) {
    self->least = pg_bound(self->bounds, self->space->first, 0);
    if (self->least == PG_FAR) return PG_NONE;
    uint64_t first[PG_MAX_WORDS];
    pg_pack(self->space, self->space->first, first, 0);
    if (!push(self, self->least, first, self->space->words)) return PG_FAILED;
    for (self->steps = self->least; self->steps - self->least < self->stack_count; self->steps++) {
        if (!self->stacks[self->steps - self->least].length) continue;
        pg_prove(self->budget, self->steps);
        if (self->budget->stats.states > patience.to_begin_a_length) return PG_DECLINED;
        pg_result result = PG_SPECIALISED(self->space, drain, self, self->steps, patience.in_all);
        if (result != PG_NONE) return result;
    }
    return PG_NONE;
}

/* Every position whose estimate is under `steps` has its least depth in the store, and any other
 * that fits can have only one depth. So the walk need enter no position twice. */
PG_INLINE bool walk(astar *self, pg_list *untried, uint8_t *keys, size_t fixed) {
    pg_budget *budget = self->budget;
    const pg_space *space = self->space;
    size_t words = pg_words(space, fixed);
    uint64_t position[PG_MAX_WORDS], *next = self->next;
    uint32_t bounds[PG_MAX_KEYS];
    pg_pack(space, space->first, position, fixed);
    for (size_t depth = 0; depth < self->steps;) {
        /* An entry of `untried` is a position, and then a word with its depth and the key to it. */
        if (!pg_store_reserve(budget, &self->depths, 1) ||
            !pg_list_reserve(budget, untried, space->keys * (words + 1)) ||
            !pg_tick(budget, space->keys * pg_count(space, fixed)))
            return false;
        look_ahead(self, position, bounds, fixed);
        for (size_t key = space->keys; key-- > 0;) {
            if (bounds[key] == PG_FAR || depth + 1 + bounds[key] > self->steps) continue;
            pg_store_prefetch(&self->depths, next + key * words, words);
            pg_copy(untried->at + untried->length, next + key * words, words);
            untried->at[untried->length + words] = (uint64_t)(depth + 1) * PG_MAX_KEYS + key;
            untried->length += words + 1;
        }
        const uint64_t *way;
        uint64_t known;
        do {
            /* A* has shown that some string of this length finishes. */
            assert(untried->length > 0);
            untried->length -= words + 1;
            way = untried->at + untried->length;
            depth = (size_t)(way[words] / PG_MAX_KEYS);
            bool falls_short = depth == self->steps && !finishes(space, way, fixed);
            known = falls_short ? ENTERED : pg_store_get(&self->depths, way, words);
        } while (known != 2 * (uint64_t)depth && known != PG_ABSENT);
        pg_copy(position, way, words);
        keys[depth - 1] = (uint8_t)(way[words] % PG_MAX_KEYS);
        budget->stats.states +=
            pg_store_put(&self->depths, position, 2 * (uint64_t)depth + ENTERED, true, words);
    }
    return true;
}

static pg_result attempt(const pg_problem *problem, pg_patience patience) {
    pg_budget *budget = problem->budget;
    const pg_space *space = problem->space;
    astar self = {.budget = budget, .space = space, .bounds = problem->bounds};
    budget->stats.states = 0;
    self.taken = pg_alloc(budget, (BATCH + space->keys) * space->words, sizeof *self.taken);
    if (!self.taken || !pg_store_open(budget, &self.depths, space->words, space->bits, true))
        return PG_FAILED;
    self.next = self.taken + BATCH * space->words;
    pg_result result = prove_length(&self, patience);
    for (size_t at = 0; at < self.stack_count; at++) pg_list_free(budget, &self.stacks[at]);
    pg_free(budget, self.stacks);
    if (result == PG_FOUND) {
        pg_list untried = {0};
        uint8_t *keys = pg_alloc(budget, self.steps, 1);
        if (!keys || !PG_SPECIALISED(space, walk, &self, &untried, keys)) return PG_FAILED;
        pg_found(budget, keys, self.steps);
    }
    pg_store_close(budget, &self.depths);
    return result;
}

/* Pattern databases are stronger bounds, but cost time to build, and an easy puzzle does not need
 * them. So the search begins again with larger patterns each time that it has cost as much as they
 * will. */
static pg_result solve(const pg_problem *problem, pg_patience patience) {
    pg_budget *budget = problem->budget;
    for (size_t size = 2;; size++) {
        uint64_t work = pg_pattern_work(budget, problem->bounds, size);
        uint64_t cost = work / budget->tuning->pattern_positions_per_state;
        if (!work || cost > patience.in_all) return attempt(problem, patience);
        uint64_t states = cost + budget->tuning->states_before_patterns;
        bool has_no_bound =
            size == 2 && problem->space->finish == PG_MEET && !problem->bounds->lines;
        pg_result result =
            has_no_bound ? PG_DECLINED : attempt(problem, (pg_patience){states, states});
        if (result != PG_DECLINED) return result;
        if (!pg_add_patterns(budget, problem->bounds, size)) return PG_FAILED;
    }
}

const pg_method PG_GUIDED_METHOD = {"guided", PG_GUIDED, .needs = 0, PG_USES_BOUNDS, solve};
