/* One shard's part of one level: it collects its mail, expands its positions a chunk at a time, and
 * sends on the successors that other shards own. */
#include <string.h>

#include "few/levels/levels.h"

enum { CHUNK = PG_LEVEL_CHUNK };

/* Copies a chunk's foreign positions to the outbox all at once. Another core read the outbox last,
 * so each of its cache lines is slow to get back, and a single copy overlaps those waits. */
static bool send_mail(pg_frontier *frontier, pg_list *outbox, const pg_successors *found) {
    if (!found->foreign_count) return true;
    if (!pg_list_reserve(frontier->budget, outbox, found->foreign_count)) return false;
    memcpy(outbox->at + outbox->length, found->foreign, found->foreign_count * sizeof(uint64_t));
    outbox->length += found->foreign_count;
    return true;
}

/* Takes this shard's positions out of every outbox. That includes its own outbox: the ranges may
 * have moved since the last step, so that it now owns a position that it then sent away. */
static bool collect_mail(pg_frontier *frontier, pg_shard *shard, bool is_caller) {
    uint64_t *own = shard->found->own;
    for (size_t sender = 0; sender < frontier->shard_count; sender++) {
        const pg_list sent = frontier->shards[sender].outbox[frontier->depth % 2];
        for (size_t at = 0; at < sent.length;) {
            size_t end = sent.length - at < CHUNK ? sent.length : at + CHUNK, count = 0;
            for (size_t ahead = end; ahead < end + CHUNK && ahead < sent.length; ahead += 8)
                PG_PREFETCH(sent.at + ahead);
            for (; at < end; at++) {
                own[count] = sent.at[at];
                count += pg_owns(shard, pg_a_of(sent.at[at]));
            }
            if (!pg_frontier_admit(frontier, shard, own, count, &shard->level) ||
                !pg_go_on(frontier->budget, is_caller, 4 * count))
                return false;
        }
    }
    return true;
}

void pg_frontier_step(void *context, size_t index, bool is_caller) {
    pg_frontier *frontier = context;
    pg_shard *shard = &frontier->shards[index];
    double began = frontier->shard_count > 1 ? pg_clock() : 0;
    if (!collect_mail(frontier, shard, is_caller)) return;
    const pg_list *level = &shard->level;
    shard->states += level->length;
    if (frontier->keeps && level->length && !pg_shard_keep(frontier, shard, is_caller)) return;

    uint64_t left = frontier->limit - frontier->depth - 1;
    pg_successors *found = shard->found;
    pg_list *outbox = &shard->outbox[1 - frontier->depth % 2];
    outbox->length = 0;
    found->left = left < PG_FAR ? (uint32_t)left : PG_FAR - 1;
    found->nearest = PG_FAR;
    for (size_t at = 0; frontier->expands && at < level->length; at += CHUNK) {
        size_t count = level->length - at < CHUNK ? level->length - at : CHUNK;
        if (!pg_frontier_advance(frontier, shard, level->at + at, count) ||
            !send_mail(frontier, outbox, found) ||
            !pg_go_on(frontier->budget, is_caller, 4 * count))
            return;
    }
    shard->nearest = found->nearest;
    shard->busy_states += level->length;
    if (frontier->shard_count > 1) shard->busy_seconds += pg_clock() - began;
    pg_list_swap(&shard->level, &shard->next_level);
    shard->next_level.length = 0;
}
