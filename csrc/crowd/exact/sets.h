/* A flat array of different sets, in the order in which they were met, with a hash index.
 *
 * A set is packed into a fixed number of words: as a bit for each state of the graph, or as its
 * states in order where that is much shorter. */
#ifndef PG_SETS_H
#define PG_SETS_H

#include "crowd/space.h"

typedef struct {
    pg_budget *budget;
    size_t words, count;
    unsigned state_bits; /* of each listed state, or 0 if a set is bits */
    pg_list packed;
    uint64_t *spare; /* room to pack a set for each key, for the caller's use */
    /* A slot has half of a set's hash and then its index plus one, or is zero. */
    uint64_t *slots, *free_slot;
    unsigned slot_bits;
} pg_sets;

#define PG_NO_SET SIZE_MAX

/* These three return false if the budget fails. */
bool pg_sets_open(pg_budget *budget, pg_sets *self, const pg_crowd *crowd);
/* Empties it. */
bool pg_sets_clear(pg_sets *self);
/* Adds the set that pg_sets_find has just failed to find. */
bool pg_sets_add(pg_sets *self, const uint64_t *packed);

/* Packs a set into `words` words and one more for its hash, and may put the list in order. It also
 * begins to fetch the set's slot, so it pays to pack several before looking for the first. */
void pg_sets_pack(const pg_sets *self, uint32_t *set, size_t count, uint64_t *packed);
/* The set's index, or PG_NO_SET. */
size_t pg_sets_find(pg_sets *self, const uint64_t *packed);
/* Writes a set as a list, and returns its size. */
size_t pg_sets_read(const pg_sets *self, size_t index, uint32_t *set);

#endif
