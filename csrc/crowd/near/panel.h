/* A panel follows 512 walkers at once, each in its own maze, with one bit, or seat, for each.
 *
 * A place is a cell of whichever maze, or PG_HOME. A layer has a mask of seats for each place:
 * going forward they tell who stands there, and going backward who would get home from there. A key
 * takes few places to any one place, in all the mazes together. So the panel keeps a mask for each
 * such arc from place to place, with the walkers who take it, and a key press is an AND and an OR
 * for each arc. */
#ifndef PG_PANEL_H
#define PG_PANEL_H

#include "crowd/space.h"

enum { PG_SEAT_WORDS = 8, PG_SEATS = 64 * PG_SEAT_WORDS };

typedef struct {
    uint64_t words[PG_SEAT_WORDS];
} pg_seats;

/* The arcs of a crowd. Those of a key from a place are numbered from `first[entry]` up to
 * `first[entry + 1]`, where the entry is key * places + place. */
typedef struct {
    const pg_crowd *crowd;
    size_t places;
    uint32_t *first;
    uint32_t *to;      /* the place where each arc ends */
    size_t press_work; /* of one key press in one panel */
} pg_arcs;

typedef struct {
    pg_seats *takers; /* of each arc */
    /* Layer n of `ahead` is after the first n keys of a string, and layer n of `behind` is before
     * its last n keys. The panel itself keeps only their layers 0: the starts and the goals. */
    pg_seats *ahead, *behind;
    pg_seats seated;
} pg_panel;

PG_INLINE size_t pg_places_of(const pg_crowd *crowd) {
    return (size_t)crowd->members->most_cells + 1;
}

/* These two return false if the budget fails. */
bool pg_arcs_open(pg_budget *budget, pg_arcs *self, const pg_crowd *crowd);
bool pg_panel_open(pg_budget *budget, pg_panel *self, const pg_arcs *arcs, size_t longest);

/* Gives a seat to the walker who starts in that state, in place of whoever had it. Returns the work
 * that this took. */
size_t pg_panel_seat(pg_panel *self, const pg_arcs *arcs, size_t seat, uint32_t start);

PG_INLINE void pg_seats_add_both(pg_seats *restrict sum, const pg_seats *one,
                                 const pg_seats *other) {
    for (size_t word = 0; word < PG_SEAT_WORDS; word++)
        sum->words[word] |= one->words[word] & other->words[word];
}

/* Writes the layer after this one. */
PG_INLINE void pg_panel_forward(const pg_panel *self, const pg_arcs *arcs, size_t key,
                                pg_seats *layer) {
    size_t places = arcs->places;
    const uint32_t *first = arcs->first + key * places;
    for (size_t place = 0; place < places; place++) layer[places + place] = (pg_seats){{0}};
    for (size_t place = 0; place < places; place++)
        for (size_t arc = first[place]; arc < first[place + 1]; arc++)
            pg_seats_add_both(&layer[places + arcs->to[arc]], &layer[place], &self->takers[arc]);
}

/* The walkers whom the key would take from that place to one of theirs in the layer. */
PG_INLINE pg_seats pg_panel_back(const pg_panel *self, const pg_arcs *arcs, size_t key,
                                 size_t place, const pg_seats *layer) {
    const uint32_t *first = arcs->first + key * arcs->places + place;
    pg_seats sum = {{0}};
    for (size_t arc = first[0]; arc < first[1]; arc++)
        pg_seats_add_both(&sum, &layer[arcs->to[arc]], &self->takers[arc]);
    return sum;
}

#endif
