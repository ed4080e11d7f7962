/* What a container allows this process, read from Linux's control groups. */
#ifndef PG_MACHINE_H
#define PG_MACHINE_H

#include "base/platform.h"

typedef struct {
    uint64_t memory, cores; /* UINT64_MAX where there is no limit */
} pg_allowance;

/* The least limits of the groups that the file `membership` names, under the folder `root`. */
pg_allowance pg_container_allowance(const char *membership, const char *root);

#endif
