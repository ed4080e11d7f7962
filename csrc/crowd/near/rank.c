#include "crowd/near/rank.h"

enum { DISTANCE_BITS = 16 };

static uint32_t furthest_of(const uint32_t *distance, uint32_t states) {
    uint32_t furthest = 0;
    for (uint32_t state = 0; state < states; state++)
        if (distance[state] != PG_FAR && distance[state] > furthest) furthest = distance[state];
    return furthest;
}

/* The bound of a slider tells only whether it is home. Its distance alone is no bound, but it is a
 * better guide: a beam then sees first to those who need the others as blockers. NULL if the budget
 * fails. */
static const uint32_t *guide_of(pg_budget *budget, const pg_crowd_bounds *bounds) {
    const pg_graph *graph = &bounds->crowd->graph;
    uint64_t detour = budget->tuning->slider_detour;
    if (!pg_slide_into_each_other(bounds->crowd) || !detour) return bounds->distance;
    uint32_t *alone = pg_distances_to(budget, graph, &bounds->sources, graph->is_goal);
    if (!alone) return NULL;
    uint32_t with_blocker = (uint32_t)(detour * (furthest_of(alone, graph->states) + 1));
    for (uint32_t state = 0; state < graph->states; state++)
        if (alone[state] == PG_FAR) alone[state] = with_blocker;
    return alone;
}

/* The weights are as fine as they can be without their sum overflowing. */
static bool weigh(pg_budget *budget, pg_ranker *self, unsigned power) {
    const pg_crowd *crowd = self->bounds->crowd;
    const uint32_t *distance = self->bounds->distance;
    const uint32_t *guide = guide_of(budget, self->bounds);
    self->weights = pg_alloc(budget, crowd->graph.states, sizeof *self->weights);
    if (!guide || !self->weights) return false;
    uint32_t furthest = furthest_of(guide, crowd->graph.states);
    uint64_t heaviest = (UINT64_MAX >> (DISTANCE_BITS + 2)) / crowd->count;
    for (uint32_t state = 0; state < crowd->graph.states; state++) {
        double weight = (double)heaviest;
        double share = (double)(pg_min(guide[state], furthest) + 1) / (furthest + 1);
        for (unsigned times = 0; times < power; times++) weight *= share;
        uint64_t near =
            distance[state] == PG_FAR ? PG_PAIR_FAR : pg_min(distance[state], PG_PAIR_FAR - 1);
        self->weights[state] = (uint64_t)weight << DISTANCE_BITS | near;
    }
    return pg_tick(budget, 8 * (size_t)crowd->graph.states);
}

bool pg_ranker_open(pg_budget *budget, pg_ranker *self, const pg_crowd_bounds *bounds,
                    pg_set_style style) {
    *self = (pg_ranker){bounds, .ranking = style.ranking,
                        .furthest_weight = budget->tuning->crowd_near_furthest_weight};
    if (style.ranking == PG_BY_DISTANCES) return weigh(budget, self, style.power);
    self->worst = pg_alloc(budget, bounds->crowd->count, sizeof *self->worst);
    return self->worst;
}

static uint32_t widened(uint16_t distance) { return distance == PG_PAIR_FAR ? PG_FAR : distance; }

static pg_rank by_distances(const pg_ranker *self, const uint32_t *set, size_t count) {
    uint64_t sum = 0;
    uint64_t furthest = 0;
    for (size_t i = 0; i < count; i++) {
        sum += self->weights[set[i]];
        furthest = pg_max(furthest, (uint16_t)self->weights[set[i]]);
    }
    if (self->bounds->crowd->finish != PG_COVER) return (pg_rank){sum, widened((uint16_t)furthest)};
    /* Not every walker is needed to cover the goals, so the furthest is no bound. */
    size_t work = 0;
    return (pg_rank){sum, pg_set_bound(self->bounds, set, count, 0, &work)};
}

static pg_rank by_pairs(const pg_ranker *self, const uint32_t *set, size_t count) {
    uint16_t *restrict worst = self->worst;
    uint16_t furthest = 0;
    for (size_t i = 0; i < count; i++) {
        const uint16_t *row =
            self->bounds->pairs + (size_t)set[i] * self->bounds->crowd->graph.states;
        uint16_t own = row[set[i]];
        for (size_t j = 0; j < i; j++) {
            uint16_t distance = row[set[j]];
            own = distance > own ? distance : own;
            worst[j] = distance > worst[j] ? distance : worst[j];
        }
        worst[i] = own;
        furthest = own > furthest ? own : furthest;
    }
    uint64_t sum = self->furthest_weight * furthest;
    for (size_t i = 0; i < count; i++) sum += worst[i];
    return (pg_rank){sum, widened(furthest)};
}

pg_rank pg_rank_set(const pg_ranker *self, const uint32_t *set, size_t count) {
    return self->ranking == PG_BY_DISTANCES ? by_distances(self, set, count)
                                            : by_pairs(self, set, count);
}
