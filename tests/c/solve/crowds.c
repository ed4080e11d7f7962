/* The work round a search for a crowd. */
#include <string.h>

#include "../tests.h"

static bool count_poll(void *polls, const pg_stats *stats) {
    (void)stats;
    ++*(long *)polls;
    return false;
}

static long polls_of_replay(const pg_puzzle *puzzle, const uint8_t *keys, size_t length,
                            bool with_history) {
    long polls = 0;
    pg_options options = {.stop = count_poll, .context = &polls};
    pg_answer answer = pg_replay(puzzle, keys, length, with_history, &options);
    CHECK(answer.status == PG_SOLVED);
    pg_release(&answer);
    return polls;
}

/* The polls count the work. A replay with its history must follow each walker, and one without
 * should cost far less. */
void test_a_dense_crowd_is_replayed_as_bits(void) {
    enum { SIDE = 100, CELLS = SIDE * SIDE };
    static char cells[CELLS];
    static uint32_t firsts[CELLS];
    static uint8_t keys[2 * SIDE];
    memset(cells, PG_FLOOR, sizeof cells);
    for (uint32_t cell = 0; cell < CELLS; cell++) firsts[cell] = cell;
    memset(keys, PG_LEFT, SIDE);
    memset(keys + SIDE, PG_UP, SIDE);
    pg_penguin crowd = {cells, .height = SIDE, .width = SIDE,
                        .directions = {PG_DOWN, PG_LEFT, PG_RIGHT, PG_UP},
                        .firsts = {firsts, CELLS}};
    pg_puzzle puzzle = {&crowd, .count = 1, .keys = PG_DIRECTIONS};
    CHECK(10 * polls_of_replay(&puzzle, keys, sizeof keys, false) <
          polls_of_replay(&puzzle, keys, sizeof keys, true));
}

/* The binding reports an answer's figures as the last progress of its search. */
void test_the_last_figures_have_the_best_length(void) {
    const recipe mazes = {"many mazes", .count = 12, .side = 5, .obstacles = "#",
                          .at_goal = PG_STAY};
    pg_options options = {.approximate = true, .effort = 1000};
    pg_answer answer = pg_search(sample(&mazes), PG_MOVES, &options);
    CHECK(answer.length > 0 && answer.stats.best_length == answer.length);
    pg_release(&answer);
}
