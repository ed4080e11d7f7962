/* A bidirectional search with subsumption, which is how shortest reset words are found
 * (Kisielewicz, Kowalski and Szykuła, 2015). It assumes that the crowd is monotone.
 *
 * A string of f + b keys finishes exactly when a set of forward level f lies inside one of backward
 * level b; side.h explains the levels. The side whose last level is smaller takes the next step,
 * and then the two last levels are joined. The first forward set that fits has the beginning of the
 * smallest shortest string, and the backward levels tell the rest key by key.
 *
 * Now and then a beam runs on ahead of the backward side. Its string is usually a shortest one, and
 * so tells how many keys are left. Once they are few enough, sieve.h crosses that gap at once. */
#include <string.h>

#include "base/bits.h"
#include "base/links.h"
#include "crowd/exact/join.h"
#include "crowd/exact/sieve.h"
#include "crowd/method.h"

#define NO_MATCH SIZE_MAX

typedef struct {
    pg_turns turns;
    pg_side forward, backward;
    /* The states on which a walker may stand, at the forward side's depth or later. */
    uint64_t *relevant;
    bool relevant_is_settled;
    uint64_t *spare;      /* room for a set for each key */
    uint64_t next_beam;   /* the work at which another beam is due */
    size_t sieved_length; /* the length that the sets have been sieved for, or 0 */
} bidirectional;

static size_t depth_of(const bidirectional *self) {
    return pg_side_depth(&self->forward) + pg_side_depth(&self->backward);
}

static bool begin(bidirectional *self) {
    pg_budget *budget = &self->turns.budget;
    const pg_crowd *crowd = self->turns.problem->crowd;
    if (!pg_side_open(budget, &self->forward, crowd, PG_FORWARD) ||
        !pg_side_open(budget, &self->backward, crowd, PG_BACKWARD))
        return false;
    size_t words = self->forward.words;
    self->relevant = pg_alloc_zeroed(budget, crowd->graph.keys + 2, words * sizeof(uint64_t));
    if (!self->relevant) return false;
    self->spare = self->relevant + words;
    for (size_t state = PG_HOME; state < crowd->graph.states; state++)
        pg_add(self->relevant, state);
    return true;
}

/* What each key makes of a set, in `spare`. The family is empty if the budget fails. */
static pg_family images_of(bidirectional *self, const uint64_t *set) {
    pg_family images = {self->spare, 1, self->forward.words};
    memmove(images.at, set, images.words * sizeof *set);
    if (!pg_press_all_keys(&self->turns.budget, self->forward.graph, PG_FORWARD, &images))
        images.count = 0;
    return images;
}

/* After one more key, a walker can only be where some key leads from a relevant state. */
static void narrow_relevant(bidirectional *self) {
    if (self->relevant_is_settled) return;
    pg_family images = images_of(self, self->relevant);
    self->relevant_is_settled = true;
    for (size_t word = 0; word < images.words; word++) {
        uint64_t reached = 0;
        for (size_t key = 0; key < images.count; key++) reached |= pg_family_set(images, key)[word];
        if (self->relevant[word] & ~reached) self->relevant_is_settled = false;
        self->relevant[word] &= reached;
    }
}

static bool expand(bidirectional *self, pg_side *side) {
    return pg_may_expand(&self->turns, pg_side_last(side).count) &&
           pg_side_expand(side, self->relevant);
}

/* The index of the first part that lies inside a set of that backward level. It is NO_MATCH if
 * there is none, or if the budget fails. */
static size_t first_match(bidirectional *self, pg_family parts, size_t backward_depth) {
    pg_budget *budget = &self->turns.budget;
    pg_join join = {parts, pg_side_level(&self->backward, backward_depth),
                    .part_flags = pg_alloc_zeroed(budget, parts.count, 1)};
    if (!join.part_flags || !pg_join_run(budget, &join)) return NO_MATCH;
    const uint8_t *first = memchr(join.part_flags, true, parts.count);
    size_t index = first ? (size_t)(first - join.part_flags) : NO_MATCH;
    pg_free(budget, join.part_flags);
    return index;
}

/* Offers the string through that set of the last forward level, which has a match at that depth. */
static bool offer_string(bidirectional *self, size_t middle, size_t backward_depth) {
    const pg_side *forward = &self->forward;
    size_t forward_depth = pg_side_depth(forward);
    size_t length = forward_depth + backward_depth;
    uint8_t *keys = pg_alloc(&self->turns.budget, length, 1);
    if (!keys) return false;
    pg_read_links(forward->links.at, (size_t)forward->level_ends.at[forward_depth] + middle, keys,
                  forward_depth);
    const uint64_t *set = pg_family_set(pg_side_last(forward), middle);
    for (size_t at = forward_depth; at < length; at++) {
        pg_family images = images_of(self, set);
        size_t key = first_match(self, images, length - at - 1);
        if (pg_failed(&self->turns.budget)) return false;
        assert(key != NO_MATCH);
        keys[at] = (uint8_t)key;
        set = pg_family_set(images, key);
    }
    bool is_offered = pg_offer_copy(self->turns.problem->budget, keys, length);
    pg_free(&self->turns.budget, keys);
    return is_offered;
}

/* Bisects the backward levels after `shallow` for an early one that matches, if the last does. */
static bool offer_beam_string(bidirectional *self, size_t shallow) {
    pg_family parts = pg_side_last(&self->forward);
    size_t deep = pg_side_depth(&self->backward);
    size_t middle = first_match(self, parts, deep);
    if (middle == NO_MATCH) return !pg_failed(&self->turns.budget);
    while (deep - shallow > 1) {
        size_t depth = (shallow + deep) / 2;
        size_t match = first_match(self, parts, depth);
        if (match == NO_MATCH) {
            shallow = depth;
        } else {
            deep = depth;
            middle = match;
        }
    }
    return offer_string(self, middle, deep);
}

/* Looks for a string that is shorter than the best, by going on backward with only the largest sets
 * of each level. It gets a share of the work so far. */
static bool run_beam(bidirectional *self) {
    pg_budget *budget = &self->turns.budget;
    const pg_best *best = &self->turns.problem->budget->best;
    pg_side *backward = &self->backward;
    size_t depth = depth_of(self);
    size_t length = 4 * depth + 16;
    if (best->keys) length = (size_t)pg_min(length, best->length - 1);
    self->next_beam = 2 * budget->work;
    if (length <= depth || length < best->lower_bound) return true;
    uint64_t set_work = (length - depth) * backward->graph->keys * (24 + 10 * backward->words);
    size_t width = (size_t)(budget->work / 100 * budget->tuning->both_ways_beam_percent / set_work);
    if (width < budget->tuning->both_ways_narrowest_beam) return true;
    size_t own_depth = pg_side_depth(backward);
    while (depth_of(self) < length)
        if (!expand(self, backward) || !pg_side_keep_largest(backward, self->relevant, width))
            return false;
    bool goes_on = offer_beam_string(self, own_depth);
    pg_side_retreat(backward, own_depth);
    self->next_beam = 2 * budget->work;
    return goes_on;
}

/* The length for which the sets should be sieved now, or 0 if they should not. */
static size_t length_to_sieve(const bidirectional *self) {
    const pg_budget *budget = &self->turns.budget;
    size_t length = self->sieved_length;
    if (!length) length = pg_longest_wanted(self->turns.problem);
    if (length < depth_of(self) + 2) return 0;
    size_t gap = length - depth_of(self);
    /* The sieve would miss a set that finishes inside the gap. No set does while the gap is this
     * short, since none has had a match. */
    if (gap > pg_side_depth(&self->backward) + 1) return 0;
    /* A search that is so deep has levels that hardly grow, and a few more cost next to nothing. */
    if (depth_of(self) / gap > budget->tuning->sieve_most_depth_per_key) return 0;
    uint64_t work = pg_sieve_work(&self->forward, &self->backward, gap);
    return work / 100 < budget->work / 10000 * budget->tuning->sieve_percent ? length : 0;
}

static bool sieve(bidirectional *self, size_t length) {
    self->sieved_length = length;
    if (!pg_sieve(&self->forward, &self->backward, length - depth_of(self))) return false;
    if (!pg_side_last(&self->forward).count) pg_turns_prove(&self->turns, length + 1);
    return true;
}

/* Adds a level to one side, and looks for a string of the new length. */
static pg_result deepen(bidirectional *self) {
    pg_budget *whole = self->turns.problem->budget;
    pg_side *side = &self->forward;
    if (!self->sieved_length && pg_side_last(&self->backward).count < pg_side_last(side).count)
        side = &self->backward;
    if (!expand(self, side) || !pg_side_subsume(side)) return PG_FAILED;
    if (!pg_side_last(side).count) return PG_NONE;
    if (side == &self->forward) narrow_relevant(self);
    size_t backward_depth = pg_side_depth(&self->backward);
    size_t middle = NO_MATCH;
    if (depth_of(self) >= whole->best.lower_bound)
        middle = first_match(self, pg_side_last(&self->forward), backward_depth);
    if (pg_failed(&self->turns.budget)) return PG_FAILED;
    if (middle == NO_MATCH) {
        pg_turns_prove(&self->turns, depth_of(self) + 1);
        return PG_DECLINED;
    }
    return offer_string(self, middle, backward_depth) ? PG_FOUND : PG_FAILED;
}

static bool has_work_left(const bidirectional *self) {
    const pg_crowd_problem *problem = self->turns.problem;
    return problem->budget->best.lower_bound <= pg_longest_wanted(problem);
}

static pg_result take_turn(pg_turns *turns, uint64_t until) {
    bidirectional *self = (bidirectional *)turns;
    if (!turns->has_begun && !begin(self)) return PG_FAILED;
    /* After a sieve the end is so near that the turn is not given up. */
    while ((turns->budget.work < until || self->sieved_length) && has_work_left(self)) {
        pg_result result = deepen(self);
        if (result != PG_DECLINED) return result;
        bool beam_is_due = !self->sieved_length && turns->budget.work >= self->next_beam;
        if (beam_is_due && !run_beam(self)) return PG_FAILED;
        size_t length = length_to_sieve(self);
        if (length && !sieve(self, length)) return PG_FAILED;
    }
    return PG_DECLINED;
}

static bool takes(const pg_crowd_problem *problem) {
    const pg_crowd *crowd = problem->crowd;
    return crowd->is_monotone &&
           crowd->graph.states <= problem->budget->tuning->both_ways_most_states;
}

const pg_crowd_method PG_BOTH_WAYS_METHOD = {"both ways", PG_LEVELS, takes, sizeof(bidirectional),
                                             take_turn};
