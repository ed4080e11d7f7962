#include "crowd/exact/sets.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SLOT_BITS = 8, MOST_SLOT_BITS = 32, SHORT_LIST = 32 };

bool pg_sets_open(pg_budget *budget, pg_sets *self, const pg_crowd *crowd) {
    unsigned bits = 1;
    while ((crowd->graph.states - 1) >> bits) bits++;
    size_t as_bits = (crowd->graph.states + 63) / 64;
    size_t as_list = (crowd->count - 1) / (64 / bits) + 1;
    /* A list must be sorted, and so pays only where it is much shorter. */
    bool is_list = budget->tuning->set_list_ratio * as_list <= as_bits;
    *self = (pg_sets){budget, is_list ? as_list : as_bits, .state_bits = is_list ? bits : 0};
    self->spare = pg_alloc(budget, crowd->graph.keys, (self->words + 1) * sizeof *self->spare);
    return self->spare && pg_sets_clear(self);
}

bool pg_sets_clear(pg_sets *self) {
    pg_free(self->budget, self->slots);
    self->count = 0;
    self->packed.length = 0;
    self->slot_bits = FIRST_SLOT_BITS;
    self->slots = pg_alloc_zeroed(self->budget, (size_t)1 << FIRST_SLOT_BITS, sizeof *self->slots);
    return self->slots;
}

static int compare_states(const void *one, const void *other) {
    uint32_t a = *(const uint32_t *)one;
    uint32_t b = *(const uint32_t *)other;
    return (a > b) - (a < b);
}

/* A step leaves a list nearly in order, which suits an insertion sort until it proves otherwise. */
static void sort(uint32_t *set, size_t count) {
    size_t moved = 0;
    for (size_t i = 1; i < count; i++) {
        uint32_t state = set[i];
        size_t at = i;
        for (; at && set[at - 1] > state; at--) set[at] = set[at - 1];
        set[at] = state;
        moved += i - at;
        if (moved <= SHORT_LIST * count) continue;
        qsort(set, count, sizeof *set, compare_states);
        return;
    }
}

static void pack(const pg_sets *self, uint32_t *set, size_t count, uint64_t *packed) {
    for (size_t word = 0; word < self->words; word++) packed[word] = 0;
    if (!self->state_bits) {
        for (size_t i = 0; i < count; i++) pg_add(packed, set[i]);
        return;
    }
    if (self->words == 1) {
        /* Each state goes straight to its place, with no branch that could be mispredicted. */
        uint64_t word = 0;
        for (size_t i = 0; i < count; i++) {
            unsigned lower = 0;
            for (size_t j = 0; j < count; j++) lower += set[j] < set[i];
            word |= (uint64_t)set[i] << lower * self->state_bits;
        }
        *packed = word;
        return;
    }
    sort(set, count);
    assert(self->state_bits <= 32);
    unsigned shift = 0;
    for (size_t i = 0; i < count; i++) {
        if (shift + self->state_bits > 64) {
            packed++;
            shift = 0;
        }
        *packed |= (uint64_t)set[i] << shift;
        shift += self->state_bits;
    }
}

size_t pg_sets_read(const pg_sets *self, size_t index, uint32_t *set) {
    const uint64_t *packed = self->packed.at + index * self->words;
    if (!self->state_bits) return pg_list_bits(packed, self->words, set);
    /* No set holds PG_NOWHERE, so the zeros after a list are none of its states. */
    size_t count = 0;
    for (size_t word = 0; word < self->words; word++)
        for (uint64_t rest = packed[word]; rest; rest >>= self->state_bits)
            set[count++] = (uint32_t)(rest & (((uint64_t)1 << self->state_bits) - 1));
    return count;
}

static size_t home_of(const pg_sets *self, uint64_t hash) {
    return (size_t)(hash >> (32 - self->slot_bits));
}

void pg_sets_pack(const pg_sets *self, uint32_t *set, size_t count, uint64_t *packed) {
    pack(self, set, count, packed);
    packed[self->words] = pg_hash(packed, self->words) >> 32;
    PG_PREFETCH(self->slots + home_of(self, packed[self->words]));
}

size_t pg_sets_find(pg_sets *self, const uint64_t *packed) {
    size_t words = self->words;
    size_t last = ((size_t)1 << self->slot_bits) - 1;
    for (size_t at = home_of(self, packed[words]);; at = (at + 1) & last) {
        uint64_t slot = self->slots[at];
        if (!slot) {
            self->free_slot = self->slots + at;
            return PG_NO_SET;
        }
        size_t index = (uint32_t)slot - 1;
        if (slot >> 32 == packed[words] && pg_same(self->packed.at + index * words, packed, words))
            return index;
    }
}

static bool grow(pg_sets *self) {
    if (self->slot_bits == MOST_SLOT_BITS) return pg_fail(self->budget, PG_OUT_OF_MEMORY);
    size_t old_count = (size_t)1 << self->slot_bits;
    self->slot_bits++;
    uint64_t *old = self->slots;
    uint64_t *slots = pg_alloc_zeroed(self->budget, old_count, 2 * sizeof *slots);
    if (!slots) return false;
    for (size_t from = 0; from < old_count; from++) {
        if (!old[from]) continue;
        size_t at = (size_t)(old[from] >> (64 - self->slot_bits));
        while (slots[at]) at = (at + 1) & (2 * old_count - 1);
        slots[at] = old[from];
        if (!pg_tick(self->budget, 4)) return false;
    }
    pg_free(self->budget, old);
    self->slots = slots;
    return true;
}

bool pg_sets_add(pg_sets *self, const uint64_t *packed) {
    if (!pg_list_reserve(self->budget, &self->packed, self->words)) return false;
    pg_copy(self->packed.at + self->packed.length, packed, self->words);
    self->packed.length += self->words;
    self->count++;
    *self->free_slot = packed[self->words] << 32 | self->count;
    return self->count < ((size_t)1 << self->slot_bits) / 2 || grow(self);
}
