#include "base/store.h"

/* A number is a depth or an index, so 32 bits hold it wherever positions have no more. */
static uint64_t direct_bytes(const pg_store *store) {
    if (store->bits > (store->numbered ? 31 : 40)) return UINT64_MAX;
    uint64_t positions = (uint64_t)1 << store->bits;
    return positions / 8 + (store->numbered ? positions * sizeof *store->numbers : 0);
}

static bool make_direct(pg_budget *budget, pg_store *store) {
    size_t words = (size_t)(((uint64_t)1 << store->bits) / 64 + 1);
    store->room = SIZE_MAX;
    store->present = pg_alloc_zeroed(budget, words, sizeof *store->present);
    if (store->numbered) store->numbers = pg_alloc(budget, words, 64 * sizeof *store->numbers);
    return !pg_failed(budget);
}

static bool make_hashed(pg_budget *budget, pg_store *store, unsigned slot_bits) {
    store->slot_count = (size_t)1 << slot_bits;
    store->slot_shift = 64 - slot_bits;
    store->room = store->slot_count / 8 * 5;
    store->slots =
        pg_alloc_zeroed(budget, store->slot_count, (store->words + 1) * sizeof(uint64_t));
    return store->slots;
}

bool pg_store_open(pg_budget *budget, pg_store *store, size_t words, size_t bits, bool numbered) {
    *store = (pg_store){.words = words, .bits = bits, .numbered = numbered};
    if (bits <= budget->tuning->store_array_bits && direct_bytes(store) < pg_room(budget) / 2)
        return make_direct(budget, store);
    return make_hashed(budget, store, (unsigned)budget->tuning->store_slot_bits);
}

bool pg_store_grow(pg_budget *budget, pg_store *store, size_t more) {
    size_t words = store->words;
    unsigned slot_bits = 64 - store->slot_shift + 1;
    while (((uint64_t)1 << slot_bits) / 8 * 5 < store->count + more) slot_bits++;
    uint64_t hashed_bytes = (uint64_t)(words + 1) * sizeof(uint64_t) << slot_bits;
    pg_store grown = {.words = words, .bits = store->bits, .numbered = store->numbered};
    bool is_made = direct_bytes(store) <= hashed_bytes ? make_direct(budget, &grown)
                                                       : make_hashed(budget, &grown, slot_bits);
    if (!is_made) return false;
    for (size_t at = 0; at < store->slot_count; at++) {
        const uint64_t *slot = store->slots + at * (words + 1);
        if (slot[words]) pg_store_put(&grown, slot, slot[words] - 1, false, words);
        if (!pg_tick(budget, 4 * words)) return false;
    }
    pg_store_close(budget, store);
    *store = grown;
    return true;
}

void pg_store_close(pg_budget *budget, pg_store *store) {
    pg_free(budget, store->slots);
    pg_free(budget, store->present);
    pg_free(budget, store->numbers);
}
