/* The flat queue for two small walkers, with a byte for each position and no branch.
 *
 * A packed position is two fields of bits, one for each walker. Each walker's moves are stored
 * already shifted into its field, so a key press is one OR. A move that loses is stored as the
 * highest number of the field, and all positions with that number are marked as seen from the
 * start, so they are never queued. */
#include <string.h>

#include "base/append.h"
#include "few/bfs.h"

typedef struct {
    uint32_t *moves[2];
    uint8_t *unseen;
    uint64_t goal;
    /* The successors of a chunk, and for each position a bit for each key that finds a new one. */
    uint32_t next[PG_CHUNK][4], fresh[PG_CHUNK];
} pair;

/* Beyond its traits, the method needs four keys and one goal for each walker. If a walker can lose,
 * the highest number of its field must not be a state, since that number stands for the loss. */
static bool suits(pg_budget *budget, const pg_space *space) {
    if (space->keys != 4 || space->bits > budget->tuning->pair_queue_bits ||
        pg_room(budget) < ((size_t)10 << space->bits) + 4 * sizeof(pair))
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

static bool open_pair(pg_queue *self, pair *quick) {
    const pg_table *tables = self->space->tables;
    quick->goal = 0;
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
    quick->unseen[self->space->first[0] | self->space->first[1] << tables[1].shift] = 0;
    /* Room for all at once, since growing would copy. Pages that are not used cost nothing. */
    size_t most = (size_t)tables[0].states * rows + (size_t)4 * PG_CHUNK;
    return pg_list_reserve(self->budget, &self->positions, most) &&
           pg_list_reserve(self->budget, &self->ends, most / PG_RUN + PG_CHUNK);
}

#if PG_WITH_AVX2
/* As enqueue, with one store for the four successors of a position. */
PG_AVX2 static size_t enqueue_avx2(pg_queue *self, const pair *found, size_t head, size_t count) {
    uint64_t *queue = self->positions.at, *ends = self->ends.at;
    uint64_t *tail = queue + self->positions.length;
    for (size_t at = 0; at < count; at++) {
        tail = pg_append(tail, pg_widen(found->next[at]), (int)found->fresh[at]);
        ends[(head + at) / PG_RUN] = (uint64_t)(tail - queue);
    }
    return (size_t)(tail - queue);
}
#endif

static size_t enqueue(pg_queue *self, const pair *found, size_t head, size_t count) {
#if PG_WITH_AVX2
    if (pg_use_avx2(self->budget)) return enqueue_avx2(self, found, head, count);
#endif
    uint64_t *queue = self->positions.at, *ends = self->ends.at;
    size_t tail = self->positions.length;
    for (size_t at = 0; at < count; at++) {
        for (size_t key = 0; key < 4; key++) {
            queue[tail] = found->next[at][key];
            tail += found->fresh[at] >> key & 1;
        }
        ends[(head + at) / PG_RUN] = tail;
    }
    return tail;
}

/* This works in three passes: find the successors, look them up, and queue the new ones. In one
 * pass each look-up would wait until the end of the queue was known. */
static bool expand_pair(pg_queue *self, size_t head, size_t end) {
    const uint64_t *queue = self->positions.at;
    pair *found = self->seen;
    uint8_t *unseen = found->unseen;
    const uint32_t *low = found->moves[0], *high = found->moves[1];
    size_t mask = self->space->tables[0].mask, shift = self->space->tables[1].shift;
    size_t count = end - head;
    for (size_t at = 0; at < count; at++) {
        uint64_t position = queue[head + at];
        const uint32_t *a = low + (position & mask) * 4, *b = high + (position >> shift) * 4;
        uint32_t next[4];
        for (size_t key = 0; key < 4; key++) next[key] = a[key] | b[key];
        memcpy(found->next[at], next, sizeof next);
    }
    for (size_t at = 0; at < count; at++) {
        uint32_t fresh = 0, next[4];
        for (size_t key = 0; key < 4; key++) next[key] = found->next[at][key];
        for (size_t key = 0; key < 4; key++) {
            fresh += (uint32_t)unseen[next[key]] << key;
            unseen[next[key]] = 0;
        }
        found->fresh[at] = fresh;
    }
    self->positions.length = enqueue(self, found, head, count);
    if (self->level_ends || unseen[found->goal]) return true;
    self->finish = self->positions.length - 1;
    while (queue[self->finish] != found->goal) self->finish--;
    return true;
}

pg_result pg_pair_queue(pg_budget *budget, const pg_space *space, pg_list *level_ends,
                        uint64_t patience) {
    pg_traits lacking = PG_PAIR_QUEUE_METHOD.needs & ~space->traits;
    if (lacking || !suits(budget, space)) return PG_DECLINED;
    pair *quick = pg_alloc(budget, 1, sizeof *quick);
    pg_queue queue = {.budget = budget,
                      .space = space,
                      .expand = expand_pair,
                      .seen = quick,
                      .level_ends = level_ends,
                      .patience = patience};
    if (!quick || !open_pair(&queue, quick)) return PG_FAILED;
    pg_result result = pg_queue_search(&queue);
    pg_free(budget, quick->unseen);
    return result;
}

static pg_result solve(const pg_problem *problem, pg_patience patience) {
    return pg_pair_queue(problem->budget, problem->space, NULL, patience.in_all);
}

const pg_method PG_PAIR_QUEUE_METHOD = {
    "pair queue", PG_BFS, .needs = PG_TWO_WALKERS | PG_NO_JOINT_RULE, PG_USES_TABLES, solve};
