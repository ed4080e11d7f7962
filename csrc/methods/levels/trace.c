/* Keeping levels, and the way from them to the smallest shortest string.
 *
 * A breadth-first pass goes back from the finish, through visited positions only. At each kept
 * level it drops all that are not in that level, which leaves exactly those on shortest paths; so
 * it never strays far from them, and meets a small part of what the search did. Then the first key
 * that leads one step nearer the finish is the right one, every time. */
#include "base/store.h"
#include "methods/levels/levels.h"

/* A counting sort. It halves the memory of the copy, and it brings back the order that makes the
 * next levels hit the cache, which every step disturbs a little. */
bool pg_shard_keep(pg_frontier *frontier, pg_shard *shard, bool is_caller) {
    enum { STRETCH = 1 << 12 };
    pg_budget *budget = frontier->budget;
    const uint64_t *codes = shard->level.at;
    size_t count = shard->level.length, band_count = frontier->visited.band_count;
    shard->bands.length = 0;
    if (!shard->band_places)
        shard->band_places = pg_alloc_zeroed(budget, band_count, sizeof *shard->band_places);
    if (!shard->band_places || !pg_list_reserve(budget, &shard->bands, band_count + 1) ||
        !pg_list_reserve(budget, &shard->next_level, count))
        return false;
    size_t *places = shard->band_places, used = 0;
    uint64_t *bands = shard->bands.at, *sorted = shard->next_level.at;
    for (size_t at = 0; at < count; at++) {
        size_t band = pg_band_of(codes[at]);
        if (PG_RARELY(places[band]++ == 0)) bands[used++] = band;
        if (at % STRETCH == STRETCH - 1 && !pg_frontier_go_on(frontier, is_caller, STRETCH))
            return false;
    }
    for (size_t i = 0, sum = 0; i < used; i++) {
        sum += places[bands[i]];
        places[bands[i]] = sum - places[bands[i]];
    }
    for (size_t at = 0; at < count; at++) {
        sorted[places[pg_band_of(codes[at])]++] = codes[at];
        if (at % STRETCH == STRETCH - 1 && !pg_frontier_go_on(frontier, is_caller, STRETCH))
            return false;
    }
    pg_list_swap(&shard->level, &shard->next_level);
    shard->level.length = count;
    shard->next_level.length = 0;

    size_t length = count + 2 * used;
    pg_checkpoint *kept = pg_alloc(budget, sizeof *kept + length * sizeof(uint32_t), 1);
    if (!kept) return false;
    *kept = (pg_checkpoint){.earlier = shard->kept, .depth = frontier->depth, .length = length};
    shard->kept = kept;
    shard->bands.length = used;
    uint32_t *word = kept->words;
    for (size_t i = 0, at = 0; i < used; i++) {
        size_t end = places[bands[i]];
        places[bands[i]] = 0;
        *word++ = (uint32_t)bands[i];
        *word++ = (uint32_t)(end - at);
        bands[i] += (uint64_t)(end - at) * PG_MAX_CELLS;
        if (!pg_frontier_go_on(frontier, is_caller, end - at)) return false;
        while (at < end) *word++ = (uint32_t)sorted[at++];
    }
    return true;
}

typedef struct {
    pg_frontier *frontier;
    pg_store left; /* the keys from a position to the finish */
    pg_list level, earlier;
    size_t *depth_of_band; /* the last kept depth at which the level had this band, plus one */
} trace;

static bool note(trace *self, uint64_t code, size_t left, pg_list *list) {
    pg_budget *budget = self->frontier->budget;
    return pg_store_reserve(budget, &self->left, 1) &&
           (!pg_store_put(&self->left, &code, left, false, 1) || pg_list_push(budget, list, code));
}

static bool note_sources(trace *self, uint64_t code, size_t left) {
    const pg_space *space = self->frontier->space;
    const pg_solo *a = &self->frontier->solo[0], *b = &self->frontier->solo[1];
    /* No shortest path comes back to the first position, and with pits nearly all lead to it. */
    if (code == pg_code(space->first[0], space->first[1])) return true;
    for (size_t key = 0; key < space->keys; key++) {
        const uint32_t *from_a = a->source_start + pg_a_of(code) * space->keys + key;
        const uint32_t *from_b = b->source_start + pg_b_of(code) * space->keys + key;
        for (uint32_t i = from_a[0]; i < from_a[1]; i++) {
            for (uint32_t j = from_b[0]; j < from_b[1]; j++) {
                uint64_t source = pg_code(a->sources[i], b->sources[j]);
                if (pg_pages_has(&self->frontier->visited, source) &&
                    !note(self, source, left, &self->earlier))
                    return false;
            }
            if (!pg_tick(self->frontier->budget, 4 + from_b[1] - from_b[0])) return false;
        }
    }
    return true;
}

/* Lists in `earlier` the positions of a kept level that are `left` keys from the finish. */
static bool sift(trace *self, const pg_checkpoint *kept, size_t left) {
    pg_budget *budget = self->frontier->budget;
    for (const uint32_t *run = kept->words; run < kept->words + kept->length; run += 2 + run[1]) {
        if (left > 0 && self->depth_of_band[run[0]] != kept->depth + 1) continue;
        for (size_t at = 0; at < run[1]; at++) {
            uint64_t code = pg_code_in_band(run[0], run[2 + at]);
            const uint32_t states[] = {pg_a_of(code), pg_b_of(code)};
            if (left == 0 && pg_finished(self->frontier->space, states, 2) &&
                !note(self, code, 0, &self->earlier))
                return false;
            if (left > 0 && pg_store_get(&self->left, &code, 1) == left &&
                !pg_list_push(budget, &self->earlier, code))
                return false;
            if (!pg_tick(budget, 4)) return false;
        }
    }
    return true;
}

static void turn(trace *self) {
    pg_list_swap(&self->level, &self->earlier);
    self->earlier.length = 0;
}

static bool sift_all(trace *self, size_t depth, size_t left) {
    pg_frontier *frontier = self->frontier;
    for (size_t at = 0; at < self->level.length; at++)
        self->depth_of_band[pg_band_of(self->level.at[at])] = depth + 1;
    for (pg_shard *shard = frontier->shards; shard < frontier->shards + frontier->shard_count;
         shard++) {
        pg_checkpoint *kept = shard->kept;
        if (!kept || kept->depth != depth) continue;
        if (!sift(self, kept, left)) return false;
        shard->kept = kept->earlier;
        pg_free(frontier->budget, kept);
    }
    turn(self);
    return true;
}

static bool pass_back(trace *self, size_t steps) {
    for (size_t depth = steps; depth > 0; depth--) {
        bool is_kept = depth == steps || depth % self->frontier->keep_every == 0;
        if (is_kept && !sift_all(self, depth, steps - depth)) return false;
        for (size_t at = 0; at < self->level.length; at++)
            if (!note_sources(self, self->level.at[at], steps - depth + 1)) return false;
        turn(self);
    }
    return true;
}

uint8_t *pg_frontier_trace(pg_frontier *frontier, size_t steps) {
    pg_budget *budget = frontier->budget;
    const pg_space *space = frontier->space;
    trace self = {.frontier = frontier};
    self.depth_of_band = pg_alloc_zeroed(budget, frontier->visited.band_count, sizeof(size_t));
    uint8_t *keys = pg_alloc(budget, steps, 1);
    if (!self.depth_of_band || !keys || !pg_store_open(budget, &self.left, 1, 64, true) ||
        !pass_back(&self, steps))
        return NULL;
    uint32_t from[2] = {space->first[0], space->first[1]}, to[2];
    for (size_t at = 0; at < steps; at++) {
        for (keys[at] = 0;; keys[at]++) {
            if (!pg_step(space, from, keys[at], to, 2)) continue;
            uint64_t code = pg_code(to[0], to[1]);
            if (pg_store_get(&self.left, &code, 1) == steps - at - 1) break;
        }
        from[0] = to[0];
        from[1] = to[1];
        if (!pg_tick(budget, 16)) return NULL;
    }
    pg_store_close(budget, &self.left);
    return keys;
}
