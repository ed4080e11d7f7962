/* Random puzzles of a given kind. */
#include <string.h>

#include "include/generate.h"
#include "tests.h"

static char cells[2][MOST_SIDE * MOST_SIDE];
static pg_penguin penguins[MOST_WALKERS];
static int32_t tables[MOST_WALKERS][AUTOMATON_STATES * PG_DIRECTIONS];
static const uint8_t GOALS[AUTOMATON_STATES] = {[AUTOMATON_STATES - 1] = 1};
static pg_automaton automata[MOST_WALKERS];
static uint32_t firsts[MOST_WALKERS][MOST_SIDE];

static void draw_automata(const recipe *how, uint64_t seed) {
    for (size_t i = 0; i < how->count; i++) {
        for (size_t at = 0; at < COUNT(tables[i]); at++) {
            seed = pg_subseed(seed, 0);
            tables[i][at] = (int32_t)(seed % (AUTOMATON_STATES + 1)) - 1;
        }
        automata[i] = (pg_automaton){.next = tables[i], .goals = GOALS, .states = AUTOMATON_STATES};
    }
}

/* Penguins walk from the bottom row to the top one. Past the third they repeat, so that many
 * have wide positions but few of them. */
static void draw_penguins(const recipe *how, uint64_t seed) {
    uint32_t side = how->side;
    bool one_maze = how->solid || how->finish != PG_GOALS;
    for (size_t maze = 0; maze < COUNT(cells); maze++)
        for (size_t cell = 0; cell < (size_t)side * side; cell++) {
            seed = pg_subseed(seed, 0);
            uint64_t roll = seed % 100;
            cells[maze][cell] = roll < strlen(how->obstacles) ? how->obstacles[roll] : '.';
        }
    for (size_t i = 0; i < how->count; i++) {
        uint32_t kind = (uint32_t)(i % 3), start = side * side - 1 - kind;
        char *maze = cells[one_maze ? 0 : kind % 2];
        maze[start] = '.';
        maze[kind] = '.';
        penguins[i] = (pg_penguin){
            .cells = maze,
            .height = side,
            .width = side,
            .first = start,
            .start = start,
            .goal = kind,
            .directions = {PG_DOWN, kind == 1 ? PG_RIGHT : PG_LEFT, kind == 1 ? PG_LEFT : PG_RIGHT,
                           PG_UP},
            .at_goal = how->at_goal,
            .firsts = {firsts[i], how->crowd},
        };
        for (uint32_t at = 0; at < how->crowd; at++) {
            firsts[i][at] = side * side - (kind + 1) * how->crowd + at;
            maze[firsts[i][at]] = '.';
        }
    }
}

const pg_puzzle *sample(const recipe *how) {
    static pg_puzzle puzzle;
    puzzle = (pg_puzzle){.penguins = how->side ? penguins : NULL,
                         .automata = how->side ? NULL : automata,
                         .count = how->count,
                         .keys = PG_DIRECTIONS,
                         .finish = how->finish,
                         .solid = how->solid};
    for (uint64_t seed = 0;; seed++) {
        CHECK(seed < 100);
        (how->side ? draw_penguins : draw_automata)(how, seed);
        pg_answer answer = pg_search(&puzzle, PG_MOVES, &(pg_options){0});
        pg_release(&answer);
        if (answer.status == PG_SOLVED) return &puzzle;
    }
}

bool same_answer(const pg_answer *one, const pg_answer *other, pg_question question) {
    size_t size = question <= PG_MOVES       ? sizeof(uint8_t)
                  : question == PG_REACHABLE ? sizeof(uint64_t)
                                             : sizeof(uint32_t);
    return one->status == PG_SOLVED && other->status == PG_SOLVED && one->length == other->length &&
           memcmp(one->items, other->items, one->length * size) == 0;
}
