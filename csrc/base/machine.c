/* The cores and the memory that this process may use. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the name is the C library's
#include "base/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

/* The `index`th number after `label` at the start of a line, or UINT64_MAX. So the two ways in
 * which the kernel writes "no limit", which are "max" and -1, both read as UINT64_MAX. */
static uint64_t number_in(const char *folder, const char *name, const char *label, int index) {
    char line[640];
    if (snprintf(line, sizeof line, "%s/%s", folder, name) >= (int)sizeof line) return UINT64_MAX;
    FILE *file = fopen(line, "r");
    if (!file) return UINT64_MAX;
    char *digits = NULL;
    while (!digits && fgets(line, sizeof line, file))
        if (strncmp(line, label, strlen(label)) == 0) digits = line + strlen(label);
    (void)fclose(file);
    for (char *end; digits; digits = end) {
        uint64_t number = strtoull(digits, &end, 10);
        if (end == digits) break;
        if (index-- == 0) return number;
    }
    return UINT64_MAX;
}

/* A quota is a time that may be used in each period. A part of a core counts as a whole one. */
static uint64_t cores_of(uint64_t quota, uint64_t period) {
    if (quota == UINT64_MAX || period == UINT64_MAX || !period) return UINT64_MAX;
    return quota / period + (quota % period != 0);
}

/* A limit on any enclosing group binds too, and a container may show only the outermost. The files
 * of both versions of control groups are tried, since a folder has only its own. Past memory.high
 * a process is not killed, but it is slowed almost to a halt. */
static void tighten(pg_allowance *most, const char *root, const char *tree, const char *group) {
    static const char *const MEMORY[] = {"memory.max", "memory.high", "memory.limit_in_bytes"};
    char folder[600];
    if (snprintf(folder, sizeof folder, "%s/%s%s", root, tree, group) >= (int)sizeof folder) return;
    char *top = folder + strlen(root) + 1 + strlen(tree);
    for (char *end = top + strcspn(top, "\n"); end; end = strrchr(top, '/')) {
        *end = '\0';
        for (size_t i = 0; i < 3; i++)
            most->memory = pg_min(most->memory, number_in(folder, MEMORY[i], "", 0));
        most->cores = pg_min(most->cores, cores_of(number_in(folder, "cpu.max", "", 0),
                                                   number_in(folder, "cpu.max", "", 1)));
        most->cores = pg_min(most->cores, cores_of(number_in(folder, "cpu.cfs_quota_us", "", 0),
                                                   number_in(folder, "cpu.cfs_period_us", "", 0)));
    }
}

/* A line is "number:controllers:group". Version 2 names no controller. Version 1 may mount several
 * together, as "cpu,cpuacct", in a folder of that name or with a link for each of them. */
pg_allowance pg_container_allowance(const char *membership, const char *root) {
    pg_allowance most = {UINT64_MAX, UINT64_MAX};
    FILE *file = fopen(membership, "r");
    if (!file) return most;
    char line[512];
    while (fgets(line, sizeof line, file)) {
        char *names = strchr(line, ':'), *group = names ? strchr(++names, ':') : NULL;
        if (!group) continue;
        *group++ = '\0';
        bool has_memory = strstr(names, "memory"), has_cpu = strstr(names, "cpu");
        if (!*names || has_memory || has_cpu) tighten(&most, root, names, group);
        if (has_memory && strchr(names, ',')) tighten(&most, root, "memory", group);
        if (has_cpu && strchr(names, ',')) tighten(&most, root, "cpu", group);
    }
    (void)fclose(file);
    return most;
}

#ifdef _WIN32

unsigned pg_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static uint64_t spare_memory(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? memory.ullAvailPhys : UINT64_MAX;
}

#else

static pg_allowance container(void) {
    return pg_container_allowance("/proc/self/cgroup", "/sys/fs/cgroup");
}

unsigned pg_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    return cores > 0 ? (unsigned)pg_max(1, pg_min((uint64_t)cores, container().cores)) : 1;
}

/* What is left of a limit, of which this process holds what its status says under `label`. */
static uint64_t left_of(uint64_t limit, const char *label) {
    uint64_t held_kib = number_in("/proc/self", "status", label, 0);
    return held_kib == UINT64_MAX ? limit : limit - pg_min(limit, held_kib * 1024);
}

static uint64_t spare_memory(void) {
    uint64_t spare = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    spare = pg_min(spare / 1024, number_in("/proc", "meminfo", "MemAvailable:", 0)) * 1024;
    spare = pg_min(spare, left_of(container().memory, "VmRSS:"));
    /* These are the limits that `ulimit -v` and `ulimit -d` set. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        spare = pg_min(spare, left_of(limit.rlim_cur, "VmSize:"));
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        spare = pg_min(spare, left_of(limit.rlim_cur, "VmData:"));
    return spare;
}

#endif

size_t pg_default_memory(void) { return (size_t)(pg_min(spare_memory(), SIZE_MAX) / 2); }
