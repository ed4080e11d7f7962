/* Wherever a search is cut short, it says why and frees all that it held. */
#include "../tests.h"

#define WALLS "####################"

static const recipe SMALL[] = {
    {"a pair", 2, .side = 12, .obstacles = WALLS},
    {"a pair that stays, with pits", 2, 9, WALLS "OOOXX", .at_goal = PG_STAY},
    {"a pair that ends together", 2, 7, WALLS, .at_goal = PG_TOGETHER},
    {"a lone penguin", 1, .side = 30, .obstacles = WALLS},
    {"three solid penguins", 3, 4, WALLS, .solid = true},
    {"three that cover", 3, 5, WALLS, .finish = PG_COVER},
    {"two that meet", 2, 6, WALLS "OO", .finish = PG_MEET},
    {"three that meet with no pits", 3, 5, WALLS, .finish = PG_MEET},
    {"a pair among dead ends", 2, 8, WALLS "##########OO", .at_goal = PG_STAY},
    {"many penguins", MOST_WALKERS, .side = 4, .obstacles = WALLS},
    {"a crowd that meets", 1, 4, WALLS, .finish = PG_MEET, .crowd = 9},
    {"two solid crowds", 2, 3, "", .solid = true, .finish = PG_COVER, .crowd = 2},
    {"crowds that stay", 3, 3, WALLS, .at_goal = PG_STAY, .crowd = 3},
    {"two automata", .count = 2},
};

/* Polls come by the amount of work, so these are larger. */
static const recipe LARGER[] = {
    {"a pair", 2, .side = 16, .obstacles = WALLS},
    {"a pair that stays, with pits", 2, 16, WALLS "OOOXX", .at_goal = PG_STAY},
    {"three solid penguins", 3, 6, WALLS, .solid = true},
    {"many penguins", MOST_WALKERS, .side = 4, .obstacles = WALLS},
    {"a crowd that meets", 1, 5, WALLS, .finish = PG_MEET, .crowd = 5},
};

/* Runs a search that is cut at its `point`th chance, and tells whether it came that far. */
typedef bool cut_search(const pg_puzzle *, pg_question, pg_options, long point, pg_answer *);

static long cut_everywhere(const pg_puzzle *puzzle, pg_question question, pg_options options,
                           cut_search *search, const pg_answer *right) {
    long point = 0, held = blocks_held();
    pg_answer answer;
    for (; search(puzzle, question, options, point, &answer); point++) {
        /* Only a string outlives a limit, and the shortest length lies between it and the bound. */
        CHECK(!answer.items || (question <= PG_MOVES && answer.length >= right->length) ||
              same_answer(&answer, right, question));
        CHECK(answer.status != PG_SOLVED || same_answer(&answer, right, question));
        CHECK(question > PG_MOVES || answer.stats.lower_bound <= right->length);
        pg_release(&answer);
        CHECK(blocks_held() == held);
    }
    CHECK(same_answer(&answer, right, question));
    pg_release(&answer);
    CHECK(blocks_held() == held);
    return point;
}

/* The usual paths and those of large puzzles, each with vectors and without; and AVX2 alone. */
enum { WAYS = 5 };
static pg_tuning tuning_of(unsigned way) {
    pg_tuning tuning = way == 2 || way == 3 ? PG_SMALL_TUNING : PG_USUAL_TUNING;
    tuning.avx2 = way % 2 == 0;
    tuning.avx512 = way != 4;
    return tuning;
}

static void cut_every_way(const recipe *how, cut_search *search) {
    const pg_puzzle *puzzle = sample(how);
    long cuts = 0;
    for (pg_question question = PG_SOLUTION; question <= PG_SOLO; question++) {
        pg_answer right = pg_search(puzzle, question, &(pg_options){.engine = PG_BFS});
        /* The other questions use no engine. */
        pg_engine last = question <= PG_COUNT ? PG_LEVELS : PG_AUTO;
        for (pg_engine engine = PG_AUTO; engine <= last; engine++)
            for (unsigned way = 0; way < (how->crowd ? 1 : WAYS); way++) {
                pg_tuning tuning = tuning_of(way);
                snprintf(trying, sizeof trying, "%s: question %d, engine %d, way %u", how->name,
                         (int)question, (int)engine, way);
                pg_options options = {.engine = engine, .tuning = &tuning, .threads = 1};
                cuts += cut_everywhere(puzzle, question, options, search, &right);
            }
        for (unsigned method = 1; how->crowd && question == PG_MOVES && method <= 4; method++) {
            snprintf(trying, sizeof trying, "%s: method %u", how->name, method);
            pg_tuning tuning = PG_SMALL_TUNING;
            tuning.crowd_method = method;
            pg_options options = {.tuning = &tuning};
            cuts += cut_everywhere(puzzle, question, options, search, &right);
        }
        pg_release(&right);
    }
    CHECK(cuts > 0);
}

static bool starve(const pg_puzzle *puzzle, pg_question question, pg_options options, long point,
                   pg_answer *answer) {
    refuse_allocation(point);
    *answer = pg_search(puzzle, question, &options);
    bool refused = allocation_was_refused();
    refuse_allocation(-1);
    /* Where several searches take turns, the others may go on to the answer. */
    CHECK(answer->status == PG_SOLVED || (refused && answer->status == PG_OUT_OF_MEMORY));
    return refused;
}

static bool count_down(void *polls, const pg_stats *stats) {
    (void)stats;
    CHECK(*(long *)polls >= 0); /* No poll follows the one that stopped it. */
    return (*(long *)polls)-- == 0;
}

static bool stop(const pg_puzzle *puzzle, pg_question question, pg_options options, long point,
                 pg_answer *answer) {
    options.stop = count_down;
    options.context = &point;
    *answer = pg_search(puzzle, question, &options);
    CHECK(point >= 0 || answer->status == PG_STOPPED);
    return point < 0;
}

void test_each_allocation_of_a_search_fails(void) {
    for (size_t i = 0; i < COUNT(SMALL); i++) cut_every_way(&SMALL[i], starve);
}

void test_each_poll_stops(void) {
    for (size_t i = 0; i < COUNT(LARGER); i++) cut_every_way(&LARGER[i], stop);
}

void test_each_allocation_of_a_replay_fails(void) {
    for (const recipe *how = SMALL; how < SMALL + COUNT(SMALL) && how->side; how++) {
        const pg_puzzle *puzzle = sample(how);
        pg_answer answer = pg_search(puzzle, PG_MOVES, &(pg_options){0});
        long point = 0;
        for (bool refused = true; refused; point++) {
            refuse_allocation(point);
            pg_answer played =
                pg_replay(puzzle, answer.items, answer.length, point % 2, &(pg_options){0});
            refused = allocation_was_refused();
            pg_release(&played);
            CHECK(played.status == (refused ? PG_OUT_OF_MEMORY : PG_SOLVED) && blocks_held() == 1);
        }
        CHECK(point > 1);
        refuse_allocation(-1);
        pg_release(&answer);
    }
}

void test_each_allocation_of_a_survey_fails(void) {
    for (const recipe *how = SMALL; how < SMALL + COUNT(SMALL); how++) {
        const pg_puzzle *puzzle = sample(how);
        for (int may_part = 0; may_part < 2; may_part++) {
            long point = 0;
            for (bool refused = true; refused; point++) {
                refuse_allocation(point);
                pg_answer listed = pg_survey(puzzle, 2000, may_part, &(pg_options){0});
                refused = allocation_was_refused();
                CHECK(listed.status == (refused ? PG_OUT_OF_MEMORY : PG_SOLVED));
                CHECK(listed.played <= listed.length && (refused || listed.length));
                pg_release(&listed);
                CHECK(blocks_held() == 0);
            }
            refuse_allocation(-1);
        }
    }
}

static bool stop_at_once(void *context, const pg_stats *stats) {
    (void)context;
    (void)stats;
    return true;
}

void test_a_long_replay_can_be_stopped(void) {
    enum { KEYS = 20000 };
    static uint8_t keys[KEYS];
    pg_options options = {.stop = stop_at_once};
    CHECK(pg_replay(sample(&SMALL[0]), keys, KEYS, false, &options).status == PG_STOPPED);
    CHECK(blocks_held() == 0);
}

/* Threads allocate and poll in no fixed order, so a sample of the points serves. */
void test_threads_share_small_searches(void) {
    cut_search *const cuts[] = {starve, stop};
    const pg_puzzle *puzzle = sample(&SMALL[0]);
    pg_answer right = pg_search(puzzle, PG_MOVES, &(pg_options){.engine = PG_BFS}), answer;
    pg_options options = {.engine = PG_LEVELS, .tuning = &PG_SMALL_TUNING};
    for (options.threads = 1; options.threads <= 4; options.threads++)
        for (size_t i = 0; i < COUNT(cuts); i++) {
            long threads = threads_asked_for();
            for (long point = 0; cuts[i](puzzle, PG_MOVES, options, point, &answer);
                 point += 1 + point / 8) {
                pg_release(&answer);
                CHECK(blocks_held() == 1);
            }
            CHECK(same_answer(&answer, &right, PG_MOVES));
            CHECK((threads_asked_for() > threads) == (options.threads > 1));
            pg_release(&answer);
        }
    pg_release(&right);
}

void test_threads_start_on_a_large_search(void) {
    static const recipe LARGE = {"a large pair", 2, .side = 64, .obstacles = WALLS "##########"};
    const pg_puzzle *puzzle = sample(&LARGE);
    pg_options options = {.engine = PG_LEVELS, .threads = 1};
    pg_answer right = pg_search(puzzle, PG_MOVES, &options);
    options.threads = 3;
    /* Where no thread starts, the caller does their shares. */
    for (int refused = 0; refused < 2; refused++) {
        long threads = threads_asked_for();
        refuse_threads(refused);
        pg_answer answer = pg_search(puzzle, PG_MOVES, &options);
        CHECK(same_answer(&answer, &right, PG_MOVES) && threads_asked_for() == threads + 2);
        pg_release(&answer);
    }
    refuse_threads(false);
    pg_release(&right);
}
