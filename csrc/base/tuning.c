#include "include/penguins.h"

const pg_tuning PG_USUAL_TUNING = {
#define PG_TUNE(name, usual, off, small, sentence) .name = (usual),
#include "include/tuning.h"
#undef PG_TUNE
};

const pg_tuning PG_SMALL_TUNING = {
#define PG_TUNE(name, usual, off, small, sentence) .name = (small),
#include "include/tuning.h"
#undef PG_TUNE
};
