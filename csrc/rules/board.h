/* The rules for one penguin.
 *
 * A maze is compiled into sets of cells, one bit a cell, that say what each direction does there.
 * pg_board_step reads those sets, and is the one step function. A key press is a step, and another
 * for as long as the last one ended on ice. That is pg_board_move, from which the move tables come.
 * press.c and pg_trails take those steps one by one. Nothing outside this file and board.c looks at
 * a grid. */
#ifndef PG_BOARD_H
#define PG_BOARD_H

#include "base/bits.h"
#include "base/budget.h"

/* One penguin's compiled maze. Penguins that point to the same maze share the memory of its sets,
 * unless a rule about their goals makes the sets differ. */
typedef struct {
    const pg_penguin *penguin;
    uint32_t cells;
    size_t floor_count;
    bool has_pits, has_holes;
    bool ends_on_goal;              /* every key loses there: see pg_boards_build */
    uint32_t offset[PG_DIRECTIONS]; /* from a cell to its neighbour, modulo 2^32 */
    uint64_t *floor; /* where it can stand: floor, ice, and a hole by which it leaves */
    uint64_t *ice;   /* NULL if there is none */
    uint64_t *goals; /* where it may finish, or NULL if that is its own goal alone */
    /* The cells from which a direction leads onto floor, a pit or a hole. From others it stays. */
    uint64_t *walks[PG_DIRECTIONS], *falls[PG_DIRECTIONS], *sinks[PG_DIRECTIONS];
    /* With ice: how many steps in a row from each cell end on ice, or UINT16_MAX for that many or
     * more. So a slide takes no longer to work out than a step. */
    uint16_t *slides[PG_DIRECTIONS];
} pg_board;

/* One board for each penguin. NULL if the budget fails, which it does for a puzzle that is not
 * valid.
 *
 * With `to_first_finish`, the boards need only be right until play first finishes, which is all
 * that a search for a string sees. PG_TOGETHER then becomes a rule for one penguin, which more
 * methods can take: to come home must be its last move, so every key loses on its goal. */
pg_board *pg_boards_build(pg_budget *budget, const pg_puzzle *puzzle, bool to_first_finish);

PG_INLINE bool pg_are_in_order(pg_cells cells) {
    for (size_t i = 1; i < cells.count; i++)
        if (cells.at[i - 1] >= cells.at[i]) return false;
    return true;
}

PG_INLINE pg_cells pg_firsts_of(const pg_penguin *penguin) {
    return penguin->firsts.count ? penguin->firsts : (pg_cells){&penguin->first, 1};
}

PG_INLINE pg_cells pg_goals_of(const pg_penguin *penguin) {
    return penguin->goals.count ? penguin->goals : (pg_cells){&penguin->goal, 1};
}

/* The 64 bits of a board's set from `cell` on, which may be up to a row off the board. */
PG_INLINE uint64_t pg_window(const uint64_t *set, ptrdiff_t cell) {
    unsigned shift = (unsigned)(cell & 63);
    const uint64_t *word = set + (cell - (ptrdiff_t)shift) / 64;
    return word[0] >> shift | word[1] << 1 << (63 - shift);
}

PG_INLINE bool pg_is_goal(const pg_board *board, uint32_t cell) {
    return board->goals ? pg_has(board->goals, cell) : cell == board->penguin->goal;
}

/* Whether the penguin ignores all keys on its goal. */
PG_INLINE bool pg_rests_on_goal(const pg_penguin *penguin) {
    return penguin->at_goal == PG_STAY || penguin->at_goal == PG_LEAVE;
}

/* Whether a penguin on this cell is off the board, and so in no one's way. */
PG_INLINE bool pg_has_left(const pg_board *board, uint32_t cell) {
    return board->penguin->at_goal == PG_LEAVE && pg_is_goal(board, cell);
}

/* One step of a penguin that is alone on `cell`. */
PG_INLINE pg_move pg_board_step(const pg_board *board, uint32_t cell, size_t key) {
    const pg_penguin *penguin = board->penguin;
    assert(key < PG_DIRECTIONS && pg_has(board->floor, cell));
    uint8_t direction = penguin->directions[key];
    if (board->has_pits && pg_has(board->falls[direction], cell))
        return (pg_move){penguin->start, 1, PG_FELL, .direction = direction};
    if (board->has_holes && pg_has(board->sinks[direction], cell))
        return (pg_move){cell + board->offset[direction], 1, PG_SANK, .direction = direction};
    /* No processor can predict whether it walks, so this is written without a branch. */
    uint32_t walks = pg_has(board->walks[direction], cell);
    uint8_t held = pg_rests_on_goal(penguin) && pg_is_goal(board, cell) ? PG_RESTED : PG_BLOCKED;
    return (pg_move){cell + (board->offset[direction] & (0 - walks)), walks,
                     walks ? PG_WALKED : held, .direction = direction};
}

/* What a key does to a penguin that is alone on `cell`. */
PG_INLINE pg_move pg_board_move(const pg_board *board, uint32_t cell, size_t key) {
    if (!board->ice) return pg_board_step(board, cell, key);
    uint8_t direction = board->penguin->directions[key];
    uint32_t slid = 0, steps;
    do {
        steps = board->slides[direction][cell];
        slid += steps;
        cell += steps * board->offset[direction];
    } while (PG_RARELY(steps == UINT16_MAX));
    pg_move move = pg_board_step(board, cell, key);
    if (slid && !move.crossed) move.event = PG_WALKED;
    move.crossed += slid;
    return move;
}

/* The next cell or state of a walker for whom the key loses. */
#define PG_LOST UINT32_MAX

/* All that a search needs to know of a move. */
PG_INLINE uint32_t pg_board_next(const pg_board *board, uint32_t cell, size_t key) {
    pg_move move = pg_board_move(board, cell, key);
    return move.event == PG_SANK ? PG_LOST : move.end;
}

#endif
