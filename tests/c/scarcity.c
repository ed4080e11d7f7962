/* Memory and threads that can be refused. With --wrap=name, the linker sends calls of `name` to
 * `__wrap_name`, and those of `__real_name` to the real function. */
#include <stdatomic.h>

#include "base/platform.h"
#include "tests.h"

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
bool __real_pg_thread_start(pg_thread *thread);

static atomic_long countdown = -1, held;
static long threads;
static bool no_threads;

void refuse_allocation(long number) { countdown = number; }
bool allocation_was_refused(void) { return countdown < 0; }
void forget_blocks(void) { held = 0; }
long blocks_held(void) { return held; }
void refuse_threads(bool refuse) { no_threads = refuse; }
long threads_asked_for(void) { return threads; }

/* Relaxed, so that counting orders nothing and hides no race from ThreadSanitizer. */
static long add(atomic_long *counter, long amount) {
    return atomic_fetch_add_explicit(counter, amount, memory_order_relaxed);
}

static bool granted(void) { return add(&countdown, -1) != 0; }

static void *counted(void *block) {
    add(&held, block != NULL);
    return block;
}

void *__wrap_malloc(size_t size) { return granted() ? counted(__real_malloc(size)) : NULL; }

void *__wrap_calloc(size_t count, size_t size) {
    return granted() ? counted(__real_calloc(count, size)) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    if (!block) return __wrap_malloc(size);
    return granted() ? __real_realloc(block, size) : NULL;
}

void __wrap_free(void *block) {
    add(&held, -(block != NULL));
    __real_free(block);
}

bool __wrap_pg_thread_start(pg_thread *thread) {
    threads++;
    return !no_threads && __real_pg_thread_start(thread);
}
