#include "rules/board.h"

#include <string.h>

#include "base/twins.h"
#include "rules/joint.h"

static void take_out(uint64_t *set, size_t cell) { set[cell / 64] &= ~((uint64_t)1 << cell % 64); }

#if defined(__SSE2__) && !defined(PG_PLAIN_WORDS)
#include <emmintrin.h>

/* A bit for each of 64 bytes, which is set if the byte, under `mask`, is `value`. */
PG_INLINE uint64_t match(const uint8_t *bytes, uint8_t mask, uint8_t value) {
    uint64_t word = 0;
    for (size_t at = 0; at < 64; at += 16) {
        __m128i sixteen = _mm_loadu_si128((const void *)(bytes + at));
        __m128i masked = _mm_and_si128(sixteen, _mm_set1_epi8((char)mask));
        __m128i same = _mm_cmpeq_epi8(masked, _mm_set1_epi8((char)value));
        word |= (uint64_t)_mm_movemask_epi8(same) << at;
    }
    return word;
}

#else

static uint64_t eight_bytes(const uint8_t *at) {
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

/* The same, eight at a time: adding 0x7f carries into the top bit of each byte that differs, and
 * one multiplication gathers those bits. */
PG_INLINE uint64_t match(const uint8_t *bytes, uint8_t mask, uint8_t value) {
    const uint64_t BYTES = 0x0101010101010101;
    uint64_t word = 0;
    for (size_t at = 0; at < 64; at += 8) {
        uint64_t odd = (eight_bytes(bytes + at) & mask * BYTES) ^ value * BYTES;
        uint64_t same = ~(((odd & 0x7f * BYTES) + 0x7f * BYTES) | odd) & 0x80 * BYTES;
        word |= same * 0x0002040810204081 >> 56 << at;
    }
    return word;
}

#endif

/* Fills `set` with the cells that match, and counts them. */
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
        uint64_t word = match(at, mask, value);
        set[cell / 64] = word;
        count += pg_bit_count(word);
    }
    return count;
}

/* Whether all is floor and wall. A plain loop over bytes, which compilers vectorise. */
static bool is_plain(const char *cells, size_t count) {
    uint8_t others = 0;
    for (size_t cell = 0; cell < count; cell++) {
        uint8_t not_floor = (uint8_t)(cells[cell] ^ PG_FLOOR);
        uint8_t not_wall = (uint8_t)(cells[cell] ^ PG_WALL);
        others |= not_floor < not_wall ? not_floor : not_wall;
    }
    return !others;
}

static bool is_valid(const pg_penguin *penguin) {
    uint64_t cells = (uint64_t)penguin->height * penguin->width;
    unsigned directions = 0;
    for (unsigned key = 0; key < PG_DIRECTIONS; key++)
        if (penguin->directions[key] < PG_DIRECTIONS) directions |= 1U << penguin->directions[key];
    pg_cells firsts = pg_firsts_of(penguin), goals = pg_goals_of(penguin);
    return directions == 15 && (unsigned)penguin->at_goal <= PG_ANYWHERE && cells <= PG_MAX_CELLS &&
           penguin->start < cells && penguin->goal < cells && firsts.at[firsts.count - 1] < cells &&
           goals.at[goals.count - 1] < cells && pg_are_in_order(firsts);
}

/* For a valid penguin. Its list of goals is checked as its board is compiled. */
static bool stands_on_floor(const pg_board *board) {
    pg_cells firsts = pg_firsts_of(board->penguin);
    for (size_t i = 0; i < firsts.count; i++)
        if (!pg_has(board->floor, firsts.at[i])) return false;
    return pg_has(board->floor, board->penguin->start) &&
           pg_has(board->floor, board->penguin->goal);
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
    return pg_rests_on_goal(board->penguin) || board->ends_on_goal;
}

/* These index a board's sets. RIGHT and BELOW are the fences. WALKS, FALLS and SINKS each begin
 * four sets, one for each direction. A board of just floor and walls has only the sets before PITS.
 */
enum { FLOOR, RIGHT, BELOW, WALKS, PITS = 7, HOLES, ICE, FALLS, SINKS = 14, SETS = 18 };

/* Finds the cells that are neither floor nor wall. False if one is not of the alphabet. */
static bool collect_others(pg_board *board, uint64_t **sets) {
    const pg_penguin *penguin = board->penguin;
    /* The walls are only counted, in a set that is written again later. */
    size_t walls = collect(sets[WALKS], penguin->cells, board->cells, 0xff, PG_WALL);
    size_t pits = collect(sets[PITS], penguin->cells, board->cells, 0xff, PG_PIT);
    size_t holes = collect(sets[HOLES], penguin->cells, board->cells, 0xff, PG_HOLE);
    size_t ice = collect(sets[ICE], penguin->cells, board->cells, 0xff, PG_ICE);
    board->floor_count += ice;
    if (board->floor_count + walls + pits + holes != board->cells) return false;
    for (size_t word = 0; word * 64 < board->cells; word++) sets[FLOOR][word] |= sets[ICE][word];
    pg_cells exits = penguin->at_goal == PG_LEAVE ? pg_goals_of(penguin) : (pg_cells){0};
    for (const uint32_t *cell = exits.at; cell && cell < exits.at + exits.count; cell++) {
        /* A hole by which the penguin leaves is floor to it. */
        if (!pg_has(sets[HOLES], *cell)) continue;
        take_out(sets[HOLES], *cell);
        pg_add(sets[FLOOR], *cell);
        board->floor_count++;
        holes--;
    }
    board->ice = ice ? sets[ICE] : NULL;
    board->has_pits = pits;
    board->has_holes = holes || board->ends_on_goal;
    return true;
}

/* A crowd's goals, or a blocker's, as a set. False if the budget fails. */
static bool collect_goals(pg_budget *budget, pg_board *board) {
    pg_cells goals = board->penguin->goals;
    if (goals.count && !alloc_sets(budget, board, &board->goals, 1)) return false;
    for (size_t i = 0; i < goals.count; i++) {
        if (!pg_has(board->floor, goals.at[i])) return pg_fail(budget, PG_INVALID);
        pg_add(board->goals, goals.at[i]);
    }
    if (board->penguin->at_goal == PG_ANYWHERE) board->goals = board->floor;
    return true;
}

/* A cell's slide is one step longer than that of the ice to which it leads, so the cells are taken
 * against the direction. */
static bool measure_slides(pg_budget *budget, pg_board *board, unsigned direction) {
    uint32_t offset = board->offset[direction];
    uint16_t *slides = pg_alloc(budget, board->cells, sizeof *slides);
    board->slides[direction] = slides;
    for (uint32_t done = 0; slides && done < board->cells; done++) {
        uint32_t cell = direction == PG_LEFT || direction == PG_UP ? done : board->cells - 1 - done;
        bool goes_on = pg_has(board->walks[direction], cell) && pg_has(board->ice, cell + offset);
        slides[cell] = goes_on ? (uint16_t)pg_min(slides[cell + offset] + 1U, UINT16_MAX) : 0;
        if (done % 4096 == 0 && !pg_tick(budget, 4096)) return false;
    }
    return slides;
}

/* Works out the board's sets from its maze. */
static bool compile(pg_budget *budget, pg_board *board) {
    const pg_penguin *penguin = board->penguin;
    uint32_t width = penguin->width, cells = board->cells;
    pg_cells goals = pg_goals_of(penguin);
    bool plain = !board->ends_on_goal && is_plain(penguin->cells, cells);
    uint64_t *sets[SETS] = {0};
    if (!alloc_sets(budget, board, sets, plain ? PITS : SETS)) return false;
    board->floor = sets[FLOOR];
    board->floor_count = collect(sets[FLOOR], penguin->cells, cells, 0xff, PG_FLOOR);
    if (!pg_are_in_order(goals) || !(plain || collect_others(board, sets)))
        return pg_fail(budget, PG_INVALID);
    if (!collect_goals(budget, board)) return false;
    if (penguin->fences) {
        collect(sets[RIGHT], penguin->fences, cells, PG_FENCE_RIGHT, PG_FENCE_RIGHT);
        collect(sets[BELOW], penguin->fences, cells, PG_FENCE_BELOW, PG_FENCE_BELOW);
    }
    /* The side borders act as a fence after the last cell of each row. */
    for (size_t cell = width - 1; cell < cells; cell += width) pg_add(sets[RIGHT], cell);

    const ptrdiff_t offsets[PG_DIRECTIONS] = {(ptrdiff_t)width, -1, 1, -(ptrdiff_t)width};
    size_t words = (cells + 63) / 64;
    for (unsigned direction = 0; direction < PG_DIRECTIONS; direction++) {
        ptrdiff_t offset = offsets[direction];
        const uint64_t *fences =
            sets[direction == PG_LEFT || direction == PG_RIGHT ? RIGHT : BELOW];
        uint64_t *walks = sets[WALKS + direction];
        uint64_t *falls = sets[FALLS + direction];
        uint64_t *sinks = sets[SINKS + direction];
        board->walks[direction] = walks;
        board->falls[direction] = falls;
        board->sinks[direction] = sinks;
        board->offset[direction] = (uint32_t)offset;
        /* A fence belongs to the upper or left of its two cells. */
        ptrdiff_t to_fence = offset < 0 ? offset : 0;
        const uint64_t *floor = sets[FLOOR];
        for (size_t word = 0; word < words; word++) {
            uint64_t leaves = floor[word] & ~pg_window(fences + word, to_fence);
            walks[word] = leaves & pg_window(floor + word, offset);
            if (plain) continue;
            falls[word] = leaves & pg_window(sets[PITS] + word, offset);
            sinks[word] = leaves & pg_window(sets[HOLES] + word, offset);
        }
        /* No direction leads anywhere from a goal on which the penguin stays or ends. */
        for (size_t i = 0; goal_holds(board) && i < goals.count; i++) {
            take_out(walks, goals.at[i]);
            if (plain) continue;
            take_out(falls, goals.at[i]);
            take_out(sinks, goals.at[i]);
            if (board->ends_on_goal) pg_add(sinks, goals.at[i]);
        }
        if (board->ice && !measure_slides(budget, board, direction)) return false;
    }
    return pg_tick(budget, cells);
}

/* All that a board's sets depend on. */
static pg_likeness likeness_of(const void *boards, size_t index) {
    const pg_board *board = (const pg_board *)boards + index;
    const pg_penguin *penguin = board->penguin;
    uint64_t held_on = goal_holds(board) ? (uint64_t)penguin->goal + 1 : 0;
    unsigned rule = penguin->at_goal >= PG_LEAVE ? penguin->at_goal : 0;
    if (board->ends_on_goal) rule = PG_TOGETHER;
    return (pg_likeness){{(uintptr_t)penguin->cells, (uintptr_t)penguin->fences,
                          (uint64_t)penguin->height << 32 | penguin->width,
                          penguin->goals.count ? (uintptr_t)penguin->goals.at : 0,
                          (uint64_t)penguin->goals.count << 32 | held_on << 3 | rule}};
}

/* Whether every key may lose on its goals. One that begins on a goal may still walk off it, and
 * one may slide over a goal on ice. For those PG_TOGETHER stays a joint rule. */
static bool can_end_on_goal(const pg_penguin *penguin) {
    if (penguin->at_goal != PG_TOGETHER) return false;
    pg_cells firsts = pg_firsts_of(penguin), goals = pg_goals_of(penguin);
    for (size_t i = 0; i < goals.count; i++)
        if (goals.at[i] >= penguin->height * penguin->width ||
            penguin->cells[goals.at[i]] == PG_ICE)
            return false;
    /* Both lists are in order, so one pass finds a cell that is in both. */
    for (size_t first = 0, goal = 0; first < firsts.count && goal < goals.count;) {
        if (firsts.at[first] == goals.at[goal]) return false;
        if (firsts.at[first] < goals.at[goal])
            first++;
        else
            goal++;
    }
    return true;
}

/* Under the rules that need one maze, checks that it is one, and lets all share their goals. */
static bool join_boards(pg_budget *budget, const pg_puzzle *puzzle, pg_board *boards) {
    const pg_penguin *penguins = puzzle->penguins;
    uint64_t *goals = puzzle->finish == PG_MEET ? boards[0].floor : NULL;
    if (puzzle->finish == PG_COVER && !alloc_sets(budget, boards, &goals, 1)) return false;
    for (size_t i = 0; i < puzzle->count; i++) {
        if ((penguins[i].at_goal == PG_LEAVE && puzzle->finish != PG_GOALS) ||
            boards[i].cells != boards[0].cells || penguins[i].width != penguins[0].width ||
            (penguins[i].cells != penguins[0].cells &&
             memcmp(penguins[i].cells, penguins[0].cells, boards[0].cells) != 0))
            return pg_fail(budget, PG_INVALID);
        bool repeats =
            i && penguins[i].goals.count && penguins[i].goals.at == penguins[i - 1].goals.at;
        bool adds = puzzle->finish == PG_COVER && penguins[i].at_goal != PG_ANYWHERE && !repeats;
        pg_cells own = adds ? pg_goals_of(&penguins[i]) : (pg_cells){0};
        for (size_t at = 0; goals && at < own.count; at++) pg_add(goals, own.at[at]);
        if (goals) boards[i].goals = goals;
        if (!pg_tick(budget, 1 + own.count)) return false;
    }
    return true;
}

static pg_board *refuse(pg_budget *budget) {
    pg_fail(budget, PG_INVALID);
    return NULL;
}

pg_board *pg_boards_build(pg_budget *budget, const pg_puzzle *puzzle, bool to_first_finish) {
    if (puzzle->keys != PG_DIRECTIONS) return refuse(budget);
    pg_board *boards = pg_alloc(budget, puzzle->count, sizeof *boards);
    pg_twins twins = {likeness_of, boards, NULL, 0};
    if (!boards || !pg_twins_open(budget, &twins, puzzle->count)) return NULL;
    for (size_t i = 0; i < puzzle->count; i++) {
        const pg_penguin *penguin = &puzzle->penguins[i];
        if (!is_valid(penguin)) return refuse(budget);
        boards[i] = (pg_board){.penguin = penguin,
                               .cells = penguin->height * penguin->width,
                               .ends_on_goal = to_first_finish && can_end_on_goal(penguin)};
        size_t twin = pg_first_twin(&twins, i);
        if (twin < i) boards[i] = boards[twin];
        boards[i].penguin = penguin;
        if (twin == i && !compile(budget, &boards[i])) return NULL;
        if (!stands_on_floor(&boards[i])) return refuse(budget);
        if (!pg_tick(budget, 16 + penguin->firsts.count)) return NULL;
    }
    if (twins.slots) pg_free(budget, twins.slots);
    if (pg_in_one_maze(puzzle) && !join_boards(budget, puzzle, boards)) return NULL;
    return boards;
}
