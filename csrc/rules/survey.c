#include "rules/survey.h"

#include <stdlib.h>

#include "base/store.h"
#include "rules/press.h"

typedef struct {
    pg_budget *budget;
    pg_referee referee;
    size_t first_walker; /* how many words of an entry come before its walkers */
    pg_list entries;     /* which are the queue */
    pg_store places;     /* the place of each entry, by a hash of its walkers */
    size_t listed;       /* the walkers of all entries */
    pg_move *walkers;    /* those of the position in hand */
    uint64_t *words;     /* and the same as an entry has them */
} survey;

static int compare_words(const void *one, const void *other) {
    uint64_t left = *(const uint64_t *)one, right = *(const uint64_t *)other;
    return (left > right) - (left < right);
}

/* Turns the walkers in hand into words, in order and without repeats. Returns how many. */
static size_t pack(survey *self, const pg_move *walkers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool has_lost = walkers[i].event == PG_SANK || walkers[i].event == PG_EARLY;
        self->words[i] = (uint64_t)walkers[i].member << PG_MEMBER_SHIFT |
                         (uint64_t)walkers[i].end << PG_CELL_SHIFT |
                         (has_lost ? walkers[i].event : 0U);
    }
    if (!self->referee.members->has_crowd) return count;
    qsort(self->words, count, sizeof *self->words, compare_words);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (self->words[i] != self->words[kept - 1]) self->words[kept++] = self->words[i];
    return kept;
}

static size_t unpack(survey *self, size_t place) {
    const uint64_t *entry = self->entries.at + place;
    size_t count = (size_t)entry[PG_ENTRY_WALKERS];
    for (size_t i = 0; i < count; i++) {
        uint64_t word = entry[self->first_walker + i];
        self->walkers[i] = (pg_move){.end = (uint32_t)(word >> PG_CELL_SHIFT),
                                     .member = (uint32_t)(word >> PG_MEMBER_SHIFT)};
    }
    return count;
}

/* The place of the entry for these walkers, which is added if it is new. PG_ABSENT if the budget
 * fails. */
static uint64_t meet(survey *self, const pg_move *walkers, size_t count, uint64_t level,
                     bool is_lost) {
    size_t words = pack(self, walkers, count);
    /* Different positions may have one hash. The later then takes the next number that is free. */
    uint64_t hash = pg_hash(self->words, words), place;
    for (; (place = pg_store_get(&self->places, &hash, 1)) != PG_ABSENT; hash++) {
        const uint64_t *known = self->entries.at + place;
        if (known[PG_ENTRY_WALKERS] == words &&
            pg_same(known + self->first_walker, self->words, words))
            return place;
    }
    if (!pg_store_reserve(self->budget, &self->places, 1) ||
        !pg_list_reserve(self->budget, &self->entries, self->first_walker + words))
        return PG_ABSENT;
    place = self->entries.length;
    pg_store_put(&self->places, &hash, place, false, 1);
    uint64_t *entry = self->entries.at + place;
    for (size_t i = 0; i < self->first_walker; i++) entry[i] = 0;
    entry[PG_ENTRY_WALKERS] = words;
    entry[PG_ENTRY_LEVEL] = level;
    if (is_lost)
        entry[PG_ENTRY_ENDING] = PG_HAS_LOST;
    else if (pg_have_finished(&self->referee, walkers, count))
        entry[PG_ENTRY_ENDING] = PG_HAS_FINISHED;
    pg_copy(entry + self->first_walker, self->words, words);
    self->entries.length += self->first_walker + words;
    self->listed += words;
    self->budget->stats.states++;
    return place;
}

/* Whether what a key does to one walker, and whether that one is home, depends on no other. */
static bool are_independent(const pg_members *members) {
    const pg_puzzle *puzzle = members->puzzle;
    for (size_t member = 0; member < puzzle->count; member++)
        if (pg_arrives_together(members, member)) return false;
    return !puzzle->solid && puzzle->finish == PG_GOALS;
}

static bool meet_first(survey *self, size_t most_walkers, bool may_part) {
    const pg_members *members = self->referee.members;
    size_t count = 0;
    for (uint32_t member = 0; member < members->puzzle->count; member++) {
        pg_cells firsts = pg_member_firsts(members, member);
        for (size_t at = 0; at < firsts.count; at++)
            self->walkers[count++] = (pg_move){.end = firsts.at[at], .member = member};
    }
    size_t each = may_part && are_independent(members) ? 1 : count;
    for (size_t at = 0; at < count && self->listed <= most_walkers; at += each)
        if (meet(self, self->walkers + at, each, 0, false) == PG_ABSENT ||
            !pg_tick(self->budget, 32 * each))
            return false;
    return true;
}

static bool press_each_key(survey *self, size_t place) {
    uint64_t level = self->entries.at[place + PG_ENTRY_LEVEL];
    for (size_t key = 0; key < self->referee.members->puzzle->keys; key++) {
        size_t count = unpack(self, place);
        bool is_lost = !pg_press(&self->referee, self->walkers, count, key);
        if (pg_failed(self->budget) || !pg_tick(self->budget, 32 * count)) return false;
        uint64_t next = meet(self, self->walkers, count, level + 1, is_lost);
        if (next == PG_ABSENT) return false;
        self->entries.at[place + PG_ENTRY_NEXT + key] = next;
    }
    return true;
}

bool pg_list_positions(pg_budget *budget, const pg_members *members, size_t most_walkers,
                       bool may_part, pg_answer *answer) {
    survey self = {.budget = budget, .first_walker = PG_ENTRY_NEXT + members->puzzle->keys};
    self.walkers = pg_alloc(budget, members->walkers, sizeof *self.walkers);
    self.words = pg_alloc(budget, members->walkers, sizeof *self.words);
    if (pg_failed(budget) || !pg_referee_open(budget, &self.referee, members) ||
        !pg_store_open(budget, &self.places, 1, 64, true) ||
        !meet_first(&self, most_walkers, may_part))
        return false;
    size_t place = 0;
    while (place < self.entries.length && self.listed <= most_walkers) {
        bool is_lost = self.entries.at[place + PG_ENTRY_ENDING] == PG_HAS_LOST;
        if (!is_lost && !press_each_key(&self, place)) return false;
        place += self.first_walker + (size_t)self.entries.at[place + PG_ENTRY_WALKERS];
    }
    answer->items = self.entries.at;
    answer->length = self.entries.length;
    answer->played = place;
    return true;
}
