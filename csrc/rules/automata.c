#include "rules/automata.h"

bool pg_check_automata(pg_budget *budget, const pg_puzzle *puzzle) {
    if (!puzzle->automata || puzzle->count < 1 || puzzle->count > PG_MAX_WALKERS ||
        puzzle->keys < 1 || puzzle->keys > PG_MAX_KEYS || puzzle->solid ||
        puzzle->finish != PG_GOALS)
        return pg_fail(budget, PG_INVALID);
    for (size_t i = 0; i < puzzle->count; i++) {
        const pg_automaton *automaton = &puzzle->automata[i];
        if (automaton->states > PG_MAX_CELLS || automaton->start >= automaton->states)
            return pg_fail(budget, PG_INVALID);
        for (size_t at = 0; at < automaton->states * puzzle->keys; at++) {
            if (automaton->next[at] >= (int32_t)automaton->states)
                return pg_fail(budget, PG_INVALID);
            if (!pg_tick(budget, 1)) return false;
        }
    }
    return true;
}

bool pg_play_automata(pg_budget *budget, const pg_puzzle *puzzle, const uint8_t *keys,
                      size_t length, pg_answer *answer) {
    answer->status = PG_SOLVED;
    for (const pg_automaton *automaton = puzzle->automata;
         automaton < puzzle->automata + puzzle->count; automaton++) {
        uint32_t state = automaton->start;
        for (size_t at = 0; at < length && state != PG_LOST; at++) {
            if (keys[at] >= puzzle->keys) return pg_fail(budget, PG_INVALID);
            state = pg_automaton_next(automaton, puzzle->keys, state, keys[at]);
        }
        if (state == PG_LOST || !automaton->goals[state]) answer->status = PG_UNSOLVABLE;
        if (!pg_tick(budget, length)) return false;
    }
    return true;
}
