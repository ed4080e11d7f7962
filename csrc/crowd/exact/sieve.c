#include "crowd/exact/sieve.h"

#include <string.h>

#include "crowd/exact/join.h"

#define MOST_SETS ((uint64_t)1 << 40)

/* The sets of one side, and what all the strings of some length make of each. */
typedef struct {
    const pg_side *side;
    pg_family roots;
    size_t length;                   /* of those strings */
    uint64_t strings;                /* how many there are */
    size_t slice;                    /* the roots that are taken at a time */
    pg_family leaves;                /* what the strings make of those, root after root */
    uint8_t *has_match, *is_useless; /* for each leaf, and for each root */
} fan;

static uint64_t all_leaves(const fan *self) { return self->roots.count * self->strings; }
static uint64_t slice_leaves(const fan *self) { return self->slice * self->strings; }

/* Gives each key of the gap to the side that has fewer sets. False if there would be too many. */
static bool share_gap(const pg_side *forward, const pg_side *backward, size_t gap, fan fans[2]) {
    fans[PG_FORWARD] = (fan){forward, pg_side_last(forward), .strings = 1};
    fans[PG_BACKWARD] = (fan){backward, pg_side_antichain(backward), .strings = 1};
    for (size_t shared = 0; shared < gap; shared++) {
        fan *smaller = all_leaves(&fans[0]) <= all_leaves(&fans[1]) ? &fans[0] : &fans[1];
        smaller->length++;
        smaller->strings *= forward->graph->keys;
        if (smaller->strings > MOST_SETS || all_leaves(smaller) > MOST_SETS) return false;
    }
    return true;
}

uint64_t pg_sieve_work(const pg_side *forward, const pg_side *backward, size_t gap) {
    fan fans[2];
    if (!share_gap(forward, backward, gap, fans)) return UINT64_MAX;
    return (all_leaves(&fans[0]) + all_leaves(&fans[1])) * (64 + 12 * forward->words);
}

/* Where memory is short, each slice of one side's roots is joined with each of the other's. */
static void choose_slices(pg_budget *budget, fan fans[2]) {
    /* A leaf is held as a set and in the join's columns, and the join has more of its own. */
    uint64_t leaf_bytes = 2 * fans[0].roots.words * sizeof(uint64_t) + 40;
    fans[0].slice = fans[0].roots.count;
    fans[1].slice = fans[1].roots.count;
    for (;;) {
        uint64_t leaves = slice_leaves(&fans[0]) + slice_leaves(&fans[1]);
        if (leaves <= budget->tuning->sieve_most_sets &&
            pg_allows(budget->whole, (size_t)pg_min(leaves * leaf_bytes, SIZE_MAX)))
            return;
        fan *larger = slice_leaves(&fans[0]) > slice_leaves(&fans[1]) ? &fans[0] : &fans[1];
        if (larger->slice == 1) return;
        larger->slice = (larger->slice + 1) / 2;
    }
}

static bool open_fan(pg_budget *budget, fan *self) {
    size_t leaves = (size_t)pg_min(slice_leaves(self), SIZE_MAX);
    self->is_useless = pg_alloc(budget, self->roots.count, 1);
    self->has_match = pg_alloc(budget, leaves, 1);
    self->leaves = self->roots;
    self->leaves.at = pg_alloc(budget, leaves, self->roots.words * sizeof(uint64_t));
    if (pg_failed(budget)) return false;
    memset(self->is_useless, true, self->roots.count);
    return true;
}

static bool grow_leaves(fan *self, size_t first_root) {
    const pg_side *side = self->side;
    self->leaves.count = (size_t)pg_min(self->slice, self->roots.count - first_root);
    memcpy(self->leaves.at, pg_family_set(self->roots, first_root),
           self->leaves.count * side->words * sizeof(uint64_t));
    for (size_t pressed = 0; pressed < self->length; pressed++)
        if (!pg_press_all_keys(side->budget, side->graph, side->way, &self->leaves)) return false;
    memset(self->has_match, false, self->leaves.count);
    return true;
}

static void note_matches(fan *self, size_t first_root) {
    size_t strings = (size_t)self->strings;
    for (size_t root = 0; root < self->leaves.count / strings; root++)
        if (memchr(self->has_match + root * strings, true, strings))
            self->is_useless[first_root + root] = false;
}

static bool join_slices(pg_budget *budget, fan *parts, fan *wholes) {
    for (size_t part = 0; part < parts->roots.count; part += parts->slice) {
        if (!grow_leaves(parts, part)) return false;
        for (size_t whole = 0; whole < wholes->roots.count; whole += wholes->slice) {
            if (!grow_leaves(wholes, whole)) return false;
            pg_join join = {parts->leaves, wholes->leaves, parts->has_match,
                            .whole_flags = wholes->has_match};
            if (!pg_join_run(budget, &join)) return false;
            note_matches(wholes, whole);
        }
        note_matches(parts, part);
    }
    return true;
}

bool pg_sieve(pg_side *forward, pg_side *backward, size_t gap) {
    pg_budget *budget = forward->budget;
    fan fans[2];
    if (!share_gap(forward, backward, gap, fans)) return pg_fail(budget, PG_OUT_OF_MEMORY);
    choose_slices(budget, fans);
    fan *parts = &fans[PG_FORWARD];
    fan *wholes = &fans[PG_BACKWARD];
    if (!open_fan(budget, parts) || !open_fan(budget, wholes) ||
        !join_slices(budget, parts, wholes))
        return false;
    pg_side_drop(forward, parts->is_useless);
    backward->antichain.length =
        pg_drop_flagged(wholes->roots, wholes->is_useless) * backward->words;
    /* The few forward sets that are left are not worth comparing with all the earlier ones. */
    forward->antichain.length = 0;
    pg_free_since(budget, parts->is_useless);
    return true;
}
