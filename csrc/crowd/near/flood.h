/* A breadth-first search for one walker that stops at the nearest of some targets. It costs only as
 * much as it has seen, so it can be run for each of many short ways in a large graph. */
#ifndef PG_FLOOD_H
#define PG_FLOOD_H

#include "crowd/player.h"

typedef struct {
    pg_budget *budget;
    const pg_graph *graph;
    uint8_t *marks; /* of each state; all are clear between searches */
    uint32_t *queue;
    uint64_t *links;     /* one of base/links.h for each state in the queue */
    size_t last, length; /* the target's place in the queue, and the keys that lead there */
} pg_flood;

/* False if the budget fails. */
bool pg_flood_open(pg_budget *budget, pg_flood *self, const pg_graph *graph);

/* The nearest target other than `from` itself. It is PG_NOWHERE if none can be reached, or if the
 * budget fails. */
uint32_t pg_flood_to_nearest(pg_flood *self, uint32_t from, const uint32_t *targets, size_t count);

/* Appends the way to the target that was found last. False if the budget fails. */
bool pg_flood_append_way(const pg_flood *self, pg_string *string);

#endif
