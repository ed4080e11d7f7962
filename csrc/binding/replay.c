/* _core.replay: what any key string does. */
#include "binding/binding.h"

#include <string.h>

/* The moves of automata are key numbers already. A wrong letter gets a number that no key has. */
static uint8_t key_of(const task *game, char move) {
    if (!game->grids) return (uint8_t)move;
    const char *letter = memchr(game->order, move, PG_DIRECTIONS);
    return letter ? (uint8_t)(letter - game->order) : PG_DIRECTIONS;
}

/* False if an exception is set. */
static bool play(task *game, const char *moves, size_t length, bool with_history, double timeout) {
    uint8_t *keys = PyMem_Malloc(length);
    if (!keys) {
        game->answer.status = PG_OUT_OF_MEMORY;
        return true;
    }
    for (size_t at = 0; at < length; at++) keys[at] = key_of(game, moves[at]);
    watch watcher;
    pg_options options = {.timeout = timeout};
    watch_begin(&watcher, Py_None, &options);
    game->answer = pg_replay(&game->puzzle, keys, length, with_history, &options);
    bool went_through = watch_end(&watcher);
    PyMem_Free(keys);
    return went_through;
}

PyObject *binding_replay(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *source, *text, *outcome = NULL;
    int with_history = false;
    double timeout = 0;
    /* No format may use "#": built with the headers of Python 3.13, it fails on earlier ones. */
    if (!PyArg_ParseTuple(args, "OU|pd:replay", &source, &text, &with_history, &timeout))
        return NULL;
    Py_ssize_t length;
    const char *moves = PyUnicode_AsUTF8AndSize(text, &length);
    if (!moves) return NULL;
    task game = {0};
    read_result read = task_read(&game, source);
    if (read == READ_SETTLED ||
        (read == READ_DONE && play(&game, moves, (size_t)length, with_history, timeout)))
        outcome = outcome_of(&game, answer_of_replay, PG_SOLUTION);
    task_clear(&game);
    return outcome;
}
