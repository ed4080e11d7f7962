/* The time and memory of one call, and the best that it has to show for them.
 *
 * The budget owns every allocation and frees what is left when it closes, so a function that fails
 * just returns false or NULL. The budget then knows why. */
#ifndef PG_BUDGET_H
#define PG_BUDGET_H

#include <stdatomic.h>

#include "base/platform.h"

typedef struct pg_block pg_block;

/* What is known about the answer. Every method writes here, so it outlives a limit, and a method
 * can build on what an earlier one found. */
typedef struct {
    uint8_t *keys; /* the shortest string so far, or NULL */
    size_t length;
    uint64_t lower_bound; /* no string is shorter */
} pg_best;

typedef struct pg_budget pg_budget;
struct pg_budget {
    atomic_int status;         /* PG_SOLVED until something goes wrong */
    char apart[PG_CACHE_LINE]; /* keeps `status`, which workers read, off a line that is written */
    const pg_options *options;
    const pg_tuning *tuning;
    pg_stats stats;
    pg_best best;
    pg_budget *whole; /* see pg_budget_open_within; otherwise this budget itself */
    bool may_poll;
    double began, closing;    /* the search ends `closing` seconds before its timeout */
    uint64_t work, next_poll; /* see pg_tick */
    uint64_t most_work;       /* at which it fails with PG_OUT_OF_EFFORT */
    atomic_bool busy;         /* a lock on the fields below, since workers allocate too */
    pg_block *blocks;
    size_t used, limit;
    bool limit_known;
};

void pg_budget_open(pg_budget *budget, const pg_options *options);
/* Opens a budget for one part of a search. Its memory counts against the whole, and it fails when
 * that does. But it fails alone when memory runs out, and closing it frees just its own. It counts
 * its own work, and a worker may tick it, if it is not `on_calling_thread`. */
void pg_budget_open_within(pg_budget *part, pg_budget *whole, bool on_calling_thread);
void pg_budget_close(pg_budget *budget);

/* Ends the search at the tick that reaches this much work, which is the same on every machine. */
void pg_limit_work(pg_budget *budget, uint64_t most);
/* Takes that limit away. True if it had ended the search, which may then go on. */
bool pg_lift_work_limit(pg_budget *budget);

/* Records the first failure. Always false. */
bool pg_fail(pg_budget *budget, pg_status status);

PG_INLINE bool pg_failed(pg_budget *budget) {
    return atomic_load_explicit(&budget->status, memory_order_relaxed) != PG_SOLVED;
}

PG_INLINE bool pg_use_avx2(const pg_budget *budget) {
    return budget->tuning->avx2 && pg_has_avx2();
}

PG_INLINE bool pg_use_avx512(const pg_budget *budget) {
    return budget->tuning->avx2 && budget->tuning->avx512 && pg_has_avx512();
}

/* Records a proof that no string is shorter than this. */
PG_INLINE void pg_prove(pg_budget *budget, uint64_t lower_bound) {
    assert(!budget->best.keys || lower_bound <= budget->best.length);
    budget->best.lower_bound = pg_max(budget->best.lower_bound, lower_bound);
    budget->stats.lower_bound = pg_max(budget->stats.lower_bound, lower_bound);
}

/* Records a string that finishes, and takes over its memory, which is from pg_alloc. It replaces
 * the best unless it is longer, so an exact method's string replaces a guess of its length. */
void pg_offer(pg_budget *budget, uint8_t *keys, size_t length);

/* The same for a string that stays the caller's. False if the budget fails. */
bool pg_offer_copy(pg_budget *budget, const uint8_t *keys, size_t length);

/* How long the search may still run: until `closing` seconds before its timeout, or without end. */
double pg_seconds_left(const pg_budget *budget);

/* Whether to go on. Only the calling thread may poll or tick the whole call's budget. */
bool pg_poll(pg_budget *budget);

/* Counts work, in units of roughly one table look-up, and polls now and then. */
PG_INLINE bool pg_tick(pg_budget *budget, size_t work) {
    budget->work += work;
    return PG_RARELY(budget->work >= budget->next_poll) ? pg_poll(budget) : true;
}

/* These return NULL, with the budget failed, if the limit or the system refuses. */
void *pg_alloc(pg_budget *budget, size_t count, size_t size);
void *pg_alloc_zeroed(pg_budget *budget, size_t count, size_t size);
void pg_free(pg_budget *budget, void *items);
/* Frees this allocation, and all that were made or grown after it except the best string. */
void pg_free_since(pg_budget *budget, void *items);
/* The bytes that can surely still be allocated. */
size_t pg_room(const pg_budget *budget);
/* Whether that many bytes can be, looking up the default limit if need be. Not for workers. */
bool pg_allows(pg_budget *budget, size_t bytes);
/* Takes an allocation out of the budget, for pg_free_kept to free. */
void *pg_keep(pg_budget *budget, void *items);
void pg_free_kept(void *items);
/* Puts such an allocation into a budget, which must have room for it. */
void *pg_adopt(pg_budget *budget, void *items);

/* The first cache line of an allocation that has PG_CACHE_LINE bytes to spare. */
PG_INLINE void *pg_aligned(void *items) {
    return (char *)items + (0 - (uintptr_t)items) % PG_CACHE_LINE;
}

/* A growing array of words. All zeros is an empty one. */
typedef struct {
    uint64_t *at;
    size_t length, capacity;
} pg_list;

bool pg_list_grow(pg_budget *budget, pg_list *list, size_t more);
void pg_list_free(pg_budget *budget, pg_list *list);

PG_INLINE bool pg_list_reserve(pg_budget *budget, pg_list *list, size_t more) {
    return PG_RARELY(list->capacity - list->length < more) ? pg_list_grow(budget, list, more)
                                                           : true;
}

PG_INLINE bool pg_list_push(pg_budget *budget, pg_list *list, uint64_t word) {
    if (!pg_list_reserve(budget, list, 1)) return false;
    list->at[list->length++] = word;
    return true;
}

PG_INLINE void pg_list_swap(pg_list *one, pg_list *other) {
    pg_list held = *one;
    *one = *other;
    *other = held;
}

#endif
