/* A first string, with no search: the walker who is furthest from home takes a shortest way there,
 * then the one who is now furthest, and so on.
 *
 * Where walkers stay on their goals, one turn each is enough. Otherwise a later turn drags an
 * earlier walker away again. But where all the goals lie one way from the starts, as in the
 * contest, it also pushes that walker against the walls on its goal's side, so the turns get
 * shorter and soon end. */
#include <string.h>

#include "few/near/near.h"

/* Presses a key that takes the leader nearer its goal and leaves all able to finish. Of several it
 * picks the one that suits the others best. Returns the key, or PG_MAX_KEYS if there is none. */
static size_t lead(const pg_bounds *bounds, const pg_bounds *aim, size_t leader, uint32_t *states) {
    const pg_space *space = bounds->space;
    const uint32_t *distance = aim->solo[leader].distance;
    uint32_t to[PG_MAX_WALKERS], best[PG_MAX_WALKERS];
    uint64_t lowest = UINT64_MAX;
    size_t chosen = PG_MAX_KEYS;
    for (size_t key = 0; key < space->keys; key++) {
        if (!pg_step(space, states, key, to, 0) ||
            distance[to[leader]] >= distance[states[leader]] || pg_bound(bounds, to, 0) == PG_FAR)
            continue;
        uint64_t score = pg_squares(aim, to, 0);
        if (score >= lowest) continue;
        lowest = score;
        chosen = key;
        memcpy(best, to, space->count * sizeof *to);
    }
    if (chosen < PG_MAX_KEYS) memcpy(states, best, space->count * sizeof *states);
    return chosen;
}

bool pg_send_home_in_turn(pg_budget *budget, const pg_bounds *bounds, const pg_bounds *aim) {
    const pg_space *space = bounds->space;
    uint32_t states[PG_MAX_WALKERS];
    memcpy(states, space->first, sizeof states);
    pg_list words = {0}; /* of eight keys each */
    size_t length = 0, leader = space->count;
    /* Even two walkers may need a dozen turns each. */
    uint64_t turns = budget->tuning->turns_to_go_home * (space->count + 6);
    bool finished = false;
    for (size_t turn = 0; !finished && turn < turns; turn++) {
        /* One whose turn was cut short, by a hole or a solid penguin, lets another go first. */
        size_t last = leader, furthest = 0;
        for (size_t i = 0; i < space->count; i++) {
            size_t distance = aim->solo[i].distance[states[i]];
            if (i == last || distance <= furthest || distance == PG_FAR) continue;
            furthest = distance;
            leader = i;
        }
        if (!furthest || !pg_allows(budget, 4 * (length + furthest) + 1024)) break;
        words.length = length / 8;
        if (!pg_list_reserve(budget, &words, furthest / 8 + 2)) return false;
        while (!finished) {
            size_t key = lead(bounds, aim, leader, states);
            if (key == PG_MAX_KEYS) break;
            ((uint8_t *)words.at)[length++] = (uint8_t)key;
            finished = pg_finished(space, states, 0);
            if (!pg_tick(budget, space->keys * space->count)) return false;
        }
    }
    if (finished)
        pg_offer(budget, (uint8_t *)words.at, length);
    else
        pg_list_free(budget, &words);
    return true;
}
