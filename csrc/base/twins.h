/* Finds which items of a list are alike, in time proportional to its length. */
#ifndef PG_TWINS_H
#define PG_TWINS_H

#include "base/store.h"

enum { PG_LIKENESS_WORDS = 5 };

/* Two items are twins if their likenesses are equal. */
typedef struct {
    uint64_t words[PG_LIKENESS_WORDS];
} pg_likeness;

PG_INLINE bool pg_are_alike(const pg_likeness *one, const pg_likeness *other) {
    return pg_same(one->words, other->words, PG_LIKENESS_WORDS);
}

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
    pg_likeness own = self->likeness_of(self->items, index);
    if (!self->slots) {
        for (size_t twin = 0; twin < index; twin++) {
            pg_likeness other = self->likeness_of(self->items, twin);
            if (pg_are_alike(&own, &other)) return twin;
        }
        return index;
    }
    size_t at = (size_t)((pg_hash(own.words, PG_LIKENESS_WORDS) >> 32) * self->slot_count >> 32);
    while (self->slots[at]) {
        size_t twin = self->slots[at] - 1;
        pg_likeness other = self->likeness_of(self->items, twin);
        if (pg_are_alike(&own, &other)) return twin;
        at = at + 1 == self->slot_count ? 0 : at + 1;
    }
    self->slots[at] = (uint32_t)index + 1;
    return index;
}

#endif
