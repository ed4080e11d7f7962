/* The sweep: a search for two penguins that handles all cells of one of them at once.
 *
 * One penguin leads and the other follows. Let wins(a, t) be the set of the follower's cells from
 * which exactly t keys can finish, with the leader on a. It is the union, over the four keys, of
 * wins(where the key takes the leader, t - 1) moved one step back, which is a few instructions.
 *
 * Only some pairs (a, t) matter. Their layer is the least length of a whole string that passes
 * there, which is t plus the keys that the leader needs to get to a, less the leader's distance to
 * its goal. A cell joins the search at the layer of its own detour, and is then a member, with one
 * set in each layer:
 *
 *     layer 0   the cells of the leader's shortest paths
 *     layer 1   the cells of the leader's shortest paths
 *     layer 2   the cells of the leader's shortest paths | those that cost two keys more
 *
 * A key that takes the leader away from its first cell stays in the layer, one that is blocked
 * comes from the layer before, and one that leads back from the layer before that. This is why
 * steps must go to neighbours and be reversible: there is then no other case.
 *
 * The first layer in which wins(first cell) holds the follower's first cell gives the shortest
 * length, and the sets then say which key is the smallest that still wins, step by step.
 *
 * This file is compiled twice, with and without AVX2. */
#include <stdlib.h>

#include "methods/method.h"
#include "methods/sweep/side.h"

/* All sets are kept, and past this much memory other methods are quicker. */
enum { MOST_BYTES = 3 << 20, MOST_LAYERS = 256, MOST_BITS = 1 << 15, FIRST_BLOCK = 192 << 10 };

/* Members are numbered as they join, and a layer has their sets in that order. The first two
 * numbers stand for cells that have not joined, and their sets are empty. */
enum { UNMET, WAITING, FIRST_MEMBER };
/* Where a key leads the leader. With the member's own layer L, that set is in layer L - 2 + this.
 */
enum { BACK, BLOCKED, AWAY, WAYS = 4 };

/* For each direction of the follower, the set that a member's set is made from: its place in its
 * layer in bytes, plus the way. Places are multiples of QUAD, which leaves room for that. */
typedef struct {
    uint32_t source[PG_DIRECTIONS];
} member;

typedef struct {
    side sides[2], *leader, *follower;
    uint8_t facing[PG_DIRECTIONS]; /* the follower's direction for each of the leader's */
    uint16_t *number_of;           /* for each bit of the leader's sets */
    member *members;
    size_t member_count;
    /* The cells that join next, those that join after that, and a queue. A zero ends each. */
    uint32_t *waiting[2], *queue;
    uint8_t *room, *room_end; /* for more layers */
    size_t allocated;
    uint8_t *layers[MOST_LAYERS + 2]; /* from layer -2 on */
    uint32_t layer_bytes[MOST_LAYERS + 2];
} sweep;

/* A waiting cell. Entries sort by the distance to the goal, and none is zero. */
PG_INLINE uint32_t entry(size_t distance, uint32_t bit) {
    return (uint32_t)(distance + 1) << 16 | bit;
}

PG_INLINE uint32_t cell_of(const side *who, uint32_t bit, bool small) {
    uint32_t width = (uint32_t)who->shape.width, row_bits = 8 * (uint32_t)who->shape.row_bytes;
    if (!small) return bit / row_bits * width + bit % row_bits;
    return (bit % 64 / width * 8 + bit / 64 % 4 * 2 + bit / 256) * width + bit % 64 % width;
}

/* Corrects the sources of a member for the keys that do not walk: into a hole, or off a goal. */
PG_INLINE void hold_back(sweep *self, uint32_t bit, bool small) {
    const pg_board *board = self->leader->board;
    uint32_t cell = cell_of(self->leader, bit, small), number = self->number_of[bit];
    for (size_t key = 0; key < PG_DIRECTIONS; key++) {
        pg_move move = pg_board_move(board, cell, key);
        uint32_t *source = &self->members[number].source[self->facing[move.direction]];
        if (move.event == PG_SANK) *source = UNMET;
        if (!move.crossed) *source = number * (uint32_t)bytes_of(self->follower, small) + BLOCKED;
    }
}

/* Lets the cells join whose detour is this layer. They are taken in the order of their distance
 * from the first cell, so a neighbour that has joined already is a step back, and any other is a
 * step away. Of the new neighbours, those nearer the goal join now too, and the rest two layers on.
 */
PG_QUAD_INLINE void join(sweep *self, size_t layer, bool small) {
    const side *leader = self->leader;
    const uint8_t *moves = leader->moves, *distance_bit = leader->distance_bit;
    const uint32_t *waiting = self->waiting[layer / 2 % 2];
    uint32_t *head = self->queue, *tail = head, *later = self->waiting[1 - layer / 2 % 2];
    uint32_t number = (uint32_t)self->member_count,
             bytes = (uint32_t)bytes_of(self->follower, small);
    uint16_t *number_of = self->number_of;
    member *members = self->members;
    const size_t facing[] = {self->facing[0], self->facing[1], self->facing[2], self->facing[3]};
    bool has_holes = leader->board->has_holes;
    for (*tail = 0; *head | *waiting; *tail = 0, number++) {
        bool from_queue = *head > *waiting;
        uint32_t here = from_queue ? *head : *waiting, bit = here & 0xffff;
        head += from_queue;
        waiting += !from_queue;
        number_of[bit] = (uint16_t)number;
        const int32_t *steps = steps_from(leader, bit, small);
        uint32_t nearer_bit = ((here >> 16) - 2) >> 1 & 1, sources[PG_DIRECTIONS];
        PG_UNROLLED
        for (unsigned d = 0; d < PG_DIRECTIONS; d++) {
            uint32_t walks = has_bit(moves + d * bytes_of(leader, small), bit);
            uint32_t moved = here + ((uint32_t)steps[d] & (0 - walks)), there = moved & 0xffff;
            uint32_t other = number_of[there], is_new = other == UNMET;
            uint32_t further = is_new & (has_bit(distance_bit, there) ^ nearer_bit);
            number_of[there] = (uint16_t)(other + is_new);
            *tail = moved - (1 << 16);
            tail += is_new - further;
            *later = moved + (1 << 16);
            later += further;
            members[other].source[facing[3 - d]] = number * bytes + AWAY;
            sources[d] = other * bytes + BLOCKED - walks;
        }
        for (unsigned d = 0; d < PG_DIRECTIONS; d++) members[number].source[facing[d]] = sources[d];
        if (PG_RARELY(has_holes)) hold_back(self, bit, small);
    }
    *later = 0;
    self->member_count = number;
    hold_back(self, leader->goal, small);
}

/* The set of a source, among `layers`, which begin two before the member's own. A member that had
 * not yet joined there wins nothing, and `layer_bytes` is NULL where that cannot be. */
PG_INLINE const uint8_t *set_of(uint8_t *const *layers, const uint32_t *layer_bytes,
                                uint32_t source) {
    uint32_t way = source % WAYS, place = source - way;
    return layers[way] + (layer_bytes && place >= layer_bytes[way] ? 0 : place);
}

/* Makes the sets of the members from `first` to `end` in `count` layers. Later members go first,
 * since a step away leads to one of them. Along a corridor each set waits for the one before it,
 * and making two layers side by side gives the processor something to do meanwhile. */
PG_QUAD_INLINE void fill(const sweep *self, size_t layer, size_t count, size_t first, size_t end,
                         bool are_new, bool small) {
    const layout shape = self->follower->shape;
    const size_t bytes = bytes_of(self->follower, small);
    const uint8_t *move_sets = self->follower->moves;
    const uint8_t *dead_ends = self->follower->dead_ends;
    const member *members = self->members;
    uint8_t *const *layers = self->layers + layer;
    quad moves[2][PG_DIRECTIONS];
    for (unsigned i = 0; small && i < 8; i++) moves[i % 2][i / 2] = quad_load(move_sets + i * QUAD);
    for (size_t number = end; number-- > first;) {
        PG_UNROLLED
        for (size_t i = 0; i < count; i++) {
            const uint32_t *layer_bytes = are_new ? self->layer_bytes + layer + i : NULL;
            const uint8_t *after[PG_DIRECTIONS];
            PG_UNROLLED
            for (unsigned d = 0; d < PG_DIRECTIONS; d++)
                after[d] = set_of(layers + i, layer_bytes, members[number].source[d]);
            uint8_t *set = layers[2 + i] + number * bytes;
            if (small) {
                quad even = step_back(&shape, after, moves[0], 0, true);
                quad_store(set + QUAD, step_back(&shape, after, moves[1], QUAD, true));
                quad_store(set, even);
            }
            for (size_t at = 0; !small && at < bytes; at += QUAD) {
                for (unsigned d = 0; d < PG_DIRECTIONS; d++)
                    moves[0][d] = quad_load(move_sets + d * bytes + at);
                quad wins = step_back(&shape, after, moves[0], at, false);
                quad_store(set + at, quad_without(wins, quad_load(dead_ends + at)));
            }
        }
    }
}

/* Gives two more layers their memory. PG_FOUND if it could. */
PG_INLINE pg_result add_layers(pg_budget *budget, sweep *self, size_t layer, bool small) {
    size_t bytes = bytes_of(self->follower, small), margin = margin_of(&self->follower->shape);
    size_t size = self->member_count * bytes;
    if (2 * size > (size_t)(self->room_end - self->room)) {
        size_t block = pg_max(pg_max(FIRST_BLOCK, 2 * size), 3 * self->allocated);
        block = pg_min(block, pg_min(MOST_BYTES - self->allocated, pg_room(budget) / 4));
        if (block < 2 * size + 2 * margin + PG_CACHE_LINE) return PG_DECLINED;
        uint8_t *memory = pg_alloc(budget, block, 1);
        if (!memory) return PG_FAILED;
        self->allocated += block;
        self->room = pg_aligned(memory + margin);
        self->room_end = memory + block - margin;
    }
    for (size_t at = layer + 2; at < layer + 4; at++, self->room += size) {
        self->layers[at] = memset(self->room, 0, FIRST_MEMBER * bytes);
        self->layer_bytes[at] = (uint32_t)size;
    }
    return PG_FOUND;
}

/* Follows the smallest key that still wins, from the first cells in that layer. */
PG_INLINE void read_keys(const sweep *self, size_t layer, uint8_t *keys, size_t length,
                         bool small) {
    const side *follower = self->follower;
    const uint8_t *directions = follower->board->penguin->directions;
    uint32_t bytes = (uint32_t)bytes_of(follower, small), bit = follower->first;
    const member *leading = &self->members[FIRST_MEMBER];
    for (size_t at = 0; at < length; at++) {
        const int32_t *steps = steps_from(follower, bit, small);
        for (uint8_t key = 0;; key++) {
            assert(key < PG_DIRECTIONS);
            uint32_t d = directions[key], source = leading->source[d];
            uint32_t there =
                bit + ((uint32_t)steps[d] & (0 - has_bit(follower->moves + d * bytes, bit)));
            if (!has_bit(set_of(self->layers + layer, self->layer_bytes + layer, source), there))
                continue;
            keys[at] = key;
            bit = there;
            leading = &self->members[source / bytes];
            layer -= AWAY - source % WAYS;
            break;
        }
    }
}

/* Chooses the leader, and makes it ready to join. */
PG_INLINE void begin(sweep *self, bool small) {
    /* The penguin with the longer way leads, since its layers begin nearer the answer. */
    bool second_leads = self->sides[1].distance > self->sides[0].distance;
    side *leader = self->leader = &self->sides[second_leads];
    side *follower = self->follower = &self->sides[!second_leads];
    for (size_t key = 0; key < PG_DIRECTIONS; key++)
        self->facing[leader->board->penguin->directions[key]] =
            follower->board->penguin->directions[key];
    /* A step into a hole counts as a move, onto a cell that is in no set. */
    if (follower->board->has_holes)
        add_cells(&follower->shape, follower->board->sinks, follower->moves, small);
    /* Cells join as if the leader could always step off its goal. hold_back undoes that. */
    for (unsigned d = 0; d < PG_DIRECTIONS; d++) {
        uint32_t beside = leader->board->penguin->goal + leader->board->offset[d];
        if (beside < leader->board->cells && pg_has(leader->board->walks[3 - d], beside))
            add_bit(leader->moves + d * leader->shape.bytes, leader->goal);
    }
    self->member_count = FIRST_MEMBER;
    self->waiting[0][0] = entry(leader->distance, leader->first);
    self->waiting[0][1] = 0;
    self->room = self->room_end = NULL;
    self->allocated = 0;
}

/* One block holds all that has a fixed size. NULL if the budget fails. */
PG_INLINE sweep *open_sweep(pg_budget *budget, const pg_board *boards, const layout *shapes,
                            bool small) {
    size_t bytes = pg_max(shapes[0].bytes, shapes[1].bytes);
    size_t margin = pg_max(margin_of(&shapes[0]), margin_of(&shapes[1]));
    size_t zeroed = 2 * margin + (2 * SIDE_SETS + 8 * sizeof(uint16_t)) * bytes;
    size_t cells = pg_max(boards[0].floor_count, boards[1].floor_count) + FIRST_MEMBER;
    size_t lists = cells * (sizeof(member) + 3 * sizeof(uint32_t));
    sweep *self = pg_alloc(budget, sizeof *self + PG_CACHE_LINE + zeroed + lists, 1);
    if (!self) return NULL;
    uint8_t *sets = (uint8_t *)memset(pg_aligned(self + 1), 0, zeroed) + margin;
    for (size_t i = 0; i < 2; i++)
        open_side(&self->sides[i], &boards[i], shapes[i], sets + i * SIDE_SETS * bytes, small);
    self->number_of = (uint16_t *)(void *)(sets + bytes * 2 * SIDE_SETS);
    self->members = (member *)(void *)(sets - margin + zeroed);
    self->queue = (uint32_t *)(void *)(self->members + cells);
    self->waiting[0] = self->queue + cells;
    self->waiting[1] = self->queue + 2 * cells;
    return self;
}

PG_QUAD_INLINE pg_result run(pg_budget *budget, sweep *self, bool small) {
    side *leader = self->leader, *follower = self->follower;
    size_t bytes = bytes_of(follower, small);
    for (size_t layer = 0; layer < MOST_LAYERS; layer += 2) {
        /* A neighbour of a cell that joins now is no further from the goal than this. */
        while (leader->flooded <= leader->distance + layer) flood(leader, small);
        size_t old = self->member_count;
        join(self, layer, small);
        pg_result room = add_layers(budget, self, layer, small);
        if (room != PG_FOUND) return room;
        size_t end = self->member_count;
        budget->stats.states += 2 * (end - FIRST_MEMBER);
        if (layer == 0) {
            /* The layers before the first have only the empty sets. The goal joins last, and with
             * no key left to press there, it wins just where the follower is home. */
            self->layers[0] = self->layers[1] = self->layers[2];
            self->layer_bytes[0] = self->layer_bytes[1] = 0;
            assert(self->number_of[leader->goal] == end - 1);
            add_bit(memset(self->layers[2] + --end * bytes, 0, bytes), follower->goal);
            fill(self, 1, 1, end, end + 1, true, small);
        }
        if (small) {
            fill(self, layer, 2, old, end, true, true);
            fill(self, layer, 2, FIRST_MEMBER, old, false, true);
        }
        for (size_t at = layer; at < layer + 2; at++) {
            if (!small) {
                fill(self, at, 1, old, end, true, false);
                fill(self, at, 1, FIRST_MEMBER, old, false, false);
            }
            size_t length = leader->distance + at;
            pg_prove(budget, length);
            if (!has_bit(self->layers[2 + at] + FIRST_MEMBER * bytes, follower->first)) continue;
            uint8_t *keys = pg_alloc(budget, length, 1);
            if (keys) read_keys(self, at, keys, length, small);
            return pg_found(budget, keys, length);
        }
    }
    return PG_DECLINED;
}

/* A guess, which spares long corridors a wasted try. The layers usually number at least a third of
 * the keys that the follower spends on going round things, and each holds the leader's whole way.
 */
PG_INLINE bool might_fit(const sweep *self) {
    const pg_penguin *penguin = self->follower->board->penguin;
    int width = (int)penguin->width, first = (int)penguin->first, goal = (int)penguin->goal;
    size_t straight =
        (size_t)abs(first / width - goal / width) + (size_t)abs(first % width - goal % width);
    return (self->follower->distance - straight) / 3 * self->leader->distance <=
           MOST_BYTES / self->follower->shape.bytes;
}

PG_QUAD_INLINE pg_result sweep_as(pg_budget *budget, const pg_board *boards, bool small) {
    layout shapes[2];
    for (size_t i = 0; i < 2; i++) {
        shapes[i] = layout_of(boards[i].penguin->height, boards[i].penguin->width, small);
        if (shapes[i].bytes > MOST_BITS / 8 || shapes[i].bytes * 512 > pg_room(budget))
            return PG_DECLINED;
    }
    sweep *self = open_sweep(budget, boards, shapes, small);
    if (!self) return PG_FAILED;
    for (size_t i = 0; i < 2; i++)
        if (!measure(&self->sides[i], small)) return PG_NONE;
    begin(self, small);
    pg_result result = small || might_fit(self) ? run(budget, self, small) : PG_DECLINED;
    pg_free_since(budget, self);
    return result;
}

PG_QUAD_FUNCTION pg_result sweep_small(pg_budget *budget, const pg_board *boards) {
    return sweep_as(budget, boards, true);
}
PG_QUAD_FUNCTION pg_result sweep_wide(pg_budget *budget, const pg_board *boards) {
    return sweep_as(budget, boards, false);
}

/* To keep the small layout quick, it leaves dead ends to the wide one. */
static bool suits_small(const pg_board *board) {
    return fits_small(board->penguin) && !board->ends_on_goal;
}

pg_result SWEEP_NAME(pg_budget *budget, const pg_board *boards) {
    bool small =
        suits_small(&boards[0]) && suits_small(&boards[1]) && !pg_flag(budget, PG_AS_IF_LARGE);
    return small ? sweep_small(budget, boards) : sweep_wide(budget, boards);
}
