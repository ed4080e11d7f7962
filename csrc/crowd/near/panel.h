/* A panel follows 512 walkers at once, each in its own maze, with one bit for each.
 *
 * A place is a cell of whichever maze, or PG_HOME. A layer has a row of bits for each place: going
 * forward they tell who stands there, and going backward who would get home from there. A key takes
 * few places to any one place, in all the mazes together. So the panel keeps a row for each such
 * way, with the walkers who take it, and a key press is an AND and an OR for each way. */
#ifndef PG_PANEL_H
#define PG_PANEL_H

#include "crowd/space.h"

enum { PG_ROW_WORDS = 8, PG_SEATS = 64 * PG_ROW_WORDS };

typedef struct {
    uint64_t words[PG_ROW_WORDS];
} pg_row;

/* The ways of a crowd. Those of a key from a place are numbered from `first[entry]` up to
 * `first[entry + 1]`, where the entry is key * places + place. */
typedef struct {
    const pg_crowd *crowd;
    size_t places;
    uint32_t *first;
    uint32_t *to;      /* the place where each way ends */
    size_t press_work; /* of one key press in one panel */
} pg_ways;

typedef struct {
    pg_row *takers; /* of each way */
    /* Layer n of `ahead` is after the first n keys of a string, and layer n of `behind` is before
     * its last n keys. The panel itself keeps only their layers 0: the starts and the goals. */
    pg_row *ahead, *behind;
    pg_row seated;
} pg_panel;

PG_INLINE size_t pg_places_of(const pg_crowd *crowd) {
    return (size_t)crowd->members->most_cells + 1;
}

/* These two return false if the budget fails. */
bool pg_ways_open(pg_budget *budget, pg_ways *self, const pg_crowd *crowd);
bool pg_panel_open(pg_budget *budget, pg_panel *self, const pg_ways *ways, size_t longest);

/* Gives a seat to the walker who starts in that state, in place of whoever had it. Returns the work
 * that this took. */
size_t pg_panel_seat(pg_panel *self, const pg_ways *ways, size_t seat, uint32_t start);

PG_INLINE void pg_row_add_both(pg_row *restrict sum, const pg_row *one, const pg_row *other) {
    for (size_t word = 0; word < PG_ROW_WORDS; word++)
        sum->words[word] |= one->words[word] & other->words[word];
}

/* Writes the layer after this one. */
PG_INLINE void pg_panel_forward(const pg_panel *self, const pg_ways *ways, size_t key,
                                pg_row *layer) {
    size_t places = ways->places;
    const uint32_t *first = ways->first + key * places;
    for (size_t place = 0; place < places; place++) layer[places + place] = (pg_row){{0}};
    for (size_t place = 0; place < places; place++)
        for (size_t way = first[place]; way < first[place + 1]; way++)
            pg_row_add_both(&layer[places + ways->to[way]], &layer[place], &self->takers[way]);
}

/* The walkers whom the key would take from that place to one of theirs in the layer. */
PG_INLINE pg_row pg_panel_back(const pg_panel *self, const pg_ways *ways, size_t key, size_t place,
                               const pg_row *layer) {
    const uint32_t *first = ways->first + key * ways->places + place;
    pg_row sum = {{0}};
    for (size_t way = first[0]; way < first[1]; way++)
        pg_row_add_both(&sum, &layer[ways->to[way]], &self->takers[way]);
    return sum;
}

#endif
