#include "rules/members.h"

#include <string.h>

static bool gather_goals(pg_budget *budget, pg_members *self) {
    const pg_puzzle *puzzle = self->puzzle;
    size_t words = (self->most_cells + 63) / 64;
    uint64_t *goals =
        self->boards ? self->boards[0].goals : pg_alloc_zeroed(budget, words, sizeof *goals);
    if (!goals) return false;
    for (size_t i = 0; !self->boards && i < puzzle->count; i++) {
        const uint8_t *own = puzzle->automata[i].goals;
        if (i && own == puzzle->automata[i - 1].goals) continue;
        for (size_t state = 0; state < self->most_cells; state++)
            if (own[state]) pg_add(goals, state);
        if (!pg_tick(budget, self->most_cells)) return false;
    }
    for (size_t word = 0; word < words; word++) self->cover_count += pg_bit_count(goals[word]);
    self->to_cover = goals;
    return true;
}

/* Solid walkers must begin apart, and no pit may put one back where another is. */
static bool check_solid(pg_budget *budget, const pg_members *self) {
    uint64_t *taken = pg_alloc_zeroed(budget, self->most_cells / 64 + 1, sizeof *taken);
    if (!taken || self->boards[0].has_pits) return pg_fail(budget, PG_INVALID);
    for (size_t i = 0; i < self->puzzle->count; i++) {
        pg_cells firsts = pg_member_firsts(self, i);
        for (const uint32_t *cell = firsts.at; cell < firsts.at + firsts.count; cell++) {
            if (pg_has_left(&self->boards[i], *cell)) continue;
            if (pg_has(taken, *cell)) return pg_fail(budget, PG_INVALID);
            pg_add(taken, *cell);
        }
    }
    pg_free(budget, taken);
    return true;
}

bool pg_members_open(pg_budget *budget, pg_members *self, const pg_puzzle *puzzle,
                     bool to_first_finish) {
    *self = (pg_members){.puzzle = puzzle};
    if (puzzle->count < 1 || puzzle->count > PG_MAX_MEMBERS || (unsigned)puzzle->finish > PG_MEET ||
        !puzzle->penguins == !puzzle->automata)
        return pg_fail(budget, PG_INVALID);
    for (size_t i = 0; i < puzzle->count; i++) {
        const pg_penguin *penguin = puzzle->penguins ? &puzzle->penguins[i] : NULL;
        size_t crowd = penguin ? penguin->firsts.count : puzzle->automata[i].starts.count;
        self->has_crowd |= crowd || (penguin && penguin->goals.count);
        self->has_blocker |= penguin && penguin->at_goal == PG_ANYWHERE;
        self->has_leaver |= penguin && penguin->at_goal == PG_LEAVE;
        self->walkers += (size_t)pg_max(crowd, 1);
        if (crowd > PG_MAX_CELLS || self->walkers > PG_MAX_CROWD)
            return pg_fail(budget, PG_INVALID);
    }
    if (puzzle->automata && !pg_check_automata(budget, puzzle)) return false;
    if (puzzle->penguins) self->boards = pg_boards_build(budget, puzzle, to_first_finish);
    if (puzzle->penguins && !self->boards) return false;
    for (size_t i = 0; i < puzzle->count; i++) {
        self->most_cells = (uint32_t)pg_max(self->most_cells, pg_member_cells(self, i));
        self->has_ice |= self->boards && self->boards[i].ice;
    }
    if (puzzle->solid && !check_solid(budget, self)) return false;
    if (puzzle->finish != PG_COVER) return true;
    if (!gather_goals(budget, self)) return false;
    /* Single penguins must each have a goal of their own to cover. */
    bool are_single = self->boards && !self->has_crowd && !self->has_blocker;
    if (are_single && self->cover_count != puzzle->count) return pg_fail(budget, PG_INVALID);
    return true;
}

pg_likeness pg_likeness_of_moves(const pg_puzzle *puzzle, const pg_board *boards, size_t member) {
    if (!boards) {
        const pg_automaton *automaton = &puzzle->automata[member];
        return (pg_likeness){{(uintptr_t)automaton->next, automaton->states}};
    }
    /* Boards that have the same sets have the same memory for them, a crowd's goals included. */
    const pg_board *board = &boards[member];
    uint32_t directions;
    memcpy(&directions, board->penguin->directions, sizeof directions);
    uint32_t pits_lead_to = board->has_pits ? board->penguin->start : 0;
    return (pg_likeness){{(uintptr_t)board->walks[0], directions, pits_lead_to}};
}

pg_likeness pg_member_likeness(const void *members, size_t member) {
    const pg_members *self = members;
    pg_likeness likeness = pg_likeness_of_moves(self->puzzle, self->boards, member);
    if (self->boards) {
        const pg_board *board = &self->boards[member];
        likeness.words[3] = board->goals ? 0 : board->penguin->goal;
        likeness.words[4] = board->penguin->at_goal;
    } else if (self->puzzle->finish == PG_GOALS) {
        likeness.words[3] = (uintptr_t)self->puzzle->automata[member].goals;
    }
    return likeness;
}

uint64_t *pg_meeting_places(pg_budget *budget, const pg_members *self) {
    uint64_t *places = pg_alloc_zeroed(budget, self->most_cells / 64 + 1, sizeof *places);
    size_t most = self->boards ? self->boards[0].floor_count : self->most_cells;
    uint32_t *queue = pg_alloc(budget, most, sizeof *queue);
    if (!places || !queue) return NULL;
    queue[0] = pg_member_firsts(self, 0).at[0];
    pg_add(places, queue[0]);
    for (size_t head = 0, tail = 1; head < tail; head++) {
        for (size_t key = 0; key < self->puzzle->keys; key++) {
            pg_move move = pg_member_move(self, 0, queue[head], key);
            if (move.event == PG_SANK || pg_has(places, move.end)) continue;
            pg_add(places, move.end);
            queue[tail++] = move.end;
        }
        if (!pg_tick(budget, 4 * self->puzzle->keys)) return NULL;
    }
    pg_free(budget, queue);
    return places;
}
