#include "few/bounds/lines.h"

/* A line is a row on the first axis, and a column on the second. The bound looks at each pair among
 * the first few walkers. */
enum { AXES = 2, MOST_WALKERS = 4, MOST_PAIRS = MOST_WALKERS * (MOST_WALKERS - 1) / 2 };

struct pg_lines {
    size_t count;
    const uint32_t *cells; /* of each state, which all walkers in one maze number alike */
    uint32_t size[AXES];   /* the number of lines */
    const uint32_t *distance[MOST_PAIRS][AXES]; /* [one line * size + the other] */
};

/* What each key may do to one walker in each line: there is a bit for each key. */
typedef struct {
    uint8_t stays, moves;
} line_moves;

typedef struct {
    const uint8_t *directions;
    line_moves *lines[AXES];
} walker;

static size_t axis_of(uint8_t direction) { return direction == PG_LEFT || direction == PG_RIGHT; }

PG_INLINE void find_lines(const pg_lines *self, uint32_t state, uint32_t *lines) {
    lines[0] = self->cells[state] / self->size[1];
    lines[1] = self->cells[state] % self->size[1];
}

static bool list_moves(pg_budget *budget, const pg_lines *self, const pg_table *table,
                       walker *who) {
    for (size_t axis = 0; axis < AXES; axis++)
        who->lines[axis] = pg_alloc_zeroed(budget, self->size[axis], sizeof(line_moves));
    if (pg_failed(budget)) return false;
    for (uint32_t state = 0; state < table->states; state++) {
        uint32_t lines[AXES];
        find_lines(self, state, lines);
        for (size_t key = 0; key < PG_DIRECTIONS; key++) {
            uint32_t next = table->next[(size_t)state * PG_DIRECTIONS + key];
            size_t axis = axis_of(who->directions[key]);
            line_moves *line = &who->lines[axis][lines[axis]];
            line->stays |= (uint8_t)((next == state) << key);
            line->moves |= (uint8_t)((next != state && next != PG_LOST) << key);
        }
        if (!pg_tick(budget, PG_DIRECTIONS)) return false;
    }
    return true;
}

/* Lists and counts the lines from which the key may lead to this one. */
static size_t list_sources(const pg_lines *self, const walker *who, uint32_t line, size_t key,
                           uint32_t *sources) {
    uint8_t direction = who->directions[key];
    size_t axis = axis_of(direction), count = 0;
    uint32_t before = direction == PG_DOWN || direction == PG_RIGHT ? line - 1 : line + 1;
    if (who->lines[axis][line].stays >> key & 1) sources[count++] = line;
    if (before < self->size[axis] && who->lines[axis][before].moves >> key & 1)
        sources[count++] = before;
    return count;
}

/* A breadth-first search backward from the two walkers in one line. NULL if the budget fails. */
static const uint32_t *measure(pg_budget *budget, const pg_lines *self, const walker *one,
                               const walker *other, size_t axis) {
    uint32_t size = self->size[axis], tail = 0;
    uint32_t *distance = pg_alloc(budget, size, size * sizeof *distance);
    uint32_t *queue = pg_alloc(budget, size, size * sizeof *queue);
    if (!distance || !queue) return NULL;
    for (uint32_t line = 0; line < size; line++) {
        for (uint32_t at = 0; at < size; at++) distance[line * size + at] = PG_FAR;
        distance[line * size + line] = 0;
        queue[tail++] = line * size + line;
        if (!pg_tick(budget, size)) return NULL;
    }
    for (uint32_t head = 0; head < tail; head++) {
        uint32_t here = queue[head];
        for (size_t key = 0; key < PG_DIRECTIONS; key++) {
            if (axis_of(one->directions[key]) != axis) continue;
            uint32_t a[2], b[2];
            size_t a_count = list_sources(self, one, here / size, key, a);
            size_t b_count = list_sources(self, other, here % size, key, b);
            for (size_t i = 0; i < a_count; i++)
                for (size_t j = 0; j < b_count; j++) {
                    uint32_t source = a[i] * size + b[j];
                    if (distance[source] != PG_FAR) continue;
                    distance[source] = distance[here] + 1;
                    queue[tail++] = source;
                }
        }
        if (!pg_tick(budget, 8)) return NULL;
    }
    pg_free(budget, queue);
    return distance;
}

/* Each key must be on the same axis for all, and the tables should cost no more than a few times
 * what the moves did, which a long thin room would. */
static bool suits(pg_budget *budget, const pg_space *space, const pg_board *boards, size_t count) {
    if (space->finish != PG_MEET || !(space->traits & PG_STEPS_TO_NEIGHBOURS)) return false;
    const pg_penguin *first = boards[0].penguin;
    for (size_t i = 1; i < count; i++)
        for (size_t key = 0; key < PG_DIRECTIONS; key++)
            if (axis_of(boards[i].penguin->directions[key]) != axis_of(first->directions[key]))
                return false;
    uint64_t entries =
        (uint64_t)first->height * first->height + (uint64_t)first->width * first->width;
    return entries <= budget->tuning->line_pairs_per_cell * boards[0].cells &&
           pg_allows(budget, (size_t)pg_min(entries * count * count * sizeof(uint32_t), SIZE_MAX));
}

const pg_lines *pg_lines_build(pg_budget *budget, const pg_space *space, const pg_board *boards) {
    size_t count = (size_t)pg_min(space->count, MOST_WALKERS);
    if (!suits(budget, space, boards, count)) return NULL;
    pg_lines *self = pg_alloc(budget, 1, sizeof *self);
    if (!self) return NULL;
    *self = (pg_lines){.count = count,
                       .cells = space->tables[0].cells,
                       .size = {boards[0].penguin->height, boards[0].penguin->width}};
    walker walkers[MOST_WALKERS];
    for (size_t i = 0, pair = 0; i < count; i++) {
        walkers[i].directions = boards[i].penguin->directions;
        if (!list_moves(budget, self, &space->tables[i], &walkers[i])) return NULL;
        for (size_t j = 0; j < i; j++, pair++)
            for (size_t axis = 0; axis < AXES; axis++) {
                self->distance[pair][axis] = measure(budget, self, &walkers[i], &walkers[j], axis);
                if (!self->distance[pair][axis]) return NULL;
            }
    }
    return self;
}

uint32_t pg_lines_bound(const pg_lines *self, const uint32_t *states) {
    uint32_t lines[MOST_WALKERS][AXES];
    uint64_t keys[AXES] = {0, 0};
    for (size_t i = 0, pair = 0; i < self->count; i++) {
        find_lines(self, states[i], lines[i]);
        for (size_t j = 0; j < i; j++, pair++)
            for (size_t axis = 0; axis < AXES; axis++) {
                uint32_t entry = lines[i][axis] * self->size[axis] + lines[j][axis];
                keys[axis] = pg_max(keys[axis], self->distance[pair][axis][entry]);
            }
    }
    return (uint32_t)pg_min(keys[0] + keys[1], PG_FAR);
}
