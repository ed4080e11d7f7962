/* The limits of a container, read from mock control groups. */
#define _POSIX_C_SOURCE 200809L
#include "../tests.h"

#ifdef __linux__

#include <string.h>
#include <sys/stat.h>

#include "base/machine.h"

/* A folder where there is no text. */
static const struct {
    const char *name, *text;
} TREE[] = {
    {"open", NULL},
    {"open/memory.max", "max\n"},
    {"outer", NULL},
    {"outer/memory.max", "3000\n"},
    {"outer/loose", NULL},
    {"outer/loose/memory.max", "9000000000\n"},
    {"outer/tight", NULL},
    {"outer/tight/memory.max", "2000\n"},
    {"memory", NULL},
    {"memory/memory.limit_in_bytes", "5000000000\n"},
    {"memory/job", NULL},
    {"memory/job/memory.limit_in_bytes", "4000\n"},
    {"slowed", NULL},
    {"slowed/memory.max", "max\n"},
    {"slowed/memory.high", "700\n"},
    {"slowed/cpu.max", "250000 100000\n"},
    {"open/cpu.max", "max 100000\n"},
    {"busy", NULL},
    {"busy/memory.max", "10000\n"},
    {"busy/memory.current", "9500\n"},
    {"busy/memory.stat", "file 7000\ninactive_file 2000\nactive_file 300\nslab_reclaimable 40\n"},
    {"busy/idle", NULL},
    {"busy/idle/memory.max", "8000\n"},
    {"busy/idle/memory.current", "100\n"},
    {"busy/over", NULL},
    {"busy/over/memory.high", "500\n"},
    {"busy/over/memory.current", "600\n"},
    {"memory/busy", NULL},
    {"memory/busy/memory.limit_in_bytes", "10000\n"},
    {"memory/busy/memory.usage_in_bytes", "9000\n"},
    {"memory/busy/memory.stat", "inactive_file 1\ntotal_inactive_file 200\ntotal_active_file 30\n"},
    {"cpu,memory", NULL},
    {"cpu,memory/memory.limit_in_bytes", "600\n"},
    {"cpu", NULL},
    {"cpu/cpu.cfs_quota_us", "-1\n"},
    {"cpu/cpu.cfs_period_us", "100000\n"},
    {"cpu/job", NULL},
    {"cpu/job/cpu.cfs_quota_us", "50000\n"},
    {"cpu/job/cpu.cfs_period_us", "100000\n"},
};

static char root[] = "build/groups-XXXXXX";

static const char *path_of(const char *name) {
    static char path[128];
    snprintf(path, sizeof path, "%s/%s", root, name);
    return path;
}

static void write_file(const char *name, const char *text) {
    FILE *file = fopen(path_of(name), "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static pg_allowance allowance_of(const char *membership) {
    write_file("membership", membership);
    return pg_container_allowance(path_of("membership"), root, 0);
}

static uint64_t limit_of(const char *membership) { return allowance_of(membership).memory; }

void test_container_limits(void) {
    CHECK(mkdtemp(root));
    for (size_t i = 0; i < COUNT(TREE); i++)
        if (TREE[i].text)
            write_file(TREE[i].name, TREE[i].text);
        else
            CHECK(mkdir(path_of(TREE[i].name), 0700) == 0);

    CHECK(pg_container_allowance(path_of("absent"), root, 0).memory == UINT64_MAX);
    CHECK(limit_of("") == UINT64_MAX);
    CHECK(limit_of("0::/\n") == UINT64_MAX);
    CHECK(limit_of("0::/open\n") == UINT64_MAX);
    CHECK(limit_of("0::/outer/tight\n") == 2000);
    CHECK(limit_of("0::/outer/loose") == 3000);
    CHECK(limit_of("5:cpu:/outer\n4:memory:/job\n0::/open\n") == 4000);
    /* Inside a container the group's own folder is shown as the root. */
    CHECK(limit_of("4:memory:/not/shown\n") == 5000000000);
    CHECK(limit_of("0::/slowed\n") == 700);
    /* What the container's other processes use is not to be had, but its cache of files is. */
    CHECK(limit_of("0::/busy\n") == 2840);
    CHECK(limit_of("0::/busy/idle\n") == 2840);
    CHECK(limit_of("0::/busy/over\n") == 0);
    CHECK(limit_of("4:memory:/busy\n") == 1230);
    /* Where a group does not say what it uses, this process's own memory counts. */
    write_file("membership", "0::/outer\n");
    CHECK(pg_container_allowance(path_of("membership"), root, 1000).memory == 2000);
    /* Controllers that are mounted together are found by their joint name, or by a link. */
    CHECK(limit_of("3:cpu,memory:/\n") == 600);
    CHECK(limit_of("3:blkio,memory:/job\n") == 4000);
    CHECK(allowance_of("0::/open\n").cores == UINT64_MAX);
    CHECK(allowance_of("0::/slowed\n").cores == 3);
    CHECK(allowance_of("2:cpuacct,cpu:/\n").cores == UINT64_MAX);
    CHECK(allowance_of("2:cpuacct,cpu:/job\n").cores == 1);
    char long_name[4096] = "0::/";
    memset(long_name + 4, 'a', sizeof long_name - 5);
    CHECK(limit_of(long_name) == UINT64_MAX);

    CHECK(remove(path_of("membership")) == 0);
    for (size_t i = COUNT(TREE); i--;) CHECK(remove(path_of(TREE[i].name)) == 0);
    CHECK(remove(root) == 0);
}

#endif
