/* Counts the shortest strings, exactly.
 *
 * A breadth-first pass lists the positions that fit within the known length. A pass back then gives
 * each the number of ways on to a finish: the sum over its keys, not over its distinct successors.
 */
#include "base/store.h"
#include "base/tally.h"
#include "few/plan.h"

typedef struct {
    pg_budget *budget;
    const pg_space *space;
    const pg_bounds *bounds;
    size_t steps;
    pg_list queue;
    pg_store indices;    /* into the queue */
    size_t *level_start; /* [steps + 2] */
} listing;

PG_INLINE bool enqueue(listing *self, const uint32_t *states, size_t fixed) {
    size_t words = pg_words(self->space, fixed);
    if (!pg_list_reserve(self->budget, &self->queue, words) ||
        !pg_store_reserve(self->budget, &self->indices, 1))
        return false;
    uint64_t *position = self->queue.at + self->queue.length;
    pg_pack(self->space, states, position, fixed);
    if (pg_store_put(&self->indices, position, self->indices.count, false, words))
        self->queue.length += words;
    return true;
}

PG_INLINE bool list_levels(listing *self, size_t fixed) {
    const pg_space *space = self->space;
    uint32_t from[PG_MAX_WALKERS], to[PG_MAX_WALKERS];
    if (!enqueue(self, space->first, fixed)) return false;
    self->level_start[0] = 0;
    self->level_start[1] = 1;
    for (size_t depth = 0, head = 0; depth < self->steps; depth++) {
        for (; head < self->level_start[depth + 1]; head++) {
            pg_unpack(space, self->queue.at + head * pg_words(space, fixed), from, fixed);
            for (size_t key = 0; key < space->keys; key++)
                if (pg_step(space, from, key, to, fixed) &&
                    pg_bound(self->bounds, to, fixed) < self->steps - depth &&
                    !enqueue(self, to, fixed))
                    return false;
            if (!pg_tick(self->budget, space->keys * space->count)) return false;
        }
        self->level_start[depth + 2] = self->indices.count;
        self->budget->stats.states = self->indices.count;
    }
    return true;
}

/* Fills `level` from `later`, the tally of the next depth. */
PG_INLINE bool count_level(listing *self, size_t depth, pg_tally *level, const pg_tally *later,
                           size_t fixed) {
    pg_budget *budget = self->budget;
    const pg_space *space = self->space;
    size_t words = pg_words(space, fixed), end = self->level_start[depth + 1];
    uint32_t from[PG_MAX_WALKERS], to[PG_MAX_WALKERS];
    uint64_t packed[PG_MAX_WORDS];
    for (size_t index = self->level_start[depth]; index < end; index++) {
        if (!pg_tally_next(budget, level) || !pg_tick(budget, space->keys * space->count))
            return false;
        pg_unpack(space, self->queue.at + index * words, from, fixed);
        if (depth == self->steps && pg_finished(space, from, fixed) &&
            !pg_tally_finish(budget, level))
            return false;
        for (size_t key = 0; key < space->keys && depth < self->steps; key++) {
            if (!pg_step(space, from, key, to, fixed)) continue;
            pg_pack(space, to, packed, fixed);
            uint64_t next = pg_store_get(&self->indices, packed, words) - end;
            if (!pg_tally_step(budget, level, later, next)) return false;
        }
    }
    return true;
}

bool pg_count_shortest(const pg_problem *problem, size_t steps, pg_answer *answer) {
    pg_budget *budget = problem->budget;
    const pg_space *space = problem->space;
    listing self = {.budget = budget, .space = space, .bounds = problem->bounds, .steps = steps};
    self.level_start = pg_alloc(budget, steps + 2, sizeof *self.level_start);
    if (!self.level_start ||
        !pg_store_open(budget, &self.indices, space->words, space->bits, true) ||
        !PG_SPECIALISED(space, list_levels, &self))
        return false;
    pg_tally tallies[2] = {0};
    for (size_t depth = steps + 1; depth-- > 0;) {
        pg_tally *level = &tallies[depth % 2], *later = &tallies[1 - depth % 2];
        if (!pg_tally_begin(budget, level, later) ||
            !PG_SPECIALISED(space, count_level, &self, depth, level, later))
            return false;
    }
    return pg_tally_answer(budget, &tallies[0], answer);
}
