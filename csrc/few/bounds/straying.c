/* A table has three numbers of keys for each p and q: with both walkers on their paths, with the
 * first astray, and with the second. Each follows from those at p - 1 and q - 1, so the cells of
 * one diagonal can be worked out side by side, in a loop that compilers vectorise. Near numbers
 * differ by only a few keys, so a byte holds enough of each: the number modulo 256. */
#include "few/bounds/straying.h"

enum { ALL_KEYS = (1 << PG_DIRECTIONS) - 1 };

/* One walker's pg_path_keys, with an array for each field. */
typedef struct {
    uint8_t *gate, *holds, *returns;
} key_sets;

/* The numbers of one diagonal, by row. */
typedef struct {
    uint8_t *on, *a_astray, *b_astray;
} diagonal;

typedef struct {
    pg_budget *budget;
    pg_supersequence *bound;
    size_t rows, columns; /* the last p and q */
    key_sets a, b;        /* those of b are in reverse, as a diagonal meets them */
    diagonal latest[3];
    /* The table is made in strips of rows, which stay in the cache. This is the row above one. */
    uint8_t *on_above, *b_astray_above;
} table;

/* `step` is 1, or -1 to list them in reverse. A key that returns also counts as one that holds, so
 * that a walker is never the worse for being further on. That keeps the bound below the truth. */
static bool list_keys(pg_budget *budget, const pg_dead_ends *ends, size_t last, ptrdiff_t step,
                      key_sets *sets) {
    uint8_t *memory = pg_alloc(budget, 3, last + 1);
    if (!memory) return false;
    uint8_t *gate = step > 0 ? memory : memory + last;
    *sets = (key_sets){gate, gate + last + 1, gate + 2 * (last + 1)};
    /* The rows past the first state's only serve for guesses. */
    const pg_path_keys beyond = {ALL_KEYS, ALL_KEYS, ALL_KEYS};
    for (size_t to_go = 0; to_go <= last; to_go++) {
        pg_path_keys keys = to_go <= ends->length ? ends->path[to_go] : beyond;
        ptrdiff_t at = (ptrdiff_t)to_go * step;
        sets->gate[at] = keys.gate;
        sets->holds[at] = keys.holds | keys.returns;
        sets->returns[at] = keys.returns;
    }
    return true;
}

PG_INLINE uint8_t least(uint8_t one, uint8_t other) { return one < other ? one : other; }

/* Works out `count` cells from `row` on, of which the first is at p and q. The arrays of the new
 * diagonal come one by one, since only so can compilers be told that they overlap nothing. */
PG_INLINE void make_cells(const table *self, size_t row, size_t p, size_t q, size_t count,
                          uint8_t *restrict new_on, uint8_t *restrict new_a_astray,
                          uint8_t *restrict new_b_astray) {
    enum { NEVER = 100 };
    const key_sets a = {self->a.gate + p, self->a.holds + p, self->a.returns + p};
    const key_sets b = {self->b.gate - q, self->b.holds - q, self->b.returns - q};
    const diagonal last = self->latest[1];
    const uint8_t *before_last = self->latest[2].on;
    for (size_t at = 0; at < count; at++) {
        size_t here = row + at;
        /* The keys that remain after each kind of move, less those after both have moved on. */
        uint8_t base = before_last[here - 1];
        uint8_t a_on = (uint8_t)(last.on[here - 1] - base);
        uint8_t a_on_b_astray = (uint8_t)(last.b_astray[here - 1] - base);
        uint8_t b_on = (uint8_t)(last.on[here] - base);
        uint8_t b_on_a_astray = (uint8_t)(last.a_astray[here] - base);
        uint8_t a_gate = a.gate[at], a_holds = a.holds[at], a_returns = a.returns[at];
        uint8_t b_gate = b.gate[at], b_holds = b.holds[at], b_returns = b.returns[at];

        uint8_t by_a = a_gate & b_holds ? a_on : a_on_b_astray;
        uint8_t by_b = b_gate & a_holds ? b_on : b_on_a_astray;
        uint8_t on = (uint8_t)(1 + (a_gate & b_gate ? 0 : least(by_a, by_b)));

        /* With one astray, the other may move on, or be held while that one returns. */
        uint8_t if_b_moves = b_gate & a_returns ? b_on : b_on_a_astray;
        uint8_t if_b_is_held = a_returns & b_holds ? on : NEVER;
        uint8_t a_astray = least(if_b_moves, if_b_is_held);
        uint8_t if_a_moves = a_gate & b_returns ? a_on : a_on_b_astray;
        uint8_t if_a_is_held = b_returns & a_holds ? on : NEVER;
        uint8_t b_astray = least(if_a_moves, if_a_is_held);
        /* Or its return leads the other astray. */
        new_on[here] = (uint8_t)(base + on);
        new_a_astray[here] = (uint8_t)(base + 1 + least(a_astray, (uint8_t)(b_astray + 1)));
        new_b_astray[here] = (uint8_t)(base + 1 + least(b_astray, (uint8_t)(a_astray + 1)));
    }
}

#if PG_WITH_AVX2
PG_AVX2 static void make_cells_avx2(const table *self, size_t row, size_t p, size_t q,
                                    size_t count) {
    const diagonal *made = &self->latest[0];
    make_cells(self, row, p, q, count, made->on, made->a_astray, made->b_astray);
}
#endif

static void make_cells_portable(const table *self, size_t row, size_t p, size_t q, size_t count) {
    const diagonal *made = &self->latest[0];
    make_cells(self, row, p, q, count, made->on, made->a_astray, made->b_astray);
}

/* The least number from `at_least` on that has this low byte. So it never passes the true one. */
static uint32_t restore(uint32_t at_least, uint8_t low_byte) {
    return at_least + (uint8_t)(low_byte - at_least);
}

/* Raises the entries of the bound that lie on a diagonal, in the rows from `first` up to `end`.
 * `on` begins with the row `above`, and `sum` is p + q. */
static void keep(pg_supersequence *bound, const uint8_t *on, size_t above, size_t first, size_t end,
                 size_t sum) {
    size_t side = (size_t)1 << bound->shift;
    for (size_t p = (first + side - 1) & (0 - side); sum % side == 0 && p < end; p += side) {
        uint32_t *entry = pg_supersequence_entry(bound, (uint32_t)p, (uint32_t)(sum - p));
        *entry = restore((uint32_t)pg_max(entry[0], entry[-1]), on[p - above]);
    }
    uint32_t p = bound->to_go[0], q = bound->to_go[1];
    if (sum != (size_t)p + q || p < first || p >= end) return;
    uint64_t at_least = pg_max(bound->at_first, *pg_supersequence_entry(bound, p, q));
    bound->at_first = restore((uint32_t)at_least, on[p - above]);
}

/* Makes the `height` rows that follow the row `above`. A walker that is home is taken to wait. */
static bool make_strip(table *self, size_t above, size_t height) {
    void (*make)(const table *, size_t, size_t, size_t, size_t) = make_cells_portable;
#if PG_WITH_AVX2
    if (pg_use_avx2(self->budget)) make = make_cells_avx2;
#endif
    for (size_t sum = 0; sum <= height + self->columns; sum++) {
        diagonal made = self->latest[2];
        self->latest[2] = self->latest[1];
        self->latest[1] = self->latest[0];
        self->latest[0] = made;
        if (sum <= self->columns) {
            made.on[0] = self->on_above[sum];
            made.b_astray[0] = self->b_astray_above[sum];
        }
        if (sum <= height) {
            made.on[sum] = (uint8_t)(above + sum);
            made.a_astray[sum] = (uint8_t)(above + sum + 1);
        }
        size_t first = sum > self->columns ? sum - self->columns : 1;
        size_t end = (size_t)pg_min(height + 1, sum);
        if (first >= end) continue;
        make(self, first, above + first, sum - first, end - first);
        keep(self->bound, made.on, above, above + first, above + end, above + sum);
        if (end > height) {
            self->on_above[sum - height] = made.on[height];
            self->b_astray_above[sum - height] = made.b_astray[height];
        }
        if (!pg_tick(self->budget, 8 + (end - first) / 8)) return false;
    }
    return true;
}

bool pg_add_straying(pg_budget *budget, const pg_dead_ends *ends, pg_supersequence *bound) {
    table self = {.budget = budget, .bound = bound};
    self.rows = (bound->rows - 1) << bound->shift;
    self.columns = (bound->columns - 1) << bound->shift;
    size_t height = (size_t)pg_min(budget->tuning->straying_strip_rows, self.rows);
    self.on_above = pg_alloc(budget, 2, self.columns + 1);
    uint8_t *room = pg_alloc(budget, 3, 3 * (height + 1));
    if (!self.on_above || !room || !list_keys(budget, &ends[0], self.rows, 1, &self.a) ||
        !list_keys(budget, &ends[1], self.columns, -1, &self.b))
        return false;
    self.b_astray_above = self.on_above + self.columns + 1;
    for (size_t q = 0; q <= self.columns; q++) {
        self.on_above[q] = (uint8_t)q;
        self.b_astray_above[q] = (uint8_t)(q + 1);
    }
    for (size_t i = 0; i < 3; i++, room += 3 * (height + 1))
        self.latest[i] = (diagonal){room, room + height + 1, room + 2 * (height + 1)};
    for (size_t above = 0; above < self.rows; above += height)
        if (!make_strip(&self, above, (size_t)pg_min(height, self.rows - above))) return false;
    pg_free_since(budget, self.on_above);
    pg_prove(budget, bound->at_first);
    return true;
}
