/* The band sweep: the sweep for boards so large that whole sets would cost too much.
 *
 * It makes the same sets as layers.h does: wins(a, t) holds the follower's cells from which exactly
 * t keys can finish, with the leader on a. But a beam first finds some string, of length `limit`.
 * With t keys left, a string that is no longer has each penguin in a band of its board: within t
 * keys of its goal, and within limit - t keys of its first cell.
 *
 *        goal
 *     . . o . .
 *     =========   the band for t keys left
 *     =========
 *     . . o . .
 *        first
 *
 * The sets for one t are a slice. It has a set only for the leader's cells in the band, and each
 * set covers only the rows of the follower's band. The band moves from the goal to the first cell
 * as t grows, and each slice is made from the one before. The first slice that holds the first
 * position gives the shortest length. Only every few slices are kept, and a small search leads from
 * each to the next.
 *
 * band_plan.c works out the bands, band.c makes the slices and reads the string, and band_slice.h
 * is the inner loop. */
#ifndef PG_BAND_H
#define PG_BAND_H

#include "few/method.h"

/* The sets for one number of keys left. */
typedef struct {
    uint32_t count;      /* of `states`: those of the leader that are in the band */
    uint32_t first, end; /* the bytes of a whole set that each set here covers */
    uint32_t gap;        /* the zero bytes before each set, and after the last */
    uint32_t *states;
    uint8_t *sets; /* an empty set, and then one for each state */
} pg_slice;

PG_INLINE size_t pg_slice_stride(const pg_slice *slice) {
    return slice->gap + slice->end - slice->first;
}

/* Where byte `first` of a set lies. The states have their sets from number 1 on. */
PG_INLINE uint8_t *pg_slice_set(const pg_slice *slice, size_t number) {
    return slice->sets + slice->gap + number * pg_slice_stride(slice);
}

/* What the inner loop needs of the two walkers. */
typedef struct {
    const pg_table *leader;
    size_t key_of[PG_DIRECTIONS]; /* for each direction within the follower's sets */
    size_t row_bytes, bytes;
    /* Five sets of the follower's cells. The first four have the cells that each direction moves.
     * The fifth has its whole band, except a goal on which every key loses, and masks each new
     * set. */
    const uint8_t *moves;
} pg_band_rules;

/* Makes `count` sets of `slice` from the one for `states[first]` on. `number_of` gives the leader's
 * states their numbers in `earlier`. */
typedef void pg_slice_maker(const pg_band_rules *rules, const pg_slice *earlier,
                            const uint32_t *number_of, const pg_slice *slice, size_t first,
                            size_t count);
pg_slice_maker pg_make_slice_portable, pg_make_slice_avx2;

#endif
