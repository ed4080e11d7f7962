#ifndef PG_GREEDY_H
#define PG_GREEDY_H

#include "base/result.h"
#include "crowd/bounds.h"
#include "crowd/player.h"

/* Appends the keys of some string that finishes a monotone crowd. It is PG_DECLINED if it would
 * have to meet over `most_pairs` positions of two walkers, and PG_NONE if it finds no way on. */
pg_result pg_finish_greedily(pg_budget *budget, const pg_crowd_bounds *bounds, size_t most_pairs,
                             pg_string *string);

#endif
