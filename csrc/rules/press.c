#include "rules/press.h"

#include "rules/joint.h"

bool pg_referee_open(pg_budget *budget, pg_referee *self, const pg_members *members) {
    const pg_puzzle *puzzle = members->puzzle;
    *self = (pg_referee){.budget = budget, .members = members};
    if (members->has_crowd || members->has_ice || puzzle->solid || puzzle->finish == PG_COVER)
        self->notes = pg_alloc_zeroed(budget, members->most_cells, sizeof *self->notes);
    if (!puzzle->solid) return !pg_failed(budget);
    self->taken = pg_alloc_zeroed(budget, members->most_cells / 64 + 1, sizeof *self->taken);
    self->movers = pg_alloc(budget, members->walkers, 4 * sizeof *self->movers);
    if (pg_failed(budget)) return false;
    self->from = self->movers + members->walkers;
    self->to = self->from + members->walkers;
    self->queue = self->to + members->walkers;
    return true;
}

bool pg_have_finished(const pg_referee *self, const pg_move *walkers, size_t count) {
    const pg_members *members = self->members;
    pg_finish finish = members->puzzle->finish;
    if (finish != PG_COVER) {
        for (size_t i = 0; i < count; i++) {
            bool is_on_goal = pg_member_is_goal(members, walkers[i].member, walkers[i].end);
            if (!pg_has_arrived(finish, is_on_goal, walkers[i].end, walkers[0].end)) return false;
        }
        return true;
    }
    size_t covered = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = walkers[i].end;
        covered += pg_has(members->to_cover, cell) && !self->notes[cell];
        self->notes[cell] = 1;
    }
    for (size_t i = 0; i < count; i++) self->notes[walkers[i].end] = 0;
    return covered == members->cover_count;
}

/* Each of the `count` solid walkers that are moving tries one step. Returns how many
 * are then still moving. */
static size_t step_all(const pg_referee *self, pg_move *walkers, size_t count, size_t key) {
    const pg_board *boards = self->members->boards;
    size_t stepping = 0, sliding = 0;
    for (size_t i = 0; i < count; i++) {
        pg_move *walker = &walkers[self->movers[i]];
        const pg_board *board = &boards[walker->member];
        pg_move step = pg_board_step(board, walker->end, key);
        if (!walker->crossed || step.event == PG_SANK) walker->event = step.event;
        /* No other walker can keep one out of a hole. */
        if (step.event == PG_SANK) {
            walker->end = step.end;
            walker->crossed++;
            continue;
        }
        if (pg_has_left(board, walker->end)) continue;
        self->movers[stepping] = self->movers[i];
        self->from[stepping] = walker->end;
        self->to[stepping++] = pg_has(self->taken, step.end) ? walker->end : step.end;
    }
    pg_collide_many(stepping, self->from, self->to, self->notes, self->queue);
    for (size_t i = 0; i < stepping; i++) {
        pg_move *walker = &walkers[self->movers[i]];
        const pg_board *board = &boards[walker->member];
        bool has_moved = self->to[i] != self->from[i];
        if (!has_moved && !walker->crossed && walker->event == PG_WALKED) walker->event = PG_BUMPED;
        walker->end = self->to[i];
        walker->crossed += has_moved;
        if (pg_has_left(board, walker->end)) continue;
        if (has_moved && board->ice && pg_has(board->ice, walker->end))
            self->movers[sliding++] = self->movers[i];
        else
            pg_add(self->taken, walker->end);
    }
    return sliding;
}

/* Solid walkers may stop one another anywhere on their way, so they slide a step at a time. */
static bool move_step_by_step(const pg_referee *self, pg_move *walkers, size_t count, size_t key) {
    const pg_penguin *penguins = self->members->puzzle->penguins;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t member = walkers[i].member;
        walkers[i] = (pg_move){walkers[i].end, .direction = penguins[member].directions[key],
                               .member = member};
        self->movers[i] = i;
    }
    size_t moving = count;
    while (moving && pg_tick(self->budget, 8 * moving))
        moving = step_all(self, walkers, moving, key);
    for (size_t i = 0; i < count; i++)
        if (walkers[i].event != PG_SANK) self->taken[walkers[i].end / 64] = 0;
    return !moving;
}

bool pg_press(const pg_referee *self, pg_move *walkers, size_t count, size_t key) {
    const pg_members *members = self->members;
    bool solid = members->puzzle->solid, sank = false, may_be_early = false;
    if (solid && !move_step_by_step(self, walkers, count, key)) return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t member = walkers[i].member;
        if (!solid) walkers[i] = pg_member_move(members, member, walkers[i].end, key);
        walkers[i].member = member;
        sank |= walkers[i].event == PG_SANK;
        may_be_early |= pg_arrives_together(members, member);
    }
    if (sank || !may_be_early) return !sank;

    bool finished = pg_have_finished(self, walkers, count), early = false;
    for (pg_move *walker = walkers; walker < walkers + count; walker++) {
        bool is_home = pg_member_is_goal(members, walker->member, walker->end);
        if (!pg_is_early(pg_arrives_together(members, walker->member), is_home, finished)) continue;
        walker->event = PG_EARLY;
        early = true;
    }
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
