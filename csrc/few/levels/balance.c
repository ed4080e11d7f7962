/* Shares the positions (a, b) of the level search among its shards.
 *
 * Each shard owns one range of a. Near cells have near numbers, so few key presses leave a range.
 * The frontier wanders over the maze and cores differ in speed, so the ranges are drawn anew as the
 * search goes on. */
#include "few/levels/levels.h"

static void give(pg_frontier *frontier, size_t index, uint32_t end) {
    pg_shard *shard = &frontier->shards[index];
    shard->first_a = index ? shard[-1].first_a + shard[-1].a_count : 0;
    shard->a_count = end - shard->first_a;
}

void pg_give_all_to_one_shard(pg_frontier *frontier) {
    for (size_t index = 0; index < frontier->shard_count; index++)
        give(frontier, index, PG_MAX_CELLS);
}

/* Ranges usually end between stripes, so that no two threads add pages to the same stripe. A puzzle
 * that fits one page has that page already, so it can be divided at any a. The borders move with
 * the depth, so that even the smallest test puzzles send positions from shard to shard. */
static void divide_one_page(pg_frontier *frontier) {
    size_t states = frontier->space->tables[0].states, count = frontier->shard_count;
    for (size_t index = 0; index + 1 < count; index++)
        give(frontier, index, (uint32_t)((index * states + frontier->depth % states) / count));
    give(frontier, count - 1, PG_MAX_CELLS);
}

/* The shard's positions a second over the `usual`, with the recent past counting most. */
static double update_pace(pg_shard *shard, double usual) {
    double seen =
        shard->busy_states < 1024 ? usual : (double)shard->busy_states / shard->busy_seconds;
    shard->busy_states = 0;
    shard->busy_seconds = 0;
    /* A thread that the system held up for a moment must not lose all its work. */
    if (seen < usual / 2) seen = usual / 2;
    if (seen > 2 * usual) seen = 2 * usual;
    shard->pace = (3 * shard->pace + seen / usual) / 4;
    return shard->pace;
}

bool pg_balance_shards(pg_frontier *frontier) {
    size_t stripe_count = frontier->visited.stripe_count, count = frontier->shard_count;
    if (stripe_count == 1 && frontier->visited.stripe_length == 1) {
        divide_one_page(frontier);
        return true;
    }
    uint64_t *loads = pg_alloc_zeroed(frontier->budget, stripe_count, sizeof *loads);
    uint64_t total = 0, states = 1;
    if (!loads) return false;
    double seconds = 1e-9, paces = 0;
    for (pg_shard *shard = frontier->shards; shard < frontier->shards + count; shard++) {
        for (size_t i = 0; i < shard->stripes.length; i++) {
            loads[shard->stripes.at[i] % PG_MAX_CELLS] += shard->stripes.at[i] / PG_MAX_CELLS;
            total += shard->stripes.at[i] / PG_MAX_CELLS;
        }
        shard->stripes.length = 0;
        states += shard->busy_states;
        /* A coarse clock may have measured no time at all. */
        shard->busy_seconds += 1e-9;
        seconds += shard->busy_seconds;
    }
    for (size_t index = 0; index < count; index++)
        paces += update_pace(&frontier->shards[index], (double)states / seconds);

    double due = 0, given = 0;
    for (size_t index = 0, stripe = 0; index + 1 < count; index++) {
        due += (double)total * frontier->shards[index].pace / paces;
        while (stripe < stripe_count && given + (double)loads[stripe] / 2 < due)
            given += (double)loads[stripe++];
        give(frontier, index, (uint32_t)pg_min(stripe * PG_STRIPE, PG_MAX_CELLS));
    }
    give(frontier, count - 1, PG_MAX_CELLS);
    pg_free(frontier->budget, loads);
    return pg_tick(frontier->budget, stripe_count);
}
