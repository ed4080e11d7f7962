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

static uint64_t left_of(uint64_t limit, uint64_t used) { return limit - pg_min(limit, used); }

/* A quota is a time that may be used in each period. A part of a core counts as a whole one. */
static uint64_t cores_of(uint64_t quota, uint64_t period) {
    if (quota == UINT64_MAX || period == UINT64_MAX || !period) return UINT64_MAX;
    return quota / period + (quota % period != 0);
}

/* The memory that all processes of a control group use, or UINT64_MAX if it does not say. Its cache
 * of files fills whatever room there is, and is given up on demand, so that does not count. */
static uint64_t memory_in_use(const char *folder) {
    static const struct {
        const char *file, *caches[3]; /* the latter are labels in memory.stat */
    } VERSIONS[] = {
        {"memory.current", {"active_file ", "inactive_file ", "slab_reclaimable "}},
        {"memory.usage_in_bytes", {"total_active_file ", "total_inactive_file "}},
    };
    for (size_t version = 0; version < 2; version++) {
        uint64_t used = number_in(folder, VERSIONS[version].file, "", 0);
        if (used == UINT64_MAX) continue;
        for (size_t i = 0; i < 3 && VERSIONS[version].caches[i]; i++) {
            uint64_t cache = number_in(folder, "memory.stat", VERSIONS[version].caches[i], 0);
            if (cache != UINT64_MAX) used -= pg_min(used, cache);
        }
        return used;
    }
    return UINT64_MAX;
}

/* The files of both versions of control groups are tried, since a folder has only its own. Past
 * memory.high a process is not killed, but it is slowed almost to a halt. */
static uint64_t memory_left(const char *folder, uint64_t own_bytes) {
    static const char *const LIMITS[] = {"memory.max", "memory.high", "memory.limit_in_bytes"};
    uint64_t limit = UINT64_MAX;
    for (size_t i = 0; i < 3; i++) limit = pg_min(limit, number_in(folder, LIMITS[i], "", 0));
    if (limit == UINT64_MAX) return limit;
    uint64_t used = memory_in_use(folder);
    if (used == UINT64_MAX) used = own_bytes;
    return left_of(limit, used);
}

/* A limit on any enclosing control group binds too, and a container may show only the outermost. */
static void tighten(pg_allowance *most, const char *root, const char *tree, const char *group,
                    uint64_t own_bytes) {
    char folder[600];
    if (snprintf(folder, sizeof folder, "%s/%s%s", root, tree, group) >= (int)sizeof folder) return;
    char *top = folder + strlen(root) + 1 + strlen(tree);
    for (char *end = top + strcspn(top, "\n"); end; end = strrchr(top, '/')) {
        *end = '\0';
        most->memory = pg_min(most->memory, memory_left(folder, own_bytes));
        most->cores = pg_min(most->cores, cores_of(number_in(folder, "cpu.max", "", 0),
                                                   number_in(folder, "cpu.max", "", 1)));
        most->cores = pg_min(most->cores, cores_of(number_in(folder, "cpu.cfs_quota_us", "", 0),
                                                   number_in(folder, "cpu.cfs_period_us", "", 0)));
    }
}

/* A line is "number:controllers:group". Version 2 names no controller. Version 1 may mount several
 * together, as "cpu,cpuacct", in a folder of that name or with a link for each of them. */
pg_allowance pg_container_allowance(const char *membership, const char *root, uint64_t own_bytes) {
    pg_allowance most = {UINT64_MAX, UINT64_MAX};
    FILE *file = fopen(membership, "r");
    if (!file) return most;
    char line[512];
    while (fgets(line, sizeof line, file)) {
        char *names = strchr(line, ':');
        if (!names) continue;
        names++;
        char *group = strchr(names, ':');
        if (!group) continue;
        *group = '\0';
        group++;
        bool has_memory = strstr(names, "memory"), has_cpu = strstr(names, "cpu");
        if (!*names || has_memory || has_cpu) tighten(&most, root, names, group, own_bytes);
        if (has_memory && strchr(names, ',')) tighten(&most, root, "memory", group, own_bytes);
        if (has_cpu && strchr(names, ',')) tighten(&most, root, "cpu", group, own_bytes);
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

static pg_allowance container(uint64_t own_bytes) {
    return pg_container_allowance("/proc/self/cgroup", "/sys/fs/cgroup", own_bytes);
}

unsigned pg_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    return cores > 0 ? (unsigned)pg_max(1, pg_min((uint64_t)cores, container(0).cores)) : 1;
}

/* The bytes that the status of this process gives under `label`, or 0. */
static uint64_t held(const char *label) {
    uint64_t kibibytes = number_in("/proc/self", "status", label, 0);
    return kibibytes == UINT64_MAX ? 0 : kibibytes * 1024;
}

static uint64_t spare_memory(void) {
    uint64_t spare = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    spare = pg_min(spare / 1024, number_in("/proc", "meminfo", "MemAvailable:", 0)) * 1024;
    spare = pg_min(spare, container(held("VmRSS:")).memory);
    /* These are the limits that `ulimit -v` and `ulimit -d` set. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        spare = pg_min(spare, left_of(limit.rlim_cur, held("VmSize:")));
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        spare = pg_min(spare, left_of(limit.rlim_cur, held("VmData:")));
    return spare;
}

#endif

size_t pg_default_memory(void) { return (size_t)(pg_min(spare_memory(), SIZE_MAX) / 2); }
