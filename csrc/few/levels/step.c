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

/* Drops the positions from which the common supersequence passes the limit. They stay visited,
 * since no later way to them could do better. */
static bool thin(const pg_frontier *frontier, pg_shard *shard, bool is_caller) {
    const pg_supersequence bound = *frontier->supersequence;
    const uint32_t *a_to_go = frontier->cut->tables[0].to_go;
    const uint32_t *b_to_go = frontier->cut->tables[1].to_go;
    uint64_t *codes = shard->level.at, left = frontier->limit - frontier->depth;
    uint32_t nearest = PG_FAR;
    size_t count = 0;
    for (size_t at = 0, length = shard->level.length; at < length; at++) {
        uint64_t code = codes[at];
        uint32_t keys =
            *pg_supersequence_entry(&bound, a_to_go[pg_a_of(code)], b_to_go[pg_b_of(code)]);
        nearest = keys < nearest ? keys : nearest;
        codes[count] = code;
        count += keys <= left;
        if (at % CHUNK == CHUNK - 1 && !pg_go_on(frontier->budget, is_caller, CHUNK)) return false;
    }
    shard->level.length = count;
    shard->nearest_kept = nearest;
    return true;
}

/* Lists a position that has a stub in all its forms but the first. */
static bool add_forms(const pg_frontier *frontier, pg_list *forms, uint32_t a, uint32_t b) {
    const pg_cut_table *tables = frontier->cut->tables;
    if (!pg_list_reserve(frontier->budget, forms, (size_t)PG_FORMS * PG_FORMS)) return false;
    for (uint32_t a_form = a; a_form < pg_end_of_forms(&tables[0], a); a_form++)
        for (uint32_t b_form = b + (a_form == a); b_form < pg_end_of_forms(&tables[1], b); b_form++)
            forms->at[forms->length++] = pg_code(a_form, b_form);
    return true;
}

static bool list_forms(const pg_frontier *frontier, pg_shard *shard) {
    /* Codes are in the order of their a. Their low halves are in that of b, once a is left out. */
    const uint64_t first_a = (uint64_t)frontier->cut->tables[0].first_stub << 32;
    const uint32_t first_b = pg_code_of_b(frontier->cut->tables[1].first_stub);
    const uint32_t only_b = pg_code_of_b(PG_MAX_CELLS - 1);
    const uint64_t *end = shard->level.at + shard->level.length;
    for (const uint64_t *code = shard->level.at; code < end; code++) {
        if (!PG_RARELY(*code >= first_a || (*code & only_b) >= first_b)) continue;
        if (!add_forms(frontier, &shard->forms, pg_a_of(*code), pg_b_of(*code))) return false;
    }
    return true;
}

static bool expand_all(pg_frontier *frontier, pg_shard *shard, const pg_list *codes,
                       bool is_caller) {
    pg_list *outbox = &shard->outbox[1 - frontier->depth % 2];
    for (size_t at = 0; at < codes->length; at += CHUNK) {
        size_t count = (size_t)pg_min(codes->length - at, CHUNK);
        if (!pg_frontier_advance(frontier, shard, codes->at + at, count) ||
            !send_mail(frontier, outbox, shard->found) ||
            !pg_go_on(frontier->budget, is_caller, 4 * count))
            return false;
    }
    return true;
}

static bool expand_level(pg_frontier *frontier, pg_shard *shard, bool is_caller) {
    if (!expand_all(frontier, shard, &shard->level, is_caller)) return false;
    if (!pg_is_cut(frontier->cut) || !shard->level.length) return true;
    shard->forms.length = 0;
    return list_forms(frontier, shard) && expand_all(frontier, shard, &shard->forms, is_caller);
}

void pg_frontier_step(void *context, size_t index, bool is_caller) {
    pg_frontier *frontier = context;
    pg_shard *shard = &frontier->shards[index];
    double began = frontier->shard_count > 1 ? pg_clock() : 0;
    if (!collect_mail(frontier, shard, is_caller)) return;
    const pg_list *level = &shard->level;
    shard->states += level->length;
    if (frontier->keeps && frontier->supersequence && !thin(frontier, shard, is_caller)) return;
    if (frontier->keeps && level->length && !pg_shard_keep(frontier, shard, is_caller)) return;

    uint64_t left = frontier->limit - frontier->depth - 1;
    shard->outbox[1 - frontier->depth % 2].length = 0;
    shard->found->left = (uint32_t)pg_min(left, PG_FAR - 1);
    shard->found->nearest = PG_FAR;
    if (frontier->expands && !expand_level(frontier, shard, is_caller)) return;
    shard->nearest = shard->found->nearest;
    shard->busy_states += level->length;
    if (frontier->shard_count > 1) shard->busy_seconds += pg_clock() - began;
    pg_list_swap(&shard->level, &shard->next_level);
    shard->next_level.length = 0;
}
