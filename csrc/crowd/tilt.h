/* A quick key press for solid walkers who all head the same way, as on a board that is tilted.
 *
 * They move at one speed, so none catches up with another that is still moving. Each therefore does
 * what it would do alone, unless the one ahead of it has stopped on its way, and then it stops just
 * behind. For each key the cells are ranked line after line, from the edge that the walkers head
 * for:
 *
 *     L    0 1 2 3        Taken in the order of their ranks, each walker ends on the higher of
 *          4 5 6 7        two: the rank where it would end alone, and the one after the last end.
 *
 * What a walker does alone comes from the rules. pg_press gives the same results tick by tick. */
#ifndef PG_TILT_H
#define PG_TILT_H

#include "rules/members.h"

enum { PG_TILT_CELLS = 64 * 64 };

typedef enum { PG_STOPS, PG_SINKS, PG_LEAVES, PG_HAS_LEFT } pg_fate;

/* What a key does to a walker that is alone in one state. */
typedef struct {
    uint16_t from, to; /* ranks */
    uint16_t fate;
    uint16_t cell; /* the one that it is on */
} pg_slide;

typedef struct {
    pg_slide *slides;  /* [key * states + state], or NULL if the puzzle is not of this kind */
    uint16_t *by_rank; /* the cells: [key * cells + rank] */
    uint32_t states, cells;
} pg_tilt;

/* `owners` and `cells` are those of a pg_crowd of that many states. False if the budget fails. */
bool pg_tilt_open(pg_budget *budget, pg_tilt *self, const pg_members *members,
                  const uint32_t *owners, const uint32_t *cells, uint32_t states);

/* As pg_step_set. `standing` has room for a state on each cell. */
size_t pg_tilt_press(const pg_tilt *self, const uint32_t *from, size_t count, size_t key,
                     uint32_t *to, uint32_t *standing);

#endif
