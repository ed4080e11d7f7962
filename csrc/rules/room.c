/* A bipartite matching of walkers and goals, by augmenting paths. The walkers of one member have
 * the same goals, so the paths run over members. */
#include "rules/room.h"

#define NOBODY UINT32_MAX

/* How a search for a path came to a member: another wants one of the goals that it holds. */
typedef struct {
    uint32_t asker, goal;
    size_t search; /* the number of that search */
    size_t full;   /* so many of the member's first goals are known to be held */
} visit;

typedef struct {
    pg_budget *budget;
    const pg_penguin *penguins;
    uint32_t *holders; /* of each cell: a member plus one, or zero */
    visit *visits;
    uint32_t *queue;
    size_t searches;
} matching;

/* Gives the member a free goal if it has one. A goal that is held never becomes free again. */
static bool take_free_goal(matching *self, uint32_t member) {
    pg_cells goals = pg_goals_of(&self->penguins[member]);
    size_t *full = &self->visits[member].full;
    while (*full < goals.count && self->holders[goals.at[*full]]) ++*full;
    if (*full == goals.count) return false;
    self->holders[goals.at[*full]] = member + 1;
    return true;
}

/* Finds one more goal for a member, if need be from others who can move on to other goals. */
static bool seat_walker(matching *self, uint32_t first) {
    self->searches++;
    self->visits[first] = (visit){NOBODY, 0, self->searches, self->visits[first].full};
    self->queue[0] = first;
    size_t tail = 1;
    for (size_t head = 0; head < tail; head++) {
        uint32_t member = self->queue[head];
        if (take_free_goal(self, member)) {
            for (; member != first; member = self->visits[member].asker)
                self->holders[self->visits[member].goal] = self->visits[member].asker + 1;
            return true;
        }
        pg_cells goals = pg_goals_of(&self->penguins[member]);
        for (const uint32_t *goal = goals.at; goal < goals.at + goals.count; goal++) {
            visit *holder = &self->visits[self->holders[*goal] - 1];
            if (holder->search == self->searches) continue;
            *holder = (visit){member, *goal, self->searches, holder->full};
            self->queue[tail++] = self->holders[*goal] - 1;
        }
        if (!pg_tick(self->budget, 4 * goals.count)) return false;
    }
    return false;
}

static bool seat_all(matching *self, const pg_members *members) {
    for (uint32_t member = 0; member < members->puzzle->count; member++) {
        pg_at_goal at_goal = self->penguins[member].at_goal;
        if (at_goal == PG_LEAVE || at_goal == PG_ANYWHERE) continue;
        for (size_t left = pg_member_firsts(members, member).count; left; left--)
            if (!seat_walker(self, member)) return false;
    }
    return true;
}

bool pg_goals_are_too_few(pg_budget *budget, const pg_members *members) {
    const pg_puzzle *puzzle = members->puzzle;
    if (!puzzle->solid || puzzle->finish != PG_GOALS) return false;
    matching self = {budget, puzzle->penguins,
                     .holders = pg_alloc_zeroed(budget, members->most_cells, sizeof *self.holders)};
    self.visits = pg_alloc_zeroed(budget, puzzle->count, sizeof *self.visits);
    self.queue = pg_alloc(budget, puzzle->count, sizeof *self.queue);
    if (pg_failed(budget)) return false;
    bool all_are_seated = seat_all(&self, members);
    pg_free_since(budget, self.holders);
    return !all_are_seated && !pg_failed(budget);
}
