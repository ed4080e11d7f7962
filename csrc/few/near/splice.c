/* Makes one string of two. Between each two positions that both pass through, it takes the keys of
 * whichever is the shorter there.
 *
 *     one      o------o---o-----------o
 *     other    o---o------------o---o
 *     spliced  o---o---o---o                  each o is a position that they share, or an end */
#include <string.h>

#include "base/store.h"
#include "few/near/near.h"

/* Presses a key of a string that is known not to lose, and packs the position. */
static void press(const pg_space *space, uint32_t *states, uint8_t key, uint64_t *position) {
    uint32_t from[PG_MAX_WALKERS];
    memcpy(from, states, space->count * sizeof *from);
    bool is_alive = pg_step(space, from, key, states, 0);
    assert(is_alive), (void)is_alive;
    pg_pack(space, states, position, 0);
}

static bool splice(pg_budget *budget, const pg_space *space, const pg_best *one,
                   const pg_best *other) {
    uint32_t states[PG_MAX_WALKERS];
    uint64_t position[PG_MAX_WORDS];
    pg_store places; /* how many keys of `one` lead to each of its positions */
    uint8_t *keys = pg_alloc(budget, one->length, 1);
    if (!keys || !pg_store_open(budget, &places, space->words, space->bits, true) ||
        !pg_store_reserve(budget, &places, one->length))
        return false;
    memcpy(states, space->first, sizeof states);
    for (size_t at = 0; at < one->length; at++) {
        press(space, states, one->keys[at], position);
        pg_store_put(&places, position, at + 1, true, space->words);
        if (!pg_tick(budget, 8 * space->count)) return false;
    }
    memcpy(states, space->first, sizeof states);
    size_t length = 0, from_one = 0, from_other = 0;
    for (size_t at = 1; at <= other->length; at++) {
        press(space, states, other->keys[at - 1], position);
        if (!pg_tick(budget, 8 * space->count)) return false;
        uint64_t place =
            at == other->length ? one->length : pg_store_get(&places, position, space->words);
        if (place == PG_ABSENT || place <= from_one) continue;
        size_t shorter = (size_t)pg_min(place - from_one, at - from_other);
        memcpy(keys + length,
               shorter < at - from_other ? one->keys + from_one : other->keys + from_other,
               shorter);
        length += shorter, from_one = (size_t)place, from_other = at;
    }
    pg_store_close(budget, &places);
    pg_offer(budget, keys, length);
    return true;
}

bool pg_splice(pg_budget *budget, const pg_space *space, const uint8_t *keys, size_t length) {
    pg_best *best = &budget->best, other = {.length = length};
    if (!best->keys) return pg_offer_copy(budget, keys, length);
    other.keys = pg_alloc(budget, length, 1);
    if (!other.keys) return false;
    memcpy(other.keys, keys, length);
    /* The shorter becomes the best first, in case time runs out on the way. */
    if (length < best->length) {
        pg_best longer = *best;
        *best = (pg_best){other.keys, length, longer.lower_bound};
        other = longer;
    }
    /* A store has up to 3.2 slots for each position, and begins with 1,024. */
    size_t bytes = (4 * best->length + 2048) * (space->words + 1) * sizeof(uint64_t);
    if (pg_allows(budget, 2 * bytes) && !splice(budget, space, best, &other)) return false;
    pg_free(budget, other.keys);
    return true;
}
