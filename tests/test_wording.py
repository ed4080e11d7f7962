"""One of a thing is never spoken of in the plural."""

import re

import pytest

import penguins
from penguins import AutomataPuzzle, Automaton, Crowd, Game, Penguin, Puzzle, PuzzleError

ONE_IN_THE_PLURAL = re.compile(r"(?<![\d,.])1 (?!is\b|has\b|loses\b)[a-z]+s\b")


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle([Penguin([".."], (0, 0), (0, 1))]),
        Puzzle([Crowd([".."], [(0, 0)], [(0, 1)])]),
        AutomataPuzzle([Automaton([[1], [1]], 0, [1])], "R"),
        AutomataPuzzle([Automaton([[0]], [0], [0])], "R"),
    ],
)
def test_results_and_pictures(puzzle):
    game, (result,) = Game(puzzle), penguins.solve_many([puzzle])
    game.press("R")
    verdicts = [penguins.check(puzzle, answer) for answer in ("R", "RR", "", None)]
    drawn = [puzzle, penguins.solve(puzzle), penguins.replay(puzzle, "R"), game, *verdicts]
    drawn.append(penguins.analyze(puzzle))
    texts = [*map(repr, [result, *puzzle._members, *drawn]), game._status_line()]
    for thing in drawn:
        texts += re.findall(">([^<]+)<", thing._repr_svg_())
    assert [text for text in texts if ONE_IN_THE_PLURAL.search(text)] == []


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: penguins.Maze(["..", "."]), "has 1 cell,"),
        (lambda: penguins.loads("..", start=(5, 5), goal=(0, 0)), "of 1 row and"),
        (lambda: Automaton([[0, 0], [0]], 0), "has 1 key,"),
        (lambda: AutomataPuzzle([Automaton([[0]], 0, [0])], "ab"), "for 1 key,"),
    ],
)
def test_errors(make, words):
    with pytest.raises(PuzzleError, match=words):
        make()
