/* The sweep with vector instructions. body.h has the method. */
#include "base/platform.h"

#if PG_WITH_AVX2
#define PG_QUAD_AVX2
#define SWEEP_NAME pg_sweep_avx2
#include "methods/sweep/body.h"
#endif
