/* The sweep: bit-parallel dynamic programming for two penguins, which handles all cells of one of
 * them at once.
 *
 * One penguin leads and the other follows. Let wins(a, t) be the set of the follower's cells from
 * which exactly t keys can finish, with the leader on a. It is the union, over the four keys, of
 * wins(where the key takes the leader, t - 1) moved one step back, which is a few instructions.
 *
 * The sets are made in layers. Let D be the length of the leader's shortest path, and f(a) the keys
 * that it needs to get from its first cell to a. A string that uses wins(a, t) has at least
 * f(a) + t keys, so that set belongs to layer f(a) + t - D, and layers 0 to L settle whether D + L
 * keys can finish. A cell's detour is how much longer than D the shortest path through it is, which
 * on a grid is an even number. The cell joins the search at the layer of its detour, and is then
 * active, with one set in that layer and in each later one:
 *
 *     layer 0   the cells of the leader's shortest paths
 *     layer 1   the cells of the leader's shortest paths
 *     layer 2   the cells of the leader's shortest paths | those that cost two keys more
 *
 * A set of layer L is made from four others, its inputs, one for each key. The input is in layer
 * L if the key takes the leader away from its first cell, in L - 1 if the leader is blocked, and in
 * L - 2 if it steps back. This is why steps must go to neighbours and be reversible: a key then
 * changes f by one at most, so there is no other case.
 *
 * The first layer in which wins(first cell) holds the follower's first cell gives the shortest
 * length, and the sets then say which key is the smallest that still wins, step by step.
 *
 * This file is compiled once for each kind of vector: see base/vector.h. */
#include "few/method.h"
#include "few/sweep/roll.h"

enum { MOST_LAYERS = 256 };

/* An input says where a set lies: its place in a layer, and its way, which picks one of three
 * layers (see roll.h). In the small layout the layers have one size and follow one another, so a
 * input is a plain offset. Wide layers have room only for the cells met so far, so a wide input
 * keeps its way in these low bits. */
enum { WAY_BITS = 3 };

typedef struct {
    side sides[2], *leader, *follower;
    roll roll;
    uint8_t *room, *room_end; /* for more layers */
    size_t allocated;
    uint8_t *layers[MOST_LAYERS + 2]; /* from layer -2 on */
} sweep;

/* The set of an input, among `layers`, which begin two before the active cell's own. */
PG_INLINE const uint8_t *set_of(uint8_t *const *layers, uint32_t input, bool small) {
    return small ? layers[0] + input : layers[input & WAY_BITS] + (input & ~(uint32_t)WAY_BITS);
}

/* Makes the set of the active cell that has this entry in the roll's order.
 *
 * A newly active cell has no key to spare in its first layer, so it can only step nearer the goal.
 * In its second, which is odd, it can also be blocked. The sets of its other inputs do not exist
 * yet, and a mask of zero puts the empty set in their place. */
PG_VECTOR_INLINE void make_set(const side *follower, const vector *moves, uint8_t *const *layers,
                               const recipe *recipes, uint32_t joined, bool is_new, bool is_odd,
                               bool small) {
    size_t number = joined >> 8;
    const recipe *from = &recipes[number];
    const uint32_t *counted = WHOLE_LANES[(is_odd ? ~joined >> 4 : joined) & 15];
    const size_t bytes = bytes_of(follower, small);
    const uint8_t *after[PG_DIRECTIONS];
    PG_UNROLLED
    for (unsigned d = 0; d < PG_DIRECTIONS; d++)
        after[d] = set_of(layers, from->input[d] & (is_new ? counted[d] : ~0U), small);
    uint8_t *set = layers[2] + number * bytes;
    /* A small set is stored only when it is whole, so that no input need be read twice. */
    vector parts[SMALL_VECTORS];
    for (size_t i = 0; small && i < SMALL_VECTORS; i++)
        parts[i] = step_back(&follower->shape, after, moves + i * PG_DIRECTIONS, i * VECTOR, true);
    for (size_t i = 0; small && i < SMALL_VECTORS; i++) vec_store(set + i * VECTOR, parts[i]);
    for (size_t at = 0; !small && at < bytes; at += VECTOR) {
        vector part[PG_DIRECTIONS];
        PG_UNROLLED
        for (unsigned d = 0; d < PG_DIRECTIONS; d++)
            part[d] = vec_load(follower->moves + d * bytes + at);
        vector wins = step_back(&follower->shape, after, part, at, false);
        vec_store(set + at, vec_without(wins, vec_load(follower->losing + at)));
    }
}

/* Makes the sets of `count` layers for the active cells that joined from `first` to `end`. Later
 * ones go first, since a step away leads to one of them. Along a corridor each set waits for the
 * one before it, and making two layers side by side gives the processor something to do meanwhile.
 * The second stays one cell behind, so that it need not wait for the first. */
PG_VECTOR_INLINE void fill(const sweep *self, size_t layer, size_t count, size_t first, size_t end,
                           bool are_new, bool small) {
    const side follower = *self->follower;
    const recipe *recipes = self->roll.recipes;
    uint8_t *const layers[] = {self->layers[layer], self->layers[layer + 1],
                               self->layers[layer + 2], self->layers[layer + 1 + count]};
    vector moves[SMALL_VECTORS * PG_DIRECTIONS];
    for (size_t i = 0; small && i < (size_t)SMALL_VECTORS * PG_DIRECTIONS; i++)
        moves[i % SMALL_VECTORS * PG_DIRECTIONS + i / SMALL_VECTORS] =
            vec_load(follower.moves + i * VECTOR);
    const uint32_t *order = self->roll.order + first;
    size_t cells = end - first;
    if (count == 1) {
        for (size_t at = cells; at-- > 0;)
            make_set(&follower, moves, layers, recipes, order[at], are_new, layer % 2, small);
    } else if (cells > 0) {
        make_set(&follower, moves, layers, recipes, order[cells - 1], are_new, false, small);
        for (size_t at = cells - 1; at > 0; at--) {
            make_set(&follower, moves, layers, recipes, order[at - 1], are_new, false, small);
            make_set(&follower, moves, layers + 1, recipes, order[at], are_new, true, small);
        }
        make_set(&follower, moves, layers + 1, recipes, order[0], are_new, true, small);
    }
}

/* Gives the two layers from `index` on their memory. PG_FOUND if it could. */
PG_VECTOR_INLINE pg_result add_layers(pg_budget *budget, sweep *self, size_t index, bool small) {
    size_t bytes = bytes_of(self->follower, small), margin = margin_of(&self->follower->shape);
    size_t size = small ? self->roll.way_unit : self->roll.met * bytes;
    if (2 * size > (size_t)(self->room_end - self->room)) {
        size_t most = (size_t)budget->tuning->sweep_bytes;
        size_t block =
            pg_max(budget->tuning->sweep_first_bytes, pg_max(4 * size, 3 * self->allocated));
        /* Small layers must follow one another, so they get all their memory at once. */
        if (small) block = most;
        block = pg_min(block, pg_min(most - self->allocated, pg_room(budget) / 2));
        if (block < 2 * size + 2 * margin + PG_CACHE_LINE || (small && index)) return PG_DECLINED;
        uint8_t *memory = pg_alloc(budget, block, 1);
        if (!memory) return PG_FAILED;
        self->allocated += block;
        self->room = pg_aligned(memory + margin);
        self->room_end = memory + block - margin;
    }
    for (size_t at = index; at < index + 2; at++) {
        memset(self->room, 0, bytes); /* The set with the number 0 is empty. */
        self->layers[at] = self->room;
        self->room += size;
    }
    return PG_FOUND;
}

/* Follows the smallest key that still wins, from the first cells in that layer. */
PG_VECTOR_INLINE void read_keys(const sweep *self, size_t layer, uint8_t *keys, size_t length,
                                bool small) {
    const side *follower = self->follower;
    const roll *active = &self->roll;
    uint32_t bytes = (uint32_t)bytes_of(follower, small), bit = follower->first, number = 1;
    /* The keys that remain beyond the leader's distance to its goal. A step nearer uses none of
     * them, a blocked key one, and a step further two. */
    size_t spare = layer;
    int32_t steps[8][PG_DIRECTIONS];
    for (unsigned word = 0; word < (small ? 8 : 1); word++)
        for (unsigned d = 0; d < PG_DIRECTIONS; d++)
            steps[word][d] = step_of(&follower->shape, word, d, small);
    for (size_t at = 0; at < length; at++) {
        uint32_t lanes = active->lanes_by_number[number];
        for (uint8_t key = 0;; key++) {
            assert(key < PG_DIRECTIONS);
            uint32_t d = follower->board->penguin->directions[key];
            uint32_t input = active->recipes[number].input[d];
            size_t cost = 1 - (lanes >> d & 1) + (lanes >> (4 + d) & 1);
            if (cost > spare) continue;
            uint32_t there = bit + ((uint32_t)steps[small ? bit / 64 : 0][d] &
                                    (0 - has_bit(follower->moves + (size_t)d * bytes, bit)));
            if (!has_bit(set_of(self->layers + layer, input, small), there)) continue;
            uint32_t way =
                small ? (uint32_t)(input >= active->way_unit) + (input >= 2 * active->way_unit)
                      : input & WAY_BITS;
            keys[at] = key;
            bit = there;
            number = (input - way * active->way_unit) / bytes;
            layer -= AWAY - way;
            spare -= cost;
            break;
        }
    }
}

/* Chooses the leader, and makes it ready to join. */
PG_VECTOR_INLINE void begin(sweep *self, bool small) {
    /* The penguin with the longer way leads, since its layers begin nearer the answer. */
    bool second_leads = self->sides[1].distance > self->sides[0].distance;
    side *leader = &self->sides[second_leads];
    side *follower = &self->sides[!second_leads];
    self->leader = leader;
    self->follower = follower;
    /* A step into a hole counts as a move, onto a cell that is in no set. */
    if (follower->board->has_holes)
        add_cells(&follower->shape, follower->board->sinks, follower->moves, small);
    flood(leader, false, small);
    self->roll.set_bytes = (uint32_t)follower->shape.bytes;
    self->roll.way_unit = small ? ((uint32_t)leader->board->floor_count + 1) * SMALL_BYTES : 1;
    open_roll(&self->roll, leader, follower, small);
    self->room = NULL;
    self->room_end = NULL;
    self->allocated = 0;
}

/* One block holds all that has a fixed size. NULL if the budget fails. */
PG_INLINE sweep *open_sweep(pg_budget *budget, const pg_board *boards, const layout *shapes,
                            bool small) {
    size_t bytes = pg_max(shapes[0].bytes, shapes[1].bytes);
    size_t margin = pg_max(margin_of(&shapes[0]), margin_of(&shapes[1]));
    /* A tag is 16 times as large as a bit of a set, and so is the margin that the tags need. */
    size_t sets_size = 2 * margin + bytes * 2 * SIDE_SETS;
    size_t tags_size = 16 * bytes + (small ? SMALL_BYTES : 32 * margin);
    size_t cells = pg_max(boards[0].floor_count, boards[1].floor_count) + 1 + PG_DIRECTIONS;
    size_t lists = cells * (sizeof(recipe) + 4 * sizeof(uint32_t) + 1);
    sweep *self = pg_alloc(
        budget, sizeof *self + PG_CACHE_LINE + sets_size + tags_size + 8 * bytes + lists, 1);
    if (!self) return NULL;
    uint8_t *sets = pg_aligned(self + 1);
    memset(sets, 0, sets_size + tags_size);
    for (size_t i = 0; i < 2; i++)
        open_side(&self->sides[i], &boards[i], shapes[i], sets + margin + i * SIDE_SETS * bytes,
                  small);
    roll *active = &self->roll;
    active->tags = (uint16_t *)(void *)(sets + sets_size + (tags_size - 16 * bytes) / 2);
    active->lanes = sets + sets_size + tags_size;
    active->recipes = (recipe *)(void *)(active->lanes + 8 * bytes);
    active->order = (uint32_t *)(void *)(active->recipes + cells);
    active->queue = active->order + cells;
    active->waiting[0] = active->order + 2 * cells;
    active->waiting[1] = active->order + 3 * cells;
    active->lanes_by_number = (uint8_t *)(active->order + 4 * cells);
    return self;
}

PG_VECTOR_INLINE pg_result run(pg_budget *budget, sweep *self, bool small) {
    const side *leader = self->leader, *follower = self->follower;
    size_t bytes = bytes_of(follower, small);
    pg_result room = add_layers(budget, self, 0, small);
    for (size_t layer = 0; room == PG_FOUND && layer < MOST_LAYERS; layer += 2) {
        size_t old = self->roll.joined;
        join(&self->roll, layer, small);
        room = add_layers(budget, self, layer + 2, small);
        if (room != PG_FOUND) break;
        size_t end = self->roll.joined;
        budget->stats.states += 2 * end;
        if (!pg_tick(budget, 8 * end)) return PG_FAILED;
        if (layer == 0) {
            /* The goal joins last, and with no key left to press it wins just where the follower is
             * home. */
            end--;
            size_t goal = self->roll.order[end] >> 8;
            assert(goal == (self->roll.tags[leader->goal] & NUMBER));
            uint8_t *wins = self->layers[2] + goal * bytes;
            memset(wins, 0, bytes);
            add_bit(wins, follower->goal);
            fill(self, 1, 1, end, end + 1, true, small);
        }
        if (small) {
            fill(self, layer, 2, old, end, true, true);
            fill(self, layer, 2, 0, old, false, true);
        }
        for (size_t at = layer; at < layer + 2; at++) {
            if (!small) {
                fill(self, at, 1, old, end, true, false);
                fill(self, at, 1, 0, old, false, false);
            }
            size_t length = leader->distance + at;
            pg_prove(budget, length);
            if (!has_bit(self->layers[2 + at] + bytes, follower->first)) continue;
            uint8_t *keys = pg_alloc(budget, length, 1);
            if (keys) read_keys(self, at, keys, length, small);
            return pg_found(budget, keys, length);
        }
    }
    return room == PG_FAILED ? PG_FAILED : PG_DECLINED;
}

/* A guess, which spares long corridors a wasted try. The layers usually number at least a third of
 * the keys that the follower spends on going round things, and each layer has a set for every cell
 * of the leader's shortest path. */
PG_INLINE bool might_fit(const pg_tuning *tuning, const sweep *self) {
    size_t detour = detour_of(self->follower->board->penguin, self->follower->distance);
    return detour / tuning->sweep_guess_divisor * self->leader->distance <=
           tuning->sweep_bytes / self->follower->shape.bytes;
}

PG_VECTOR_INLINE pg_result sweep_as(pg_budget *budget, const pg_board *boards, bool small) {
    layout shapes[2];
    for (size_t i = 0; i < 2; i++) {
        shapes[i] = layout_of(boards[i].penguin->height, boards[i].penguin->width, small);
        if (shapes[i].bytes > budget->tuning->sweep_set_bytes || boards[i].floor_count >= NUMBER ||
            shapes[i].bytes * 512 > pg_room(budget))
            return PG_DECLINED;
    }
    sweep *self = open_sweep(budget, boards, shapes, small);
    if (!self) return PG_FAILED;
    for (size_t i = 0; i < 2; i++)
        if (!measure(&self->sides[i], small)) return PG_NONE;
    begin(self, small);
    pg_result result =
        small || might_fit(budget->tuning, self) ? run(budget, self, small) : PG_DECLINED;
    pg_free_since(budget, self);
    return result;
}

PG_VECTOR_FUNCTION pg_result sweep_small(pg_budget *budget, const pg_board *boards) {
    return sweep_as(budget, boards, true);
}
PG_VECTOR_FUNCTION pg_result sweep_wide(pg_budget *budget, const pg_board *boards) {
    return sweep_as(budget, boards, false);
}

/* To keep the small layout quick, it leaves goals on which every key loses to the wide one. */
static bool suits_small(const pg_board *board) {
    return fits_small(board->penguin) && !board->ends_on_goal;
}

pg_result SWEEP_NAME(pg_budget *budget, const pg_board *boards) {
    bool small =
        suits_small(&boards[0]) && suits_small(&boards[1]) && budget->tuning->sweep_small_sets;
    return small ? sweep_small(budget, boards) : sweep_wide(budget, boards);
}
