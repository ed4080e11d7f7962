/* Wherever the search for a near-shortest string is cut short, what it gives is true. */
#include "../tests.h"

#define WALLS "####################"
#define ICE "~~~~~~~~~~~~~~~~~~~~"

static const recipe KINDS[] = {
    {"a pair", 2, .side = 30, .obstacles = WALLS "##########"},
    {"three solid penguins", 3, 6, WALLS, .solid = true},
    {"three solid sliders", 3, 6, WALLS ICE ICE ICE, .solid = true},
    {"three that cover", 3, 7, WALLS, .finish = PG_COVER},
    {"three that meet", 3, 7, WALLS "OO", .finish = PG_MEET},
    {"a crowd that meets", 1, 7, WALLS, .finish = PG_MEET, .crowd = 20},
    {"crowds that stay", 3, 4, WALLS, .at_goal = PG_STAY, .crowd = 3},
    {"many penguins", MOST_WALKERS, .side = 5, .obstacles = WALLS, .at_goal = PG_STAY},
    {"three automata", .count = 3},
};

static size_t shortest_of(const pg_puzzle *puzzle) {
    pg_answer right = pg_search(puzzle, PG_MOVES, &(pg_options){0});
    pg_release(&right);
    return right.length;
}

static void check_and_release(pg_answer *answer, size_t shortest) {
    CHECK(answer->status != PG_UNSOLVABLE && answer->status != PG_INVALID);
    CHECK(answer->status != PG_SOLVED || answer->items);
    CHECK(answer->stats.lower_bound <= shortest && (!answer->items || answer->length >= shortest));
    pg_release(answer);
    CHECK(blocks_held() == 0);
}

void test_each_allocation_of_an_approximation_fails(void) {
    for (const recipe *how = KINDS; how < KINDS + COUNT(KINDS); how++) {
        const pg_puzzle *puzzle = sample(how);
        size_t shortest = shortest_of(puzzle);
        pg_options options = {
            .tuning = &PG_SMALL_TUNING, .threads = 1, .approximate = true, .effort = 4000};
        long point = 0;
        for (bool refused = true; refused; point++) {
            snprintf(trying, sizeof trying, "%s: allocation %ld", how->name, point);
            refuse_allocation(point);
            pg_answer answer = pg_search(puzzle, PG_SOLUTION, &options);
            refused = allocation_was_refused();
            refuse_allocation(-1);
            check_and_release(&answer, shortest);
        }
        CHECK(point > 10);
    }
}

void test_threads_share_an_approximation(void) {
    long threads = threads_asked_for();
    for (const recipe *how = KINDS; how < KINDS + COUNT(KINDS); how++) {
        const pg_puzzle *puzzle = sample(how);
        size_t shortest = shortest_of(puzzle);
        pg_options options = {.tuning = &PG_SMALL_TUNING, .threads = 3, .approximate = true};
        for (options.max_memory = 1 << 12; options.max_memory < 1 << 26; options.max_memory *= 3)
            for (options.effort = 0; options.effort <= 20000; options.effort += 20000) {
                snprintf(trying, sizeof trying, "%s: %u bytes", how->name,
                         (unsigned)options.max_memory);
                pg_answer answer = pg_search(puzzle, PG_MOVES, &options);
                CHECK(answer.stats.memory <= options.max_memory);
                check_and_release(&answer, shortest);
            }
    }
    CHECK(threads_asked_for() > threads);
}
