/* Beam search: a quick search for some string, which need not be the shortest. A beam that finds
 * nothing proves nothing. It can be put down after any level and taken up again. */
#ifndef PG_BEAM_H
#define PG_BEAM_H

#include "few/method.h"
#include "few/near/ranking.h"

typedef struct {
    pg_budget *budget;
    pg_ranking ranking;
    size_t width, longest;
    size_t count, depth; /* of `level`; the count is 0 once the beam has ended */
    bool has_found;      /* a string, which is the first `depth` of `keys` */
    uint8_t *keys;

    uint64_t *level, *successors, *scores;
    /* Each link names a parent in the level before. `history` is a ring with the links of the
     * levels after the first `settled` keys. */
    uint32_t *links, *history;
    size_t ring, settled;
    uint32_t *recent;
    unsigned recent_shift;
} pg_beam;

enum { PG_WIDEST_BEAM = 1 << 20 };

/* What a beam of that width allocates. It looks for strings of up to `longest` keys. */
size_t pg_beam_bytes(const pg_tuning *tuning, const pg_space *space, size_t width, size_t longest);
/* False if the budget fails. */
bool pg_beam_open(pg_budget *budget, pg_beam *beam, pg_ranking ranking, size_t width,
                  size_t longest);
/* Expands whole levels while `credit` positions pay for them, and returns what is left of it. It
 * allocates nothing, and may run on a worker. */
uint64_t pg_beam_advance(pg_beam *beam, uint64_t credit, bool is_caller);
void pg_beam_close(pg_beam *beam);

/* Runs one beam to its end, and offers the budget its string if that is the shortest yet. It needs
 * the bounds. False if the budget fails. */
bool pg_try_beam(const pg_problem *problem, size_t width);

/* Keeps the `width` lowest of `count` scores, as nearly as a histogram tells them apart, and
 * overwrites the first scores with the indices of those, in order. Returns how many. */
size_t pg_keep_lowest(uint64_t *scores, size_t count, size_t width);

#endif
