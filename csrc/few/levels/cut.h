/* The cut: an easier puzzle for the level search, in which the dead ends are cut short.
 *
 * In a maze, nearly all positions have a walker deep in a dead end, where a shortest string hardly
 * ever takes it. So each dead end keeps only its first few states. The last of those is a stub,
 * which stands for itself and for all that lay behind it:
 *
 *     trunk   . . . . . . .          . . . . . . .
 *                 .                      .
 *                 . . . .       ->       s
 *                 .   .
 *
 * On a key, a stub may do whatever any of those states does. So every string that finishes the real
 * puzzle finishes the cut one, whose shortest length is therefore a lower bound. If a real string
 * has that length, it is a shortest one. Otherwise the dead ends must be longer.
 *
 * A table has just one move for each key, so a stub has a row for each thing that it may do. These
 * are its forms, and they follow one another, after all the other states. Positions hold only the
 * first form. */
#ifndef PG_CUT_H
#define PG_CUT_H

#include "few/bounds/dead_ends.h"

enum {
    PG_OWN_FORM,     /* leaves where the state itself would, and otherwise stays */
    PG_WAITING_FORM, /* stays on the keys by which that one leaves, as a walker behind it could */
    PG_FALLING_FORM, /* goes to the first state on each key that does so somewhere behind */
    PG_FORMS
};

/* One walker's part. */
typedef struct {
    const uint32_t *stand_ins; /* for each real state, or PG_LOST; NULL if nothing is cut */
    const uint32_t *to_go;     /* for each state of the cut table: see dead_ends.h */
    uint32_t first_stub;
    uint32_t forms; /* of each stub; the falling one is left out if no key falls */
} pg_cut_table;

typedef struct {
    const pg_bounds *bounds; /* with the space of the cut puzzle */
    pg_cut_table tables[2];
} pg_cut;

/* Keeps the states that are up to `depth` from the trunk, which is one at least. Where that would
 * save little, nothing is cut. False if the budget fails. */
bool pg_cut_dead_ends(pg_budget *budget, const pg_bounds *real, const pg_dead_ends *ends,
                      uint32_t depth, pg_cut *cut);

PG_INLINE bool pg_is_cut(const pg_cut *cut) { return cut->tables[0].stand_ins; }

PG_INLINE uint32_t pg_stand_in(const pg_cut_table *table, uint32_t real_state) {
    return table->stand_ins ? table->stand_ins[real_state] : real_state;
}

/* The forms of a state are the states from it up to this one. */
PG_INLINE uint32_t pg_end_of_forms(const pg_cut_table *table, uint32_t state) {
    return state + (state < table->first_stub ? 1 : table->forms);
}

PG_INLINE uint32_t pg_first_form(const pg_cut_table *table, uint32_t form) {
    return form < table->first_stub ? form : form - (form - table->first_stub) % table->forms;
}

#endif
