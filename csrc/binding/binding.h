/* What the files of the binding share. The binding sees only the core's public headers. */
#ifndef BINDING_H
#define BINDING_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "penguins.h"

/* A puzzle, copied out of Python's objects so that the core can read it without the GIL. Only
 * immutable bytes objects are not copied; `source` keeps those alive. */
typedef struct {
    pg_puzzle puzzle;
    pg_answer answer;
    char order[PG_DIRECTIONS]; /* the letter of each key */
    PyObject *source;
    PyObject *grids; /* a tuple of tuples of rows; NULL for automata */
    void *memory;
} task;

typedef enum { READ_FAILED, READ_DONE, READ_REJECTED } read_result;

/* Fills a zeroed task, which must be cleared whatever the result. READ_FAILED sets an exception.
 * READ_REJECTED does not: rows are the user's, and Python words what is wrong with them. */
read_result task_read(task *self, PyObject *source, bool marked);
void task_clear(task *self);
/* A tuple of lists of rows, with the marks that the core has made. */
PyObject *task_marked_grids(const task *self);

PyObject *binding_search(PyObject *module, PyObject *const *args, Py_ssize_t count);
PyObject *binding_replay(PyObject *module, PyObject *args);
PyObject *binding_draw(PyObject *module, PyObject *args);

#endif
