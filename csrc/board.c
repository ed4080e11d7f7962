#include "board.h"

#include <string.h>

static const uint64_t BYTES = 0x0101010101010101;

static void add(uint64_t *set, size_t cell) { set[cell / 64] |= (uint64_t)1 << cell % 64; }

static uint64_t eight_bytes(const uint8_t *at) {
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

/* Fills `set` with the cells whose byte, under `mask`, is `value`, and counts them. Eight at a
 * time: adding 0x7f carries into the top bit of each byte that differs, and one multiplication
 * gathers those bits. */
PG_INLINE size_t collect(uint64_t *set, const void *bytes, size_t cells, uint8_t mask,
                         uint8_t value) {
    size_t count = 0;
    for (size_t cell = 0; cell < cells; cell += 64) {
        const uint8_t *at = (const uint8_t *)bytes + cell;
        uint8_t last[64];
        if (cells - cell < 64) {
            memset(last, 0, sizeof last);
            at = memcpy(last, at, cells - cell);
        }
        uint64_t word = 0;
        for (size_t shift = 0; shift < 64; shift += 8) {
            uint64_t odd = (eight_bytes(at + shift) & mask * BYTES) ^ value * BYTES;
            uint64_t same = ~(((odd & 0x7f * BYTES) + 0x7f * BYTES) | odd) & 0x80 * BYTES;
            word |= same * 0x0002040810204081 >> 56 << shift;
        }
        set[cell / 64] = word;
        count += pg_bit_count(word);
    }
    return count;
}

/* Whether all is floor and wall. A plain loop over bytes, which compilers vectorise. */
static bool is_plain(const char *cells, size_t count) {
    uint8_t others = 0;
    for (size_t cell = 0; cell < count; cell++) {
        uint8_t not_floor = (uint8_t)(cells[cell] ^ '.'), not_wall = (uint8_t)(cells[cell] ^ '#');
        others |= not_floor < not_wall ? not_floor : not_wall;
    }
    return !others;
}

static bool is_valid(const pg_penguin *penguin) {
    uint64_t cells = (uint64_t)penguin->height * penguin->width;
    unsigned directions = 0;
    for (unsigned key = 0; key < PG_DIRECTIONS; key++)
        if (penguin->directions[key] < PG_DIRECTIONS) directions |= 1U << penguin->directions[key];
    if (directions != 15 || (unsigned)penguin->at_goal > PG_TOGETHER || cells > PG_MAX_CELLS)
        return false;
    const uint32_t places[] = {penguin->first, penguin->start, penguin->goal};
    for (size_t i = 0; i < 3; i++)
        if (places[i] >= cells || penguin->cells[places[i]] != '.') return false;
    return true;
}

static bool build(pg_budget *budget, const pg_penguin *penguin, pg_board *board) {
    if (!is_valid(penguin)) return pg_fail(budget, PG_INVALID);
    uint32_t width = penguin->width, cells = penguin->height * width;
    bool plain = is_plain(penguin->cells, cells);

    /* A row of zeros lies before and after each set, so the top and bottom need no border. */
    enum { FLOOR, GOALS, RIGHT, BELOW, WALKS, PITS = 8, HOLES, FALLS, LOSES = 14, SETS = 18 };
    size_t words = (cells + 63) / 64, margin = width / 64 + 1, count = plain ? PITS : SETS;
    size_t size = count * (words + margin) + margin + 1;
    uint64_t *memory = pg_alloc(budget, size, sizeof *memory), *sets[SETS] = {0};
    if (!memory) return false;
    memset(memory, 0, size * sizeof *memory);
    for (size_t i = 0; i < count; i++) sets[i] = memory + margin + i * (words + margin);

    board->penguin = penguin;
    board->cells = cells;
    board->floor = sets[FLOOR];
    board->goals = sets[GOALS];
    board->floor_count = collect(sets[FLOOR], penguin->cells, cells, 0xff, '.');
    board->has_pits = board->has_holes = false;
    if (!plain) {
        /* The walls are only counted, in a set that is written again below. */
        size_t walls = collect(sets[WALKS], penguin->cells, cells, 0xff, '#');
        size_t pits = collect(sets[PITS], penguin->cells, cells, 0xff, 'O');
        size_t holes = collect(sets[HOLES], penguin->cells, cells, 0xff, 'X');
        if (board->floor_count + walls + pits + holes != cells) return pg_fail(budget, PG_INVALID);
        board->has_pits = pits;
        board->has_holes = holes;
    }
    if (penguin->fences) {
        collect(sets[RIGHT], penguin->fences, cells, PG_FENCE_RIGHT, PG_FENCE_RIGHT);
        collect(sets[BELOW], penguin->fences, cells, PG_FENCE_BELOW, PG_FENCE_BELOW);
    }
    for (size_t cell = width - 1; cell < cells; cell += width) add(sets[RIGHT], cell);
    add(sets[GOALS], penguin->goal);

    uint64_t rests = penguin->at_goal == PG_STAY ? UINT64_MAX : 0;
    const ptrdiff_t offsets[PG_DIRECTIONS] = {(ptrdiff_t)width, -1, 1, -(ptrdiff_t)width};
    for (unsigned direction = 0; direction < PG_DIRECTIONS; direction++) {
        ptrdiff_t offset = offsets[direction];
        const uint64_t *fences =
            sets[direction == PG_LEFT || direction == PG_RIGHT ? RIGHT : BELOW];
        uint64_t *walks = board->walks[direction] = sets[WALKS + direction];
        uint64_t *falls = board->falls[direction] = sets[FALLS + direction];
        uint64_t *loses = board->loses[direction] = sets[LOSES + direction];
        board->offset[direction] = (uint32_t)offset;
        for (size_t word = 0; word < words; word++) {
            ptrdiff_t here = (ptrdiff_t)word * 64, there = here + offset;
            /* A fence belongs to the upper or left of its two cells. */
            uint64_t leaves = sets[FLOOR][word] & ~(sets[GOALS][word] & rests) &
                              ~pg_window(fences, offset < 0 ? there : here);
            walks[word] = leaves & pg_window(sets[FLOOR], there);
            if (plain) continue;
            falls[word] = leaves & pg_window(sets[PITS], there);
            loses[word] = leaves & pg_window(sets[HOLES], there);
        }
    }
    return pg_tick(budget, cells);
}

bool pg_boards_build(pg_budget *budget, const pg_puzzle *puzzle, pg_board *boards) {
    const pg_penguin *penguins = puzzle->penguins;
    if (puzzle->count < 1 || puzzle->count > PG_MAX_WALKERS || puzzle->keys != PG_DIRECTIONS ||
        (unsigned)puzzle->finish > PG_MEET)
        return pg_fail(budget, PG_INVALID);
    for (size_t i = 0; i < puzzle->count; i++)
        if (!build(budget, &penguins[i], &boards[i])) return false;
    if (!puzzle->solid && puzzle->finish == PG_GOALS) return true;

    for (size_t i = 0; i < puzzle->count; i++) {
        pg_board *board = &boards[i];
        if (board->cells != boards[0].cells ||
            memcmp(penguins[i].cells, penguins[0].cells, board->cells) != 0)
            return pg_fail(budget, PG_INVALID);
        if (puzzle->finish == PG_MEET) board->goals = board->floor;
        for (size_t j = 0; j < puzzle->count && puzzle->finish == PG_COVER; j++) {
            if (penguins[j].goal >= board->cells) return pg_fail(budget, PG_INVALID);
            add(board->goals, penguins[j].goal);
        }
    }
    return true;
}
