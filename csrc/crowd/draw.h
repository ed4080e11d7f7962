/* Choices by lot that are the same in every run. */
#ifndef PG_CROWD_DRAW_H
#define PG_CROWD_DRAW_H

#include "base/store.h"

/* The next of a fixed series of numbers below `choices`. `draws` is the place in that series. */
PG_INLINE size_t pg_draw_below(uint64_t *draws, uint64_t choices) {
    ++*draws;
    return (size_t)((pg_hash(draws, 1) >> 32) % choices);
}

#endif
