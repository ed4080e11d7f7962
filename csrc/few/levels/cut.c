#include "few/levels/cut.h"

/* What it takes to cut one walker's table. */
typedef struct {
    pg_budget *budget;
    const pg_dead_ends *ends;
    uint32_t depth;
    uint32_t plain, stubs; /* how many states of each kind are kept */
    uint32_t *stand_ins;
    /* For each real state, what lies behind it: SOMETHING, and a bit for each key that falls. */
    uint8_t *behind;
    bool may_fall;
} cutter;

enum { SOMETHING = 1 << PG_DIRECTIONS };

static bool is_stub(const cutter *self, uint32_t state) {
    return self->ends->depth[state] == self->depth && self->behind[state];
}

/* Looks behind the stubs, from the deepest states up, and counts the states that are kept. */
static bool survey(cutter *self) {
    const pg_dead_ends *ends = self->ends;
    self->behind = pg_alloc_zeroed(self->budget, ends->table->states, 1);
    if (!self->behind) return false;
    for (uint32_t at = ends->count; at-- > 0;) {
        uint32_t state = ends->order[at];
        if (at % 1024 == 0 && !pg_tick(self->budget, 4096)) return false;
        if (is_stub(self, state)) {
            self->stubs++;
            self->may_fall |= self->behind[state] != SOMETHING;
        } else if (ends->depth[state] <= self->depth) {
            self->plain++;
        } else {
            unsigned found = SOMETHING | self->behind[state];
            for (size_t key = 0; key < ends->keys; key++)
                found |= (unsigned)(ends->table->next[state * ends->keys + key] == ends->order[0])
                         << key;
            self->behind[ends->parent[state]] |= (uint8_t)found;
        }
    }
    return true;
}

/* The kept states stay in their order, so that near ones still have near numbers. */
static bool number_states(cutter *self, pg_cut_table *cut) {
    const pg_dead_ends *ends = self->ends;
    uint32_t *stand_ins = pg_alloc(self->budget, ends->table->states, sizeof *stand_ins);
    if (!stand_ins) return false;
    self->stand_ins = stand_ins;
    *cut = (pg_cut_table){.stand_ins = stand_ins,
                          .first_stub = self->plain,
                          .forms = self->may_fall ? PG_FORMS : PG_FALLING_FORM};
    uint32_t next_plain = 0, next_stub = cut->first_stub;
    for (uint32_t state = 0; state < ends->table->states; state++) {
        if (is_stub(self, state)) {
            stand_ins[state] = next_stub;
            next_stub += cut->forms;
        } else {
            stand_ins[state] = ends->depth[state] <= self->depth ? next_plain++ : PG_LOST;
        }
    }
    for (uint32_t at = 0; at < ends->count; at++) {
        uint32_t state = ends->order[at];
        if (ends->depth[state] > self->depth) stand_ins[state] = stand_ins[ends->parent[state]];
        if (at % 1024 == 0 && !pg_tick(self->budget, 2048)) return false;
    }
    return true;
}

/* Where a key takes one form of a kept state. */
static uint32_t move_of(const cutter *self, uint32_t state, uint32_t form, size_t key) {
    const pg_dead_ends *ends = self->ends;
    uint32_t here = self->stand_ins[state];
    if (form == PG_FALLING_FORM)
        return self->behind[state] >> key & 1 ? self->stand_ins[ends->order[0]] : PG_LOST;
    uint32_t real = ends->table->next[state * ends->keys + key];
    uint32_t there = real == PG_LOST ? PG_LOST : self->stand_ins[real];
    if (there == PG_LOST && is_stub(self, state)) there = here;
    if (form == PG_OWN_FORM) return there;
    return there == here ? PG_LOST : here;
}

static bool build_table(cutter *self, pg_cut_table *cut, pg_table *table) {
    const pg_dead_ends *ends = self->ends;
    table->states = self->plain + self->stubs * cut->forms;
    table->next = pg_alloc(self->budget, table->states, ends->keys * sizeof *table->next);
    table->is_goal = pg_alloc(self->budget, table->states, 1);
    uint32_t *to_go = pg_alloc(self->budget, table->states, sizeof *to_go);
    if (!table->next || !table->is_goal || !to_go) return false;
    cut->to_go = to_go;
    for (uint32_t state = 0; state < ends->table->states; state++) {
        if (state % 1024 == 0 && !pg_tick(self->budget, 2048)) return false;
        if (ends->depth[state] > self->depth) continue;
        uint32_t first = self->stand_ins[state];
        for (uint32_t row = first; row < pg_end_of_forms(cut, first); row++) {
            table->is_goal[row] = ends->table->is_goal[state];
            to_go[row] = ends->to_go[state];
            for (size_t key = 0; key < ends->keys; key++)
                table->next[row * ends->keys + key] = move_of(self, state, row - first, key);
        }
    }
    return true;
}

/* The distances were measured as if each stub had only its own form. A way that takes a falling
 * form has at least one key more than the way from the first state. */
static void allow_for_falls(const pg_bounds *bounds, size_t walker) {
    uint32_t *distance = bounds->solo[walker].distance;
    uint32_t by_a_fall = distance[bounds->space->first[walker]] + 1;
    for (uint32_t state = 0; state < bounds->space->tables[walker].states; state++)
        distance[state] = (uint32_t)pg_min(distance[state], by_a_fall);
}

/* Whether enough positions go, and each cut table has room for the forms of its stubs. */
static bool pays(const pg_tuning *tuning, const cutter *cutters) {
    uint64_t positions = 1, kept = 1;
    for (const cutter *one = cutters; one < cutters + 2; one++) {
        if (one->plain + (uint64_t)PG_FORMS * one->stubs > PG_MAX_CELLS) return false;
        positions *= one->ends->count;
        kept *= one->plain + one->stubs;
    }
    return kept < positions && 100 * kept <= tuning->cut_kept_percent * positions;
}

bool pg_cut_dead_ends(pg_budget *budget, const pg_bounds *real, const pg_dead_ends *ends,
                      uint32_t depth, pg_cut *cut) {
    assert(depth > 0 && depth < PG_FAR);
    cutter cutters[2];
    cut->bounds = real;
    for (size_t i = 0; i < 2; i++) {
        cut->tables[i] = (pg_cut_table){NULL, ends[i].to_go, ends[i].table->states, 1};
        cutters[i] = (cutter){.budget = budget, .ends = &ends[i], .depth = depth};
        if (!survey(&cutters[i])) return false;
    }
    if (!pays(budget->tuning, cutters)) return true;

    pg_space *space = pg_alloc_zeroed(budget, 1, sizeof *space + 2 * sizeof(pg_table));
    if (!space) return false;
    space->count = 2;
    space->keys = real->space->keys;
    space->traits = real->space->traits;
    space->finish = PG_GOALS;
    for (size_t i = 0; i < 2; i++) {
        if (!number_states(&cutters[i], &cut->tables[i]) ||
            !build_table(&cutters[i], &cut->tables[i], &space->tables[i]))
            return false;
        space->tables[i].flock = i;
        space->first[i] = cutters[i].stand_ins[real->space->first[i]];
    }
    cut->bounds = pg_bounds_build(budget, space);
    if (!cut->bounds) return false;
    for (size_t i = 0; i < 2; i++)
        if (cutters[i].may_fall) allow_for_falls(cut->bounds, i);
    return true;
}
