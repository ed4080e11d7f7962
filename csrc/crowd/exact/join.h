/* A set containment join: it finds which sets of one family lie inside which sets of another. */
#ifndef PG_JOIN_H
#define PG_JOIN_H

#include "crowd/exact/family.h"

/* A part and a whole match if the part lies inside the whole. The two families may overlap in
 * memory, and a set is then no match for itself. */
typedef struct {
    pg_family parts, wholes;
    /* Each set that has a match is flagged here, and no flag is cleared. Either may be NULL. */
    uint8_t *part_flags, *whole_flags;
    bool part_comes_first; /* the families are in one array, and a later part is no match */
} pg_join;

/* False if the budget fails. */
bool pg_join_run(pg_budget *budget, const pg_join *join);

#endif
