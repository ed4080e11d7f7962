#include "include/generate.h"

#include <string.h>

#include "include/penguins.h"

/* The rows lie in one text with a frame around them, so that no step needs a test for the border:
 *
 *     | | | |
 *     . # . |      The end of a row is also the cell to the left of the next one.
 *     . . . |
 *     | | | |
 */
enum { FLOOR = PG_FLOOR, WALL = PG_WALL, FRAME = '|', SEEN = 'o' };

size_t pg_sheet_bytes(const pg_sheet *sheet) {
    return ((size_t)sheet->height + 2) * (sheet->width + 1);
}

static uint32_t cell_at(const pg_sheet *sheet, uint32_t row, uint32_t column) {
    return (row + 1) * (sheet->width + 1) + column;
}

char *pg_sheet_row(const pg_sheet *sheet, uint32_t row) {
    return sheet->text + cell_at(sheet, row, 0);
}

/* SplitMix64, which can jump straight to any place in its sequence. */
uint64_t pg_subseed(uint64_t seed, uint64_t number) {
    uint64_t bits = seed + (number + 1) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static void scatter(const pg_sheet *sheet, uint64_t walls, uint64_t seed) {
    const uint32_t width = sheet->width;
    uint64_t drawn = 0;
    for (uint32_t row = 0; row < sheet->height; row++) {
        char *cells = pg_sheet_row(sheet, row);
        for (uint32_t column = 0; column < width; column++)
            cells[column] = pg_subseed(seed, drawn++) >> 32 < walls ? WALL : FLOOR;
    }
}

/* One cell of floor in eight stays as it is, which gives a slide somewhere to stop in the open. */
static void freeze(const pg_sheet *sheet, uint64_t seed) {
    for (size_t cell = 0, end = pg_sheet_bytes(sheet); cell < end; cell++)
        if (sheet->text[cell] == FLOOR && pg_subseed(seed, cell) >> 61) sheet->text[cell] = PG_ICE;
}

static bool connected(const pg_sheet *sheet, uint32_t start, uint32_t goal) {
    const uint32_t stride = sheet->width + 1;
    char *text = sheet->text;
    uint32_t *stack = sheet->stack, depth = 0;
    text[start] = SEEN;
    stack[depth++] = start;
    while (depth && text[goal] != SEEN) {
        const uint32_t cell = stack[--depth];
        /* The goal is above, so the cell above goes on the stack last and is tried first. */
        const uint32_t near[4] = {cell + stride, cell - 1, cell + 1, cell - stride};
        for (int way = 0; way < 4; way++) {
            if (text[near[way]] != FLOOR) continue;
            text[near[way]] = SEEN;
            stack[depth++] = near[way];
        }
    }
    const bool reached = text[goal] == SEEN;
    for (size_t cell = 0, end = pg_sheet_bytes(sheet); cell < end; cell++)
        text[cell] = text[cell] == SEEN ? FLOOR : text[cell];
    return reached;
}

/* Whether opening this cell would lengthen one corridor without joining it to another. */
static bool can_dig(const char *cell, ptrdiff_t stride) {
    if (*cell != WALL) return false;
    const int beside = (cell[-1] == FLOOR) + (cell[1] == FLOOR);
    return beside + (cell[-stride] == FLOOR) + (cell[stride] == FLOOR) == 1;
}

/* Digs depth first, one cell at a time. The usual lattice of rooms on every second cell would
 * leave a dead row and column on a board with even sides. */
static void dig(const pg_sheet *sheet, uint32_t start, uint64_t seed) {
    const uint32_t stride = sheet->width + 1;
    char *text = sheet->text;
    uint32_t *stack = sheet->stack, depth = 0;
    uint64_t drawn = 0;
    for (uint32_t row = 0; row < sheet->height; row++)
        memset(pg_sheet_row(sheet, row), WALL, sheet->width);
    text[start] = FLOOR;
    stack[depth++] = start;
    while (depth) {
        const uint32_t cell = stack[depth - 1];
        const uint32_t near[4] = {cell + stride, cell - 1, cell + 1, cell - stride};
        uint32_t choices[4], count = 0;
        for (int way = 0; way < 4; way++)
            if (can_dig(text + near[way], (ptrdiff_t)stride)) choices[count++] = near[way];
        if (!count) {
            depth--;
            continue;
        }
        uint32_t chosen = choices[pg_subseed(seed, drawn++) % count];
        text[chosen] = FLOOR;
        stack[depth++] = chosen;
    }
}

bool pg_draw(const pg_sheet *sheet, pg_kind kind, uint64_t walls, uint32_t column, uint64_t seed) {
    const uint32_t start = cell_at(sheet, sheet->height - 1, column);
    const uint32_t goal = cell_at(sheet, 0, column);
    memset(sheet->text, FRAME, pg_sheet_bytes(sheet));
    if (kind == PG_KIND_MAZE) {
        dig(sheet, start, seed);
        return sheet->text[goal] == FLOOR;
    }
    scatter(sheet, walls, seed);
    sheet->text[start] = FLOOR;
    sheet->text[goal] = FLOOR;
    bool is_connected = connected(sheet, start, goal);
    if (kind == PG_KIND_ICE) {
        freeze(sheet, pg_subseed(seed, UINT64_MAX - 1));
        sheet->text[start] = FLOOR;
        sheet->text[goal] = FLOOR;
    }
    return is_connected;
}
