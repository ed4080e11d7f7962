#include "base/budget.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct pg_block {
    _Alignas(16) pg_block *next;
    pg_block **link; /* the pointer to this block */
    size_t size;
};

/* The work between two polls, which keeps them well under a millisecond apart. */
enum { POLL_WORK = 1 << 16 };

void pg_budget_open(pg_budget *budget, const pg_options *options) {
    const pg_tuning *tuning = options->tuning ? options->tuning : &PG_USUAL_TUNING;
    *budget = (pg_budget){
        .options = options,
        .tuning = tuning,
        .whole = budget,
        .began = pg_clock(),
        .next_poll = POLL_WORK,
        .most_work = UINT64_MAX,
        .limit = options->max_memory ? options->max_memory : (size_t)tuning->unasked_bytes,
        .limit_known = options->max_memory != 0,
    };
}

void pg_budget_open_within(pg_budget *part, pg_budget *whole, bool on_calling_thread) {
    *part = (pg_budget){.options = whole->options,
                        .tuning = whole->tuning,
                        .whole = whole,
                        .may_poll = on_calling_thread,
                        .next_poll = POLL_WORK};
}

void pg_limit_work(pg_budget *budget, uint64_t most) {
    budget->most_work = most;
    budget->next_poll = pg_min(budget->next_poll, most);
}

bool pg_lift_work_limit(pg_budget *budget) {
    budget->most_work = UINT64_MAX;
    int spent = PG_OUT_OF_EFFORT;
    return atomic_compare_exchange_strong(&budget->status, &spent, PG_SOLVED);
}

bool pg_fail(pg_budget *budget, pg_status status) {
    int fine = PG_SOLVED;
    atomic_compare_exchange_strong(&budget->status, &fine, (int)status);
    return false;
}

static void lock(pg_budget *budget) {
    atomic_bool *busy = &budget->whole->busy;
    for (unsigned attempt = 0; atomic_exchange_explicit(busy, true, memory_order_acquire);
         attempt++)
        pg_pause(attempt);
}

static void unlock(pg_budget *budget) {
    atomic_store_explicit(&budget->whole->busy, false, memory_order_release);
}

static bool poll_part(pg_budget *part) {
    part->next_poll = part->work + POLL_WORK;
    if (part->may_poll) pg_poll(part->whole);
    return !pg_failed(part->whole) || pg_fail(part, PG_STOPPED);
}

void pg_budget_close(pg_budget *budget) {
    lock(budget);
    for (pg_block *block = budget->blocks, *next; block; block = next) {
        next = block->next;
        budget->whole->used -= block->size;
        free(block);
    }
    unlock(budget);
    budget->blocks = NULL;
    budget->stats.seconds = pg_clock() - budget->began;
}

double pg_seconds_left(const pg_budget *budget) {
    double timeout = budget->options->timeout;
    if (timeout <= 0) return HUGE_VAL;
    return timeout - budget->closing - (pg_clock() - budget->began);
}

bool pg_poll(pg_budget *budget) {
    if (pg_failed(budget)) return false;
    if (budget->whole != budget) return poll_part(budget);
    const pg_options *options = budget->options;
    if (budget->work >= budget->most_work) return pg_fail(budget, PG_OUT_OF_EFFORT);
    budget->next_poll = pg_min(budget->work + POLL_WORK, budget->most_work);
    lock(budget);
    pg_stats stats = budget->stats;
    unlock(budget);
    stats.seconds = pg_clock() - budget->began;
    stats.best_length = budget->best.keys ? budget->best.length : 0;
    if (pg_seconds_left(budget) <= 0) return pg_fail(budget, PG_OUT_OF_TIME);
    if (options->stop && options->stop(options->context, &stats))
        return pg_fail(budget, PG_STOPPED);
    return true;
}

size_t pg_room(const pg_budget *budget) {
    size_t spare = budget->whole->limit - budget->whole->used;
    return spare > sizeof(pg_block) ? spare - sizeof(pg_block) : 0;
}

static void attach(pg_budget *budget, pg_block *block) {
    block->next = budget->blocks;
    block->link = &budget->blocks;
    if (block->next) block->next->link = &block->next;
    budget->blocks = block;
    pg_budget *whole = budget->whole;
    whole->used += block->size;
    if (whole->used > whole->stats.memory) whole->stats.memory = whole->used;
}

static pg_block *detach(pg_budget *budget, void *items) {
    pg_block *block = (pg_block *)items - 1;
    *block->link = block->next;
    if (block->next) block->next->link = block->link;
    budget->whole->used -= block->size;
    return block;
}

bool pg_allows(pg_budget *budget, size_t bytes) {
    if (bytes > pg_room(budget) && !budget->limit_known) {
        size_t limit = pg_default_memory();
        if (limit > budget->limit) budget->limit = limit;
        budget->limit_known = true;
    }
    return bytes <= pg_room(budget) && budget->limit - budget->used >= sizeof(pg_block);
}

static pg_block *ask_system(pg_block *old, size_t bytes, bool zeroed) {
    if (old) return realloc(old, bytes);
    return zeroed ? calloc(1, bytes) : malloc(bytes);
}

/* On failure `items` stays as it was. */
static void *resize(pg_budget *budget, void *items, size_t count, size_t size, bool zeroed) {
    lock(budget);
    pg_block *old = items ? detach(budget, items) : NULL, *block = NULL;
    size_t bytes = count * size + sizeof(pg_block);
    if (count <= SIZE_MAX / 2 / size && pg_allows(budget->whole, count * size))
        block = ask_system(old, bytes, zeroed);
    else
        budget->whole->stats.memory_limit = budget->whole->limit;
    if (block) block->size = bytes;
    if (block || old) attach(budget, block ? block : old);
    unlock(budget);
    if (!block) {
        pg_fail(budget, PG_OUT_OF_MEMORY);
        return NULL;
    }
    if (bytes >= budget->tuning->huge_page_bytes) pg_advise_large(block, bytes);
    return block + 1;
}

void *pg_alloc(pg_budget *budget, size_t count, size_t size) {
    return resize(budget, NULL, count, size, false);
}

void *pg_alloc_zeroed(pg_budget *budget, size_t count, size_t size) {
    return resize(budget, NULL, count, size, true);
}

void *pg_keep(pg_budget *budget, void *items) {
    if (!items) return NULL;
    lock(budget);
    detach(budget, items);
    unlock(budget);
    return items;
}

void pg_free_kept(void *items) {
    if (items) free((pg_block *)items - 1);
}

void *pg_adopt(pg_budget *budget, void *items) {
    lock(budget);
    attach(budget, (pg_block *)items - 1);
    unlock(budget);
    return items;
}

void pg_free(pg_budget *budget, void *items) { pg_free_kept(pg_keep(budget, items)); }

void pg_free_since(pg_budget *budget, void *items) {
    for (pg_block *block = budget->blocks, *older; block + 1 != items; block = older) {
        older = block->next;
        if ((void *)(block + 1) != budget->best.keys) pg_free(budget, block + 1);
    }
    pg_free(budget, items);
}

void pg_offer(pg_budget *budget, uint8_t *keys, size_t length) {
    assert(length >= budget->best.lower_bound);
    pg_best *best = &budget->best;
    bool is_better = !best->keys || length <= best->length;
    pg_free(budget, is_better ? best->keys : keys);
    if (is_better) *best = (pg_best){keys, length, best->lower_bound};
}

bool pg_offer_copy(pg_budget *budget, const uint8_t *keys, size_t length) {
    uint8_t *copy = pg_alloc(budget, length, 1);
    if (!copy) return false;
    memcpy(copy, keys, length);
    pg_offer(budget, copy, length);
    return true;
}

bool pg_list_grow(pg_budget *budget, pg_list *list, size_t more) {
    size_t capacity = list->length + more + list->length / 2 + 16;
    uint64_t *at = resize(budget, list->at, capacity, sizeof *at, false);
    if (!at) return false;
    list->at = at;
    list->capacity = capacity;
    return true;
}

void pg_list_free(pg_budget *budget, pg_list *list) {
    pg_free(budget, list->at);
    *list = (pg_list){0};
}
