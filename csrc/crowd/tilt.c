#include "crowd/tilt.h"

#include <string.h>

#include "crowd/graph.h"

static bool is_tilt(const pg_members *members) {
    const pg_puzzle *puzzle = members->puzzle;
    for (size_t i = 0; puzzle->solid && i < puzzle->count; i++)
        if (pg_arrives_together(members, i) ||
            memcmp(puzzle->penguins[i].directions, puzzle->penguins[0].directions, PG_DIRECTIONS) !=
                0)
            return false;
    return puzzle->solid && members->most_cells <= PG_TILT_CELLS;
}

static uint16_t rank_of(const pg_penguin *penguin, size_t key, uint32_t cell) {
    unsigned direction = penguin->directions[key];
    bool is_upright = direction == PG_DOWN || direction == PG_UP;
    uint32_t rank =
        is_upright ? cell % penguin->width * penguin->height + cell / penguin->width : cell;
    return (uint16_t)(direction == PG_LEFT || direction == PG_UP
                          ? rank
                          : penguin->height * penguin->width - 1 - rank);
}

static pg_fate fate_of(const pg_board *board, uint32_t cell, pg_move move) {
    if (pg_has_left(board, cell)) return PG_HAS_LEFT;
    if (move.event == PG_SANK) return PG_SINKS;
    return pg_has_left(board, move.end) ? PG_LEAVES : PG_STOPS;
}

bool pg_tilt_open(pg_budget *budget, pg_tilt *self, const pg_members *members,
                  const uint32_t *owners, const uint32_t *cells, uint32_t states) {
    if (!is_tilt(members) || !budget->tuning->tilt) return true;
    *self = (pg_tilt){pg_alloc(budget, states, PG_DIRECTIONS * sizeof *self->slides),
                      pg_alloc(budget, members->most_cells, PG_DIRECTIONS * sizeof *self->by_rank),
                      states, members->most_cells};
    if (pg_failed(budget)) return false;
    for (size_t key = 0; key < PG_DIRECTIONS; key++)
        for (uint32_t state = PG_FIRST_STATE; state < states; state++) {
            const pg_board *board = &members->boards[owners[state]];
            uint16_t cell = (uint16_t)cells[state];
            uint16_t from = rank_of(board->penguin, key, cell);
            self->by_rank[key * self->cells + from] = cell;
            if (!pg_has(board->floor, cell)) continue;
            pg_move move = pg_board_move(board, cell, key);
            pg_fate fate = fate_of(board, cell, move);
            self->slides[key * states + state] =
                (pg_slide){from, (uint16_t)(from - move.crossed), (uint16_t)fate, cell};
            if (!pg_tick(budget, 8)) return false;
        }
    return true;
}

/* Walkers of one flock that have left by one goal are one. */
static size_t add_once(uint32_t *set, size_t size, uint32_t state) {
    for (size_t i = 0; i < size; i++)
        if (set[i] == state) return size;
    set[size] = state;
    return size + 1;
}

size_t pg_tilt_press(const pg_tilt *self, const uint32_t *from, size_t count, size_t key,
                     uint32_t *to, uint32_t *standing) {
    const pg_slide *slides = self->slides + key * self->states;
    const uint16_t *by_rank = self->by_rank + key * self->cells;
    /* The ranks that have a walker are bits, which puts them in order without a sort. */
    uint64_t ranks[PG_TILT_CELLS / 64];
    uint64_t words = 0;
    /* A size that the compiler knows is much quicker to clear. */
    if (self->cells <= 256)
        memset(ranks, 0, 256 / 8);
    else
        memset(ranks, 0, sizeof ranks);
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t state = from[i];
        uint32_t rank = slides[state].from;
        if (slides[state].fate == PG_HAS_LEFT) {
            to[size++] = state;
            continue;
        }
        words |= (uint64_t)1 << rank / 64;
        pg_add(ranks, rank);
        standing[rank] = state;
    }
    uint32_t first_free = 0;
    for (; words; words &= words - 1) {
        size_t word = pg_lowest_bit(words);
        for (uint64_t bits = ranks[word]; bits; bits &= bits - 1) {
            uint32_t state = standing[word * 64 + pg_lowest_bit(bits)];
            pg_slide slide = slides[state];
            uint32_t end = slide.to > first_free ? slide.to : first_free;
            state += (uint32_t)by_rank[end] - slide.cell;
            if (PG_RARELY(slide.fate != PG_STOPS && end == slide.to)) {
                if (slide.fate == PG_SINKS) return 0;
                size = add_once(to, size, state);
            } else {
                to[size++] = state;
                first_free = end + 1;
            }
        }
    }
    return size;
}
