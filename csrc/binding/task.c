/* From Python's rows and settings to a pg_puzzle, and back to rows. penguins/_core.pyi has the
 * layout. Lists are copied before any Python code can run, so no argument changes as it is read. */
#include "binding.h"

#include <string.h>

static const char KEYS[] = "DLRU";

static read_result malformed(const char *part) {
    PyErr_Clear();
    PyErr_Format(PyExc_ValueError, "malformed task: %s", part);
    return READ_FAILED;
}

/* The size of a tuple, or -1 for anything else. */
static Py_ssize_t tuple_size(PyObject *object) {
    return PyTuple_CheckExact(object) ? Py_SIZE(object) : -1;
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
    if (!read_number(tuple, index, -height, height - 1, &row) ||
        !read_number(tuple, index + 1, -width, width - 1, &column))
        return false;
    *cell = (uint32_t)((row < 0 ? row + height : row) * width + column + (column < 0 ? width : 0));
    return true;
}

/* Four letters as directions. The core checks that they differ. */
static bool read_directions(PyObject *letters, uint8_t *directions) {
    Py_ssize_t length = 0;
    const char *text = PyUnicode_AsUTF8AndSize(letters, &length);
    if (!text || length != PG_DIRECTIONS) return false;
    for (size_t key = 0; key < PG_DIRECTIONS; key++) {
        directions[key] = 0;
        while (KEYS[directions[key]] != text[key])
            if (++directions[key] == PG_DIRECTIONS) return false;
    }
    return true;
}

static const char *row_text(PyObject *rows, Py_ssize_t index, Py_ssize_t *width) {
    PyObject *row = PyTuple_GetItem(rows, index);
    const char *text = PyUnicode_CheckExact(row) ? PyUnicode_AsUTF8AndSize(row, width) : NULL;
    if (!text) PyErr_Clear();
    return text;
}

/* Takes a snapshot of each grid, and adds up their cells. */
static read_result measure_grids(task *self, PyObject *grids, size_t *cells) {
    self->grids = PyTuple_New(Py_SIZE(grids));
    if (!self->grids) return READ_FAILED;
    for (Py_ssize_t i = 0; i < Py_SIZE(grids); i++) {
        PyObject *rows = PyTuple_GetItem(grids, i);
        if (!PyList_CheckExact(rows) && !PyTuple_CheckExact(rows)) return READ_REJECTED;
        rows = PySequence_Tuple(rows);
        if (!rows || PyTuple_SetItem(self->grids, i, rows) < 0) return READ_FAILED;
        Py_ssize_t height = Py_SIZE(rows), width = 0;
        if (!height || !row_text(rows, 0, &width) || !width || height > PG_MAX_CELLS / width)
            return READ_REJECTED;
        *cells += (size_t)(height * width);
    }
    return READ_DONE;
}

static bool copy_rows(PyObject *rows, pg_penguin *penguin, char *cells) {
    penguin->cells = cells;
    penguin->height = (uint32_t)Py_SIZE(rows);
    for (Py_ssize_t row = 0; row < Py_SIZE(rows); row++) {
        Py_ssize_t width = 0;
        const char *text = row_text(rows, row, &width);
        if (row == 0) penguin->width = (uint32_t)width;
        if (!text || width != (Py_ssize_t)penguin->width) return false;
        memcpy(cells + row * width, text, (size_t)width);
    }
    /* Strings make no cycles. The collector would find that out too, but at a cost that shows. */
    PyObject_GC_UnTrack(rows);
    return true;
}

static bool read_walker(PyObject *walker, const uint8_t *order, pg_penguin *penguin) {
    uint8_t controls[PG_DIRECTIONS];
    long at_goal;
    char *fences;
    Py_ssize_t size;
    if (tuple_size(walker) != 7 || !read_cell(walker, 0, penguin, &penguin->start) ||
        !read_cell(walker, 2, penguin, &penguin->goal) ||
        !read_directions(PyTuple_GetItem(walker, 4), controls) ||
        !read_number(walker, 5, PG_FREE, PG_TOGETHER, &at_goal) ||
        PyBytes_AsStringAndSize(PyTuple_GetItem(walker, 6), &fences, &size) < 0 ||
        (size && (size_t)size != (size_t)penguin->height * penguin->width))
        return false;
    penguin->first = penguin->start;
    penguin->at_goal = (pg_at_goal)at_goal;
    penguin->fences = size ? (const uint8_t *)fences : NULL;
    for (size_t key = 0; key < PG_DIRECTIONS; key++)
        penguin->directions[key] = controls[order[key]];
    return true;
}

static read_result read_penguins(task *self, PyObject *grids, PyObject *settings, bool marked) {
    Py_ssize_t count = Py_SIZE(grids), size = tuple_size(settings);
    uint8_t order[PG_DIRECTIONS];
    long finish, solid;
    if ((size != 4 && size != 5) || !read_directions(PyTuple_GetItem(settings, 0), order) ||
        !read_number(settings, 1, PG_GOALS, PG_MEET, &finish) ||
        !read_number(settings, 2, 0, 1, &solid))
        return malformed("settings");
    PyObject *walkers = PyTuple_GetItem(settings, 3);
    PyObject *firsts = size == 5 ? PyTuple_GetItem(settings, 4) : NULL;
    if (tuple_size(walkers) != count || (firsts && tuple_size(firsts) != count))
        return malformed("the number of walkers");

    size_t total = 0;
    read_result result = measure_grids(self, grids, &total);
    if (result != READ_DONE) return result;
    pg_penguin *penguins = self->memory = PyMem_Malloc((size_t)count * sizeof *penguins + total);
    if (!penguins) return PyErr_NoMemory(), READ_FAILED;
    char *cells = (char *)(penguins + count);
    for (Py_ssize_t i = 0; i < count; i++) {
        pg_penguin *penguin = &penguins[i];
        *penguin = (pg_penguin){.marks = marked ? cells : NULL};
        if (!copy_rows(PyTuple_GetItem(self->grids, i), penguin, cells)) return READ_REJECTED;
        cells += (size_t)penguin->height * penguin->width;
        if (total > PG_MAX_CELLS && PyErr_CheckSignals() < 0) return READ_FAILED;
        if (!read_walker(PyTuple_GetItem(walkers, i), order, penguin)) return malformed("a walker");
        PyObject *first = firsts ? PyTuple_GetItem(firsts, i) : NULL;
        if (first && (tuple_size(first) != 2 || !read_cell(first, 0, penguin, &penguin->first)))
            return malformed("a first position");
    }
    for (size_t key = 0; key < PG_DIRECTIONS; key++) self->order[key] = KEYS[order[key]];
    self->puzzle = (pg_puzzle){.penguins = penguins,
                               .count = (size_t)count,
                               .keys = PG_DIRECTIONS,
                               .finish = (pg_finish)finish,
                               .solid = solid};
    return READ_DONE;
}

static read_result read_automata(task *self, PyObject *list, size_t keys) {
    size_t count = (size_t)Py_SIZE(list);
    pg_automaton *automata = self->memory = PyMem_Malloc(count * sizeof *automata);
    if (!automata) return PyErr_NoMemory(), READ_FAILED;
    for (size_t i = 0; i < count; i++) {
        PyObject *item = PyTuple_GetItem(list, (Py_ssize_t)i);
        char *next, *goals;
        Py_ssize_t size, states;
        long start;
        if (tuple_size(item) != 3 ||
            PyBytes_AsStringAndSize(PyTuple_GetItem(item, 0), &next, &size) < 0 ||
            PyBytes_AsStringAndSize(PyTuple_GetItem(item, 2), &goals, &states) < 0 ||
            states > PG_MAX_CELLS || (uint64_t)size != (uint64_t)states * keys * sizeof(int32_t) ||
            !read_number(item, 1, 0, (long)states - 1, &start))
            return malformed("an automaton");
        automata[i] = (pg_automaton){.next = (const int32_t *)(void *)next,
                                     .goals = (const uint8_t *)goals,
                                     .states = (uint32_t)states,
                                     .start = (uint32_t)start};
    }
    self->puzzle = (pg_puzzle){.automata = automata, .count = count, .keys = keys};
    return READ_DONE;
}

read_result task_read(task *self, PyObject *source, bool marked) {
    if (tuple_size(source) != 2) return malformed("not a pair");
    self->source = Py_NewRef(source);
    PyObject *walkers = PyTuple_GetItem(source, 0);
    if (tuple_size(walkers) < 1 || tuple_size(walkers) > PG_MAX_WALKERS)
        return malformed("the number of walkers");
    long keys;
    if (read_number(source, 1, 1, PG_MAX_KEYS, &keys))
        return read_automata(self, walkers, (size_t)keys);
    return read_penguins(self, walkers, PyTuple_GetItem(source, 1), marked);
}

void task_clear(task *self) {
    pg_release(&self->answer);
    PyMem_Free(self->memory);
    Py_XDECREF(self->grids);
    Py_XDECREF(self->source);
}

/* Cutting up one string is quicker than decoding each row. */
static PyObject *marked_rows(const pg_penguin *penguin) {
    Py_ssize_t height = (Py_ssize_t)penguin->height, width = (Py_ssize_t)penguin->width;
    PyObject *cells = PyUnicode_DecodeASCII(penguin->cells, height * width, NULL);
    PyObject *rows = cells ? PyList_New(height) : NULL;
    for (Py_ssize_t index = 0; rows && index < height; index++) {
        PyObject *row = PyUnicode_Substring(cells, index * width, (index + 1) * width);
        if (!row || PyList_SetItem(rows, index, row) < 0) Py_CLEAR(rows);
    }
    Py_XDECREF(cells);
    return rows;
}

PyObject *task_marked_grids(const task *self) {
    PyObject *grids = PyTuple_New((Py_ssize_t)self->puzzle.count);
    for (size_t i = 0; grids && i < self->puzzle.count; i++) {
        PyObject *rows = marked_rows(&self->puzzle.penguins[i]);
        if (!rows || PyTuple_SetItem(grids, (Py_ssize_t)i, rows) < 0) Py_CLEAR(grids);
    }
    return grids;
}
