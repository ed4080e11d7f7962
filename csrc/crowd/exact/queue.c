#include "crowd/exact/queue.h"

#include <string.h>

#include "base/links.h"

bool pg_set_queue_begin(pg_set_queue *self, uint32_t limit) {
    pg_budget *budget = &self->turns->budget;
    const pg_crowd *crowd = self->turns->problem->crowd;
    if (!self->from) {
        self->from = pg_alloc(budget, crowd->count, (1 + crowd->graph.keys) * sizeof *self->from);
        if (!self->from || !pg_stepper_open(budget, &self->stepper, crowd) ||
            !pg_sets_open(budget, &self->sets, crowd))
            return false;
        self->to = self->from + crowd->count;
    } else if (!pg_sets_clear(&self->sets)) {
        return false;
    }
    self->head = 0;
    self->links.length = 0;
    self->level_ends.length = 0;
    self->limit = limit;
    self->least_dropped = PG_FAR;
    memcpy(self->to, crowd->first, crowd->count * sizeof *self->to);
    pg_sets_pack(&self->sets, self->to, crowd->count, self->sets.spare);
    pg_sets_find(&self->sets, self->sets.spare);
    return pg_sets_add(&self->sets, self->sets.spare) && pg_list_push(budget, &self->links, 0) &&
           pg_list_push(budget, &self->level_ends, 1);
}

static pg_result read_keys(const pg_set_queue *self) {
    pg_budget *whole = self->turns->problem->budget;
    size_t length = self->level_ends.length;
    uint8_t *keys = pg_alloc(whole, length, 1);
    if (keys) pg_read_links(self->links.at, self->sets.count - 1, keys, length);
    return pg_found(whole, keys, length);
}

/* Whether a set that `depth` keys reach could still finish within the limit. */
static bool is_in_time(pg_set_queue *self, const uint32_t *set, size_t count, uint32_t depth,
                       size_t *work) {
    if (!self->bounds) return true;
    uint32_t left = self->limit - (uint32_t)pg_min(depth, self->limit);
    uint32_t bound = pg_set_bound(self->bounds, set, count, left, work);
    if (bound == PG_FAR) return false;
    if (depth + bound <= self->limit) return true;
    self->least_dropped = (uint32_t)pg_min(self->least_dropped, depth + bound);
    return false;
}

static pg_result expand(pg_set_queue *self, size_t parent) {
    pg_budget *budget = &self->turns->budget;
    const pg_crowd *crowd = self->stepper.crowd;
    size_t count = pg_sets_read(&self->sets, parent, self->from);
    size_t keys = crowd->graph.keys;
    size_t words = self->sets.words;
    size_t room = words + 1; /* for a packed set and its hash */
    size_t walker_work = crowd->owners && !crowd->tilt.slides ? 12 : 4;
    size_t work = keys * (24 + room + count * walker_work);
    uint32_t sizes[PG_MAX_KEYS];
    for (size_t key = 0; key < keys; key++) {
        uint32_t *set = self->to + key * count;
        sizes[key] = (uint32_t)pg_step_set(&self->stepper, self->from, count, key, set);
        if (sizes[key]) pg_sets_pack(&self->sets, set, sizes[key], self->sets.spare + key * room);
    }
    /* A long slide that was cut short looks like a key that loses. */
    if (pg_failed(budget)) return PG_FAILED;
    for (size_t key = 0; key < keys; key++) {
        const uint32_t *set = self->to + key * count;
        const uint64_t *packed = self->sets.spare + key * room;
        if (!sizes[key]) continue;
        /* A key that changes nothing is common, and this spares it a look at the index. */
        if (pg_same(packed, self->sets.packed.at + parent * words, words)) continue;
        if (pg_sets_find(&self->sets, packed) != PG_NO_SET) continue;
        if (!is_in_time(self, set, sizes[key], (uint32_t)self->level_ends.length, &work)) continue;
        if (!pg_sets_add(&self->sets, packed)) return PG_FAILED;
        if (!self->seeks_finish) continue;
        if (!pg_list_push(budget, &self->links, pg_link(parent, key))) return PG_FAILED;
        if (pg_set_has_finished(&self->stepper, set, sizes[key])) return read_keys(self);
    }
    return pg_tick(budget, work) ? PG_DECLINED : PG_FAILED;
}

pg_result pg_set_queue_run(pg_set_queue *self, uint64_t until) {
    pg_budget *budget = &self->turns->budget;
    pg_result result = PG_DECLINED;
    while (result == PG_DECLINED && budget->work < until) {
        if (self->head == self->sets.count) return PG_NONE;
        if (self->head == self->level_ends.at[self->level_ends.length - 1]) {
            if (!pg_list_push(budget, &self->level_ends, self->sets.count)) return PG_FAILED;
            if (self->seeks_finish)
                pg_turns_prove(self->turns, pg_min(self->level_ends.length, self->least_dropped));
        }
        if (!pg_may_expand(self->turns, 1)) return PG_FAILED;
        result = expand(self, self->head);
        self->head++;
    }
    return result;
}

typedef struct {
    pg_turns turns;
    pg_set_queue queue;
    uint32_t raise;    /* by how much the next limit will be higher */
    size_t last_count; /* the sets that the last limit allowed */
} queue_method;

static pg_result search_all(pg_turns *turns, uint64_t until) {
    queue_method *self = (queue_method *)turns;
    if (!turns->has_begun) {
        self->queue = (pg_set_queue){turns, NULL, .seeks_finish = true};
        if (!pg_set_queue_begin(&self->queue, PG_ANY_LENGTH)) return PG_FAILED;
    }
    return pg_set_queue_run(&self->queue, until);
}

/* The limits rise faster while that costs little, so that each search is a few times as large as
 * the last, and the last is most of the work. */
static void choose_raise(queue_method *self) {
    const pg_tuning *tuning = self->turns.budget.tuning;
    size_t count = self->queue.sets.count;
    if (count < tuning->set_queue_least_growth * self->last_count)
        self->raise = (uint32_t)pg_min(2 * (uint64_t)self->raise + 1, PG_ANY_LENGTH);
    if (count > tuning->set_queue_most_growth * self->last_count) self->raise /= 2;
    self->last_count = count;
}

/* Searches again and again under rising limits. */
static pg_result search_under_limits(pg_turns *turns, uint64_t until) {
    queue_method *self = (queue_method *)turns;
    const pg_crowd_problem *problem = turns->problem;
    const pg_best *best = &problem->budget->best;
    pg_set_queue *queue = &self->queue;
    if (!turns->has_begun) *queue = (pg_set_queue){turns, &problem->bounds, .seeks_finish = true};
    while (turns->budget.work < until && best->lower_bound <= pg_longest_wanted(problem)) {
        uint32_t next_limit = (uint32_t)pg_min(best->lower_bound + self->raise, PG_ANY_LENGTH);
        bool limit_is_refuted = queue->limit < best->lower_bound;
        if (limit_is_refuted && !pg_set_queue_begin(queue, next_limit)) return PG_FAILED;
        queue->limit = (uint32_t)pg_min(queue->limit, pg_longest_wanted(problem));
        pg_result result = pg_set_queue_run(queue, until);
        if (result != PG_NONE || queue->least_dropped == PG_FAR) return result;
        pg_turns_prove(turns, queue->least_dropped);
        queue->limit = 0;
        choose_raise(self);
    }
    return PG_DECLINED;
}

const pg_crowd_method PG_SET_QUEUE_METHOD = {"set queue", PG_BFS, NULL, sizeof(queue_method),
                                             search_all};
const pg_crowd_method PG_BOUNDED_QUEUE_METHOD = {"bounded queue", PG_GUIDED, NULL,
                                                 sizeof(queue_method), search_under_limits};
