#include "crew.h"

typedef struct {
    pg_crew *crew;
    pg_thread thread;
    bool started;
    atomic_size_t claimed; /* the last round in which someone took this share */
    char apart[PG_CACHE_LINE];
} worker;

struct pg_crew {
    pg_budget *budget;
    pg_job *job;
    void *context;
    size_t shares;
    bool hired;
    atomic_size_t round, done;
    atomic_bool dismissed;
    char apart[PG_CACHE_LINE];
    worker workers[];
};

static void try_share(pg_crew *crew, size_t share, size_t round, bool is_caller) {
    size_t last = round - 1;
    if (!atomic_compare_exchange_strong(&crew->workers[share].claimed, &last, round)) return;
    crew->job(crew->context, share, is_caller);
    atomic_fetch_add(&crew->done, 1);
}

static void work(void *argument) {
    worker *self = argument;
    pg_crew *crew = self->crew;
    size_t last = 0;
    for (unsigned attempt = 0; !atomic_load(&crew->dismissed); attempt++) {
        size_t round = atomic_load(&crew->round);
        if (round == last) {
            pg_pause(attempt);
            continue;
        }
        try_share(crew, (size_t)(self - crew->workers), round, false);
        last = round;
        attempt = 0;
    }
}

pg_crew *pg_crew_open(pg_budget *budget, size_t shares, pg_job *job, void *context) {
    pg_crew *crew = pg_alloc_zeroed(budget, 1, sizeof *crew + shares * sizeof(worker));
    if (!crew) return NULL;
    crew->budget = budget;
    crew->job = job;
    crew->context = context;
    crew->shares = shares;
    return crew;
}

static void hire(pg_crew *crew) {
    crew->hired = true;
    for (size_t share = 1; share < crew->shares; share++) {
        worker *hand = &crew->workers[share];
        hand->crew = crew;
        hand->thread = (pg_thread){.run = work, .argument = hand};
        hand->started = pg_thread_start(&hand->thread);
    }
}

void pg_crew_round(pg_crew *crew, bool together) {
    if (!together || crew->shares == 1) {
        for (size_t share = 0; share < crew->shares; share++) crew->job(crew->context, share, true);
        return;
    }
    if (!crew->hired) hire(crew);
    size_t round = atomic_fetch_add(&crew->round, 1) + 1;
    for (size_t share = 0; share < crew->shares; share++) try_share(crew, share, round, true);
    for (unsigned attempt = 0; atomic_load(&crew->done) != round * crew->shares; attempt++) {
        pg_pause(attempt);
        /* A failure reaches the workers through the budget, and they then finish at once. */
        pg_tick(crew->budget, 256);
    }
}

void pg_crew_close(pg_crew *crew) {
    atomic_store(&crew->dismissed, true);
    for (size_t share = 1; share < crew->shares; share++)
        if (crew->workers[share].started) pg_thread_join(&crew->workers[share].thread);
    pg_free(crew->budget, crew);
}
