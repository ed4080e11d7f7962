/* Picks the lowest few of many scores, as a beam must, without sorting them. */
#ifndef PG_SELECT_H
#define PG_SELECT_H

#include "base/platform.h"

typedef struct {
    uint64_t highest; /* of the scores that are picked */
    size_t ties;      /* how many more of exactly that score are picked */
} pg_cutoff;

/* The cutoff that picks `picked` of the scores, which must be from one to all. It spoils them. */
pg_cutoff pg_cutoff_of(uint64_t *scores, size_t count, size_t picked);

/* Ask this for each score in turn. Of equal scores, the first are picked. */
PG_INLINE bool pg_makes_cut(pg_cutoff *cutoff, uint64_t score) {
    bool is_picked_tie = (score == cutoff->highest) & (cutoff->ties > 0);
    cutoff->ties -= is_picked_tie;
    return (score < cutoff->highest) | is_picked_tie;
}

#endif
