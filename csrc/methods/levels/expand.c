/* The inner loops of the level search, which turn one level into the next. They hardly branch,
 * since the processor could predict no branch here. */
#include <string.h>

#include "base/append.h"
#include "methods/levels/levels.h"

enum { CHUNK = PG_LEVEL_CHUNK, SPARE = PG_APPEND_SPARE };

static void expand_portable(const pg_frontier *frontier, const pg_shard *shard,
                            const uint64_t *codes, size_t count, pg_successors *found) {
    uint64_t *own = found->own, *foreign = found->foreign;
    uint32_t nearest = found->nearest, left = found->left;
    for (size_t at = 0; at < count; at++) {
        const pg_row *a = &frontier->rows[0][pg_a_of(codes[at])];
        const pg_row *b = &frontier->rows[1][pg_b_of(codes[at])];
        for (size_t key = 0; key < 4; key++) {
            uint32_t bound =
                a->distance[key] > b->distance[key] ? a->distance[key] : b->distance[key];
            bool fits = bound <= left, is_own = pg_owns(shard, a->next[key]);
            nearest = bound < nearest ? bound : nearest;
            *own = *foreign = pg_code_of_a(a->next[key]) | b->next[key];
            own += fits & is_own;
            foreign += fits & !is_own;
        }
    }
    found->nearest = nearest;
    found->own_count = (size_t)(own - found->own);
    found->foreign_count = (size_t)(foreign - found->foreign);
}

/* Visits positions, and notes each one's word as it was before. The new ones are picked out
 * in a later pass, so that no step here waits for another and their cache misses overlap. */
PG_INLINE bool visit(pg_frontier *frontier, pg_shard *shard, const uint64_t *codes, size_t count) {
    uint32_t *before = shard->found->before;
    uint32_t **const *bands = frontier->visited.bands;
    for (size_t at = 0; at < count; at++) {
        uint64_t code = codes[at];
        uint32_t *page = pg_page_of(bands, code);
        if (PG_RARELY(!page)) {
            page = pg_pages_add(frontier->budget, &frontier->visited, &shard->supply, code);
            if (!page) return false;
        }
        uint32_t *word = page + pg_word_of(code), was = before[at] = *word;
        *word = was | (uint32_t)1 << code % 32;
    }
    return true;
}

bool pg_frontier_admit(pg_frontier *frontier, pg_shard *shard, const uint64_t *codes, size_t count,
                       pg_list *list) {
    const uint32_t *before = shard->found->before;
    if (!pg_list_reserve(frontier->budget, list, count + 1)) return false;
    for (size_t done = 0; done < count; done += CHUNK) {
        size_t part = count - done < CHUNK ? count - done : CHUNK, length = list->length;
        if (!visit(frontier, shard, codes + done, part)) return false;
        for (size_t at = 0; at < part; at++) {
            uint64_t code = list->at[length] = codes[done + at];
            length += ~before[at] >> code % 32 & 1;
        }
        list->length = length;
    }
    return true;
}

#if PG_WITH_AVX2

PG_INLINE PG_AVX2 __m128i load(const uint32_t *four) { return _mm_load_si128((const void *)four); }
PG_INLINE PG_AVX2 int lanes(__m128i set) { return _mm_movemask_ps(_mm_castsi128_ps(set)); }

PG_INLINE PG_AVX2 void expand_avx2(const pg_frontier *frontier, const pg_shard *shard,
                                   const uint64_t *codes, size_t count, pg_successors *found) {
    const pg_row *rows_a = frontier->rows[0], *rows_b = frontier->rows[1];
    uint64_t *own = found->own, *foreign = found->foreign;
    const __m128i too_far = _mm_set1_epi32((int)found->left + 1),
                  band = _mm_set1_epi32(PG_BAND - 1);
    /* Adding 2^31 lets a signed comparison do the unsigned one of pg_owns. */
    const __m128i from = _mm_set1_epi32(INT32_MIN + (int)shard->first_a);
    const __m128i range = _mm_set1_epi32(INT32_MIN + (int)shard->a_count);
    __m128i nearest = _mm_set1_epi32((int)found->nearest);
    for (size_t at = 0; at < count; at++) {
        const pg_row *a = &rows_a[pg_a_of(codes[at])], *b = &rows_b[pg_b_of(codes[at])];
        __m128i high = load(a->next), bound = _mm_max_epi32(load(a->distance), load(b->distance));
        __m128i low = _mm_or_si128(load(b->next), _mm_slli_epi32(_mm_and_si128(high, band), 5));
        __m256i next =
            _mm256_set_m128i(_mm_unpackhi_epi32(low, high), _mm_unpacklo_epi32(low, high));
        __m256i stays = _mm256_cmpeq_epi64(next, _mm256_set1_epi64x((int64_t)codes[at]));
        int fits = lanes(_mm_cmpgt_epi32(too_far, bound)) &
                   ~_mm256_movemask_pd(_mm256_castsi256_pd(stays));
        int leaves = fits & ~lanes(_mm_cmpgt_epi32(range, _mm_sub_epi32(high, from)));
        nearest = _mm_min_epi32(nearest, bound);
        if (PG_RARELY(leaves)) {
            foreign = pg_append(foreign, next, leaves);
            fits ^= leaves;
        }
        own = pg_append(own, next, fits);
    }
    nearest = _mm_min_epi32(nearest, _mm_shuffle_epi32(nearest, 0x4e));
    nearest = _mm_min_epi32(nearest, _mm_shuffle_epi32(nearest, 0xb1));
    found->nearest = (uint32_t)_mm_cvtsi128_si32(nearest);
    found->own_count = (size_t)(own - found->own);
    found->foreign_count = (size_t)(foreign - found->foreign);
}

PG_AVX2 static bool advance_avx2(pg_frontier *frontier, pg_shard *shard, const uint64_t *codes,
                                 size_t count, pg_successors *found) {
    expand_avx2(frontier, shard, codes, count, found);

    uint32_t *before = found->before;
    size_t own_count = found->own_count;
    pg_list *next_level = &shard->next_level;
    if (!pg_list_reserve(frontier->budget, next_level, own_count + SPARE) ||
        !visit(frontier, shard, found->own, own_count))
        return false;
    for (size_t at = own_count; at < own_count + SPARE; at++) {
        found->own[at] = 0;
        before[at] = UINT32_MAX;
    }
    uint64_t *end = next_level->at + next_level->length;
    for (size_t at = 0; at < own_count; at += 4) {
        __m256i four = _mm256_loadu_si256((const void *)(found->own + at));
        __m256i bits = _mm256_and_si256(four, _mm256_set1_epi64x(31));
        __m256i seen = _mm256_slli_epi64(_mm256_srlv_epi64(pg_widen(before + at), bits), 63);
        end = pg_append(end, four, 15 ^ _mm256_movemask_pd(_mm256_castsi256_pd(seen)));
    }
    next_level->length = (size_t)(end - next_level->at);
    return true;
}

#endif

static bool advance(pg_frontier *frontier, pg_shard *shard, const uint64_t *codes, size_t count,
                    pg_successors *found) {
#if PG_WITH_AVX2
    if (frontier->avx2) return advance_avx2(frontier, shard, codes, count, found);
#endif
    expand_portable(frontier, shard, codes, count, found);
    return pg_frontier_admit(frontier, shard, found->own, found->own_count, &shard->next_level);
}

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
        if (!advance(frontier, shard, level->at + at, count, found) ||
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
