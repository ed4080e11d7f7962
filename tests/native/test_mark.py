"""Marking grids from the trails that a search left."""

from array import array

import pytest

from penguins import Puzzle, _core

END = 2**32 - 1
ROWS = ("...", "...")


def mark(*cells):
    return _core.mark(Puzzle.mirrored(ROWS, ROWS)._task, array("I", cells).tobytes())


def test_each_penguin_marks_its_own_grid():
    assert mark(0, 1, 0, END, 5, END) == (["AA.", "..."], ["...", "..A"])


@pytest.mark.parametrize("cells", [[], [0, END], [0, END, 0], [6, END, END], [END, END - 1, END]])
def test_trails_that_do_not_fit_are_refused(cells):
    with pytest.raises(ValueError, match="do not fit"):
        mark(*cells)
