/* Threads that work through numbered shares of a job, one round after another.
 *
 * Each worker has its own share, so that the share's memory stays in one core's cache. The calling
 * thread does share 0, and then any that nobody has begun: a worker that the system has put to
 * sleep, or could not start, holds up nothing. */
#ifndef PG_CREW_H
#define PG_CREW_H

#include "budget.h"

typedef struct pg_crew pg_crew;
/* `is_caller` tells whether it runs on the calling thread, which alone may poll the budget. */
typedef void pg_job(void *context, size_t share, bool is_caller);

/* Starts no thread yet. */
pg_crew *pg_crew_open(pg_budget *budget, size_t shares, pg_job *job, void *context);
/* Does each share once: on the calling thread alone, unless `together`. */
void pg_crew_round(pg_crew *crew, bool together);
/* Joins the workers. It must be called before the budget closes. */
void pg_crew_close(pg_crew *crew);

#endif
