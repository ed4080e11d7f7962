/* Shortens a string by tabu search. It assumes that the crowd is monotone and has goals.
 *
 * A beam must guess what a beginning is worth, and among thousands of small mazes it guesses badly.
 * Here the string is always whole. One key is taken out and one is put in, by turns, each where the
 * walkers who then miss their goals weigh least. A walker gains weight for as long as it misses, so
 * the search does not settle in a string that fails a stubborn few.
 *
 * Only walkers who have missed are followed, in panels. When all of those arrive, the whole crowd
 * plays the string. Either some who miss get seats, or the next aim is one key shorter. */
#include <string.h>

#include "base/bits.h"
#include "crowd/draw.h"
#include "crowd/near/attempt.h"
#include "crowd/near/panel.h"

enum { MOST_PANELS = 8, MOST_SEATS = MOST_PANELS * PG_SEATS, RECENT = 1 << 15 };
/* This bounds the memory for the arcs. */
enum { MOST_ARCS = 1 << 20 };

/* The key at `at` is taken out, or `key` is put in before it. */
typedef struct {
    size_t at, key;
    enum { NO_CHANGE, TAKE_OUT, PUT_IN } kind;
} edit;

typedef struct {
    pg_attempt *attempt;
    pg_budget *budget;
    pg_arcs arcs;
    pg_panel panels[MOST_PANELS];
    size_t panel_count, seated;
    uint32_t weights[MOST_SEATS];
    uint32_t steps;
    uint32_t last_missed[MOST_SEATS]; /* the step at which each seated walker last missed */
    size_t known_ahead, known_behind; /* the layers up to these are right for the keys */
    uint32_t recent[RECENT]; /* fingerprints of strings met lately, to which no edit may return */
    uint64_t draws;
    size_t length;
    uint8_t keys[];
} tabu_search;

static size_t draw(tabu_search *self, uint64_t choices) {
    return pg_draw_below(&self->draws, choices);
}

static void forget_layers(tabu_search *self) {
    self->known_ahead = 0;
    self->known_behind = 0;
}

/* How many of the keys come after the edit. */
static size_t keys_after(const tabu_search *self, edit change) {
    return self->length - change.at - (change.kind == TAKE_OUT);
}

/* Brings the layers up to date. */
static void follow(tabu_search *self) {
    const pg_arcs *arcs = &self->arcs;
    for (pg_panel *panel = self->panels; panel < self->panels + self->panel_count; panel++) {
        for (size_t at = self->known_ahead; at < self->length; at++)
            pg_panel_forward(panel, arcs, self->keys[at], panel->ahead + at * arcs->places);
        for (size_t at = self->known_behind; at < self->length; at++) {
            pg_seats *layer = panel->behind + at * arcs->places;
            for (size_t place = 0; place < arcs->places; place++)
                layer[arcs->places + place] =
                    pg_panel_back(panel, arcs, self->keys[self->length - 1 - at], place, layer);
        }
    }
    self->budget->work += arcs->press_work * self->panel_count *
                          (2 * self->length - self->known_ahead - self->known_behind);
    self->known_ahead = self->length;
    self->known_behind = self->length;
}

/* The walkers of a panel who would miss their goals after the edit. */
static pg_seats missing(tabu_search *self, const pg_panel *panel, edit change) {
    size_t places = self->arcs.places;
    const pg_seats *ahead = panel->ahead + change.at * places;
    const pg_seats *behind = panel->behind + keys_after(self, change) * places;
    pg_seats mask = {{0}};
    for (size_t place = 0; place < places; place++) {
        pg_seats homeward = change.kind == PUT_IN
                                ? pg_panel_back(panel, &self->arcs, change.key, place, behind)
                                : behind[place];
        pg_seats_add_both(&mask, &ahead[place], &homeward);
    }
    for (size_t word = 0; word < PG_SEAT_WORDS; word++)
        mask.words[word] ^= panel->seated.words[word];
    self->budget->work += 32 + (change.kind == PUT_IN ? self->arcs.press_work : 4 * places);
    return mask;
}

/* What those walkers weigh in all panels. It may stop at any weight above `enough`. */
static uint64_t cost_of(tabu_search *self, edit change, uint64_t enough) {
    uint64_t cost = 0;
    for (size_t panel = 0; panel < self->panel_count && cost <= enough; panel++) {
        pg_seats mask = missing(self, &self->panels[panel], change);
        const uint32_t *weights = self->weights + panel * PG_SEATS;
        for (size_t word = 0; word < PG_SEAT_WORDS && cost <= enough; word++)
            for (uint64_t bits = mask.words[word]; bits; bits &= bits - 1)
                cost += weights[word * 64 + pg_lowest_bit(bits)];
    }
    return cost;
}

/* The hash of the string that the edit would make. */
static uint64_t hash_after(tabu_search *self, edit change) {
    uint64_t sum = 1;
    for (size_t at = 0; at <= self->length; at++) {
        if (at == change.at && change.kind == PUT_IN) sum = sum * 0x9e3779b97f4a7c15 + change.key;
        if (at < self->length && (at != change.at || change.kind != TAKE_OUT))
            sum = sum * 0x9e3779b97f4a7c15 + self->keys[at];
    }
    self->budget->work += 2 * self->length;
    return pg_hash(&sum, 1);
}

/* The high half of a hash tells where it is remembered, and the low half is its fingerprint. */
static uint32_t *memory_of(tabu_search *self, uint64_t hash) {
    return &self->recent[(hash >> 32) % RECENT];
}

/* Within a run of equal keys, all places make the same string, and only the first counts. */
static bool repeats_earlier(const tabu_search *self, edit change) {
    size_t key = change.kind == PUT_IN ? change.key : self->keys[change.at];
    return change.at && self->keys[change.at - 1] == key;
}

static bool is_tabu(tabu_search *self, edit change) {
    uint64_t hash = hash_after(self, change);
    return *memory_of(self, hash) == (uint32_t)hash;
}

/* The cheapest edit of a kind, with ties drawn by lot. It is NO_CHANGE if none is allowed, or if
 * the budget fails. */
static edit choose(tabu_search *self, edit change) {
    edit best = {0};
    uint64_t least = UINT64_MAX;
    uint64_t ties = 0;
    bool puts_in = change.kind == PUT_IN;
    size_t keys = puts_in ? self->arcs.crowd->graph.keys : 1;
    for (change.at = 0; change.at < self->length + puts_in; change.at++)
        for (change.key = 0; change.key < keys; change.key++) {
            if (repeats_earlier(self, change)) continue;
            if (!pg_tick(self->budget, 1)) return (edit){0};
            uint64_t cost = cost_of(self, change, least);
            if (cost > least || is_tabu(self, change)) continue;
            ties = cost < least ? 1 : ties + 1;
            least = cost;
            if (!draw(self, ties)) best = change;
        }
    return best;
}

static void make(tabu_search *self, edit change) {
    uint64_t hash = hash_after(self, change);
    *memory_of(self, hash) = (uint32_t)hash;
    uint8_t *place = self->keys + change.at;
    size_t after = keys_after(self, change);
    if (change.kind == PUT_IN) {
        memmove(place + 1, place, after);
        *place = (uint8_t)change.key;
        self->length++;
    } else {
        memmove(place, place + 1, after);
        self->length--;
    }
    self->known_ahead = change.at;
    self->known_behind = after;
}

/* Adds to the weight of each seated walker who misses, and tells whether there is one. */
static bool weigh(tabu_search *self) {
    bool any = false;
    for (size_t panel = 0; panel < self->panel_count; panel++) {
        pg_seats mask = missing(self, &self->panels[panel], (edit){0});
        for (size_t word = 0; word < PG_SEAT_WORDS; word++)
            for (uint64_t bits = mask.words[word]; bits; bits &= bits - 1) {
                any = true;
                size_t seat = panel * PG_SEATS + word * 64 + pg_lowest_bit(bits);
                self->weights[seat]++;
                self->last_missed[seat] = self->steps;
            }
    }
    return any;
}

/* When the seats are full, the walker who has not missed for the longest gives up its own. */
static bool give_seat(tabu_search *self, uint32_t start) {
    size_t seat = self->seated;
    if (seat < MOST_SEATS) {
        self->seated++;
    } else {
        seat = 0;
        for (size_t other = 1; other < self->seated; other++)
            if (self->last_missed[other] < self->last_missed[seat]) seat = other;
        self->budget->work += self->seated;
    }
    pg_panel *panel = &self->panels[seat / PG_SEATS];
    if (panel == self->panels + self->panel_count) {
        if (!pg_panel_open(self->budget, panel, &self->arcs, self->attempt->base->length))
            return false;
        self->panel_count++;
    }
    self->weights[seat] = 1;
    self->last_missed[seat] = self->steps;
    forget_layers(self);
    return pg_tick(self->budget, pg_panel_seat(panel, &self->arcs, seat % PG_SEATS, start));
}

/* Plays the keys for one walker after another, and seats the first few who miss. True if none does.
 */
static bool all_arrive(tabu_search *self) {
    const pg_crowd *crowd = self->arcs.crowd;
    size_t missed = 0;
    size_t walker = draw(self, crowd->count);
    for (size_t left = crowd->count; left && missed < self->budget->tuning->edit_seated_at_once;
         left--) {
        walker = walker + 1 < crowd->count ? walker + 1 : 0;
        uint32_t state = crowd->first[walker];
        size_t at = 0;
        for (; at < self->length && state >= PG_FIRST_STATE; at++)
            state = pg_key_row(&crowd->graph, self->keys[at])[state];
        if (!pg_tick(self->budget, 16 + 2 * at)) return false;
        if (crowd->graph.is_goal[state]) continue;
        if (!give_seat(self, crowd->first[walker])) return false;
        missed++;
    }
    return !missed;
}

/* Draws new keys for a stretch of the string, so that the search goes on from somewhere else. */
static void shake(tabu_search *self) {
    size_t size = draw(self, self->length + 1);
    size_t begin = draw(self, self->length - size + 1);
    for (size_t at = begin; at < begin + size; at++)
        self->keys[at] = (uint8_t)draw(self, self->arcs.crowd->graph.keys);
    forget_layers(self);
}

/* Old misses count for less and less, or the weights would tell of strings that are long gone. */
static void fade(tabu_search *self) {
    for (size_t seat = 0; seat < self->seated; seat++)
        self->weights[seat] = self->weights[seat] * 3 / 4 + 1;
}

static void keep_string(tabu_search *self) {
    pg_string *string = &self->attempt->string;
    memcpy(string->keys, self->keys, self->length);
    string->length = self->length;
    self->attempt->has_found = true;
}

/* Towards an effort, a step counts as one position for each key of the string. */
static bool may_step(tabu_search *self) {
    return pg_attempt_may_expand(self->attempt, self->length) && pg_tick(self->budget, 64) &&
           !pg_failed(self->budget);
}

static void shorten(tabu_search *self) {
    const pg_attempt *attempt = self->attempt;
    const pg_tuning *tuning = self->budget->tuning;
    size_t aim = self->length - 1;
    uint64_t most_work = attempt->work_per_key * self->length;
    if (attempt->shakes_first) shake(self);
    while (aim >= attempt->shortest && self->budget->work < most_work && may_step(self)) {
        self->steps++;
        if (self->steps % tuning->edit_fading_steps == 0) fade(self);
        follow(self);
        if (weigh(self) || self->length > aim) {
            edit change = choose(self, (edit){.kind = self->length > aim ? TAKE_OUT : PUT_IN});
            if (change.kind == NO_CHANGE) return;
            make(self, change);
        } else if (all_arrive(self)) {
            keep_string(self);
            aim--;
        }
    }
}

/* Beams do as well on a few flocks, and better where the mazes are large and the string is long. */
bool pg_edits_suit(const pg_budget *budget, const pg_crowd *crowd, size_t length) {
    uint64_t places = pg_places_of(crowd);
    return crowd->is_monotone && crowd->finish == PG_GOALS &&
           crowd->flocks >= budget->tuning->edit_fewest_flocks &&
           places * length <= budget->tuning->edit_most_masks &&
           places * places <= MOST_ARCS / crowd->graph.keys;
}

void pg_edits_run(pg_attempt *attempt) {
    pg_budget *budget = &attempt->budget;
    size_t length = attempt->base->length;
    tabu_search *self = pg_alloc_zeroed(budget, 1, sizeof *self + length);
    if (!self || !pg_string_reserve(budget, &attempt->string, length) ||
        !pg_arcs_open(budget, &self->arcs, attempt->bounds->crowd))
        return;
    self->attempt = attempt;
    self->budget = budget;
    self->draws = attempt->seed;
    self->length = length;
    memcpy(self->keys, attempt->base->keys, length);
    shorten(self);
}
