/* Keeping levels, and the way from them to the smallest shortest string.
 *
 * A breadth-first pass goes back from the finish, through visited positions only, and takes each
 * that it meets out of the visited set. At each kept level it drops all that are not in that level,
 * which leaves exactly those on shortest paths; so it never strays far from them, and meets a small
 * part of what the search did. Then the first key that leads one step nearer the finish is the
 * right one, every time. With a cut it is the real puzzle that takes those keys, and a stub may
 * have promised more than its dead end gives. Then the walk turns back and tries the next key.
 *
 * Going back is slow where thousands of states of each walker lead to one, since a position then
 * has millions of sources. So a search keeps every level while it is smaller than that, and the
 * pass steps forward from each of those to see which of its positions lead to one that has been
 * met. */
#include "base/store.h"
#include "few/levels/levels.h"

/* The most sources that one key gives a state of a walker. */
typedef struct {
    uint64_t of_first, of_others;
} fan_in;

static fan_in fan_in_of(const pg_frontier *frontier, size_t walker) {
    const pg_space *space = frontier->space;
    const pg_table *table = &space->tables[walker];
    fan_in most = {1, 1};
    for (uint32_t state = 0; state < table->states; state++) {
        uint64_t *record = state == space->first[walker] ? &most.of_first : &most.of_others;
        for (size_t key = 0; key < space->keys; key++) {
            uint64_t sources = 0;
            PG_EACH_SOURCE (from, table, &frontier->bounds->solo[walker], state, key, space->keys)
                sources++;
            *record = pg_max(*record, sources);
        }
        if (!pg_tick(frontier->budget, 2 * space->keys)) break;
    }
    return most;
}

bool pg_plan_keeping(pg_frontier *frontier) {
    if (frontier->space->traits & PG_STEPS_TO_NEIGHBOURS) return true;
    fan_in a = fan_in_of(frontier, 0), b = fan_in_of(frontier, 1);
    /* The pass never goes back from the first position, to which all pits lead. */
    uint64_t most_sources =
        pg_max(a.of_others * pg_max(b.of_first, b.of_others), a.of_first * b.of_others);
    const pg_tuning *tuning = frontier->budget->tuning;
    frontier->all_kept_states =
        pg_min(tuning->levels_kept_per_source * most_sources, tuning->levels_all_kept_states);
    return !pg_failed(frontier->budget);
}

/* A counting sort. It halves the memory of the copy, and it brings back the order that makes the
 * next levels hit the cache, which every step disturbs a little. */
bool pg_shard_keep(pg_frontier *frontier, pg_shard *shard, bool is_caller) {
    enum { STRETCH = 1 << 12 };
    pg_budget *budget = frontier->budget;
    const uint64_t *codes = shard->level.at;
    size_t count = shard->level.length, stripe_count = frontier->visited.stripe_count;
    shard->stripes.length = 0;
    if (!shard->stripe_places)
        shard->stripe_places = pg_alloc_zeroed(budget, stripe_count, sizeof *shard->stripe_places);
    if (!shard->stripe_places || !pg_list_reserve(budget, &shard->stripes, stripe_count + 1) ||
        !pg_list_reserve(budget, &shard->next_level, count))
        return false;
    size_t *places = shard->stripe_places, used = 0;
    uint64_t *stripes = shard->stripes.at, *sorted = shard->next_level.at;
    for (size_t at = 0; at < count; at++) {
        size_t stripe = pg_stripe_of(codes[at]);
        if (PG_RARELY(places[stripe]++ == 0)) stripes[used++] = stripe;
        if (at % STRETCH == STRETCH - 1 &&
            !pg_go_on(frontier->budget, is_caller, 4 * (size_t)STRETCH))
            return false;
    }
    for (size_t i = 0, sum = 0; i < used; i++) {
        sum += places[stripes[i]];
        places[stripes[i]] = sum - places[stripes[i]];
    }
    for (size_t at = 0; at < count; at++) {
        sorted[places[pg_stripe_of(codes[at])]++] = codes[at];
        if (at % STRETCH == STRETCH - 1 &&
            !pg_go_on(frontier->budget, is_caller, 4 * (size_t)STRETCH))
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
    shard->stripes.length = used;
    uint32_t *word = kept->words;
    for (size_t i = 0, at = 0; i < used; i++) {
        size_t end = places[stripes[i]];
        places[stripes[i]] = 0;
        *word++ = (uint32_t)stripes[i];
        *word++ = (uint32_t)(end - at);
        stripes[i] += (uint64_t)(end - at) * PG_MAX_CELLS;
        if (!pg_go_on(frontier->budget, is_caller, 4 * (end - at))) return false;
        while (at < end) *word++ = (uint32_t)sorted[at++];
    }
    return true;
}

typedef struct {
    pg_frontier *frontier;
    /* The positions that are `left` keys from the finish lie in `met` from starts[left] on. */
    pg_list met;
    size_t *starts;
    size_t
        *depth_of_stripe; /* the last kept depth at which the pass was in this stripe, plus one */
} trace;

/* Adds the position to `met`, which has room, if it was visited and has not been met before. */
PG_INLINE void meet(trace *self, uint64_t code) {
    uint32_t *page = pg_page_of(self->frontier->visited.stripes, code);
    if (!page) return;
    uint32_t *word = page + pg_word_of(code), was = *word;
    *word = was & ~((uint32_t)1 << code % 32);
    self->met.at[self->met.length] = code;
    self->met.length += was >> code % 32 & 1;
}

PG_INLINE void meet_form(trace *self, uint32_t a, uint32_t b) {
    const pg_cut_table *cut = self->frontier->cut->tables;
    meet(self, pg_code(pg_first_form(&cut[0], a), pg_first_form(&cut[1], b)));
}

static bool meet_sources(trace *self, uint64_t code) {
    pg_budget *budget = self->frontier->budget;
    const pg_space *space = self->frontier->space;
    const pg_table *tables = space->tables;
    const pg_solo *solo = self->frontier->bounds->solo;
    uint32_t a = pg_a_of(code), b = pg_b_of(code);
    size_t keys = space->keys;
    if (space->traits & PG_STEPS_TO_NEIGHBOURS) {
        uint32_t from[2][PG_PAIR_SOURCES];
        size_t count = pg_pair_sources(&tables[0], &solo[0], a, &tables[1], &solo[1], b, from);
        if (!pg_list_reserve(budget, &self->met, PG_PAIR_SOURCES)) return false;
        for (size_t at = 0; at < count; at++) meet_form(self, from[0][at], from[1][at]);
        return pg_tick(budget, 8);
    }
    /* No shortest path comes back to the first position, and with pits nearly all lead to it. */
    if (a == space->first[0] && b == space->first[1]) return true;
    for (size_t key = 0; key < keys; key++) {
        PG_EACH_SOURCE (from_a, &tables[0], &solo[0], a, key, keys)
            PG_EACH_SOURCE (from_b, &tables[1], &solo[1], b, key, keys) {
                if (!pg_list_reserve(budget, &self->met, 1) || !pg_tick(budget, 2)) return false;
                meet_form(self, from_a, from_b);
            }
    }
    return true;
}

/* Whether some key leads to a position that is `left` keys from the finish. The pass has taken just
 * those out of the visited set. A successor that the limit dropped is missing from that set too,
 * and the test of its bound rules it out. */
static bool form_leads_on(const pg_frontier *frontier, const uint32_t *from, size_t left) {
    uint32_t to[2];
    for (size_t key = 0; key < frontier->space->keys; key++)
        if (pg_step(frontier->space, from, key, to, 2) &&
            pg_bound(frontier->bounds, to, 2) <= left &&
            !pg_pages_has(&frontier->visited, pg_code(to[0], to[1])))
            return true;
    return false;
}

static bool leads_on(const pg_frontier *frontier, const uint32_t *from, size_t left) {
    const pg_cut_table *cut = frontier->cut->tables;
    for (uint32_t a = from[0]; a < pg_end_of_forms(&cut[0], from[0]); a++)
        for (uint32_t b = from[1]; b < pg_end_of_forms(&cut[1], from[1]); b++)
            if (form_leads_on(frontier, (uint32_t[]){a, b}, left)) return true;
    return false;
}

/* Adds to `met` the positions of a kept level that are `left` keys from the finish. Going back,
 * these are the ones that the pass has taken out of the visited set: none of the level can be
 * nearer the finish, or a shorter string would exist. Looking forward, leads_on finds them. */
static bool sift(trace *self, const pg_checkpoint *kept, size_t left) {
    pg_frontier *frontier = self->frontier;
    bool looks_forward = kept->depth < frontier->all_kept;
    for (const uint32_t *run = kept->words; run < kept->words + kept->length; run += 2 + run[1]) {
        if (left > 0 && !looks_forward && self->depth_of_stripe[run[0]] != kept->depth + 1)
            continue;
        if (!pg_list_reserve(frontier->budget, &self->met, run[1]) ||
            !pg_tick(frontier->budget, run[1]))
            return false;
        for (size_t at = 0; at < run[1]; at++) {
            uint64_t code = pg_code_in_stripe(run[0], run[2 + at]);
            const uint32_t states[] = {pg_a_of(code), pg_b_of(code)};
            if (left == 0) {
                if (pg_finished(frontier->space, states, 2)) meet(self, code);
                continue;
            }
            bool is_on_the_way = looks_forward ? leads_on(frontier, states, left - 1)
                                               : !pg_pages_has(&frontier->visited, code);
            if (is_on_the_way) self->met.at[self->met.length++] = code;
        }
    }
    return true;
}

/* Replaces the latest positions of `met` by those of the kept level at `depth` that are `left` keys
 * from the finish, and frees that level. */
static bool sift_all(trace *self, size_t depth, size_t left) {
    pg_frontier *frontier = self->frontier;
    for (size_t at = self->starts[left]; at < self->met.length; at++)
        self->depth_of_stripe[pg_stripe_of(self->met.at[at])] = depth + 1;
    self->met.length = self->starts[left];
    for (pg_shard *shard = frontier->shards; shard < frontier->shards + frontier->shard_count;
         shard++) {
        pg_checkpoint *kept = shard->kept;
        if (!kept || kept->depth != depth) continue;
        if (!sift(self, kept, left)) return false;
        shard->kept = kept->earlier;
        pg_free(frontier->budget, kept);
    }
    for (size_t at = self->starts[left]; at < self->met.length; at++) {
        uint64_t code = self->met.at[at];
        pg_page_of(frontier->visited.stripes, code)[pg_word_of(code)] &=
            ~((uint32_t)1 << code % 32);
    }
    return true;
}

static bool pass_back(trace *self, size_t steps) {
    self->starts[0] = 0;
    for (size_t left = 0; left < steps; left++) {
        size_t depth = steps - left;
        if ((left == 0 || pg_keeps(self->frontier, depth)) && !sift_all(self, depth, left))
            return false;
        self->starts[left + 1] = self->met.length;
        bool goes_back = depth > 1 && depth > self->frontier->all_kept;
        for (size_t at = self->starts[left]; goes_back && at < self->starts[left + 1]; at++)
            if (!meet_sources(self, self->met.at[at])) return false;
    }
    return true;
}

/* Whether the stand-in of a real position is `left` keys from the finish. */
static bool is_met(const trace *self, const uint32_t *states, size_t left) {
    uint32_t a = pg_stand_in(&self->frontier->cut->tables[0], states[0]);
    uint32_t b = pg_stand_in(&self->frontier->cut->tables[1], states[1]);
    if (a == PG_LOST || b == PG_LOST) return false;
    uint64_t code = pg_code(a, b);
    if (pg_pages_has(&self->frontier->visited, code)) return false;
    for (size_t at = self->starts[left]; at < self->starts[left + 1]; at++)
        if (self->met.at[at] == code) return true;
    return false;
}

/* A depth-first walk through the real positions that are met, which tries the keys in order. Each
 * of them is met at just one depth, so one that led nowhere need never be entered again. */
static pg_result walk(const trace *self, const pg_space *real, uint8_t *keys, size_t steps) {
    pg_budget *budget = self->frontier->budget;
    pg_store spent;
    uint64_t *path = pg_alloc(budget, steps + 1, sizeof *path);
    if (!path || !pg_store_open(budget, &spent, 1, real->bits, true)) return PG_FAILED;
    pg_pack(real, real->first, path, 2);
    for (size_t depth = 0, key = 0; depth < steps;) {
        if (key == real->keys) {
            if (depth == 0) return PG_DECLINED;
            if (!pg_store_reserve(budget, &spent, 1)) return PG_FAILED;
            pg_store_put(&spent, &path[depth], 0, false, 1);
            depth--;
            key = (size_t)keys[depth] + 1;
            continue;
        }
        size_t left = steps - depth - 1;
        if (!pg_tick(budget, 8 + self->starts[left + 1] - self->starts[left])) return PG_FAILED;
        uint32_t from[2], to[2];
        pg_unpack(real, &path[depth], from, 2);
        keys[depth] = (uint8_t)key;
        key++;
        if (!pg_step(real, from, keys[depth], to, 2) || !is_met(self, to, left)) continue;
        pg_pack(real, to, &path[depth + 1], 2);
        if (pg_store_get(&spent, &path[depth + 1], 1) != PG_ABSENT) continue;
        depth++;
        key = 0;
    }
    return PG_FOUND;
}

pg_result pg_frontier_trace(pg_frontier *frontier, const pg_space *real) {
    pg_budget *budget = frontier->budget;
    size_t steps = frontier->depth;
    trace self = {.frontier = frontier};
    uint8_t *keys = pg_alloc(budget, steps, 1);
    self.starts = pg_alloc(budget, steps + 1, sizeof(size_t));
    self.depth_of_stripe = pg_alloc_zeroed(budget, frontier->visited.stripe_count, sizeof(size_t));
    if (pg_failed(budget) || !pass_back(&self, steps)) return PG_FAILED;
    pg_result result = walk(&self, real, keys, steps);
    if (result == PG_DECLINED) pg_prove(budget, steps + 1);
    return result == PG_FOUND ? pg_found(budget, keys, steps) : result;
}
