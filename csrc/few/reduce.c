/* Two ways to solve three or more walkers with the quick methods for two. */
#include <string.h>

#include "few/plan.h"

/* Solves another puzzle in the same budget. Its strings are the caller's to judge, so they are kept
 * out of the budget's best. It must be no harder than the caller's, since its bound is reported. */
static pg_result solve_other(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                             pg_best *found) {
    void *oldest = pg_alloc(budget, 0, 1);
    if (!oldest) return PG_FAILED;
    pg_best outer = budget->best;
    unsigned method = budget->stats.method;
    budget->best = (pg_best){0};
    pg_result result =
        pg_solve(&(pg_problem){budget, puzzle, pg_traits_of(puzzle, boards), boards, NULL, NULL});
    pg_free_since(budget, oldest);
    *found = budget->best;
    budget->best = outer;
    budget->stats.method = method;
    pg_prove(budget, found->lower_bound);
    return result;
}

/* Whether these keys finish the whole puzzle. False too if the budget fails. */
static bool finishes(const pg_problem *problem, const pg_best *string) {
    const pg_space *space = problem->space;
    uint32_t states[2][PG_MAX_WALKERS];
    memcpy(states[0], space->first, sizeof space->first);
    for (size_t at = 0; at < string->length; at++)
        if (!pg_step(space, states[at % 2], string->keys[at], states[1 - at % 2], 0) ||
            !pg_tick(problem->budget, space->count))
            return false;
    return pg_finished(space, states[string->length % 2], 0);
}

static pg_result solve_pair(const pg_problem *problem, size_t one, size_t other) {
    const pg_puzzle *whole = problem->puzzle;
    pg_puzzle pair = {.count = 2, .keys = whole->keys};
    pg_penguin penguins[2];
    pg_automaton automata[2];
    pg_board boards[2];
    for (size_t i = 0; i < 2; i++) {
        size_t walker = i ? other : one;
        if (whole->penguins) {
            penguins[i] = whole->penguins[walker];
            boards[i] = problem->boards[walker];
            pair.penguins = penguins;
        } else {
            automata[i] = whole->automata[walker];
            pair.automata = automata;
        }
    }
    pg_best found = {0};
    pg_result result = solve_other(problem->budget, &pair, whole->penguins ? boards : NULL, &found);
    if (result != PG_FOUND) return result;
    if (finishes(problem, &found)) return pg_found(problem->budget, found.keys, found.length);
    pg_free(problem->budget, found.keys);
    return pg_failed(problem->budget) ? PG_FAILED : PG_DECLINED;
}

/* Solves each pair alone. Every string that solves the puzzle solves each pair. So a pair that
 * cannot finish settles the puzzle, and so does a pair whose answer happens to bring all the others
 * home too. Walkers with the longest way go first, since they decide the length. */
static pg_result solve_each_pair(const pg_problem *problem, pg_patience patience) {
    (void)patience;
    const pg_space *space = problem->space;
    size_t order[PG_MAX_WALKERS];
    size_t most = (size_t)problem->budget->tuning->each_pair_walkers;
    size_t count = pg_furthest_walkers(problem->bounds, order, most);
    pg_result result = PG_DECLINED;
    for (size_t j = 1; j < count && space->count > 2; j++)
        for (size_t i = 0; i < j && result == PG_DECLINED; i++)
            result = solve_pair(problem, order[i], order[j]);
    return result;
}

const pg_method PG_EACH_PAIR_METHOD = {"each pair", PG_AUTO, .needs = PG_NO_BLOCKING | PG_OWN_GOALS,
                                       PG_USES_BOUNDS, solve_each_pair};

/* Makes the product automaton of several walkers. Its state is theirs, written as a number whose
 * digits have each walker's number of states as their base. */
static bool fold(const pg_problem *problem, uint64_t walkers, uint32_t states,
                 pg_automaton *folded) {
    const pg_space *space = problem->space;
    size_t keys = space->keys;
    int32_t *next = pg_alloc_zeroed(problem->budget, states, keys * sizeof *next);
    uint8_t *goals = pg_alloc(problem->budget, states, 1);
    if (!next || !goals) return false;
    memset(goals, 1, states);
    *folded = (pg_automaton){next, goals, .states = states};
    uint32_t unit = 1;
    for (size_t i = 0; i < space->count; i++) {
        if (!(walkers >> i & 1)) continue;
        const pg_table *table = &space->tables[i];
        for (uint32_t state = 0; state < states; state++) {
            uint32_t digit = state / unit % table->states;
            goals[state] &= table->is_goal[digit];
            for (size_t key = 0; key < keys; key++) {
                uint32_t to = table->next[digit * keys + key];
                int32_t *entry = &next[state * keys + key];
                *entry = *entry < 0 || to == PG_LOST ? -1 : *entry + (int32_t)(to * unit);
            }
            if (!pg_tick(problem->budget, keys)) return false;
        }
        folded->start += space->first[i] * unit;
        unit *= table->states;
    }
    return true;
}

/* Folds all walkers but the largest into one, where that one stays small, and solves that pair. */
static pg_result solve_folded(const pg_problem *problem, pg_patience patience) {
    const pg_space *space = problem->space;
    size_t largest = 0;
    for (size_t i = 0; i < space->count; i++)
        if (space->tables[i].states > space->tables[largest].states) largest = i;
    uint64_t most = pg_min(problem->budget->tuning->folded_states, patience.in_all);
    uint64_t states = 1, alone = (uint64_t)1 << largest;
    for (size_t i = 0; i < space->count && states <= most; i++)
        states *= i == largest ? 1 : space->tables[i].states;
    if (space->count < 3 || states > most) return PG_DECLINED;
    pg_automaton automata[2];
    if (!fold(problem, alone, space->tables[largest].states, &automata[0]) ||
        !fold(problem, ~alone, (uint32_t)states, &automata[1]))
        return PG_FAILED;
    pg_best found = {0};
    pg_result result = solve_other(
        problem->budget, &(pg_puzzle){.automata = automata, .count = 2, .keys = space->keys}, NULL,
        &found);
    if (found.keys) pg_offer(problem->budget, found.keys, found.length);
    return result;
}

const pg_method PG_FOLDED_METHOD = {"folded", PG_AUTO,
                                    .needs = PG_NO_JOINT_RULE | PG_FOUR_KEYS_AT_MOST,
                                    PG_USES_TABLES, solve_folded};
