/* A beam over sets: a breadth-first search that keeps only the best-ranked sets of each level.
 *
 * Each level gets the same work rather than the same number of sets, so the beam widens as the
 * walkers merge. A successor is only ranked at first, and made again if it is kept, so memory goes
 * to the kept sets alone.
 *
 * In wide corridors one key changes the ranking too little to steer by. With a stride, a step
 * repeats its key, until the walkers are near enough for single keys. */
#include <string.h>

#include "crowd/near/rank.h"

enum { WIDEST = 1 << 20, FEWEST_RECENT = 1 << 10, MOST_RECENT = 1 << 22 };

typedef struct {
    uint64_t score;
    uint32_t link; /* its parent's index in the level, times PG_MAX_KEYS, plus the key */
    uint32_t count;
} successor;

/* Sets one after another, each as its size and then its states, two to a word. */
typedef struct {
    pg_list states;
    pg_list begins; /* of each set, in states */
} level;

typedef struct {
    pg_attempt *attempt;
    pg_budget *budget;
    const pg_crowd *crowd;
    pg_stepper stepper;
    pg_ranker ranker;
    uint32_t *strides;     /* as the graph's `next`, for a repeated key */
    size_t stride, length; /* of the next step, and of the string up to the level */
    level sets, next;
    pg_list successors, scores;
    pg_list links,
        steps; /* all levels' links; and for each step where its links begin, and its stride */
    uint32_t *set, *recent;
    size_t recent_count;
    uint64_t *is_first;
    bool has_found;
} search;

static uint32_t *set_at(const level *sets, size_t index) {
    return (uint32_t *)sets->states.at + sets->begins.at[index];
}

static bool keep(pg_budget *budget, level *sets, const uint32_t *set, size_t count) {
    if (!pg_list_push(budget, &sets->begins, 2 * sets->states.length) ||
        !pg_list_reserve(budget, &sets->states, count / 2 + 1))
        return false;
    uint32_t *kept = set_at(sets, sets->begins.length - 1);
    *kept = (uint32_t)count;
    memcpy(kept + 1, set, count * sizeof *set);
    sets->states.length += count / 2 + 1;
    return true;
}

static bool is_backward(const search *self) { return self->ranker.ranking == PG_BACKWARD; }

/* Makes the successor in `set`, and returns its size, or 0 if there is none. */
static size_t step(search *self, uint32_t link) {
    const pg_graph *graph = &self->crowd->graph;
    const uint32_t *from = set_at(&self->sets, link / PG_MAX_KEYS);
    size_t count = *from++, key = link % PG_MAX_KEYS, size = 0;
    if (self->stride > 1)
        return pg_step_by_row(&self->stepper, from, count, self->strides + key * graph->states,
                              self->set);
    if (!is_backward(self)) return pg_step_set(&self->stepper, from, count, key, self->set);
    const pg_sources *sources = &self->ranker.bounds->sources;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *first = sources->first + from[i] * graph->keys + key;
        for (uint32_t at = first[0]; at < first[1]; at++) self->set[size++] = sources->at[at];
    }
    return size;
}

/* Whether a set is unlike those met lately. Each leaves a fingerprint, until another takes its
 * place. That is enough to keep the beam from walking in circles. */
static bool is_fresh(search *self, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t mixed = self->set[i] * 0x9e3779b1U;
        sum += (uint64_t)mixed * (mixed ^ mixed >> 15);
    }
    uint64_t hash = pg_hash(&sum, 1);
    uint32_t *recent = &self->recent[hash >> 32 & (self->recent_count - 1)], old = *recent;
    return (*recent = (uint32_t)hash) != old;
}

static bool has_finished(const search *self, size_t count) {
    if (!is_backward(self)) return pg_set_has_finished(&self->stepper, self->set, count);
    size_t held = 0;
    for (size_t i = 0; count >= self->crowd->count && i < count; i++)
        held += pg_has(self->is_first, self->set[i]);
    return held == self->crowd->count;
}

static bool read_keys(search *self, uint32_t link) {
    pg_string *string = &self->attempt->string;
    size_t length = self->length + self->stride, at = length;
    if (!pg_list_reserve(self->budget, string, length)) return false;
    uint64_t *keys = string->at + string->length;
    string->length += length;
    for (size_t steps = self->steps.length, stride = self->stride;; steps -= 2) {
        while (stride--) at--, keys[is_backward(self) ? length - 1 - at : at] = link % PG_MAX_KEYS;
        if (!steps) return self->has_found = true;
        link = (uint32_t)self->links.at[self->steps.at[steps - 2] + link / PG_MAX_KEYS];
        stride = (size_t)self->steps.at[steps - 1];
    }
}

/* Ranks the level's successors. Returns the least bound among them, or PG_FAR if the beam has
 * ended. */
static uint32_t expand(search *self) {
    pg_attempt *attempt = self->attempt;
    size_t parents = self->sets.begins.length, keys = self->crowd->graph.keys,
           left = attempt->longest - self->length - self->stride;
    uint32_t least_bound = PG_FAR;
    self->successors.length = 0;
    if (self->budget->stats.states + parents > attempt->most_states)
        return pg_fail(self->budget, PG_OUT_OF_EFFORT), PG_FAR;
    self->budget->stats.states += parents;
    if (!pg_list_reserve(self->budget, &self->successors, 2 * parents * keys)) return PG_FAR;
    for (uint32_t parent = 0; parent < parents; parent++)
        for (uint32_t link = parent * PG_MAX_KEYS; link < (size_t)parent * PG_MAX_KEYS + keys;
             link++) {
            size_t count = step(self, link);
            bool is_new = count && is_fresh(self, count);
            if (!pg_tick(self->budget,
                         (size_t)(is_new ? pg_rank_work(&self->ranker, count) : 16 + 2 * count)))
                return PG_FAR;
            if (!is_new) continue;
            pg_rank rank = pg_rank_set(&self->ranker, self->set, count);
            if (!rank.bound && has_finished(self, count)) return read_keys(self, link), PG_FAR;
            if (rank.bound > left) continue;
            memcpy(self->successors.at + self->successors.length,
                   &(successor){rank.score, link, (uint32_t)count}, sizeof(successor));
            self->successors.length += 2;
            least_bound = (uint32_t)pg_min(least_bound, rank.bound);
        }
    return least_bound;
}

/* The score that would be at that index if they were sorted. It disorders them. */
static uint64_t nth_lowest(uint64_t *scores, size_t count, size_t index) {
    for (;;) {
        assert(index < count);
        uint64_t pivot = scores[pg_hash(&(uint64_t){count}, 1) % count];
        size_t below = 0, above = 0;
        for (size_t at = 0; at < count; at++) {
            below += scores[at] < pivot;
            above += scores[at] > pivot;
        }
        if (below <= index && index < count - above) return pivot;
        bool is_low = index < below;
        if (!is_low) index -= count - above;
        size_t kept = 0;
        for (size_t at = 0; at < count; at++) {
            uint64_t score = scores[kept] = scores[at];
            kept += is_low ? score < pivot : score > pivot;
        }
        count = kept;
    }
}

static successor successor_at(const search *self, size_t index) {
    successor found;
    memcpy(&found, self->successors.at + 2 * index, sizeof found);
    return found;
}

/* Makes the next level of as many of the best successors as its work pays for. */
static bool advance(search *self) {
    pg_budget *budget = self->budget;
    size_t count = self->successors.length / 2, below = 0;
    assert(count > 0);
    if (!pg_list_reserve(budget, &self->scores, count) ||
        !pg_list_push(budget, &self->steps, self->links.length) ||
        !pg_list_push(budget, &self->steps, self->stride))
        return false;
    uint64_t work = 0;
    for (size_t at = 0; at < count; at++) {
        self->scores.at[at] = successor_at(self, at).score;
        work += pg_rank_work(&self->ranker, successor_at(self, at).count);
    }
    uint64_t affordable =
        self->attempt->work_per_key * self->stride / (work / count * self->crowd->graph.keys);
    size_t width = (size_t)pg_min(pg_min(affordable + 1, WIDEST), count);
    uint64_t highest = nth_lowest(self->scores.at, count, width - 1);
    for (size_t at = 0; at < count; at++) below += successor_at(self, at).score < highest;
    self->next.states.length = self->next.begins.length = 0;
    for (size_t at = 0, ties = width - below; at < count; at++) {
        successor one = successor_at(self, at);
        if (one.score > highest || (one.score == highest && !ties)) continue;
        ties -= one.score == highest;
        if (!keep(budget, &self->next, self->set, step(self, one.link)) ||
            !pg_list_push(budget, &self->links, one.link) ||
            !pg_tick(budget, 16 + 2 * (size_t)one.count))
            return false;
    }
    pg_list_swap(&self->sets.states, &self->next.states);
    pg_list_swap(&self->sets.begins, &self->next.begins);
    self->length += self->stride;
    return !pg_failed(budget);
}

static bool repeat_keys(search *self) {
    const pg_graph *graph = &self->crowd->graph;
    self->strides = pg_alloc(self->budget, graph->states, graph->keys * sizeof *self->strides);
    for (size_t key = 0; self->strides && key < graph->keys; key++)
        for (uint32_t state = 0; state < graph->states; state++) {
            uint32_t to = state;
            for (size_t times = 0; times < self->stride; times++) to = pg_key_row(graph, key)[to];
            self->strides[key * graph->states + state] = to;
            if (!pg_tick(self->budget, self->stride)) return false;
        }
    return self->strides;
}

/* Backward, the first level has the set of all goals, or each state as a place to meet. */
static bool begin_backward(search *self) {
    const pg_crowd *crowd = self->crowd;
    self->is_first =
        pg_alloc_zeroed(self->budget, crowd->graph.states / 64 + 1, sizeof *self->is_first);
    if (!self->is_first) return false;
    for (size_t i = 0; i < crowd->count; i++) pg_add(self->is_first, crowd->first[i]);
    size_t count = 0;
    for (uint32_t state = PG_HOME; state < crowd->graph.states; state++)
        if (crowd->graph.is_goal[state]) self->set[count++] = state;
    if (crowd->finish != PG_MEET) return keep(self->budget, &self->sets, self->set, count);
    for (size_t i = 1; i < count && i <= WIDEST; i++)
        if (!keep(self->budget, &self->sets, self->set + i, 1)) return false;
    return true;
}

static bool begin_forward(search *self) {
    return keep(self->budget, &self->sets, self->crowd->first, self->crowd->count) &&
           (self->stride == 1 || repeat_keys(self));
}

bool pg_set_beam_run(pg_attempt *attempt, const pg_crowd_bounds *bounds) {
    pg_budget *budget = &attempt->budget;
    const pg_crowd *crowd = bounds->crowd;
    search self = {attempt, budget, crowd, .stride = attempt->style.stride,
                   .recent_count = FEWEST_RECENT};
    while (self.recent_count < pg_min(attempt->work_per_key / 2, MOST_RECENT))
        self.recent_count *= 2;
    self.recent = pg_alloc_zeroed(budget, self.recent_count, sizeof *self.recent);
    self.set = pg_alloc(budget, (size_t)crowd->graph.states + 1, sizeof *self.set);
    if (pg_failed(budget) || !pg_stepper_open(budget, &self.stepper, crowd) ||
        !pg_ranker_open(budget, &self.ranker, bounds, attempt->style))
        return false;
    if (pg_set_has_finished(&self.stepper, crowd->first, crowd->count)) return true;
    if (!(is_backward(&self) ? begin_backward(&self) : begin_forward(&self))) return false;
    /* Even a beam of one set may cost more than it was given. */
    uint64_t most_work = 2 * budget->work + 2 * (attempt->work_per_key + 256) * attempt->longest;
    while (self.length < attempt->longest && budget->work < most_work) {
        if (self.length + self.stride > attempt->longest) self.stride = 1;
        uint32_t bound = expand(&self);
        if (bound == PG_FAR || !advance(&self)) break;
        if (bound <= 2 * self.stride) self.stride = 1;
    }
    return self.has_found;
}
