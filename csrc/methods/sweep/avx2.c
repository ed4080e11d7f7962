/* The sweep with vector instructions. body.h has the method. */
#include "base/platform.h"

#if PG_WITH_AVX2
#define PG_QUAD_AVX2
#define SWEEP_NAME pg_sweep_avx2
#define SLICE_NAME pg_make_slice_avx2
#include "methods/sweep/band_slice.h"
#include "methods/sweep/body.h"
#endif
