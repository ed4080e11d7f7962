/* All that depends on the system, the compiler or the processor. */
#ifndef PG_PLATFORM_H
#define PG_PLATFORM_H

#include <assert.h>

#include "include/penguins.h"

#if defined(__GNUC__)
#define PG_INLINE static inline __attribute__((always_inline))
#define PG_PREFETCH(address) __builtin_prefetch(address)
#define PG_UNROLLED _Pragma("GCC unroll 4")
#define PG_RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define PG_INLINE static __forceinline
#define PG_PREFETCH(address) ((void)(address))
#define PG_UNROLLED
#define PG_RARELY(condition) (condition)
#endif

/* Functions marked PG_AVX2 or PG_AVX512 are called only if the processor has those instructions. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
/* Not on Windows, where GCC does not align the stack for 32-byte vectors. */
#define PG_WITH_AVX2 1
#define PG_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define PG_AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx2,bmi,bmi2,popcnt")))
#else
#define PG_WITH_AVX2 0
#endif

enum { PG_CACHE_LINE = 64 };

/* Compilers know this pattern, and use one instruction where the processor has it. */
PG_INLINE size_t pg_bit_count(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (size_t)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

PG_INLINE uint64_t pg_min(uint64_t a, uint64_t b) { return a < b ? a : b; }
PG_INLINE uint64_t pg_max(uint64_t a, uint64_t b) { return a > b ? a : b; }

bool pg_has_avx2(void);
bool pg_has_avx512(void);
double pg_clock(void);
/* Asks for huge pages, which spare a large search most of its page faults and TLB misses. */
void pg_advise_large(void *block, size_t size);

typedef struct {
    void (*run)(void *);
    void *argument;
    uint64_t handle;
} pg_thread;

bool pg_thread_start(pg_thread *thread);
void pg_thread_join(pg_thread *thread);
/* Waits a little: longer, and more politely, as `attempt` counts up from zero. */
void pg_pause(unsigned attempt);

#endif
