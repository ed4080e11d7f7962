/* The one place that knows both solvers, and chooses between them.
 *
 * Most puzzles suit only one. Where up to 64 single walkers could go to either, their number and
 * the size of their mazes decide. benchmarks/choice.py measures that. */
#include "solve/choice.h"

#include "crowd/crowd.h"
#include "few/few.h"
#include "rules/joint.h"
#include "rules/room.h"

enum { MOST_HANDED_BACK = 3 };

/* To few/, each walker is an automaton whose table is the whole graph. */
static pg_result solve_as_automata(pg_budget *budget, const pg_crowd *crowd) {
    const pg_graph *graph = &crowd->graph;
    int32_t *next = pg_alloc(budget, graph->states, graph->keys * sizeof *next);
    if (!next) return PG_FAILED;
    for (size_t state = 0; state < graph->states; state++) {
        for (size_t key = 0; key < graph->keys; key++) {
            uint32_t to = pg_key_row(graph, key)[state];
            next[state * graph->keys + key] = to == PG_NOWHERE ? -1 : (int32_t)to;
        }
        if (!pg_tick(budget, graph->keys)) return PG_FAILED;
    }
    pg_automaton automata[MOST_HANDED_BACK];
    for (size_t i = 0; i < crowd->count; i++)
        automata[i] = (pg_automaton){next, graph->is_goal, graph->states, .start = crowd->first[i]};
    pg_puzzle puzzle = {.automata = automata, .count = crowd->count, .keys = graph->keys};
    return pg_few_solve(budget, &puzzle, NULL);
}

/* A meeting is more than automata can say to few/, so here each walker is a penguin. */
static pg_result solve_as_penguins(pg_budget *budget, const pg_members *members) {
    pg_penguin penguins[MOST_HANDED_BACK];
    pg_board *boards = pg_alloc(budget, MOST_HANDED_BACK, sizeof *boards);
    if (!boards) return PG_FAILED;
    size_t count = 0;
    for (size_t member = 0; member < members->puzzle->count; member++) {
        pg_cells firsts = pg_member_firsts(members, member);
        for (size_t at = 0; at < firsts.count; at++) {
            penguins[count] = members->puzzle->penguins[member];
            penguins[count].first = firsts.at[at];
            penguins[count].firsts = (pg_cells){0};
            boards[count] = members->boards[member];
            boards[count].penguin = &penguins[count];
            count++;
        }
    }
    pg_puzzle puzzle = {penguins, .count = count, .keys = PG_DIRECTIONS, .finish = PG_MEET};
    return pg_few_solve(budget, &puzzle, boards);
}

/* A crowd that comes to only a few walkers is handed back to few/, whose methods know more. */
static pg_result find_string(pg_budget *budget, const pg_crowd *crowd) {
    const pg_members *members = crowd->members;
    if (crowd->is_monotone && budget->tuning->hand_back && !budget->tuning->crowd_method) {
        if (crowd->finish == PG_GOALS && crowd->count <= MOST_HANDED_BACK &&
            crowd->graph.states <= PG_MAX_CELLS)
            return solve_as_automata(budget, crowd);
        if (crowd->finish == PG_MEET && members->boards && members->walkers <= MOST_HANDED_BACK)
            return solve_as_penguins(budget, members);
    }
    return pg_solve_crowd(budget, crowd);
}

static void reply_for_crowd(pg_budget *budget, const pg_members *members, pg_question question,
                            pg_answer *answer) {
    const pg_crowd *crowd = pg_crowd_build(budget, members, question == PG_REACHABLE);
    if (!crowd) return;
    if (pg_needs_a_string(question)) {
        pg_result result = find_string(budget, crowd);
        if (result == PG_NONE) answer->status = PG_UNSOLVABLE;
        if (result != PG_FOUND) return;
    }
    if (!pg_asks_for_keys(question)) pg_crowd_figure(budget, crowd, question, answer);
}

/* Whether the puzzle or the question is beyond few/. That has one start and one goal for each
 * walker, and its solid walkers take one step a key. */
static bool needs_sets(const pg_members *members, pg_question question) {
    const pg_puzzle *puzzle = members->puzzle;
    if (question == PG_DISTANCES || puzzle->count > PG_MAX_WALKERS) return true;
    if (members->has_crowd || members->has_blocker) return true;
    if (!members->boards && puzzle->finish != PG_GOALS) return true;
    return puzzle->solid && (members->has_ice || members->has_leaver);
}

typedef struct {
    size_t count;
    uint64_t cells; /* of one member of each */
} flock_sizes;

static flock_sizes measure_flocks(const pg_members *members) {
    pg_twins twins = {pg_member_likeness, members, NULL, 0};
    flock_sizes flocks = {0};
    for (size_t i = 0; i < members->puzzle->count; i++) {
        if (pg_first_twin(&twins, i) != i) continue;
        flocks.count++;
        flocks.cells += pg_member_cells(members, i);
    }
    return flocks;
}

/* Sets gain where walkers are alike, since their order then no longer matters, and where there are
 * many small mazes. Walkers who depend on one another move too slowly as sets. */
static bool suits_sets(const pg_budget *budget, const pg_members *members, pg_question question) {
    const pg_puzzle *puzzle = members->puzzle;
    const pg_tuning *tuning = budget->tuning;
    bool enough_alike = puzzle->count + (puzzle->finish == PG_MEET) >= tuning->choice_fewest_alike;
    bool enough_mazes = puzzle->count >= tuning->choice_fewest_mazes;
    if (!enough_alike && !enough_mazes) return false;
    if (!pg_needs_a_string(question) || budget->options->engine != PG_AUTO) return false;
    if (puzzle->solid || puzzle->finish == PG_COVER) return false;
    flock_sizes flocks = measure_flocks(members);
    uint64_t cells = members->most_cells;
    bool are_tiny = puzzle->count * cells * cells <= tuning->choice_tiny_size;
    if (are_tiny && flocks.count >= tuning->choice_fewest_mazes) return false;
    bool are_alike = 2 * flocks.count <= puzzle->count;
    if (budget->options->approximate) return are_alike && enough_alike;
    if (are_alike) return enough_alike && flocks.cells <= tuning->choice_alike_cells;
    return enough_mazes && cells <= tuning->choice_maze_cells;
}

/* On open ground few/ may dive straight to the answer, where the sets would list every way there.
 * So it gets a short try. False if that was not enough. */
static bool try_few(pg_budget *budget, const pg_members *members, pg_question question,
                    pg_answer *answer) {
    uint64_t work = measure_flocks(members).cells * budget->tuning->choice_try_work;
    if (!work || budget->options->approximate) return false;
    void *mark = pg_alloc(budget, 0, 1);
    if (!mark) return true;
    pg_limit_work(budget, budget->work + work);
    pg_answer tried = *answer;
    pg_few_reply(budget, members->puzzle, members->boards, question, &tried);
    if (!pg_lift_work_limit(budget)) {
        *answer = tried;
        return true;
    }
    pg_free_since(budget, mark);
    budget->stats.states = 0;
    return false;
}

void pg_reply(pg_budget *budget, const pg_members *members, pg_question question,
              pg_answer *answer) {
    if (pg_needs_a_string(question) && pg_goals_are_too_few(budget, members)) {
        answer->status = PG_UNSOLVABLE;
        return;
    }
    if (!needs_sets(members, question) && !budget->tuning->crowd_method) {
        if (!suits_sets(budget, members, question)) {
            pg_few_reply(budget, members->puzzle, members->boards, question, answer);
            return;
        }
        if (try_few(budget, members, question, answer)) return;
    }
    reply_for_crowd(budget, members, question, answer);
}

const char *pg_method_name(unsigned method) {
    if (method < PG_FIRST_CROWD_METHOD) return pg_few_method_name(method);
    return pg_crowd_method_name(method - PG_FIRST_CROWD_METHOD);
}
