/* Finds which items of a list are alike, in time proportional to its length. */
#ifndef PG_TWINS_H
#define PG_TWINS_H

#include "base/store.h"

/* Two items are twins if their likenesses are equal. */
typedef struct {
    uint64_t words[5];
} pg_likeness;

typedef struct {
    pg_likeness (*likeness_of)(const void *items, size_t index);
    const void *items;
    uint32_t *slots; /* a hash table of indices plus one; NULL for a list that is quicker scanned */
    size_t slot_count;
} pg_twins;

/* `self` has its first two fields. False if the budget fails. The caller may free `slots`. */
PG_INLINE bool pg_twins_open(pg_budget *budget, pg_twins *self, size_t count) {
    if (count <= 8) return true;
    self->slot_count = 2 * count;
    self->slots = pg_alloc_zeroed(budget, self->slot_count, sizeof *self->slots);
    return self->slots;
}

/* The first item that is like this one, which may be itself. Ask for the items in order. */
PG_INLINE size_t pg_first_twin(const pg_twins *self, size_t index) {
    enum { WORDS = sizeof(pg_likeness) / sizeof(uint64_t) };
    pg_likeness own = self->likeness_of(self->items, index);
    size_t at =
        self->slots ? (size_t)((pg_hash(own.words, WORDS) >> 32) * self->slot_count >> 32) : 0;
    for (;; at++) {
        if (self->slots && at == self->slot_count) at = 0;
        if (self->slots && !self->slots[at]) self->slots[at] = (uint32_t)index + 1;
        size_t twin = self->slots ? self->slots[at] - 1 : at;
        if (twin == index) return twin;
        pg_likeness other = self->likeness_of(self->items, twin);
        if (pg_same(own.words, other.words, WORDS)) return twin;
    }
}

#endif
