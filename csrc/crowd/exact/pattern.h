/* A pattern database. The pattern is a few walkers of a crowd, and the database has the exact
 * distance of each of their joint positions. That is a lower bound for the whole crowd, which must
 * be monotone and have goals.
 *
 * The walkers are folded into two halves, so a pattern's position is a pair of states. */
#ifndef PG_CROWD_PATTERN_H
#define PG_CROWD_PATTERN_H

#include "crowd/bounds.h"

typedef struct {
    pg_walk halves[2];
    uint16_t *distance; /* see pg_pair_distances */
} pg_crowd_pattern;

/* Chooses walkers that are hard to bring home together once the first `length` keys have been
 * played, as many as have at most `size` joint positions. `seed` breaks ties. False if the budget
 * fails. */
bool pg_crowd_pattern_choose(pg_budget *budget, pg_crowd_pattern *self,
                             const pg_crowd_bounds *bounds, const uint8_t *keys, size_t length,
                             size_t size, uint64_t seed);
void pg_crowd_pattern_close(pg_budget *budget, pg_crowd_pattern *self);

/* A position of a pattern has the state of one half in each 16 bits. */
PG_INLINE uint32_t pg_crowd_pattern_first(const pg_crowd_pattern *self) {
    return self->halves[0].first << 16 | self->halves[1].first;
}

PG_INLINE uint32_t pg_crowd_pattern_step(const pg_crowd_pattern *self, uint32_t position,
                                         size_t key) {
    return pg_key_row(&self->halves[0].graph, key)[position >> 16] << 16 |
           pg_key_row(&self->halves[1].graph, key)[position & UINT16_MAX];
}

PG_INLINE uint16_t pg_crowd_pattern_distance(const pg_crowd_pattern *self, uint32_t position) {
    size_t width = self->halves[1].graph.states;
    return self->distance[(position >> 16) * width + (position & UINT16_MAX)];
}

#endif
