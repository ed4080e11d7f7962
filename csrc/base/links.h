/* A link says how a search came to a position: from which earlier one, and by which key. */
#ifndef PG_LINKS_H
#define PG_LINKS_H

#include "base/platform.h"

/* `parent` is an index into whatever list the search keeps. */
PG_INLINE uint64_t pg_link(size_t parent, size_t key) {
    return (uint64_t)parent * PG_MAX_KEYS + key;
}
PG_INLINE size_t pg_parent_of(uint64_t link) { return (size_t)(link / PG_MAX_KEYS); }
PG_INLINE uint8_t pg_key_of(uint64_t link) { return (uint8_t)(link % PG_MAX_KEYS); }

/* The number of keys that lead to the position at `index`, where all have their links in one list,
 * and the search began at the first. */
PG_INLINE size_t pg_count_links(const uint64_t *links, size_t index) {
    size_t length = 0;
    for (; index; index = pg_parent_of(links[index])) length++;
    return length;
}

/* Writes the `length` keys that lead to the position at `index`, where all have their links in one
 * list. */
PG_INLINE void pg_read_links(const uint64_t *links, size_t index, uint8_t *keys, size_t length) {
    for (size_t at = length; at-- > 0;) {
        keys[at] = pg_key_of(links[index]);
        index = pg_parent_of(links[index]);
    }
}

#endif
