/* Guesses at how near a position is to a finish, by which a beam ranks positions. Unlike a bound, a
 * guess may be too high, and it has no unit. No one guess is best for all puzzles. */
#ifndef PG_RANKING_H
#define PG_RANKING_H

#include "few/bounds/supersequence.h"
#include "few/method.h"

typedef enum {
    /* The walkers' distances, squared and added. Two walkers as far from home as each other need
     * more keys than either alone, as they can share only some; the length of a vector is alike. */
    PG_BY_SQUARES,
    PG_BY_FURTHEST, /* the distances, with more weight on the walker who is furthest */
    PG_BY_SUM,      /* the distances as they are, which favours bringing some home early */
    PG_BY_PATTERNS, /* the squares of the patterns' distances, which know who hinders whom */
    /* How much the penguins' ways differ, as if there were no walls; for meeting, how far apart
     * they are. On open ground only a far wall can change that, and no distance leads there. */
    PG_BY_SPREAD,
    PG_BY_SUPERSEQUENCE, /* which knows where along their paths two walkers can share keys */
    PG_STYLES
} pg_style;

typedef struct {
    pg_style style;
    const pg_bounds *bounds;    /* the puzzle's own */
    const pg_bounds *aim;       /* the distances to go by: those, or the ones from pg_aim_build */
    const pg_penguin *penguins; /* for PG_BY_SPREAD; NULL for automata */
    const pg_supersequence *supersequence; /* for that style */
} pg_ranking;

/* An aim is a set of distances that lead to one particular finish. Under PG_MEET every cell is a
 * goal, and under PG_COVER all walkers may head for the same one, so their own distances lead
 * nowhere. Here they meet on the first cell in reading order that the first can reach, or each
 * covers the goal that it was given. For other puzzles it is the problem's own bounds. NULL if the
 * budget fails. */
const pg_bounds *pg_aim_build(const pg_problem *problem);

/* An aim's goal may be out of reach. The cap keeps the sums of squares within a word. */
PG_INLINE uint64_t pg_aim_distance(const pg_bounds *aim, size_t walker, uint32_t state) {
    return pg_min(aim->solo[walker].distance[state], PG_MAX_CELLS);
}

PG_INLINE uint64_t pg_squares(const pg_bounds *aim, const uint32_t *states, size_t fixed) {
    uint64_t sum = 0;
    for (size_t i = 0; i < pg_count(aim->space, fixed); i++) {
        uint64_t distance = pg_aim_distance(aim, i, states[i]);
        sum += distance * distance;
    }
    return sum;
}

/* The styles that look at several walkers at once. */
uint64_t pg_joint_score(const pg_ranking *ranking, const uint32_t *states);

/* Lower is better. */
PG_INLINE uint64_t pg_score(const pg_ranking *ranking, const uint32_t *states, size_t fixed) {
    if (ranking->style == PG_BY_SQUARES) return pg_squares(ranking->aim, states, fixed);
    if (ranking->style > PG_BY_SUM) return pg_joint_score(ranking, states);
    uint64_t sum = 0, furthest = 0, count = pg_count(ranking->aim->space, fixed);
    for (size_t i = 0; i < count; i++) {
        uint64_t distance = pg_aim_distance(ranking->aim, i, states[i]);
        sum += distance;
        furthest = pg_max(furthest, distance);
    }
    return ranking->style == PG_BY_SUM ? sum : 2 * sum + count * furthest;
}

#endif
