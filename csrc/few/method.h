/* A method is one way to search. All exact methods find the same string, and they differ in the
 * puzzles that they take and in what they cost. plan.c lists them. */
#ifndef PG_METHOD_H
#define PG_METHOD_H

#include "base/result.h"
#include "few/bounds/bounds.h"

/* A puzzle, with what has been built from it so far. */
typedef struct {
    pg_budget *budget;
    const pg_puzzle *puzzle;
    pg_traits traits;
    const pg_board *boards; /* NULL for automata */
    const pg_space *space;  /* NULL until a method needs it */
    pg_bounds *bounds;      /* likewise */
} pg_problem;

/* How long a method may try before it declines, in states. Most methods do not look at it. */
typedef struct {
    uint64_t to_begin_a_length; /* past this, it begins no search for a longer string */
    uint64_t in_all;
} pg_patience;

#define PG_ENDLESS ((pg_patience){UINT64_MAX, UINT64_MAX})

/* What must be built before a method runs. With the tables it may assume that the first position
 * is not finished, and with the bounds also that the bound there is not PG_FAR. */
typedef enum { PG_USES_BOARDS, PG_USES_TABLES, PG_USES_BOUNDS } pg_uses;

typedef struct {
    const char *name;
    pg_engine engine; /* the name by which users ask for it */
    pg_traits needs;
    pg_uses uses;
    pg_result (*run)(const pg_problem *problem, pg_patience patience);
} pg_method;

extern const pg_method PG_SWEEP_METHOD, PG_BAND_METHOD, PG_GUIDED_METHOD, PG_LEVELS_METHOD,
    PG_PAIR_QUEUE_METHOD, PG_QUEUE_METHOD;

#endif
