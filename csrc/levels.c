/* The course of the level search, and the beams that limit it. levels.h has the outline. */
#include "levels.h"

#include <string.h>

#include "crew.h"

enum {
    KEEP_EVERY = 8,
    FIRST_BEAM = 16,
    /* A wider beam is run once the search has done this many times the work that it will take. */
    BEAM_PATIENCE = 64,
    DEFAULT_THREADS = 8,
    /* Below these, threads cost more than they save. */
    THREAD_PAIRS = 1 << 22,
    THREAD_STATES = 1 << 17,
    THREAD_LEVEL = 256,
};

static const pg_row *build_rows(pg_budget *budget, const pg_space *space, size_t side) {
    const pg_table *table = &space->tables[side];
    void *memory = pg_alloc(budget, (size_t)table->states + 2, sizeof(pg_row));
    if (!memory) return NULL;
    pg_row *rows = pg_aligned(memory);
    for (uint32_t state = 0; state < table->states; state++) {
        for (size_t key = 0; key < 4; key++) {
            uint32_t next = key < space->keys ? table->next[state * space->keys + key] : PG_LOST;
            rows[state].distance[key] = next == PG_LOST ? PG_FAR : table->distance[next];
            rows[state].next[key] = next == PG_LOST ? 0 : side == 0 ? next : pg_code_of_b(next);
        }
        if (!pg_tick(budget, 4)) return NULL;
    }
    return rows;
}

static bool open_front(pg_front *front) {
    const pg_table *tables = front->space->tables;
    front->shares = pg_alloc_zeroed(front->budget, front->share_count, sizeof *front->shares);
    if (!front->shares) return false;
    for (size_t i = 0; i < front->share_count; i++) front->shares[i].pace = 1;
    pg_front_deal_all_to_one(front);
    return pg_pages_open(front->budget, &front->visited, tables[0].states, tables[1].states);
}

static void close_front(pg_front *front) {
    for (pg_share *share = front->shares; share < front->shares + front->share_count; share++) {
        pg_list *lists[] = {&share->level, &share->coming, &share->posted[0], &share->posted[1]};
        for (size_t i = 0; i < 4; i++) pg_list_free(front->budget, lists[i]);
        pg_page_supply_close(front->budget, &share->supply);
    }
    pg_pages_close(front->budget, &front->visited);
    pg_free(front->budget, front->shares);
}

/* A guess at the keys still needed, squared. Two walkers as far from home as each other need more
 * than either alone, as they can share only some keys; the length of a vector behaves alike. */
static uint64_t promise(const pg_space *space, uint64_t code) {
    uint64_t a = space->tables[0].distance[pg_a_of(code)];
    uint64_t b = space->tables[1].distance[pg_b_of(code)];
    return a * a + b * b;
}

/* Keeps the `width` most promising positions, as nearly as a histogram tells them apart. */
static bool narrow(const pg_front *beam, pg_list *level, size_t width, pg_list *scores) {
    enum { BINS = 128 };
    if (level->length <= width) return true;
    if (!pg_list_reserve(beam->budget, scores, level->length)) return false;
    uint64_t least = UINT64_MAX, most = 0;
    for (size_t at = 0; at < level->length; at++) {
        uint64_t score = scores->at[at] = promise(beam->space, level->at[at]);
        least = score < least ? score : least;
        most = score > most ? score : most;
    }
    unsigned shift = 0;
    while ((most - least) >> shift >= BINS) shift++;
    size_t bins[BINS] = {0}, last = 0, places = width, kept = 0;
    for (size_t at = 0; at < level->length; at++) bins[(scores->at[at] - least) >> shift]++;
    while (bins[last] < places) places -= bins[last++];
    for (size_t at = 0; at < level->length; at++) {
        uint64_t bin = (scores->at[at] - least) >> shift;
        bool ties = (bin == last) & (places > 0);
        places -= ties;
        level->at[kept] = level->at[at];
        kept += (bin < last) | ties;
    }
    level->length = kept;
    return true;
}

/* Searches on from the front's level with only `width` positions a level, and lowers the front's
 * limit if that finishes sooner. A beam that fails proves nothing. It gives up after `*work`
 * states, and sets that to the number it met. */
static bool run_beam(pg_front *front, size_t width, uint64_t *work) {
    pg_budget *budget = front->budget;
    pg_front beam = *front;
    beam.share_count = 1;
    beam.keeps = false;
    if (!open_front(&beam)) return false;
    pg_share *share = beam.shares;
    pg_list scores = {0}, *seeds = &share->posted[0];
    for (size_t i = 0; i < front->share_count; i++) {
        const pg_list *level = &front->shares[i].level;
        for (size_t at = 0; at < level->length; at++)
            if (!pg_list_push(budget, seeds, level->at[at]) || !pg_tick(budget, 4) ||
                (seeds->length > 16 * width && !narrow(&beam, seeds, 4 * width, &scores)))
                return false;
    }
    if (!pg_front_admit(&beam, share, seeds->at, seeds->length, &share->level)) return false;

    while (share->level.length && beam.depth + 1 < front->limit && share->states < *work) {
        if (!narrow(&beam, &share->level, width, &scores)) return false;
        pg_front_step(&beam, 0, true);
        if (pg_failed(budget)) return false;
        beam.depth++;
        if (share->nearest == 0) front->limit = beam.depth;
    }
    *work = share->states;
    pg_list_free(budget, &scores);
    close_front(&beam);
    return true;
}

static pg_result run(pg_front *front, pg_crew *crew) {
    pg_budget *budget = front->budget;
    const pg_table *tables = front->space->tables;
    bool as_if_large = pg_flag(budget, PG_AS_IF_LARGE);
    size_t width = as_if_large ? 1 : FIRST_BEAM;
    uint64_t next_beam = 0;
    for (size_t waiting = 1; waiting; front->depth++) {
        if (front->expands && budget->stats.states >= next_beam) {
            uint64_t work = ((uint64_t)tables[0].states + tables[1].states) * width;
            if (!run_beam(front, width, &work)) return PG_FAILED;
            width *= 4;
            next_beam = budget->stats.states + 1 + work * (as_if_large ? 1 : 4 * BEAM_PATIENCE);
        }
        front->keeps = !front->expands || front->depth % front->keep_every == 0;
        bool together = as_if_large || (budget->stats.states >= THREAD_STATES &&
                                        waiting >= THREAD_LEVEL + front->visited.band_count / 16);
        pg_crew_round(crew, together);
        if (pg_failed(budget) ||
            (together && front->keeps && front->share_count > 1 && !pg_front_deal(front)))
            return PG_FAILED;

        uint32_t nearest = PG_FAR;
        budget->stats.states = waiting = 0;
        for (pg_share *share = front->shares; share < front->shares + front->share_count; share++) {
            budget->stats.states += share->states;
            waiting += share->level.length + share->posted[1 - front->depth % 2].length;
            nearest = share->nearest < nearest ? share->nearest : nearest;
        }
        if (!front->expands) return PG_FOUND;
        if (nearest != PG_FAR) pg_prove(budget, front->depth + 1 + nearest);
        /* The last round only gathers and keeps the level that finishes. */
        front->expands = nearest != 0;
    }
    /* Only a known solution sets a limit, so nothing was dropped on the way to this. */
    return PG_NONE;
}

static size_t count_shares(const pg_budget *budget, const pg_space *space) {
    uint64_t pairs = (uint64_t)space->tables[0].states * space->tables[1].states;
    if (pairs < THREAD_PAIRS && !pg_flag(budget, PG_AS_IF_LARGE)) return 1;
    unsigned asked = budget->options->threads, most = asked ? PG_MAX_THREADS : DEFAULT_THREADS;
    unsigned threads = asked ? asked : pg_core_count();
    return threads < most ? threads : most;
}

pg_result pg_levels(pg_budget *budget, const pg_space *space, pg_moves *moves) {
    pg_front front = {
        .budget = budget,
        .space = space,
        .share_count = count_shares(budget, space),
        .keep_every = pg_flag(budget, PG_AS_IF_LARGE) ? 3 : KEEP_EVERY,
        .limit = PG_NO_LIMIT,
        .expands = true,
        .avx2 = pg_use_avx2(budget),
    };
    for (size_t side = 0; side < 2; side++) {
        front.rows[side] = build_rows(budget, space, side);
        if (!front.rows[side]) return PG_FAILED;
    }
    if (!open_front(&front)) return PG_FAILED;
    uint64_t first = pg_code(space->first[0], space->first[1]);
    if (!pg_front_admit(&front, front.shares, &first, 1, &front.shares->level)) return PG_FAILED;

    pg_crew *crew = pg_crew_open(budget, front.share_count, pg_front_step, &front);
    if (!crew) return PG_FAILED;
    pg_result result = run(&front, crew);
    pg_crew_close(crew);
    if (result != PG_FOUND) return result;
    if (!pg_front_trace(&front, front.depth, moves)) return PG_FAILED;
    close_front(&front);
    return PG_FOUND;
}
