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
    {"survey", binding_survey, METH_VARARGS, "List positions, and where each key leads."},
    {"draw", binding_draw, METH_VARARGS, "The two grids of a random puzzle; None for a failure."},
    {"machine", machine, METH_NOARGS, "The usable cores, and the default memory limit in bytes."},
    {"alphabet", alphabet, METH_NOARGS, "The cells by name, the mark, and the four keys."},
    {"method_name", method_name, METH_O, "The name of a method by its number, or None."},
    {"tuning", binding_tuning, METH_NOARGS, "The rows of the table of tuning constants."},
    {NULL, NULL, 0, NULL},
};

/* One binary serves every Python from 3.11 on. The slot that lets it load in subinterpreters came
 * with 3.12, so the headers may lack its names, and 3.11 refuses a module that has it. */
#ifndef Py_mod_multiple_interpreters
#define Py_mod_multiple_interpreters 3
#endif
#ifndef Py_MOD_PER_INTERPRETER_GIL_SUPPORTED
#define Py_MOD_PER_INTERPRETER_GIL_SUPPORTED ((void *)2)
#endif

static PyModuleDef_Slot slots[] = {
    {Py_mod_multiple_interpreters, Py_MOD_PER_INTERPRETER_GIL_SUPPORTED},
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL},
};

#define DEFINITION(its_slots)                                                                      \
    {PyModuleDef_HEAD_INIT, .m_name = "penguins._core",                                            \
     .m_doc = "The compiled core of penguins. Private.", .m_methods = methods,                     \
     .m_slots = (its_slots)}

static PyModuleDef definition = DEFINITION(slots);
static PyModuleDef definition_for_3_11 = DEFINITION(NULL);

PyMODINIT_FUNC PyInit__core(void) {
    return PyModuleDef_Init(Py_Version >= 0x030C0000 ? &definition : &definition_for_3_11);
}
