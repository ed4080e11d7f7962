/* An attempt is one try at a shorter string. Each thread makes one at a time. */
#ifndef PG_ATTEMPT_H
#define PG_ATTEMPT_H

#include "crowd/bounds.h"
#include "crowd/player.h"

/* How a beam tells better sets from worse. */
typedef enum {
    PG_BY_DISTANCES, /* the sum of a power of each walker's distance */
    PG_BY_PAIRS,     /* the distance of the furthest pair, and then each walker's furthest */
    PG_FROM_THE_END, /* backward: the more states the last keys bring home, the better */
    PG_SET_RANKINGS
} pg_set_ranking;

/* All that sets one beam apart from another, but for its width. */
typedef struct {
    pg_set_ranking ranking;
    unsigned power;
    unsigned stride; /* how often each key is repeated, while the walkers are far from home */
} pg_set_style;

typedef enum {
    PG_WHOLE,     /* a beam looks for a whole new string */
    PG_STRETCH,   /* a beam looks for keys to take the place of some of the base's */
    PG_EDITS,     /* the base is changed key by key */
    PG_WANDERING, /* random keys look for any string at all */
    PG_SHORTCUTS, /* the sets around the base's are searched for a shorter way */
    PG_ATTEMPT_KINDS
} pg_attempt_kind;

typedef struct {
    pg_budget budget; /* its own, within the problem's */
    const pg_crowd_bounds *bounds;
    pg_attempt_kind kind;
    const pg_string *base; /* the string to be bettered. It finishes, or is empty. */
    uint64_t work;         /* that it should do, roughly */
    uint64_t seed;         /* of its choices by lot */
    uint64_t work_per_key;
    uint64_t effort; /* the positions that it may expand */

    /* A beam looks for up to `longest` keys to replace those from `begin` up to `end`. */
    pg_set_style style;
    size_t begin, end, longest;
    uint32_t meeting_cell; /* under PG_MEET, where the walkers should gather */
    bool meets_far_off;    /* they gather on the cell that is furthest from that one instead */

    /* Edits aim at no fewer than `shortest` keys. */
    size_t shortest;
    bool shakes_first;

    bool has_found;
    pg_string string; /* the whole string, if it has found one */
    char apart[PG_CACHE_LINE];
} pg_attempt;

/* Counts positions that are about to be expanded. False if the effort is too little for them. */
PG_INLINE bool pg_attempt_may_expand(pg_attempt *self, size_t positions) {
    if (self->budget.stats.states + positions > self->effort)
        return pg_fail(&self->budget, PG_OUT_OF_EFFORT);
    self->budget.stats.states += positions;
    return true;
}

/* Makes an attempt of the kind PG_WHOLE or PG_STRETCH. */
void pg_stretch_run(pg_attempt *attempt);

/* These append to the attempt's string up to `longest` keys that finish a crowd. The second is for
 * the ranking PG_FROM_THE_END, and the first for the others. */
bool pg_set_beam_run(pg_attempt *attempt, const pg_crowd_bounds *bounds);
bool pg_back_beam_run(pg_attempt *attempt, const pg_crowd *crowd);

/* What a backward beam spends on each set that it keeps. */
uint64_t pg_back_beam_set_work(const pg_crowd *crowd);

/* Even a beam of one set may cost more than it was given. One that is set up gives up at this. */
PG_INLINE uint64_t pg_beam_most_work(const pg_attempt *self) {
    return 2 * self->budget.work + 2 * (self->work_per_key + 256) * self->longest;
}

/* Whether edits can shorten a string of this length, and are worth a try. */
bool pg_edits_suit(const pg_budget *budget, const pg_crowd *crowd, size_t length);
/* Makes an attempt of the kind PG_EDITS. */
void pg_edits_run(pg_attempt *attempt);

/* These make an attempt of the kind PG_WANDERING, and of the kind PG_SHORTCUTS. */
void pg_wander(pg_attempt *attempt);
void pg_find_shortcuts(pg_attempt *attempt);

#endif
