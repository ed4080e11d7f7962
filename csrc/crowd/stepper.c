/* Moving and judging the sets of crowd/space.h. */
#include <string.h>

#include "crowd/space.h"

bool pg_stepper_open(pg_budget *budget, pg_stepper *self, const pg_crowd *crowd) {
    *self = (pg_stepper){
        crowd, .stamps = pg_alloc_zeroed(budget, crowd->graph.states, sizeof *self->stamps)};
    if (crowd->is_monotone) return self->stamps;
    self->walkers = pg_alloc(budget, crowd->count, sizeof *self->walkers);
    return pg_referee_open(budget, &self->referee, crowd->members);
}

uint32_t pg_new_stamp(pg_stepper *self) {
    if (PG_RARELY(self->now == UINT32_MAX)) {
        memset(self->stamps, 0, self->crowd->graph.states * sizeof *self->stamps);
        self->now = 0;
    }
    return ++self->now;
}

size_t pg_step_by_the_rules(pg_stepper *self, const uint32_t *from, size_t count, size_t key,
                            uint32_t *to) {
    const pg_crowd *crowd = self->crowd;
    for (size_t i = 0; i < count; i++)
        self->walkers[i] =
            (pg_move){.end = crowd->cells[from[i]], .member = crowd->owners[from[i]]};
    if (!pg_press(&self->referee, self->walkers, count, key)) return 0;
    uint32_t now = pg_new_stamp(self);
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t state = from[i] - crowd->cells[from[i]] + self->walkers[i].end;
        to[size] = state;
        size += self->stamps[state] != now;
        self->stamps[state] = now;
    }
    return size;
}

bool pg_set_has_finished(const pg_stepper *self, const uint32_t *set, size_t count) {
    const pg_crowd *crowd = self->crowd;
    if (crowd->finish == PG_COVER) {
        for (size_t i = 0; i < count; i++) self->walkers[i].end = crowd->cells[set[i]];
        return pg_have_finished(&self->referee, self->walkers, count);
    }
    for (size_t i = 0; i < count; i++) {
        bool has_arrived = crowd->finish == PG_MEET ? crowd->cells[set[i]] == crowd->cells[set[0]]
                                                    : crowd->graph.is_goal[set[i]];
        if (!has_arrived) return false;
    }
    return true;
}
