/* A pool of threads that do one job in rounds. The job is cut into numbered shards.
 *
 * Each worker has its own shard, so that the shard's memory stays in one core's cache. The calling
 * thread does shard 0, and then any that nobody has begun: a worker that the system has put to
 * sleep, or could not start, holds up nothing. */
#ifndef PG_POOL_H
#define PG_POOL_H

#include "base/budget.h"

typedef struct pg_pool pg_pool;
/* `is_caller` tells whether it runs on the calling thread, which alone may poll the budget. */
typedef void pg_job(void *context, size_t shard, bool is_caller);

/* How many threads the options allow. */
unsigned pg_thread_count(const pg_budget *budget);

/* A job's pg_tick. A worker may not poll, but it sees when the caller has stopped the search. */
PG_INLINE bool pg_go_on(pg_budget *budget, bool is_caller, size_t work) {
    return is_caller ? pg_tick(budget, work) : !pg_failed(budget);
}

/* Starts no thread yet. */
pg_pool *pg_pool_open(pg_budget *budget, size_t shards, pg_job *job, void *context);
/* Does each shard once: on the calling thread alone, unless `in_parallel`. */
void pg_pool_round(pg_pool *pool, bool in_parallel);
/* Joins the workers. It must be called before the budget closes. */
void pg_pool_close(pg_pool *pool);

#endif
