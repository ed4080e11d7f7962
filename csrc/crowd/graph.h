/* A graph is a move table that any number of walkers can stand in. The searches for crowds put all
 * of a puzzle's tables into one, so that a position is just a set of its states. */
#ifndef PG_GRAPH_H
#define PG_GRAPH_H

#include "base/budget.h"

/* Every graph begins with two states that no key leaves. A key that loses leads to PG_NOWHERE. A
 * walker who is on its goal for good may go to PG_HOME, where all such walkers are one. */
enum { PG_NOWHERE, PG_HOME, PG_FIRST_STATE };

typedef struct {
    uint32_t states;
    size_t keys;
    uint32_t *next; /* [key * states + state], so that one key reads one stretch of memory */
    uint8_t *is_goal;
} pg_graph;

/* Makes room for the states, and fills in the first two. False if the budget fails. */
bool pg_graph_open(pg_budget *budget, pg_graph *self, uint64_t states, size_t keys);
void pg_graph_close(pg_budget *budget, pg_graph *self);

PG_INLINE uint32_t *pg_key_row(const pg_graph *self, size_t key) {
    return self->next + key * self->states;
}

/* A graph with one walker in it. */
typedef struct {
    pg_graph graph;
    uint32_t first;
} pg_walk;

/* Makes one walker of two. Its states are the pairs that they can reach, and it is on a goal when
 * both are. False if there are more than `most` such pairs, or if the budget fails. */
bool pg_fold(pg_budget *budget, const pg_walk *one, const pg_walk *other, size_t most,
             pg_walk *folded);

/* A graph backward. The states that a key takes to a state are `at[first[entry]]` and on, up to
 * `at[first[entry + 1]]`, where the entry is state * keys + key. */
typedef struct {
    uint32_t *first, *at;
} pg_sources;

bool pg_sources_open(pg_budget *budget, pg_sources *self, const pg_graph *graph);
void pg_sources_close(pg_budget *budget, pg_sources *self);

#endif
