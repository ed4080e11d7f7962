/* _core.search: many puzzles for one release of the GIL. */
#include "binding/binding.h"

/* The binding's own question: PG_SOLUTION, but with the trails in place of the marked grids. */
enum { TRAILS = PG_SOLO + 1 };

static bool read_size(PyObject *object, size_t most, size_t *size) {
    unsigned long long number = PyLong_AsUnsignedLongLong(object);
    if (number == (unsigned long long)-1 && PyErr_Occurred()) return false;
    *size = (size_t)(number < most ? number : most);
    if (number <= most || most == SIZE_MAX) return true;
    PyErr_Format(PyExc_ValueError, "%llu is out of range", number);
    return false;
}

static bool read_options(PyObject *const *args, Py_ssize_t count, size_t *question,
                         pg_options *options) {
    size_t engine, threads, effort = 0;
    options->approximate = count > 8 && args[8] != Py_None;
    if (options->approximate && !read_size(args[8], SIZE_MAX, &effort)) return false;
    options->effort = effort;
    if (!read_size(args[1], TRAILS, question) || !read_size(args[2], PG_LEVELS, &engine) ||
        !read_size(args[4], SIZE_MAX, &options->max_memory) ||
        !read_size(args[5], PG_MAX_THREADS, &threads))
        return false;
    options->engine = (pg_engine)engine;
    options->threads = (unsigned)threads;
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
        if (!tasks[i].puzzle.count) continue; /* It was settled as it was read. */
        *answer = pg_search(&tasks[i].puzzle, question, &options);
        if (watch_should_stop(&watcher, &answer->stats)) break;
        watcher.spent += answer->stats.seconds;
    }
    return watch_end(&watcher);
}

static PyObject *answer_all(PyObject *sources, task *tasks, size_t asked, pg_options *options,
                            PyObject *report) {
    pg_question question = asked == TRAILS ? PG_SOLUTION : (pg_question)asked;
    answer_maker *make = asked == TRAILS ? answer_of_trails : answer_of_search;
    Py_ssize_t count = Py_SIZE(sources);
    for (Py_ssize_t i = 0; i < count; i++)
        if (task_read(&tasks[i], PyTuple_GetItem(sources, i)) == READ_FAILED) return NULL;
    if (!run(tasks, (size_t)count, question, *options, report)) {
        /* Ctrl-C ends one search for a near-shortest solution with the best so far, as PG_STOPPED.
         * A batch asks another question, since it must not take that for a result. */
        bool has_best =
            count == 1 && options->approximate && asked == PG_SOLUTION && tasks[0].answer.items;
        if (!has_best || !PyErr_ExceptionMatches(PyExc_KeyboardInterrupt)) return NULL;
        PyErr_Clear();
        if (tasks[0].answer.status == PG_SOLVED) tasks[0].answer.status = PG_STOPPED;
    }
    PyObject *outcomes = PyList_New(count);
    for (Py_ssize_t i = 0; outcomes && i < count; i++) {
        PyObject *outcome = outcome_of(&tasks[i], make, question);
        if (!outcome || PyList_SetItem(outcomes, i, outcome) < 0) Py_CLEAR(outcomes);
    }
    return outcomes;
}

PyObject *binding_search(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    (void)module;
    if (count != 8 && count != 9)
        return PyErr_Format(PyExc_TypeError, "search takes 8 or 9 arguments, not %zd", count);
    size_t asked;
    pg_options options = {0};
    if (!read_options(args, count, &asked, &options)) return NULL;
    pg_tuning tuning;
    int is_tuned = PyObject_IsTrue(args[7]);
    if (is_tuned < 0 || (is_tuned && !read_tuning(args[7], &tuning))) return NULL;
    if (is_tuned) options.tuning = &tuning;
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
