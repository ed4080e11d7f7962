/* How a search for a string ends, in either solver. */
#ifndef PG_RESULT_H
#define PG_RESULT_H

#include "base/budget.h"

typedef enum {
    PG_FAILED,  /* the budget says why */
    PG_FOUND,   /* the budget's best string is the smallest shortest one */
    PG_NONE,    /* proved unsolvable */
    PG_DECLINED /* nothing is settled, so another method or a later turn must go on */
} pg_result;

/* In the statistics, the methods for crowds are numbered from here on. */
enum { PG_FIRST_CROWD_METHOD = 16 };

/* Whether the answer to a question is the string itself. */
PG_INLINE bool pg_asks_for_keys(pg_question question) {
    return question == PG_SOLUTION || question == PG_MOVES;
}

/* To count the shortest strings, one must be found first. */
PG_INLINE bool pg_needs_a_string(pg_question question) {
    return pg_asks_for_keys(question) || question == PG_COUNT;
}

/* The usual end of a method: `keys` is its answer, or NULL if the budget has failed. */
PG_INLINE pg_result pg_found(pg_budget *budget, uint8_t *keys, size_t length) {
    if (!keys) return PG_FAILED;
    pg_offer(budget, keys, length);
    pg_prove(budget, length);
    return PG_FOUND;
}

/* Whether the best string is known to be a shortest one. It need not be the smallest of those. */
PG_INLINE bool pg_is_proved(const pg_budget *budget) {
    return budget->best.keys && budget->best.length == budget->best.lower_bound;
}

#endif
