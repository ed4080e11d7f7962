/* The visited set of the level search: one bit for each pair of states (a, b), in pages that are
 * allocated when first touched.
 *
 * A page covers 128 values of a by 256 of b, and a cache line 16 by 32. Near cells have near
 * numbers, so a key press seldom leaves the line. A position is coded to make its bit easy to find:
 *
 *      63      32 31     15 14      12 11     5 4      0
 *     |    a     | b / 256 | b / 32 % 8 | a % 128 | b % 32 |
 *                           \------ the bit in its page -----/
 *
 * Threads may share a set if each keeps to its own stripes: the pages of 128 values of a. */
#ifndef PG_PAGES_H
#define PG_PAGES_H

#include "base/budget.h"

enum { PG_STRIPE = 128, PG_PAGE_WORDS = 1024 };

typedef struct {
    uint32_t ***stripes; /* [a / 128][b / 256]; a stripe with no page is `empty_stripe` */
    uint32_t **empty_stripe;
    size_t stripe_count, stripe_length;
} pg_pages;

/* Where one thread's pages come from. All zeros is a new one. */
typedef struct {
    uint32_t *spare;
    size_t spare_count, taken;
    void *slabs; /* each begins with a pointer to the one before */
} pg_page_supply;

PG_INLINE uint32_t pg_code_of_b(uint32_t b) { return b >> 5 << 12 | (b & 31); }
PG_INLINE uint64_t pg_code_of_a(uint32_t a) { return (uint64_t)a << 32 | a % PG_STRIPE << 5; }
PG_INLINE uint64_t pg_code(uint32_t a, uint32_t b) { return pg_code_of_a(a) | pg_code_of_b(b); }
PG_INLINE uint32_t pg_a_of(uint64_t code) { return (uint32_t)(code >> 32); }
PG_INLINE uint32_t pg_b_of(uint64_t code) { return (uint32_t)code >> 12 << 5 | (code & 31); }

PG_INLINE size_t pg_stripe_of(uint64_t code) { return (size_t)(code >> 39); }
PG_INLINE uint64_t pg_code_in_stripe(size_t stripe, uint32_t low) {
    return (uint64_t)(stripe * PG_STRIPE + (low >> 5) % PG_STRIPE) << 32 | low;
}

PG_INLINE uint32_t *pg_page_of(uint32_t **const *stripes, uint64_t code) {
    return stripes[pg_stripe_of(code)][(uint32_t)code >> 15];
}

PG_INLINE size_t pg_word_of(uint64_t code) { return (size_t)(code >> 5) % PG_PAGE_WORDS; }

PG_INLINE bool pg_pages_has(const pg_pages *pages, uint64_t code) {
    const uint32_t *page = pg_page_of(pages->stripes, code);
    return page && page[pg_word_of(code)] >> code % 32 & 1;
}

bool pg_pages_open(pg_budget *budget, pg_pages *pages, size_t a_count, size_t b_count);
/* A zeroed page for a position that has none. */
uint32_t *pg_pages_add(pg_budget *budget, pg_pages *pages, pg_page_supply *supply, uint64_t code);
void pg_pages_close(pg_budget *budget, pg_pages *pages);
void pg_page_supply_close(pg_budget *budget, pg_page_supply *supply);

#endif
