/* What the files of the binding share. The binding sees only the core's public headers. */
#ifndef BINDING_H
#define BINDING_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "include/penguins.h"

/* A puzzle, copied out of Python's objects so that the core can read it without the GIL. Only
 * immutable bytes objects are not copied; `source` keeps those alive. */
typedef struct {
    pg_puzzle puzzle;
    pg_answer answer;
    char order[PG_DIRECTIONS]; /* the letter of each key */
    PyObject *source;
    PyObject *grids; /* a tuple of tuples of rows; NULL for automata */
    void *walkers;   /* the penguins or automata */
    PyObject *cells; /* bytes: for each different grid its height and width, and then its cells */
} task;

typedef enum { READ_FAILED, READ_DONE, READ_SETTLED } read_result;

/* Fills a zeroed task, which must be cleared whatever the result. READ_FAILED sets an exception.
 * READ_SETTLED sets the status of the answer instead: memory ran out, or the rows are not valid.
 * Rows are the user's, and Python words what is wrong with them. */
read_result task_read(task *self, PyObject *source);
void task_clear(task *self);
/* Writes the rows one after another. False unless each is a string of the penguin's width. */
bool copy_rows(PyObject *rows, const pg_penguin *penguin, char *cells);

/* What Python wants of a task's answer, or None. NULL if an exception is set. */
typedef PyObject *answer_maker(task *done, pg_question question);
answer_maker answer_of_search, answer_of_trails, answer_of_replay;
/* The fields of an Outcome of penguins/_native/outcome.py. */
PyObject *outcome_of(task *done, answer_maker *make, pg_question question);
/* A tuple of lists of rows. The trails are laid out as in a pg_answer. */
PyObject *marked_grids(task *done, const uint32_t *trail);

typedef struct {
    PyObject *report; /* or None */
    PyThreadState *thread;
    double spent, reported; /* seconds: on the finished puzzles, and at the last report */
    bool raised;
} watch;

/* Releases the GIL, and gives `options` a callback that takes it now and then, since only so is
 * Ctrl-C noticed. */
void watch_begin(watch *self, PyObject *report, pg_options *options);
bool watch_should_stop(void *context, const pg_stats *stats);
/* Takes the GIL back. False if an exception is set. */
bool watch_end(watch *self);

/* The usual tuning, but for the values that a dict gives by name. False if an exception is set. */
bool read_tuning(PyObject *changes, pg_tuning *tuning);

PyObject *binding_tuning(PyObject *module, PyObject *unused);
PyObject *binding_search(PyObject *module, PyObject *const *args, Py_ssize_t count);
PyObject *binding_mark(PyObject *module, PyObject *args);
PyObject *binding_replay(PyObject *module, PyObject *args);
PyObject *binding_survey(PyObject *module, PyObject *args);
PyObject *binding_draw(PyObject *module, PyObject *args);

#endif
