/* Builds the move tables, from boards or from the user's automata. */
#include "few/space/space.h"

#include <string.h>

#include "rules/members.h"

/* What a table is made from: a board, or else an automaton. */
typedef struct {
    const pg_board *board;
    const pg_automaton *automaton;
    size_t keys;
    uint32_t cells, first, most_states;
} walker;

/* The cell of each state, and the state of each cell. */
typedef struct {
    uint32_t *cells, *numbers, count;
} numbering;

static const uint32_t UNMET = UINT32_MAX, WAITING = UINT32_MAX - 1;

PG_INLINE uint32_t step(const walker *who, uint32_t cell, size_t key) {
    if (who->board) return pg_board_next(who->board, cell, key);
    return pg_automaton_next(who->automaton, who->keys, cell, key);
}

static void give_number(numbering *order, uint32_t cell) {
    order->cells[order->count] = cell;
    order->numbers[cell] = order->count++;
}

/* Writes the cell to which each key leads. */
PG_INLINE void step_all(const walker *who, uint32_t cell, uint32_t *next, size_t keys) {
    PG_UNROLLED
    for (size_t key = 0; key < keys; key++) next[key] = step(who, cell, key);
}

/* Numbers the cells that a walker can reach, and fills `next` with the cells that they lead to.
 *
 * Near cells should get near numbers, so that the joint positions of a search share cache lines and
 * pages. So cells are numbered in patches, which each grow outward from one cell, in corridors and
 * on open ground alike. The neighbours of a full patch wait to be the seeds of others. */
PG_INLINE bool number_reachable(pg_budget *budget, const walker *who, numbering *order,
                                uint32_t *next, size_t keys) {
    const uint32_t patch = (uint32_t)budget->tuning->patch_states;
    uint32_t *seeds = pg_alloc(budget, (size_t)who->most_states + 1, sizeof *seeds);
    uint32_t waiting = 0;
    if (!seeds) return false;
    give_number(order, who->first);
    uint32_t *cells = order->cells, *numbers = order->numbers, count = 1;
    for (uint32_t head = 0, full = patch; head < count; head++, next += keys) {
        uint32_t here = cells[head];
        step_all(who, here, next, keys);
        bool has_room = count < full;
        /* Which neighbours are new cannot be predicted, so each is written, and kept if it is. */
        PG_UNROLLED
        for (size_t key = 0; key < keys; key++) {
            uint32_t there = next[key] == PG_LOST ? here : next[key], known = numbers[there];
            if (has_room) {
                cells[count] = there;
                numbers[there] = known < count ? known : count;
                count += known >= WAITING;
            } else {
                seeds[waiting] = there;
                numbers[there] = known < WAITING ? known : WAITING;
                waiting += known == UNMET;
            }
        }
        while (head + 1 == count && waiting) {
            while (count >= full) full += patch;
            uint32_t seed = seeds[--waiting];
            if (numbers[seed] != WAITING) continue;
            numbers[seed] = count;
            cells[count++] = seed;
        }
        if (head % 1024 == 0 && !pg_tick(budget, 1024 * keys)) return false;
    }
    order->count = count;
    pg_free(budget, seeds);
    return true;
}

/* The joint rules compare states, so penguins in one maze must all number its cells alike. */
static bool number_in_reading_order(pg_budget *budget, const walker *who, numbering *order,
                                    uint32_t *next) {
    for (uint32_t cell = 0; cell < who->cells; cell++) {
        if (!pg_has(who->board->floor, cell)) continue;
        step_all(who, cell, next + (size_t)order->count * PG_DIRECTIONS, PG_DIRECTIONS);
        give_number(order, cell);
        if (!pg_tick(budget, PG_DIRECTIONS)) return false;
    }
    return true;
}

static bool number_cells(pg_budget *budget, const walker *who, bool one_maze, numbering *order,
                         uint32_t *next) {
    if (one_maze) return number_in_reading_order(budget, who, order, next);
    if (!who->board) return number_reachable(budget, who, order, next, who->keys);
    /* The compiler can keep these copies in registers. It would have to read the originals again
     * after each write to `next`, which for all it knows points to them. */
    pg_penguin penguin = *who->board->penguin;
    pg_board board = *who->board;
    board.penguin = &penguin;
    const walker on_board = {&board, NULL, who->keys, who->cells, who->first, who->most_states};
    return number_reachable(budget, &on_board, order, next, PG_DIRECTIONS);
}

/* Numbers the walker's cells, and fills in where each key leads. */
static bool build_moves(pg_budget *budget, const walker *who, bool one_maze, numbering *order,
                        pg_table *table) {
    uint32_t *next = pg_alloc(budget, who->most_states, who->keys * sizeof *next);
    order->cells = pg_alloc(budget, (size_t)who->most_states + 1, sizeof *order->cells);
    order->numbers = pg_alloc(budget, who->cells, sizeof *order->numbers);
    if (pg_failed(budget)) return false;
    memset(order->numbers, 0xff, who->cells * sizeof *order->numbers);
    if (!number_cells(budget, who, one_maze, order, next)) return false;
    table->states = order->count;
    table->next = next;
    table->cells = order->cells;
    for (size_t at = 0, end = order->count * who->keys; at < end; at++) {
        if (next[at] != PG_LOST) next[at] = order->numbers[next[at]];
        assert(next[at] == PG_LOST || next[at] < order->count);
        if (at % 4096 == 0 && !pg_tick(budget, 1024)) return false;
    }
    return true;
}

static bool mark_goals(pg_budget *budget, const walker *who, const numbering *order,
                       pg_table *table) {
    table->is_goal = pg_alloc(budget, order->count, 1);
    for (uint32_t state = 0; table->is_goal && state < order->count; state++) {
        uint32_t cell = order->cells[state];
        table->is_goal[state] =
            who->board ? pg_is_goal(who->board, cell) : who->automaton->goals[cell] != 0;
    }
    return table->is_goal && pg_tick(budget, order->count);
}

static walker walker_of(const pg_puzzle *puzzle, const pg_board *boards, size_t i) {
    if (boards)
        return (walker){&boards[i],
                        NULL,
                        puzzle->keys,
                        boards[i].cells,
                        puzzle->penguins[i].first,
                        (uint32_t)boards[i].floor_count};
    const pg_automaton *automaton = &puzzle->automata[i];
    return (walker){
        NULL, automaton, puzzle->keys, automaton->states, automaton->start, automaton->states};
}

/* Builds the table of walker `first`, and gives it to each later walker who moves alike and begins
 * on one of its cells. */
static bool build_flock(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                        size_t first, pg_space *space) {
    assert(puzzle->count <= PG_MAX_WALKERS);
    walker leader = walker_of(puzzle, boards, first);
    numbering order = {0};
    pg_table shared = {.flock = first};
    if (!build_moves(budget, &leader, boards && pg_in_one_maze(puzzle), &order, &shared))
        return false;
    pg_likeness moves = pg_likeness_of_moves(puzzle, boards, first);
    uint32_t marked_goal = PG_LOST;
    for (size_t i = first; i < puzzle->count; i++) {
        walker who = walker_of(puzzle, boards, i);
        pg_likeness own = pg_likeness_of_moves(puzzle, boards, i);
        if (space->tables[i].next || !pg_are_alike(&moves, &own)) continue;
        if (order.numbers[who.first] == UNMET) continue;
        /* A penguin with the goals of the one before it shares those too. */
        uint32_t goal = (uint32_t)i;
        if (boards) goal = boards[i].goals ? 0 : puzzle->penguins[i].goal;
        if (goal != marked_goal && !mark_goals(budget, &who, &order, &shared)) return false;
        marked_goal = goal;
        space->tables[i] = shared;
        space->first[i] = order.numbers[who.first];
    }
    pg_free(budget, order.numbers);
    return true;
}

/* Gives each table just the bits that its states need, within one word. */
static void lay_out(pg_space *space) {
    unsigned word = 0, shift = 0;
    for (size_t i = 0; i < space->count; i++) {
        pg_table *table = &space->tables[i];
        unsigned bits = 0;
        while ((table->states - 1) >> bits) bits++;
        if (shift + bits > 64) {
            word++;
            shift = 0;
        }
        table->word = word;
        table->shift = shift % 64; /* 64 only for a table of one state, which needs no bits */
        table->mask = ((uint32_t)1 << bits) - 1;
        shift += bits;
    }
    space->words = word + 1;
    space->bits = (size_t)word * 64 + shift;
}

pg_space *pg_space_build(pg_budget *budget, const pg_puzzle *puzzle, const pg_board *boards,
                         pg_traits traits) {
    pg_space *space = pg_alloc_zeroed(budget, 1, sizeof *space + puzzle->count * sizeof(pg_table));
    if (!space) return NULL;
    space->count = puzzle->count;
    space->keys = puzzle->keys;
    space->traits = traits;
    space->finish = puzzle->finish;
    space->solid = puzzle->solid;
    for (size_t i = 0; i < puzzle->count; i++) {
        if (boards && puzzle->penguins[i].at_goal == PG_TOGETHER)
            space->together |= (uint64_t)1 << i;
        if (!space->tables[i].next && !build_flock(budget, puzzle, boards, i, space)) return NULL;
    }
    lay_out(space);
    return space;
}
