/* The rules that look at several penguins at once. They need only that equal numbers are equal
 * cells, so they serve the boards' cells and the tables' alike. */
#ifndef PG_JOINT_H
#define PG_JOINT_H

#include "base/bits.h"

/* So many walkers are few enough to have a bit each in a word, and a place in a packed position. */
enum { PG_MAX_WALKERS = 64 };

/* Whether the rules compare the penguins' cells, and so need them all in one maze. */
PG_INLINE bool pg_in_one_maze(const pg_puzzle *puzzle) {
    return puzzle->solid || puzzle->finish != PG_GOALS;
}

/* Holds back the solid penguins that would swap or share a cell. One that is held back then holds
 * any that would step onto its cell, and so on down a queue.
 *
 * pg_collide_many is the rule that replay uses. This form compares all pairs, needs no memory, and
 * makes a search for a few walkers about one and a half times as fast. */
PG_INLINE void pg_collide(size_t count, const uint32_t *from, uint32_t *to) {
    uint64_t held = 0;
    for (size_t i = 1; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if ((to[i] == to[j]) | ((to[i] == from[j]) & (to[j] == from[i])))
                held |= (uint64_t)(to[i] != from[i]) << i | (uint64_t)(to[j] != from[j]) << j;
    for (size_t i = 0; held && i < count; i++)
        if (held >> i & 1) to[i] = from[i];
    while (held) {
        uint32_t taken = from[pg_lowest_bit(held)];
        held &= held - 1;
        for (size_t j = 0; j < count; j++) {
            if (to[j] != taken || from[j] == taken) continue;
            to[j] = from[j];
            held |= (uint64_t)1 << j;
        }
    }
}

/* The same, for more walkers than it pays to compare in pairs. `heading` has a zero for each cell,
 * and is left so. `queue` has room for each walker. */
PG_INLINE void pg_collide_many(size_t count, const uint32_t *from, uint32_t *to, uint32_t *heading,
                               uint32_t *queue) {
    /* For each cell, one more than the number of the walker that heads there, or CONTESTED. */
    const uint32_t CONTESTED = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) heading[to[i]] = heading[to[i]] ? CONTESTED : i + 1;
    size_t held = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t behind = heading[from[i]];
        bool swaps = behind && behind != CONTESTED && from[behind - 1] == to[i];
        if (to[i] != from[i] && (swaps || heading[to[i]] == CONTESTED)) queue[held++] = i;
    }
    for (size_t at = 0; at < held; at++) {
        heading[to[queue[at]]] = 0;
        to[queue[at]] = from[queue[at]];
    }
    for (size_t at = 0; at < held; at++) {
        uint32_t taken = from[queue[at]], behind = heading[taken];
        if (!behind || behind == CONTESTED) continue;
        heading[taken] = 0;
        to[behind - 1] = from[behind - 1];
        queue[held++] = behind - 1;
    }
    for (size_t i = 0; i < count; i++) heading[to[i]] = 0;
}

/* Whether one walker is where the finish needs it. A puzzle has finished when all are, unless that
 * is PG_COVER, which asks after the goals and not the walkers. */
PG_INLINE bool pg_has_arrived(pg_finish finish, bool is_on_goal, uint32_t cell,
                              uint32_t cell_of_first) {
    return finish == PG_MEET ? cell == cell_of_first : is_on_goal;
}

/* Whether single penguins that each stand on one of their board's goals have finished. */
PG_INLINE bool pg_finishes(pg_finish finish, size_t count, const uint32_t *cells) {
    for (size_t i = 1; i < count && finish != PG_GOALS; i++) {
        if (!pg_has_arrived(finish, true, cells[i], cells[0])) return false;
        /* They are as many as the goals, so they cover all unless two share one. */
        for (size_t j = 0; j < i && finish == PG_COVER; j++)
            if (cells[i] == cells[j]) return false;
    }
    return true;
}

/* Whether a penguin loses by being home while the puzzle is not finished. */
PG_INLINE bool pg_is_early(bool must_arrive_together, bool is_home, bool finished) {
    return must_arrive_together && is_home && !finished;
}

#endif
