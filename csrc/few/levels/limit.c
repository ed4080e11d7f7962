/* The beams that lower the limit of the level search. They take the same steps as it does. */
#include "few/levels/levels.h"
#include "few/near/beam.h"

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
    if (!pg_frontier_open(&beam)) return false;
    pg_shard *shard = beam.shards;
    pg_list scores = {0}, *seeds = &shard->outbox[0];
    for (size_t i = 0; i < frontier->shard_count; i++) {
        const pg_list *level = &frontier->shards[i].level;
        for (size_t at = 0; at < level->length; at++) {
            if (!pg_list_push(budget, seeds, level->at[at]) || !pg_tick(budget, 4)) return false;
            /* A level may be huge, so its copy is narrowed as it grows. */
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
    pg_frontier_close(&beam);
    return true;
}

/* A beam runs once the search has done some times the work that the beam will take. But the
 * supersequence needs a close limit at once, and guides a beam to one. */
pg_next_beam pg_first_beam(const pg_frontier *frontier) {
    const pg_tuning *tuning = frontier->budget->tuning;
    pg_next_beam next = {.width = (size_t)tuning->levels_second_beam};
    if (frontier->supersequence)
        next.width =
            next.width / 4 + frontier->supersequence->at_first / tuning->levels_beam_divisor;
    else if (frontier->limit != PG_NO_STRING_YET)
        next.after_states = frontier->limit * next.width * tuning->levels_beam_delay / 4;
    return next;
}

bool pg_lower_limit_if_due(pg_frontier *frontier, pg_next_beam *next) {
    const pg_budget *budget = frontier->budget;
    if (!next->width || budget->stats.states < next->after_states) return true;
    const pg_table *tables = frontier->space->tables;
    uint64_t work = ((uint64_t)tables[0].states + tables[1].states) * next->width;
    if (!run_beam(frontier, next->width, &work)) return false;
    next->width *= 4;
    next->after_states = budget->stats.states + 1 + 4 * work * budget->tuning->levels_beam_delay;
    return true;
}
