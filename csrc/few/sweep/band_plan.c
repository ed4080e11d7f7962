#include "few/sweep/band_plan.h"

#include "few/sweep/cellset.h"

/* A breadth-first search from the first state, through the states of the band alone. */
static bool find_band(const pg_problem *problem, pg_band_plan *plan, size_t walker) {
    pg_budget *budget = problem->budget;
    const pg_table *table = &problem->space->tables[walker];
    const uint32_t *to_goal = problem->bounds->solo[walker].distance;
    if (!plan->in_band[walker]) {
        plan->from_first[walker] = pg_alloc(budget, table->states, sizeof(uint32_t));
        plan->in_band[walker] = pg_alloc(budget, (size_t)table->states + 1, sizeof(uint32_t));
        if (pg_failed(budget)) return false;
    }
    uint32_t *from_first = plan->from_first[walker], *queue = plan->in_band[walker], tail = 1;
    for (uint32_t state = 0; state < table->states; state++) from_first[state] = PG_FAR;
    queue[0] = problem->space->first[walker];
    from_first[queue[0]] = 0;
    uint64_t sets = 0;
    for (uint32_t head = 0; head < tail; head++) {
        uint32_t state = queue[head], further = from_first[state] + 1;
        sets += plan->limit + 2 - further - to_goal[state];
        PG_UNROLLED
        for (size_t key = 0; key < PG_DIRECTIONS; key++) {
            uint32_t next = table->next[(size_t)state * PG_DIRECTIONS + key];
            next = next == PG_LOST ? state : next;
            /* Whether it is new cannot be predicted, so it is written, and kept if it is. */
            queue[tail] = next;
            uint32_t is_new =
                (from_first[next] == PG_FAR) & (further + to_goal[next] <= plan->limit);
            from_first[next] -= (PG_FAR - further) & (0 - is_new);
            tail += is_new;
        }
        if (head % 1024 == 0 && !pg_tick(budget, 4096)) return false;
    }
    plan->band_count[walker] = tail;
    plan->sets[walker] = sets;
    return true;
}

/* Puts the box around the follower's band. It has a spare cell on every side, so that a step out of
 * the band leads to a bit that is never set. */
static void place_box(const pg_problem *problem, pg_band_plan *plan) {
    size_t follower = !plan->leader;
    const pg_penguin *penguin = problem->boards[follower].penguin;
    uint32_t width = penguin->width;
    uint32_t low[2] = {UINT32_MAX, UINT32_MAX}, high[2] = {0, 0};
    plan->width = width;
    plan->cells = problem->space->tables[follower].cells;
    for (uint32_t at = 0; at < plan->band_count[follower]; at++) {
        uint32_t cell = plan->cells[plan->in_band[follower][at]];
        uint32_t place[] = {cell / width, cell % width};
        for (size_t i = 0; i < 2; i++) {
            low[i] = place[i] < low[i] ? place[i] : low[i];
            high[i] = place[i] > high[i] ? place[i] : high[i];
        }
    }
    for (size_t i = 0; i < 2; i++) plan->corner[i] = low[i] - 1;
    plan->turned = high[1] - low[1] > high[0] - low[0];
    layout box = layout_of(high[plan->turned] - low[plan->turned] + 3,
                           high[!plan->turned] - low[!plan->turned] + 3, false);
    plan->rules = (pg_band_rules){.leader = &problem->space->tables[plan->leader],
                                  .row_bytes = box.row_bytes,
                                  .bytes = box.bytes};
}

/* A state is in the band from t = its distance to the goal, up to limit - its distance from the
 * first. */
static bool shape_slices(const pg_problem *problem, pg_band_plan *plan) {
    pg_budget *budget = problem->budget;
    size_t limit = plan->limit, leader = plan->leader, vectors = plan->rules.bytes / VECTOR;
    pg_free(budget, plan->slices);
    pg_slice *slices = pg_alloc_zeroed(budget, limit + 2, sizeof *slices);
    /* For each vector of a set, the first t at which it has a cell in the band, and one past the
     * last. */
    uint32_t (*spans)[2] = pg_alloc_zeroed(budget, vectors, sizeof *spans);
    plan->slices = slices;
    if (!slices || !spans) return false;
    for (size_t walker = 0; walker < 2; walker++) {
        for (uint32_t at = 0; at < plan->band_count[walker]; at++) {
            uint32_t state = plan->in_band[walker][at];
            uint32_t from = problem->bounds->solo[walker].distance[state];
            uint32_t end = (uint32_t)limit - plan->from_first[walker][state] + 1;
            if (walker == leader) {
                /* These are differences, which the last loop below sums into counts. */
                slices[from].count++;
                slices[end].count--;
                continue;
            }
            uint32_t *span = spans[pg_band_bit(plan, state) / (8 * VECTOR)];
            span[0] = span[1] && span[0] < from ? span[0] : from;
            span[1] = span[1] > end ? span[1] : end;
        }
    }
    for (uint32_t at = 0; at < vectors; at++) {
        for (size_t t = spans[at][0]; t < spans[at][1]; t++) {
            if (!slices[t].end) slices[t].first = at * VECTOR;
            slices[t].end = (at + 1) * VECTOR;
        }
        if (!pg_tick(budget, spans[at][1] - spans[at][0])) return false;
    }
    pg_free(budget, (void *)spans);
    plan->bytes = 0;
    for (pg_slice *slice = slices; slice <= slices + limit; slice++) {
        slice[1].count += slice->count;
        /* The next slice reads these sets over its own range of bytes, and a row more on each side.
         * The gap is wide enough that all it reads outside this slice's range is zero. */
        uint64_t first = slice < slices + limit ? slice[1].first : slice->first;
        uint64_t beyond = pg_max(slice->first - pg_min(slice->first, first),
                                 slice[1].end - pg_min(slice[1].end, slice->end));
        slice->gap = (uint32_t)(beyond + margin_of(&(layout){.row_bytes = plan->rules.row_bytes}));
        plan->bytes += (uint64_t)(slice->count + 1) * pg_slice_stride(slice);
    }
    return true;
}

bool pg_band_make_plan(const pg_problem *problem, pg_band_plan *plan, bool in_any_case) {
    if (plan->limit == problem->budget->best.length) return true;
    plan->limit = problem->budget->best.length;
    if (!find_band(problem, plan, 0) || !find_band(problem, plan, 1)) return false;
    size_t leader = plan->sets[1] < plan->sets[0];
    plan->leader = leader;
    /* The level search meets each position once, but the sweep makes it again in each slice that
     * has the leader's state. If a state is in too many slices on average, that repetition
     * costs more than moving many positions at once saves. */
    uint64_t most = problem->budget->tuning->band_slices_per_state;
    plan->is_worthwhile = plan->sets[leader] <= most * plan->band_count[leader];
    if (!plan->is_worthwhile && !in_any_case) return true;
    place_box(problem, plan);
    return shape_slices(problem, plan);
}

static bool list_joining(const pg_problem *problem, pg_band_plan *plan) {
    const uint32_t *to_goal = problem->bounds->solo[plan->leader].distance;
    const uint32_t *states = plan->in_band[plan->leader];
    uint32_t count = plan->band_count[plan->leader];
    uint32_t *starts = pg_alloc_zeroed(problem->budget, plan->limit + 2, sizeof *starts);
    plan->joining = pg_alloc(problem->budget, count, sizeof *plan->joining);
    if (!starts || !plan->joining) return false;
    for (uint32_t at = 0; at < count; at++) starts[to_goal[states[at]] + 1]++;
    for (size_t t = 0; t < plan->limit; t++) starts[t + 1] += starts[t];
    for (uint32_t at = 0; at < count; at++) {
        uint32_t place = starts[to_goal[states[at]]]++;
        plan->joining[place] = states[at];
    }
    return pg_tick(problem->budget, count);
}

bool pg_band_make_sets(const pg_problem *problem, pg_band_plan *plan) {
    static const uint8_t TURNED[] = {
        [PG_DOWN] = PG_RIGHT, [PG_LEFT] = PG_UP, [PG_RIGHT] = PG_DOWN, [PG_UP] = PG_LEFT};
    size_t follower = !plan->leader, bytes = plan->rules.bytes;
    const pg_table *table = &problem->space->tables[follower];
    const pg_board *board = &problem->boards[follower];
    uint8_t *moves = pg_alloc_zeroed(problem->budget, PG_DIRECTIONS + 1, bytes);
    if (!moves) return false;
    plan->rules.moves = moves;
    for (size_t key = 0; key < PG_DIRECTIONS; key++) {
        uint8_t direction = board->penguin->directions[key];
        plan->rules.key_of[plan->turned ? TURNED[direction] : direction] = key;
    }
    for (uint32_t at = 0; at < plan->band_count[follower]; at++) {
        uint32_t state = plan->in_band[follower][at], bit = pg_band_bit(plan, state);
        if (table->is_goal[state]) plan->goal_bit = bit;
        if (table->is_goal[state] && board->ends_on_goal) continue;
        /* A step into a hole counts as a move, onto a cell that is in no set. */
        const uint32_t *next = table->next + (size_t)state * PG_DIRECTIONS;
        for (size_t d = 0; d < PG_DIRECTIONS; d++) {
            bool is_moved = next[plan->rules.key_of[d]] != state;
            moves[d * bytes + bit / 8] |= (uint8_t)(is_moved << bit % 8);
        }
        add_bit(moves + PG_DIRECTIONS * bytes, bit);
    }
    return pg_tick(problem->budget, plan->band_count[follower]) && list_joining(problem, plan);
}
