/* The choice of a method. The rows of PLAN are tried in order, until one settles the puzzle. A row
 * is passed over if the puzzle lacks a trait that its method needs, or if its patience is zero. */
#include <string.h>

#include "solve/solve.h"

static const pg_patience NEVER = {0, 0};

static pg_patience always(const pg_problem *problem) { return (void)problem, PG_ENDLESS; }

/* The sweep gives up on an answer so long that no bound helps. */
static pg_patience if_bounds_are_weak(const pg_problem *problem) {
    return problem->budget->stats.lower_bound > 0 ? PG_ENDLESS : NEVER;
}

static pg_patience while_bounds_help(const pg_problem *problem) {
    const pg_space *space = problem->space;
    if (space->finish == PG_MEET) return NEVER;
    if (!(PG_LEVELS_METHOD.needs & ~problem->traits)) {
        uint64_t states = ((uint64_t)space->tables[0].states + space->tables[1].states) / 2 + 1024;
        return (pg_patience){states, states + (1 << 21)};
    }
    uint64_t states = space->bits < 36 ? ((uint64_t)1 << space->bits) / 64 + 4096 : UINT64_MAX;
    return (pg_patience){states, states};
}

static const struct {
    const pg_method *method;
    pg_patience (*patience)(const pg_problem *problem);
} PLAN[] = {
    {&PG_SWEEP_METHOD, always},
    {&PG_PAIR_QUEUE_METHOD, if_bounds_are_weak},
    {&PG_GUIDED_METHOD, while_bounds_help},
    {&PG_LEVELS_METHOD, always},
    {&PG_QUEUE_METHOD, always},
};
enum { ROWS = sizeof PLAN / sizeof *PLAN };

const char *pg_method_name(unsigned method) {
    return method < ROWS ? PLAN[method].method->name : NULL;
}

bool pg_prepare(pg_problem *problem, pg_uses uses) {
    pg_budget *budget = problem->budget;
    if (uses >= PG_USES_TABLES && !problem->space)
        problem->space = pg_space_build(budget, problem->puzzle, problem->boards, problem->traits);
    if (uses >= PG_USES_BOUNDS && problem->space && !problem->bounds)
        problem->bounds = pg_bounds_build(budget, problem->space);
    return !pg_failed(budget);
}

/* Builds what a method uses, and settles the puzzles that need no search. PG_DECLINED otherwise. */
static pg_result settle_at_once(pg_problem *problem, pg_uses uses) {
    if (uses == PG_USES_BOARDS) return PG_DECLINED;
    if (!pg_prepare(problem, PG_USES_TABLES)) return PG_FAILED;
    const pg_space *space = problem->space;
    if (pg_finished(space, space->first, 0))
        return pg_found(problem->budget, pg_alloc(problem->budget, 0, 1), 0);
    /* A table holds every state that its walker can reach. */
    for (size_t i = 0; i < space->count; i++)
        if (!memchr(space->tables[i].is_goal, 1, space->tables[i].states)) return PG_NONE;
    if (uses == PG_USES_TABLES) return PG_DECLINED;
    if (!pg_prepare(problem, PG_USES_BOUNDS)) return PG_FAILED;
    return pg_bound(problem->bounds, space->first, 0) == PG_FAR ? PG_NONE : PG_DECLINED;
}

static pg_result try_row(pg_problem *problem, unsigned row, bool was_asked_for) {
    const pg_method *method = PLAN[row].method;
    if (method->needs & ~problem->traits) return PG_DECLINED;
    pg_stats *stats = &problem->budget->stats;
    stats->engine = method->engine;
    stats->method = row;
    stats->states = 0;
    pg_result result = settle_at_once(problem, method->uses);
    if (result != PG_DECLINED) return result;
    pg_patience patience = was_asked_for ? PG_ENDLESS : PLAN[row].patience(problem);
    return patience.in_all ? method->run(problem, patience) : PG_DECLINED;
}

pg_result pg_solve(pg_problem *problem) {
    pg_engine asked = problem->budget->options->engine;
    pg_result result = PG_DECLINED;
    for (unsigned row = 0; row < ROWS && result == PG_DECLINED; row++)
        if (PLAN[row].method->engine == asked) result = try_row(problem, row, true);
    for (unsigned row = 0; row < ROWS && result == PG_DECLINED; row++)
        if (PLAN[row].method->engine != asked) result = try_row(problem, row, false);
    assert(result != PG_DECLINED); /* The flat queue takes every puzzle. */
    return result;
}
