/* The sweep: a search for two penguins that handles all cells of one of them at once.
 *
 * One penguin leads and the other follows. Let wins(a, t) be the set of the follower's cells from
 * which exactly t keys can finish, with the leader on a. It is the union, over the four keys, of
 * wins(where the key takes the leader, t - 1) moved one step back, which is a few instructions.
 *
 * Only some pairs (a, t) matter. Their layer is t plus the leader's distance from its first cell to
 * a: the least length of a whole string that passes there. A cell joins at the layer of its own
 * shortest detour, and has one set in each layer from then on:
 *
 *     layer 30   the leader's shortest paths
 *     layer 31   the leader's shortest paths
 *     layer 32   the leader's shortest paths | cells one step off them
 *
 * The first layer in which wins(first cell) holds the follower's first cell is the shortest length,
 * and the sets then say which key is the smallest that still wins, step by step.
 *
 * This file is compiled twice, as SWEEP_NAME, with and without vector instructions. */
#include <string.h>

#include "cellset.h"
#include "engines.h"

/* Past this much the flat queue is the faster. */
enum { MOST_BYTES = 3 << 20, MOST_LAYERS = 256 };

typedef struct {
    const pg_board *board;
    unsigned height, width;
    cellset walks[PG_DIRECTIONS];
    /* Bit 1 of each cell's distance to the goal. The distances of neighbours differ by exactly one
     * on a grid with no pits, so this is enough to tell the nearer from the further. */
    cellset distance_bit;
    size_t distance; /* of the first cell */
} side;

/* A cell of the leader. Its set lies at the same slot in every layer. */
typedef struct {
    int32_t source[PG_DIRECTIONS]; /* for each direction of the follower: bytes from the layer */
    uint16_t next[PG_DIRECTIONS];  /* the slot that this leads to */
    uint16_t cell, distance, depth, unused;
} slot;

typedef struct {
    const side *leader, *follower;
    cellset stays[PG_DIRECTIONS];
    uint8_t lead[PG_DIRECTIONS]; /* the leader's direction for each of the follower's */
    uint64_t distance_bit[CELLSET_BITS / 64];
    size_t stride; /* the bytes of a layer */
    size_t slot_count, joined, waiting_count;
    /* Slot 0 is always empty, and is where a key leads that loses. */
    slot slots[CELLSET_BITS + 2];
    uint16_t slot_of[CELLSET_BITS];
    uint16_t order[CELLSET_BITS + 1];      /* the slots as they joined */
    uint16_t waiting[2][CELLSET_BITS + 1]; /* the slots that join next, and after that */
} sweep;

PG_INLINE bool has_bit(const void *set, unsigned bit) {
    uint64_t word;
    memcpy(&word, (const char *)set + (size_t)bit / 64 * 8, sizeof word);
    return word >> bit % 64 & 1;
}

PG_INLINE unsigned bit_of(const side *who, uint32_t cell) {
    return cellset_row(cell / who->width, who->width) + cell % who->width;
}

CELLSET_INLINE cellset only(const side *who, uint32_t cell) {
    unsigned bit = bit_of(who, cell);
    uint64_t w[8];
    for (unsigned i = 0; i < 8; i++) w[i] = (uint64_t)(i == bit / 64) << bit % 64;
    return (cellset){quad_of(w[0], w[1], w[2], w[3]), quad_of(w[4], w[5], w[6], w[7])};
}

CELLSET_INLINE cellset pack(const side *who, const uint64_t *set) {
    uint64_t w[8] = {0}, mask = UINT64_MAX >> (64 - who->width);
    for (unsigned top = 0, shift = 0; top < who->height; top += 8, shift += who->width)
        for (unsigned i = 0; i < 8; i++)
            if (top + i < who->height)
                w[i] |= (pg_window(set, (ptrdiff_t)(top + i) * who->width) & mask) << shift;
    return (cellset){quad_of(w[0], w[2], w[4], w[6]), quad_of(w[1], w[3], w[5], w[7])};
}

/* The inverse of `pack`, into a zeroed set. */
PG_INLINE void unpack(const side *who, const cellset *from, uint64_t *set) {
    uint64_t words[8], mask = UINT64_MAX >> (64 - who->width);
    memcpy(words, from, sizeof words);
    for (unsigned row = 0; row < who->height; row++) {
        unsigned bit = cellset_row(row, who->width), cell = row * who->width;
        uint64_t cells = words[bit / 64] >> bit % 64 & mask;
        set[cell / 64] |= cells << cell % 64;
        if (cell / 64 < 7) set[cell / 64 + 1] |= cells >> 1 >> (63 - cell % 64);
    }
}

CELLSET_INLINE cellset walk_back(const side *who, cellset set, pg_direction direction) {
    return cellset_and(cellset_before(set, direction, who->width), who->walks[direction]);
}

/* Floods back from the goal. False if the flood does not reach the first cell. */
CELLSET_FUNCTION static bool measure(side *who, const pg_board *board) {
    const pg_penguin *penguin = board->penguin;
    who->board = board;
    who->height = penguin->height;
    who->width = penguin->width;
    for (unsigned d = 0; d < PG_DIRECTIONS; d++) who->walks[d] = pack(who, board->walks[d]);
    cellset first = only(who, penguin->first), near = only(who, penguin->goal), last;
    cellset odd_pairs = cellset_empty();
    size_t distance = 0, steps = 0;
    do {
        last = near;
        distance += !cellset_any(cellset_and(near, first));
        if (steps++ % 2) odd_pairs = cellset_xor(odd_pairs, near);
        near = cellset_or(cellset_or(cellset_or(near, walk_back(who, near, PG_LEFT)),
                                     walk_back(who, near, PG_RIGHT)),
                          cellset_or(walk_back(who, near, PG_DOWN), walk_back(who, near, PG_UP)));
    } while (cellset_any(cellset_xor(near, last)));
    /* A cell was flipped at each even number above its distance, not at each up to it. */
    who->distance_bit = steps / 2 % 2 ? cellset_xor(odd_pairs, near) : odd_pairs;
    who->distance = distance;
    return distance < steps;
}

/* Links a slot that joins `layer` to its neighbours, and gives slots to those that have none: a
 * nearer one joins this layer too, and a further one two layers on. Returns the new `tail`. */
CELLSET_INLINE size_t link(sweep *self, unsigned index, size_t tail, uint16_t *coming,
                           size_t *coming_count) {
    const pg_board *board = self->leader->board;
    slot *here = &self->slots[index];
    unsigned cell = here->cell, distance = here->distance, depth = here->depth;
    size_t count = self->slot_count, later = *coming_count;
    for (unsigned d = 0; d < PG_DIRECTIONS; d++) {
        unsigned there = pg_board_walk(board, cell, self->lead[d]), known = self->slot_of[there];
        unsigned fresh = !known, next = fresh ? (unsigned)count : known;
        unsigned nearer = pg_has(self->distance_bit, there) == ((distance - 1) >> 1 & 1);
        slot *spare = &self->slots[count];
        spare->cell = (uint16_t)there;
        spare->distance = (uint16_t)(distance + 1 - 2 * nearer);
        spare->depth = (uint16_t)(depth + 1);
        self->slot_of[there] = self->order[tail] = coming[later] = (uint16_t)next;
        count += fresh;
        tail += fresh & nearer;
        later += fresh & !nearer;
        int layers_back = (int)depth + 1 - self->slots[next].depth;
        if (board->has_holes && pg_has(board->loses[self->lead[d]], cell))
            next = 0, layers_back = 0;
        here->next[d] = (uint16_t)next;
        here->source[d] = (int)(next * sizeof(cellset)) - layers_back * (int)self->stride;
    }
    self->slot_count = count;
    *coming_count = later;
    return tail;
}

/* Lets the cells join whose shortest detour is this layer's length. They are taken furthest from
 * the goal first, which makes `order`, read backward, list every set after those it is made from.
 */
CELLSET_FUNCTION static void join(sweep *self, char *layer, size_t turn) {
    const uint16_t *waiting = self->waiting[turn];
    uint16_t *coming = self->waiting[1 - turn], taken[CELLSET_BITS + 1];
    size_t first = self->joined, head = first, tail = first, coming_count = 0, count = 0;
    for (size_t at = 0; at < self->waiting_count || head < tail;) {
        unsigned waits = at < self->waiting_count ? waiting[at] : 0;
        unsigned queued = head < tail ? self->order[head] : 0;
        bool from_queue = !waits | (self->slots[queued].distance > self->slots[waits].distance);
        unsigned index = from_queue ? queued : waits;
        head += from_queue;
        at += !from_queue;
        taken[count++] = (uint16_t)index;
        tail = link(self, index, tail, coming, &coming_count);
        /* Its neighbours look up to two layers back, where it could not yet win. */
        char *set = layer + index * sizeof(cellset);
        *(cellset *)(void *)(set - self->stride) = cellset_empty();
        *(cellset *)(void *)(set - 2 * self->stride) = cellset_empty();
    }
    memcpy(self->order + first, taken, count * sizeof *taken);
    self->joined += count;
    self->waiting_count = coming_count;
    for (size_t at = 0; at < coming_count; at++) {
        char *set = layer + coming[at] * sizeof(cellset);
        *(cellset *)(void *)set = *(cellset *)(void *)(set + self->stride) = cellset_empty();
    }
}

/* Makes a layer's sets for the first `count` slots of `order`. */
CELLSET_FUNCTION static void fill(const sweep *self, char *layer, size_t count) {
    const side *follower = self->follower;
    unsigned width = follower->width;
    *(cellset *)(void *)layer = cellset_empty();
    while (count--) {
        size_t index = self->order[count];
        cellset wins[PG_DIRECTIONS];
        for (unsigned d = 0; d < PG_DIRECTIONS; d++) {
            cellset after = *(const cellset *)(void *)(layer + self->slots[index].source[d]);
            wins[d] = cellset_or(cellset_and(cellset_before(after, d, width), follower->walks[d]),
                                 cellset_and(after, self->stays[d]));
        }
        ((cellset *)(void *)layer)[index] = cellset_or(cellset_or(wins[PG_LEFT], wins[PG_RIGHT]),
                                                       cellset_or(wins[PG_DOWN], wins[PG_UP]));
    }
}

CELLSET_FUNCTION static void read_moves(const sweep *self, const char *layer, pg_moves *moves) {
    const side *follower = self->follower;
    const pg_board *board = follower->board;
    uint16_t bits[CELLSET_BITS + 64];
    for (unsigned row = 0; row < follower->height; row++)
        for (unsigned from = 0; from < follower->width; from += 16)
            for (unsigned i = from; i < from + 16; i++)
                bits[row * follower->width + i] = (uint16_t)(cellset_row(row, follower->width) + i);
    const slot *here = &self->slots[1];
    uint32_t cell = board->penguin->first;
    for (size_t at = 0; at < moves->length; at++) {
        unsigned key = 0, d;
        uint32_t there;
        for (;; key++) {
            d = board->penguin->directions[key];
            there = pg_board_step(board, cell, d);
            if (there != PG_LOST && has_bit(layer + here->source[d], bits[there])) break;
        }
        moves->keys[at] = (uint8_t)key;
        layer += here->source[d] - (ptrdiff_t)(here->next[d] * sizeof(cellset));
        here = &self->slots[here->next[d]];
        cell = there;
    }
}

CELLSET_FUNCTION static void prepare(sweep *self, const side *leader, const side *follower) {
    const pg_board *board = follower->board;
    self->leader = leader;
    self->follower = follower;
    cellset floor = pack(follower, board->floor);
    for (unsigned key = 0; key < PG_DIRECTIONS; key++) {
        unsigned d = board->penguin->directions[key];
        self->lead[d] = leader->board->penguin->directions[key];
        self->stays[d] = cellset_xor(floor, follower->walks[d]);
        if (board->has_holes)
            self->stays[d] = cellset_xor(self->stays[d], pack(follower, board->loses[d]));
    }
    memset(self->distance_bit, 0, sizeof self->distance_bit);
    unpack(leader, &leader->distance_bit, self->distance_bit);
    memset(self->slot_of, 0, sizeof self->slot_of);

    size_t slots = 1;
    for (size_t word = 0; word * 64 < leader->board->cells; word++)
        slots += pg_bit_count(leader->board->floor[word]);
    self->stride = slots * sizeof(cellset);
    uint32_t first = leader->board->penguin->first;
    self->slots[0] = (slot){0};
    self->slots[1] = (slot){.cell = (uint16_t)first, .distance = (uint16_t)leader->distance};
    self->slot_of[first] = self->waiting[0][0] = 1;
    self->slot_count = 2;
    self->waiting_count = 1;
    self->joined = 0;
}

CELLSET_FUNCTION pg_result SWEEP_NAME(pg_budget *budget, const pg_board *boards, pg_moves *moves) {
    side sides[2];
    if (!measure(&sides[0], &boards[0]) || !measure(&sides[1], &boards[1])) return PG_NONE;
    /* The penguin with the longer way leads, for its layers begin nearer the answer. */
    bool second_leads = sides[1].distance > sides[0].distance;
    const side *leader = &sides[second_leads], *follower = &sides[!second_leads];
    sweep self;
    prepare(&self, leader, follower);

    /* Two layers lie before the first, and `join` writes one past the last. */
    size_t room = pg_room(budget) / 2 < MOST_BYTES ? pg_room(budget) / 2 : MOST_BYTES;
    size_t layers = room / self.stride < MOST_LAYERS ? room / self.stride : MOST_LAYERS;
    if (layers < 4) return PG_DECLINED;
    void *memory = pg_alloc(budget, layers * self.stride + PG_CACHE_LINE, 1);
    if (!memory) return PG_FAILED;
    char *layer = (char *)pg_aligned(memory) + 2 * self.stride;
    unsigned first_bit = bit_of(follower, follower->board->penguin->first);

    for (size_t extra = 0; extra + 3 < layers; extra++, layer += self.stride) {
        if (extra % 2 == 0) join(&self, layer, extra / 2 % 2);
        /* The goal is the last to join the first layer, and no key is left to press there. */
        if (extra == 0)
            ((cellset *)(void *)layer)[self.order[self.joined - 1]] =
                only(follower, follower->board->penguin->goal);
        fill(&self, layer, self.joined - (extra == 0));
        budget->stats.states += self.joined;
        pg_prove(budget, leader->distance + extra);
        if (!has_bit(layer + sizeof(cellset), first_bit)) continue;
        if (!pg_moves_alloc(budget, moves, leader->distance + extra)) return PG_FAILED;
        read_moves(&self, layer, moves);
        pg_free(budget, memory);
        return PG_FOUND;
    }
    pg_free(budget, memory);
    return PG_DECLINED;
}
