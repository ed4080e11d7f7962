/* The core's public header: shortest key strings for many walkers on one input.
 *
 * Calls share no state, so any number may run at once. They read their arguments, keep no pointer
 * to them, and check them: a bad size, index or cell gives PG_INVALID. */
#ifndef PENGUINS_H
#define PENGUINS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A member of a puzzle is one walker or a crowd. PG_MAX_CROWD limits the walkers of all members. */
enum { PG_MAX_MEMBERS = 1 << 20, PG_MAX_CROWD = 1 << 26 };
enum { PG_MAX_KEYS = 64, PG_MAX_CELLS = 1 << 24, PG_MAX_THREADS = 64 };

/* The alphabet. Python reads it from here, so no other file spells these characters. */
enum { PG_FLOOR = '.', PG_WALL = '#', PG_PIT = 'O', PG_HOLE = 'X', PG_ICE = '~', PG_MARK = 'A' };
#define PG_DIRECTION_LETTERS "DLRU"

typedef enum { PG_DOWN, PG_LEFT, PG_RIGHT, PG_UP, PG_DIRECTIONS } pg_direction;
/* PG_ANYWHERE is for a blocker, to which every cell is a goal. */
typedef enum { PG_FREE, PG_STAY, PG_TOGETHER, PG_LEAVE, PG_ANYWHERE } pg_at_goal;
typedef enum { PG_GOALS, PG_COVER, PG_MEET } pg_finish;
enum { PG_FENCE_RIGHT = 1, PG_FENCE_BELOW = 2 };

/* Cells or states in rising order. Equal lists should be the same memory. */
typedef struct {
    const uint32_t *at;
    size_t count;
} pg_cells;

/* A cell is row * width + column. Keys are numbered in the order that breaks ties. Penguins in
 * one maze should point to the same `cells` and `fences`, since they then share all that the core
 * builds from those. */
typedef struct {
    const char *cells;     /* characters of the alphabet */
    const uint8_t *fences; /* PG_FENCE_ bits for each cell, or NULL */
    uint32_t height, width;
    uint32_t first, start, goal;       /* play begins on `first`; pits lead to `start` */
    uint8_t directions[PG_DIRECTIONS]; /* taken on each key: a permutation */
    pg_at_goal at_goal;
    pg_cells firsts, goals; /* of a crowd: if not empty, they replace `first` and `goal` */
} pg_penguin;

typedef struct {
    const int32_t *next;  /* [state * keys + key], negative where the key loses */
    const uint8_t *goals; /* not zero for a goal state */
    uint32_t states, start;
    pg_cells starts; /* of a crowd: if not empty, they replace `start` */
} pg_automaton;

typedef struct {
    const pg_penguin *penguins;   /* either these, with four keys, */
    const pg_automaton *automata; /* or these, with one `next` unless the finish is PG_GOALS */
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
    PG_INVALID,
    PG_OUT_OF_EFFORT
} pg_status;

/* An engine is the public name of one or more methods. If none of them takes a puzzle, PG_AUTO
 * does. */
typedef enum { PG_AUTO, PG_BFS, PG_GUIDED, PG_SWEEP, PG_LEVELS } pg_engine;

typedef struct {
    pg_engine engine;
    unsigned method; /* see pg_method_name */
    uint64_t states;
    uint64_t lower_bound; /* no solution is shorter */
    size_t best_length;   /* for `stop`: of the shortest string so far, or 0 */
    size_t memory;        /* peak bytes */
    size_t memory_limit;  /* the limit that ran out, or 0 if the system refused memory below it */
    double seconds;
} pg_stats;

/* A value for each row of include/tuning.h, for tests and benchmarks. The core trusts these. */
typedef struct {
#define PG_TUNE(name, usual, off, small, sentence) uint64_t name;
#include "include/tuning.h"
#undef PG_TUNE
} pg_tuning;

/* The `usual` and the `small` column of that table. */
extern const pg_tuning PG_USUAL_TUNING, PG_SMALL_TUNING;

/* Zero is the default for each. */
typedef struct {
    pg_engine engine;
    double timeout;
    size_t max_memory;
    unsigned threads;
    const pg_tuning *tuning;
    /* Settle for the shortest string that is found before a limit, and call that PG_SOLVED. It is
     * proved if its length is the lower bound. This is for PG_SOLUTION and PG_MOVES. */
    bool approximate;
    uint64_t effort; /* the positions that such a search may expand */
    /* Runs often, on the calling thread only, so it should be quick. True ends the search. */
    bool (*stop)(void *context, const pg_stats *stats);
    void *context;
} pg_options;

/* The question, and the items of its answer. */
typedef enum {
    PG_SOLUTION,  /* as PG_MOVES, and with the trails */
    PG_MOVES,     /* uint8_t: the keys of the smallest shortest string */
    PG_COUNT,     /* uint32_t: the number of shortest strings in base 2^32, lowest digit first */
    PG_REACHABLE, /* uint64_t: how many joint positions up to 0, 1, 2, ... keys reach */
    PG_DISTANCES, /* uint32_t: for each walker of each member, its distance alone, or PG_FAR */
    PG_SOLO       /* uint32_t: for each member, the largest of those */
} pg_question;
enum { PG_FAR = INT32_MAX };
#define PG_END_OF_TRAIL UINT32_MAX

/* The caller frees an answer with pg_release. A search for a string that runs into a limit still
 * gives the best one that it had met, so `items` may be set although the status is another than
 * PG_SOLVED. */
typedef struct {
    pg_status status;
    pg_stats stats;
    void *items;
    size_t length;
    uint32_t *trails; /* for each member, the cells that it stood on and then PG_END_OF_TRAIL */
    size_t played;    /* the keys that a replay went through */
} pg_answer;

pg_answer pg_search(const pg_puzzle *puzzle, pg_question question, const pg_options *options);
void pg_release(pg_answer *answer);
const char *pg_method_name(unsigned method); /* NULL if there is none of that number */

/* What a key did to a walker. */
typedef enum {
    PG_WALKED,
    PG_BLOCKED, /* by a wall, a fence or the border */
    PG_BUMPED,  /* into a solid penguin */
    PG_RESTED,  /* on its goal, under PG_STAY or PG_LEAVE */
    PG_FELL,    /* into a pit, which put it back on its start */
    PG_SANK,    /* into a hole, which loses; or the key loses in an automaton's table */
    PG_EARLY    /* home before the others, under PG_TOGETHER, which loses */
} pg_event;

typedef struct {
    uint32_t end;     /* the cell where the key left it */
    uint32_t crossed; /* how many cells it entered, in a line from where it stood */
    uint8_t event, direction;
    bool has_merged; /* into an earlier walker of its crowd, so it makes no more moves */
    uint32_t member;
} pg_move;

/* Plays the keys, or as many as come before a loss. The items are pg_move. With the history, they
 * are one for each walker on its first cell, and then after every key that was played one for each
 * walker that is left. Without it they are the last of those rows, in which merged
 * walkers may still be listed, and an answer for penguins
 * has its trails. PG_UNSOLVABLE means only that these keys do not leave the puzzle finished. */
pg_answer pg_replay(const pg_puzzle *puzzle, const uint8_t *keys, size_t length, bool with_history,
                    const pg_options *options);

/* An entry of a survey is a position, as words of uint64_t. It begins with its number of walkers,
 * the fewest keys that reach it, and its pg_ending. Then comes for each key the place, in words, of
 * the entry that it leads to. Last is a word for each walker, in rising order: its member, its
 * cell, and in the lowest byte the pg_event by which it has lost, or zero. */
enum { PG_ENTRY_WALKERS, PG_ENTRY_LEVEL, PG_ENTRY_ENDING, PG_ENTRY_NEXT };
enum { PG_CELL_SHIFT = 8, PG_MEMBER_SHIFT = 40 };
typedef enum { PG_GOES_ON, PG_HAS_FINISHED, PG_HAS_LOST } pg_ending;

/* Lists the positions in the order of a breadth-first search, as the items, until they hold more
 * than `most_walkers` in all. No key is pressed after a loss, nor from the place `played` on, so
 * the list is whole if that is its length. If it `may_part` walkers that do not depend on one
 * another, each entry is one walker, and each start is in level 0. */
pg_answer pg_survey(const pg_puzzle *puzzle, size_t most_walkers, bool may_part,
                    const pg_options *options);

/* The cores that this process may use, and the default for max_memory. */
unsigned pg_core_count(void);
size_t pg_default_memory(void);

#endif
