/* One penguin of the sweep: its moves as sets, and its distances, found by a flood from its goal.
 */
#ifndef PG_SIDE_H
#define PG_SIDE_H

#include "methods/sweep/cellset.h"

enum { SIDE_SETS = 8 };

typedef struct {
    const pg_board *board;
    layout shape;
    uint32_t first, goal; /* as bits of a set */
    int32_t step[8][PG_DIRECTIONS];
    uint8_t *moves;     /* for each direction, the set of cells that it moves */
    uint8_t *dead_ends; /* the cells on which every key loses */
    uint8_t *reached, *spare;
    /* Bit 1 of each reached cell's distance to the goal. The distances of neighbours differ by
     * exactly one, so this is enough to tell the nearer of them from the further. */
    uint8_t *distance_bit;
    size_t flooded;  /* the distance up to which cells are reached */
    size_t distance; /* of the first cell */
} side;

/* `sets` is zeroed room for SIDE_SETS sets, with a margin on both sides. */
PG_INLINE void open_side(side *who, const pg_board *board, layout shape, uint8_t *sets,
                         bool small) {
    who->board = board;
    who->shape = shape;
    who->first = bit_of(&shape, board->penguin->first, small);
    who->goal = bit_of(&shape, board->penguin->goal, small);
    for (unsigned word = 0; word < (small ? 8 : 1); word++)
        for (unsigned d = 0; d < PG_DIRECTIONS; d++)
            who->step[word][d] = step_of(&shape, word, d, small);
    who->moves = sets;
    who->reached = sets + 4 * shape.bytes;
    who->spare = sets + 5 * shape.bytes;
    who->distance_bit = sets + 6 * shape.bytes;
    who->dead_ends = sets + 7 * shape.bytes;
    if (board->ends_on_goal) add_bit(who->dead_ends, who->goal);
    who->flooded = 0;
    add_cells(&shape, board->walks, sets, small);
    add_bit(who->reached, who->goal);
}

PG_INLINE size_t bytes_of(const side *who, bool small) {
    return small ? SMALL_BYTES : who->shape.bytes;
}

PG_INLINE const int32_t *steps_from(const side *who, uint32_t bit, bool small) {
    return who->step[small ? bit / 64 : 0];
}

/* Reaches the cells that are one key further from the goal. False if there were none. */
PG_QUAD_INLINE bool flood(side *who, bool small) {
    const layout shape = who->shape;
    size_t bytes = bytes_of(who, small);
    uint8_t *reached = who->reached, *grown = who->spare, *distance_bit = who->distance_bit;
    const uint8_t *moves = who->moves;
    uint64_t bit = 0 - (uint64_t)(++who->flooded >> 1 & 1);
    quad any = quad_zero(), bits = quad_of(bit, bit, bit, bit);
    for (size_t at = 0; at < bytes; at += QUAD) {
        quad old = quad_load(reached + at), near = old;
        PG_UNROLLED
        for (unsigned d = 0; d < PG_DIRECTIONS; d++)
            near = quad_or(near, quad_and(before(&shape, reached, at, d, small),
                                          quad_load(moves + d * bytes + at)));
        quad fresh = quad_without(near, old);
        any = quad_or(any, fresh);
        quad_store(grown + at, near);
        quad_store(distance_bit + at, quad_or(quad_load(distance_bit + at), quad_and(fresh, bits)));
    }
    who->reached = grown;
    who->spare = reached;
    return quad_any(any);
}

/* Floods as far as the first cell. False if the goal cannot be reached from there. */
PG_QUAD_INLINE bool measure(side *who, bool small) {
    while (!has_bit(who->reached, who->first))
        if (!flood(who, small)) return false;
    who->distance = who->flooded;
    return true;
}

#endif
