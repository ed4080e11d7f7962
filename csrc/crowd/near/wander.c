/* Presses random keys until the crowd finishes. That often works where no ranking shows the way, as
 * on a tilt board, and even a very long string is a start for the other attempts.
 *
 * A walk may fall into a part of the space that has no finish, and nothing tells how long a good
 * one must be. So it begins afresh after a number of keys that is drawn by lot. */
#include "crowd/draw.h"
#include "crowd/near/attempt.h"
#include "crowd/near/styles.h"

typedef struct {
    pg_attempt *attempt;
    pg_player player;
    uint32_t *spare; /* room for a set */
    uint64_t draws;
} wanderer;

static uint64_t press_work(size_t count) { return 16 + 4 * (uint64_t)count; }

/* Presses some key that does not lose. False if there is none, or if the budget fails. */
static bool press_any_key(wanderer *self) {
    pg_player *player = &self->player;
    size_t keys = player->stepper.crowd->graph.keys;
    size_t first = pg_draw_below(&self->draws, keys);
    for (size_t tried = 0; tried < keys; tried++) {
        size_t key = (first + tried) % keys;
        if (!pg_tick(player->budget, (size_t)press_work(player->count))) return false;
        size_t count = pg_step_set(&player->stepper, player->set, player->count, key, self->spare);
        if (!count) continue;
        uint32_t *old = player->set;
        player->set = self->spare;
        player->count = count;
        self->spare = old;
        return pg_string_push(player->budget, &self->attempt->string, key);
    }
    return false;
}

static bool walk(wanderer *self, size_t longest) {
    pg_player_restart(&self->player);
    self->attempt->string.length = 0;
    while (self->attempt->string.length < longest) {
        /* To expand a position is to press every key once. */
        bool counts = self->attempt->string.length % self->player.stepper.crowd->graph.keys == 0;
        if (!pg_attempt_may_expand(self->attempt, counts) || !press_any_key(self)) return false;
        if (pg_player_has_finished(&self->player)) return true;
    }
    return false;
}

void pg_wander(pg_attempt *attempt) {
    pg_budget *budget = &attempt->budget;
    const pg_crowd *crowd = attempt->bounds->crowd;
    wanderer self = {attempt, .draws = attempt->seed};
    self.spare = pg_alloc(budget, crowd->count, sizeof *self.spare);
    if (!self.spare || !pg_player_open(budget, &self.player, crowd)) return;
    uint64_t most_keys = attempt->work / press_work(crowd->count) + 1;
    while (!attempt->has_found && budget->work < attempt->work && !pg_failed(budget))
        attempt->has_found = walk(&self, pg_draw_scale(&self.draws, most_keys));
}
