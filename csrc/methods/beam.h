/* The beam: a quick search for some string, which need not be the shortest. */
#ifndef PG_BEAM_H
#define PG_BEAM_H

#include "methods/method.h"

/* Keeps the `width` lowest of `count` scores, as nearly as a histogram tells them apart, and
 * overwrites the first scores with the indices of those, in order. Returns how many. */
size_t pg_keep_lowest(uint64_t *scores, size_t count, size_t width);

/* Offers the budget a string that is shorter than its best, if a beam of that width finds one
 * within `*work` positions. Takes the positions that it expanded from `*work`. It needs the bounds.
 * False if the budget fails. A beam that finds nothing proves nothing. */
bool pg_beam(const pg_problem *problem, size_t width, uint64_t *work);

#endif
