/* A string of keys as it is made, and a crowd that plays one. */
#ifndef PG_PLAYER_H
#define PG_PLAYER_H

#include "crowd/space.h"

/* All zeros is an empty one. */
typedef struct {
    uint8_t *keys;
    size_t length;
    pg_list memory; /* that the keys are in */
} pg_string;

/* These four return false if the budget fails. After the first, `more` keys fit. */
bool pg_string_reserve(pg_budget *budget, pg_string *self, size_t more);
bool pg_string_append(pg_budget *budget, pg_string *self, const uint8_t *keys, size_t length);
/* Appends the keys that lead to the position at `index`; see pg_count_links. */
bool pg_string_append_links(pg_budget *budget, pg_string *self, const uint64_t *links,
                            size_t index);

PG_INLINE bool pg_string_push(pg_budget *budget, pg_string *self, size_t key) {
    return pg_string_append(budget, self, &(uint8_t){(uint8_t)key}, 1);
}

/* The set that the keys so far have made of a crowd's first. */
typedef struct {
    pg_budget *budget;
    pg_stepper stepper;
    uint32_t *set;
    size_t count; /* of `set`, or 0 once a key has lost */
} pg_player;

/* It begins on the first set. False if the budget fails. */
bool pg_player_open(pg_budget *budget, pg_player *self, const pg_crowd *crowd);
void pg_player_restart(pg_player *self);

/* False if a key loses, or if the budget fails. */
bool pg_player_press(pg_player *self, const uint8_t *keys, size_t length);

PG_INLINE bool pg_player_has_finished(const pg_player *self) {
    return self->count && pg_set_has_finished(&self->stepper, self->set, self->count);
}

#endif
