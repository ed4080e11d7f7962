#include "rules/replay.h"

#include "rules/joint.h"

static bool finished(const pg_puzzle *puzzle, const pg_board *boards, const uint32_t *cells) {
    for (size_t i = 0; i < puzzle->count; i++)
        if (!pg_is_goal(&boards[i], cells[i])) return false;
    return pg_finishes(puzzle->finish, puzzle->count, cells);
}

/* Moves the penguins on `cells` by one key, and reports what it did. False if it loses. */
static bool press(const pg_puzzle *puzzle, const pg_board *boards, size_t key, uint32_t *cells,
                  pg_move *moves) {
    uint32_t from[PG_MAX_WALKERS];
    bool sank = false, early = false;
    for (size_t i = 0; i < puzzle->count; i++) {
        moves[i] = pg_board_move(&boards[i], from[i] = cells[i], key);
        cells[i] = moves[i].end;
        sank |= moves[i].event == PG_SANK;
    }
    if (puzzle->solid) pg_collide(puzzle->count, from, cells);
    bool done = finished(puzzle, boards, cells);
    for (size_t i = 0; i < puzzle->count; i++) {
        /* No other penguin can keep one out of a hole, so only a walk is undone. */
        if (moves[i].event == PG_WALKED && cells[i] == from[i])
            moves[i] = (pg_move){from[i], 0, PG_BUMPED, moves[i].direction};
        bool together = puzzle->penguins[i].at_goal == PG_TOGETHER;
        if (!sank && pg_is_early(together, pg_is_goal(&boards[i], cells[i]), done)) {
            moves[i].event = PG_EARLY;
            early = true;
        }
    }
    return !sank && !early;
}

bool pg_play(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
             const uint8_t *keys, size_t length, pg_answer *answer) {
    size_t count = puzzle->count, played = 0;
    pg_move *moves = answer->items = pg_alloc_zeroed(budget, length + 1, count * sizeof *moves);
    uint32_t *trail = answer->trails = pg_alloc(budget, length + 2, count * sizeof *trail);
    if (!moves || !trail) return false;
    uint32_t cells[PG_MAX_WALKERS];
    for (size_t i = 0; i < count; i++) moves[i].end = cells[i] = puzzle->penguins[i].first;
    bool alive = true;
    for (; alive && played < length; played++) {
        if (keys[played] >= PG_DIRECTIONS) return pg_fail(budget, PG_INVALID);
        if (!pg_tick(budget, 4 * count)) return false;
        alive = press(puzzle, boards, keys[played], cells, moves + (played + 1) * count);
    }
    answer->length = (played + 1) * count;
    answer->status = alive && finished(puzzle, boards, cells) ? PG_SOLVED : PG_UNSOLVABLE;
    for (size_t i = 0; i < count; i++) {
        for (size_t at = i; at < answer->length; at += count)
            if (moves[at].event != PG_SANK) *trail++ = moves[at].end;
        *trail++ = PG_END_OF_TRAIL;
    }
    return true;
}

uint32_t *pg_trails(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                    const uint8_t *keys, size_t length) {
    if (puzzle->solid) {
        pg_answer played;
        return pg_play(budget, puzzle, boards, keys, length, &played) ? played.trails : NULL;
    }
    /* Penguins that cannot block one another are much quicker to follow one by one. */
    uint32_t *trails = pg_alloc(budget, length + 2, puzzle->count * sizeof *trails),
             *trail = trails;
    for (size_t i = 0; trails && i < puzzle->count; i++) {
        uint32_t cell = *trail++ = puzzle->penguins[i].first;
        for (size_t at = 0; at < length; at++)
            *trail++ = cell = pg_board_move(&boards[i], cell, keys[at]).end;
        *trail++ = PG_END_OF_TRAIL;
        if (!pg_tick(budget, length)) return NULL;
    }
    return trails;
}
