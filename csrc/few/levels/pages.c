#include "few/levels/pages.h"

#include <string.h>

bool pg_pages_open(pg_budget *budget, pg_pages *pages, size_t a_count, size_t b_count) {
    *pages =
        (pg_pages){.stripe_count = a_count / PG_STRIPE + 1, .stripe_length = b_count / 256 + 1};
    pages->stripes = (uint32_t ***)pg_alloc(budget, pages->stripe_count, sizeof *pages->stripes);
    pages->empty_stripe =
        (uint32_t **)pg_alloc_zeroed(budget, pages->stripe_length, sizeof(uint32_t *));
    if (!pages->stripes || !pages->empty_stripe) return false;
    for (size_t stripe = 0; stripe < pages->stripe_count; stripe++)
        pages->stripes[stripe] = pages->empty_stripe;
    return true;
}

/* Slabs grow with the search, up to a size that the system backs with huge pages. */
static bool restock(pg_budget *budget, pg_page_supply *supply) {
    size_t count = supply->taken < 2048 ? supply->taken + 4 : 2048;
    void *slab =
        pg_alloc(budget, count * PG_PAGE_WORDS * sizeof(uint32_t) + 2 * (size_t)PG_CACHE_LINE, 1);
    if (!slab) return false;
    memcpy(slab, (const void *)&supply->slabs, sizeof slab);
    supply->slabs = slab;
    supply->spare = pg_aligned((char *)slab + PG_CACHE_LINE);
    supply->spare_count = count;
    supply->taken += count;
    return true;
}

uint32_t *pg_pages_add(pg_budget *budget, pg_pages *pages, pg_page_supply *supply, uint64_t code) {
    uint32_t ***stripe = &pages->stripes[pg_stripe_of(code)];
    if (*stripe == pages->empty_stripe) {
        uint32_t **own = (uint32_t **)pg_alloc_zeroed(budget, pages->stripe_length, sizeof *own);
        if (!own) return NULL;
        *stripe = own;
    }
    if (!supply->spare_count && !restock(budget, supply)) return NULL;
    uint32_t *page = memset(supply->spare, 0, PG_PAGE_WORDS * sizeof *page);
    supply->spare += PG_PAGE_WORDS;
    supply->spare_count--;
    (*stripe)[(uint32_t)code >> 15] = page;
    return page;
}

void pg_pages_close(pg_budget *budget, pg_pages *pages) {
    for (size_t stripe = 0; stripe < pages->stripe_count; stripe++)
        if (pages->stripes[stripe] != pages->empty_stripe)
            pg_free(budget, (void *)pages->stripes[stripe]);
    pg_free(budget, (void *)pages->stripes);
    pg_free(budget, (void *)pages->empty_stripe);
}

void pg_page_supply_close(pg_budget *budget, pg_page_supply *supply) {
    while (supply->slabs) {
        void *slab = supply->slabs;
        memcpy((void *)&supply->slabs, slab, sizeof slab);
        pg_free(budget, slab);
    }
}
