#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the name is the C library's
#include "base/platform.h"

#include <string.h>

#ifdef _WIN32
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#endif

bool pg_has_avx2(void) {
#if PG_WITH_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

/* VBMI2 is not used. It tells apart the first processors with AVX-512, which slow down for it. */
bool pg_has_avx512(void) {
#if PG_WITH_AVX2
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vbmi2");
#else
    return false;
#endif
}

#ifdef _WIN32

double pg_clock(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

static unsigned __stdcall enter(void *thread) {
    ((pg_thread *)thread)->run(((pg_thread *)thread)->argument);
    return 0;
}

bool pg_thread_start(pg_thread *thread) {
    thread->handle = _beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != 0;
}

void pg_thread_join(pg_thread *thread) {
    WaitForSingleObject((HANDLE)(uintptr_t)thread->handle, INFINITE);
    CloseHandle((HANDLE)(uintptr_t)thread->handle);
}

static void give_way(bool sleep) { Sleep(sleep ? 1 : 0); }

#else

double pg_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

_Static_assert(sizeof(pthread_t) <= sizeof(uint64_t), "a thread's handle must fit");

static void *enter(void *thread) {
    ((pg_thread *)thread)->run(((pg_thread *)thread)->argument);
    return NULL;
}

bool pg_thread_start(pg_thread *thread) {
    pthread_t handle;
    if (pthread_create(&handle, NULL, enter, thread) != 0) return false;
    memcpy(&thread->handle, (const void *)&handle, sizeof(pthread_t));
    return true;
}

void pg_thread_join(pg_thread *thread) {
    pthread_t handle;
    memcpy((void *)&handle, &thread->handle, sizeof(pthread_t));
    pthread_join(handle, NULL);
}

static void give_way(bool sleep) {
    if (sleep)
        nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
    else
        sched_yield();
}

#endif

void pg_advise_large(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    /* From the start of the page: advice on a part would split the mapping, and realloc could
     * then no longer move it without a copy. */
    size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - lead, size + lead, MADV_HUGEPAGE);
#else
    (void)block;
    (void)size;
#endif
}

void pg_pause(unsigned attempt) {
    if (attempt >= 256) give_way(attempt >= 4096);
#if PG_WITH_AVX2
    __builtin_ia32_pause();
#endif
}
