/* Random grids for the contest's puzzle.
 *
 * Stored records name a puzzle by its seed and number alone, so what these functions draw must
 * never change. They use whole numbers only, and are the same on every platform. */
#ifndef PG_GENERATE_H
#define PG_GENERATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PG_ALL_WALLS (INT64_C(1) << 32)

typedef enum { PG_KIND_SCATTER, PG_KIND_MAZE, PG_KIND_ICE, PG_KIND_COUNT } pg_kind;

/* A grid to draw on, in the caller's memory. `text` has pg_sheet_bytes() bytes, and `stack` has
 * room for height * width numbers. Neither needs clearing. */
typedef struct {
    uint32_t height, width;
    char *text;
    uint32_t *stack;
} pg_sheet;

size_t pg_sheet_bytes(const pg_sheet *sheet);

/* The `width` cells of a row that was drawn, each floor, ice or wall. */
char *pg_sheet_row(const pg_sheet *sheet, uint32_t row);

/* The seed of the `number`th of many independent things that come from one seed. */
uint64_t pg_subseed(uint64_t seed, uint64_t number);

/* Draws one grid, whose penguin walks from the bottom of `column` to its top, and returns whether
 * it can get there. In a scatter, `walls` out of PG_ALL_WALLS is each other cell's chance to be a
 * wall. A maze whose corridors miss the goal has a wall on it, and is of no use. Ice is a scatter
 * whose floor is mostly frozen, and for that the result says only that no walls cut the goal off.
 */
bool pg_draw(const pg_sheet *sheet, pg_kind kind, uint64_t walls, uint32_t column, uint64_t seed);

#endif
