/* The sweep, compiled for AVX-512. layers.h has the method. */
#include "base/platform.h"

#if PG_WITH_AVX2
#define PG_VECTOR_AVX512
#define SWEEP_NAME pg_sweep_avx512
#include "few/sweep/layers.h"
#endif
