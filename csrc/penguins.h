/* The core's public header: shortest key strings for many walkers on one input.
 *
 * Calls share no state, so any number may run at once. They read their arguments, keep no pointer
 * to them, and check them: a bad size, index or cell gives PG_INVALID. */
#ifndef PENGUINS_H
#define PENGUINS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PG_MAX_WALKERS = 64, PG_MAX_KEYS = 64, PG_MAX_CELLS = 1 << 24, PG_MAX_THREADS = 64 };

typedef enum { PG_DOWN, PG_LEFT, PG_RIGHT, PG_UP, PG_DIRECTIONS } pg_direction;
typedef enum { PG_FREE, PG_STAY, PG_TOGETHER } pg_at_goal;
typedef enum { PG_GOALS, PG_COVER, PG_MEET } pg_finish;
enum { PG_FENCE_RIGHT = 1, PG_FENCE_BELOW = 2 };

/* A cell is row * width + column. Keys are numbered in the order that breaks ties. */
typedef struct {
    const char *cells;     /* '.' floor, '#' wall, 'O' pit, 'X' hole */
    const uint8_t *fences; /* PG_FENCE_ bits for each cell, or NULL */
    char *marks;           /* gets an 'A' on each cell stood on; may be `cells`, or NULL */
    uint32_t height, width;
    uint32_t first, start, goal;       /* play begins on `first`; pits lead to `start` */
    uint8_t directions[PG_DIRECTIONS]; /* taken on each key: a permutation */
    pg_at_goal at_goal;
} pg_penguin;

typedef struct {
    const int32_t *next;  /* [state * keys + key], negative where the key loses */
    const uint8_t *goals; /* not zero for a goal state */
    uint32_t states, start;
} pg_automaton;

typedef struct {
    const pg_penguin *penguins;   /* either these, with four keys, */
    const pg_automaton *automata; /* or these */
    size_t count, keys;
    pg_finish finish;
    bool solid;
} pg_puzzle;

typedef enum {
    PG_SOLVED,
    PG_UNSOLVABLE,
    PG_OUT_OF_TIME,
    PG_OUT_OF_MEMORY,
    PG_STOPPED,
    PG_INVALID
} pg_status;

/* An engine that does not take a puzzle hands it to one that does. */
typedef enum { PG_AUTO, PG_BFS, PG_GUIDED, PG_SWEEP, PG_LEVELS } pg_engine;

typedef struct {
    pg_engine engine;
    uint64_t states;
    uint64_t lower_bound; /* no solution is shorter */
    size_t memory;        /* peak bytes */
    double seconds;
} pg_stats;

/* For tests: no vector instructions; the paths for large puzzles, however small this one is. */
enum { PG_PORTABLE = 1, PG_AS_IF_LARGE = 2 };

/* Zero is the default for each. */
typedef struct {
    pg_engine engine;
    double timeout;
    size_t max_memory;
    unsigned threads, flags;
    /* Runs often, on the calling thread only, so it should be quick. True ends the search. */
    bool (*stop)(void *context, const pg_stats *stats);
    void *context;
} pg_options;

/* The question, and the items of its answer. */
typedef enum {
    PG_MOVES,     /* uint8_t: the keys of the smallest shortest string */
    PG_COUNT,     /* uint32_t: the number of shortest strings in base 2^32, lowest digit first */
    PG_REACHABLE, /* uint32_t: the number of joint positions, likewise */
    PG_SOLO       /* uint32_t: each walker's distance alone, or PG_FAR */
} pg_question;
enum { PG_FAR = INT32_MAX };

typedef struct {
    pg_status status;
    pg_stats stats;
    void *items; /* NULL unless PG_SOLVED; the caller frees it with pg_release */
    size_t length;
} pg_answer;

pg_answer pg_search(const pg_puzzle *puzzle, pg_question question, const pg_options *options);
void pg_release(pg_answer *answer);

/* What a key did to a penguin. The last two lose the game. */
typedef enum { PG_WALKED, PG_BLOCKED, PG_BUMPED, PG_RESTED, PG_PIT, PG_HOLE, PG_EARLY } pg_event;

/* Plays `*length` keys, or up to a loss, and sets `*length` to the number played. Fills the
 * caller's cells[(length + 1) * count] and events[length * count]. PG_UNSOLVABLE means only that
 * these keys do not leave the puzzle finished. */
pg_status pg_replay(const pg_puzzle *puzzle, const pg_options *options, const uint8_t *keys,
                    size_t *length, uint32_t *cells, uint8_t *events);

/* The cores that this process may use, and the default for max_memory. */
unsigned pg_core_count(void);
size_t pg_default_memory(void);

#endif
