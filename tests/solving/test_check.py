import pickle
import tracemalloc

import oracle
import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

from penguins import LimitExceeded, Penguin, Puzzle, PuzzleError, check, solve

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


def test_limits_and_misuse():
    with pytest.raises(LimitExceeded):
        check(strategies.random_mirrored(1, 60, 60, 0.1), "U", max_memory=1000)
    with pytest.raises(PuzzleError, match="an answer is"):
        check(BEND, 4)
    with pytest.raises(PuzzleError, match="takes a Puzzle"):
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
