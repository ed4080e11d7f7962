/* The choice of a method. The rows of PLAN are tried in order, until one settles the puzzle. A row
 * is passed over if the puzzle lacks a trait that its method needs, or if its patience is zero. A
 * method may also decline by itself, once it sees that it would not pay. */
#include <string.h>

#include "few/few.h"
#include "few/plan.h"

static const pg_patience NEVER = {0, 0};

static pg_patience states(uint64_t count) { return (pg_patience){count, count}; }

static uint64_t table_states(const pg_space *space) {
    uint64_t sum = 0;
    for (size_t i = 0; i < space->count; i++)
        sum += space->tables[i].flock == i ? space->tables[i].states : 0;
    return sum;
}

static bool takes(const pg_method *method, const pg_problem *problem) {
    return !(method->needs & ~problem->traits);
}

static pg_patience endless_if(bool holds) { return holds ? PG_ENDLESS : NEVER; }

/* The rest of these say how long the method of a row may try. */

static pg_patience always(const pg_problem *problem) {
    (void)problem;
    return PG_ENDLESS;
}

static pg_patience unless_switched_off(const pg_problem *problem) {
    return endless_if(problem->budget->tuning->level_search);
}

/* A pair of a few dozen cells each is done before another method has begun. */
static pg_patience if_tiny(const pg_problem *problem) {
    return endless_if(problem->space->bits <= problem->budget->tuning->tiny_pair_bits);
}

/* Where neither sweep takes a pair, the flat queue is the best for a few hundred cells each. */
static bool is_small(const pg_problem *problem) {
    return problem->space->bits <= problem->budget->tuning->small_pair_bits &&
           !takes(&PG_BAND_METHOD, problem);
}

static pg_patience if_small(const pg_problem *problem) { return endless_if(is_small(problem)); }

/* An easy puzzle takes the guided search less time than its tables took, so it gets a first try.
 * The quicker the method that would come next, the shorter that is. */
static pg_patience briefly(const pg_problem *problem) {
    const pg_tuning *tuning = problem->budget->tuning;
    if (!tuning->first_try || !takes(&PG_EACH_PAIR_METHOD, problem)) return NEVER;
    uint64_t size = table_states(problem->space);
    uint64_t brief = size / tuning->first_try_divisor;
    uint64_t least = tuning->least_patience;
    if (takes(&PG_BAND_METHOD, problem))
        return (pg_patience){size / tuning->quick_try_divisor + least / 32, brief + least};
    if (!takes(&PG_LEVELS_METHOD, problem)) {
        uint64_t walkers = problem->space->count;
        return states(brief + least / 32 * walkers * walkers);
    }
    if (is_small(problem)) return states(size * size / tuning->quick_try_divisor + least / 4);
    return (pg_patience){brief + least, size + tuning->first_try_last_states};
}

/* The bound of rows and columns leads two walkers together on open ground, but not in corridors. */
static pg_patience if_two_may_meet_easily(const pg_problem *problem) {
    const pg_tuning *tuning = problem->budget->tuning;
    if (problem->space->count != 2 || !problem->bounds->lines) return NEVER;
    uint64_t size = problem->space->tables[0].states;
    return states(size * size / tuning->meeting_try_divisor + size + tuning->least_patience);
}

/* Without that bound, meeting has none until the distances of pairs are known, and two walkers are
 * that pair. With more, the flat queue gets about as long as those distances would take. */
static pg_patience if_meeting(const pg_problem *problem) {
    const pg_space *space = problem->space;
    const pg_tuning *tuning = problem->budget->tuning;
    if (space->finish != PG_MEET || !tuning->queue_first_to_meet) return NEVER;
    if (space->count == 2) return PG_ENDLESS;
    if (problem->bounds && problem->bounds->lines) return NEVER;
    return states(table_states(space) * space->tables[0].states / 2 + tuning->least_patience);
}

/* The folded walker may have this many states. */
static pg_patience if_companions_are_small(const pg_problem *problem) {
    return states(problem->budget->tuning->folded_growth * table_states(problem->space));
}

/* Where the bounds fail to keep the guided search out of much of the space, the flat queue is
 * quicker and smaller, unless the space is too large for it. */
static pg_patience while_bounds_help(const pg_problem *problem) {
    const pg_space *space = problem->space;
    const pg_tuning *tuning = problem->budget->tuning;
    if (space->bits >= tuning->last_queue_bits) return PG_ENDLESS;
    uint64_t positions = 1;
    for (size_t i = 0; i < space->count; i++) positions *= space->tables[i].states;
    return states(positions / tuning->guided_divisor + 4 * tuning->least_patience);
}

static const struct {
    const pg_method *method;
    pg_patience (*patience)(const pg_problem *problem);
} PLAN[] = {
    /* This one needs no tables. */
    {&PG_SWEEP_METHOD, always},
    /* These settle easy puzzles and pairs. */
    {&PG_PAIR_QUEUE_METHOD, if_tiny},
    {&PG_GUIDED_METHOD, briefly},
    {&PG_PAIR_QUEUE_METHOD, if_small},
    {&PG_BAND_METHOD, always},
    {&PG_LEVELS_METHOD, unless_switched_off},
    /* These reduce more walkers to a pair. */
    {&PG_EACH_PAIR_METHOD, always},
    {&PG_FOLDED_METHOD, if_companions_are_small},
    /* These take every puzzle. */
    {&PG_GUIDED_METHOD, if_two_may_meet_easily},
    {&PG_QUEUE_METHOD, if_meeting},
    {&PG_GUIDED_METHOD, while_bounds_help},
    {&PG_QUEUE_METHOD, always},
};
enum { ROWS = sizeof PLAN / sizeof *PLAN };

_Static_assert((int)ROWS <= (int)PG_FIRST_CROWD_METHOD, "a row's number must be its own");

const char *pg_few_method_name(unsigned row) { return row < ROWS ? PLAN[row].method->name : NULL; }

bool pg_prepare(pg_problem *problem, pg_uses uses) {
    pg_budget *budget = problem->budget;
    if (uses >= PG_USES_TABLES && !problem->space)
        problem->space = pg_space_build(budget, problem->puzzle, problem->boards, problem->traits);
    if (uses >= PG_USES_BOUNDS && problem->space && !problem->bounds) {
        problem->bounds = pg_bounds_build(budget, problem->space);
        if (problem->bounds)
            problem->bounds->lines = pg_lines_build(budget, problem->space, problem->boards);
    }
    return !pg_failed(budget);
}

pg_result pg_settle_at_once(pg_problem *problem, pg_uses uses) {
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
    if (!takes(method, problem)) return PG_DECLINED;
    pg_stats *stats = &problem->budget->stats;
    if (method->engine != PG_AUTO) stats->engine = method->engine;
    stats->method = row;
    stats->states = 0;
    pg_result result = pg_settle_at_once(problem, method->uses);
    if (result != PG_DECLINED) return result;
    pg_patience patience = was_asked_for ? PG_ENDLESS : PLAN[row].patience(problem);
    return patience.in_all ? method->run(problem, patience) : PG_DECLINED;
}

pg_result pg_solve_on_boards(pg_problem *problem) {
    pg_result result = PG_DECLINED;
    for (unsigned row = 0; result == PG_DECLINED && PLAN[row].method->uses == PG_USES_BOARDS; row++)
        result = try_row(problem, row, false);
    return result;
}

pg_result pg_solve(pg_problem *problem) {
    pg_engine asked = problem->budget->options->engine;
    pg_result result = PG_DECLINED;
    for (unsigned row = 0; row < ROWS && asked != PG_AUTO && result == PG_DECLINED; row++)
        if (PLAN[row].method->engine == asked) result = try_row(problem, row, true);
    for (unsigned row = 0; row < ROWS && result == PG_DECLINED; row++)
        if (PLAN[row].method->engine != asked || asked == PG_AUTO)
            result = try_row(problem, row, false);
    assert(result != PG_DECLINED); /* The flat queue takes every puzzle. */
    return result;
}
