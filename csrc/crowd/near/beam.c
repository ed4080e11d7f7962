/* A beam over sets: a breadth-first search that keeps only the best-ranked sets of each level.
 *
 * Each level gets the same work rather than the same number of sets, so the beam widens as the
 * walkers merge. A successor is only ranked at first, and made again if it is kept, so memory goes
 * to the kept sets alone.
 *
 * In wide corridors one key changes the ranking too little to steer by. With a stride, a step
 * repeats its key, until the walkers are near enough for single keys. */
#include <string.h>

#include "base/links.h"
#include "base/select.h"
#include "crowd/near/rank.h"
#include "crowd/near/recent.h"

typedef struct {
    uint64_t score;
    uint32_t link; /* to its parent in the level before */
    uint32_t count;
} successor;
enum { SUCCESSOR_WORDS = sizeof(successor) / sizeof(uint64_t) };

/* Sets one after another, each as its size and then its states, two numbers to a word. */
typedef struct {
    pg_list numbers;
    pg_list begins; /* of each set, in numbers */
} level;

typedef struct {
    pg_attempt *attempt;
    pg_budget *budget;
    const pg_crowd *crowd;
    pg_stepper stepper;
    pg_ranker ranker;
    size_t stride;         /* of the next step */
    uint32_t *strided;     /* as the graph's `next`, for a key that is repeated so often */
    size_t length;         /* of the string up to the level at hand */
    level at_hand, coming; /* the last level, and room for the next */
    pg_list successors, scores;
    pg_list links;                     /* of the sets of all levels but the first */
    pg_list link_begins, past_strides; /* for each step so far */
    uint32_t *set;                     /* the successor at hand */
    pg_recent recent;
    bool has_found;
} set_beam;

static uint32_t *set_at(const level *sets, size_t index) {
    return (uint32_t *)sets->numbers.at + sets->begins.at[index];
}

static bool keep(pg_budget *budget, level *sets, const uint32_t *set, size_t count) {
    if (!pg_list_push(budget, &sets->begins, 2 * sets->numbers.length) ||
        !pg_list_reserve(budget, &sets->numbers, count / 2 + 1))
        return false;
    uint32_t *kept = set_at(sets, sets->begins.length - 1);
    *kept = (uint32_t)count;
    memcpy(kept + 1, set, count * sizeof *set);
    sets->numbers.length += count / 2 + 1;
    return true;
}

/* Makes the successor in `set`, and returns its size, or 0 if there is none. */
static size_t step(set_beam *self, uint32_t link) {
    const uint32_t *parent = set_at(&self->at_hand, pg_parent_of(link));
    size_t count = parent[0];
    size_t key = pg_key_of(link);
    if (self->stride == 1) return pg_step_set(&self->stepper, parent + 1, count, key, self->set);
    const uint32_t *row = self->strided + key * self->crowd->graph.states;
    return pg_step_by_row(&self->stepper, parent + 1, count, row, self->set);
}

static bool is_fresh(set_beam *self, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t mixed = self->set[i] * 0x9e3779b1U;
        sum += (uint64_t)mixed * (mixed ^ mixed >> 15);
    }
    return pg_is_fresh(&self->recent, sum);
}

/* Appends the keys that lead to a successor of the level at hand. */
static void read_keys(set_beam *self, uint64_t link) {
    pg_string *string = &self->attempt->string;
    size_t length = self->length + self->stride;
    if (!pg_string_reserve(self->budget, string, length)) return;
    size_t stride = self->stride;
    size_t steps = self->link_begins.length;
    for (size_t left = length;;) {
        left -= stride;
        memset(string->keys + string->length + left, pg_key_of(link), stride);
        if (!steps) break;
        steps--;
        link = self->links.at[self->link_begins.at[steps] + pg_parent_of(link)];
        stride = (size_t)self->past_strides.at[steps];
    }
    string->length += length;
    self->has_found = true;
}

/* Lists a successor if it is new and could finish in time, and then returns its bound. Otherwise it
 * returns PG_FAR. */
static uint32_t consider(set_beam *self, uint32_t link) {
    size_t count = step(self, link);
    bool is_new = count && is_fresh(self, count);
    uint64_t work = is_new ? pg_rank_work(&self->ranker, count) : 16 + 2 * count;
    if (!pg_tick(self->budget, (size_t)work) || !is_new) return PG_FAR;
    pg_rank rank = pg_rank_set(&self->ranker, self->set, count);
    if (!rank.bound && pg_set_has_finished(&self->stepper, self->set, count)) read_keys(self, link);
    if (rank.bound > self->attempt->longest - self->length - self->stride) return PG_FAR;
    successor listed = {rank.score, link, (uint32_t)count};
    memcpy(self->successors.at + self->successors.length, &listed, sizeof listed);
    self->successors.length += SUCCESSOR_WORDS;
    return rank.bound;
}

/* Ranks the level's successors. Returns the least of their bounds, or PG_FAR if the beam ends. */
static uint32_t expand(set_beam *self) {
    size_t parents = self->at_hand.begins.length;
    size_t keys = self->crowd->graph.keys;
    self->successors.length = 0;
    if (!pg_attempt_may_expand(self->attempt, parents) ||
        !pg_list_reserve(self->budget, &self->successors, SUCCESSOR_WORDS * parents * keys))
        return PG_FAR;
    uint64_t least_bound = PG_FAR;
    for (size_t parent = 0; parent < parents; parent++)
        for (size_t key = 0; key < keys; key++) {
            least_bound = pg_min(least_bound, consider(self, (uint32_t)pg_link(parent, key)));
            if (self->has_found || pg_failed(self->budget)) return PG_FAR;
        }
    return (uint32_t)least_bound;
}

static successor successor_at(const set_beam *self, size_t index) {
    successor found;
    memcpy(&found, self->successors.at + SUCCESSOR_WORDS * index, sizeof found);
    return found;
}

/* The cutoff for as many of the successors as the level's work pays for. */
static pg_cutoff cutoff_of(set_beam *self, size_t count) {
    assert(count > 0);
    uint64_t work = 0;
    for (size_t at = 0; at < count; at++) {
        self->scores.at[at] = successor_at(self, at).score;
        work += pg_rank_work(&self->ranker, successor_at(self, at).count);
    }
    uint64_t parent_work = work / count * self->crowd->graph.keys;
    uint64_t affordable = self->attempt->work_per_key * self->stride / parent_work;
    uint64_t width = pg_min(affordable + 1, self->budget->tuning->crowd_near_widest_beam);
    return pg_cutoff_of(self->scores.at, count, (size_t)pg_min(width, count));
}

/* Makes the next level of the best successors. */
static bool advance(set_beam *self) {
    pg_budget *budget = self->budget;
    size_t count = self->successors.length / SUCCESSOR_WORDS;
    if (!pg_list_reserve(budget, &self->scores, count) ||
        !pg_list_push(budget, &self->link_begins, self->links.length) ||
        !pg_list_push(budget, &self->past_strides, self->stride))
        return false;
    pg_cutoff cutoff = cutoff_of(self, count);
    self->coming.numbers.length = 0;
    self->coming.begins.length = 0;
    for (size_t at = 0; at < count; at++) {
        successor one = successor_at(self, at);
        if (!pg_makes_cut(&cutoff, one.score)) continue;
        if (!keep(budget, &self->coming, self->set, step(self, one.link)) ||
            !pg_list_push(budget, &self->links, one.link) ||
            !pg_tick(budget, 16 + 2 * (size_t)one.count))
            return false;
    }
    pg_list_swap(&self->at_hand.numbers, &self->coming.numbers);
    pg_list_swap(&self->at_hand.begins, &self->coming.begins);
    self->length += self->stride;
    return !pg_failed(budget);
}

static bool repeat_keys(set_beam *self) {
    const pg_graph *graph = &self->crowd->graph;
    self->strided = pg_alloc(self->budget, graph->states, graph->keys * sizeof *self->strided);
    if (!self->strided) return false;
    for (size_t key = 0; key < graph->keys; key++)
        for (uint32_t state = 0; state < graph->states; state++) {
            uint32_t to = state;
            for (size_t times = 0; times < self->stride; times++) to = pg_key_row(graph, key)[to];
            self->strided[key * graph->states + state] = to;
            if (!pg_tick(self->budget, self->stride)) return false;
        }
    return true;
}

bool pg_set_beam_run(pg_attempt *attempt, const pg_crowd_bounds *bounds) {
    pg_budget *budget = &attempt->budget;
    const pg_crowd *crowd = bounds->crowd;
    set_beam self = {attempt, budget, crowd, .stride = attempt->style.stride};
    self.set = pg_alloc(budget, (size_t)crowd->graph.states + 1, sizeof *self.set);
    if (!self.set || !pg_recent_open(budget, &self.recent, attempt->work_per_key / 2) ||
        !pg_stepper_open(budget, &self.stepper, crowd) ||
        !pg_ranker_open(budget, &self.ranker, bounds, attempt->style))
        return false;
    if (pg_set_has_finished(&self.stepper, crowd->first, crowd->count)) return true;
    if (!keep(budget, &self.at_hand, crowd->first, crowd->count)) return false;
    if (self.stride > 1 && !repeat_keys(&self)) return false;
    uint64_t most_work = pg_beam_most_work(attempt);
    while (self.length < attempt->longest && budget->work < most_work) {
        if (self.length + self.stride > attempt->longest) self.stride = 1;
        uint32_t bound = expand(&self);
        if (bound == PG_FAR || !advance(&self)) break;
        if (bound <= 2 * self.stride) self.stride = 1;
    }
    return self.has_found;
}
