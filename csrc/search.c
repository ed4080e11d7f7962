/* The way in: chooses an engine and answers the question. */
#include <string.h>

#include "engines.h"
#include "replay.h"

typedef struct {
    pg_budget budget;
    const pg_puzzle *puzzle;
    pg_board boards[PG_MAX_WALKERS];
    bool has_space;
    pg_space space;
} call;

static bool need_space(call *self) {
    if (!self->has_space)
        self->has_space = pg_space_build(&self->budget, self->puzzle, self->boards, &self->space);
    return self->has_space;
}

static bool need_distances(call *self) {
    return need_space(self) && pg_space_measure(&self->budget, &self->space);
}

static void switch_to(pg_budget *budget, pg_engine engine) {
    budget->stats.engine = engine;
    budget->stats.states = 0;
}

/* The tables hold only what a walker can reach, so one with no goal in it settles the puzzle. */
static bool has_goals(const pg_space *space) {
    for (size_t i = 0; i < space->count; i++)
        if (!memchr(space->tables[i].is_goal, 1, space->tables[i].states)) return false;
    return true;
}

/* The guided search, begun again with a stronger bound whenever it has cost as much as that will.
 */
static pg_result guide(call *self, bool chooses, pg_moves *moves) {
    pg_budget *budget = &self->budget;
    pg_space *space = &self->space;
    for (size_t size = 2;; size++) {
        uint64_t work = pg_group_work(budget, space, size);
        if (!work) break;
        uint64_t states = pg_flag(budget, PG_AS_IF_LARGE) ? 2 * size : work / 8 + 4096;
        pg_result result = pg_guided(budget, space, (pg_patience){states, states}, moves);
        if (result != PG_DECLINED) return result;
        if (!pg_space_group(budget, space, size)) return PG_FAILED;
        switch_to(budget, PG_GUIDED);
    }
    /* Where the bound fails to keep it out of much of the space, the flat queue is quicker and
     * smaller. */
    uint64_t states = UINT64_MAX;
    if (chooses && space->bits < 36) states = ((uint64_t)1 << space->bits) / 64 + 4096;
    pg_result result = pg_guided(budget, space, (pg_patience){states, states}, moves);
    if (result != PG_DECLINED) return result;
    switch_to(budget, PG_BFS);
    return pg_bfs(budget, space, moves);
}

/* Each engine either settles the puzzle or declines, and the next is then the best left. */
static pg_result find_moves(call *self, pg_moves *moves) {
    pg_budget *budget = &self->budget;
    const pg_space *space = &self->space;
    pg_engine asked = budget->options->engine;
    bool chooses = asked == PG_AUTO || asked == PG_SWEEP;

    if (chooses && self->puzzle->penguins) {
        switch_to(budget, PG_SWEEP);
        pg_result result = pg_sweep(budget, self->puzzle, self->boards, moves);
        if (result != PG_DECLINED) return result;
    }
    /* A sweep that ran and gave up has met an answer so long that no bound helps, and meeting has
     * no bound at all. */
    bool unguided = budget->stats.states > 0 || self->puzzle->finish == PG_MEET;
    switch_to(budget, asked == PG_BFS || (chooses && unguided) ? PG_BFS : PG_GUIDED);

    if (!need_space(self)) return PG_FAILED;
    if (!has_goals(space)) return PG_NONE;
    if (pg_finished(space, space->first, 0))
        return pg_moves_alloc(budget, moves, 0) ? PG_FOUND : PG_FAILED;
    if (budget->stats.engine == PG_BFS) return pg_bfs(budget, space, moves);

    if (!need_distances(self)) return PG_FAILED;
    if (pg_bound(space, space->first, 0) == PG_FAR) return PG_NONE;
    if (asked == PG_GUIDED || !pg_suits_levels(space)) return guide(self, chooses, moves);
    if (chooses) {
        /* Worth a try for about as long as the tables took, since easy puzzles need little more.
         * Within one length it may finish at any moment, where levels would try all of it. */
        uint64_t states = ((uint64_t)space->tables[0].states + space->tables[1].states) / 2 + 1024;
        pg_result result =
            pg_guided(budget, space, (pg_patience){states, states + (1 << 21)}, moves);
        if (result != PG_DECLINED) return result;
    }
    switch_to(budget, PG_LEVELS);
    return pg_levels(budget, space, moves);
}

static bool list_solo(call *self, pg_answer *answer) {
    const pg_space *space = &self->space;
    uint32_t *solo = answer->items = pg_alloc(&self->budget, space->count, sizeof *solo);
    if (!solo) return false;
    answer->length = space->count;
    for (size_t i = 0; i < space->count; i++) solo[i] = space->tables[i].distance[space->first[i]];
    return true;
}

/* False if the puzzle is unsolvable or the budget has failed. */
static bool reply(call *self, pg_question question, pg_answer *answer) {
    pg_budget *budget = &self->budget;
    if ((unsigned)question > PG_SOLO || (unsigned)budget->options->engine > PG_LEVELS)
        return pg_fail(budget, PG_INVALID);
    if (self->puzzle->penguins && !pg_boards_build(budget, self->puzzle, self->boards))
        return false;
    if (question == PG_SOLO) return need_distances(self) && list_solo(self, answer);
    if (question == PG_REACHABLE)
        return need_space(self) && pg_count_reachable(budget, &self->space, answer);

    pg_moves moves;
    if (find_moves(self, &moves) != PG_FOUND) return false;
    pg_prove(budget, moves.length);
    if (question == PG_COUNT)
        return need_distances(self) &&
               pg_count_shortest(budget, &self->space, moves.length, answer);
    if (self->puzzle->penguins &&
        !pg_mark(budget, self->puzzle, self->boards, moves.keys, moves.length))
        return false;
    answer->items = moves.keys;
    answer->length = moves.length;
    return true;
}

pg_answer pg_search(const pg_puzzle *puzzle, pg_question question, const pg_options *options) {
    call self; /* Large, and mostly unused: clearing it would show in the time of small puzzles. */
    self.puzzle = puzzle;
    self.has_space = false;
    pg_budget_open(&self.budget, options);
    pg_answer answer = {.status = PG_SOLVED};
    if (reply(&self, question, &answer))
        pg_keep(&self.budget, answer.items);
    else if (pg_failed(&self.budget))
        answer = (pg_answer){.status = (pg_status)self.budget.status};
    else
        answer = (pg_answer){.status = PG_UNSOLVABLE};
    pg_budget_close(&self.budget);
    answer.stats = self.budget.stats;
    return answer;
}

void pg_release(pg_answer *answer) {
    pg_free_kept(answer->items);
    answer->items = NULL;
}
