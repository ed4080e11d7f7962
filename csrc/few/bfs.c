/* The flat queue for any puzzle. bfs.h explains the method. */
#include "few/bfs.h"

#include "base/store.h"

/* Writes all successors past the end of the queue, so that their cache misses overlap, and then
 * closes up the new ones. A key that loses stands for the position itself, which is not new. */
PG_INLINE bool expand(pg_queue *self, size_t head, size_t end, size_t fixed) {
    const pg_space *space = self->space;
    size_t words = pg_words(space, fixed), tail = self->positions.length / words;
    if (!pg_store_reserve(self->budget, self->seen, (end - head) * space->keys)) return false;
    uint64_t *queue = self->positions.at, *next = queue + tail * words;
    uint32_t from[PG_MAX_WALKERS], to[PG_MAX_WALKERS];
    for (size_t at = head; at < end; at++) {
        pg_unpack(space, queue + at * words, from, fixed);
        for (size_t key = 0; key < space->keys; key++, next += words) {
            if (pg_step(space, from, key, to, fixed))
                pg_pack(space, to, next, fixed);
            else
                pg_copy(next, queue + at * words, words);
            pg_store_prefetch(self->seen, next, words);
        }
    }
    size_t first_new = tail;
    for (next = queue + tail * words; head < end; head++) {
        for (size_t key = 0; key < space->keys; key++, next += words) {
            pg_copy(queue + tail * words, next, words);
            tail += pg_store_put(self->seen, next, 0, false, words);
        }
        self->ends.at[head / PG_RUN] = tail;
    }
    self->positions.length = tail * words;
    for (size_t at = first_new; !self->level_ends && at < tail; at++) {
        pg_unpack(space, queue + at * words, to, fixed);
        if (!pg_finished(space, to, fixed)) continue;
        self->finish = at;
        break;
    }
    return true;
}

static bool expand_any(pg_queue *self, size_t head, size_t end) {
    return PG_SPECIALISED(self->space, expand, self, head, end);
}

/* Goes on until a position finishes, if that is sought, or until none is left or patience ends. */
static bool fill(pg_queue *self) {
    pg_budget *budget = self->budget;
    const pg_space *space = self->space;
    if (!pg_list_reserve(budget, &self->positions, space->words)) return false;
    pg_pack(space, space->first, self->positions.at, 0);
    self->positions.length = space->words;
    self->finish = PG_NOT_FOUND;
    size_t head = 0, tail = 1, level_end = 0;
    while (head < tail && self->finish == PG_NOT_FOUND && tail <= self->patience) {
        if (head == level_end) {
            level_end = tail;
            self->depth++;
            if (!self->level_ends)
                pg_prove(budget, self->depth);
            else if (!pg_list_push(budget, self->level_ends, tail))
                return false;
        }
        size_t count = (size_t)pg_min(level_end - head, PG_CHUNK);
        self->ends.length = (head + PG_RUN - 1) / PG_RUN;
        if (!pg_list_reserve(budget, &self->positions, count * space->keys * space->words))
            return false;
        if (!pg_list_reserve(budget, &self->ends, count / PG_RUN + 1)) return false;
        if (!self->expand(self, head, head + count)) return false;
        head += count;
        tail = self->positions.length / space->words;
        budget->stats.states = tail;
        if (!pg_tick(budget, count * space->keys * space->count)) return false;
    }
    return true;
}

/* The first position from `parent` on, and its first key, that lead to `child`. */
PG_INLINE size_t find_parent(const pg_queue *self, size_t parent, size_t child, uint8_t *found_key,
                             size_t fixed) {
    const pg_space *space = self->space;
    size_t words = pg_words(space, fixed);
    uint32_t from[PG_MAX_WALKERS], to[PG_MAX_WALKERS];
    uint64_t packed[PG_MAX_WORDS];
    for (;; parent++) {
        assert(parent < child);
        pg_unpack(space, self->positions.at + parent * words, from, fixed);
        for (size_t key = 0; key < space->keys; key++) {
            if (!pg_step(space, from, key, to, fixed)) continue;
            pg_pack(space, to, packed, fixed);
            if (!pg_same(packed, self->positions.at + child * words, words)) continue;
            *found_key = (uint8_t)key;
            return parent;
        }
    }
}

static uint8_t *read_keys(const pg_queue *self) {
    const pg_space *space = self->space;
    uint8_t *keys = pg_alloc(self->budget, self->depth, 1);
    /* `ends.length` counts the runs before the last chunk, and the finish came from that chunk. */
    size_t child = self->finish, run = self->ends.length ? self->ends.length - 1 : 0;
    while (self->ends.at[run] <= child) run++;
    for (size_t at = self->depth; keys && at-- > 0;) {
        while (run > 0 && self->ends.at[run - 1] > child) run--;
        child = PG_SPECIALISED(space, find_parent, self, run * PG_RUN, child, &keys[at]);
        if (!pg_tick(self->budget, PG_RUN * space->keys * space->count)) return NULL;
    }
    return keys;
}

pg_result pg_queue_search(pg_queue *self) {
    if (!fill(self)) return PG_FAILED;
    pg_result result = self->budget->stats.states > self->patience ? PG_DECLINED : PG_NONE;
    if (self->finish != PG_NOT_FOUND) result = pg_found(self->budget, read_keys(self), self->depth);
    pg_list_free(self->budget, &self->positions);
    pg_list_free(self->budget, &self->ends);
    return result;
}

static pg_result search_any(pg_budget *budget, const pg_space *space, pg_list *level_ends,
                            uint64_t patience) {
    pg_store seen;
    uint64_t first[PG_MAX_WORDS];
    if (!pg_store_open(budget, &seen, space->words, space->bits, false)) return PG_FAILED;
    pg_pack(space, space->first, first, 0);
    pg_store_put(&seen, first, 0, false, space->words);
    pg_queue queue = {.budget = budget,
                      .space = space,
                      .expand = expand_any,
                      .seen = &seen,
                      .level_ends = level_ends,
                      .patience = patience};
    pg_result result = pg_queue_search(&queue);
    pg_store_close(budget, &seen);
    return result;
}

static pg_result solve(const pg_problem *problem, pg_patience patience) {
    return search_any(problem->budget, problem->space, NULL, patience.in_all);
}

const pg_method PG_QUEUE_METHOD = {"queue", PG_BFS, .needs = 0, PG_USES_TABLES, solve};

bool pg_count_reachable(pg_budget *budget, const pg_space *space, pg_answer *answer) {
    pg_list ends = {0};
    pg_result result = pg_pair_queue(budget, space, &ends, UINT64_MAX);
    if (result == PG_DECLINED) result = search_any(budget, space, &ends, UINT64_MAX);
    answer->items = ends.at;
    answer->length = ends.length;
    return result != PG_FAILED;
}
