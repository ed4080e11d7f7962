/* The fingerprints of the sets that a beam has met lately. Each stays until another takes its
 * place. That is enough to keep the beam from walking in circles. */
#ifndef PG_RECENT_H
#define PG_RECENT_H

#include "base/store.h"

typedef struct {
    uint32_t *slots;
    size_t count; /* a power of two */
} pg_recent;

/* Makes room for about that many. False if the budget fails. */
PG_INLINE bool pg_recent_open(pg_budget *budget, pg_recent *self, uint64_t wanted) {
    self->count = 1024;
    while (self->count < pg_min(wanted, budget->tuning->crowd_near_most_recent)) self->count *= 2;
    self->slots = pg_alloc_zeroed(budget, self->count, sizeof *self->slots);
    return self->slots;
}

/* Notes a set by some sum over it, and tells whether it is unlike those met lately. */
PG_INLINE bool pg_is_fresh(pg_recent *self, uint64_t sum) {
    uint64_t hash = pg_hash(&sum, 1);
    uint32_t *slot = &self->slots[hash >> 32 & (self->count - 1)];
    bool is_new = *slot != (uint32_t)hash;
    *slot = (uint32_t)hash;
    return is_new;
}

#endif
