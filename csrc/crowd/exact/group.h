/* A group is a few walkers of a crowd, with the exact distance of each of their joint positions.
 * That is a lower bound for the whole crowd, which must be monotone and have goals.
 *
 * The walkers are folded into two halves, so a group's position is a pair of states. */
#ifndef PG_GROUP_H
#define PG_GROUP_H

#include "crowd/bounds.h"

typedef struct {
    pg_walk halves[2];
    uint16_t *distance; /* see pg_pair_distances */
} pg_crowd_group;

/* Chooses walkers that are hard to bring home together once the first `length` keys have been
 * played, as many as have at most `size` joint positions. `seed` breaks ties. False if the budget
 * fails. */
bool pg_group_choose(pg_budget *budget, pg_crowd_group *self, const pg_crowd_bounds *bounds,
                     const uint8_t *keys, size_t length, size_t size, uint64_t seed);
void pg_group_close(pg_budget *budget, pg_crowd_group *self);

/* A position of a group has the state of one half in each 16 bits. */
PG_INLINE uint32_t pg_group_first(const pg_crowd_group *self) {
    return self->halves[0].first << 16 | self->halves[1].first;
}

PG_INLINE uint32_t pg_group_step(const pg_crowd_group *self, uint32_t position, size_t key) {
    return pg_key_row(&self->halves[0].graph, key)[position >> 16] << 16 |
           pg_key_row(&self->halves[1].graph, key)[position & UINT16_MAX];
}

PG_INLINE const uint16_t *pg_group_entry(const pg_crowd_group *self, uint32_t position) {
    return self->distance + (size_t)(position >> 16) * self->halves[1].graph.states +
           (position & UINT16_MAX);
}

#endif
