#include "replay.h"

#include <string.h>

#include "joint.h"

static void mark(const pg_penguin *penguin, uint32_t cell) {
    if (penguin->marks) penguin->marks[cell] = 'A';
}

static bool finished(const pg_puzzle *puzzle, const pg_board *boards, const uint32_t *cells) {
    for (size_t i = 0; i < puzzle->count; i++)
        if (!pg_has(boards[i].goals, cells[i])) return false;
    return pg_finishes(puzzle->finish, puzzle->count, cells);
}

static pg_event event_alone(const pg_board *board, uint32_t cell, unsigned direction) {
    if (pg_has(board->walks[direction], cell)) return PG_WALKED;
    if (board->has_pits && pg_has(board->falls[direction], cell)) return PG_PIT;
    if (board->has_holes && pg_has(board->loses[direction], cell)) return PG_HOLE;
    bool rests = board->penguin->at_goal == PG_STAY && cell == board->penguin->goal;
    return rests ? PG_RESTED : PG_BLOCKED;
}

/* False if the key loses. */
static bool press(const pg_puzzle *puzzle, const pg_board *boards, unsigned key,
                  const uint32_t *from, uint32_t *to, uint8_t *events) {
    size_t count = puzzle->count;
    for (size_t i = 0; i < count; i++) {
        unsigned direction = puzzle->penguins[i].directions[key];
        events[i] = (uint8_t)event_alone(&boards[i], from[i], direction);
        to[i] = events[i] == PG_HOLE ? from[i] + boards[i].offset[direction]
                                     : pg_board_step(&boards[i], from[i], direction);
    }
    if (puzzle->solid) pg_collide(count, from, to);
    bool fell = memchr(events, PG_HOLE, count), lost = fell, done = finished(puzzle, boards, to);
    for (size_t i = 0; i < count; i++) {
        const pg_penguin *penguin = &puzzle->penguins[i];
        if (events[i] == PG_HOLE) {
            /* No other penguin can keep it out of the hole. */
            to[i] = from[i] + boards[i].offset[penguin->directions[key]];
            continue;
        }
        if (events[i] == PG_WALKED && to[i] == from[i]) events[i] = PG_BUMPED;
        if (penguin->at_goal == PG_TOGETHER && to[i] == penguin->goal && !done && !fell) {
            events[i] = PG_EARLY;
            lost = true;
        }
        mark(penguin, to[i]);
    }
    return !lost;
}

static void begin(const pg_puzzle *puzzle, uint32_t *cells) {
    for (size_t i = 0; i < puzzle->count; i++) {
        cells[i] = puzzle->penguins[i].first;
        mark(&puzzle->penguins[i], cells[i]);
    }
}

bool pg_mark(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
             const uint8_t *keys, size_t length) {
    uint32_t cells[2][PG_MAX_WALKERS];
    uint8_t events[PG_MAX_WALKERS];
    begin(puzzle, cells[0]);
    for (size_t at = 0; at < length && puzzle->solid; at++) {
        press(puzzle, boards, keys[at], cells[at % 2], cells[1 - at % 2], events);
        if (!pg_tick(budget, 4 * puzzle->count)) return false;
    }
    /* Penguins that cannot block one another are much quicker to follow one by one. */
    for (size_t i = 0; i < puzzle->count && !puzzle->solid; i++) {
        const pg_penguin *penguin = &puzzle->penguins[i];
        uint32_t cell = penguin->first;
        for (size_t at = 0; at < length && penguin->marks; at++) {
            cell = pg_board_step(&boards[i], cell, penguin->directions[keys[at]]);
            mark(penguin, cell);
        }
        if (!pg_tick(budget, length)) return false;
    }
    return true;
}

static pg_status play(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                      const uint8_t *keys, size_t *length, uint32_t *cells, uint8_t *events) {
    size_t count = puzzle->count;
    begin(puzzle, cells);
    for (size_t at = 0; at < *length; at++, cells += count, events += count) {
        if (keys[at] >= PG_DIRECTIONS) return PG_INVALID;
        if (!pg_tick(budget, 4 * count)) return (pg_status)budget->status;
        if (!press(puzzle, boards, keys[at], cells, cells + count, events)) {
            *length = at + 1;
            return PG_UNSOLVABLE;
        }
    }
    return finished(puzzle, boards, cells) ? PG_SOLVED : PG_UNSOLVABLE;
}

pg_status pg_replay(const pg_puzzle *puzzle, const pg_options *options, const uint8_t *keys,
                    size_t *length, uint32_t *cells, uint8_t *events) {
    if (!puzzle->penguins) return PG_INVALID;
    pg_board boards[PG_MAX_WALKERS];
    pg_budget budget;
    pg_budget_open(&budget, options);
    pg_status status = pg_boards_build(&budget, puzzle, boards)
                           ? play(&budget, puzzle, boards, keys, length, cells, events)
                           : (pg_status)budget.status;
    pg_budget_close(&budget);
    return status;
}
