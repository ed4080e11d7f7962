/* One penguin of the sweep. It has its moves as sets of cells, and its distances to the goal, which
 * a flood from the goal finds. */
#ifndef PG_SIDE_H
#define PG_SIDE_H

#include "few/sweep/cellset.h"

enum { SIDE_SETS = 9 };

typedef struct {
    const pg_board *board;
    layout shape;
    uint32_t first, goal; /* as bits of a set */
    uint8_t *moves;       /* for each direction, the set of cells that it moves */
    uint8_t *losing;      /* the cells on which every key loses */
    uint8_t *reached, *spare;
    /* The two lowest bits of each reached cell's distance to the goal. The distances of neighbours
     * differ by exactly one, so this is enough to tell the nearer of them from the further. */
    uint8_t *low_bit, *high_bit;
    size_t flooded;  /* the distance up to which cells are reached */
    size_t distance; /* of the first cell */
} side;

/* `sets` is zeroed room for SIDE_SETS sets, with a margin on both sides. */
PG_INLINE void open_side(side *who, const pg_board *board, layout shape, uint8_t *sets,
                         bool small) {
    size_t bytes = shape.bytes;
    *who = (side){board,
                  shape,
                  bit_of(&shape, board->penguin->first, small),
                  bit_of(&shape, board->penguin->goal, small),
                  .moves = sets,
                  .losing = sets + 4 * bytes,
                  .reached = sets + 5 * bytes,
                  .spare = sets + 6 * bytes,
                  .low_bit = sets + 7 * bytes,
                  .high_bit = sets + 8 * bytes};
    add_cells(&shape, board->walks, who->moves, small);
    if (board->ends_on_goal) add_bit(who->losing, who->goal);
    add_bit(who->reached, who->goal);
}

PG_INLINE size_t bytes_of(const side *who, bool small) {
    return small ? SMALL_BYTES : who->shape.bytes;
}

/* Floods on until the first cell is reached, if `to_first`, or until no more are. */
PG_VECTOR_INLINE void flood(side *who, bool to_first, bool small) {
    const layout shape = who->shape;
    const size_t bytes = bytes_of(who, small);
    const uint8_t *moves = who->moves;
    /* Copies of small sets can stay in registers, which a flood needs: each step waits for the
     * last. */
    _Alignas(VECTOR) uint8_t copies[5][SMALL_BYTES] = {{0}};
    uint8_t *reached = who->reached;
    uint8_t *grown = who->spare;
    uint8_t *low = who->low_bit;
    uint8_t *high = who->high_bit;
    if (small) {
        reached = memcpy(copies[0], reached, SMALL_BYTES);
        grown = copies[1];
        low = memcpy(copies[2], low, SMALL_BYTES);
        high = memcpy(copies[3], high, SMALL_BYTES);
    }
    size_t first_at = (size_t)who->first / 8 / VECTOR * VECTOR, distance = who->flooded;
    add_bit(copies[4], who->first % (8 * VECTOR));
    const vector first = to_first ? vec_load(copies[4]) : vec_zero();
    for (bool goes_on = !to_first || who->first != who->goal; goes_on;) {
        distance++;
        vector any = vec_zero(), found = vec_zero();
        vector lows = vec_all(0 - (uint64_t)(distance & 1));
        vector highs = vec_all(0 - (uint64_t)(distance >> 1 & 1));
        for (size_t at = 0; at < bytes; at += VECTOR) {
            vector old = vec_load(reached + at), near[PG_DIRECTIONS];
            PG_UNROLLED
            for (unsigned d = 0; d < PG_DIRECTIONS; d++)
                near[d] = vec_and(before(&shape, reached, at, d, small),
                                  vec_load(moves + d * bytes + at));
            vector all = vec_or(vec_or(vec_or(old, near[PG_LEFT]), near[PG_RIGHT]),
                                vec_or(near[PG_DOWN], near[PG_UP]));
            vector fresh = vec_xor(all, old);
            any = vec_or(any, fresh);
            if (at == first_at) found = vec_and(fresh, first);
            vec_store(grown + at, all);
            vec_store(low + at, vec_or(vec_load(low + at), vec_and(fresh, lows)));
            vec_store(high + at, vec_or(vec_load(high + at), vec_and(fresh, highs)));
        }
        if (small) {
            for (size_t at = 0; at < bytes; at += VECTOR)
                vec_store(reached + at, vec_load(grown + at));
        } else {
            who->spare = reached;
            who->reached = grown;
            reached = who->reached;
            grown = who->spare;
        }
        goes_on = vec_any(any) && !vec_any(found);
    }
    who->flooded = distance;
    if (!small) return;
    memcpy(who->reached, reached, SMALL_BYTES);
    memcpy(who->low_bit, low, SMALL_BYTES);
    memcpy(who->high_bit, high, SMALL_BYTES);
}

/* Floods as far as the first cell. False if the goal cannot be reached from there. */
PG_VECTOR_INLINE bool measure(side *who, bool small) {
    flood(who, true, small);
    who->distance = who->flooded;
    return has_bit(who->reached, who->first);
}

#endif
