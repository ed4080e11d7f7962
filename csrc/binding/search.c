/* _core.search: many puzzles for one release of the GIL. */
#include "binding.h"

/* Python's questions are the core's, after one for the moves with the marked grids. */
enum { SOLUTION = 0 };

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

/* The moves of automata stay key numbers, as the characters from U+0000 on. */
static PyObject *moves_of(task *done, bool with_grids) {
    char *keys = done->answer.items;
    Py_ssize_t length = (Py_ssize_t)done->answer.length;
    for (Py_ssize_t at = 0; at < length && done->grids; at++) keys[at] = done->order[(int)keys[at]];
    PyObject *items[] = {PyLong_FromSsize_t(length), PyUnicode_DecodeASCII(keys, length, NULL),
                         NULL};
    if (with_grids && items[0] && items[1]) items[2] = task_marked_grids(done);
    return tuple_of(items, with_grids ? 3 : 2);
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
    PyObject *items[PG_MAX_WALKERS];
    for (size_t i = 0; i < answer->length; i++)
        items[i] = solo[i] == PG_FAR ? Py_NewRef(Py_None) : PyLong_FromUnsignedLong(solo[i]);
    return tuple_of(items, (Py_ssize_t)answer->length);
}

static PyObject *outcome_of(task *done, pg_question question, bool with_grids) {
    const pg_answer *answer = &done->answer;
    PyObject *value = answer->status != PG_SOLVED ? Py_NewRef(Py_None)
                      : question == PG_MOVES      ? moves_of(done, with_grids && done->grids)
                      : question == PG_SOLO       ? distances_of(answer)
                                                  : number_of(answer);
    if (!value) return NULL;
    /* The snapshot of rejected rows may be unfinished. */
    bool has_snapshot = done->grids && answer->status != PG_INVALID;
    PyObject *items[] = {
        PyLong_FromLong(answer->status),
        value,
        PyLong_FromLong(answer->stats.engine),
        PyLong_FromUnsignedLongLong(answer->stats.states),
        PyLong_FromSize_t(answer->stats.memory),
        PyFloat_FromDouble(answer->stats.seconds),
        PyLong_FromUnsignedLongLong(answer->stats.lower_bound),
        Py_NewRef(has_snapshot ? done->grids : Py_None),
    };
    return tuple_of(items, sizeof items / sizeof(PyObject *));
}

static bool read_size(PyObject *object, size_t most, size_t *size) {
    unsigned long long number = PyLong_AsUnsignedLongLong(object);
    if (number == (unsigned long long)-1 && PyErr_Occurred()) return false;
    *size = (size_t)(number < most ? number : most);
    if (number <= most || most == SIZE_MAX) return true;
    PyErr_Format(PyExc_ValueError, "%llu is out of range", number);
    return false;
}

static bool read_options(PyObject *const *args, size_t *question, pg_options *options) {
    size_t engine, threads, flags;
    if (!read_size(args[1], PG_SOLO + 1, question) || !read_size(args[2], PG_LEVELS, &engine) ||
        !read_size(args[4], SIZE_MAX, &options->max_memory) ||
        !read_size(args[5], PG_MAX_THREADS, &threads) ||
        !read_size(args[7], PG_PORTABLE | PG_AS_IF_LARGE, &flags))
        return false;
    options->engine = (pg_engine)engine;
    options->threads = (unsigned)threads;
    options->flags = (unsigned)flags;
    options->timeout = PyFloat_AsDouble(args[3]);
    return options->timeout >= 0 || !PyErr_Occurred();
}

/* False if an exception stopped it. */
static bool run(task *tasks, size_t count, pg_question question, pg_options options,
                PyObject *report) {
    watch watcher;
    watch_begin(&watcher, report, &options);
    for (size_t i = 0; i < count; i++) {
        pg_answer *answer = &tasks[i].answer;
        if (answer->status == PG_INVALID) continue;
        *answer = pg_search(&tasks[i].puzzle, question, &options);
        if (watch_should_stop(&watcher, &answer->stats)) break;
        watcher.spent += answer->stats.seconds;
    }
    return watch_end(&watcher);
}

static PyObject *answer_all(PyObject *sources, task *tasks, size_t asked, pg_options *options,
                            PyObject *report) {
    Py_ssize_t count = Py_SIZE(sources);
    pg_question question = asked == SOLUTION ? PG_MOVES : (pg_question)(asked - 1);
    for (Py_ssize_t i = 0; i < count; i++) {
        read_result result = task_read(&tasks[i], PyTuple_GetItem(sources, i), asked == SOLUTION);
        if (result == READ_FAILED) return NULL;
        if (result == READ_REJECTED) tasks[i].answer.status = PG_INVALID;
    }
    if (!run(tasks, (size_t)count, question, *options, report)) return NULL;
    PyObject *outcomes = PyList_New(count);
    for (Py_ssize_t i = 0; outcomes && i < count; i++) {
        PyObject *outcome = outcome_of(&tasks[i], question, asked == SOLUTION);
        if (!outcome || PyList_SetItem(outcomes, i, outcome) < 0) Py_CLEAR(outcomes);
    }
    return outcomes;
}

PyObject *binding_search(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    (void)module;
    if (count != 8)
        return PyErr_Format(PyExc_TypeError, "search takes 8 arguments, not %zd", count);
    size_t asked;
    pg_options options = {0};
    if (!read_options(args, &asked, &options)) return NULL;
    PyObject *sources = PySequence_Tuple(args[0]);
    if (!sources) return NULL;
    task *tasks = PyMem_Calloc((size_t)Py_SIZE(sources), sizeof *tasks);
    PyObject *outcomes =
        tasks ? answer_all(sources, tasks, asked, &options, args[6]) : PyErr_NoMemory();
    for (Py_ssize_t i = 0; tasks && i < Py_SIZE(sources); i++) task_clear(&tasks[i]);
    PyMem_Free(tasks);
    Py_DECREF(sources);
    return outcomes;
}
