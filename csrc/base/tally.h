/* The numbers of ways to finish from the positions of one level. They may have any size, and most
 * positions have none, so only the others get digits. */
#ifndef PG_TALLY_H
#define PG_TALLY_H

#include "base/budget.h"

/* All zeros is an empty one. A word holds a 32-bit digit, so that sums can carry later. */
typedef struct {
    pg_list places; /* for each position, where its digits start; 0 if it has none */
    pg_list digits;
    size_t width;
} pg_tally;

/* All of these return false if the budget fails. */

/* Empties a tally, and makes it wide enough for sums of the numbers of `later`. */
bool pg_tally_begin(pg_budget *budget, pg_tally *level, const pg_tally *later);

/* Goes on to the level's next position, which has no ways yet. */
PG_INLINE bool pg_tally_next(pg_budget *budget, pg_tally *level) {
    return pg_list_push(budget, &level->places, 0);
}

/* Adds `width` digits to the number of the level's latest position. */
bool pg_tally_add(pg_budget *budget, pg_tally *level, const uint64_t *digits, size_t width);

PG_INLINE bool pg_tally_finish(pg_budget *budget, pg_tally *level) {
    return pg_tally_add(budget, level, &(uint64_t){1}, 1);
}

/* Adds the ways of a position of the next level. An index past that level adds none. */
PG_INLINE bool pg_tally_step(pg_budget *budget, pg_tally *level, const pg_tally *later,
                             uint64_t index) {
    uint64_t place = index < later->places.length ? later->places.at[index] : 0;
    return !place || pg_tally_add(budget, level, later->digits.at + place, later->width);
}

/* Answers with the number of the level's only position. */
bool pg_tally_answer(pg_budget *budget, const pg_tally *level, pg_answer *answer);

#endif
