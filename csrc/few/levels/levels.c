/* The course of the level search, from one level to the next. levels.h has the outline. */
#include "few/levels/levels.h"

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

bool pg_frontier_open(pg_frontier *frontier) {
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

void pg_frontier_close(pg_frontier *frontier) {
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
    pg_next_beam beam = pg_first_beam(frontier);
    for (size_t waiting = 1; waiting; frontier->depth++) {
        if (frontier->expands && !pg_lower_limit_if_due(frontier, &beam)) return PG_FAILED;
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

pg_result pg_search_levels(const pg_problem *problem, const pg_cut *cut,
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
    if (!pg_plan_keeping(&frontier) || !pg_frontier_open(&frontier)) return PG_FAILED;
    uint64_t first = pg_code(space->first[0], space->first[1]);
    if (!pg_frontier_admit(&frontier, frontier.shards, &first, 1, &frontier.shards->level))
        return PG_FAILED;

    pg_pool *pool = pg_pool_open(budget, frontier.shard_count, pg_frontier_step, &frontier);
    if (!pool) return PG_FAILED;
    pg_result result = run(&frontier, pool);
    pg_pool_close(pool);
    return result == PG_FOUND ? pg_frontier_trace(&frontier, problem->space) : result;
}
