/* A* on the bound proves the length; a depth-first walk in key order then finds the smallest string
 * of that length.
 *
 * A position's estimate is its depth plus its bound. Positions wait in one stack for each estimate,
 * and enter the store only when they are taken, which is when their depth is known to be the least.
 * Stacks make the search dive, so that it finishes without trying all of the last estimate, which
 * on open boards can be nearly the whole space. */
#include <string.h>

#include "engines.h"
#include "store.h"

/* The number stored with a position is twice its depth, plus one once the walk has entered it. */
enum { ENTERED = 1 };

typedef struct {
    pg_budget *budget;
    const pg_space *space;
    pg_store depths;
    pg_list *stacks; /* by estimate, from the first position's bound on */
    size_t stack_count, least;
    size_t steps;
} search;

static bool add_stacks(search *self, size_t count) {
    pg_list *stacks = pg_alloc_zeroed(self->budget, count, sizeof *stacks);
    if (!stacks) return false;
    if (self->stacks) memcpy(stacks, self->stacks, self->stack_count * sizeof *stacks);
    pg_free(self->budget, self->stacks);
    self->stacks = stacks;
    self->stack_count = count;
    return true;
}

PG_INLINE bool push(search *self, size_t estimate, const uint32_t *states, size_t fixed) {
    size_t at = estimate - self->least, words = pg_words(self->space, fixed);
    if (PG_RARELY(at >= self->stack_count) && !add_stacks(self, 2 * at + 16)) return false;
    pg_list *stack = &self->stacks[at];
    if (!pg_list_reserve(self->budget, stack, words)) return false;
    pg_pack(self->space, states, stack->at + stack->length, fixed);
    pg_store_prefetch(&self->depths, stack->at + stack->length, words);
    stack->length += words;
    return true;
}

/* Takes all positions of one estimate. PG_NONE if none finishes. */
PG_INLINE pg_result drain(search *self, size_t estimate, uint64_t most, size_t fixed) {
    pg_budget *budget = self->budget;
    const pg_space *space = self->space;
    size_t words = pg_words(space, fixed), at = estimate - self->least;
    uint32_t from[PG_MAX_WALKERS], to[PG_MAX_WALKERS];
    while (self->stacks[at].length) {
        if (!pg_store_reserve(budget, &self->depths, 1) ||
            !pg_tick(budget, space->keys * pg_count(space, fixed)))
            return PG_FAILED;
        pg_list *stack = &self->stacks[at];
        const uint64_t *position = stack->at + (stack->length -= words);
        if (stack->length >= 8 * words)
            pg_store_prefetch(&self->depths, position - 8 * words, words);
        pg_unpack(space, position, from, fixed);
        size_t depth = estimate - pg_bound(space, from, fixed);
        if (!pg_store_put(&self->depths, position, 2 * (uint64_t)depth, false, words)) continue;
        if (++budget->stats.states > most) return PG_DECLINED;
        if (depth == estimate && pg_finished(space, from, fixed)) return PG_FOUND;
        for (size_t key = space->keys; key-- > 0;) {
            if (!pg_step(space, from, key, to, fixed)) continue;
            uint32_t bound = pg_bound(space, to, fixed);
            if (bound != PG_FAR && !push(self, depth + 1 + bound, to, fixed)) return PG_FAILED;
        }
    }
    pg_list_free(budget, &self->stacks[at]);
    return PG_NONE;
}

static pg_result prove_length(search *self, uint64_t patience) {
    /* A dive may finish at any moment, so it is given far longer than a string of failures is. */
    enum { DIVE = 1 << 21 };
    uint64_t most = patience < UINT64_MAX - DIVE ? patience + DIVE : patience;
    self->least = pg_bound(self->space, self->space->first, 0);
    if (!push(self, self->least, self->space->first, 0)) return PG_FAILED;
    for (self->steps = self->least; self->steps - self->least < self->stack_count; self->steps++) {
        if (!self->stacks[self->steps - self->least].length) continue;
        pg_prove(self->budget, self->steps);
        if (self->budget->stats.states > patience) return PG_DECLINED;
        pg_result result = PG_SPECIALISED(self->space, drain, self, self->steps, most);
        if (result != PG_NONE) return result;
    }
    return PG_NONE;
}

/* Every position whose estimate is under `steps` has its least depth in the store, and any other
 * that fits can have only one depth. So the walk need enter no position twice. */
PG_INLINE bool walk(search *self, uint64_t *path, uint8_t *keys, size_t fixed) {
    const pg_space *space = self->space;
    size_t words = pg_words(space, fixed), depth = 0, key = 0;
    uint32_t from[PG_MAX_WALKERS], to[PG_MAX_WALKERS];
    pg_pack(space, space->first, path, fixed);
    while (depth < self->steps) {
        if (!pg_store_reserve(self->budget, &self->depths, 1) ||
            !pg_tick(self->budget, space->keys * pg_count(space, fixed)))
            return false;
        uint64_t *next = path + (depth + 1) * words, number = 2 * (uint64_t)(depth + 1);
        size_t left = self->steps - depth - 1;
        pg_unpack(space, next - words, from, fixed);
        for (; key < space->keys; key++) {
            if (!pg_step(space, from, key, to, fixed) || pg_bound(space, to, fixed) > left ||
                (left == 0 && !pg_finished(space, to, fixed)))
                continue;
            pg_pack(space, to, next, fixed);
            uint64_t known = pg_store_get(&self->depths, next, words);
            if (known == number || known == PG_ABSENT) break;
        }
        if (key < space->keys) {
            self->budget->stats.states +=
                pg_store_put(&self->depths, next, number | ENTERED, true, words);
            keys[depth++] = (uint8_t)key;
            key = 0;
        } else {
            key = (size_t)keys[--depth] + 1;
        }
    }
    return true;
}

pg_result pg_guided(pg_budget *budget, const pg_space *space, uint64_t patience, pg_moves *moves) {
    search self = {.budget = budget, .space = space};
    if (!pg_store_open(budget, &self.depths, space->words, space->bits, true)) return PG_FAILED;
    pg_result result = prove_length(&self, patience);
    for (size_t at = 0; at < self.stack_count; at++) pg_list_free(budget, &self.stacks[at]);
    pg_free(budget, self.stacks);
    if (result == PG_FOUND) {
        uint64_t *path = pg_alloc(budget, self.steps + 1, space->words * sizeof *path);
        if (!path || !pg_moves_alloc(budget, moves, self.steps) ||
            !PG_SPECIALISED(space, walk, &self, path, moves->keys))
            return PG_FAILED;
    }
    pg_store_close(budget, &self.depths);
    return result;
}
