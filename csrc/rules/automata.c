#include "rules/automata.h"

static pg_likeness likeness_of(const void *automata, size_t index) {
    const pg_automaton *automaton = (const pg_automaton *)automata + index;
    return (pg_likeness){{(uintptr_t)automaton->next, automaton->states}};
}

static bool check_table(pg_budget *budget, const pg_automaton *automaton, size_t keys) {
    for (size_t at = 0; at < automaton->states * keys; at++) {
        if (automaton->next[at] >= (int32_t)automaton->states) return pg_fail(budget, PG_INVALID);
        if (!pg_tick(budget, 1)) return false;
    }
    return true;
}

bool pg_check_automata(pg_budget *budget, const pg_puzzle *puzzle) {
    if (puzzle->keys < 1 || puzzle->keys > PG_MAX_KEYS || puzzle->solid)
        return pg_fail(budget, PG_INVALID);
    pg_twins twins = {likeness_of, puzzle->automata, NULL, 0};
    if (!pg_twins_open(budget, &twins, puzzle->count)) return false;
    for (size_t i = 0; i < puzzle->count; i++) {
        const pg_automaton *automaton = &puzzle->automata[i];
        pg_cells starts = automaton->starts;
        size_t twin = pg_first_twin(&twins, i);
        bool is_valid = automaton->states <= PG_MAX_CELLS && automaton->start < automaton->states &&
                        (puzzle->finish == PG_GOALS || twin == 0) && pg_are_in_order(starts) &&
                        (!starts.count || starts.at[starts.count - 1] < automaton->states);
        if (!is_valid) return pg_fail(budget, PG_INVALID);
        if (twin == i && !check_table(budget, automaton, puzzle->keys)) return false;
        if (!pg_tick(budget, 8 + automaton->starts.count)) return false;
    }
    pg_free(budget, twins.slots);
    return true;
}
