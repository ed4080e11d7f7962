/* _core.mark: the marked grids of a solution, made later from the trails that its search left. */
#include "binding/binding.h"

static bool trails_fit(const pg_puzzle *puzzle, const uint32_t *trails, size_t length) {
    size_t ended = 0;
    for (size_t at = 0; at < length && ended < puzzle->count; at++) {
        const pg_penguin *penguin = &puzzle->penguins[ended];
        if (trails[at] == PG_END_OF_TRAIL)
            ended++;
        else if (trails[at] >= penguin->height * penguin->width)
            return false;
    }
    return ended == puzzle->count;
}

PyObject *binding_mark(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *source, *bytes, *grids = NULL;
    if (!PyArg_ParseTuple(args, "OS:mark", &source, &bytes)) return NULL;
    const uint32_t *trails = (const void *)PyBytes_AsString(bytes);
    task done = {0};
    read_result read = task_read(&done, source);
    if (read == READ_DONE && done.puzzle.penguins &&
        trails_fit(&done.puzzle, trails, (size_t)Py_SIZE(bytes) / sizeof *trails))
        grids = marked_grids(&done, trails);
    else if (done.answer.status == PG_OUT_OF_MEMORY)
        PyErr_NoMemory();
    else if (read != READ_FAILED)
        PyErr_SetString(PyExc_ValueError, "the trails do not fit the grids");
    task_clear(&done);
    return grids;
}
