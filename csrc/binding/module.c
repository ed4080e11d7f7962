/* The module penguins._core. It has no state and defines no types. */
#include "binding/binding.h"

static PyObject *machine(PyObject *module, PyObject *unused) {
    (void)module;
    (void)unused;
    return Py_BuildValue("IK", pg_core_count(), (unsigned long long)pg_default_memory());
}

static PyObject *alphabet(PyObject *module, PyObject *unused) {
    (void)module;
    (void)unused;
    return Py_BuildValue("{sCsCsCsCsC}Cs", "floor", PG_FLOOR, "wall", PG_WALL, "pit", PG_PIT,
                         "hole", PG_HOLE, "ice", PG_ICE, PG_MARK, PG_DIRECTION_LETTERS);
}

static PyObject *method_name(PyObject *module, PyObject *number) {
    (void)module;
    long method = PyLong_AsLong(number);
    return PyErr_Occurred() ? NULL : Py_BuildValue("z", pg_method_name((unsigned)method));
}

static PyMethodDef methods[] = {
    {"search", (PyCFunction)(void (*)(void))binding_search, METH_FASTCALL,
     "Answer one question for each of many tasks."},
    {"mark", binding_mark, METH_VARARGS, "The grids of a task with trails marked on them."},
    {"replay", binding_replay, METH_VARARGS, "Play a key string."},
    {"draw", binding_draw, METH_VARARGS, "The two grids of a random puzzle; None for a failure."},
    {"machine", machine, METH_NOARGS, "The usable cores, and the default memory limit in bytes."},
    {"alphabet", alphabet, METH_NOARGS, "The cells by name, the mark, and the four keys."},
    {"method_name", method_name, METH_O, "The name of a method by its number, or None."},
    {"tuning", binding_tuning, METH_NOARGS, "The rows of the table of tuning constants."},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "penguins._core",
    .m_doc = "The compiled core of penguins. Private.",
    .m_methods = methods,
    .m_slots = slots,
};

PyMODINIT_FUNC PyInit__core(void) { return PyModuleDef_Init(&definition); }
