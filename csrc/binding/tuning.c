/* The table of tuning constants, for tests and benchmarks. */
#include "binding/binding.h"

static const struct {
    const char *name, *sentence;
    size_t offset; /* in a pg_tuning */
    unsigned long long usual, off, small;
} ROWS[] = {
#define PG_TUNE(name, usual, off, small, sentence)                                                 \
    {#name, sentence, offsetof(pg_tuning, name), usual, off, small},
#include "include/tuning.h"
#undef PG_TUNE
};
enum { ROW_COUNT = sizeof ROWS / sizeof *ROWS };

bool read_tuning(PyObject *changes, pg_tuning *tuning) {
    *tuning = PG_USUAL_TUNING;
    Py_ssize_t unread = PyDict_Check(changes) ? PyDict_Size(changes) : -1;
    for (size_t row = 0; row < ROW_COUNT && unread > 0; row++) {
        if (!PyMapping_HasKeyString(changes, ROWS[row].name)) continue;
        PyObject *value = PyMapping_GetItemString(changes, ROWS[row].name);
        if (!value) return false;
        uint64_t *field = (uint64_t *)(void *)((char *)tuning + ROWS[row].offset);
        *field = PyLong_AsUnsignedLongLong(value);
        Py_DECREF(value);
        if (PyErr_Occurred()) return false;
        unread--;
    }
    if (unread) PyErr_SetString(PyExc_ValueError, "expected a dict of tuning constants by name");
    return !unread;
}

PyObject *binding_tuning(PyObject *module, PyObject *unused) {
    (void)module;
    (void)unused;
    PyObject *rows = PyList_New(ROW_COUNT);
    for (Py_ssize_t at = 0; rows && at < ROW_COUNT; at++) {
        PyObject *row = Py_BuildValue("sKKKs", ROWS[at].name, ROWS[at].usual, ROWS[at].off,
                                      ROWS[at].small, ROWS[at].sentence);
        if (!row || PyList_SetItem(rows, at, row) < 0) Py_CLEAR(rows);
    }
    return rows;
}
