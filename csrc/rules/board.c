#include "rules/board.h"

#include <string.h>

#include "rules/joint.h"

static const uint64_t BYTES = 0x0101010101010101;

static void add(uint64_t *set, size_t cell) { set[cell / 64] |= (uint64_t)1 << cell % 64; }

static void take_out(uint64_t *set, size_t cell) { set[cell / 64] &= ~((uint64_t)1 << cell % 64); }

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
        uint8_t not_floor = (uint8_t)(cells[cell] ^ PG_FLOOR),
                not_wall = (uint8_t)(cells[cell] ^ PG_WALL);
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
        if (places[i] >= cells || penguin->cells[places[i]] != PG_FLOOR) return false;
    return true;
}

/* Zeroed sets. A row of zeros lies before and after each, so the top and bottom need no border. */
static bool alloc_sets(pg_budget *budget, const pg_board *board, uint64_t **sets, size_t count) {
    size_t words = (board->cells + 63) / 64, margin = board->penguin->width / 64 + 1;
    size_t size = count * (words + margin) + margin + 1;
    uint64_t *memory = pg_alloc(budget, size, sizeof *memory);
    if (!memory) return false;
    memset(memory, 0, size * sizeof *memory);
    for (size_t i = 0; i < count; i++) sets[i] = memory + margin + i * (words + margin);
    return true;
}

static bool goal_holds(const pg_board *board) {
    return board->penguin->at_goal == PG_STAY || board->ends_on_goal;
}

/* Works out the board's sets from its maze. */
static bool compile(pg_budget *budget, pg_board *board) {
    const pg_penguin *penguin = board->penguin;
    uint32_t width = penguin->width, cells = board->cells;
    bool plain = !board->ends_on_goal && is_plain(penguin->cells, cells);
    /* These index `sets`. RIGHT and BELOW are the fences. WALKS, FALLS and SINKS each begin four
     * sets, one for each direction. A plain board has only the sets before PITS. */
    enum { FLOOR, RIGHT, BELOW, WALKS, PITS = 7, HOLES, FALLS, SINKS = 13, SETS = 17 };
    uint64_t *sets[SETS] = {0};
    if (!alloc_sets(budget, board, sets, plain ? PITS : SETS)) return false;

    board->floor = sets[FLOOR];
    board->floor_count = collect(sets[FLOOR], penguin->cells, cells, 0xff, PG_FLOOR);
    if (!plain) {
        /* The walls are only counted, in a set that is written again below. */
        size_t walls = collect(sets[WALKS], penguin->cells, cells, 0xff, PG_WALL);
        size_t pits = collect(sets[PITS], penguin->cells, cells, 0xff, PG_PIT);
        size_t holes = collect(sets[HOLES], penguin->cells, cells, 0xff, PG_HOLE);
        if (board->floor_count + walls + pits + holes != cells) return pg_fail(budget, PG_INVALID);
        board->has_pits = pits;
        board->has_holes = holes || board->ends_on_goal;
    }
    if (penguin->fences) {
        collect(sets[RIGHT], penguin->fences, cells, PG_FENCE_RIGHT, PG_FENCE_RIGHT);
        collect(sets[BELOW], penguin->fences, cells, PG_FENCE_BELOW, PG_FENCE_BELOW);
    }
    /* The side borders act as a fence after the last cell of each row. */
    for (size_t cell = width - 1; cell < cells; cell += width) add(sets[RIGHT], cell);

    const ptrdiff_t offsets[PG_DIRECTIONS] = {(ptrdiff_t)width, -1, 1, -(ptrdiff_t)width};
    for (unsigned direction = 0; direction < PG_DIRECTIONS; direction++) {
        ptrdiff_t offset = offsets[direction];
        const uint64_t *fences =
            sets[direction == PG_LEFT || direction == PG_RIGHT ? RIGHT : BELOW];
        uint64_t *walks = board->walks[direction] = sets[WALKS + direction];
        uint64_t *falls = board->falls[direction] = sets[FALLS + direction];
        uint64_t *sinks = board->sinks[direction] = sets[SINKS + direction];
        board->offset[direction] = (uint32_t)offset;
        for (size_t word = 0; word * 64 < cells; word++) {
            ptrdiff_t here = (ptrdiff_t)word * 64, there = here + offset;
            /* A fence belongs to the upper or left of its two cells. */
            uint64_t leaves = sets[FLOOR][word] & ~pg_window(fences, offset < 0 ? there : here);
            walks[word] = leaves & pg_window(sets[FLOOR], there);
            if (plain) continue;
            falls[word] = leaves & pg_window(sets[PITS], there);
            sinks[word] = leaves & pg_window(sets[HOLES], there);
        }
        if (!goal_holds(board)) continue;
        /* No direction leads anywhere from a goal on which the penguin stays or ends. */
        take_out(walks, penguin->goal);
        if (!plain) take_out(falls, penguin->goal), take_out(sinks, penguin->goal);
        if (board->ends_on_goal) add(sinks, penguin->goal);
    }
    return pg_tick(budget, cells);
}

static bool have_same_sets(const pg_board *one, const pg_board *other) {
    const pg_penguin *a = one->penguin, *b = other->penguin;
    return a->cells == b->cells && a->fences == b->fences && a->height == b->height &&
           a->width == b->width && one->ends_on_goal == other->ends_on_goal &&
           goal_holds(one) == goal_holds(other) && (!goal_holds(one) || a->goal == b->goal);
}

/* Under the rules that need one maze, checks that it is one, and lets all share their goals. */
static bool join_boards(pg_budget *budget, const pg_puzzle *puzzle, pg_board *boards) {
    const pg_penguin *penguins = puzzle->penguins;
    uint64_t *goals = puzzle->finish == PG_MEET ? boards[0].floor : NULL;
    if (puzzle->finish == PG_COVER && !alloc_sets(budget, boards, &goals, 1)) return false;
    for (size_t i = 0; i < puzzle->count; i++) {
        if (boards[i].cells != boards[0].cells ||
            (penguins[i].cells != penguins[0].cells &&
             memcmp(penguins[i].cells, penguins[0].cells, boards[0].cells) != 0))
            return pg_fail(budget, PG_INVALID);
        if (puzzle->finish == PG_COVER) add(goals, penguins[i].goal);
        boards[i].goals = goals;
    }
    return true;
}

pg_board *pg_boards_build(pg_budget *budget, const pg_puzzle *puzzle, bool to_first_finish) {
    const pg_penguin *penguins = puzzle->penguins;
    if (!penguins || puzzle->count < 1 || puzzle->count > PG_MAX_WALKERS ||
        puzzle->keys != PG_DIRECTIONS || (unsigned)puzzle->finish > PG_MEET)
        return pg_fail(budget, PG_INVALID), NULL;
    pg_board *boards = pg_alloc(budget, puzzle->count, sizeof *boards);
    for (size_t i = 0; boards && i < puzzle->count; i++) {
        const pg_penguin *penguin = &penguins[i];
        if (!is_valid(penguin)) return pg_fail(budget, PG_INVALID), NULL;
        boards[i] = (pg_board){
            .penguin = penguin,
            .cells = penguin->height * penguin->width,
            /* A penguin that begins on its goal may still leave it, so keys must not lose there.
             * For that penguin PG_TOGETHER stays a joint rule. */
            .ends_on_goal = to_first_finish && penguin->at_goal == PG_TOGETHER &&
                            penguin->first != penguin->goal,
        };
        size_t twin = 0;
        while (!have_same_sets(&boards[twin], &boards[i])) twin++;
        if (twin < i) boards[i] = boards[twin];
        boards[i].penguin = penguin;
        if (twin == i && !compile(budget, &boards[i])) return NULL;
    }
    return boards && (!pg_in_one_maze(puzzle) || join_boards(budget, puzzle, boards)) ? boards
                                                                                      : NULL;
}
