/* Running the core without the GIL, while Ctrl-C and progress reports still get through. */
#include "binding/binding.h"

static const double REPORT_SECONDS = 0.05;

bool watch_should_stop(void *context, const pg_stats *stats) {
    watch *self = context;
    if (self->raised || self->spent + stats->seconds < self->reported + REPORT_SECONDS)
        return self->raised;
    self->reported = self->spent + stats->seconds;
    PyEval_RestoreThread(self->thread);
    self->raised = PyErr_CheckSignals() < 0;
    if (!self->raised && self->report != Py_None) {
        PyObject *result = PyObject_CallFunction(
            self->report, "KKKdK", (unsigned long long)stats->lower_bound,
            (unsigned long long)stats->states, (unsigned long long)stats->memory, stats->seconds,
            (unsigned long long)stats->best_length);
        self->raised = !result;
        Py_XDECREF(result);
    }
    self->thread = PyEval_SaveThread();
    return self->raised;
}

void watch_begin(watch *self, PyObject *report, pg_options *options) {
    options->stop = watch_should_stop;
    options->context = self;
    *self = (watch){.report = report, .thread = PyEval_SaveThread()};
}

bool watch_end(watch *self) {
    PyEval_RestoreThread(self->thread);
    return !self->raised;
}
