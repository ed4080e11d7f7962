#include "base/pool.h"

typedef struct {
    pg_pool *pool;
    pg_thread thread;
    bool started;
    atomic_size_t claimed; /* the last round in which someone took this shard */
    char apart[PG_CACHE_LINE];
} worker;

struct pg_pool {
    pg_budget *budget;
    pg_job *job;
    void *context;
    size_t shards;
    bool has_threads;
    atomic_size_t round, done;
    atomic_bool closing;
    char apart[PG_CACHE_LINE];
    worker workers[];
};

static void try_shard(pg_pool *pool, size_t shard, size_t round, bool is_caller) {
    size_t last = round - 1;
    if (!atomic_compare_exchange_strong(&pool->workers[shard].claimed, &last, round)) return;
    pool->job(pool->context, shard, is_caller);
    atomic_fetch_add(&pool->done, 1);
}

static void work(void *argument) {
    worker *self = argument;
    pg_pool *pool = self->pool;
    size_t last = 0;
    for (unsigned attempt = 0; !atomic_load(&pool->closing); attempt++) {
        size_t round = atomic_load(&pool->round);
        if (round == last) {
            pg_pause(attempt);
            continue;
        }
        try_shard(pool, (size_t)(self - pool->workers), round, false);
        last = round;
        attempt = 0;
    }
}

unsigned pg_thread_count(const pg_budget *budget) {
    unsigned asked = budget->options->threads;
    if (asked) return (unsigned)pg_min(asked, PG_MAX_THREADS);
    return (unsigned)pg_min(pg_core_count(), budget->tuning->unasked_threads);
}

pg_pool *pg_pool_open(pg_budget *budget, size_t shards, pg_job *job, void *context) {
    pg_pool *pool = pg_alloc_zeroed(budget, 1, sizeof *pool + shards * sizeof(worker));
    if (!pool) return NULL;
    pool->budget = budget;
    pool->job = job;
    pool->context = context;
    pool->shards = shards;
    return pool;
}

static void start_threads(pg_pool *pool) {
    pool->has_threads = true;
    for (size_t shard = 1; shard < pool->shards; shard++) {
        worker *one = &pool->workers[shard];
        one->pool = pool;
        one->thread = (pg_thread){.run = work, .argument = one};
        one->started = pg_thread_start(&one->thread);
    }
}

void pg_pool_round(pg_pool *pool, bool in_parallel) {
    if (!in_parallel || pool->shards == 1) {
        for (size_t shard = 0; shard < pool->shards; shard++) pool->job(pool->context, shard, true);
        return;
    }
    if (!pool->has_threads) start_threads(pool);
    size_t round = atomic_fetch_add(&pool->round, 1) + 1;
    for (size_t shard = 0; shard < pool->shards; shard++) try_shard(pool, shard, round, true);
    for (unsigned attempt = 0; atomic_load(&pool->done) != round * pool->shards; attempt++) {
        pg_pause(attempt);
        /* A failure reaches the workers through the budget, and they then finish at once. */
        pg_tick(pool->budget, 256);
    }
}

void pg_pool_close(pg_pool *pool) {
    atomic_store(&pool->closing, true);
    for (size_t shard = 1; shard < pool->shards; shard++)
        if (pool->workers[shard].started) pg_thread_join(&pool->workers[shard].thread);
    pg_free(pool->budget, pool);
}
