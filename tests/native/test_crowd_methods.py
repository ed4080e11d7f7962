"""Every method for crowds, and every path inside it, against the oracle."""

import random

import oracle
import pytest
import strategies
from hypothesis import given, settings

import penguins
from benchmarks.choice import alike
from benchmarks.crowd_kinds import many_mazes, random_automaton
from benchmarks.tuning import AS_IF_LARGE, PORTABLE, USUAL, off
from penguins import ENGINES, AutomataPuzzle, Automaton, Crowd, Penguin, Puzzle, _core
from penguins._native.outcome import COUNT, REACHABLE, SOLO, SOLUTION, Outcome

METHODS = ["bounded queue", "both ways", "IDA*", "set queue"]
ALL_IN_TURN = len(METHODS) + 1


def ask(puzzle, question, number, tuning=USUAL, effort=None):
    tuning = tuning | {"crowd_method": number}
    return Outcome(*_core.search([puzzle._task], question, 0, 0.0, 0, 2, None, tuning, effort)[0])


def takes(method, puzzle):
    is_monotone = puzzle.finish != "cover"
    if isinstance(puzzle, Puzzle):
        is_monotone &= not puzzle.solid and not any(
            member.at_goal == "together"
            and any(place == goal or member.maze[goal] == "~" for goal in oracle.goals_of(member))
            for index, place in oracle.walkers(puzzle, oracle.starts(puzzle))
            for member in [puzzle.penguins[index]]
        )
    return {"both ways": is_monotone, "IDA*": is_monotone and puzzle.finish == "goals"}.get(
        method, True
    )


def answers(puzzle, is_solvable):
    """The answer of each method alone, and of all in turn."""
    for tuning in (USUAL, AS_IF_LARGE):
        yield ask(puzzle, SOLUTION, ALL_IN_TURN, tuning).answer
        for number, method in enumerate(METHODS, 1):
            # Alone, the depth-first search might never end where there is no string.
            if takes(method, puzzle) and (is_solvable or method != "IDA*"):
                outcome = ask(puzzle, SOLUTION, number, tuning)
                assert _core.method_name(outcome.method) == method or not outcome.states
                yield outcome.answer


@settings(max_examples=1000)
@given(strategies.crowds() | strategies.frozen(strategies.crowds() | strategies.puzzles()))
def test_crowds_under_every_combination_of_rules(puzzle):
    expected = oracle.solve(puzzle)
    for answer in answers(puzzle, expected is not None):
        assert answer == expected
    for engine in ENGINES:
        assert penguins.solve(puzzle, engine=engine) == expected


@settings(max_examples=300)
@given(strategies.puzzles())
def test_single_penguins_as_sets(puzzle):
    expected = oracle.solve(puzzle)
    for answer in answers(puzzle, expected is not None and expected[0] < 13):
        assert answer == expected
    for question in (COUNT, REACHABLE, SOLO):
        assert ask(puzzle, question, ALL_IN_TURN).answer == ask(puzzle, question, 0).answer


@settings(max_examples=400)
@given(strategies.automata_crowds())
def test_automata(puzzle):
    expected = oracle.automata_moves(puzzle.automata, puzzle.keys, puzzle.finish)
    for answer in answers(puzzle, expected is not None):
        assert (answer and answer[1].translate(puzzle.keys)) == expected
    assert penguins.solve(puzzle) == (None if expected is None else (len(expected), expected))


@settings(max_examples=300)
@given(strategies.crowds() | strategies.frozen(strategies.crowds()))
def test_the_figures(puzzle):
    analysis = penguins.analyze(puzzle)
    assert analysis.solution_count == oracle.solution_count(puzzle)
    assert analysis.reachable_count == sum(map(len, oracle.levels(puzzle)))
    goals = set().union(*map(oracle.goals_of, puzzle.penguins))
    for member, own, solo in zip(
        puzzle.penguins, oracle.starts(puzzle), analysis.solo, strict=True
    ):
        homes = goals if puzzle.finish == "cover" else oracle.goals_of(member)
        ways = [
            oracle.search(
                start,
                "DLRU",
                lambda here, key, m=member: oracle.walk(m, here, key),
                homes.__contains__,
            )
            for start in (own if oracle.is_crowd(member) else [own])
        ]
        assert solo == (
            0
            if puzzle.finish == "meet" or oracle.is_blocker(member)
            else None
            if None in ways
            else max(map(len, ways))
        )


@settings(max_examples=300)
@given(strategies.frozen(strategies.crowds()) | strategies.automata_crowds())
def test_a_near_answer_arrives_and_its_bound_holds(puzzle):
    exact = penguins.solve(puzzle)
    for tuning in (USUAL, AS_IF_LARGE):
        for effort in (3, 40, 10**7):
            outcome = ask(puzzle, SOLUTION, ALL_IN_TURN, tuning, effort)
            assert outcome.states <= effort
            if exact is None:
                assert outcome.answer is None
            elif outcome.answer:
                moves = outcome.answer[1].translate(getattr(puzzle, "keys", ""))
                assert penguins.replay(puzzle, moves).solved
                assert outcome.lower_bound <= exact.steps <= len(moves)
        assert exact is None or outcome.lower_bound == outcome.answer[0] == exact.steps


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("states", [40, 70, 130])
def test_sets_of_several_words(seed, states):
    rng = random.Random(seed)
    table = [[rng.randrange(states) for _ in "ab"] for _ in range(states)]
    puzzle = AutomataPuzzle([Automaton(table, rng.sample(range(states), 6))], "ab", "meet")
    expected = ask(puzzle, SOLUTION, METHODS.index("set queue") + 1).answer
    assert expected
    assert all(answer == expected for answer in answers(puzzle, True))


@pytest.mark.parametrize("seed", range(3))
def test_one_string_for_more_mazes_than_a_pattern_holds(seed):
    rng, members = random.Random(seed), []
    while len(members) < 66:
        maze = strategies.scatter(rng, 3, 3, 0.4, {(0, 0), (2, 2)})
        penguin = Penguin(maze, (0, 0), (2, 2), at_goal="stay" if members else "free")
        members += [penguin] * (oracle.moves(Puzzle([penguin])) is not None)
    puzzle = Puzzle(members)
    # The oracle would take half a minute. The solver for a few has its own tests against it.
    expected = penguins.solve(Puzzle(dict.fromkeys(members)), engine="guided")
    assert expected
    assert all(answer[:2] == expected[:2] for answer in answers(puzzle, True))


@pytest.mark.parametrize("seed", range(5))
def test_many_solid_walkers_block_as_few_do(seed):
    rng = random.Random(seed)
    maze = strategies.scatter(rng, 12, 12, 0.15)
    floor = sorted(Crowd(maze).starts)
    starts = rng.sample(floor, 90)
    controls = ["same", "opposite", "LDUR"]
    puzzle = Puzzle(
        [Crowd(maze, starts[at::3], floor[:1], controls[at]) for at in range(3)], solid=True
    )
    keys = "".join(rng.choices("DLRU", k=12))
    assert list(zip(*penguins.replay(puzzle, keys).paths, strict=True)) == oracle.history(
        puzzle, keys
    )


@pytest.mark.parametrize("seed", range(60))
def test_the_beam_and_the_sieve_keep_the_smallest_string(seed):
    """These graphs are large enough for a gap of several keys, and some keys lose."""
    rng = random.Random(seed)
    states, keys = rng.choice([(24, "ab"), (30, "ab"), (14, "abc")])
    table = [[rng.randrange(states) for _ in keys] for _ in range(states)]
    starts = rng.sample(range(states), rng.choice([8, states]))
    if seed % 2:
        puzzle = AutomataPuzzle([Automaton(table, starts)], keys, "meet")
    else:
        table[0][0] = None if seed % 4 else 0
        puzzle = AutomataPuzzle([Automaton(table, starts[:6], rng.sample(range(states), 2))], keys)
    expected = oracle.automata_moves(puzzle.automata, puzzle.keys, puzzle.finish)
    both_ways = METHODS.index("both ways") + 1
    for tuning in (USUAL, AS_IF_LARGE, AS_IF_LARGE | PORTABLE):
        answer = ask(puzzle, SOLUTION, both_ways, tuning).answer
        assert (answer and answer[1].translate(keys)) == expected
        near = ask(puzzle, SOLUTION, both_ways, tuning, 10**8)
        assert near.answer is None if expected is None else near.answer[0] == len(expected)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("states", [65, 130])
def test_no_shortcut_changes_a_long_reset_word(seed, states):
    puzzle, both_ways = random_automaton(seed, states), METHODS.index("both ways") + 1
    expected = ask(puzzle, SOLUTION, both_ways, off("sieve_percent", "both_ways_beam_percent"))
    for tuning in (USUAL, PORTABLE, {"sieve_most_sets": 3000}):
        assert ask(puzzle, SOLUTION, both_ways, tuning).answer == expected.answer


@pytest.mark.parametrize("seed", range(20))
def test_the_sets_take_over_wherever_the_first_try_ends(seed):
    puzzle = many_mazes(seed, 4, 6) if seed % 2 else alike(seed, 5, 4)
    expected = oracle.solve(puzzle), oracle.solution_count(puzzle)
    for work in (1, 300, 700, 800, 1000, 1500):
        tuning = {"choice_try_work": work, "choice_tiny_size": 0}
        tuning |= {"choice_fewest_alike": 5, "choice_fewest_mazes": 5}
        assert tuple(ask(puzzle, asked, 0, tuning).answer for asked in (SOLUTION, COUNT)) == (
            expected if expected[0] else (None, None)
        )
