/* The rules for the user's automata, which are just their tables. */
#ifndef PG_AUTOMATA_H
#define PG_AUTOMATA_H

#include "base/twins.h"
#include "rules/board.h"

/* Fails the budget, and is false, for a puzzle that is not valid. */
bool pg_check_automata(pg_budget *budget, const pg_puzzle *puzzle);

PG_INLINE uint32_t pg_automaton_next(const pg_automaton *automaton, size_t keys, uint32_t state,
                                     size_t key) {
    int32_t next = automaton->next[state * keys + key];
    return next < 0 ? PG_LOST : (uint32_t)next;
}

#endif
