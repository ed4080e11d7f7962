/* The sweep with vector instructions. sweep_body.h has the method. */
#include "base/platform.h"

#if PG_WITH_AVX2
#define CELLSET_AVX2
#define SWEEP_NAME pg_sweep_avx2
#include "methods/sweep/body.h"
#endif
