/* The sweep and the band sweep, compiled for AVX2. layers.h and band.h have the methods. */
#include "base/platform.h"

#if PG_WITH_AVX2
#define PG_VECTOR_AVX2
#define SWEEP_NAME pg_sweep_avx2
#define SLICE_NAME pg_make_slice_avx2
#include "few/sweep/band_slice.h"
#include "few/sweep/layers.h"
#endif
