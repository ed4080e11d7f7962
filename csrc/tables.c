/* Builds the move tables, from boards or from the user's automata. */
#include "space.h"

#include <string.h>

/* A walker before it is numbered: a board, or else an automaton. */
typedef struct {
    const pg_board *board;
    const pg_automaton *automaton;
    size_t keys;
    uint32_t cells, first;
} walker;

/* `cells` lists the cells that have a number, and `numbers` is its inverse. */
typedef struct {
    uint32_t *cells, *numbers, count;
} numbering;

static const uint32_t UNMET = UINT32_MAX, WAITING = UINT32_MAX - 1;

PG_INLINE uint32_t step(const walker *who, uint32_t cell, size_t key) {
    if (who->board) return pg_board_step(who->board, cell, who->board->penguin->directions[key]);
    int32_t next = who->automaton->next[cell * who->keys + key];
    return next < 0 ? PG_LOST : (uint32_t)next;
}

static void give_number(numbering *order, uint32_t cell) {
    order->cells[order->count] = cell;
    order->numbers[cell] = order->count++;
}

/* Numbers the cells that a walker can reach, in patches that each grow outward from one cell. Near
 * cells get near numbers, in corridors and on open ground alike, so that the joint positions of a
 * search share cache lines and pages. Cells that a full patch has no room for wait to seed others.
 */
static bool number_reachable(pg_budget *budget, const walker *who, numbering *order) {
    enum { PATCH = 32 };
    uint32_t *seeds = pg_alloc(budget, who->cells, sizeof *seeds), waiting = 0;
    if (!seeds) return false;
    give_number(order, who->first);
    for (uint32_t head = 0, full = PATCH; head < order->count; head++) {
        for (size_t key = 0; key < who->keys; key++) {
            uint32_t next = step(who, order->cells[head], key);
            if (next == PG_LOST || order->numbers[next] < WAITING) continue;
            if (order->count < full) {
                give_number(order, next);
            } else if (order->numbers[next] == UNMET) {
                order->numbers[next] = WAITING;
                seeds[waiting++] = next;
            }
        }
        while (head + 1 == order->count && waiting) {
            if (order->count == full) full += PATCH;
            if (order->numbers[seeds[--waiting]] == WAITING) give_number(order, seeds[waiting]);
        }
        if (!pg_tick(budget, who->keys)) return false;
    }
    pg_free(budget, seeds);
    return true;
}

static bool build_table(pg_budget *budget, const walker *who, bool one_maze, pg_table *table,
                        uint32_t *first) {
    uint32_t *scratch = pg_alloc(budget, who->cells, 2 * sizeof *scratch);
    if (!scratch) return false;
    numbering order = {.cells = scratch, .numbers = scratch + who->cells};
    memset(order.numbers, 0xff, who->cells * sizeof *scratch);
    /* The joint rules compare numbers, so penguins in one maze must all number it alike. */
    for (uint32_t cell = 0; one_maze && cell < who->cells; cell++)
        if (pg_has(who->board->floor, cell)) give_number(&order, cell);
    if (!one_maze && !number_reachable(budget, who, &order)) return false;

    *first = order.numbers[who->first];
    *table = (pg_table){.states = order.count};
    table->next = pg_alloc(budget, order.count, who->keys * sizeof *table->next);
    table->is_goal = pg_alloc(budget, order.count, 1);
    if (!table->next || !table->is_goal) return false;
    for (uint32_t state = 0; state < order.count; state++) {
        uint32_t cell = order.cells[state];
        table->is_goal[state] =
            who->board ? pg_has(who->board->goals, cell) : who->automaton->goals[cell] != 0;
        for (size_t key = 0; key < who->keys; key++) {
            uint32_t next = step(who, cell, key);
            table->next[state * who->keys + key] = next == PG_LOST ? next : order.numbers[next];
        }
        if (!pg_tick(budget, who->keys)) return false;
    }
    pg_free(budget, scratch);
    return true;
}

static bool check_automata(pg_budget *budget, const pg_puzzle *puzzle) {
    if (!puzzle->automata || puzzle->count < 1 || puzzle->count > PG_MAX_WALKERS ||
        puzzle->keys < 1 || puzzle->keys > PG_MAX_KEYS || puzzle->solid ||
        puzzle->finish != PG_GOALS)
        return pg_fail(budget, PG_INVALID);
    for (size_t i = 0; i < puzzle->count; i++) {
        const pg_automaton *automaton = &puzzle->automata[i];
        if (automaton->states > PG_MAX_CELLS || automaton->start >= automaton->states)
            return pg_fail(budget, PG_INVALID);
        for (size_t at = 0; at < automaton->states * puzzle->keys; at++) {
            if (automaton->next[at] >= (int32_t)automaton->states)
                return pg_fail(budget, PG_INVALID);
            if (!pg_tick(budget, 1)) return false;
        }
    }
    return true;
}

/* Gives each table just the bits that its states need, within one word. */
static void lay_out(pg_space *space) {
    unsigned word = 0, shift = 0;
    for (size_t i = 0; i < space->count; i++) {
        pg_table *table = &space->tables[i];
        unsigned bits = 0;
        while ((table->states - 1) >> bits) bits++;
        if (shift + bits > 64) word++, shift = 0;
        table->word = word;
        table->shift = shift % 64; /* 64 only for a table of one state, which needs no bits */
        table->mask = ((uint32_t)1 << bits) - 1;
        shift += bits;
    }
    space->words = word + 1;
    space->bits = (size_t)word * 64 + shift;
}

bool pg_space_build(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                    pg_space *space) {
    if (!puzzle->penguins && !check_automata(budget, puzzle)) return false;
    space->count = puzzle->count;
    space->keys = puzzle->keys;
    space->finish = puzzle->finish;
    space->solid = puzzle->solid;
    space->together = 0;
    space->group_count = 0;
    for (size_t i = 0; i < puzzle->count; i++) {
        walker who = {.keys = puzzle->keys};
        bool one_maze = false;
        if (puzzle->penguins) {
            who.board = &boards[i];
            who.cells = boards[i].cells;
            who.first = puzzle->penguins[i].first;
            one_maze = puzzle->solid || puzzle->finish != PG_GOALS;
            space->together |= (uint64_t)(puzzle->penguins[i].at_goal == PG_TOGETHER) << i;
        } else {
            who.automaton = &puzzle->automata[i];
            who.cells = who.automaton->states;
            who.first = who.automaton->start;
        }
        if (!build_table(budget, &who, one_maze, &space->tables[i], &space->first[i])) return false;
    }
    lay_out(space);
    return true;
}
