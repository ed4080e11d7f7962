/* The leader's active cells, which take part in the sweep, and the order in which they join it.
 *
 * A small board has about as many active cells as it has sets to make, so listing them must be
 * quick too. It hardly branches, and treats the four keys at once, as four lanes of 16 bits in a
 * word. Lane d stands for the key that moves the follower in direction d. */
#ifndef PG_ROLL_H
#define PG_ROLL_H

#include "base/append.h"
#include "few/sweep/side.h"

/* A cell is numbered from 1 when it is first met, and a layer has its sets in that order. The set
 * with the number 0 is empty. Beside its number, a cell's tag has these bits. */
enum { JOINED = 1 << 14, MET = 1 << 15, NUMBER = JOINED - 1 };
/* The way of a key: it takes the leader back toward its first cell, is blocked, or takes it away.
 * For a set in layer L, that key's input is in layer L - 2 + the way. */
enum { BACK, BLOCKED, AWAY };

/* A recipe has, for each direction of the follower, the set that an active cell's set is made from:
 * its number times `set_bytes`, plus its way times `way_unit`. */
typedef struct {
    uint32_t input[PG_DIRECTIONS];
} recipe;

/* The roll is the list of active cells, with all that `join` needs to add more. */
typedef struct {
    const side *leader;
    uint32_t set_bytes, way_unit;
    uint8_t lead[PG_DIRECTIONS];     /* the leader's direction for each of the follower's */
    int32_t steps[8][PG_DIRECTIONS]; /* from a bit in that word of a set to its neighbours */
    /* A byte for each cell. Its low four bits are the lanes that lead nearer the goal, and its high
     * four those that lead further. */
    uint8_t *lanes;
    uint16_t *tags;
    recipe *recipes; /* by number */
    uint8_t *lanes_by_number;
    uint32_t met, joined;
    uint32_t *order; /* the active cells in the order of joining, each as number << 8 | lanes */
    /* Lists of entries, each ended by a zero. The two `waiting` lists take turns: one has the cells
     * that join at this layer, while the other collects those that join two layers later. `queue`
     * has the cells that are both met and joined at this layer. */
    uint32_t *waiting[2], *queue;
} roll;

#define LANES(m, a, b, c, d)                                                                       \
    ((m) & 1 ? (a) : 0), ((m) & 2 ? (b) : 0), ((m) & 4 ? (c) : 0), ((m) & 8 ? (d) : 0)
#define SIXTEEN(F)                                                                                 \
    {F(0), F(1), F(2),  F(3),  F(4),  F(5),  F(6),  F(7),                                          \
     F(8), F(9), F(10), F(11), F(12), F(13), F(14), F(15)}
#define WHOLE(m) {LANES(m, ~0U, ~0U, ~0U, ~0U)}
#define SHORT(m) {LANES(m, 0xffff, 0xffff, 0xffff, 0xffff)}
#define RANKS(m)                                                                                   \
    {LANES(m, MET, MET + ((m) & 1), MET + ((m) & 1) + ((m) >> 1 & 1),                              \
           MET + ((m) & 1) + ((m) >> 1 & 1) + ((m) >> 2 & 1))}
/* These tables are indexed by four bits that choose lanes, and are zero in the other lanes. In a
 * chosen lane, WHOLE_LANES and SHORT_LANES have all bits set, and LANE_RANKS has MET plus the
 * number of chosen lanes before it. */
static const uint32_t WHOLE_LANES[16][4] = SIXTEEN(WHOLE);
static const uint16_t SHORT_LANES[16][4] = SIXTEEN(SHORT), LANE_RANKS[16][4] = SIXTEEN(RANKS);
#define EACH_LANE UINT64_C(0x0001000100010001)

PG_INLINE size_t lanes_index(uint32_t bit, size_t bytes) { return bit % 8 * bytes + bit / 8; }

/* Works out every cell's lanes. They begin as eight sets, and each 8 x 8 block of their bits is
 * turned over its diagonal, so that one byte holds the eight bits of one cell. */
PG_VECTOR_INLINE void list_lanes(roll *self, bool small) {
    const side *leader = self->leader;
    size_t bytes = bytes_of(leader, small), lane_of[PG_DIRECTIONS];
    for (size_t lane = 0; lane < PG_DIRECTIONS; lane++) lane_of[self->lead[lane]] = lane;
    for (size_t at = 0; at < bytes; at += VECTOR) {
        vector rows[8];
        vector high_of_further =
            vec_xor(vec_load(leader->high_bit + at), vec_load(leader->low_bit + at));
        PG_UNROLLED
        for (unsigned d = 0; d < PG_DIRECTIONS; d++) {
            vector moves = vec_load(leader->moves + d * bytes + at);
            vector nearer =
                vec_and(moves, vec_xor(before(&leader->shape, leader->high_bit, at, d, small),
                                       high_of_further));
            rows[lane_of[d]] = nearer;
            rows[4 + lane_of[d]] = vec_xor(moves, nearer);
        }
        static const uint64_t MASKS[] = {0x5555555555555555, 0x3333333333333333,
                                         0x0f0f0f0f0f0f0f0f};
        PG_UNROLLED
        for (unsigned stage = 0; stage < 3; stage++) {
            PG_UNROLLED
            for (unsigned pair = 0, span = 1U << stage; pair < 4; pair++) {
                vector *upper = &rows[pair / span * 2 * span + pair % span], *lower = upper + span;
                vector differ =
                    vec_and(vec_xor(vec_down(*upper, span), *lower), vec_all(MASKS[stage]));
                *lower = vec_xor(*lower, differ);
                *upper = vec_xor(*upper, vec_up(differ, span));
            }
        }
        for (size_t row = 0; row < 8; row++) vec_store(self->lanes + row * bytes + at, rows[row]);
    }
}

/* A cell that waits to join, as a number that is never zero. Among the cells of one detour, a
 * greater entry is further from the goal, and so nearer the first cell. */
PG_INLINE uint32_t entry(size_t distance, uint32_t bit) {
    return (uint32_t)(distance + 1) << 16 | bit;
}

/* The leader must be flooded to the end, and `tags` zeroed. */
PG_VECTOR_INLINE void open_roll(roll *self, const side *leader, const side *follower, bool small) {
    const pg_board *board = leader->board;
    self->leader = leader;
    for (size_t key = 0; key < PG_DIRECTIONS; key++)
        self->lead[follower->board->penguin->directions[key]] = board->penguin->directions[key];
    for (unsigned lane = 0; lane < PG_DIRECTIONS; lane++) {
        unsigned d = self->lead[lane];
        for (unsigned word = 0; word < (small ? 8 : 1); word++)
            self->steps[word][lane] = step_of(&leader->shape, word, d, small);
        /* Cells join as if the leader could always step off its goal. hold_back undoes that. */
        uint32_t beside = board->penguin->goal + board->offset[d];
        if (beside < board->cells && pg_has(board->walks[3 - d], beside))
            add_bit(leader->moves + d * leader->shape.bytes, leader->goal);
    }
    list_lanes(self, small);
    self->met = 2;
    self->joined = 0;
    self->tags[leader->first] = MET | 1;
    self->waiting[0][0] = entry(leader->distance, leader->first);
    self->waiting[0][1] = 0;
}

/* `join` takes each key either to walk or to be blocked by the maze. This corrects a newly active
 * cell for the two exceptions: a key that loses, as into a hole, and a step off the goal that
 * open_roll added but the leader cannot take. */
static void hold_back(roll *self, uint32_t bit, uint32_t *joined, bool small) {
    uint32_t cell = cell_of(&self->leader->shape, bit, small), number = *joined >> 8;
    const pg_board *board = self->leader->board;
    for (size_t key = 0; key < PG_DIRECTIONS; key++) {
        pg_move move = pg_board_move(board, cell, key);
        if (move.event == PG_WALKED) continue;
        size_t lane = 0;
        while (self->lead[lane] != move.direction) lane++;
        self->recipes[number].input[lane] =
            move.event == PG_SANK ? 0 : number * self->set_bytes + BLOCKED * self->way_unit;
        *joined &= ~(0x11U << lane);
    }
}

#if defined(PG_VECTOR_AVX2) || defined(PG_VECTOR_AVX512)

/* Appends to a list the cells that the chosen lanes step to. It may write all four. */
PG_VECTOR_INLINE uint32_t *append_steps(uint32_t *end, uint32_t from, const int32_t *steps,
                                        uint32_t chosen) {
    __m128 cells = _mm_castsi128_ps(
        _mm_add_epi32(_mm_set1_epi32((int)from), _mm_loadu_si128((const void *)steps)));
    _mm_storeu_ps(
        (void *)end,
        _mm_permutevar_ps(cells, _mm_loadu_si128((const void *)PG_LANES_TO_FRONT[chosen])));
    return end + __builtin_popcount(chosen);
}

/* `around` has the neighbours' tags. A lane that is not among the `links` gets `blocked`. */
PG_VECTOR_INLINE void write_inputs(uint32_t *inputs, uint64_t around, uint32_t links,
                                   uint32_t blocked, uint32_t set_bytes, uint32_t way_unit) {
    __m128i tags = _mm_cvtepu16_epi32(_mm_cvtsi64_si128((int64_t)around));
    __m128i places =
        _mm_madd_epi16(_mm_and_si128(tags, _mm_set1_epi32(NUMBER)), _mm_set1_epi32((int)set_bytes));
    __m128i away = _mm_andnot_si128(_mm_srai_epi32(_mm_slli_epi32(tags, 17), 31),
                                    _mm_set1_epi32(AWAY * (int)way_unit));
    _mm_storeu_si128((void *)inputs,
                     _mm_blendv_epi8(_mm_set1_epi32((int)blocked), _mm_add_epi32(places, away),
                                     _mm_loadu_si128((const void *)WHOLE_LANES[links])));
}

#else

PG_INLINE uint32_t *append_steps(uint32_t *end, uint32_t from, const int32_t *steps,
                                 uint32_t chosen) {
    for (unsigned lane = 0; lane < PG_DIRECTIONS; lane++) {
        *end = from + (uint32_t)steps[lane];
        end += chosen >> lane & 1;
    }
    return end;
}

PG_INLINE void write_inputs(uint32_t *inputs, uint64_t around, uint32_t links, uint32_t blocked,
                            uint32_t set_bytes, uint32_t way_unit) {
    for (unsigned lane = 0; lane < PG_DIRECTIONS; lane++, around >>= 16) {
        uint32_t input =
            (uint32_t)(around & NUMBER) * set_bytes + (around & JOINED ? BACK : AWAY) * way_unit;
        inputs[lane] = links >> lane & 1 ? input : blocked;
    }
}

#endif

/* Lets the cells join whose detour is this layer. They are taken in the order of their distance
 * from the first cell, so a neighbour that has joined already is a step back, and any other is a
 * step away. Of the new neighbours, those nearer the goal join now too, and the rest wait for the
 * layer after the next. */
PG_VECTOR_INLINE void join(roll *self, size_t layer, bool small) {
    const uint32_t *waiting = self->waiting[layer / 2 % 2];
    uint32_t *head = self->queue, *tail = head, *later = self->waiting[1 - layer / 2 % 2];
    uint32_t *order = self->order + self->joined, met = self->met;
    /* This mask makes one test select the cells for hold_back: all of them on a board with holes,
     * and otherwise only the goal. */
    const uint32_t special = self->leader->board->has_holes ? 0 : 0xffff, goal = self->leader->goal;
    *tail = 0;
    while (*head | *waiting) {
        bool from_queue = *head > *waiting;
        uint32_t here = from_queue ? *head : *waiting, bit = here & 0xffff;
        head += from_queue;
        waiting += !from_queue;
        uint32_t lanes = self->lanes[lanes_index(bit, bytes_of(self->leader, small))];
        uint32_t links = (lanes | lanes >> 4) & 15;
        const int32_t *steps = self->steps[small ? bit / 64 : 0];
        uint16_t *tag = self->tags + bit;
        uint32_t number = *tag & NUMBER;
        *tag |= JOINED;
        *order = number << 8 | lanes;

        uint64_t around = 0;
        PG_UNROLLED
        for (unsigned lane = 0; lane < PG_DIRECTIONS; lane++)
            around |= (uint64_t)tag[steps[lane]] << 16 * lane;
        /* The multiplication gathers the top bit of each lane. */
        uint32_t fresh = links & (uint32_t)((~around & MET * EACH_LANE) * 0x0000200040008001 >> 60);
        around |= (met * EACH_LANE & word_at(SHORT_LANES[fresh])) + word_at(LANE_RANKS[fresh]);
        met += (uint32_t)pg_bit_count(fresh);
        PG_UNROLLED
        for (unsigned lane = 0; lane < PG_DIRECTIONS; lane++)
            tag[steps[lane]] = (uint16_t)(around >> 16 * lane);
        tail = append_steps(tail, here - (1 << 16), steps, fresh & lanes);
        later = append_steps(later, here + (1 << 16), steps, fresh & lanes >> 4);
        write_inputs(self->recipes[number].input, around, links,
                     number * self->set_bytes + BLOCKED * self->way_unit, self->set_bytes,
                     self->way_unit);
        if (PG_RARELY(((bit ^ goal) & special) == 0)) hold_back(self, bit, order, small);
        self->lanes_by_number[number] = (uint8_t)*order;
        order++;
        *tail = 0;
    }
    *later = 0;
    self->met = met;
    self->joined = (uint32_t)(order - self->order);
}

#endif
