/* The level search from beginning to end: its bounds, its first string, and a search of each cut
 * until one has the real puzzle's length. levels.h has the outline. */
#include "few/bounds/straying.h"
#include "few/levels/levels.h"
#include "few/near/beam.h"

/* The longer the string, the more chances it has to gain by a stub. */
static uint32_t first_depth(const pg_tuning *tuning, uint64_t keys) {
    uint32_t depth = (uint32_t)tuning->cut_depth;
    for (; keys > tuning->cut_deeper_keys; keys /= 2) depth++;
    return depth;
}

/* If a known string is hardly longer than the bound, the search will be small in any case. */
static bool straying_pays(const pg_budget *budget, const pg_supersequence *bound) {
    uint64_t gap = budget->best.keys ? budget->best.length - bound->at_first : bound->at_first;
    return gap * budget->tuning->straying_gap_divisor > bound->at_first;
}

/* Leaves `bound` all zeros where it would cost too much. False if the budget fails. */
static bool measure(const pg_problem *problem, const pg_dead_ends *ends, pg_supersequence *bound) {
    pg_budget *budget = problem->budget;
    pg_cost cost = pg_supersequence_cost(budget->tuning, problem->bounds);
    *bound = (pg_supersequence){0};
    if (cost.work > budget->tuning->supersequence_most_work) return true;
    if (!pg_allows(budget, (size_t)pg_min(cost.bytes, SIZE_MAX))) return true;
    return pg_measure_supersequence(budget, ends, bound);
}

static pg_result solve(const pg_problem *problem, pg_patience patience) {
    (void)patience;
    pg_budget *budget = problem->budget;
    const pg_tuning *tuning = budget->tuning;
    pg_dead_ends ends[2];
    pg_supersequence bound;
    if (!pg_find_dead_ends(budget, problem->bounds, ends) || !measure(problem, ends, &bound))
        return PG_FAILED;
    bool helps = pg_supersequence_helps(tuning, &bound);
    /* The supersequence soon gives a closer limit, but only this beam gives a real string to show
     * if the budget runs out. */
    size_t width = (size_t)pg_max(tuning->first_beam / (helps ? 4 : 1), 1);
    if (!budget->best.keys && !pg_try_beam(problem, width)) return PG_FAILED;
    bool adds_straying = helps && straying_pays(budget, &bound);
    if (adds_straying && !pg_add_straying(budget, ends, &bound)) return PG_FAILED;

    pg_result result = PG_DECLINED;
    uint32_t depth = first_depth(tuning, budget->best.lower_bound);
    for (; result == PG_DECLINED; depth *= 4) {
        void *oldest = pg_alloc(budget, 0, 1);
        pg_cut cut;
        if (!oldest || !pg_cut_dead_ends(budget, problem->bounds, ends, depth, &cut))
            return PG_FAILED;
        result = pg_search_levels(problem, &cut, helps ? &bound : NULL);
        assert(result != PG_DECLINED || pg_is_cut(&cut));
        pg_free_since(budget, oldest);
    }
    return result;
}

const pg_method PG_LEVELS_METHOD = {
    "levels", PG_LEVELS, .needs = PG_TWO_WALKERS | PG_FOUR_KEYS_AT_MOST | PG_NO_JOINT_RULE,
    PG_USES_BOUNDS, solve};
