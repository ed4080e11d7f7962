/* Raises the common supersequence by the keys that walkers need after straying.
 *
 * That bound lets a walker wait for nothing while the other one moves on. But many keys push it
 * back or into a dead end, and it then needs a key to return. So here a walker with p to go is
 * either on its path, or astray. From the path, the keys of its gate take it on, some keys hold it,
 * and the rest lead it astray. There it may wait, until one of the keys that lead onto the path.
 *
 * That closes about half of the gap to the true length, and so halves the positions of the level
 * search. It takes some ten times as long to measure as the supersequence does. */
#ifndef PG_STRAYING_H
#define PG_STRAYING_H

#include "few/bounds/supersequence.h"

/* Also gives the budget the bound of the first position. False if the budget fails. */
bool pg_add_straying(pg_budget *budget, const pg_dead_ends *ends, pg_supersequence *bound);

#endif
