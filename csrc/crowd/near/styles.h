/* Chooses the style of each beam. No one style suits all puzzles, so several are tried, and most
 * work goes to the champion: the style whose beam has found the shortest whole string. */
#ifndef PG_STYLES_H
#define PG_STYLES_H

#include "crowd/near/attempt.h"

/* All zeros but for the champion is a new one. */
typedef struct {
    pg_set_style champion;
    size_t wholes;   /* the beams for a whole string so far */
    size_t openings; /* how many of those took their style from the opening list */
    uint64_t draws;
} pg_styles;

#define PG_FIRST_CHAMPION ((pg_set_style){PG_BY_DISTANCES, 4, 1})
#define PG_BACKWARD_STYLE ((pg_set_style){PG_FROM_THE_END, 4, 1})

/* Whether each style of the opening list has had its turn. */
bool pg_styles_have_opened(const pg_styles *self);

/* These need the attempt's budget, bounds and base, and the `begin` and `end` of a stretch. */
pg_set_style pg_style_for_whole(pg_styles *self, const pg_attempt *attempt);
pg_set_style pg_style_for_stretch(pg_styles *self, const pg_attempt *attempt);

/* A number from 1 to `most`, of which each doubling is about as likely as the next. */
size_t pg_draw_scale(uint64_t *draws, uint64_t most);

#endif
