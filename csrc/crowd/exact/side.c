#include "crowd/exact/side.h"

#include <string.h>

#include "base/bits.h"
#include "base/links.h"
#include "base/select.h"
#include "crowd/exact/join.h"

static bool append(pg_budget *budget, pg_list *list, pg_family sets) {
    size_t words = sets.count * sets.words;
    if (!pg_list_reserve(budget, list, words + 1)) return false;
    memcpy(list->at + list->length, sets.at, words * sizeof *sets.at);
    list->length += words;
    return true;
}

static bool end_level(pg_side *self) {
    return pg_list_push(self->budget, &self->level_ends, self->sets.length / self->words);
}

/* An empty set after the last, or NULL if the budget fails. */
static uint64_t *new_set(pg_side *self) {
    if (!pg_list_reserve(self->budget, &self->sets, self->words)) return NULL;
    uint64_t *set = self->sets.at + self->sets.length;
    self->sets.length += self->words;
    return memset(set, 0, self->words * sizeof *set);
}

static bool add_first_set(pg_side *self, const pg_crowd *crowd) {
    uint64_t *set = new_set(self);
    if (!set) return false;
    for (size_t i = 0; i < crowd->count; i++) pg_add(set, crowd->first[i]);
    return pg_list_push(self->budget, &self->links, 0);
}

static bool add_goals(pg_side *self) {
    uint64_t *set = new_set(self);
    if (!set) return false;
    for (uint32_t state = PG_HOME; state < self->graph->states; state++)
        if (self->graph->is_goal[state]) pg_add(set, state);
    return true;
}

/* All can meet only on a cell that the first flock reaches, and there is a set for each of those.
 */
static bool add_meeting_places(pg_side *self, const pg_crowd *crowd) {
    uint32_t others = crowd->flock_ends[1];
    uint32_t states = crowd->graph.states;
    for (uint32_t place = PG_FIRST_STATE; place < others; place++) {
        uint64_t *set = new_set(self);
        if (!set || !pg_tick(self->budget, self->words + states - others)) return false;
        pg_add(set, place);
        for (uint32_t other = others; other < states; other++)
            if (crowd->cells[other] == crowd->cells[place]) pg_add(set, other);
    }
    return true;
}

static bool add_level_zero(pg_side *self, const pg_crowd *crowd) {
    if (self->way == PG_FORWARD) return add_first_set(self, crowd);
    return crowd->finish == PG_MEET ? add_meeting_places(self, crowd) : add_goals(self);
}

bool pg_side_open(pg_budget *budget, pg_side *self, const pg_crowd *crowd, pg_way way) {
    *self = (pg_side){budget, &crowd->graph, way, .words = (crowd->graph.states + 63) / 64};
    return end_level(self) && add_level_zero(self, crowd) && end_level(self) &&
           append(budget, &self->antichain, pg_side_last(self));
}

void pg_side_drop(pg_side *self, const uint8_t *flags) {
    pg_family last = pg_side_last(self);
    size_t begin = (size_t)self->level_ends.at[pg_side_depth(self)];
    size_t end = begin + pg_drop_flagged(last, flags);
    self->level_ends.at[self->level_ends.length - 1] = end;
    self->sets.length = end * self->words;
    if (self->way == PG_BACKWARD) return;
    pg_drop_flagged((pg_family){self->links.at + begin, last.count, 1}, flags);
    self->links.length = end;
}

void pg_side_retreat(pg_side *self, size_t depth) {
    assert(self->way == PG_BACKWARD);
    self->level_ends.length = depth + 2;
    self->sets.length = (size_t)self->level_ends.at[depth + 1] * self->words;
}

static bool link_to_parents(pg_side *self) {
    const uint64_t *ends = self->level_ends.at + pg_side_depth(self);
    if (!pg_list_reserve(self->budget, &self->links, pg_side_last(self).count)) return false;
    for (uint64_t parent = ends[-1]; parent < ends[0]; parent++)
        for (size_t key = 0; key < self->graph->keys; key++)
            self->links.at[self->links.length++] = pg_link((size_t)parent, key);
    return true;
}

/* Leaves only the relevant states in a set, and tells whether there is one. */
static bool trim(uint64_t *set, const uint64_t *relevant, size_t words) {
    uint64_t any = 0;
    for (size_t word = 0; word < words; word++) {
        set[word] &= relevant[word];
        any |= set[word];
    }
    return any;
}

bool pg_side_expand(pg_side *self, const uint64_t *relevant) {
    pg_budget *budget = self->budget;
    size_t count = pg_side_last(self).count * self->graph->keys;
    uint8_t *is_useless = pg_alloc(budget, count, 1);
    if (!is_useless || !pg_list_reserve(budget, &self->sets, count * self->words)) return false;
    pg_family level = pg_side_last(self);
    level.at = memcpy(self->sets.at + self->sets.length, level.at,
                      level.count * self->words * sizeof *level.at);
    if (!pg_press_all_keys(budget, self->graph, self->way, &level)) return false;
    self->sets.length += count * self->words;
    if (!end_level(self) || (self->way == PG_FORWARD && !link_to_parents(self))) return false;
    for (size_t index = 0; index < count; index++) {
        uint64_t *set = pg_family_set(level, index);
        is_useless[index] =
            self->way == PG_FORWARD ? pg_has(set, PG_NOWHERE) : !trim(set, relevant, self->words);
    }
    if (!pg_flag_repeats(budget, level, is_useless)) return false;
    pg_side_drop(self, is_useless);
    pg_free(budget, is_useless);
    return pg_tick(budget, 128 + 2 * count * self->words);
}

/* Flags each of the `sets` that one of the `rivals` subsumes. */
static bool flag_subsumed(const pg_side *self, pg_family sets, pg_family rivals,
                          bool rival_comes_first, uint8_t *flags) {
    if (self->way == PG_BACKWARD)
        return pg_join_run(self->budget, &(pg_join){sets, rivals, .part_flags = flags});
    return pg_join_run(self->budget, &(pg_join){rivals, sets, .whole_flags = flags,
                                                .part_comes_first = rival_comes_first});
}

bool pg_side_subsume(pg_side *self) {
    pg_budget *budget = self->budget;
    size_t old_count = pg_side_antichain(self).count;
    if (!append(budget, &self->antichain, pg_side_last(self))) return false;
    pg_family all = pg_side_antichain(self);
    pg_family old = pg_family_slice(all, 0, old_count);
    pg_family fresh = pg_family_slice(all, old_count, all.count - old_count);
    uint8_t *flags = pg_alloc_zeroed(budget, all.count, 1);
    if (!flags || !flag_subsumed(self, fresh, all, true, flags + old_count)) return false;
    pg_side_drop(self, flags + old_count);
    if (!flag_subsumed(self, old, pg_side_last(self), false, flags)) return false;
    self->antichain.length = pg_drop_flagged(all, flags) * self->words;
    pg_free(budget, flags);
    return pg_tick(budget, 128 + all.count * self->words);
}

bool pg_side_keep_largest(pg_side *self, const uint64_t *relevant, size_t most) {
    pg_budget *budget = self->budget;
    pg_family last = pg_side_last(self);
    if (last.count <= most) return true;
    uint64_t *scores = pg_alloc(budget, last.count, sizeof *scores);
    uint32_t *sizes = pg_alloc(budget, last.count, sizeof *sizes);
    uint8_t *is_small = pg_alloc(budget, last.count, 1);
    if (pg_failed(budget)) return false;
    pg_count_states(budget, last, relevant, sizes);
    for (size_t index = 0; index < last.count; index++) scores[index] = UINT32_MAX - sizes[index];
    pg_cutoff cutoff = pg_cutoff_of(scores, last.count, most);
    for (size_t index = 0; index < last.count; index++)
        is_small[index] = !pg_makes_cut(&cutoff, UINT32_MAX - sizes[index]);
    pg_side_drop(self, is_small);
    pg_free_since(budget, scores);
    return pg_tick(budget, last.count * (12 + 2 * self->words));
}
