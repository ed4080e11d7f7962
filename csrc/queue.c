/* Breadth-first search on a flat array queue.
 *
 * Keys are tried in order, so the queue is sorted by the strings that lead to its positions, and
 * the first to finish has the smallest shortest string. No parent is stored: the queue only notes
 * how long it was after every eighth position, which leaves eight candidates for a parent. */
#include <string.h>

#include "append.h"
#include "engines.h"
#include "store.h"

enum { GROUP = 8, CHUNK = 256 };

/* The quick form, for a small plain pair: a byte for each position, and no branch. Each move is a
 * part of a packed position, so that a key press is one OR. A part that loses is the highest
 * number of its field, whose positions are all marked as seen from the start. */
typedef struct {
    uint32_t *moves[2];
    uint8_t *unseen;
    uint64_t goal;
} pair;

typedef struct {
    pg_budget *budget;
    const pg_space *space;
    bool seeks_finish;
    pg_list queue, ends; /* ends[n]: the positions queued after groups 0 to n were expanded */
    pg_store seen;
    pair pair; /* used instead of `seen` if it has its bytes */
    size_t depth, finish;
} search;

static const size_t NOT_FOUND = SIZE_MAX;

static bool suits_pair(pg_budget *budget, const pg_space *space) {
    if (!pg_is_plain_pair(space) || space->keys != 4 || space->bits > 20 ||
        pg_flag(budget, PG_AS_IF_LARGE) || pg_room(budget) < (size_t)10 << space->bits)
        return false;
    for (size_t i = 0; i < 2; i++) {
        const pg_table *table = &space->tables[i];
        size_t goals = 0, losses = 0;
        for (size_t state = 0; state < table->states; state++) goals += table->is_goal[state];
        for (size_t at = 0; at < (size_t)table->states * 4; at++)
            losses += table->next[at] == PG_LOST;
        if (goals != 1 || (losses && table->states > table->mask)) return false;
    }
    return true;
}

static bool open_pair(search *self) {
    const pg_table *tables = self->space->tables;
    pair *quick = &self->pair;
    size_t row = (size_t)tables[0].mask + 1, rows = tables[1].states;
    quick->unseen = pg_alloc(self->budget, row, (size_t)tables[1].mask + 1);
    if (!quick->unseen) return false;
    memset(quick->unseen, 1, rows * row);
    for (size_t at = 0; at < rows && tables[0].states < row; at++)
        quick->unseen[at * row + row - 1] = 0;
    if (rows <= tables[1].mask) memset(quick->unseen + tables[1].mask * row, 0, row);
    for (size_t i = 0; i < 2; i++) {
        const pg_table *table = &tables[i];
        quick->moves[i] = pg_alloc(self->budget, table->states, 4 * sizeof(uint32_t));
        if (!quick->moves[i]) return false;
        for (size_t at = 0; at < (size_t)table->states * 4; at++)
            quick->moves[i][at] = (table->next[at] & table->mask) << table->shift;
        const uint8_t *goal = memchr(table->is_goal, 1, table->states);
        quick->goal |= (uint64_t)(goal - table->is_goal) << table->shift;
    }
    /* Room for all at once, since growing would copy. Pages that are not used cost nothing. */
    size_t most = (size_t)tables[0].states * rows + (size_t)4 * CHUNK;
    return pg_list_reserve(self->budget, &self->queue, most) &&
           pg_list_reserve(self->budget, &self->ends, most / GROUP + CHUNK);
}

/* The successors of a chunk, and for each position a bit for each key whose successor is new. */
typedef struct {
    uint32_t next[CHUNK][4];
    uint32_t fresh[CHUNK];
} successors;

#if PG_WITH_AVX2
PG_AVX2 static size_t enqueue_avx2(search *self, const successors *found, size_t head,
                                   size_t count) {
    uint64_t *queue = self->queue.at, *tail = queue + self->queue.length, *ends = self->ends.at;
    for (size_t at = 0; at < count; at++) {
        tail = pg_append(tail, pg_widen(found->next[at]), (int)found->fresh[at]);
        ends[(head + at) / GROUP] = (uint64_t)(tail - queue);
    }
    return (size_t)(tail - queue);
}
#endif

static size_t enqueue(search *self, const successors *found, size_t head, size_t count) {
#if PG_WITH_AVX2
    if (pg_use_avx2(self->budget)) return enqueue_avx2(self, found, head, count);
#endif
    uint64_t *queue = self->queue.at, *ends = self->ends.at;
    size_t tail = self->queue.length;
    for (size_t at = 0; at < count; at++) {
        for (size_t key = 0; key < 4; key++) {
            queue[tail] = found->next[at][key];
            tail += found->fresh[at] >> key & 1;
        }
        ends[(head + at) / GROUP] = tail;
    }
    return tail;
}

/* In passes, so that no look-up waits for the end of the queue to be known. */
static bool expand_pair(search *self, size_t head, size_t end) {
    const uint64_t *queue = self->queue.at;
    uint8_t *unseen = self->pair.unseen;
    const uint32_t *low = self->pair.moves[0], *high = self->pair.moves[1];
    size_t mask = self->space->tables[0].mask, shift = self->space->tables[1].shift;
    size_t count = end - head;
    successors found;
    for (size_t at = 0; at < count; at++) {
        uint64_t position = queue[head + at];
        const uint32_t *a = low + (position & mask) * 4, *b = high + (position >> shift) * 4;
        uint32_t next[4];
        for (size_t key = 0; key < 4; key++) next[key] = a[key] | b[key];
        memcpy(found.next[at], next, sizeof next);
    }
    for (size_t at = 0; at < count; at++) {
        uint32_t fresh = 0, next[4];
        for (size_t key = 0; key < 4; key++) next[key] = found.next[at][key];
        for (size_t key = 0; key < 4; key++) {
            fresh += (uint32_t)unseen[next[key]] << key;
            unseen[next[key]] = 0;
        }
        found.fresh[at] = fresh;
    }
    self->queue.length = enqueue(self, &found, head, count);
    if (self->seeks_finish && !unseen[self->pair.goal])
        for (self->finish = self->queue.length - 1; queue[self->finish] != self->pair.goal;)
            self->finish--;
    return true;
}

/* Writes all successors past the end of the queue, so that their cache misses overlap, and then
 * closes up the new ones. A key that loses stands for the position itself, which is not new. */
PG_INLINE bool expand(search *self, size_t head, size_t end, size_t fixed) {
    const pg_space *space = self->space;
    size_t words = pg_words(space, fixed), tail = self->queue.length / words;
    if (!pg_store_reserve(self->budget, &self->seen, (end - head) * space->keys)) return false;
    uint64_t *queue = self->queue.at, *next = queue + tail * words;
    uint32_t from[PG_MAX_WALKERS], to[PG_MAX_WALKERS];
    for (size_t at = head; at < end; at++) {
        pg_unpack(space, queue + at * words, from, fixed);
        for (size_t key = 0; key < space->keys; key++, next += words) {
            if (pg_step(space, from, key, to, fixed))
                pg_pack(space, to, next, fixed);
            else
                pg_copy(next, queue + at * words, words);
            pg_store_prefetch(&self->seen, next, words);
        }
    }
    size_t first_new = tail;
    for (next = queue + tail * words; head < end; head++) {
        for (size_t key = 0; key < space->keys; key++, next += words) {
            pg_copy(queue + tail * words, next, words);
            tail += pg_store_put(&self->seen, next, 0, false, words);
        }
        self->ends.at[head / GROUP] = tail;
    }
    self->queue.length = tail * words;
    for (size_t at = first_new; self->seeks_finish && at < tail; at++) {
        pg_unpack(space, queue + at * words, to, fixed);
        if (!pg_finished(space, to, fixed)) continue;
        self->finish = at;
        break;
    }
    return true;
}

static bool begin(search *self) {
    const pg_space *space = self->space;
    if (!(suits_pair(self->budget, space)
              ? open_pair(self)
              : pg_store_open(self->budget, &self->seen, space->words, space->bits, false)) ||
        !pg_list_reserve(self->budget, &self->queue, space->words))
        return false;
    pg_pack(space, space->first, self->queue.at, 0);
    self->queue.length = space->words;
    if (self->pair.unseen)
        self->pair.unseen[self->queue.at[0]] = 0;
    else
        pg_store_put(&self->seen, self->queue.at, 0, false, space->words);
    return true;
}

/* Goes on until a position finishes, if that is sought, or until none is left. */
static bool run(search *self) {
    pg_budget *budget = self->budget;
    const pg_space *space = self->space;
    if (!begin(self)) return false;
    size_t head = 0, tail = 1, level_end = 0;
    while (head < tail && self->finish == NOT_FOUND) {
        if (head == level_end) {
            level_end = tail;
            self->depth++;
            if (self->seeks_finish) pg_prove(budget, self->depth);
        }
        size_t count = level_end - head < CHUNK ? level_end - head : CHUNK;
        self->ends.length = (head + GROUP - 1) / GROUP;
        if (!pg_list_reserve(budget, &self->queue, count * space->keys * space->words) ||
            !pg_list_reserve(budget, &self->ends, count / GROUP + 1) ||
            !(self->pair.unseen ? expand_pair(self, head, head + count)
                                : PG_SPECIALISED(space, expand, self, head, head + count)))
            return false;
        head += count;
        budget->stats.states = tail = self->queue.length / space->words;
        if (!pg_tick(budget, count * space->keys * space->count)) return false;
    }
    return true;
}

/* The first position from `parent` on, and its first key, that lead to `child`. */
PG_INLINE size_t find_parent(const search *self, size_t parent, size_t child, uint8_t *found_key,
                             size_t fixed) {
    const pg_space *space = self->space;
    size_t words = pg_words(space, fixed);
    uint32_t from[PG_MAX_WALKERS], to[PG_MAX_WALKERS];
    uint64_t packed[PG_MAX_WORDS];
    for (;; parent++) {
        pg_unpack(space, self->queue.at + parent * words, from, fixed);
        for (size_t key = 0; key < space->keys; key++) {
            if (!pg_step(space, from, key, to, fixed)) continue;
            pg_pack(space, to, packed, fixed);
            if (!pg_same(packed, self->queue.at + child * words, words)) continue;
            *found_key = (uint8_t)key;
            return parent;
        }
    }
}

pg_result pg_bfs(pg_budget *budget, const pg_space *space, pg_moves *moves) {
    search self = {.budget = budget, .space = space, .seeks_finish = true, .finish = NOT_FOUND};
    if (!run(&self)) return PG_FAILED;
    if (self.finish == NOT_FOUND) return PG_NONE;
    if (!pg_moves_alloc(budget, moves, self.depth)) return PG_FAILED;
    /* The groups before the last chunk are complete, and the finish came from none of them. */
    size_t child = self.finish, group = self.ends.length ? self.ends.length - 1 : 0;
    while (self.ends.at[group] <= child) group++;
    for (size_t at = moves->length; at-- > 0;) {
        while (group > 0 && self.ends.at[group - 1] > child) group--;
        child = PG_SPECIALISED(space, find_parent, &self, group * GROUP, child, &moves->keys[at]);
        if (!pg_tick(budget, GROUP * space->keys * space->count)) return PG_FAILED;
    }
    pg_list_free(budget, &self.queue);
    pg_list_free(budget, &self.ends);
    pg_store_close(budget, &self.seen);
    return PG_FOUND;
}

bool pg_count_reachable(pg_budget *budget, const pg_space *space, pg_answer *answer) {
    search self = {.budget = budget, .space = space, .finish = NOT_FOUND};
    uint32_t *digits = answer->items = pg_alloc(budget, 2, sizeof *digits);
    if (!digits || !run(&self)) return false;
    digits[0] = (uint32_t)budget->stats.states;
    digits[1] = (uint32_t)(budget->stats.states >> 32);
    answer->length = 2;
    return true;
}
