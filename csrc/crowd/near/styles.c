#include "crowd/near/styles.h"

#include "crowd/draw.h"

/* The styles that are tried first, and again in turn between the champion and its rivals. */
static const pg_set_style OPENING[] = {
    {PG_BY_DISTANCES, 4, 16}, {PG_BY_DISTANCES, 4, 4}, {PG_BY_DISTANCES, 8, 1},
    {PG_FROM_THE_END, 4, 1},  {PG_BY_DISTANCES, 6, 8}, {PG_BY_PAIRS, 4, 1},
    {PG_BY_DISTANCES, 2, 2},  {PG_BY_DISTANCES, 2, 1},
};
enum { OPENINGS = sizeof OPENING / sizeof *OPENING };

bool pg_styles_have_opened(const pg_styles *self) { return self->wholes >= OPENINGS; }

size_t pg_draw_scale(uint64_t *draws, uint64_t most) {
    unsigned doublings = 0;
    while (most >> doublings > 1) doublings++;
    size_t least = (size_t)1 << pg_draw_below(draws, doublings + 1);
    return least + pg_draw_below(draws, pg_min(least, most - least + 1));
}

static bool suits(pg_set_style style, const pg_attempt *attempt) {
    const pg_tuning *tuning = attempt->budget.tuning;
    bool is_monotone = attempt->bounds->crowd->is_monotone;
    bool has_ending = attempt->end < attempt->base->length;
    if (style.ranking == PG_BY_PAIRS)
        return tuning->crowd_near_by_pairs && attempt->bounds->pairs && !has_ending;
    if (style.ranking == PG_FROM_THE_END) return tuning->crowd_near_from_the_end && is_monotone;
    return style.stride == 1 || (is_monotone && style.stride <= tuning->crowd_near_most_stride);
}

/* A value from half of this one to twice it. */
static unsigned nudged(pg_styles *self, unsigned value, uint64_t most) {
    unsigned change = (unsigned)pg_draw_below(&self->draws, value) + 1;
    if (pg_draw_below(&self->draws, 2)) return (unsigned)pg_min(value + change, most);
    return (unsigned)pg_max(value - (change + 1) / 2, 1);
}

static pg_set_style draw_fresh(pg_styles *self, const pg_tuning *tuning, pg_set_ranking ranking) {
    pg_set_style style = {ranking, 1, 1};
    style.power =
        (unsigned)pg_draw_scale(&self->draws, pg_max(tuning->crowd_near_most_power / 2, 1));
    if (ranking == PG_BY_DISTANCES)
        style.stride =
            (unsigned)pg_draw_scale(&self->draws, pg_max(tuning->crowd_near_most_stride / 4, 1));
    return style;
}

/* A rival to the champion: a fresh style of any ranking, or the champion with other settings. Only
 * a ranking by distances has settings. */
static pg_set_style draw_rival(pg_styles *self, const pg_attempt *attempt) {
    enum { POWER = PG_SET_RANKINGS, BOTH = POWER + 2, STRIDE = BOTH + 1, CHOICES = STRIDE + 2 };
    const pg_tuning *tuning = attempt->budget.tuning;
    bool has_settings = self->champion.ranking == PG_BY_DISTANCES;
    for (;;) {
        pg_set_style style = self->champion;
        size_t choice = pg_draw_below(&self->draws, has_settings ? CHOICES : POWER);
        if (choice < POWER) style = draw_fresh(self, tuning, (pg_set_ranking)choice);
        if (choice >= POWER && choice < STRIDE)
            style.power = nudged(self, style.power, tuning->crowd_near_most_power);
        if (choice >= BOTH)
            style.stride = nudged(self, style.stride, tuning->crowd_near_most_stride);
        if (suits(style, attempt)) return style;
    }
}

pg_set_style pg_style_for_whole(pg_styles *self, const pg_attempt *attempt) {
    enum { FROM_THE_LIST, RIVAL, CHAMPION, ROLES };
    size_t role = pg_styles_have_opened(self) ? self->wholes % ROLES : FROM_THE_LIST;
    self->wholes++;
    pg_set_style style = self->champion;
    if (role == FROM_THE_LIST) style = OPENING[self->openings++ % OPENINGS];
    return role == RIVAL || !suits(style, attempt) ? draw_rival(self, attempt) : style;
}

pg_set_style pg_style_for_stretch(pg_styles *self, const pg_attempt *attempt) {
    pg_set_style style = draw_rival(self, attempt);
    size_t longest_stride = (attempt->end - attempt->begin) / 8 + 1;
    style.stride =
        (unsigned)pg_draw_scale(&self->draws, pg_min(self->champion.stride, longest_stride));
    if (style.ranking != PG_BY_DISTANCES || !suits(style, attempt)) style.stride = 1;
    return style;
}
