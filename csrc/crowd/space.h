/* The space for crowds, and for any puzzle of many members.
 *
 * Members that have the same moves and goals are one flock, and each flock has its own stretch of
 * the states of one graph. A position is a set of states, so walkers of a flock who land on one
 * cell are one from then on. Here a set is a list with no repeats, in any order. */
#ifndef PG_CROWD_SPACE_H
#define PG_CROWD_SPACE_H

#include "crowd/graph.h"
#include "crowd/tilt.h"
#include "rules/press.h"

typedef struct {
    const pg_members *members;
    pg_finish finish;
    pg_graph graph;  /* what each key does to a walker who is alone */
    uint32_t *cells; /* of each state */
    /* The states of flock f are those from flock_ends[f] up to flock_ends[f + 1]. */
    uint32_t *flock_ends;
    size_t flocks;
    /* Set where a walker's move depends on the others, so that pg_press must make it. This is then
     * a member that each state is of, and a flock has a state for each cell, in order. */
    uint32_t *owners;
    pg_tilt tilt;
    /* Whether what finishes a set finishes every part of it too. It does, unless walkers depend on
     * one another or are needed to cover goals. */
    bool is_monotone;
    uint32_t *starts; /* of each walker of each member, in order */
    uint32_t *first;  /* the same as a set */
    size_t count;     /* of `first` */
} pg_crowd;

/* With `apart`, each member is a flock of its own and no walker goes to PG_HOME, so that different
 * positions of the puzzle are different sets. NULL if the budget fails. */
pg_crowd *pg_crowd_build(pg_budget *budget, const pg_members *members, bool apart);

PG_INLINE bool pg_slide_into_each_other(const pg_crowd *crowd) {
    return crowd->members->puzzle->solid && crowd->members->has_ice;
}

/* What one thread needs to move sets. */
typedef struct {
    const pg_crowd *crowd;
    /* A state is in the set that is being made if its stamp is `now`. A tilt needs no stamps, and
     * works in their memory. */
    uint32_t *stamps, now;
    pg_referee referee;
    pg_move *walkers;
} pg_stepper;

bool pg_stepper_open(pg_budget *budget, pg_stepper *self, const pg_crowd *crowd);
/* A number that no state is stamped with yet. */
uint32_t pg_new_stamp(pg_stepper *self);
size_t pg_step_by_the_rules(pg_stepper *self, const uint32_t *from, size_t count, size_t key,
                            uint32_t *to);

/* Writes the set that a row of a graph makes of another, and returns its size, or 0 if it loses.
 * `to` may be `from`. */
PG_INLINE size_t pg_step_by_row(pg_stepper *self, const uint32_t *from, size_t count,
                                const uint32_t *row, uint32_t *to) {
    uint32_t now = pg_new_stamp(self);
    uint32_t *stamps = self->stamps;
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t state = row[from[i]];
        to[size] = state;
        size += stamps[state] != now;
        stamps[state] = now;
    }
    return stamps[PG_NOWHERE] == now ? 0 : size;
}

/* One key press, likewise. */
PG_INLINE size_t pg_step_set(pg_stepper *self, const uint32_t *from, size_t count, size_t key,
                             uint32_t *to) {
    if (self->crowd->tilt.slides)
        return pg_tilt_press(&self->crowd->tilt, from, count, key, to, self->stamps);
    if (self->crowd->owners) return pg_step_by_the_rules(self, from, count, key, to);
    return pg_step_by_row(self, from, count, pg_key_row(&self->crowd->graph, key), to);
}

bool pg_set_has_finished(const pg_stepper *self, const uint32_t *set, size_t count);

#endif
