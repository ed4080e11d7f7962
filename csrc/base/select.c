#include "base/select.h"

#include "base/store.h"

/* Quickselect. Each round keeps only the side of a pivot that has the last score to be picked. */
pg_cutoff pg_cutoff_of(uint64_t *scores, size_t count, size_t picked) {
    for (;;) {
        assert(0 < picked && picked <= count);
        uint64_t pivot = scores[pg_hash(&(uint64_t){count}, 1) % count];
        size_t below = 0;
        size_t above = 0;
        for (size_t at = 0; at < count; at++) {
            below += scores[at] < pivot;
            above += scores[at] > pivot;
        }
        bool is_below = picked <= below;
        if (!is_below && picked <= count - above) return (pg_cutoff){pivot, picked - below};
        if (!is_below) picked -= count - above;
        size_t kept = 0;
        for (size_t at = 0; at < count; at++) {
            uint64_t score = scores[at];
            scores[kept] = score;
            kept += is_below ? score < pivot : score > pivot;
        }
        count = kept;
    }
}
