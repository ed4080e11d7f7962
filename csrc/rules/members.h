/* The members of a puzzle, seen alike whether they are penguins or automata, single or crowds.
 * For an automaton, a "cell" is one of its states. */
#ifndef PG_MEMBERS_H
#define PG_MEMBERS_H

#include "rules/automata.h"

typedef struct {
    const pg_puzzle *puzzle;
    const pg_board *boards; /* NULL for automata */
    size_t walkers;         /* in all */
    uint32_t most_cells;    /* of any one member */
    bool has_crowd, has_ice;
    bool has_blocker, has_leaver; /* some member is PG_ANYWHERE, or PG_LEAVE */
    /* Under PG_COVER, the goals of all the members, and how many cells those are. */
    const uint64_t *to_cover;
    size_t cover_count;
} pg_members;

/* Checks the puzzle and compiles its boards; pg_boards_build explains `to_first_finish`. False if
 * the budget fails, which it does for a puzzle that is not valid. */
bool pg_members_open(pg_budget *budget, pg_members *self, const pg_puzzle *puzzle,
                     bool to_first_finish);

/* Equal for members whom every key moves alike. It leaves its last two words zero. */
pg_likeness pg_likeness_of_moves(const pg_puzzle *puzzle, const pg_board *boards, size_t member);

/* Equal for members that have the same goals as well. This is the form that pg_twins takes. */
pg_likeness pg_member_likeness(const void *members, size_t member);

/* The set of the cells on which all could meet, as far as the first walker knows: those that it can
 * reach. NULL if the budget fails. */
uint64_t *pg_meeting_places(pg_budget *budget, const pg_members *self);

PG_INLINE uint32_t pg_member_cells(const pg_members *self, size_t member) {
    return self->boards ? self->boards[member].cells : self->puzzle->automata[member].states;
}

/* Where its walkers begin. */
PG_INLINE pg_cells pg_member_firsts(const pg_members *self, size_t member) {
    if (self->boards) return pg_firsts_of(&self->puzzle->penguins[member]);
    const pg_automaton *automaton = &self->puzzle->automata[member];
    return automaton->starts.count ? automaton->starts : (pg_cells){&automaton->start, 1};
}

/* Under PG_COVER that is anyone's goal, and under PG_MEET every cell. */
PG_INLINE bool pg_member_is_goal(const pg_members *self, size_t member, uint32_t cell) {
    if (self->boards) return pg_is_goal(&self->boards[member], cell);
    if (self->to_cover) return pg_has(self->to_cover, cell);
    return self->puzzle->finish == PG_MEET || self->puzzle->automata[member].goals[cell];
}

PG_INLINE bool pg_arrives_together(const pg_members *self, size_t member) {
    return self->boards && self->puzzle->penguins[member].at_goal == PG_TOGETHER;
}

/* What a key does to one of its walkers that is alone on `cell`. */
PG_INLINE pg_move pg_member_move(const pg_members *self, size_t member, uint32_t cell, size_t key) {
    if (self->boards) return pg_board_move(&self->boards[member], cell, key);
    uint32_t next =
        pg_automaton_next(&self->puzzle->automata[member], self->puzzle->keys, cell, key);
    if (next == PG_LOST) return (pg_move){.end = cell, .event = PG_SANK};
    return (pg_move){.end = next, .event = next == cell ? PG_BLOCKED : PG_WALKED};
}

#endif
