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

#include "methods/method.h"
#include "methods/sweep/cellset.h"

/* Past this much the flat queue is the faster. */
enum { MOST_BYTES = 3 << 20, MOST_LAYERS = 256 };

typedef struct {
    const pg_board *board;
    unsigned height, width;
    unsigned inverse_width; /* 2^16 / width, rounded up, which divides all cells exactly */
    cellset walks[PG_DIRECTIONS];
    /* Bit 1 of each cell's distance to the goal. The distances of neighbours differ by exactly one
     * on a grid with no pits, so this is enough to tell the nearer from the further. */
    cellset distance_bit;
    size_t distance; /* of the first cell */
} side;

/* A cell of the leader that has joined. The sets lie in a table with a column for each such cell,
 * and a row for each key that t has to spare over the cell's distance to the goal. */
typedef struct {
    /* In bytes from the row whose number is the layer's: its own set, and for each direction of
     * the follower the set that it is made from. */
    int32_t own, source[PG_DIRECTIONS];
} member;

typedef struct {
    const side *leader, *follower;
    cellset stays[PG_DIRECTIONS];
    char *table;   /* row 0; two empty rows lie before it */
    size_t stride; /* the bytes of a row */
    /* The leader's moves, by the follower's directions. */
    uint64_t walks[CELLSET_BITS / 64][PG_DIRECTIONS], distance_bit[CELLSET_BITS / 64];
    uint32_t offset[PG_DIRECTIONS];
    uint8_t lead[PG_DIRECTIONS];

    uint16_t column_of[CELLSET_BITS]; /* 0 until it is met; column 0 stays empty */
    size_t column_count, member_count;
    member members[CELLSET_BITS + 1]; /* by column */
    uint16_t order[CELLSET_BITS];     /* the columns as they joined */
    /* The cells that join next, and after that, as entries. A zero ends each list. */
    uint32_t waiting[2][CELLSET_BITS + 1], queue[CELLSET_BITS + 1];
} sweep;

PG_INLINE bool has_bit(const void *set, unsigned bit) {
    uint64_t word;
    memcpy(&word, (const char *)set + (size_t)bit / 64 * 8, sizeof word);
    return word >> bit % 64 & 1;
}

PG_INLINE unsigned bit_of(const side *who, uint32_t cell) {
    unsigned row = cell * who->inverse_width >> 16;
    return cellset_row(row, who->width) + cell - row * who->width;
}

CELLSET_INLINE cellset only(const side *who, uint32_t cell) {
    unsigned bit = bit_of(who, cell);
    uint64_t w[8];
    for (unsigned i = 0; i < 8; i++) w[i] = (uint64_t)(i == bit / 64) << bit % 64;
    return (cellset){quad_of(w[0], w[1], w[2], w[3]), quad_of(w[4], w[5], w[6], w[7])};
}

/* Several of a board's sets at once, which shares the work of finding the rows. */
CELLSET_INLINE void pack(const side *who, uint64_t *const *sets, cellset *packed, size_t count) {
    uint64_t words[PG_DIRECTIONS][8], mask = UINT64_MAX >> (64 - who->width);
    for (unsigned first = 0; first < 8; first++) {
        uint64_t word[PG_DIRECTIONS] = {0};
        for (unsigned row = first, shift = 0; row < who->height; row += 8, shift += who->width)
            for (size_t i = 0; i < count; i++)
                word[i] |= (pg_window(sets[i], (ptrdiff_t)row * who->width) & mask) << shift;
        for (size_t i = 0; i < count; i++) words[i][cellset_row(first, 0) / 64] = word[i];
    }
    memcpy(packed, words, count * sizeof *packed);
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
    who->inverse_width = 0xffff / who->width + 1;
    pack(who, board->walks, who->walks, PG_DIRECTIONS);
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

/* Entries sort by distance, and none is zero. */
PG_INLINE uint32_t entry(size_t distance, uint32_t cell) {
    return (uint32_t)(distance + 1) << 16 | cell;
}

/* With fewer keys than its distance, a cell wins nothing. */
CELLSET_INLINE void clear_columns(sweep *self, size_t first, size_t end) {
    for (size_t column = first; column < end; column++) {
        ((cellset *)(void *)(self->table - self->stride))[column] = cellset_empty();
        ((cellset *)(void *)(self->table - 2 * self->stride))[column] = cellset_empty();
    }
}

/* Lets the cells join whose shortest detour has this layer's length. Of a cell's new neighbours,
 * the nearer join now too, and the further two layers on. Cells are taken furthest from the goal
 * first, so that `order`, read backward, lists every set after those that it is made from. */
CELLSET_FUNCTION static void join(sweep *self, size_t layer) {
    const pg_board *board = self->leader->board;
    const uint32_t *waiting = self->waiting[layer / 2 % 2];
    uint32_t *head = self->queue, *tail = self->queue;
    uint32_t *coming = self->waiting[1 - layer / 2 % 2];
    uint16_t *order = self->order + self->member_count;
    int32_t stride = (int32_t)self->stride, row = -(int32_t)layer * stride;
    size_t columns = self->column_count;
    for (*tail = 0; *head | *waiting; *tail = 0, order++) {
        bool from_queue = *head > *waiting;
        uint32_t here = from_queue ? *head : *waiting, cell = here & 0xffff;
        head += from_queue;
        waiting += !from_queue;
        uint32_t nearer_bit = ((here >> 16) - 2) >> 1 & 1;
        *order = self->column_of[cell];
        member *joining = &self->members[*order];
        joining->own = row + *order * (int32_t)sizeof(cellset);
        for (unsigned d = 0; d < PG_DIRECTIONS; d++) {
            uint32_t walks = self->walks[cell / 64][d] >> cell % 64 & 1;
            uint32_t moved = here + (self->offset[d] & (0 - walks)), there = moved & 0xffff;
            uint32_t further = walks & (pg_has(self->distance_bit, there) ^ nearer_bit);
            uint32_t column = self->column_of[there], fresh = column == 0;
            column |= (uint32_t)columns & (0 - fresh);
            self->column_of[there] = (uint16_t)column;
            columns += fresh;
            *tail = moved - (1 << 16);
            tail += fresh & ~further;
            *coming = moved + (1 << 16);
            coming += fresh & further;
            /* A key spares nothing if it leads nearer, one if blocked, and two if further. */
            joining->source[d] = row + (int32_t)(column * sizeof(cellset)) -
                                 (int32_t)(1 - walks + 2 * further) * stride;
        }
        for (unsigned d = 0; d < PG_DIRECTIONS && board->has_holes; d++)
            if (pg_has(board->sinks[self->lead[d]], cell)) joining->source[d] = 0;
    }
    *coming = 0;
    self->member_count = (size_t)(order - self->order);
    clear_columns(self, self->column_count, columns);
    self->column_count = columns;
}

/* Makes a layer's sets for the first `count` members. */
CELLSET_FUNCTION static void fill(const sweep *self, char *row, size_t count) {
    unsigned width = self->follower->width;
    cellset walks[PG_DIRECTIONS], stays[PG_DIRECTIONS];
    memcpy(walks, self->follower->walks, sizeof walks);
    memcpy(stays, self->stays, sizeof stays);
    *(cellset *)(void *)row = cellset_empty();
    while (count--) {
        const member *cell = &self->members[self->order[count]];
        cellset wins[PG_DIRECTIONS];
        for (unsigned d = 0; d < PG_DIRECTIONS; d++) {
            cellset after = *(const cellset *)(void *)(row + cell->source[d]);
            wins[d] = cellset_or(cellset_and(cellset_before(after, d, width), walks[d]),
                                 cellset_and(after, stays[d]));
        }
        *(cellset *)(void *)(row + cell->own) = cellset_or(
            cellset_or(wins[PG_LEFT], wins[PG_RIGHT]), cellset_or(wins[PG_DOWN], wins[PG_UP]));
    }
}

CELLSET_FUNCTION static void read_moves(const sweep *self, const char *set, uint8_t *keys,
                                        size_t length) {
    const pg_board *leader = self->leader->board, *follower = self->follower->board;
    uint32_t a = leader->penguin->first, b = follower->penguin->first;
    for (size_t at = 0; at < length; at++) {
        const member *cell = &self->members[self->column_of[a]];
        for (uint8_t key = 0;; key++) {
            unsigned d = follower->penguin->directions[key];
            uint32_t there = pg_board_next(follower, b, key);
            if (there == PG_LOST) continue;
            const char *next = set + (cell->source[d] - cell->own);
            if (!has_bit(next, bit_of(self->follower, there))) continue;
            keys[at] = key;
            a = pg_board_next(leader, a, key);
            b = there;
            set = next;
            break;
        }
    }
}

CELLSET_FUNCTION static void prepare(sweep *self, const side *leader, const side *follower) {
    const pg_board *board = follower->board;
    self->leader = leader;
    self->follower = follower;
    cellset floor, loses[PG_DIRECTIONS];
    pack(follower, &board->floor, &floor, 1);
    if (board->has_holes) pack(follower, board->sinks, loses, PG_DIRECTIONS);
    for (unsigned key = 0; key < PG_DIRECTIONS; key++) {
        unsigned d = board->penguin->directions[key];
        self->stays[d] = cellset_xor(floor, follower->walks[d]);
        if (board->has_holes) self->stays[d] = cellset_xor(self->stays[d], loses[d]);
        self->lead[d] = leader->board->penguin->directions[key];
        self->offset[d] = leader->board->offset[self->lead[d]];
        for (size_t word = 0; word * 64 < leader->board->cells; word++)
            self->walks[word][d] = leader->board->walks[self->lead[d]][word];
    }
    memset(self->distance_bit, 0, sizeof self->distance_bit);
    unpack(leader, &leader->distance_bit, self->distance_bit);

    uint32_t first = leader->board->penguin->first;
    memset(self->column_of, 0, sizeof self->column_of);
    self->column_of[first] = 1;
    self->column_count = 2;
    self->member_count = 0;
    self->waiting[0][0] = entry(leader->distance, first);
    self->waiting[0][1] = 0;
    self->stride = (leader->board->floor_count + 1) * sizeof(cellset);
}

CELLSET_FUNCTION static pg_result run(pg_budget *budget, sweep *self, size_t layers) {
    const pg_penguin *follower = self->follower->board->penguin;
    unsigned first_bit = bit_of(self->follower, follower->first);
    clear_columns(self, 0, self->column_count);
    for (size_t layer = 0; layer < layers; layer++) {
        char *row = self->table + layer * self->stride;
        if (layer % 2 == 0) join(self, layer);
        /* The goal is the last to join the first layer, and no key is left to press there. */
        if (layer == 0)
            ((cellset *)(void *)row)[self->order[self->member_count - 1]] =
                only(self->follower, follower->goal);
        fill(self, row, self->member_count - (layer == 0));
        budget->stats.states += self->member_count;
        size_t steps = self->leader->distance + layer;
        pg_prove(budget, steps);
        if (!has_bit(row + sizeof(cellset), first_bit)) continue;
        uint8_t *keys = pg_alloc(budget, steps, 1);
        if (keys) read_moves(self, row + sizeof(cellset), keys, steps);
        return pg_found(budget, keys, steps);
    }
    return PG_DECLINED;
}

CELLSET_FUNCTION pg_result SWEEP_NAME(pg_budget *budget, const pg_board *boards) {
    side sides[2];
    if (!measure(&sides[0], &boards[0]) || !measure(&sides[1], &boards[1])) return PG_NONE;
    /* The penguin with the longer way leads, for its layers begin nearer the answer. */
    bool second_leads = sides[1].distance > sides[0].distance;
    void *block = pg_alloc(budget, sizeof(sweep) + PG_CACHE_LINE, 1);
    if (!block) return PG_FAILED;
    sweep *self = pg_aligned(block);
    prepare(self, &sides[second_leads], &sides[!second_leads]);

    size_t room = pg_room(budget) / 2 < MOST_BYTES ? pg_room(budget) / 2 : MOST_BYTES;
    size_t rows = room / self->stride < MOST_LAYERS ? room / self->stride : MOST_LAYERS;
    if (rows < 3) return PG_DECLINED;
    void *memory = pg_alloc(budget, rows * self->stride + PG_CACHE_LINE, 1);
    if (!memory) return PG_FAILED;
    self->table = (char *)pg_aligned(memory) + 2 * self->stride;
    pg_result result = run(budget, self, rows - 2);
    pg_free(budget, memory);
    return result;
}
