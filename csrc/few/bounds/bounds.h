/* Lower bounds on the keys that a position still needs: the heuristics of the searches.
 *
 * Each is the exact distance in an easier puzzle, which has only one walker, or a group of two or
 * three. So it never passes the true distance, and one key lowers it by one at most. */
#ifndef PG_BOUNDS_H
#define PG_BOUNDS_H

#include "few/space.h"

typedef struct {
    uint32_t *distance; /* of each state to the walker's nearest goal, or PG_FAR */
    /* The move table backward; PG_EACH_SOURCE reads it. source[state * keys + key] is another
     * state that the key takes to this one. With plain steps there is at most one. Otherwise they
     * are chained: also[source * keys + key] is the next. The number of states means "none". */
    uint32_t *source, *also;
} pg_solo;

/* A loop in which `from` is each state that the key takes to `state`. The state itself comes first,
 * if the key leaves it where it is. */
#define PG_EACH_SOURCE(from, table, solo, state, key, keys)                                        \
    for (uint32_t from = (table)->next[(state) * (keys) + (key)] == (state)                        \
                             ? (state)                                                             \
                             : (solo)->source[(state) * (keys) + (key)];                           \
         (from) != (table)->states;                                                                \
         (from) = (from) == (state) ? (solo)->source[(state) * (keys) + (key)]                     \
                  : (solo)->also    ? (solo)->also[(from) * (keys) + (key)]                        \
                                    : (table)->states)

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
        from[0][count] = from_a, from[1][count] = from_b;
        count += a_came & b_came;
        from[0][count] = from_a, from[1][count] = b;
        count += a_came & (b_table->next[b_entry] == b);
        from[0][count] = a, from[1][count] = from_b;
        count += (a_table->next[a_entry] == a) & b_came;
    }
    return count;
}

enum { PG_GROUP_SIZE = 3, PG_MAX_GROUPS = 10, PG_GROUP_FAR = UINT8_MAX };

/* A few walkers, and the keys that they would need if the others were not there. */
typedef struct {
    uint8_t members[PG_GROUP_SIZE];
    uint32_t strides[PG_GROUP_SIZE];
    uint64_t positions;
    uint8_t *distance; /* [the sum of each member's state times its stride] */
} pg_group;

typedef struct {
    const pg_space *space;
    size_t group_count;
    pg_group groups[PG_MAX_GROUPS];
    pg_solo solo[]; /* for each walker */
} pg_bounds;

/* The distances of each walker alone. They are bounds under every rule, since other walkers can
 * only hold one back. NULL if the budget fails. */
pg_bounds *pg_bounds_build(pg_budget *budget, const pg_space *space);

/* Lists up to `most` walkers, those with the longest way first, and returns how many. */
size_t pg_furthest_walkers(const pg_bounds *bounds, size_t *walkers, size_t most);

/* The positions that groups of that size would measure; 0 if they do not apply or do not fit. */
uint64_t pg_group_work(pg_budget *budget, const pg_bounds *bounds, size_t size);
/* Strengthens pg_bound with those groups, in the place of any that it had. */
bool pg_bounds_group(pg_budget *budget, pg_bounds *bounds, size_t size);

PG_INLINE uint32_t pg_group_distance(const pg_group *group, const uint32_t *states) {
    uint32_t index = 0;
    for (size_t at = 0; at < PG_GROUP_SIZE; at++)
        index += states[group->members[at]] * group->strides[at];
    return group->distance[index];
}

/* No string that finishes from these states is shorter. PG_FAR if none finishes. */
PG_INLINE uint32_t pg_bound(const pg_bounds *bounds, const uint32_t *states, size_t fixed) {
    uint32_t alone = 0, grouped = 0;
    for (size_t i = 0; i < pg_count(bounds->space, fixed); i++) {
        uint32_t distance = bounds->solo[i].distance[states[i]];
        if (distance > alone) alone = distance;
    }
    if (fixed == 2 || !bounds->group_count) return alone;
    for (const pg_group *group = bounds->groups; group < bounds->groups + bounds->group_count;
         group++) {
        uint32_t distance = pg_group_distance(group, states);
        grouped = distance > grouped ? distance : grouped;
    }
    return grouped == PG_GROUP_FAR ? PG_FAR : grouped > alone ? grouped : alone;
}

#endif
