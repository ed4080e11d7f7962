/* Finds the sets of one list that lie inside sets of another. A set is bits here. */
#ifndef PG_NESTED_H
#define PG_NESTED_H

#include "base/budget.h"

/* The sets of an array from `begin` up to `end`. */
typedef struct {
    const uint64_t *sets;
    size_t begin, end;
} pg_set_range;

typedef struct {
    size_t words; /* of a set; at most 1,024 */
    pg_set_range parts, wholes;
    /* Either each whole is flagged that holds a part which comes before it in their one array, or
     * each part that lies inside a whole. Of equal sets in one array, the first is not flagged. */
    bool flags_wholes;
} pg_nesting;

/* A flag for each set of the range that is to be flagged, or NULL if the budget fails. */
uint8_t *pg_flag_nested(pg_budget *budget, const pg_nesting *nesting);

#endif
