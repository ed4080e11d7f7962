/* Looks several keys ahead from both sides at once, to see which sets can still finish in time.
 *
 * The last levels of a search are its largest, and nearly all their sets lead nowhere. It is much
 * cheaper to make those sets without looking at them, and to join them just once. */
#ifndef PG_SIEVE_H
#define PG_SIEVE_H

#include "crowd/exact/side.h"

/* The work that pg_sieve would take, roughly, or UINT64_MAX if that is out of all reach. */
uint64_t pg_sieve_work(const pg_side *forward, const pg_side *backward, size_t gap);

/* Keeps those sets of the last forward level that some string of `gap` keys takes inside a set of
 * the backward antichain, and those of the antichain that they are taken into. The backward side
 * can take no more steps after that. False if the budget fails. */
bool pg_sieve(pg_side *forward, pg_side *backward, size_t gap);

#endif
