#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the name is the C library's
#include "platform.h"

#include <stdio.h>
#include <stdlib.h>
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

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }

/* The number after `label` at the start of a line, or UINT64_MAX. */
static uint64_t number_in_file(const char *path, const char *label) {
    uint64_t number = UINT64_MAX;
    FILE *file = fopen(path, "r");
    if (!file) return number;
    char line[128];
    while (number == UINT64_MAX && fgets(line, sizeof line, file)) {
        if (strncmp(line, label, strlen(label)) != 0) continue;
        char *digits = line + strlen(label), *end;
        uint64_t value = strtoull(digits, &end, 10);
        if (end != digits) number = value;
    }
    (void)fclose(file);
    return number;
}

/* A limit on any enclosing group binds too, and a container may show only the outermost. */
static uint64_t group_memory(const char *root, const char *tree, char *group, const char *name) {
    uint64_t limit = UINT64_MAX;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[1024];
        if (snprintf(path, sizeof path, "%s%s%s/%s", root, tree, group, name) < (int)sizeof path)
            limit = smaller(limit, number_in_file(path, ""));
    }
    return limit;
}

uint64_t pg_container_memory(const char *membership, const char *root) {
    uint64_t limit = UINT64_MAX;
    FILE *file = fopen(membership, "r");
    if (!file) return limit;
    char line[512];
    while (fgets(line, sizeof line, file)) {
        char *version1 = strstr(line, ":memory:");
        if (version1)
            limit = smaller(limit, group_memory(root, "/memory", version1 + strlen(":memory:"),
                                                "memory.limit_in_bytes"));
        else if (strncmp(line, "0::", 3) == 0)
            limit = smaller(limit, group_memory(root, "", line + 3, "memory.max"));
    }
    (void)fclose(file);
    return limit;
}

#ifdef _WIN32

double pg_clock(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

unsigned pg_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static uint64_t spare_memory(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? memory.ullAvailPhys : UINT64_MAX;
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

unsigned pg_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (unsigned)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

static uint64_t spare_memory(void) {
    uint64_t spare = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
#ifdef __linux__
    uint64_t available_kib = number_in_file("/proc/meminfo", "MemAvailable:");
    uint64_t held_kib = number_in_file("/proc/self/status", "VmRSS:");
    uint64_t container = pg_container_memory("/proc/self/cgroup", "/sys/fs/cgroup");
    if (available_kib != UINT64_MAX) spare = smaller(spare, available_kib * 1024);
    if (held_kib != UINT64_MAX) container -= smaller(container, held_kib * 1024);
    spare = smaller(spare, container);
#endif
    return spare;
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

size_t pg_default_memory(void) { return (size_t)(smaller(spare_memory(), SIZE_MAX) / 2); }

void pg_advise_large(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    /* From the start of the page: advice on a part would split the mapping, and realloc could
     * then no longer move it without a copy. */
    size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - lead, size + lead, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}

void pg_pause(unsigned attempt) {
    if (attempt >= 256) give_way(attempt >= 4096);
#if PG_WITH_AVX2
    __builtin_ia32_pause();
#endif
}
