/* What a container allows this process, read from Linux's control groups. */
#ifndef PG_MACHINE_H
#define PG_MACHINE_H

#include "base/platform.h"

typedef struct {
    /* These are UINT64_MAX where there is no limit. */
    uint64_t memory; /* the bytes that are left */
    uint64_t cores;
} pg_allowance;

/* The least that is allowed by the control groups that the file `membership` names, under the
 * folder `root`. One that does not say how much memory it uses is taken to use `own_bytes`. */
pg_allowance pg_container_allowance(const char *membership, const char *root, uint64_t own_bytes);

#endif
