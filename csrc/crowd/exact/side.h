/* One side of the search from both ends: its levels of sets, and the ways to make the next.
 *
 * Forward, level n has the sets that n keys make of the first set, in the order of those keys.
 * Backward, level n has for each string of n keys the set of all the states that it brings home.
 *
 * One set subsumes another if it does all that the other can: forward by lying inside it, and
 * backward by holding it. A set is needless if one of an earlier level subsumes it, or one of its
 * own level. Forward that one must also come first, or the smallest string could be lost. */
#ifndef PG_SIDE_H
#define PG_SIDE_H

#include "crowd/exact/family.h"
#include "crowd/space.h"

typedef struct {
    pg_budget *budget;
    const pg_graph *graph;
    pg_way way;
    size_t words;       /* of a set */
    pg_list sets;       /* level after level */
    pg_list level_ends; /* in sets; it begins with a zero */
    pg_list links;      /* forward only: a link of base/links.h for each set */
    /* Copies of the sets that no later one subsumes. These do all that the others can. */
    pg_list antichain;
} pg_side;

/* All of these that return a bool return false if the budget fails. */

/* Makes level 0. */
bool pg_side_open(pg_budget *budget, pg_side *self, const pg_crowd *crowd, pg_way way);

PG_INLINE size_t pg_side_depth(const pg_side *self) { return self->level_ends.length - 2; }

PG_INLINE pg_family pg_side_level(const pg_side *self, size_t depth) {
    size_t begin = (size_t)self->level_ends.at[depth];
    size_t end = (size_t)self->level_ends.at[depth + 1];
    return (pg_family){self->sets.at + begin * self->words, end - begin, self->words};
}

PG_INLINE pg_family pg_side_last(const pg_side *self) {
    return pg_side_level(self, pg_side_depth(self));
}

PG_INLINE pg_family pg_side_antichain(const pg_side *self) {
    return (pg_family){self->antichain.at, self->antichain.length / self->words, self->words};
}

/* Adds a level, with no set that is empty, lost or a repeat. States outside `relevant` are left out
 * of a backward level. */
bool pg_side_expand(pg_side *self, const uint64_t *relevant);

/* Takes the needless sets out of the last level, and brings the antichain up to date. */
bool pg_side_subsume(pg_side *self);

/* Keeps only the largest sets of the last level, as a beam does. */
bool pg_side_keep_largest(pg_side *self, const uint64_t *relevant, size_t most);

/* Takes the flagged sets out of the last level. */
void pg_side_drop(pg_side *self, const uint8_t *flags);

/* Takes back the levels after this one, which must have left the antichain alone. */
void pg_side_retreat(pg_side *self, size_t depth);

#endif
