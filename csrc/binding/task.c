/* From Python's rows and rules to a pg_puzzle. Lists are copied before any Python code can run, so
 * no argument changes as it is read. */
#include "binding/binding.h"

#include <string.h>

/* The fields of the named tuples in penguins/_native/task.py. */
enum { TASK_GRIDS, TASK_RULES, TASK_FIELDS };
enum { AUTOMATA_TABLES, AUTOMATA_KEYS, AUTOMATA_FINISH, AUTOMATA_FIELDS };
enum { RULES_ORDER, RULES_FINISH, RULES_SOLID, RULES_WALKERS, RULES_FIELDS };
enum {
    WALKER_START,
    WALKER_GOAL,
    WALKER_DIRECTIONS,
    WALKER_AT_GOAL,
    WALKER_FENCES,
    WALKER_FIRST,
    WALKER_FIRSTS,
    WALKER_GOALS,
    WALKER_FIELDS
};
enum { TABLE_NEXT, TABLE_START, TABLE_GOALS, TABLE_STARTS, TABLE_FIELDS };

enum { SHAPE_BYTES = 2 * sizeof(uint32_t), FEW_GRIDS = 8 };

static read_result settled(task *self, pg_status status) {
    PyErr_Clear();
    self->answer.status = status;
    return READ_SETTLED;
}

static read_result malformed(const char *part) {
    PyErr_Clear();
    PyErr_Format(PyExc_ValueError, "malformed task: %s", part);
    return READ_FAILED;
}

/* The size of a tuple, or -1 for anything else. */
static Py_ssize_t tuple_size(PyObject *object) {
    return PyTuple_Check(object) ? Py_SIZE(object) : -1;
}

static bool read_number(PyObject *tuple, Py_ssize_t index, long least, long most, long *number) {
    PyObject *item = PyTuple_GetItem(tuple, index);
    if (!PyLong_CheckExact(item) && !PyBool_Check(item)) return false;
    int overflow;
    *number = PyLong_AsLongAndOverflow(item, &overflow);
    return !overflow && least <= *number && *number <= most;
}

static bool read_cell(PyObject *tuple, Py_ssize_t index, const pg_penguin *penguin,
                      uint32_t *cell) {
    long height = (long)penguin->height, width = (long)penguin->width, row, column;
    PyObject *place = PyTuple_GetItem(tuple, index);
    if (tuple_size(place) != 2 || !read_number(place, 0, -height, height - 1, &row) ||
        !read_number(place, 1, -width, width - 1, &column))
        return false;
    if (row < 0) row += height;
    if (column < 0) column += width;
    *cell = (uint32_t)(row * width + column);
    return true;
}

/* The core checks that they exist, and are in order. */
static bool read_cells(PyObject *tuple, Py_ssize_t index, pg_cells *cells) {
    char *bytes;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(PyTuple_GetItem(tuple, index), &bytes, &size) < 0) return false;
    *cells = (pg_cells){(const uint32_t *)(void *)bytes, (size_t)size / sizeof(uint32_t)};
    return (size_t)size % sizeof(uint32_t) == 0;
}

/* Four letters as directions. The core checks that they differ. */
static bool read_directions(PyObject *letters, uint8_t *directions) {
    Py_ssize_t length = 0;
    const char *text = PyUnicode_AsUTF8AndSize(letters, &length);
    if (!text || length != PG_DIRECTIONS) return false;
    for (size_t key = 0; key < PG_DIRECTIONS; key++) {
        uint8_t direction = 0;
        while (direction < PG_DIRECTIONS && PG_DIRECTION_LETTERS[direction] != text[key])
            direction++;
        if (direction == PG_DIRECTIONS) return false;
        directions[key] = direction;
    }
    return true;
}

static const char *row_text(PyObject *rows, Py_ssize_t index, Py_ssize_t *width) {
    PyObject *row = PyTuple_GetItem(rows, index);
    const char *text = PyUnicode_CheckExact(row) ? PyUnicode_AsUTF8AndSize(row, width) : NULL;
    if (!text) PyErr_Clear();
    return text;
}

/* The first of the grids that is the same object as grid `index`, and so shares its cells; or -1
 * if memory runs out. `firsts` is a dict from the addresses of the grids, or NULL for a few. */
static Py_ssize_t first_alike(PyObject *grids, Py_ssize_t index, PyObject *firsts) {
    PyObject *rows = PyTuple_GetItem(grids, index);
    Py_ssize_t first = 0;
    if (!firsts) {
        while (PyTuple_GetItem(grids, first) != rows) first++;
        return first;
    }
    PyObject *address = PyLong_FromVoidPtr(rows), *own = PyLong_FromSsize_t(index);
    PyObject *known = address && own ? PyDict_GetItem(firsts, address) : NULL;
    if (known)
        first = PyLong_AsSsize_t(known);
    else if (address && own && PyDict_SetItem(firsts, address, own) == 0)
        first = index;
    else
        first = -1;
    Py_XDECREF(address);
    Py_XDECREF(own);
    return first;
}

/* Takes a snapshot of each grid, and makes room for the cells of those that differ. Until the
 * walkers are read, a penguin's `start` is the first that has its grid. */
static read_result measure_grids(task *self, PyObject *grids, pg_penguin *penguins,
                                 PyObject *firsts) {
    self->grids = PyTuple_New(Py_SIZE(grids));
    if (!self->grids) return settled(self, PG_OUT_OF_MEMORY);
    size_t cells = 0;
    for (Py_ssize_t i = 0; i < Py_SIZE(grids); i++) {
        PyObject *rows = PyTuple_GetItem(grids, i);
        if (!PyList_CheckExact(rows) && !PyTuple_CheckExact(rows)) return settled(self, PG_INVALID);
        rows = PySequence_Tuple(rows);
        if (!rows || PyTuple_SetItem(self->grids, i, rows) < 0)
            return settled(self, PG_OUT_OF_MEMORY);
        Py_ssize_t height = Py_SIZE(rows), width = 0, first = first_alike(self->grids, i, firsts);
        if (first < 0) return settled(self, PG_OUT_OF_MEMORY);
        if (!height || !row_text(rows, 0, &width) || !width || height > PG_MAX_CELLS / width)
            return settled(self, PG_INVALID);
        penguins[i] = (pg_penguin){
            .height = (uint32_t)height, .width = (uint32_t)width, .start = (uint32_t)first};
        if (first == i) cells += SHAPE_BYTES + (size_t)(height * width);
    }
    self->cells = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)cells);
    return self->cells ? READ_DONE : settled(self, PG_OUT_OF_MEMORY);
}

bool copy_rows(PyObject *rows, const pg_penguin *penguin, char *cells) {
    for (Py_ssize_t row = 0, width = 0; row < Py_SIZE(rows); row++, cells += width) {
        const char *text = row_text(rows, row, &width);
        if (!text || width != (Py_ssize_t)penguin->width) return false;
        memcpy(cells, text, (size_t)width);
    }
    return true;
}

static read_result read_grids(task *self, PyObject *grids, pg_penguin *penguins) {
    PyObject *firsts = Py_SIZE(grids) > FEW_GRIDS ? PyDict_New() : NULL;
    if (!firsts && Py_SIZE(grids) > FEW_GRIDS) return settled(self, PG_OUT_OF_MEMORY);
    read_result result = measure_grids(self, grids, penguins, firsts);
    Py_XDECREF(firsts);
    char *cells = result == READ_DONE ? PyBytes_AsString(self->cells) : NULL;
    for (Py_ssize_t i = 0; result == READ_DONE && i < Py_SIZE(grids); i++) {
        Py_ssize_t first = (Py_ssize_t)penguins[i].start;
        penguins[i].cells = first < i ? penguins[first].cells : cells + SHAPE_BYTES;
        if (first < i) continue;
        const uint32_t shape[] = {penguins[i].height, penguins[i].width};
        memcpy(cells, shape, SHAPE_BYTES);
        cells += SHAPE_BYTES;
        if (!copy_rows(PyTuple_GetItem(self->grids, i), &penguins[i], cells))
            return settled(self, PG_INVALID);
        cells += (size_t)shape[0] * shape[1];
        if (i >= 2 && PyErr_CheckSignals() < 0) return READ_FAILED;
    }
    return result;
}

static bool read_walker(PyObject *walker, const uint8_t *order, pg_penguin *penguin) {
    uint8_t directions[PG_DIRECTIONS];
    long at_goal;
    char *fences;
    Py_ssize_t size;
    if (tuple_size(walker) != WALKER_FIELDS ||
        !read_cell(walker, WALKER_START, penguin, &penguin->start) ||
        !read_cell(walker, WALKER_GOAL, penguin, &penguin->goal) ||
        !read_directions(PyTuple_GetItem(walker, WALKER_DIRECTIONS), directions) ||
        !read_cells(walker, WALKER_FIRSTS, &penguin->firsts) ||
        !read_cells(walker, WALKER_GOALS, &penguin->goals) ||
        !read_number(walker, WALKER_AT_GOAL, PG_FREE, PG_ANYWHERE, &at_goal) ||
        PyBytes_AsStringAndSize(PyTuple_GetItem(walker, WALKER_FENCES), &fences, &size) < 0 ||
        (size && (size_t)size != (size_t)penguin->height * penguin->width))
        return false;
    penguin->first = penguin->start;
    penguin->at_goal = (pg_at_goal)at_goal;
    penguin->fences = size ? (const uint8_t *)fences : NULL;
    for (size_t key = 0; key < PG_DIRECTIONS; key++)
        penguin->directions[key] = directions[order[key]];
    return PyTuple_GetItem(walker, WALKER_FIRST) == Py_None ||
           read_cell(walker, WALKER_FIRST, penguin, &penguin->first);
}

static read_result read_penguins(task *self, PyObject *grids, PyObject *rules) {
    Py_ssize_t count = Py_SIZE(grids);
    uint8_t order[PG_DIRECTIONS];
    long finish, solid;
    if (tuple_size(rules) != RULES_FIELDS ||
        !read_directions(PyTuple_GetItem(rules, RULES_ORDER), order) ||
        !read_number(rules, RULES_FINISH, PG_GOALS, PG_MEET, &finish) ||
        !read_number(rules, RULES_SOLID, 0, 1, &solid))
        return malformed("the rules");
    PyObject *walkers = PyTuple_GetItem(rules, RULES_WALKERS);
    if (tuple_size(walkers) != count) return malformed("the number of walkers");

    pg_penguin *penguins = PyMem_Malloc((size_t)count * sizeof *penguins);
    self->walkers = penguins;
    read_result result =
        penguins ? read_grids(self, grids, penguins) : settled(self, PG_OUT_OF_MEMORY);
    if (result != READ_DONE) return result;
    for (Py_ssize_t i = 0; i < count; i++)
        if (!read_walker(PyTuple_GetItem(walkers, i), order, &penguins[i]))
            return malformed("a walker");
    for (size_t key = 0; key < PG_DIRECTIONS; key++)
        self->order[key] = PG_DIRECTION_LETTERS[order[key]];
    self->puzzle = (pg_puzzle){.penguins = penguins,
                               .count = (size_t)count,
                               .keys = PG_DIRECTIONS,
                               .finish = (pg_finish)finish,
                               .solid = solid};
    return READ_DONE;
}

static read_result read_automata(task *self, PyObject *source) {
    long keys, finish;
    if (!read_number(source, AUTOMATA_KEYS, 1, PG_MAX_KEYS, &keys) ||
        !read_number(source, AUTOMATA_FINISH, PG_GOALS, PG_MEET, &finish))
        return malformed("the rules");
    PyObject *tables = PyTuple_GetItem(source, AUTOMATA_TABLES);
    size_t count = (size_t)Py_SIZE(tables);
    pg_automaton *automata = PyMem_Malloc(count * sizeof *automata);
    self->walkers = automata;
    if (!automata) return settled(self, PG_OUT_OF_MEMORY);
    for (size_t i = 0; i < count; i++) {
        PyObject *table = PyTuple_GetItem(tables, (Py_ssize_t)i);
        char *next, *goals;
        Py_ssize_t size, states;
        long start;
        pg_cells starts;
        if (tuple_size(table) != TABLE_FIELDS ||
            PyBytes_AsStringAndSize(PyTuple_GetItem(table, TABLE_NEXT), &next, &size) < 0 ||
            PyBytes_AsStringAndSize(PyTuple_GetItem(table, TABLE_GOALS), &goals, &states) < 0 ||
            states > PG_MAX_CELLS ||
            (uint64_t)size != (uint64_t)states * (uint64_t)keys * sizeof(int32_t) ||
            !read_number(table, TABLE_START, 0, (long)states - 1, &start) ||
            !read_cells(table, TABLE_STARTS, &starts))
            return malformed("an automaton");
        automata[i] = (pg_automaton){.next = (const int32_t *)(void *)next,
                                     .goals = (const uint8_t *)goals,
                                     .states = (uint32_t)states,
                                     .start = (uint32_t)start,
                                     .starts = starts};
    }
    self->puzzle = (pg_puzzle){
        .automata = automata, .count = count, .keys = (size_t)keys, .finish = (pg_finish)finish};
    return READ_DONE;
}

/* A Task and an AutomataTask both begin with their members, and differ in their size. */
read_result task_read(task *self, PyObject *source) {
    Py_ssize_t fields = tuple_size(source);
    if (fields != TASK_FIELDS && fields != AUTOMATA_FIELDS) return malformed("its size");
    self->source = Py_NewRef(source);
    PyObject *grids = PyTuple_GetItem(source, TASK_GRIDS);
    if (tuple_size(grids) < 1 || tuple_size(grids) > PG_MAX_MEMBERS)
        return malformed("the number of walkers");
    if (fields == AUTOMATA_FIELDS) return read_automata(self, source);
    return read_penguins(self, grids, PyTuple_GetItem(source, TASK_RULES));
}

void task_clear(task *self) {
    pg_release(&self->answer);
    PyMem_Free(self->walkers);
    Py_XDECREF(self->cells);
    Py_XDECREF(self->grids);
    Py_XDECREF(self->source);
}
