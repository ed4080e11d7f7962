/* draw(): the two grids of one random puzzle. */
#include "binding/binding.h"

#include "include/generate.h"

static PyObject *rows_of_sheet(const pg_sheet *sheet) {
    PyObject *rows = PyTuple_New((Py_ssize_t)sheet->height);
    for (uint32_t row = 0; rows && row < sheet->height; row++) {
        PyObject *text =
            PyUnicode_FromStringAndSize(pg_sheet_row(sheet, row), (Py_ssize_t)sheet->width);
        if (!text || PyTuple_SetItem(rows, (Py_ssize_t)row, text) < 0) Py_CLEAR(rows);
    }
    return rows;
}

/* The first of `attempts` grids whose penguin can get home, or None. With no attempts, the first
 * grid as it falls. */
static PyObject *draw_side(const pg_sheet *sheet, pg_kind kind, uint64_t walls, uint32_t column,
                           uint64_t seed, uint64_t attempts) {
    for (uint64_t attempt = 0;; attempt++) {
        if (pg_draw(sheet, kind, walls, column, pg_subseed(seed, attempt)) || !attempts)
            return rows_of_sheet(sheet);
        if (attempt + 1 == attempts) return Py_NewRef(Py_None);
        if (PyErr_CheckSignals() < 0) return NULL;
    }
}

PyObject *binding_draw(PyObject *module, PyObject *args) {
    (void)module;
    int kind, height, width, attempts;
    long long walls, index;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "iiiLiKL:draw", &kind, &height, &width, &walls, &attempts, &seed,
                          &index))
        return NULL;
    if (kind < 0 || kind >= PG_KIND_COUNT || height < 1 || width < 1 ||
        height > PG_MAX_CELLS / width || walls < 0 || walls > PG_ALL_WALLS || attempts < 0 ||
        index < 0) {
        PyErr_SetString(PyExc_ValueError, "an argument of draw is out of range");
        return NULL;
    }

    pg_sheet sheet = {.height = (uint32_t)height, .width = (uint32_t)width};
    sheet.text = PyMem_Malloc(pg_sheet_bytes(&sheet));
    sheet.stack = PyMem_Malloc(sizeof *sheet.stack * sheet.height * sheet.width);
    PyObject *grids = sheet.text && sheet.stack ? PyTuple_New(2) : PyErr_NoMemory();
    for (uint32_t side = 0; grids && side < 2; side++) {
        PyObject *rows =
            draw_side(&sheet, (pg_kind)kind, (uint64_t)walls, side ? 0 : sheet.width - 1,
                      pg_subseed(pg_subseed(seed, (uint64_t)index), side), (uint64_t)attempts);
        if (!rows || PyTuple_SetItem(grids, (Py_ssize_t)side, rows) < 0) Py_CLEAR(grids);
    }
    PyMem_Free(sheet.text);
    PyMem_Free(sheet.stack);
    return grids;
}
