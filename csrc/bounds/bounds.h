/* Lower bounds on the keys that a position still needs: the heuristics of the searches.
 *
 * Each is the exact distance in an easier puzzle, which has only one walker, or a group of two or
 * three. So it never passes the true distance, and one key lowers it by one at most. */
#ifndef PG_BOUNDS_H
#define PG_BOUNDS_H

#include "space/space.h"

typedef struct {
    uint32_t *distance; /* of each state to the walker's nearest goal, or PG_FAR */
    /* The move table backward. The states that `key` takes to `state` are the `sources` from
     * source_start[state * keys + key] up to the next entry. */
    uint32_t *source_start, *sources;
} pg_solo;

enum { PG_GROUP_SIZE = 3, PG_MAX_GROUPS = 10, PG_GROUP_FAR = UINT8_MAX };

/* A few walkers, and the keys that they would need if the others were not there. */
typedef struct {
    uint8_t members[PG_GROUP_SIZE];
    uint32_t strides[PG_GROUP_SIZE];
    uint64_t positions;
    uint8_t *distance; /* [the sum of each member's state times its stride] */
} pg_group;

typedef struct {
    const pg_space *space;
    size_t group_count;
    pg_group groups[PG_MAX_GROUPS];
    pg_solo solo[]; /* for each walker */
} pg_bounds;

/* The distances of each walker alone. They are bounds under every rule, since other walkers can
 * only hold one back. NULL if the budget fails. */
pg_bounds *pg_bounds_build(pg_budget *budget, const pg_space *space);

/* The positions that groups of that size would measure; 0 if they do not apply or do not fit. */
uint64_t pg_group_work(pg_budget *budget, const pg_bounds *bounds, size_t size);
/* Strengthens pg_bound with those groups, in the place of any that it had. */
bool pg_bounds_group(pg_budget *budget, pg_bounds *bounds, size_t size);

/* No string that finishes from these states is shorter. PG_FAR if none finishes. */
PG_INLINE uint32_t pg_bound(const pg_bounds *bounds, const uint32_t *states, size_t fixed) {
    uint32_t alone = 0, grouped = 0;
    for (size_t i = 0; i < pg_count(bounds->space, fixed); i++) {
        uint32_t distance = bounds->solo[i].distance[states[i]];
        if (distance > alone) alone = distance;
    }
    if (fixed == 2 || !bounds->group_count) return alone;
    for (const pg_group *group = bounds->groups; group < bounds->groups + bounds->group_count;
         group++) {
        uint32_t index = 0;
        for (size_t at = 0; at < PG_GROUP_SIZE; at++)
            index += states[group->members[at]] * group->strides[at];
        uint32_t distance = group->distance[index];
        grouped = distance > grouped ? distance : grouped;
    }
    return grouped == PG_GROUP_FAR ? PG_FAR : grouped > alone ? grouped : alone;
}

#endif
