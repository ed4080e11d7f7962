/* The wholes are transposed into columns, so the wholes that hold a part are the AND of the columns
 * of its states. Two things make that quick.
 *
 * The parts are walked as a trie over the 64 states that most of them hold. Parts that share states
 * share the ANDs for those, and where no whole is left, a branch is dropped with all its parts.
 *
 * The wholes are sorted by the same states, so that those which are left lie close together. Only
 * the words that still have one are kept, in a list that soon becomes very short. */
#include "crowd/exact/join.h"

#include <string.h>

#include "base/bits.h"

enum { COMMON_STATES = 64, SAMPLE = 255, AT_ONCE = 4, FETCH_AHEAD = 16 };

typedef struct {
    uint64_t signature; /* the common states that it holds, with the commonest in the highest bit */
    size_t index;       /* in its family */
} entry;

/* One word of the columns, and those of its 64 wholes that are still candidates. */
typedef struct {
    uint64_t bits;
    size_t word;
} candidates;

/* The lists of all the branches that lead to the one at hand lie one after another. */
typedef struct {
    candidates *at;
    size_t count;
} shortlist;

typedef struct {
    pg_join join;
    pg_budget *budget;
    uint32_t common[COMMON_STATES]; /* the state of each bit of a signature */
    uint64_t *is_common, *is_used;  /* sets of states: those, and all that some part holds */
    entry *wholes;                  /* in the order of the columns */
    uint64_t *columns;              /* [state * column_words + word] */
    size_t column_words;
    uint64_t *block;  /* room for a block of sets, and one of signatures */
    uint32_t *states; /* room for a number for each state, or for each set of a block */
} joiner;

/* Flags the two if they match. True if nothing more is to be learned from the part. */
PG_INLINE bool compare(const pg_join *join, size_t part, size_t whole) {
    const uint64_t *inner = pg_family_set(join->parts, part);
    const uint64_t *outer = pg_family_set(join->wholes, whole);
    if (!pg_is_subset(inner, outer, join->parts.words) || inner == outer) return false;
    if (join->part_comes_first && inner > outer) return false;
    if (join->part_flags) join->part_flags[part] = true;
    if (join->whole_flags) join->whole_flags[whole] = true;
    return !join->whole_flags;
}

static bool compare_all(pg_budget *budget, pg_join join) {
    for (size_t part = 0; part < join.parts.count; part++) {
        for (size_t whole = 0; whole < join.wholes.count; whole++)
            if (compare(&join, part, whole)) break;
        if (!pg_tick(budget, 2 * join.wholes.count)) return false;
    }
    return true;
}

/* Ranks the states by how many of a sample of the parts hold them, with a counting sort. */
static void choose_common_states(joiner *self) {
    pg_family parts = self->join.parts;
    size_t states = 64 * parts.words;
    size_t sample = (size_t)pg_min(parts.count, SAMPLE);
    uint32_t *holders = memset(self->states, 0, states * sizeof *holders);
    for (size_t i = 0; i < sample; i++) {
        const uint64_t *set = pg_family_set(parts, i * parts.count / sample);
        for (size_t word = 0; word < parts.words; word++)
            for (uint64_t bits = set[word]; bits; bits &= bits - 1)
                holders[word * 64 + pg_lowest_bit(bits)]++;
    }
    uint32_t next_rank[SAMPLE + 2] = {0};
    for (size_t state = 0; state < states; state++) next_rank[sample - holders[state] + 1]++;
    for (size_t lacking = 1; lacking <= sample; lacking++)
        next_rank[lacking] += next_rank[lacking - 1];
    for (uint32_t state = 0; state < states; state++) {
        uint32_t rank = next_rank[sample - holders[state]]++;
        if (rank >= COMMON_STATES) continue;
        self->common[COMMON_STATES - 1 - rank] = state;
        pg_add(self->is_common, state);
    }
    self->budget->work += 4 * states + 8 * sample * parts.words;
}

/* The signatures of up to a block of sets. It leaves the sets' columns in `block`. */
static const uint64_t *sign(const joiner *self, pg_family sets) {
    uint64_t *signatures = self->block + PG_BLOCK_SETS * sets.words;
    size_t set_bytes = sets.words * sizeof *sets.at;
    memcpy(self->block, sets.at, sets.count * set_bytes);
    memset(self->block + sets.count * sets.words, 0, (PG_BLOCK_SETS - sets.count) * set_bytes);
    pg_transpose(self->budget, self->block, sets.words);
    for (size_t bit = 0; bit < COMMON_STATES; bit++)
        for (size_t quarter = 0; quarter < PG_QUARTERS; quarter++)
            signatures[pg_column_place(bit, quarter, 1)] =
                self->block[pg_column_place(self->common[bit], quarter, sets.words)];
    pg_transpose(self->budget, signatures, 1);
    return signatures;
}

static pg_family block_at(pg_family family, size_t begin) {
    return pg_family_slice(family, begin, (size_t)pg_min(family.count - begin, PG_BLOCK_SETS));
}

/* Lists all the parts, and returns the size of the smallest. */
static uint32_t list_parts(const joiner *self, entry *entries) {
    pg_family parts = self->join.parts;
    uint32_t smallest = UINT32_MAX;
    for (size_t begin = 0; begin < parts.count; begin += PG_BLOCK_SETS) {
        pg_family sets = block_at(parts, begin);
        for (size_t word = 0; word < sets.words; word++) {
            uint64_t used = 0;
            for (size_t i = 0; i < sets.count; i++) used |= pg_family_set(sets, i)[word];
            self->is_used[word] |= used;
        }
        const uint64_t *signatures = sign(self, sets);
        pg_count_states(self->budget, sets, self->is_used, self->states);
        for (size_t i = 0; i < sets.count; i++) {
            entries[begin + i] = (entry){signatures[i], begin + i};
            smallest = (uint32_t)pg_min(smallest, self->states[i]);
        }
        if (!pg_tick(self->budget, PG_BLOCK_SETS * (4 + 2 * sets.words))) break;
    }
    return smallest;
}

/* Lists the wholes that are large enough for some part, and counts them. */
static size_t list_wholes(const joiner *self, uint32_t smallest_part) {
    pg_family wholes = self->join.wholes;
    size_t count = 0;
    for (size_t begin = 0; begin < wholes.count; begin += PG_BLOCK_SETS) {
        pg_family sets = block_at(wholes, begin);
        const uint64_t *signatures = sign(self, sets);
        pg_count_states(self->budget, sets, self->is_used, self->states);
        for (size_t i = 0; i < sets.count; i++) {
            self->wholes[count] = (entry){signatures[i], begin + i};
            count += self->states[i] >= smallest_part;
        }
        if (!pg_tick(self->budget, PG_BLOCK_SETS * (4 + 2 * sets.words))) break;
    }
    return count;
}

/* Moves the entries that have the bit to the front, and counts them. It has no branch, since no
 * processor could predict one. */
static size_t partition(entry *entries, size_t count, unsigned bit) {
    size_t holders = 0;
    for (size_t i = 0; i < count; i++) {
        entry moved = entries[i];
        entries[i] = entries[holders];
        entries[holders] = moved;
        holders += moved.signature >> bit & 1;
    }
    return holders;
}

/* Sorts the wholes by the lowest `bits` bits of their signatures, but for short runs. */
static bool sort_wholes(pg_budget *budget, entry *entries, size_t count, unsigned bits) {
    while (count > budget->tuning->join_unsorted_wholes && bits > 0) {
        bits--;
        size_t holders = partition(entries, count, bits);
        if (!pg_tick(budget, count) || !sort_wholes(budget, entries, holders, bits)) return false;
        entries += holders;
        count -= holders;
    }
    return true;
}

/* Bit i of word w of a column is for the whole of entry 64 * w + i. */
static bool fill_columns(const joiner *self, size_t count) {
    pg_family wholes = self->join.wholes;
    size_t words = wholes.words;
    size_t used = pg_list_bits(self->is_used, words, self->states);
    for (size_t begin = 0; begin < count; begin += PG_BLOCK_SETS) {
        size_t end = (size_t)pg_min(begin + PG_BLOCK_SETS, count);
        for (size_t at = begin; at < end; at++) {
            size_t ahead = self->wholes[pg_min(at + FETCH_AHEAD, count - 1)].index;
            PG_PREFETCH(pg_family_set(wholes, ahead));
            PG_PREFETCH(pg_family_set(wholes, ahead) + words - 1);
            const uint64_t *set = pg_family_set(wholes, self->wholes[at].index);
            size_t place = at % 64 * PG_QUARTERS + at / 64 % PG_QUARTERS;
            for (size_t word = 0; word < words; word++)
                self->block[place * words + word] = set[word];
        }
        pg_transpose(self->budget, self->block, words);
        for (const uint32_t *state = self->states; state < self->states + used; state++) {
            uint64_t *column = self->columns + *state * self->column_words + begin / 64;
            for (size_t quarter = 0; quarter < PG_QUARTERS; quarter++)
                column[quarter] = self->block[pg_column_place(*state, quarter, words)];
        }
        if (!pg_tick(self->budget, PG_BLOCK_SETS * (8 + 4 * words))) return false;
    }
    return true;
}

/* Writes the candidates that hold each of `count` states at `to`, which may be where they are. */
PG_INLINE shortlist narrow(const joiner *self, shortlist list, const uint32_t *states, size_t count,
                           candidates *to) {
    const uint64_t *columns[AT_ONCE];
    for (size_t i = 0; i < count; i++) columns[i] = self->columns + states[i] * self->column_words;
    size_t kept = 0;
    for (size_t at = 0; at < list.count; at++) {
        candidates left = list.at[at];
        for (size_t i = 0; i < count; i++) left.bits &= columns[i][left.word];
        to[kept] = left;
        kept += left.bits != 0;
    }
    self->budget->work += 4 + list.count * (1 + count);
    return (shortlist){to, kept};
}

/* Narrows by the states that `bits` stand for, which are `names[bit]`, or else `first + bit`. */
PG_INLINE shortlist narrow_by_bits(const joiner *self, shortlist list, uint64_t bits,
                                   const uint32_t *names, uint32_t first, candidates *to) {
    while (bits && list.count) {
        /* The last few states are made up to AT_ONCE by repeating one. */
        uint64_t repeated = bits & (0 - bits);
        uint32_t states[AT_ONCE];
        for (size_t i = 0; i < AT_ONCE; i++) {
            unsigned bit = pg_lowest_bit(bits ? bits : repeated);
            states[i] = names ? names[bit] : first + bit;
            bits &= bits - 1;
        }
        list = narrow(self, list, states, AT_ONCE, to);
    }
    return list;
}

static bool has_several(shortlist list) {
    return list.count > 1 || (list.count == 1 && list.at->bits & (list.at->bits - 1));
}

/* Finds the matches of one part. The list is not yet narrowed by the `open` bits of a signature. */
static void match_part(const joiner *self, entry part, uint64_t open, shortlist list) {
    const pg_join *join = &self->join;
    candidates *room = list.at + list.count;
    list = narrow_by_bits(self, list, part.signature & open, self->common, 0, room);
    for (uint32_t word = 0; word < join->parts.words && has_several(list); word++) {
        uint64_t rare = pg_family_set(join->parts, part.index)[word] & ~self->is_common[word];
        list = narrow_by_bits(self, list, rare, NULL, 64 * word, room);
    }
    for (const candidates *left = list.at; left < list.at + list.count; left++)
        for (uint64_t bits = left->bits; bits; bits &= bits - 1) {
            size_t whole = self->wholes[64 * left->word + pg_lowest_bit(bits)].index;
            self->budget->work += 8;
            if (compare(join, part.index, whole)) return;
        }
}

/* Walks a branch of the trie, whose parts agree in all but the lowest `bits` bits. */
static bool walk(const joiner *self, entry *parts, size_t count, unsigned bits, shortlist list) {
    while (count > self->budget->tuning->join_unsplit_parts && bits > 0) {
        bits--;
        size_t holders = partition(parts, count, bits);
        if (!pg_tick(self->budget, 8 + count)) return false;
        if (holders == 1) match_part(self, *parts, UINT64_MAX >> (63 - bits), list);
        if (holders > 1) {
            shortlist left = narrow(self, list, &self->common[bits], 1, list.at + list.count);
            if (left.count && !walk(self, parts, holders, bits, left)) return false;
        }
        parts += holders;
        count -= holders;
    }
    uint64_t open = bits ? UINT64_MAX >> (64 - bits) : 0;
    for (size_t i = 0; i < count; i++) {
        match_part(self, parts[i], open, list);
        if (!pg_tick(self->budget, 8)) return false;
    }
    return true;
}

static bool join_entries(joiner *self, entry *parts, size_t whole_count) {
    pg_budget *budget = self->budget;
    self->column_words = (whole_count + PG_BLOCK_SETS - 1) / PG_BLOCK_SETS * PG_QUARTERS;
    self->columns =
        pg_alloc(budget, self->column_words, 64 * self->join.wholes.words * sizeof *self->columns);
    /* There is a list for the root, for each common state, and for the part at hand. */
    shortlist all = {pg_alloc(budget, self->column_words, (COMMON_STATES + 2) * sizeof *all.at), 0};
    if (!self->columns || !all.at) return false;
    for (; 64 * all.count < whole_count; all.count++) {
        uint64_t missing = 64 - pg_min(whole_count - 64 * all.count, 64);
        all.at[all.count] = (candidates){UINT64_MAX >> missing, all.count};
    }
    return sort_wholes(budget, self->wholes, whole_count, COMMON_STATES) &&
           fill_columns(self, whole_count) &&
           walk(self, parts, self->join.parts.count, COMMON_STATES, all);
}

bool pg_join_run(pg_budget *budget, const pg_join *join) {
    if (pg_min(join->parts.count, join->wholes.count) < budget->tuning->join_fewest_sets)
        return compare_all(budget, *join);
    size_t words = join->parts.words;
    joiner self = {*join, budget,
                   .is_common = pg_alloc_zeroed(budget, 2 * words, sizeof(uint64_t))};
    uint64_t *block = pg_alloc(budget, PG_BLOCK_SETS * (words + 2), sizeof *block);
    self.states = pg_alloc(budget, 64 * words + PG_BLOCK_SETS, sizeof *self.states);
    entry *parts = pg_alloc(budget, join->parts.count + join->wholes.count, sizeof *parts);
    if (pg_failed(budget)) return false;
    self.is_used = self.is_common + words;
    self.block = pg_aligned(block);
    self.wholes = parts + join->parts.count;
    choose_common_states(&self);
    size_t whole_count = list_wholes(&self, list_parts(&self, parts));
    if (pg_failed(budget)) return false;
    if (whole_count && !join_entries(&self, parts, whole_count)) return false;
    pg_free_since(budget, self.is_common);
    return true;
}
