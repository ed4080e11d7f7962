#include "crowd/exact/queue.h"

#include <string.h>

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
    self->head = self->links.length = self->level_ends.length = 0;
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
    size_t length = self->level_ends.length, index = self->sets.count - 1;
    uint8_t *keys = pg_alloc(whole, length, 1);
    for (size_t at = length; keys && at-- > 0;
         index = (size_t)(self->links.at[index] / PG_MAX_KEYS))
        keys[at] = (uint8_t)(self->links.at[index] % PG_MAX_KEYS);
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
    size_t keys = crowd->graph.keys, room = self->sets.words + 1;
    size_t work = keys * (24 + room + count * (crowd->owners && !crowd->tilt.slides ? 12 : 4));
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
        /* A key that changes nothing is common, and this spares it a look at the index. */
        if (!sizes[key] || pg_same(packed, self->sets.packed.at + parent * (room - 1), room - 1) ||
            pg_sets_find(&self->sets, packed) != PG_NO_SET ||
            !is_in_time(self, set, sizes[key], (uint32_t)self->level_ends.length, &work))
            continue;
        if (!pg_sets_add(&self->sets, packed)) return PG_FAILED;
        if (!self->seeks_finish) continue;
        if (!pg_list_push(budget, &self->links, (uint64_t)parent * PG_MAX_KEYS + key))
            return PG_FAILED;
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
        result = pg_may_expand(self->turns) ? expand(self, self->head++) : PG_FAILED;
    }
    return result;
}

typedef struct {
    pg_turns turns;
    pg_set_queue queue;
    uint32_t raise;    /* by how much the next limit will be higher */
    size_t last_count; /* the sets that the last limit allowed */
} search;

static pg_result search_all(pg_turns *turns, uint64_t until) {
    search *self = (search *)turns;
    if (!turns->has_begun) {
        self->queue = (pg_set_queue){turns, NULL, .seeks_finish = true};
        if (!pg_set_queue_begin(&self->queue, PG_NO_LIMIT)) return PG_FAILED;
    }
    return pg_set_queue_run(&self->queue, until);
}

/* No limit need pass the best string. To prove its length, none need even reach it. */
static uint32_t highest_limit(const pg_budget *whole) {
    if (!whole->best.keys) return PG_NO_LIMIT;
    return (uint32_t)pg_min(whole->best.length - whole->options->approximate, PG_NO_LIMIT);
}

/* Searches again and again under rising limits. They rise faster while that costs little, so that
 * each search is a few times as large as the last, and the last is most of the work. */
static pg_result search_under_limits(pg_turns *turns, uint64_t until) {
    search *self = (search *)turns;
    pg_budget *whole = turns->problem->budget;
    pg_set_queue *queue = &self->queue;
    if (!turns->has_begun)
        *queue = (pg_set_queue){turns, &turns->problem->bounds, .seeks_finish = true};
    while (turns->budget.work < until && whole->best.lower_bound <= highest_limit(whole)) {
        if (queue->limit < whole->best.lower_bound &&
            !pg_set_queue_begin(
                queue, (uint32_t)pg_min(whole->best.lower_bound + self->raise, PG_NO_LIMIT)))
            return PG_FAILED;
        queue->limit = (uint32_t)pg_min(queue->limit, highest_limit(whole));
        pg_result result = pg_set_queue_run(queue, until);
        if (result != PG_NONE || queue->least_dropped == PG_FAR) return result;
        pg_turns_prove(turns, queue->least_dropped);
        queue->limit = 0;
        size_t count = queue->sets.count;
        if (count < 2 * self->last_count)
            self->raise = (uint32_t)pg_min(2 * (uint64_t)self->raise + 1, PG_NO_LIMIT);
        if (count > 5 * self->last_count) self->raise /= 2;
        self->last_count = count;
    }
    return PG_DECLINED;
}

static bool takes_all(const pg_crowd *crowd) { return (void)crowd, true; }

const pg_crowd_method PG_SET_QUEUE_METHOD = {"set queue", PG_BFS, takes_all, sizeof(search),
                                             search_all};
const pg_crowd_method PG_BOUNDED_QUEUE_METHOD = {"bounded queue", PG_GUIDED, takes_all,
                                                 sizeof(search), search_under_limits};
