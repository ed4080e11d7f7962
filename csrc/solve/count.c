/* Counts the shortest strings, exactly.
 *
 * A breadth-first pass lists the positions that fit within the known length. A pass back then gives
 * each the number of ways on to a finish: the sum over its keys, not over its distinct successors.
 * Most positions have none, and only the others get digits. */
#include <string.h>

#include "base/store.h"
#include "solve/solve.h"

typedef struct {
    pg_budget *budget;
    const pg_space *space;
    const pg_bounds *bounds;
    size_t steps;
    pg_list queue;
    pg_store indices;    /* into the queue */
    size_t *level_start; /* [steps + 2] */
} listing;

/* The numbers of one level. A word holds a 32-bit digit, so that sums can carry later. */
typedef struct {
    pg_list places; /* for each position, where its digits start; 0 if it has none */
    pg_list digits;
    size_t width;
} tally;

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
        self->budget->stats.states = self->level_start[depth + 2] = self->indices.count;
    }
    return true;
}

/* Adds `width` digits to the number of the level's latest position. */
static bool add(pg_budget *budget, tally *level, const uint64_t *digits, size_t width) {
    uint64_t *place = &level->places.at[level->places.length - 1];
    if (!*place) {
        if (!pg_list_reserve(budget, &level->digits, level->width)) return false;
        *place = level->digits.length;
        memset(level->digits.at + *place, 0, level->width * sizeof *digits);
        level->digits.length += level->width;
    }
    uint64_t *sum = level->digits.at + *place, carry = 0;
    for (size_t at = 0; at < level->width; at++) {
        carry += sum[at] + (at < width ? digits[at] : 0);
        sum[at] = carry & UINT32_MAX;
        carry >>= 32;
    }
    return pg_tick(budget, width);
}

/* Fills `level` from `later`, the tally of the next depth. */
PG_INLINE bool count_level(listing *self, size_t depth, tally *level, const tally *later,
                           size_t fixed) {
    static const uint64_t one = 1;
    pg_budget *budget = self->budget;
    const pg_space *space = self->space;
    size_t words = pg_words(space, fixed), end = self->level_start[depth + 1];
    uint32_t from[PG_MAX_WALKERS], to[PG_MAX_WALKERS];
    uint64_t packed[PG_MAX_WORDS];
    for (size_t index = self->level_start[depth]; index < end; index++) {
        if (!pg_list_push(budget, &level->places, 0) ||
            !pg_tick(budget, space->keys * space->count))
            return false;
        pg_unpack(space, self->queue.at + index * words, from, fixed);
        if (depth == self->steps && pg_finished(space, from, fixed) && !add(budget, level, &one, 1))
            return false;
        for (size_t key = 0; key < space->keys && depth < self->steps; key++) {
            if (!pg_step(space, from, key, to, fixed)) continue;
            pg_pack(space, to, packed, fixed);
            uint64_t next = pg_store_get(&self->indices, packed, words) - end;
            uint64_t place = next < later->places.length ? later->places.at[next] : 0;
            if (place && !add(budget, level, later->digits.at + place, later->width)) return false;
        }
    }
    return true;
}

/* The width at which sums of a level's numbers cannot overflow: one digit more than they use. */
static size_t width_after(const tally *level) {
    for (size_t top = level->width; top < level->digits.length; top += level->width)
        if (level->digits.at[top]) return level->width + 1;
    return level->width;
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
    tally tallies[2] = {{.width = 1}, {.width = 1}};
    for (size_t depth = steps + 1; depth-- > 0;) {
        tally *level = &tallies[depth % 2], *later = &tallies[1 - depth % 2];
        level->places.length = level->digits.length = 0;
        level->width = width_after(later);
        /* A first word that belongs to no number keeps the place 0 free to mean "none". */
        if (!pg_list_push(budget, &level->digits, 0) ||
            !PG_SPECIALISED(space, count_level, &self, depth, level, later))
            return false;
    }
    answer->length = tallies[0].digits.length ? tallies[0].width : 0;
    uint32_t *digits = answer->items = pg_alloc(budget, answer->length, sizeof *digits);
    if (!digits) return false;
    for (size_t at = 0; at < answer->length; at++)
        digits[at] = (uint32_t)tallies[0].digits.at[at + 1];
    return true;
}
