/* Lower bounds on the keys that a position still needs: the heuristics of the searches.
 *
 * Each is the exact distance in an easier puzzle, which has only one, two or three of the walkers,
 * or only their rows and columns. So it never passes the true distance, and one key lowers it by
 * one at most. */
#ifndef PG_BOUNDS_H
#define PG_BOUNDS_H

#include "few/bounds/lines.h"

typedef struct {
    uint32_t *distance; /* of each state to the walker's nearest goal, or PG_FAR */
    /* The move table backward; PG_EACH_SOURCE reads it. source[state * keys + key] is another
     * state that the key takes to this one. With plain steps there is at most one. Otherwise they
     * are chained: also[source * keys + key] is the next. The number of states means "none". */
    uint32_t *source, *also;
} pg_solo;

/* The source that follows `from`, among those of the state under that key. */
PG_INLINE uint32_t pg_next_source(const pg_table *table, const pg_solo *solo, uint32_t from,
                                  uint32_t state, size_t key, size_t keys) {
    if (from == state) return solo->source[state * keys + key];
    return solo->also ? solo->also[from * keys + key] : table->states;
}

/* The state itself comes first, if the key leaves it where it is. */
PG_INLINE uint32_t pg_first_source(const pg_table *table, const pg_solo *solo, uint32_t state,
                                   size_t key, size_t keys) {
    size_t entry = state * keys + key;
    return table->next[entry] == state ? state : solo->source[entry];
}

/* A loop in which `from` is each state that the key takes to `state`. */
#define PG_EACH_SOURCE(from, table, solo, state, key, keys)                                        \
    for (uint32_t from = pg_first_source(table, solo, state, key, keys);                           \
         (from) != (table)->states; (from) = pg_next_source(table, solo, from, state, key, keys))

enum { PG_PAIR_SOURCES = 13 };

/* Lists and counts the other positions that some key takes to (a, b), for two walkers whose steps
 * go to neighbours. Each walker either came from its one other source, or was held where it is.
 * Every candidate is written, and counted only if it is real, so that there is no branch. */
PG_INLINE size_t pg_pair_sources(const pg_table *a_table, const pg_solo *a_solo, uint32_t a,
                                 const pg_table *b_table, const pg_solo *b_solo, uint32_t b,
                                 uint32_t from[2][PG_PAIR_SOURCES]) {
    size_t count = 0;
    PG_UNROLLED
    for (size_t key = 0; key < PG_DIRECTIONS; key++) {
        size_t a_entry = (size_t)a * PG_DIRECTIONS + key, b_entry = (size_t)b * PG_DIRECTIONS + key;
        uint32_t from_a = a_solo->source[a_entry], from_b = b_solo->source[b_entry];
        bool a_came = from_a != a_table->states, b_came = from_b != b_table->states;
        from[0][count] = from_a;
        from[1][count] = from_b;
        count += a_came & b_came;
        from[0][count] = from_a;
        from[1][count] = b;
        count += a_came & (b_table->next[b_entry] == b);
        from[0][count] = a;
        from[1][count] = from_b;
        count += (a_table->next[a_entry] == a) & b_came;
    }
    return count;
}

enum { PG_PATTERN_SIZE = 3, PG_MAX_PATTERNS = 10, PG_PATTERN_FAR = UINT8_MAX };

/* A pattern database. A pattern is two or three of the walkers, and for each of its positions this
 * has the keys that they would need if the others were not there. */
typedef struct {
    uint8_t walkers[PG_PATTERN_SIZE];
    uint32_t strides[PG_PATTERN_SIZE];
    uint64_t positions;
    uint8_t *distance; /* [the sum of each walker's state times its stride] */
} pg_pattern;

typedef struct {
    const pg_space *space;
    const pg_lines *lines; /* NULL for most puzzles */
    size_t pattern_count;
    pg_pattern patterns[PG_MAX_PATTERNS];
    pg_solo solo[]; /* for each walker */
} pg_bounds;

/* The distances of each walker alone. They are bounds under every rule, since other walkers can
 * only hold one back. NULL if the budget fails. */
pg_bounds *pg_bounds_build(pg_budget *budget, const pg_space *space);

/* Lists up to `most` walkers, those with the longest way first, and returns how many. */
size_t pg_furthest_walkers(const pg_bounds *bounds, size_t *walkers, size_t most);

/* The positions that patterns of that size would measure; 0 if they do not apply or do not fit. */
uint64_t pg_pattern_work(pg_budget *budget, const pg_bounds *bounds, size_t size);
/* Strengthens pg_bound with those patterns, in the place of any that it had. */
bool pg_add_patterns(pg_budget *budget, pg_bounds *bounds, size_t size);

PG_INLINE uint32_t pg_pattern_distance(const pg_pattern *pattern, const uint32_t *states) {
    uint32_t index = 0;
    for (size_t at = 0; at < PG_PATTERN_SIZE; at++)
        index += states[pattern->walkers[at]] * pattern->strides[at];
    return pattern->distance[index];
}

/* No string that finishes from these states is shorter. PG_FAR if none finishes. */
PG_INLINE uint32_t pg_bound(const pg_bounds *bounds, const uint32_t *states, size_t fixed) {
    uint32_t alone = 0, together = 0;
    for (size_t i = 0; i < pg_count(bounds->space, fixed); i++) {
        uint32_t distance = bounds->solo[i].distance[states[i]];
        if (distance > alone) alone = distance;
    }
    /* Walkers who must meet have every cell as a goal, so their own distances are 0. */
    if (PG_RARELY(bounds->lines)) alone = pg_lines_bound(bounds->lines, states);
    if (fixed == 2 || !bounds->pattern_count) return alone;
    for (const pg_pattern *pattern = bounds->patterns;
         pattern < bounds->patterns + bounds->pattern_count; pattern++) {
        uint32_t distance = pg_pattern_distance(pattern, states);
        together = distance > together ? distance : together;
    }
    if (together == PG_PATTERN_FAR) return PG_FAR;
    return together > alone ? together : alone;
}

#endif
