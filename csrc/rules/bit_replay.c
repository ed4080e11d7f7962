#include "rules/bit_replay.h"

#include <string.h>

/* So many words of bits are moved in the time of one walker of a list. */
enum { WORDS_PER_WALKER = 3 };

/* Adds 64 cells from `cell` on to a set. Those that are off the board must be zero. */
static void add_window(uint64_t *set, ptrdiff_t cell, uint64_t bits) {
    unsigned shift = (unsigned)(cell & 63);
    ptrdiff_t word = (cell - (ptrdiff_t)shift) / 64;
    uint64_t low = bits << shift;
    uint64_t high = bits >> 1 >> (63 - shift);
    if (low) set[word] |= low;
    if (high) set[word + 1] |= high;
}

/* The cells of a word from which the direction leads into a pit or a hole, or onto ice. */
static uint64_t eventful_cells(const pg_board *board, size_t word, unsigned direction) {
    uint64_t cells = 0;
    if (board->has_pits) cells |= board->falls[direction][word];
    if (board->has_holes) cells |= board->sinks[direction][word];
    if (!board->ice) return cells;
    ptrdiff_t next = (ptrdiff_t)word * 64 + (int32_t)board->offset[direction];
    return cells | (board->walks[direction][word] & pg_window(board->ice, next));
}

/* From a cell where another walker set out, that one's way is the rest of this one's. */
static size_t tread_slide(const pg_board *board, const uint64_t *from, uint32_t cell, pg_move move,
                          uint64_t *trodden) {
    size_t steps = 1;
    for (; steps < move.crossed; steps++) {
        cell += board->offset[move.direction];
        if (pg_has(from, cell)) break;
        pg_add(trodden, cell);
    }
    return steps;
}

/* Writes the set `to`, and adds the ice that is slid over to `trodden`. False if a walker sinks, or
 * if the budget fails. */
static bool move_all(pg_budget *budget, const pg_board *board, const uint64_t *from, size_t key,
                     uint64_t *to, uint64_t *trodden) {
    size_t words = (board->cells + 63) / 64;
    unsigned direction = board->penguin->directions[key];
    memset(to, 0, words * sizeof *to);
    for (size_t word = 0; word < words; word++) {
        if (!from[word]) continue;
        uint64_t eventful = from[word] & eventful_cells(board, word, direction);
        uint64_t plain = from[word] & ~eventful;
        uint64_t walks = board->walks[direction][word];
        to[word] |= plain & ~walks;
        add_window(to, (ptrdiff_t)word * 64 + (int32_t)board->offset[direction], plain & walks);
        for (; eventful; eventful &= eventful - 1) {
            uint32_t cell = (uint32_t)word * 64 + pg_lowest_bit(eventful);
            pg_move move = pg_board_move(board, cell, key);
            if (move.event == PG_SANK) return false;
            pg_add(to, move.end);
            if (!pg_tick(budget, 8 + tread_slide(board, from, cell, move, trodden))) return false;
        }
    }
    return pg_tick(budget, 4 * words);
}

/* The words of all the members' sets, or SIZE_MAX if they cannot be played as bits. */
static size_t words_of(const pg_members *members) {
    if (!members->boards || !members->has_crowd || members->puzzle->solid) return SIZE_MAX;
    size_t words = 0;
    for (size_t i = 0; i < members->puzzle->count; i++) {
        if (pg_arrives_together(members, i)) return SIZE_MAX;
        words += (members->boards[i].cells + 63) / 64;
    }
    return words;
}

static size_t list_walkers(const pg_members *members, const size_t *first_word,
                           const uint64_t *sets, pg_move *walkers) {
    size_t count = 0;
    for (uint32_t member = 0; member < members->puzzle->count; member++)
        for (size_t word = first_word[member]; word < first_word[member + 1]; word++)
            for (uint64_t bits = sets[word]; bits; bits &= bits - 1) {
                uint32_t cell = (uint32_t)(word - first_word[member]) * 64 + pg_lowest_bit(bits);
                walkers[count++] = (pg_move){.end = cell, .member = member};
            }
    return count;
}

static bool move_members(pg_budget *budget, const pg_members *members, const size_t *first_word,
                         const uint64_t *from, size_t key, uint64_t *to, uint64_t *trodden) {
    for (size_t i = 0; i < members->puzzle->count; i++) {
        size_t first = first_word[i];
        if (!move_all(budget, &members->boards[i], from + first, key, to + first, trodden + first))
            return false;
    }
    return true;
}

size_t pg_play_as_bits(pg_budget *budget, const pg_members *members, const uint8_t *keys,
                       size_t length, const size_t *first_word, uint64_t *trodden, pg_move *walkers,
                       size_t *count) {
    size_t words = words_of(members);
    if (*count < words || length < 2) return 0;
    uint64_t *sets = pg_alloc_zeroed(budget, words, 2 * sizeof *sets);
    if (!sets) return 0;
    uint64_t *now = sets;
    uint64_t *next = sets + words;
    for (size_t i = 0; i < *count; i++) pg_add(now + first_word[walkers[i].member], walkers[i].end);
    size_t played = 0;
    for (; played + 1 < length && keys[played] < PG_DIRECTIONS; played++) {
        size_t left = 0;
        for (size_t word = 0; word < words; word++) {
            trodden[word] |= now[word];
            left += pg_bit_count(now[word]);
        }
        if (left * WORDS_PER_WALKER < words) break;
        if (!move_members(budget, members, first_word, now, keys[played], next, trodden)) break;
        uint64_t *old = now;
        now = next;
        next = old;
    }
    *count = list_walkers(members, first_word, now, walkers);
    pg_free(budget, sets);
    return played;
}

pg_replay_cost pg_replay_cost_of(const pg_members *members) {
    double count = (double)members->puzzle->count;
    /* On ice any number of them may slide. */
    size_t words = members->has_ice ? SIZE_MAX : words_of(members);
    size_t most_walkers = members->walkers < words ? SIZE_MAX : words / WORDS_PER_WALKER;
    return (pg_replay_cost){1e-6 * count + 1e-7 * (double)members->walkers, 2e-8 * count, 2e-8,
                            most_walkers};
}
