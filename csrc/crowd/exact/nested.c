/* The wholes are taken a tile at a time, and turned on their side: for each state, a column has one
 * bit for each whole of the tile that holds it. The wholes that hold a part are the AND of its
 * states' columns. A few of its rarest states nearly always leave none, so thousands of sets are
 * ruled out by a few dozen vector instructions. */
#include "crowd/exact/nested.h"

#include <string.h>

#include "base/bits.h"
#include "base/store.h"

enum { TILE_WORDS = 32, TILE = 64 * TILE_WORDS, AT_ONCE = 4, RAREST = 3 * AT_ONCE, FEW = 24 };

typedef struct {
    uint16_t states[RAREST];
} rarest;

typedef struct {
    pg_nesting nesting;
    uint8_t *flags;
    rarest *probes;    /* for each part */
    uint64_t *columns; /* [state * TILE_WORDS + word] */
    uint32_t *counts, *states;
} search;

static const uint64_t *set_of(const search *self, pg_set_range range, size_t index) {
    return range.sets + index * self->nesting.words;
}

static uint8_t *flag_of(const search *self, size_t part, size_t whole) {
    const pg_nesting *nesting = &self->nesting;
    return self->flags +
           (nesting->flags_wholes ? whole - nesting->wholes.begin : part - nesting->parts.begin);
}

PG_INLINE void compare(const search *self, size_t part, size_t whole) {
    const pg_nesting *nesting = &self->nesting;
    const uint64_t *inner = set_of(self, nesting->parts, part),
                   *outer = set_of(self, nesting->wholes, whole);
    for (size_t word = 0; word < nesting->words; word++)
        if (inner[word] & ~outer[word]) return;
    if (nesting->flags_wholes ? part < whole
                              : nesting->parts.sets != nesting->wholes.sets || whole < part ||
                                    !pg_same(inner, outer, nesting->words))
        *flag_of(self, part, whole) = true;
}

static bool compare_all(pg_budget *budget, const search *self) {
    pg_set_range parts = self->nesting.parts, wholes = self->nesting.wholes;
    for (size_t part = parts.begin; part < parts.end; part++) {
        for (size_t whole = wholes.begin; whole < wholes.end; whole++) compare(self, part, whole);
        if (!pg_tick(budget, 2 * (wholes.end - wholes.begin))) return false;
    }
    return true;
}

/* Finds each part's rarest states among the wholes. A small part repeats some. */
static bool choose_probes(pg_budget *budget, const search *self) {
    pg_set_range parts = self->nesting.parts, wholes = self->nesting.wholes;
    size_t words = self->nesting.words;
    for (size_t whole = wholes.begin; whole < wholes.end;
         whole += (wholes.end - wholes.begin) / TILE + 1)
        for (size_t left = pg_list_bits(set_of(self, wholes, whole), words, self->states);
             left-- > 0;)
            self->counts[self->states[left]]++;
    for (size_t part = parts.begin; part < parts.end; part++) {
        size_t count = pg_list_bits(set_of(self, parts, part), words, self->states);
        assert(count > 0);
        uint32_t lowest[RAREST]; /* a count above a state, in order */
        memset(lowest, 0xff, sizeof lowest);
        for (size_t i = 0; i < count; i++) {
            uint32_t entry = self->counts[self->states[i]] << 16 | self->states[i];
            for (size_t at = RAREST; --at > 0;) {
                uint32_t shifted = entry > lowest[at - 1] ? entry : lowest[at - 1];
                lowest[at] = shifted < lowest[at] ? shifted : lowest[at];
            }
            lowest[0] = entry < lowest[0] ? entry : lowest[0];
        }
        for (size_t at = 0; at < RAREST; at++)
            self->probes[part - parts.begin].states[at] = (uint16_t)lowest[at < count ? at : 0];
        if (!pg_tick(budget, 32 + 8 * count)) return false;
    }
    return true;
}

/* Writes the wholes of `before` that are in four columns too, and tells whether there is one. */
PG_INLINE bool narrow(const uint64_t *columns, const uint16_t *states, const uint64_t *before,
                      uint64_t *restrict after) {
    const uint64_t *a = columns + (size_t)states[0] * TILE_WORDS,
                   *b = columns + (size_t)states[1] * TILE_WORDS,
                   *c = columns + (size_t)states[2] * TILE_WORDS,
                   *d = columns + (size_t)states[3] * TILE_WORDS;
    uint64_t any = 0;
    for (size_t word = 0; word < TILE_WORDS; word++)
        any |= after[word] = before[word] & a[word] & b[word] & c[word] & d[word];
    return any;
}

PG_INLINE bool search_tile(pg_budget *budget, const search *self, size_t first, size_t end) {
    const pg_nesting nesting = self->nesting;
    uint64_t open[TILE_WORDS], left[2][TILE_WORDS]; /* `open` has the wholes that are not flagged */
    memset(open, 0xff, sizeof open);
    for (size_t part = nesting.parts.begin; part < (nesting.flags_wholes ? end : nesting.parts.end);
         part++) {
        if (!pg_tick(budget, 12)) return false;
        const uint16_t *states = self->probes[part - nesting.parts.begin].states;
        if ((!nesting.flags_wholes && *flag_of(self, part, first)) ||
            !narrow(self->columns, states, open, left[0]) ||
            !narrow(self->columns, states + AT_ONCE, left[0], left[1]) ||
            !narrow(self->columns, states + RAREST - AT_ONCE, left[1], left[0]))
            continue;
        for (size_t word = 0; word < TILE_WORDS; word++)
            for (uint64_t bits = left[0][word]; bits; bits &= bits - 1, budget->work += 4) {
                size_t whole = first + word * 64 + pg_lowest_bit(bits);
                compare(self, part, whole);
                if (!*flag_of(self, part, whole)) continue;
                if (!nesting.flags_wholes) goto next_part;
                open[word] &= ~(bits & (0 - bits));
            }
    next_part:;
    }
    return true;
}

#if PG_WITH_AVX2
static PG_AVX2 bool search_tile_with_avx2(pg_budget *budget, const search *self, size_t first,
                                          size_t end) {
    return search_tile(budget, self, first, end);
}
#endif

static bool take_tile(pg_budget *budget, const search *self, size_t first) {
    size_t words = self->nesting.words,
           end = (size_t)pg_min(first + TILE, self->nesting.wholes.end);
    memset(self->columns, 0, words * 64 * TILE_WORDS * sizeof *self->columns);
    for (size_t whole = first; whole < end; whole++) {
        size_t count = pg_list_bits(set_of(self, self->nesting.wholes, whole), words, self->states);
        for (size_t i = 0; i < count; i++)
            pg_add(self->columns + (size_t)self->states[i] * TILE_WORDS, whole - first);
        budget->work += 3 * count;
    }
#if PG_WITH_AVX2
    if (pg_use_avx2(budget)) return search_tile_with_avx2(budget, self, first, end);
#endif
    return search_tile(budget, self, first, end);
}

uint8_t *pg_flag_nested(pg_budget *budget, const pg_nesting *nesting) {
    size_t parts = nesting->parts.end - nesting->parts.begin,
           wholes = nesting->wholes.end - nesting->wholes.begin;
    search self = {*nesting,
                   .flags = pg_alloc_zeroed(budget, nesting->flags_wholes ? wholes : parts, 1)};
    if (!self.flags) return NULL;
    if (pg_min(parts, wholes) < FEW && !budget->tuning->as_if_large)
        return compare_all(budget, &self) ? self.flags : NULL;
    size_t states = nesting->words * 64;
    self.probes = pg_alloc(budget, parts, sizeof *self.probes);
    self.counts = pg_alloc_zeroed(budget, states, 2 * sizeof *self.counts);
    uint64_t *columns = pg_alloc(budget, states + 1, TILE_WORDS * sizeof *columns);
    if (pg_failed(budget)) return NULL;
    self.states = self.counts + states;
    self.columns = pg_aligned(columns);
    bool goes_on = choose_probes(budget, &self);
    for (size_t first = nesting->wholes.begin; goes_on && first < nesting->wholes.end;
         first += TILE)
        goes_on = take_tile(budget, &self, first);
    pg_free(budget, self.probes);
    pg_free(budget, self.counts);
    pg_free(budget, columns);
    return goes_on ? self.flags : NULL;
}
