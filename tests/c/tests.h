/* What the core's own tests share. */
#ifndef TESTS_H
#define TESTS_H

#include <stdio.h>
#include <stdlib.h>

#include "include/penguins.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define COUNT(array) (sizeof(array) / sizeof *(array))

_Noreturn void fail(const char *file, int line, const char *condition);
/* What is being tried, for the message of a failure. */
extern char trying[128];

/* scarcity.c: the linker sends the core's requests for memory and threads there. */
void refuse_allocation(long number); /* the one so many from now, from 0; negative for none */
bool allocation_was_refused(void);
void forget_blocks(void);
long blocks_held(void);
void refuse_threads(bool refuse);
long threads_asked_for(void);

/* samples.c */
enum { MOST_WALKERS = 18, MOST_SIDE = 100, AUTOMATON_STATES = 60 };

typedef struct {
    const char *name;
    size_t count;  /* of walkers */
    uint32_t side; /* of the square mazes; zero for automata */
    const char *obstacles;
    pg_at_goal at_goal;
    pg_finish finish;
    bool solid;
    uint32_t crowd; /* the starts of each member, if they are crowds */
} recipe;

/* A solvable puzzle, the same on each call. It lasts until the next call. */
const pg_puzzle *sample(const recipe *how);
bool same_answer(const pg_answer *one, const pg_answer *other, pg_question question);

void test_each_allocation_of_a_search_fails(void);
void test_each_allocation_of_a_replay_fails(void);
void test_each_allocation_of_a_survey_fails(void);
void test_a_long_replay_can_be_stopped(void);
void test_a_dense_crowd_is_replayed_as_bits(void);
void test_the_last_figures_have_the_best_length(void);
void test_each_poll_stops(void);
void test_each_allocation_of_an_approximation_fails(void);
void test_threads_share_an_approximation(void);
void test_container_limits(void);
void test_threads_share_small_searches(void);
void test_threads_start_on_a_large_search(void);

#endif
