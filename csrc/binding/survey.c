/* _core.survey: the positions of a puzzle, and where each key leads from them. */
#include "binding/binding.h"

static PyObject *answer_of_survey(task *done, pg_question question) {
    (void)question;
    Py_ssize_t size = (Py_ssize_t)(done->answer.length * sizeof(uint64_t));
    PyObject *entries = PyBytes_FromStringAndSize(done->answer.items, size);
    return entries ? Py_BuildValue("Nn", entries, (Py_ssize_t)done->answer.played) : NULL;
}

PyObject *binding_survey(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *source, *report;
    Py_ssize_t most_walkers, max_memory;
    int may_part;
    pg_options options = {0};
    if (!PyArg_ParseTuple(args, "OnpdnO:survey", &source, &most_walkers, &may_part,
                          &options.timeout, &max_memory, &report))
        return NULL;
    if (most_walkers < 0 || max_memory < 0)
        return PyErr_Format(PyExc_ValueError, "the limits of a survey must not be negative");
    options.max_memory = (size_t)max_memory;
    task puzzle = {0};
    read_result read = task_read(&puzzle, source);
    bool went_through = read != READ_FAILED;
    if (read == READ_DONE) {
        watch watcher;
        watch_begin(&watcher, report, &options);
        puzzle.answer = pg_survey(&puzzle.puzzle, (size_t)most_walkers, may_part, &options);
        went_through = watch_end(&watcher);
    }
    PyObject *outcome = went_through ? outcome_of(&puzzle, answer_of_survey, PG_REACHABLE) : NULL;
    task_clear(&puzzle);
    return outcome;
}
