/* From the core's answers to Python's objects. */
#include "binding/binding.h"

#include <string.h>

/* A tuple that takes over the references; NULL if any of them is. */
static PyObject *tuple_of(PyObject **items, Py_ssize_t count) {
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t i = 0; i < count; i++) {
        if (!items[i]) Py_CLEAR(tuple);
        if (tuple)
            PyTuple_SetItem(tuple, i, items[i]);
        else
            Py_XDECREF(items[i]);
    }
    return tuple;
}

/* The rows of a small grid are cut from one string of all its cells, which is quicker than decoding
 * each. In a large one a row with no mark is the string that it was, so penguins can share it. */
static PyObject *marked_rows(const pg_penguin *penguin, PyObject *plain_rows) {
    Py_ssize_t height = (Py_ssize_t)penguin->height, width = (Py_ssize_t)penguin->width;
    bool is_small = height * width <= 4096;
    PyObject *cells = PyUnicode_DecodeASCII(penguin->cells, is_small ? height * width : 0, NULL);
    PyObject *rows = cells ? PyList_New(height) : NULL;
    for (Py_ssize_t index = 0; rows && index < height; index++) {
        const char *text = penguin->cells + index * width;
        PyObject *row;
        if (is_small)
            row = PyUnicode_Substring(cells, index * width, (index + 1) * width);
        else if (memchr(text, PG_MARK, (size_t)width))
            row = PyUnicode_DecodeASCII(text, width, NULL);
        else
            row = Py_NewRef(PyTuple_GetItem(plain_rows, index));
        if (!row || PyList_SetItem(rows, index, row) < 0) Py_CLEAR(rows);
    }
    Py_XDECREF(cells);
    return rows;
}

/* Each penguin's trail is drawn on the task's own copy of its cells, and rubbed out again. */
PyObject *marked_grids(task *done, const uint32_t *trail) {
    PyObject *grids = PyTuple_New((Py_ssize_t)done->puzzle.count);
    for (Py_ssize_t i = 0; grids && i < Py_SIZE(grids); i++, trail++) {
        const pg_penguin *penguin = &done->puzzle.penguins[i];
        char *cells = (char *)penguin->cells;
        bool was_all_floor = true;
        for (const uint32_t *cell = trail; *cell != PG_END_OF_TRAIL; cell++) {
            was_all_floor &= (cells[*cell] == PG_FLOOR) | (cells[*cell] == PG_MARK);
            cells[*cell] = PG_MARK;
        }
        PyObject *plain = PyTuple_GetItem(done->grids, i), *rows = marked_rows(penguin, plain);
        for (; *trail != PG_END_OF_TRAIL; trail++) cells[*trail] = PG_FLOOR;
        if (!was_all_floor) copy_rows(plain, penguin, cells);
        if (!rows || PyTuple_SetItem(grids, i, rows) < 0 ||
            (done->puzzle.count > 2 && PyErr_CheckSignals() < 0))
            Py_CLEAR(grids);
    }
    return grids;
}

static PyObject *trails_of(const task *done) {
    const uint32_t *trails = done->answer.trails, *end = trails;
    for (size_t left = done->puzzle.count; left; end++)
        if (*end == PG_END_OF_TRAIL) left--;
    return PyBytes_FromStringAndSize((const char *)trails,
                                     (const char *)end - (const char *)trails);
}

/* The moves of automata stay key numbers, as the characters from U+0000 on. */
static PyObject *moves_of(task *done, bool marked) {
    char *keys = done->answer.items;
    Py_ssize_t length = (Py_ssize_t)done->answer.length;
    for (Py_ssize_t at = 0; at < length && done->grids; at++) keys[at] = done->order[(int)keys[at]];
    PyObject *items[3] = {PyLong_FromSsize_t(length), PyUnicode_DecodeASCII(keys, length, NULL)};
    if (done->answer.trails && items[0] && items[1])
        items[2] = marked ? marked_grids(done, done->answer.trails) : trails_of(done);
    return tuple_of(items, done->answer.trails ? 3 : 2);
}

/* Through hexadecimal: the Limited API has no other way to a large number. */
static PyObject *number_of(const pg_answer *answer) {
    const uint32_t *digits = answer->items;
    char *text = PyMem_Calloc(answer->length + 1, 8);
    if (!text) return PyErr_NoMemory();
    for (size_t at = 0; at < answer->length; at++)
        PyOS_snprintf(text + 8 * at, 9, "%08x", (unsigned)digits[answer->length - 1 - at]);
    PyObject *number = PyLong_FromString(text, NULL, 16);
    PyMem_Free(text);
    return number;
}

static PyObject *distances_of(const pg_answer *answer) {
    const uint32_t *solo = answer->items;
    PyObject *distances = PyTuple_New((Py_ssize_t)answer->length);
    for (size_t i = 0; distances && i < answer->length; i++) {
        PyObject *item = solo[i] == PG_FAR ? Py_NewRef(Py_None) : PyLong_FromUnsignedLong(solo[i]);
        if (!item || PyTuple_SetItem(distances, (Py_ssize_t)i, item) < 0) Py_CLEAR(distances);
    }
    return distances;
}

PyObject *answer_of_search(task *done, pg_question question) {
    if (question <= PG_MOVES) return moves_of(done, true);
    if (question == PG_COUNT) return number_of(&done->answer);
    if (question == PG_SOLO) return distances_of(&done->answer);
    /* These may be millions of numbers. Making objects of them here would take a second, in which
     * neither the timeout nor Ctrl-C would be noticed. */
    size_t size = question == PG_REACHABLE ? sizeof(uint64_t) : sizeof(uint32_t);
    return PyBytes_FromStringAndSize(done->answer.items, (Py_ssize_t)(done->answer.length * size));
}

PyObject *answer_of_trails(task *done, pg_question question) {
    (void)question;
    return moves_of(done, false);
}

PyObject *answer_of_replay(task *done, pg_question question) {
    (void)question;
    Py_ssize_t size = (Py_ssize_t)(done->answer.length * sizeof(pg_move));
    PyObject *items[3] = {PyBytes_FromStringAndSize(done->answer.items, size)};
    if (items[0])
        items[1] =
            done->answer.trails ? marked_grids(done, done->answer.trails) : Py_NewRef(Py_None);
    if (items[1]) items[2] = PyLong_FromSize_t(done->answer.played);
    return tuple_of(items, 3);
}

PyObject *outcome_of(task *done, answer_maker *make, pg_question question) {
    pg_answer *answer = &done->answer;
    PyObject *value = answer->items ? make(done, question) : Py_NewRef(Py_None);
    if (!value) {
        if (!PyErr_ExceptionMatches(PyExc_MemoryError)) return NULL;
        PyErr_Clear();
        answer->status = PG_OUT_OF_MEMORY;
        value = Py_NewRef(Py_None);
    }
    PyObject *items[] = {
        PyLong_FromLong(answer->status),
        value,
        PyLong_FromLong(answer->stats.engine),
        PyLong_FromUnsignedLongLong(answer->stats.states),
        PyLong_FromSize_t(answer->stats.memory),
        PyFloat_FromDouble(answer->stats.seconds),
        PyLong_FromUnsignedLongLong(answer->stats.lower_bound),
        PyLong_FromUnsignedLong(answer->stats.method),
        PyLong_FromSize_t(answer->stats.memory_limit),
        Py_NewRef(answer->trails && done->puzzle.count == 2 ? done->cells : Py_None),
    };
    return tuple_of(items, sizeof items / sizeof(PyObject *));
}
