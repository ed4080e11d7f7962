/* The one place that knows both solvers, and chooses between them. */
#include "solve/choice.h"

#include "crowd/crowd.h"
#include "few/few.h"
#include "rules/joint.h"

enum { FEW_WALKERS = 3 };

/* For a few walkers the methods of few/ are quicker, since they know more.
 * To those, each walker is an automaton whose table is the whole graph. */
static pg_result solve_as_automata(pg_budget *budget, const pg_crowd *crowd) {
    const pg_graph *graph = &crowd->graph;
    pg_automaton automata[FEW_WALKERS];
    int32_t *next = pg_alloc(budget, graph->states, graph->keys * sizeof *next);
    for (size_t state = 0; next && state < graph->states && pg_tick(budget, graph->keys); state++)
        for (size_t key = 0; key < graph->keys; key++) {
            uint32_t to = pg_key_row(graph, key)[state];
            next[state * graph->keys + key] = to == PG_NOWHERE ? -1 : (int32_t)to;
        }
    if (pg_failed(budget)) return PG_FAILED;
    for (size_t i = 0; i < crowd->count; i++)
        automata[i] = (pg_automaton){next, graph->is_goal, graph->states, .start = crowd->first[i]};
    pg_puzzle puzzle = {.automata = automata, .count = crowd->count, .keys = graph->keys};
    return pg_few_solve(budget, &puzzle, NULL);
}

/* A meeting is more than automata can say to those methods, so here each walker is a penguin. */
static pg_result solve_as_penguins(pg_budget *budget, const pg_members *members) {
    pg_penguin penguins[FEW_WALKERS];
    pg_board *boards = pg_alloc(budget, FEW_WALKERS, sizeof *boards);
    if (!boards) return PG_FAILED;
    pg_puzzle puzzle = {penguins, .keys = PG_DIRECTIONS, .finish = PG_MEET};
    for (size_t member = 0; member < members->puzzle->count; member++) {
        pg_cells firsts = pg_member_firsts(members, member);
        for (size_t at = 0; at < firsts.count; at++, puzzle.count++) {
            penguins[puzzle.count] = members->puzzle->penguins[member];
            penguins[puzzle.count].first = firsts.at[at];
            penguins[puzzle.count].firsts = (pg_cells){0};
            boards[puzzle.count] = members->boards[member];
            boards[puzzle.count].penguin = &penguins[puzzle.count];
        }
    }
    return pg_few_solve(budget, &puzzle, boards);
}

static pg_result solve_crowd(pg_budget *budget, const pg_crowd *crowd) {
    const pg_members *members = crowd->members;
    if (crowd->is_monotone && !budget->tuning->crowd_method) {
        if (crowd->finish == PG_GOALS && crowd->count <= FEW_WALKERS &&
            crowd->graph.states <= PG_MAX_CELLS)
            return solve_as_automata(budget, crowd);
        if (crowd->finish == PG_MEET && members->boards && members->walkers <= FEW_WALKERS)
            return solve_as_penguins(budget, members);
    }
    return pg_solve_crowd(budget, crowd);
}

static void reply_for_crowd(pg_budget *budget, const pg_members *members, pg_question question,
                            pg_answer *answer) {
    const pg_crowd *crowd = pg_crowd_build(budget, members, question == PG_REACHABLE);
    if (crowd && question <= PG_COUNT && solve_crowd(budget, crowd) != PG_FOUND)
        answer->status = PG_UNSOLVABLE;
    else if (crowd && question >= PG_COUNT)
        pg_crowd_figure(budget, crowd, question, answer);
}

/* Whether to search sets. Single walkers who are many to a flock gain from that too, since their
 * order then no longer matters. */
static bool is_for_crowd(const pg_budget *budget, const pg_members *members, pg_question question) {
    const pg_options *options = budget->options;
    enum { FEWEST_ALIKE = 7 };
    const pg_puzzle *puzzle = members->puzzle;
    if (question == PG_DISTANCES || members->has_crowd || puzzle->count > PG_MAX_WALKERS ||
        budget->tuning->crowd_method || (!members->boards && puzzle->finish != PG_GOALS))
        return true;
    /* The other space has one goal for each penguin, and solid ones that take one step a key. */
    if (members->has_blocker || (puzzle->solid && (members->has_ice || members->has_leaver)))
        return true;
    if (puzzle->count < FEWEST_ALIKE || question > PG_COUNT || options->engine != PG_AUTO)
        return false;
    pg_twins twins = {pg_member_likeness, members, NULL, 0};
    size_t flocks = 0;
    for (size_t i = 0; i < puzzle->count; i++) flocks += pg_first_twin(&twins, i) == i;
    return 2 * flocks <= puzzle->count;
}

void pg_reply(pg_budget *budget, const pg_members *members, pg_question question,
              pg_answer *answer) {
    if (is_for_crowd(budget, members, question))
        reply_for_crowd(budget, members, question, answer);
    else
        pg_few_reply(budget, members->puzzle, members->boards, question, answer);
}

const char *pg_method_name(unsigned method) {
    if (method < PG_FIRST_CROWD_METHOD) return pg_few_method_name(method);
    return pg_crowd_method_name(method - PG_FIRST_CROWD_METHOD);
}
