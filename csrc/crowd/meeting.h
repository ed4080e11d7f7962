/* A lower bound for a meeting that needs no table of pairs, and so serves at any size.
 *
 * Wherever the walkers meet, each must walk there. So no string is shorter than the distance of the
 * furthest walker from the best cell. In a maze that is half the way between its two far ends. */
#ifndef PG_CROWD_MEETING_H
#define PG_CROWD_MEETING_H

#include "crowd/bounds.h"

/* For the first set of a monotone crowd under PG_MEET. It is PG_FAR if there is no cell that all
 * can reach, and 0 if the budget fails. */
uint32_t pg_meeting_bound(pg_budget *budget, const pg_crowd_bounds *bounds);

#endif
