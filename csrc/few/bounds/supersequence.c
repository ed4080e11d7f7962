/* The table of common subsequences is made a row at a time, 64 entries to a word, by the usual
 * bit-parallel recurrence. In the row for p, bit q is set if gate q + 1 of the second walker adds
 * nothing to the LCS, and so adds a key to the supersequence. */
#include "few/bounds/supersequence.h"

#include <string.h>

#include "base/bits.h"

enum { KEY_SETS = 1 << PG_DIRECTIONS };

/* For each set of keys, a row of bits for the gates that have one of them. */
static void list_matches(const pg_path_keys *path, size_t count, uint64_t *matches, size_t words) {
    for (size_t at = 0; at < count; at++)
        for (size_t key = 0; key < PG_DIRECTIONS; key++)
            matches[(words << key) + at / 64] |= (uint64_t)(path[at + 1].gate >> key & 1)
                                                 << at % 64;
    for (size_t set = 1; set < KEY_SETS; set++) {
        size_t rest = set & (set - 1);
        for (size_t word = 0; word < words; word++)
            matches[set * words + word] =
                matches[rest * words + word] | matches[(set - rest) * words + word];
    }
}

static void next_row(uint64_t *row, const uint64_t *matches, size_t words) {
    uint64_t carry = 0;
    for (size_t word = 0; word < words; word++) {
        uint64_t old = row[word];
        uint64_t sum = old + (old & matches[word]);
        uint64_t total = sum + carry;
        carry = (sum < old) | (total < sum);
        row[word] = total | (old & ~matches[word]);
    }
}

/* The set bits from `first` up to `end`. They lie within one word, or begin at the start of one. */
PG_INLINE uint32_t count_bits(const uint64_t *row, size_t first, size_t end) {
    size_t count = 0;
    for (size_t at = first; at < end; at += 64) {
        uint64_t wanted = UINT64_MAX >> (64 - pg_min(64, end - at));
        count += pg_bit_count(row[at / 64] >> at % 64 & wanted);
    }
    return (uint32_t)count;
}

static void keep_row(const pg_supersequence *self, const uint64_t *row, uint32_t p) {
    uint32_t *keys = self->keys + (p >> self->shift) * self->columns;
    keys[0] = p;
    for (size_t at = 1; at < self->columns; at++)
        keys[at] = keys[at - 1] + count_bits(row, (at - 1) << self->shift, at << self->shift);
}

pg_cost pg_supersequence_cost(const pg_tuning *tuning, const pg_bounds *bounds) {
    const pg_space *space = bounds->space;
    uint64_t p = bounds->solo[0].distance[space->first[0]];
    uint64_t q = bounds->solo[1].distance[space->first[1]];
    uint64_t states = (uint64_t)space->tables[0].states + space->tables[1].states;
    /* The spare rows and columns and the matches take under 16 bytes for each key. */
    uint64_t key_bytes = tuning->supersequence_entries_per_key * sizeof(uint32_t) + 16;
    return (pg_cost){.work = p * q / 64 + 16 * states,
                     .bytes = PG_DEAD_END_BYTES * states + key_bytes * (p + q) + 1024};
}

bool pg_measure_supersequence(pg_budget *budget, const pg_dead_ends *ends, pg_supersequence *self) {
    uint32_t p = ends[0].length, q = ends[1].length;
    *self = (pg_supersequence){.to_go = {p, q}};
    uint64_t most = budget->tuning->supersequence_entries_per_key * (p + q);
    while ((uint64_t)(p >> self->shift) * (q >> self->shift) > most) self->shift++;
    /* A guess reads the entries past the first position's too. */
    self->rows = (p >> self->shift) + 2;
    self->columns = (q >> self->shift) + 2;
    size_t last_p = (self->rows - 1) << self->shift;
    size_t last_q = (self->columns - 1) << self->shift;
    size_t words = last_q / 64 + 1;
    self->keys = pg_alloc(budget, self->rows, self->columns * sizeof *self->keys);
    uint64_t *matches = pg_alloc_zeroed(budget, (KEY_SETS + 1) * words, sizeof *matches);
    if (!self->keys || !matches) return false;
    list_matches(ends[1].path, q, matches, words);
    uint64_t *row = memset(matches + KEY_SETS * words, 0xff, words * sizeof *row);
    for (uint32_t at = 0; at <= last_p; at++) {
        if (at > 0 && at <= p) next_row(row, matches + ends[0].path[at].gate * words, words);
        if (at % (1U << self->shift) == 0) keep_row(self, row, at);
        if (at == p) self->at_first = p + count_bits(row, 0, q);
        if (!pg_tick(budget, words)) return false;
    }
    pg_free(budget, matches);
    pg_prove(budget, self->at_first);
    return true;
}

bool pg_supersequence_helps(const pg_tuning *tuning, const pg_supersequence *self) {
    uint64_t gain = self->at_first - pg_max(self->to_go[0], self->to_go[1]);
    return self->keys &&
           100 * gain >= tuning->supersequence_percent * pg_min(self->to_go[0], self->to_go[1]);
}
