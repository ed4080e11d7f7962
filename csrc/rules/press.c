#include "rules/press.h"

#include "rules/joint.h"

bool pg_referee_open(pg_budget *budget, pg_referee *self, const pg_members *members) {
    const pg_puzzle *puzzle = members->puzzle;
    *self = (pg_referee){.members = members};
    if (members->has_crowd || puzzle->solid || puzzle->finish == PG_COVER)
        self->notes = pg_alloc_zeroed(budget, members->most_cells, sizeof *self->notes);
    if (puzzle->solid) self->from = pg_alloc(budget, members->walkers, 3 * sizeof *self->from);
    if (self->from)
        self->to = self->from + members->walkers, self->queue = self->to + members->walkers;
    return !pg_failed(budget);
}

bool pg_have_finished(const pg_referee *self, const pg_move *walkers, size_t count) {
    const pg_members *members = self->members;
    pg_finish finish = members->puzzle->finish;
    if (finish != PG_COVER) {
        for (size_t i = 0; i < count; i++)
            if (finish == PG_MEET ? walkers[i].end != walkers[0].end
                                  : !pg_member_is_goal(members, walkers[i].member, walkers[i].end))
                return false;
        return true;
    }
    size_t covered = 0;
    for (size_t i = 0; i < count; i++)
        covered += pg_has(members->to_cover, walkers[i].end) && !self->notes[walkers[i].end]++;
    for (size_t i = 0; i < count; i++) self->notes[walkers[i].end] = 0;
    return covered == members->cover_count;
}

bool pg_press(const pg_referee *self, pg_move *walkers, size_t count, size_t key) {
    const pg_members *members = self->members;
    bool solid = members->puzzle->solid, sank = false, may_be_early = false;
    for (size_t i = 0; i < count; i++) {
        uint32_t member = walkers[i].member, from = walkers[i].end;
        walkers[i] = pg_member_move(members, member, from, key);
        walkers[i].member = member;
        sank |= walkers[i].event == PG_SANK;
        may_be_early |= pg_arrives_together(members, member);
        /* A key that loses on a goal may "lead" off the board: see pg_boards_build. */
        bool is_on_board = walkers[i].end < members->most_cells;
        if (solid) self->from[i] = from, self->to[i] = is_on_board ? walkers[i].end : from;
    }
    if (solid) pg_collide_many(count, self->from, self->to, self->notes, self->queue);
    /* No other walker can keep one out of a hole, so only a walk is undone. */
    for (size_t i = 0; solid && i < count; i++)
        if (walkers[i].event == PG_WALKED && self->to[i] == self->from[i])
            walkers[i].end = self->from[i], walkers[i].crossed = 0, walkers[i].event = PG_BUMPED;
    if (sank || !may_be_early) return !sank;

    bool finished = pg_have_finished(self, walkers, count), early = false;
    for (pg_move *walker = walkers; walker < walkers + count; walker++)
        if (pg_is_early(pg_arrives_together(members, walker->member),
                        pg_member_is_goal(members, walker->member, walker->end), finished))
            walker->event = PG_EARLY, early = true;
    return !early;
}

void pg_flag_merged(const pg_referee *self, pg_move *walkers, size_t count) {
    if (!self->members->has_crowd || self->members->puzzle->solid) return;
    for (pg_move *walker = walkers; walker < walkers + count; walker++) {
        walker->has_merged = self->notes[walker->end] == walker->member + 1;
        self->notes[walker->end] = walker->member + 1;
    }
    for (size_t i = 0; i < count; i++) self->notes[walkers[i].end] = 0;
}
