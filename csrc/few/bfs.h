/* Breadth-first search on a flat array queue. It takes every puzzle, and every other method of this
 * folder is a quicker way to the string that it finds.
 *
 * The queue begins with the first position. Each position in turn is expanded: every key is pressed
 * there, and the positions that are new go on the end. So positions come in the order of their
 * distance from the first, and since keys are tried in order, those of one distance come in the
 * order of the smallest strings that reach them. The first that finishes therefore has the smallest
 * shortest string.
 *
 * To read that string back, a position needs its parent, but none is stored. The queue only notes
 * how long it was after each run of eight positions had been expanded. That says which run a
 * position came from, and its parent is found by pressing the keys on those eight again.
 *
 * bfs.c has the loop, for any puzzle. bfs_pair.c has a quicker way to expand small pairs. */
#ifndef PG_BFS_H
#define PG_BFS_H

#include "few/method.h"

enum { PG_RUN = 8, PG_CHUNK = 256 };
#define PG_NOT_FOUND SIZE_MAX

typedef struct pg_queue pg_queue;
struct pg_queue {
    pg_budget *budget;
    const pg_space *space;
    /* Expands the positions from `head` to `end`, at most PG_CHUNK. The lists have room. It fills
     * `ends`, and sets `finish` if that is sought and a new position finishes. */
    bool (*expand)(pg_queue *self, size_t head, size_t end);
    void *seen; /* what `expand` keeps to tell which positions are new; it has the first already */
    pg_list *level_ends; /* NULL if a finish is sought; else it gets the answer to PG_REACHABLE */
    uint64_t patience;   /* past this many positions it declines */
    pg_list positions;
    pg_list ends; /* ends[n] is the number of positions after runs 0 to n were expanded */
    size_t depth, finish;
};

/* Searches with a queue that has its first six fields, and frees its lists. */
pg_result pg_queue_search(pg_queue *self);

/* The answer to PG_REACHABLE. */
bool pg_count_reachable(pg_budget *budget, const pg_space *space, pg_answer *answer);

/* The same search in the quick form of bfs_pair.c. It declines a space that does not suit that. */
pg_result pg_pair_queue(pg_budget *budget, const pg_space *space, pg_list *level_ends,
                        uint64_t patience);

#endif
