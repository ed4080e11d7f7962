/* Dealing the values of a among the threads of the level search.
 *
 * Each share owns one range. Near cells have near numbers, so few key presses leave a range. The
 * front wanders over the maze and cores differ in speed, so the ranges are cut again and again. */
#include "levels.h"

static void give(pg_front *front, size_t index, uint32_t end) {
    pg_share *share = &front->shares[index];
    share->first_a = index ? share[-1].first_a + share[-1].a_count : 0;
    share->a_count = end - share->first_a;
}

void pg_front_deal_all_to_one(pg_front *front) {
    for (size_t index = 0; index < front->share_count; index++) give(front, index, PG_MAX_CELLS);
}

/* A puzzle of one page can be cut anywhere, since nothing is left to allocate. Cuts that move with
 * the depth let tests send the smallest puzzles through all the posting. */
static void deal_one_page(pg_front *front) {
    size_t states = front->space->tables[0].states, count = front->share_count;
    for (size_t index = 0; index + 1 < count; index++)
        give(front, index, (uint32_t)((index * states + front->depth % states) / count));
    give(front, count - 1, PG_MAX_CELLS);
}

/* The share's positions a second over the `usual`, with the recent past counting most. */
static double update_pace(pg_share *share, double usual) {
    double seen =
        share->busy_states < 1024 ? usual : (double)share->busy_states / share->busy_seconds;
    share->busy_states = 0;
    share->busy_seconds = 0;
    /* A thread that the system held up for a moment must not lose all its work. */
    seen = seen < usual / 2 ? usual / 2 : seen > 2 * usual ? 2 * usual : seen;
    return share->pace = (3 * share->pace + seen / usual) / 4;
}

bool pg_front_deal(pg_front *front) {
    size_t band_count = front->visited.band_count, count = front->share_count;
    if (band_count == 1 && front->visited.band_length == 1) return deal_one_page(front), true;
    uint64_t *loads = pg_alloc_zeroed(front->budget, band_count, sizeof *loads);
    uint64_t total = 0, states = 1;
    if (!loads) return false;
    double seconds = 1e-9, paces = 0;
    for (pg_share *share = front->shares; share < front->shares + count; share++) {
        for (size_t i = 0; i < share->bands.length; i++) {
            loads[share->bands.at[i] % PG_MAX_CELLS] += share->bands.at[i] / PG_MAX_CELLS;
            total += share->bands.at[i] / PG_MAX_CELLS;
        }
        share->bands.length = 0;
        states += share->busy_states;
        seconds += share->busy_seconds += 1e-9;
    }
    for (size_t index = 0; index < count; index++)
        paces += update_pace(&front->shares[index], (double)states / seconds);

    double due = 0, dealt = 0;
    for (size_t index = 0, band = 0; index + 1 < count; index++) {
        due += (double)total * front->shares[index].pace / paces;
        while (band < band_count && dealt + (double)loads[band] / 2 < due)
            dealt += (double)loads[band++];
        give(front, index,
             (uint32_t)(band * PG_BAND < PG_MAX_CELLS ? band * PG_BAND : PG_MAX_CELLS));
    }
    give(front, count - 1, PG_MAX_CELLS);
    pg_free(front->budget, loads);
    return pg_tick(front->budget, band_count);
}
