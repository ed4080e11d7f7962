/* The rules for one penguin, compiled into sets of cells with one bit a cell.
 *
 * Walls, fences, borders, pits, holes and staying goals end here. The move tables, the sweep and
 * replay all read these sets, and none of them looks at the grid again. */
#ifndef PG_BOARD_H
#define PG_BOARD_H

#include "budget.h"

typedef struct {
    const pg_penguin *penguin;
    uint32_t cells;
    size_t floor_count;
    bool has_pits, has_holes;
    uint32_t offset[PG_DIRECTIONS]; /* to the neighbour, modulo 2^32 */
    uint64_t *floor, *goals;
    /* The cells from which a direction leads onto floor, a pit or a hole. From others it stays. */
    uint64_t *walks[PG_DIRECTIONS], *falls[PG_DIRECTIONS], *loses[PG_DIRECTIONS];
} pg_board;

/* One board for each penguin of a puzzle that is checked on the way. */
bool pg_boards_build(pg_budget *budget, const pg_puzzle *puzzle, pg_board *boards);

PG_INLINE bool pg_has(const uint64_t *set, size_t cell) { return set[cell / 64] >> cell % 64 & 1; }

/* The 64 bits of a board's set from `cell` on, which may be up to a row off the board. */
PG_INLINE uint64_t pg_window(const uint64_t *set, ptrdiff_t cell) {
    unsigned shift = (unsigned)(cell & 63);
    const uint64_t *word = set + (cell - (ptrdiff_t)shift) / 64;
    return word[0] >> shift | word[1] << 1 << (63 - shift);
}

/* Where a direction leads on a board with no pits, not minding holes. Without a branch. */
PG_INLINE uint32_t pg_board_walk(const pg_board *board, uint32_t cell, unsigned direction) {
    return cell +
           (board->offset[direction] & (0 - (uint32_t)pg_has(board->walks[direction], cell)));
}

/* The next cell of a walker for whom the key loses. */
#define PG_LOST UINT32_MAX

PG_INLINE uint32_t pg_board_step(const pg_board *board, uint32_t cell, unsigned direction) {
    if (board->has_pits && pg_has(board->falls[direction], cell)) return board->penguin->start;
    if (board->has_holes && pg_has(board->loses[direction], cell)) return PG_LOST;
    return pg_board_walk(board, cell, direction);
}

#endif
