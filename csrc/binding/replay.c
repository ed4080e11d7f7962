/* _core.replay: the cells and events of any key string. */
#include "binding.h"

#include <string.h>

static PyObject *play(const task *game, const char *moves, size_t length) {
    size_t count = game->puzzle.count;
    /* One block holds the cells, then the events, then the keys. */
    uint32_t *cells = PyMem_Calloc(length + 1, count * (sizeof *cells + 1) + 1);
    if (!cells) return PyErr_NoMemory();
    uint8_t *events = (uint8_t *)(cells + (length + 1) * count), *keys = events + length * count;
    for (size_t at = 0; at < length; at++) {
        const char *letter = memchr(game->order, moves[at], PG_DIRECTIONS);
        keys[at] = (uint8_t)(letter ? letter - game->order : PG_DIRECTIONS);
    }
    watch watcher;
    pg_options options = {0};
    watch_begin(&watcher, Py_None, &options);
    pg_status status = pg_replay(&game->puzzle, &options, keys, &length, cells, events);
    bool stopped = !watch_end(&watcher);

    PyObject *result = NULL;
    if (status == PG_INVALID)
        PyErr_SetString(PyExc_ValueError, "not a valid puzzle and key string");
    else if (status == PG_OUT_OF_MEMORY)
        PyErr_NoMemory();
    else if (!stopped)
        result = Py_BuildValue("y#y#ON", cells, (Py_ssize_t)((length + 1) * count * sizeof *cells),
                               events, (Py_ssize_t)(length * count),
                               status == PG_SOLVED ? Py_True : Py_False, task_marked_grids(game));
    PyMem_Free(cells);
    return result;
}

PyObject *binding_replay(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *source, *result = NULL;
    const char *moves;
    Py_ssize_t length;
    if (!PyArg_ParseTuple(args, "Os#:replay", &source, &moves, &length)) return NULL;
    task game = {0};
    read_result read = task_read(&game, source, true);
    if (read == READ_DONE) result = play(&game, moves, (size_t)length);
    if (read == READ_REJECTED) PyErr_SetString(PyExc_ValueError, "not valid rows");
    task_clear(&game);
    return result;
}
