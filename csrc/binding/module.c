/* The module penguins._core. It has no state and defines no types. */
#include "binding.h"

static PyObject *machine(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    return Py_BuildValue("IK", pg_core_count(), (unsigned long long)pg_default_memory());
}

static PyMethodDef methods[] = {
    {"search", (PyCFunction)(void (*)(void))binding_search, METH_FASTCALL,
     "Answer one question for each of many tasks."},
    {"replay", binding_replay, METH_VARARGS, "Play a key string: (cells, events, solved, grids)."},
    {"draw", binding_draw, METH_VARARGS, "The two grids of a random puzzle; None for a failure."},
    {"machine", machine, METH_NOARGS, "The usable cores, and the default memory limit in bytes."},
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
