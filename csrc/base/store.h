/* A set of packed positions, with a number for each if wanted.
 *
 * It is hashed while it is sparse, and becomes an array indexed by the position once that is the
 * smaller. So its memory follows the positions stored, and never passes that of the array. */
#ifndef PG_STORE_H
#define PG_STORE_H

#include "base/budget.h"

typedef struct {
    size_t words, bits; /* of a position */
    bool numbered;
    size_t count, room; /* the positions held, and how many fit before it must grow */
    /* Hashed: a slot is a position and then its number plus one, or zero if the slot is free. */
    uint64_t *slots;
    size_t slot_count;
    unsigned slot_shift;
    /* Direct: `numbers` is never cleared, and is read only where `present` has the bit. */
    uint64_t *present;
    uint32_t *numbers;
} pg_store;

#define PG_ABSENT UINT64_MAX

bool pg_store_open(pg_budget *budget, pg_store *store, size_t words, size_t bits, bool numbered);
bool pg_store_grow(pg_budget *budget, pg_store *store, size_t more);
void pg_store_close(pg_budget *budget, pg_store *store);

/* Makes room, so that the next `more` additions cannot fail. */
PG_INLINE bool pg_store_reserve(pg_budget *budget, pg_store *store, size_t more) {
    return PG_RARELY(store->room - store->count < more) ? pg_store_grow(budget, store, more) : true;
}

/* The functions below take the store's `words` again so that it can be a constant. */

PG_INLINE uint64_t pg_hash(const uint64_t *position, size_t words) {
    uint64_t hash = 0x2545f4914f6cdd1d;
    for (size_t i = 0; i < words; i++) {
        hash = (hash ^ position[i]) * 0x9e3779b97f4a7c15;
        hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
    }
    return hash;
}

PG_INLINE size_t pg_store_home(const pg_store *store, const uint64_t *position, size_t words) {
    return (size_t)(pg_hash(position, words) >> store->slot_shift);
}

PG_INLINE bool pg_same(const uint64_t *one, const uint64_t *other, size_t words) {
    for (size_t i = 0; i < words; i++)
        if (one[i] != other[i]) return false;
    return true;
}

PG_INLINE void pg_copy(uint64_t *to, const uint64_t *from, size_t words) {
    for (size_t i = 0; i < words; i++) to[i] = from[i];
}

/* The slot that holds the position, or the free one where it would go. */
PG_INLINE uint64_t *pg_store_slot(const pg_store *store, const uint64_t *position, size_t words) {
    for (size_t at = pg_store_home(store, position, words);; at++) {
        uint64_t *slot = store->slots + (at & (store->slot_count - 1)) * (words + 1);
        if (!slot[words] || pg_same(slot, position, words)) return slot;
    }
}

PG_INLINE void pg_store_prefetch(const pg_store *store, const uint64_t *position, size_t words) {
    PG_PREFETCH(store->slots ? store->slots + pg_store_home(store, position, words) * (words + 1)
                             : store->present + *position / 64);
}

/* The position's number, or PG_ABSENT. The store must be numbered. */
PG_INLINE uint64_t pg_store_get(const pg_store *store, const uint64_t *position, size_t words) {
    assert(store->numbered);
    if (store->slots) return pg_store_slot(store, position, words)[words] - 1;
    return store->present[*position / 64] >> *position % 64 & 1 ? store->numbers[*position]
                                                                : PG_ABSENT;
}

/* True if the position is new. One that is not keeps its number, unless `replace`. */
PG_INLINE bool pg_store_put(pg_store *store, const uint64_t *position, uint64_t number,
                            bool replace, size_t words) {
    bool fresh;
    assert(store->count < store->room || replace);
    if (store->slots) {
        uint64_t *slot = pg_store_slot(store, position, words);
        fresh = !slot[words];
        if (fresh) pg_copy(slot, position, words);
        if (fresh || replace) slot[words] = number + 1;
    } else {
        fresh = !(store->present[*position / 64] >> *position % 64 & 1);
        store->present[*position / 64] |= (uint64_t)1 << *position % 64;
        if (store->numbers && (fresh || replace)) store->numbers[*position] = (uint32_t)number;
    }
    store->count += fresh;
    return fresh;
}

#endif
