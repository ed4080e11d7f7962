/* A beam is a breadth-first search that keeps only the `width` most promising positions of each
 * level. So its cost grows with the length of the string, and not with the size of the space.
 *
 * It does not remember all that it has met, but only a fingerprint of each recent position, which a
 * later one may overwrite. That is enough to keep it from walking in circles.
 *
 * Nor does it keep the links of every level. Looking back a few hundred levels, nearly all
 * positions have the same ancestor. So when the ring of links is full, the keys that lead to that
 * ancestor are settled, and the few positions that descend from another are dropped. */
#include "few/near/beam.h"

#include <string.h>

#include "base/links.h"
#include "base/pool.h"
#include "base/store.h"

size_t pg_keep_lowest(uint64_t *scores, size_t count, size_t width) {
    enum { BINS = 128 };
    uint64_t least = UINT64_MAX, most = 0;
    for (size_t at = 0; at < count; at++) {
        least = pg_min(least, scores[at]);
        most = pg_max(most, scores[at]);
    }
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

/* Fills `successors` with the new positions that could still finish in time, and counts them. If
 * one finishes, it is the last, and the beam has found a string. */
PG_INLINE size_t expand(pg_beam *self, bool is_caller, size_t fixed) {
    const pg_ranking ranking = self->ranking;
    const pg_space *space = ranking.bounds->space;
    size_t words = pg_words(space, fixed), count = 0, left = self->longest - self->depth - 1;
    uint32_t from[PG_MAX_WALKERS], to[PG_MAX_WALKERS];
    for (size_t parent = 0; parent < self->count; parent++) {
        if (parent % 64 == 0 && !pg_go_on(self->budget, is_caller,
                                          pg_min(64, self->count) * space->keys * space->count))
            return 0;
        pg_unpack(space, self->level + parent * words, from, fixed);
        for (size_t key = 0; key < space->keys; key++) {
            if (!pg_step(space, from, key, to, fixed)) continue;
            uint64_t *position = self->successors + count * words;
            pg_pack(space, to, position, fixed);
            uint64_t hash = pg_hash(position, words), bound = pg_bound(ranking.bounds, to, fixed);
            self->scores[count] = pg_score(&ranking, to, fixed);
            self->links[count] = (uint32_t)pg_link(parent, key);
            if (PG_RARELY(bound == 0) && pg_finished(space, to, fixed)) {
                self->has_found = true;
                return count + 1;
            }
            uint32_t *recent = &self->recent[hash >> self->recent_shift];
            count += (*recent != (uint32_t)hash) & (bound <= left);
            *recent = (uint32_t)hash;
        }
    }
    return count;
}

/* The links of the positions that `depth` keys reach. */
static uint32_t *links_of(const pg_beam *self, size_t depth) {
    return self->history + depth % self->ring * self->width;
}

/* Writes the keys that lead to a position of the level, and returns its ancestor at depth `fork`.
 */
static uint32_t read_back(pg_beam *self, uint32_t index, size_t fork) {
    uint32_t ancestor = 0;
    for (size_t depth = self->depth; depth > self->settled; depth--) {
        if (depth == fork) ancestor = index;
        uint32_t link = links_of(self, depth)[index];
        self->keys[depth - 1] = pg_key_of(link);
        index = (uint32_t)pg_parent_of(link);
    }
    return ancestor;
}

/* How many positions of the level descend from those before `ancestor` at the settled depth. A
 * level lies in the order of its parents, so these come first, and a binary search finds their end.
 */
static size_t count_before(const pg_beam *self, uint32_t ancestor) {
    size_t low = 0, high = self->count;
    while (low < high) {
        size_t middle = (low + high) / 2, index = middle;
        for (size_t depth = self->depth; depth > self->settled; depth--)
            index = pg_parent_of(links_of(self, depth)[index]);
        if (index < ancestor)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Settles the older half of the ring, in favour of the best position of the level. */
static void settle(pg_beam *self) {
    const pg_space *space = self->ranking.bounds->space;
    uint32_t states[PG_MAX_WALKERS], best = 0;
    uint64_t lowest = UINT64_MAX;
    for (uint32_t at = 0; at < self->count; at++) {
        pg_unpack(space, self->level + at * space->words, states, 0);
        uint64_t score = pg_score(&self->ranking, states, 0);
        if (score >= lowest) continue;
        lowest = score;
        best = at;
    }
    size_t fork = self->settled + self->ring / 2;
    uint32_t ancestor = read_back(self, best, fork);
    self->settled = fork;
    size_t first = count_before(self, ancestor), end = count_before(self, ancestor + 1);
    self->count = end - first;
    uint32_t *links = links_of(self, self->depth);
    memmove(links, links + first, self->count * sizeof *links);
    memmove(self->level, self->level + first * space->words,
            self->count * space->words * sizeof *self->level);
}

uint64_t pg_beam_advance(pg_beam *self, uint64_t credit, bool is_caller) {
    const pg_space *space = self->ranking.bounds->space;
    size_t words = space->words;
    while (self->count && self->count <= credit) {
        credit -= self->count;
        size_t count = PG_SPECIALISED(space, expand, self, is_caller);
        self->depth++;
        uint32_t *links = links_of(self, self->depth);
        if (self->has_found) {
            links[0] = self->links[count - 1];
            read_back(self, 0, 0);
        }
        bool ends = self->has_found || self->depth == self->longest;
        self->count = ends ? 0 : pg_keep_lowest(self->scores, count, self->width);
        for (size_t at = 0; at < self->count; at++) {
            links[at] = self->links[self->scores[at]];
            pg_copy(self->level + at * words, self->successors + self->scores[at] * words, words);
        }
        if (self->count && self->depth - self->settled == self->ring) settle(self);
    }
    return credit;
}

static size_t recent_count(const pg_tuning *tuning, size_t width, size_t longest) {
    size_t count = 1024;
    while (count < pg_min(tuning->beam_recent_levels, 4 * longest) * width) count *= 2;
    return count;
}

size_t pg_beam_bytes(const pg_tuning *tuning, const pg_space *space, size_t width, size_t longest) {
    size_t words = space->words + space->keys * (space->words + 1);
    size_t links = space->keys + pg_min(tuning->beam_ring, longest);
    return width * (words * sizeof(uint64_t) + links * sizeof(uint32_t)) +
           recent_count(tuning, width, longest) * sizeof(uint32_t) + longest;
}

bool pg_beam_open(pg_budget *budget, pg_beam *self, pg_ranking ranking, size_t width,
                  size_t longest) {
    const pg_space *space = ranking.bounds->space;
    assert(width > 0 && width <= PG_WIDEST_BEAM && longest > 0 && longest < PG_FAR);
    size_t most = width * space->keys, recents = recent_count(budget->tuning, width, longest);
    *self = (pg_beam){budget,
                      ranking,
                      width,
                      longest,
                      .count = 1,
                      .recent_shift = 64,
                      .ring = pg_min(budget->tuning->beam_ring, longest)};
    for (size_t count = recents; count > 1; count /= 2) self->recent_shift--;
    self->level = pg_alloc_zeroed(budget, pg_beam_bytes(budget->tuning, space, width, longest), 1);
    if (!self->level) return false;
    self->successors = self->level + width * space->words;
    self->scores = self->successors + most * space->words;
    self->links = (uint32_t *)(self->scores + most);
    self->history = self->links + most;
    self->recent = self->history + self->ring * width;
    self->keys = (uint8_t *)(self->recent + recents);
    pg_pack(space, space->first, self->level, 0);
    return true;
}

void pg_beam_close(pg_beam *self) {
    pg_free(self->budget, self->level);
    self->level = NULL;
}

bool pg_try_beam(const pg_problem *problem, size_t width) {
    pg_budget *budget = problem->budget;
    /* A beam that has gone many times as far as the bound has lost its way. */
    uint64_t bound = pg_bound(problem->bounds, problem->space->first, 0);
    size_t longest = (size_t)(budget->tuning->beam_reach * (bound + 32));
    if (budget->best.keys) longest = budget->best.length - 1;
    if (!longest) return true;
    pg_beam beam;
    pg_ranking ranking = {
        .style = PG_BY_SQUARES, .bounds = problem->bounds, .aim = problem->bounds};
    if (!pg_beam_open(budget, &beam, ranking, width, longest)) return false;
    pg_beam_advance(&beam, UINT64_MAX, true);
    if (beam.has_found) pg_offer_copy(budget, beam.keys, beam.depth);
    pg_beam_close(&beam);
    return !pg_failed(budget);
}
