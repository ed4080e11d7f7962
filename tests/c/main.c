/* Runs every test, or those whose names contain the argument. */
#include <string.h>

#include "tests.h"

#define TEST(name) {#name, test_##name}

static const struct {
    const char *name;
    void (*run)(void);
} TESTS[] = {
    TEST(each_allocation_of_a_search_fails),
    TEST(each_allocation_of_a_replay_fails),
    TEST(each_allocation_of_a_survey_fails),
    TEST(each_allocation_of_an_approximation_fails),
    TEST(a_long_replay_can_be_stopped),
    TEST(a_dense_crowd_is_replayed_as_bits),
    TEST(the_last_figures_have_the_best_length),
    TEST(each_poll_stops),
    TEST(threads_share_small_searches),
    TEST(threads_start_on_a_large_search),
    TEST(threads_share_an_approximation),
#ifdef __linux__
    TEST(container_limits),
#endif
};

char trying[128];

_Noreturn void fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: not true: %s\n  while trying %s\n", file, line, condition, trying);
    exit(EXIT_FAILURE);
}

int main(int count, char **arguments) {
    forget_blocks(); /* On Windows, the arguments are in some. */
    unsigned passed = 0;
    for (size_t i = 0; i < COUNT(TESTS); i++) {
        if (count > 1 && !strstr(TESTS[i].name, arguments[1])) continue;
        snprintf(trying, sizeof trying, "%s", TESTS[i].name);
        puts(trying);
        fflush(stdout);
        TESTS[i].run();
        CHECK(blocks_held() == 0);
        passed++;
    }
    CHECK(passed > 0);
    printf("%u passed, 0 failed\n", passed);
    return EXIT_SUCCESS;
}
