/* The course of the level search, and the beams that limit it. levels.h has the outline. */
#include "few/levels/levels.h"

#include <string.h>

#include "few/bounds/straying.h"
#include "few/near/beam.h"

static const pg_successor_row *build_rows(pg_budget *budget, const pg_bounds *bounds,
                                          size_t walker) {
    const pg_space *space = bounds->space;
    const pg_table *table = &space->tables[walker];
    void *memory = pg_alloc(budget, (size_t)table->states + 2, sizeof(pg_successor_row));
    if (!memory) return NULL;
    pg_successor_row *rows = pg_aligned(memory);
    for (uint32_t state = 0; state < table->states; state++) {
        for (size_t key = 0; key < 4; key++) {
            uint32_t next = key < space->keys ? table->next[state * space->keys + key] : PG_LOST;
            if (next == PG_LOST) {
                rows[state].distance[key] = PG_FAR;
                rows[state].next[key] = 0;
                continue;
            }
            rows[state].distance[key] = bounds->solo[walker].distance[next];
            rows[state].next[key] = walker == 0 ? next : pg_code_of_b(next);
        }
        if (!pg_tick(budget, 4)) return NULL;
    }
    return rows;
}

static bool open_frontier(pg_frontier *frontier) {
    const pg_table *tables = frontier->space->tables;
    frontier->shards =
        pg_alloc_zeroed(frontier->budget, frontier->shard_count, sizeof *frontier->shards);
    if (!frontier->shards) return false;
    for (pg_shard *shard = frontier->shards; shard < frontier->shards + frontier->shard_count;
         shard++) {
        shard->pace = 1;
        shard->found = pg_alloc(frontier->budget, 1, sizeof *shard->found);
        if (!shard->found) return false;
    }
    pg_give_all_to_one_shard(frontier);
    return pg_pages_open(frontier->budget, &frontier->visited, tables[0].states, tables[1].states);
}

static void close_frontier(pg_frontier *frontier) {
    for (pg_shard *shard = frontier->shards; shard < frontier->shards + frontier->shard_count;
         shard++) {
        pg_list *lists[] = {&shard->level, &shard->next_level, &shard->forms, &shard->outbox[0],
                            &shard->outbox[1]};
        for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
            pg_list_free(frontier->budget, lists[i]);
        pg_free(frontier->budget, shard->found);
        pg_page_supply_close(frontier->budget, &shard->supply);
    }
    pg_pages_close(frontier->budget, &frontier->visited);
    pg_free(frontier->budget, frontier->shards);
}

PG_INLINE uint64_t score_of(const pg_frontier *beam, uint64_t code) {
    const uint32_t states[] = {pg_a_of(code), pg_b_of(code)};
    if (!beam->supersequence) return pg_squares(beam->bounds, states, 2);
    return pg_supersequence_guess(beam->supersequence, beam->bounds, states);
}

/* Keeps the `width` most promising positions of a level. */
static bool narrow(const pg_frontier *beam, pg_list *level, size_t width, pg_list *scores) {
    if (level->length <= width) return true;
    if (!pg_list_reserve(beam->budget, scores, level->length)) return false;
    for (size_t at = 0; at < level->length; at++) scores->at[at] = score_of(beam, level->at[at]);
    level->length = pg_keep_lowest(scores->at, level->length, width);
    for (size_t at = 0; at < level->length; at++) level->at[at] = level->at[scores->at[at]];
    return true;
}

/* Searches on from the frontier's level with only `width` positions a level, and lowers the
 * frontier's limit if that finishes sooner. A beam that fails proves nothing. It gives up after
 * `*work` states, and sets that to the number it met. */
static bool run_beam(pg_frontier *frontier, size_t width, uint64_t *work) {
    pg_budget *budget = frontier->budget;
    pg_frontier beam = *frontier;
    beam.shard_count = 1;
    beam.keeps = false;
    if (!open_frontier(&beam)) return false;
    pg_shard *shard = beam.shards;
    pg_list scores = {0}, *seeds = &shard->outbox[0];
    for (size_t i = 0; i < frontier->shard_count; i++) {
        const pg_list *level = &frontier->shards[i].level;
        for (size_t at = 0; at < level->length; at++) {
            if (!pg_list_push(budget, seeds, level->at[at]) || !pg_tick(budget, 4)) return false;
            /* A level may be huge, so its copy is thinned as it grows. */
            if (seeds->length > 16 * width && !narrow(&beam, seeds, 4 * width, &scores))
                return false;
        }
    }
    if (!pg_frontier_admit(&beam, shard, seeds->at, seeds->length, &shard->level)) return false;

    while (shard->level.length && beam.depth + 1 < frontier->limit && shard->states < *work) {
        if (!narrow(&beam, &shard->level, width, &scores)) return false;
        pg_frontier_step(&beam, 0, true);
        if (pg_failed(budget)) return false;
        beam.depth++;
        if (shard->nearest == 0) frontier->limit = beam.depth;
    }
    *work = shard->states;
    pg_list_free(budget, &scores);
    close_frontier(&beam);
    return true;
}

/* Adds up what the shards did in the last round. Returns the number of positions that wait to be
 * expanded, and sets `nearest` to the least bound among them. */
static size_t take_stock(pg_frontier *frontier, uint32_t *nearest) {
    size_t waiting = 0;
    uint64_t states = 0;
    *nearest = PG_FAR;
    for (size_t i = 0; i < frontier->shard_count; i++) {
        const pg_shard *shard = &frontier->shards[i];
        states += shard->states;
        waiting += shard->level.length + shard->outbox[1 - frontier->depth % 2].length;
        if (shard->nearest < *nearest) *nearest = shard->nearest;
    }
    frontier->budget->stats.states = states;
    return waiting;
}

/* A shortest string passes through the level that was just thinned. */
static void prove_by_supersequence(const pg_frontier *frontier) {
    uint64_t nearest = PG_FAR;
    for (size_t i = 0; i < frontier->shard_count; i++)
        nearest = pg_min(nearest, frontier->shards[i].nearest_kept);
    if (nearest != PG_FAR) pg_prove(frontier->budget, frontier->depth + nearest);
}

/* Keeps the level if it is its turn, and expands it. False if the budget fails. */
static bool make_next_level(pg_frontier *frontier, pg_pool *pool, size_t waiting) {
    pg_budget *budget = frontier->budget;
    const pg_tuning *tuning = budget->tuning;
    if (budget->stats.states < frontier->all_kept_states) frontier->all_kept = frontier->depth + 1;
    frontier->keeps = !frontier->expands || pg_keeps(frontier, frontier->depth);
    /* Sharing a level out costs a little for each stripe. */
    bool is_wide = waiting >= tuning->levels_thread_level + frontier->visited.stripe_count / 16;
    bool in_parallel = is_wide && budget->stats.states >= tuning->levels_thread_states;
    pg_pool_round(pool, in_parallel);
    if (pg_failed(budget)) return false;
    if (frontier->keeps && frontier->supersequence) prove_by_supersequence(frontier);
    if (in_parallel && frontier->keeps && frontier->shard_count > 1)
        return pg_balance_shards(frontier);
    return true;
}

static pg_result run(pg_frontier *frontier, pg_pool *pool) {
    pg_budget *budget = frontier->budget;
    const pg_table *tables = frontier->space->tables;
    /* Beams run from the level at hand, each once the search has done `delay` times the work that
     * it will take. But the supersequence needs a close limit at once, and guides a beam to one. */
    const pg_tuning *tuning = budget->tuning;
    size_t width = (size_t)tuning->levels_second_beam;
    uint64_t delay = tuning->levels_beam_delay, next_beam = 0;
    if (frontier->supersequence)
        width = width / 4 + frontier->supersequence->at_first / tuning->levels_beam_divisor;
    else if (frontier->limit != PG_NO_STRING_YET)
        next_beam = frontier->limit * width * delay / 4;
    for (size_t waiting = 1; waiting; frontier->depth++) {
        if (width && frontier->expands && budget->stats.states >= next_beam) {
            uint64_t work = ((uint64_t)tables[0].states + tables[1].states) * width;
            if (!run_beam(frontier, width, &work)) return PG_FAILED;
            width *= 4;
            next_beam = budget->stats.states + 1 + 4 * work * delay;
        }
        if (!make_next_level(frontier, pool, waiting)) return PG_FAILED;
        uint32_t nearest;
        waiting = take_stock(frontier, &nearest);
        if (!frontier->expands) return PG_FOUND;
        if (nearest != PG_FAR) pg_prove(budget, frontier->depth + 1 + nearest);
        /* The last round only gathers and keeps the level that finishes. */
        frontier->expands = nearest != 0;
    }
    /* No position is left. A limit comes only from a known solution, which the search would have
     * reached. So there was no limit, nothing was dropped, and the puzzle is unsolvable. */
    return PG_NONE;
}

/* It declines if the cut puzzle has a shorter string than the real one. */
static pg_result search(const pg_problem *problem, const pg_cut *cut,
                        const pg_supersequence *supersequence) {
    pg_budget *budget = problem->budget;
    const pg_tuning *tuning = budget->tuning;
    const pg_space *space = cut->bounds->space;
    uint64_t pairs = (uint64_t)space->tables[0].states * space->tables[1].states;
    pg_frontier frontier = {
        .budget = budget,
        .space = space,
        .bounds = cut->bounds,
        .cut = cut,
        .supersequence = supersequence,
        .shard_count = pairs < tuning->levels_thread_pairs ? 1 : pg_thread_count(budget),
        .keep_every =
            (size_t)tuning->levels_keep_every / (pairs < tuning->levels_few_pairs ? 2 : 1),
        .limit = budget->best.keys ? budget->best.length : PG_NO_STRING_YET,
        .expands = true,
        .avx2 = pg_use_avx2(budget),
        .avx512 = pg_use_avx512(budget),
    };
    for (size_t walker = 0; walker < 2; walker++) {
        frontier.rows[walker] = build_rows(budget, cut->bounds, walker);
        if (!frontier.rows[walker]) return PG_FAILED;
    }
    if (!pg_plan_keeping(&frontier) || !open_frontier(&frontier)) return PG_FAILED;
    uint64_t first = pg_code(space->first[0], space->first[1]);
    if (!pg_frontier_admit(&frontier, frontier.shards, &first, 1, &frontier.shards->level))
        return PG_FAILED;

    pg_pool *pool = pg_pool_open(budget, frontier.shard_count, pg_frontier_step, &frontier);
    if (!pool) return PG_FAILED;
    pg_result result = run(&frontier, pool);
    pg_pool_close(pool);
    return result == PG_FOUND ? pg_frontier_trace(&frontier, problem->space) : result;
}

/* The longer the string, the more chances it has to gain by a stub. */
static uint32_t first_depth(const pg_tuning *tuning, uint64_t keys) {
    uint32_t depth = (uint32_t)tuning->cut_depth;
    for (; keys > tuning->cut_deeper_keys; keys /= 2) depth++;
    return depth;
}

/* If a known string is hardly longer than the bound, the search will be small in any case. */
static bool straying_pays(const pg_budget *budget, const pg_supersequence *bound) {
    uint64_t gap = budget->best.keys ? budget->best.length - bound->at_first : bound->at_first;
    return gap * budget->tuning->straying_gap_divisor > bound->at_first;
}

static pg_result solve(const pg_problem *problem, pg_patience patience) {
    (void)patience;
    pg_budget *budget = problem->budget;
    const pg_tuning *tuning = budget->tuning;
    pg_dead_ends ends[2];
    pg_supersequence supersequence;
    if (!pg_find_dead_ends(budget, problem->bounds, ends) ||
        !pg_measure_supersequence(budget, ends, &supersequence))
        return PG_FAILED;
    bool helps = pg_supersequence_helps(tuning, &supersequence);
    /* The supersequence soon gives a closer limit, but only this beam gives a real string to show
     * if the budget runs out. */
    size_t width = (size_t)pg_max(tuning->first_beam / (helps ? 4 : 1), 1);
    if (!budget->best.keys && !pg_try_beam(problem, width)) return PG_FAILED;
    bool adds_straying = helps && straying_pays(budget, &supersequence);
    if (adds_straying && !pg_add_straying(budget, ends, &supersequence)) return PG_FAILED;
    pg_result result = PG_DECLINED;
    uint32_t depth = first_depth(tuning, supersequence.at_first);
    for (; result == PG_DECLINED; depth *= 4) {
        void *oldest = pg_alloc(budget, 0, 1);
        pg_cut cut;
        if (!oldest || !pg_cut_dead_ends(budget, problem->bounds, ends, depth, &cut))
            return PG_FAILED;
        result = search(problem, &cut, helps ? &supersequence : NULL);
        assert(result != PG_DECLINED || pg_is_cut(&cut));
        pg_free_since(budget, oldest);
    }
    return result;
}

const pg_method PG_LEVELS_METHOD = {
    "levels", PG_LEVELS, .needs = PG_TWO_WALKERS | PG_FOUR_KEYS_AT_MOST | PG_NO_JOINT_RULE,
    PG_USES_BOUNDS, solve};
