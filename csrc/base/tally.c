#include "base/tally.h"

#include <string.h>

bool pg_tally_begin(pg_budget *budget, pg_tally *level, const pg_tally *later) {
    level->places.length = 0;
    level->digits.length = 0;
    /* Sums cannot overflow one digit more than the numbers use. */
    level->width = (size_t)pg_max(later->width, 1);
    for (size_t top = later->width; top < later->digits.length; top += later->width)
        if (later->digits.at[top]) level->width = later->width + 1;
    /* A first word that belongs to no number keeps the place 0 free to mean "none". */
    return pg_list_push(budget, &level->digits, 0);
}

bool pg_tally_add(pg_budget *budget, pg_tally *level, const uint64_t *digits, size_t width) {
    uint64_t *place = &level->places.at[level->places.length - 1];
    if (!*place) {
        if (!pg_list_reserve(budget, &level->digits, level->width)) return false;
        *place = level->digits.length;
        memset(level->digits.at + *place, 0, level->width * sizeof *digits);
        level->digits.length += level->width;
    }
    uint64_t *sum = level->digits.at + *place, carry = 0;
    for (size_t at = 0; at < level->width; at++) {
        carry += sum[at] + (at < width ? digits[at] : 0);
        sum[at] = carry & UINT32_MAX;
        carry >>= 32;
    }
    return pg_tick(budget, width);
}

bool pg_tally_answer(pg_budget *budget, const pg_tally *level, pg_answer *answer) {
    answer->length = level->digits.length - 1;
    uint32_t *digits = pg_alloc(budget, answer->length, sizeof *digits);
    answer->items = digits;
    for (size_t at = 0; digits && at < answer->length; at++)
        digits[at] = (uint32_t)level->digits.at[at + 1];
    return digits;
}
