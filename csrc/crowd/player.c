#include "crowd/player.h"

#include <string.h>

#include "base/links.h"

bool pg_string_reserve(pg_budget *budget, pg_string *self, size_t more) {
    self->memory.length = self->length / sizeof(uint64_t);
    if (!pg_list_reserve(budget, &self->memory, more / sizeof(uint64_t) + 2)) return false;
    self->keys = (uint8_t *)self->memory.at;
    return true;
}

bool pg_string_append(pg_budget *budget, pg_string *self, const uint8_t *keys, size_t length) {
    if (!pg_string_reserve(budget, self, length)) return false;
    if (length) memcpy(self->keys + self->length, keys, length);
    self->length += length;
    return true;
}

bool pg_string_append_links(pg_budget *budget, pg_string *self, const uint64_t *links,
                            size_t index) {
    size_t length = pg_count_links(links, index);
    if (!pg_string_reserve(budget, self, length)) return false;
    pg_read_links(links, index, self->keys + self->length, length);
    self->length += length;
    return true;
}

bool pg_player_open(pg_budget *budget, pg_player *self, const pg_crowd *crowd) {
    *self = (pg_player){budget, .set = pg_alloc(budget, crowd->count, sizeof *self->set)};
    if (!self->set || !pg_stepper_open(budget, &self->stepper, crowd)) return false;
    pg_player_restart(self);
    return true;
}

void pg_player_restart(pg_player *self) {
    const pg_crowd *crowd = self->stepper.crowd;
    memcpy(self->set, crowd->first, crowd->count * sizeof *self->set);
    self->count = crowd->count;
}

bool pg_player_press(pg_player *self, const uint8_t *keys, size_t length) {
    for (size_t at = 0; at < length; at++) {
        self->count = pg_step_set(&self->stepper, self->set, self->count, keys[at], self->set);
        if (!self->count || !pg_tick(self->budget, 2 * self->count)) return false;
    }
    return true;
}
