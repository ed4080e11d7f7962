/* From the kept levels to the smallest shortest string.
 *
 * A breadth-first pass goes back from the finish, through visited positions only. At each kept
 * level it drops all that are not in that level, which leaves exactly those on shortest paths; so
 * it never strays far from them, and meets a small part of what the search did. Then the first key
 * that leads one step nearer the finish is the right one, every time. */
#include "levels.h"
#include "store.h"

typedef struct {
    const pg_front *front;
    pg_store left; /* the keys from a position to the finish */
    pg_list level, earlier;
    size_t *depth_of_a; /* the last kept depth at which the level had this a, plus one */
} trace;

static bool note(trace *self, uint64_t code, size_t left, pg_list *list) {
    pg_budget *budget = self->front->budget;
    return pg_store_reserve(budget, &self->left, 1) &&
           (!pg_store_put(&self->left, &code, left, false, 1) || pg_list_push(budget, list, code));
}

static bool note_sources(trace *self, uint64_t code, size_t left) {
    const pg_space *space = self->front->space;
    const pg_table *a = &space->tables[0], *b = &space->tables[1];
    for (size_t key = 0; key < space->keys; key++) {
        const uint32_t *from_a = a->source_start + pg_a_of(code) * space->keys + key;
        const uint32_t *from_b = b->source_start + pg_b_of(code) * space->keys + key;
        for (uint32_t i = from_a[0]; i < from_a[1]; i++) {
            for (uint32_t j = from_b[0]; j < from_b[1]; j++) {
                uint64_t source = pg_code(a->sources[i], b->sources[j]);
                if (pg_pages_has(&self->front->visited, source) &&
                    !note(self, source, left, &self->earlier))
                    return false;
            }
            if (!pg_tick(self->front->budget, 4 + from_b[1] - from_b[0])) return false;
        }
    }
    return true;
}

/* Lists in `earlier` the positions of a kept level that are `left` keys from the finish. */
static bool sift(trace *self, const pg_checkpoint *kept, size_t left) {
    pg_budget *budget = self->front->budget;
    for (size_t at = 0; at < kept->codes.length; at++) {
        uint64_t code = kept->codes.at[at];
        if (left == 0) {
            const uint32_t states[] = {pg_a_of(code), pg_b_of(code)};
            if (pg_finished(self->front->space, states, 2) && !note(self, code, 0, &self->earlier))
                return false;
        } else if (self->depth_of_a[pg_a_of(code)] == kept->depth + 1 &&
                   pg_store_get(&self->left, &code, 1) == left &&
                   !pg_list_push(budget, &self->earlier, code)) {
            return false;
        }
        if (at % 1024 == 0 && !pg_tick(budget, 1024)) return false;
    }
    return true;
}

static void turn(trace *self) {
    pg_list_swap(&self->level, &self->earlier);
    self->earlier.length = 0;
}

static bool pass_back(trace *self, const pg_checkpoint *kept) {
    size_t steps = kept->depth;
    for (size_t depth = steps; depth > 0; depth--) {
        if (kept->depth == depth) {
            for (size_t at = 0; at < self->level.length; at++)
                self->depth_of_a[pg_a_of(self->level.at[at])] = depth + 1;
            for (; kept->depth == depth; kept = kept->earlier)
                if (!sift(self, kept, steps - depth)) return false;
            turn(self);
        }
        for (size_t at = 0; at < self->level.length; at++)
            if (!note_sources(self, self->level.at[at], steps - depth + 1)) return false;
        turn(self);
    }
    return true;
}

bool pg_front_trace(const pg_front *front, const pg_checkpoint *latest, pg_moves *moves) {
    pg_budget *budget = front->budget;
    const pg_space *space = front->space;
    trace self = {.front = front};
    self.depth_of_a = pg_alloc_zeroed(budget, space->tables[0].states, sizeof *self.depth_of_a);
    if (!self.depth_of_a || !pg_store_open(budget, &self.left, 1, 64, true) ||
        !pass_back(&self, latest) || !pg_moves_alloc(budget, moves, latest->depth))
        return false;
    uint32_t from[2] = {space->first[0], space->first[1]}, to[2];
    for (size_t at = 0; at < moves->length; at++) {
        for (moves->keys[at] = 0;; moves->keys[at]++) {
            if (!pg_step(space, from, moves->keys[at], to, 2)) continue;
            uint64_t code = pg_code(to[0], to[1]);
            if (pg_store_get(&self.left, &code, 1) == moves->length - at - 1) break;
        }
        from[0] = to[0];
        from[1] = to[1];
        if (!pg_tick(budget, 16)) return false;
    }
    pg_store_close(budget, &self.left);
    return true;
}
