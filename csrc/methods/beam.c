/* A beam is a breadth-first search that keeps only the `width` most promising positions of each
 * level. So its cost grows with the length of the string, and not with the size of the space.
 *
 * It does not remember all that it has met, but only a fingerprint of each recent position, which a
 * later one may overwrite. That is enough to keep it from walking in circles. */
#include "methods/beam.h"

#include <string.h>

#include "base/store.h"

enum { REMEMBERED_LEVELS = 128 };

typedef struct {
    pg_budget *budget;
    const pg_bounds *bounds;
    size_t width, count;
    uint64_t *level, *successors, *scores;
    /* A link is the index of a position's parent in the level before, times PG_MAX_KEYS, plus the
     * key. */
    uint32_t *links;
    pg_list history; /* the links of each level, in room for `width` of them */
    uint32_t *recent;
    unsigned recent_shift;
} beam;

size_t pg_keep_lowest(uint64_t *scores, size_t count, size_t width) {
    enum { BINS = 128 };
    uint64_t least = UINT64_MAX, most = 0;
    for (size_t at = 0; at < count; at++)
        least = pg_min(least, scores[at]), most = pg_max(most, scores[at]);
    unsigned shift = 0;
    while (count && (most - least) >> shift >= BINS) shift++;
    uint32_t bins[BINS] = {0};
    size_t last = 0, places = pg_min(width, count), kept = 0;
    for (size_t at = 0; at < count; at++) bins[(scores[at] - least) >> shift]++;
    while (bins[last] < places) places -= bins[last++];
    for (size_t at = 0; at < count; at++) {
        uint64_t bin = (scores[at] - least) >> shift;
        bool ties = (bin == last) & (places > 0);
        places -= ties;
        scores[kept] = at;
        kept += (bin < last) | ties;
    }
    return kept;
}

/* Fills `successors` with the new positions that could still finish within `left` more keys, and
 * counts them. If one finishes, it is the last, and `*finished` is set. */
PG_INLINE size_t expand(beam *self, uint64_t left, bool *finished, size_t fixed) {
    const pg_space *space = self->bounds->space;
    size_t words = pg_words(space, fixed), count = 0;
    uint32_t from[PG_MAX_WALKERS], to[PG_MAX_WALKERS];
    for (size_t parent = 0; parent < self->count; parent++) {
        pg_unpack(space, self->level + parent * words, from, fixed);
        for (size_t key = 0; key < space->keys; key++) {
            if (!pg_step(space, from, key, to, fixed)) continue;
            uint64_t *position = self->successors + count * words;
            pg_pack(space, to, position, fixed);
            uint64_t hash = pg_hash(position, words), bound = pg_bound(self->bounds, to, fixed);
            self->scores[count] = pg_promise(self->bounds, to, fixed);
            self->links[count] = (uint32_t)(parent * PG_MAX_KEYS + key);
            if (PG_RARELY(bound == 0) && pg_finished(space, to, fixed))
                return *finished = true, count + 1;
            uint32_t *recent = &self->recent[hash >> self->recent_shift];
            count += (*recent != (uint32_t)hash) & (bound <= left);
            *recent = (uint32_t)hash;
        }
    }
    return count;
}

static uint32_t *links_of(const beam *self, size_t depth) {
    return (uint32_t *)(void *)(self->history.at + depth * ((self->width + 1) / 2));
}

static bool offer(beam *self, uint32_t link, size_t length) {
    uint8_t *keys = pg_alloc(self->budget, length, 1);
    if (!keys) return false;
    for (size_t depth = length; depth-- > 0;) {
        keys[depth] = link % PG_MAX_KEYS;
        if (depth) link = links_of(self, depth - 1)[link / PG_MAX_KEYS];
    }
    pg_offer(self->budget, keys, length);
    return true;
}

static bool run(beam *self, uint64_t *work) {
    pg_budget *budget = self->budget;
    const pg_space *space = self->bounds->space;
    size_t words = space->words, longest = budget->best.keys ? budget->best.length - 1 : PG_FAR - 1;
    pg_pack(space, space->first, self->level, 0);
    self->count = 1;
    for (size_t depth = 0; self->count && depth < longest && self->count <= *work; depth++) {
        *work -= self->count;
        if (!pg_tick(budget, self->count * space->keys * space->count) ||
            !pg_list_reserve(budget, &self->history, (self->width + 1) / 2))
            return false;
        bool finished = false;
        size_t count = PG_SPECIALISED(space, expand, self, longest - depth - 1, &finished);
        if (finished) return offer(self, self->links[count - 1], depth + 1);
        self->count = pg_keep_lowest(self->scores, count, self->width);
        uint32_t *links = links_of(self, depth);
        self->history.length += (self->width + 1) / 2;
        for (size_t at = 0; at < self->count; at++) {
            links[at] = self->links[self->scores[at]];
            pg_copy(self->level + at * words, self->successors + self->scores[at] * words, words);
        }
    }
    return true;
}

bool pg_beam(const pg_problem *problem, size_t width, uint64_t *work) {
    pg_budget *budget = problem->budget;
    size_t words = problem->space->words, most = width * problem->space->keys;
    beam self = {.budget = budget, .bounds = problem->bounds, .width = width, .recent_shift = 54};
    while (UINT64_MAX >> self.recent_shift < REMEMBERED_LEVELS * width - 1) self.recent_shift--;
    self.level = pg_alloc(budget, width, words * sizeof *self.level);
    self.successors = pg_alloc(budget, most, words * sizeof *self.successors);
    self.scores = pg_alloc(budget, most, sizeof *self.scores);
    self.links = pg_alloc(budget, most, sizeof *self.links);
    self.recent =
        pg_alloc_zeroed(budget, (size_t)(UINT64_MAX >> self.recent_shift) + 1, sizeof *self.recent);
    if (pg_failed(budget) || !run(&self, work)) return false;
    pg_free_since(budget, self.level);
    return true;
}
