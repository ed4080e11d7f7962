/* The traits of boards are read from their compiled sets, and not from the settings that made them.
 * So a rule that only changes those sets, such as a new kind of fence, loses the traits that it
 * breaks without a change here. A rule that adds a new kind of move must be named here. */
#include "few/space/traits.h"

static bool steps_reverse(const pg_board *board) {
    uint32_t goal = board->penguin->goal;
    size_t words = (board->cells + 63) / 64;
    /* Directions are numbered so that opposite ones add up to three. */
    for (unsigned direction = 0; direction < PG_DIRECTIONS; direction++) {
        const uint64_t *walks = board->walks[direction], *back = board->walks[3 - direction];
        ptrdiff_t offset = (int32_t)board->offset[direction];
        size_t before_goal = (size_t)((ptrdiff_t)goal - offset);
        for (size_t word = 0; word < words; word++) {
            uint64_t one_way = walks[word] & ~pg_window(back + word, offset);
            if (!PG_RARELY(one_way)) continue;
            if (word != before_goal / 64 || one_way != (uint64_t)1 << before_goal % 64)
                return false;
        }
    }
    return true;
}

pg_traits pg_traits_of(const pg_puzzle *puzzle, const pg_board *boards) {
    bool joint = puzzle->solid || puzzle->finish != PG_GOALS;
    bool to_neighbours = boards, reverse = boards;
    for (size_t i = 0; boards && i < puzzle->count; i++) {
        joint |= puzzle->penguins[i].at_goal == PG_TOGETHER && !boards[i].ends_on_goal;
        to_neighbours &= !boards[i].has_pits && !boards[i].ice;
        reverse = reverse && !boards[i].ice && steps_reverse(&boards[i]);
    }
    pg_traits traits = 0;
    if (puzzle->count == 2) traits |= PG_TWO_WALKERS;
    if (puzzle->keys <= 4) traits |= PG_FOUR_KEYS_AT_MOST;
    if (!joint) traits |= PG_NO_JOINT_RULE;
    if (!puzzle->solid) traits |= PG_NO_BLOCKING;
    if (to_neighbours) traits |= PG_STEPS_TO_NEIGHBOURS;
    if (reverse) traits |= PG_STEPS_REVERSE;
    if (puzzle->finish == PG_GOALS) traits |= PG_OWN_GOALS;
    return traits;
}
