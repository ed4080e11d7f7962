#include "crowd/space.h"

#include <string.h>

typedef struct {
    pg_budget *budget;
    const pg_members *members;
    pg_crowd *crowd;
    bool has_home, is_joint;
    uint32_t *next_twin;   /* chains the members of each flock; 0 ends a chain */
    uint32_t *leaders;     /* the first member of each flock */
    uint32_t *first_start; /* where each member's walkers begin in the crowd's `starts` */
    uint32_t *numbers;     /* the state of each cell in the flock at hand, or 0 */
} builder;

static bool find_flocks(builder *self, bool apart) {
    const pg_members *members = self->members;
    size_t count = members->puzzle->count;
    pg_twins twins = {pg_member_likeness, members, NULL, 0};
    uint32_t *three_lists = pg_alloc_zeroed(self->budget, count, 3 * sizeof(uint32_t));
    if (!three_lists || !pg_twins_open(self->budget, &twins, count)) return false;
    self->next_twin = three_lists;
    self->leaders = three_lists + count;
    self->first_start = three_lists + 2 * count;
    uint32_t walkers = 0;
    for (uint32_t member = 0; member < count; member++) {
        size_t leader = apart ? member : pg_first_twin(&twins, member);
        if (leader == member) {
            self->leaders[self->crowd->flocks++] = member;
        } else {
            self->next_twin[member] = self->next_twin[leader];
            self->next_twin[leader] = member;
        }
        self->first_start[member] = walkers;
        walkers += (uint32_t)pg_member_firsts(members, member).count;
        self->is_joint |=
            pg_arrives_together(members, member) && !members->boards[member].ends_on_goal;
        if (!pg_tick(self->budget, 16)) return false;
    }
    pg_free(self->budget, twins.slots);
    return true;
}

/* Gives the cell the state `end` unless it has one, and returns the new end. */
static uint32_t list_once(const builder *self, uint32_t cell, uint32_t end) {
    if (self->numbers[cell]) return end;
    self->numbers[cell] = end;
    self->crowd->cells[end] = cell;
    return end + 1;
}

/* Lists the cells that a flock can reach, from `cells[end]` on, and returns the new end. */
static uint32_t list_cells(const builder *self, uint32_t leader, uint32_t end) {
    const pg_members *members = self->members;
    uint32_t *cells = self->crowd->cells;
    uint32_t *numbers = self->numbers;
    uint32_t begin = end;
    uint32_t member = leader;
    if (self->is_joint) {
        for (uint32_t cell = 0; cell < pg_member_cells(members, leader); cell++)
            cells[end++] = cell;
        return end;
    }
    do {
        pg_cells firsts = pg_member_firsts(members, member);
        for (const uint32_t *cell = firsts.at; cell < firsts.at + firsts.count; cell++)
            end = list_once(self, *cell, end);
        member = self->next_twin[member];
    } while (member);
    for (uint32_t head = begin; head < end && pg_tick(self->budget, 16); head++)
        for (size_t key = 0; key < members->puzzle->keys; key++) {
            pg_move move = pg_member_move(members, leader, cells[head], key);
            if (move.event != PG_SANK) end = list_once(self, move.end, end);
        }
    for (uint32_t state = begin; state < end; state++) numbers[cells[state]] = 0;
    return end;
}

static bool is_home_for_good(const pg_members *members, uint32_t member, uint32_t cell) {
    bool rests = pg_member_is_goal(members, member, cell);
    for (size_t key = 0; rests && key < members->puzzle->keys; key++) {
        pg_move move = pg_member_move(members, member, cell, key);
        rests = move.end == cell && move.event != PG_SANK;
    }
    return rests;
}

/* Fills in a flock's part of the graph, and the starts of its walkers. */
static bool fill_flock(const builder *self, size_t flock) {
    const pg_members *members = self->members;
    pg_crowd *crowd = self->crowd;
    uint32_t leader = self->leaders[flock];
    uint32_t member = leader;
    uint32_t *numbers = self->numbers;
    uint32_t begin = crowd->flock_ends[flock];
    uint32_t end = crowd->flock_ends[flock + 1];
    for (uint32_t state = begin; state < end; state++) {
        uint32_t cell = crowd->cells[state];
        numbers[cell] = self->has_home && is_home_for_good(members, leader, cell) ? PG_HOME : state;
    }
    for (uint32_t state = begin; state < end; state++) {
        uint32_t cell = crowd->cells[state];
        if (crowd->owners) crowd->owners[state] = leader;
        if (crowd->owners && !pg_has(members->boards[leader].floor, cell)) continue;
        crowd->graph.is_goal[state] = pg_member_is_goal(members, leader, cell);
        for (size_t key = 0; key < crowd->graph.keys; key++) {
            pg_move move = pg_member_move(members, leader, cell, key);
            pg_key_row(&crowd->graph, key)[state] =
                move.event == PG_SANK ? PG_NOWHERE : numbers[move.end];
        }
        if (!pg_tick(self->budget, 4 * crowd->graph.keys)) return false;
    }
    do {
        pg_cells firsts = pg_member_firsts(members, member);
        for (size_t at = 0; at < firsts.count; at++)
            crowd->starts[self->first_start[member] + at] = numbers[firsts.at[at]];
        if (!pg_tick(self->budget, firsts.count)) return false;
        member = self->next_twin[member];
    } while (member);
    return true;
}

static bool number_states(builder *self) {
    const pg_members *members = self->members;
    pg_crowd *crowd = self->crowd;
    uint64_t most = PG_FIRST_STATE;
    for (size_t flock = 0; flock < crowd->flocks; flock++)
        most += pg_member_cells(members, self->leaders[flock]);
    if (most >= UINT32_MAX / 4) return pg_fail(self->budget, PG_OUT_OF_MEMORY);
    crowd->cells = pg_alloc(self->budget, (size_t)most, sizeof *crowd->cells);
    crowd->flock_ends = pg_alloc(self->budget, crowd->flocks + 1, sizeof *crowd->flock_ends);
    self->numbers = pg_alloc_zeroed(self->budget, members->most_cells, sizeof *self->numbers);
    if (pg_failed(self->budget)) return false;
    crowd->cells[PG_NOWHERE] = PG_LOST;
    crowd->cells[PG_HOME] = PG_LOST;
    crowd->flock_ends[0] = PG_FIRST_STATE;
    for (size_t flock = 0; flock < crowd->flocks && !pg_failed(self->budget); flock++)
        crowd->flock_ends[flock + 1] =
            list_cells(self, self->leaders[flock], crowd->flock_ends[flock]);
    return !pg_failed(self->budget) &&
           pg_graph_open(self->budget, &crowd->graph, crowd->flock_ends[crowd->flocks],
                         members->puzzle->keys);
}

static bool list_first(pg_budget *budget, pg_crowd *crowd) {
    uint64_t *set = pg_alloc_zeroed(budget, crowd->graph.states / 64 + 1, sizeof *set);
    crowd->first = pg_alloc(budget, crowd->members->walkers, sizeof *crowd->first);
    if (!set || !crowd->first) return false;
    for (size_t i = 0; i < crowd->members->walkers; i++) pg_add(set, crowd->starts[i]);
    crowd->count = pg_list_bits(set, crowd->graph.states / 64 + 1, crowd->first);
    pg_free(budget, set);
    return true;
}

pg_crowd *pg_crowd_build(pg_budget *budget, const pg_members *members, bool apart) {
    const pg_puzzle *puzzle = members->puzzle;
    pg_crowd *crowd = pg_alloc_zeroed(budget, 1, sizeof *crowd);
    builder self = {budget, members, crowd, .is_joint = puzzle->solid};
    if (!crowd || !find_flocks(&self, apart) || !number_states(&self)) return NULL;
    crowd->members = members;
    crowd->finish = puzzle->finish;
    crowd->is_monotone = !self.is_joint && puzzle->finish != PG_COVER;
    self.has_home = !apart && !self.is_joint && puzzle->finish == PG_GOALS;
    crowd->starts = pg_alloc(budget, members->walkers, sizeof *crowd->starts);
    if (self.is_joint) crowd->owners = pg_alloc(budget, crowd->graph.states, sizeof *crowd->owners);
    for (size_t flock = 0; flock < crowd->flocks; flock++)
        if (pg_failed(budget) || !fill_flock(&self, flock)) return NULL;
    if (!pg_tilt_open(budget, &crowd->tilt, members, crowd->owners, crowd->cells,
                      crowd->graph.states))
        return NULL;
    pg_free(budget, self.numbers);
    pg_free(budget, self.next_twin);
    return list_first(budget, crowd) ? crowd : NULL;
}
