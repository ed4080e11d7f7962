#include "base/platform.h"

#if PG_WITH_AVX2
#define PG_VECTOR_AVX2
#include "crowd/exact/transpose.h"

PG_AVX2 void pg_transpose_with_avx2(uint64_t *block, size_t words) { transpose(block, words); }
#endif
