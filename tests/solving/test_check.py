import pickle
import tracemalloc
from itertools import count, islice, pairwise

import oracle
import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

from penguins import (
    AutomataPuzzle,
    Automaton,
    Crowd,
    LimitExceeded,
    Penguin,
    Puzzle,
    PuzzleError,
    analyze,
    check,
    solve,
)
from penguins._native.binding import core
from penguins._solving import allowance
from penguins._solving.diagram import explained

BEND = Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."])
OUTPUT = "4\nLUUR\nAA AA\nA# .A\nAA AA\n"
OPEN = Puzzle([Penguin(["..", ".."], (0, 0), (1, 1))])
HOLE = Puzzle([Penguin(["..", "X."], (0, 0), (1, 1))])
STUCK = Puzzle([Penguin([".#."], (0, 0), (0, 2))])
HOME = Puzzle.mirrored(["#."], [".."])


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (BEND, "LUUR"),
        (BEND, " L U\r\nU R\n"),
        (BEND, OUTPUT),
        (BEND, "\ufeff\n" + OUTPUT.replace("\n", " \r\n").replace(" ", "\t ") + "\n"),
        (BEND, OUTPUT.encode()),
        (BEND, (4, "LUUR", (["AA", "A#", "AA"], ["AA", ".A", "AA"]))),
        (BEND, (4, "LUUR")),
        (BEND, [4, list("LUUR")]),
        (STUCK, (-1, "")),
        (HOME, ""),
        (HOME, "0\n\n#A A."),
        (STUCK, None),
        (STUCK, "-1\r\n"),
    ],
)
def test_right_answers(puzzle, answer):
    verdict = check(puzzle, answer)
    assert (bool(verdict), verdict.kind, verdict.index) == (True, "correct", None)


@pytest.mark.parametrize(
    ("puzzle", "answer", "kind", "index", "words"),
    [
        (BEND, "LUxR", "bad-key", 2, "'x'"),
        (BEND, OUTPUT.replace("LUUR", "luur"), "bad-key", 0, "'l'"),
        (HOLE, "UDR", "lost", 1, "hole at (1, 0)"),
        (BEND, "LUU", "does-not-arrive", 3, "the left penguin is on (0, 0)"),
        (BEND, "LUURL", "does-not-arrive", 4, "ends before index 4"),
        (BEND, "", "does-not-arrive", 0, "after 0 keys"),
        (STUCK, "RR", "does-not-arrive", None, "unsolvable"),
        (BEND, "-1", "solvable", None, "4 keys"),
        (BEND, "LUUUR", "not-shortest", 3, "5 where 4"),
        (OPEN, "RD", "not-smallest", 0, "has D, not R"),
        (OPEN, "9\nRD\n..\n..", "not-smallest", 0, "D < L < R < U"),
        (BEND, OUTPUT.replace("4", "5"), "wrong-length", None, "4, not 5"),
        (BEND, OUTPUT.replace(".A", "AA"), "wrong-marks", None, "line 4, column 4 has 'A'"),
        (BEND, OUTPUT.replace(" ", ""), "wrong-marks", None, "4 cells, expected 2 + 2"),
        (BEND, OUTPUT + "AA AA", "wrong-marks", None, "4 lines, expected 3"),
        (BEND, (5, "LUUR"), "wrong-length", None, "4, not 5"),
        (BEND, (2, ["L", "UU"]), "bad-key", 1, "'UU'"),
        (BEND, "4\nLUUR", "wrong-marks", None, "0 lines, expected 3"),
    ],
)
def test_what_is_wrong_first(puzzle, answer, kind, index, words):
    verdict = check(puzzle, answer)
    assert (bool(verdict), verdict.kind, verdict.index) == (False, kind, index)
    assert words in verdict.message
    assert pickle.loads(pickle.dumps(verdict)) == verdict


@given(strategies.puzzles(), st.text("DLRU", max_size=6))
def test_agrees_with_the_oracle(puzzle, keys):
    right, solution = oracle.moves(puzzle), solve(puzzle)
    assert check(puzzle, solution)
    assert check(puzzle, str(solution) if solution else "-1")
    assert bool(check(puzzle, keys)) == (keys == right)


def oracle_wasted(puzzle, keys):
    right = oracle.moves(puzzle)
    for index, position in enumerate(oracle.history(puzzle, keys)[1:] if right is not None else ()):
        rest = None if position is None else oracle.moves(puzzle, position)
        if rest is None or index + 1 + len(rest) > len(right):
            return index
    return None


@given(
    strategies.puzzles() | strategies.crowds() | strategies.frozen(strategies.puzzles()),
    st.randoms(),
)
def test_the_wasted_key_agrees_with_the_oracle(puzzle, rng):
    # Random keys go astray at once. Shortest strings with a few keys changed do so at any point.
    shortest = list(islice(analyze(puzzle).solutions(), 20))
    keys = list(rng.choice(shortest or ["LU"]))
    for _ in range(rng.randrange(3)):
        at = rng.randint(0, len(keys))
        keys[at : at + rng.randrange(3)] = rng.choices("DLRU", k=rng.randrange(3))
    keys = "".join(keys)
    verdict = check(puzzle, keys)
    assert verdict.wasted == oracle_wasted(puzzle, keys)
    assert verdict.wasted is None or f"index {verdict.wasted}" in verdict.message
    assert verdict or explained(verdict).startswith(verdict.kind)


@pytest.mark.parametrize(
    ("puzzle", "keys", "index", "wasted", "ending"),
    [
        (OPEN, "RRD", 0, 1, "the first wasted key is R at index 1: a shortest string has D there"),
        (OPEN, "RDD", 0, 2, "wasted key is D at index 2: a shortest string ends before it"),
        (OPEN, "R", 0, None, "no key is wasted, and a shortest string goes on with D"),
        (OPEN, "RD", 0, None, "at index 0 the right string has D, not R"),
        (HOLE, "UDR", 1, 0, "wasted key is U at index 0: a shortest string has R there"),
        (HOLE, "D", 0, 0, "falls into the hole at (1, 0)"),
    ],
)
def test_a_harmless_difference_is_not_blamed(puzzle, keys, index, wasted, ending):
    verdict = check(puzzle, keys)
    assert tuple(verdict) == (verdict.kind, index, verdict.message)
    assert verdict.message.endswith(ending)
    assert verdict.wasted == pickle.loads(pickle.dumps(verdict)).wasted == wasted


def test_automata_with_words_for_keys_have_a_wasted_key():
    table = [[1, 1, 0], [2, 2, 1], [2, 2, 2]]
    puzzle = AutomataPuzzle([Automaton(table, 0, [2])], ["go", "run", "wait"])
    verdict = check(puzzle, ["run", "wait", "go"])
    assert (verdict.index, verdict.wasted) == (0, 1)
    assert explained(verdict).splitlines()[2:] == [
        "  yours  run wait go",
        "  right  go go",
        "  mended run go",
        "             ^ index 1",
    ]


@pytest.fixture
def searches(monkeypatch):
    """The engine, timeout, memory limit and threads of each search."""
    seen, search = [], core.search

    def spy(tasks, question, *options):
        seen.append(options[:4])
        return search(tasks, question, *options)

    monkeypatch.setattr(core, "search", spy)
    return seen


WIDE = Puzzle([Penguin(["." * 129] * 129, (0, 0), (128, 128))])


@pytest.mark.parametrize("wasted", [1, 77, 200, 255, 256])
def test_the_wasted_key_takes_few_searches_that_share_the_limits(searches, wasted):
    keys = "RD" * 128
    verdict = check(
        WIDE, keys[:wasted] + "U" + keys[wasted:], timeout=600, max_memory=2**28, threads=1
    )
    assert verdict.wasted == wasted
    assert 2 <= len(searches) <= 10
    assert {options[2:] for options in searches} == {(2**28, 1)}
    assert all(earlier[1] > later[1] for earlier, later in pairwise(searches))


def test_a_limit_after_the_fault_is_known_leaves_the_verdict(monkeypatch):
    lost = check(Puzzle([Penguin(["X" + "." * 299] * 300, (0, 1), (299, 299))]), "UL", max_memory=1)
    assert (lost.kind, lost.index, lost.wasted) == ("lost", 1, None)
    assert lost.message.endswith("wasted key reached the memory limit")
    monkeypatch.setattr(allowance, "perf_counter", count(step=1000).__next__)
    late = check(OPEN, "RRD", timeout=600)
    assert (late.kind, late.index, late.wasted) == ("not-shortest", 0, None)
    assert late.message.endswith("wasted key reached the time limit")


def test_loose_penguins_are_told_their_remedy():
    with pytest.raises(PuzzleError, match=r"Puzzle\(\[one, other\]\)"):
        Puzzle(*BEND.penguins)


def test_two_grids_and_a_loose_answer_are_told_their_remedies():
    with pytest.raises(PuzzleError, match=r"Puzzle\.mirrored\(left, right\)"):
        check(["..", ".."], ["..", ".."], "U")
    with pytest.raises(TypeError, match="in a tuple"):
        check(BEND, 4, "LUUR")


def test_keys_that_do_not_arrive_need_no_search():
    verdict = check(strategies.random_mirrored(1, 60, 60, 0.1), "U", max_memory=1000)
    assert (verdict.kind, verdict.index, verdict.wasted) == ("does-not-arrive", None, None)
    assert verdict.message.endswith("wasted key reached the memory limit")


def test_the_timeout_covers_the_replay_of_the_answer():
    crowd = Puzzle([Crowd(["." * 300] * 300, goals=[(5, 5)])])
    with pytest.raises(LimitExceeded, match="limit of 1e-06 s ran out in a replay") as caught:
        check(crowd, "LR" * 20000, timeout=1e-6)
    assert caught.value.limit == "time"


def test_limits_and_misuse():
    with pytest.raises(LimitExceeded):
        check(strategies.random_mirrored(1, 60, 60, 0.1), None, max_memory=1000)
    with pytest.raises(PuzzleError, match="an answer is"):
        check(BEND, 4)
    with pytest.raises(PuzzleError, match="the puzzle first"):
        check("LUUR", BEND)


def test_a_runaway_answer_is_judged_in_little_memory():
    keys = "D" * 500_000
    tracemalloc.start()
    try:
        assert check(BEND, keys).kind == "does-not-arrive"
        assert check(HOLE, "U" * len(keys) + "D").index == len(keys)
        assert tracemalloc.get_traced_memory()[1] < 30 * len(keys)
    finally:
        tracemalloc.stop()
