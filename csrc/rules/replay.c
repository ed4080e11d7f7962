#include "rules/replay.h"

#include <string.h>

#include "rules/bit_replay.h"
#include "rules/joint.h"
#include "rules/press.h"

/* For each member, the set of the cells that its walkers have stood on. */
typedef struct {
    size_t *first_word; /* of each member's set, and then the end of the last */
    uint64_t *words;
    uint32_t *origins; /* with ice: where each walker stood before the last key */
} footprints;

static bool open_footprints(pg_budget *budget, const pg_members *members, footprints *self) {
    size_t count = members->puzzle->count;
    self->first_word = pg_alloc_zeroed(budget, count + 1, sizeof *self->first_word);
    if (!self->first_word) return false;
    for (size_t i = 0; i < count; i++)
        self->first_word[i + 1] = self->first_word[i] + (members->boards[i].cells + 63) / 64;
    self->words = pg_alloc_zeroed(budget, self->first_word[count], sizeof *self->words);
    if (members->has_ice) self->origins = pg_alloc(budget, members->walkers, sizeof *self->origins);
    return !pg_failed(budget);
}

static void tread(const footprints *self, const pg_move *walkers, size_t count) {
    for (const pg_move *walker = walkers; self->words && walker < walkers + count; walker++)
        if (walker->event != PG_SANK)
            pg_add(self->words + self->first_word[walker->member], walker->end);
}

/* Marks the ice that the walkers have slid over. Where one comes to a cell from which another of
 * its crowd set out, that one's way is the rest of its own, unless they are solid. So a crowd that
 * is not solid takes no more work than it has cells. */
static bool tread_slides(pg_budget *budget, const footprints *self, const pg_referee *referee,
                         const pg_move *walkers, size_t count) {
    const pg_members *members = referee->members;
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        uint32_t member = walkers[begin].member;
        for (; end < count && walkers[end].member == member; end++)
            referee->notes[self->origins[end]] = !members->puzzle->solid;
        for (size_t i = begin; i < end; i++) {
            uint32_t cell = self->origins[i];
            uint32_t offset = members->boards[member].offset[walkers[i].direction];
            uint32_t steps = 1;
            for (; steps < walkers[i].crossed; steps++) {
                cell += offset;
                if (referee->notes[cell]) break;
                pg_add(self->words + self->first_word[member], cell);
            }
            if (!pg_tick(budget, steps)) return false;
        }
        for (size_t i = begin; i < end; i++) referee->notes[self->origins[i]] = 0;
    }
    return true;
}

static uint32_t *list_footprints(pg_budget *budget, const footprints *self, size_t members) {
    size_t length = members;
    for (size_t word = 0; word < self->first_word[members]; word++)
        length += pg_bit_count(self->words[word]);
    uint32_t *trails = pg_alloc(budget, length, sizeof *trails), *trail = trails;
    for (const size_t *first = self->first_word; trails && first < self->first_word + members;
         first++) {
        trail += pg_list_bits(self->words + first[0], first[1] - first[0], trail);
        *trail++ = PG_END_OF_TRAIL;
        if (!pg_tick(budget, first[1] - first[0])) return NULL;
    }
    return trails;
}

static size_t drop_merged(pg_move *walkers, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!walkers[i].has_merged) walkers[kept++] = walkers[i];
    return kept;
}

static bool record(pg_budget *budget, pg_list *history, const pg_move *walkers, size_t count) {
    size_t words = count * sizeof *walkers / sizeof *history->at;
    if (!pg_list_reserve(budget, history, words)) return false;
    memcpy(history->at + history->length, walkers, count * sizeof *walkers);
    history->length += words;
    return true;
}

bool pg_play(pg_budget *budget, const pg_members *members, const uint8_t *keys, size_t length,
             bool with_history, pg_answer *answer) {
    const pg_puzzle *puzzle = members->puzzle;
    pg_referee referee;
    footprints prints = {0};
    pg_list history = {0};
    pg_move *walkers = pg_alloc(budget, members->walkers, sizeof *walkers);
    if (!walkers || !pg_referee_open(budget, &referee, members) ||
        (members->boards && !with_history && !open_footprints(budget, members, &prints)))
        return false;
    size_t count = 0, played = 0;
    for (uint32_t member = 0; member < puzzle->count; member++) {
        pg_cells firsts = pg_member_firsts(members, member);
        for (size_t at = 0; at < firsts.count; at++)
            walkers[count++] = (pg_move){.end = firsts.at[at], .member = member};
    }
    if (prints.words)
        played = pg_play_as_bits(budget, members, keys, length, prints.first_word, prints.words,
                                 walkers, &count);
    if (pg_failed(budget)) return false;
    bool alive = true, has_flags = false;
    for (;; played++) {
        tread(&prints, walkers, count);
        if (with_history && !record(budget, &history, walkers, count)) return false;
        if (!alive || played == length) break;
        if (keys[played] >= puzzle->keys) return pg_fail(budget, PG_INVALID);
        if (!pg_tick(budget, 8 * count)) return false;
        if (has_flags) count = drop_merged(walkers, count);
        for (size_t i = 0; prints.origins && i < count; i++) prints.origins[i] = walkers[i].end;
        alive = pg_press(&referee, walkers, count, keys[played]);
        if (pg_failed(budget)) return false;
        if (prints.origins && !tread_slides(budget, &prints, &referee, walkers, count))
            return false;
        /* A merged walker that plays on only repeats another, so it may wait to be found. */
        has_flags = members->has_crowd && (with_history || played % 8 == 0);
        if (has_flags) pg_flag_merged(&referee, walkers, count);
    }
    answer->status =
        alive && pg_have_finished(&referee, walkers, count) ? PG_SOLVED : PG_UNSOLVABLE;
    answer->played = played;
    answer->items = with_history ? (void *)history.at : walkers;
    answer->length = with_history ? history.length * sizeof *history.at / sizeof *walkers : count;
    if (prints.words) answer->trails = list_footprints(budget, &prints, puzzle->count);
    return !pg_failed(budget);
}

uint32_t *pg_trails(pg_budget *budget, const pg_members *members, const uint8_t *keys,
                    size_t length) {
    const pg_puzzle *puzzle = members->puzzle;
    if (puzzle->solid || members->has_crowd || members->has_ice || puzzle->count > PG_MAX_WALKERS) {
        pg_answer played = {0};
        return pg_play(budget, members, keys, length, false, &played) ? played.trails : NULL;
    }
    /* A few penguins that cannot block one another are much quicker to follow one by one. */
    uint32_t *trails = pg_alloc(budget, length + 2, puzzle->count * sizeof *trails);
    uint32_t *trail = trails;
    for (size_t i = 0; trails && i < puzzle->count; i++) {
        const pg_board *board = &members->boards[i];
        uint32_t cell = puzzle->penguins[i].first;
        *trail++ = cell;
        for (size_t at = 0; at < length; at++) {
            cell = pg_board_step(board, cell, keys[at]).end;
            *trail++ = cell;
        }
        *trail++ = PG_END_OF_TRAIL;
        if (!pg_tick(budget, length)) return NULL;
    }
    return trails;
}
