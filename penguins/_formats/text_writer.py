"""Writing a puzzle as text for people to read: the contest's text, or rows with marks."""

import re

from .._base.errors import PuzzleError
from .._model.base import BasePuzzle
from .._model.crowd import Crowd
from .._model.penguin import Penguin
from .._model.puzzle import Puzzle
from .._native.alphabet import FLOOR, HOLE, ICE, KEYS, PIT, WALL
from .._text.dots import Dots
from .._text.ends import doubtful_letter
from .._text.kind import Kind, Line
from .._text.layout import contest_lines, in_rows, side_by_side
from .._text.legend import BOTH, USUAL, Legend, meanings_of
from .._text.plan import Plan
from .._text.sections import may_be_a_code_block
from .._text.settings import shows_a_setting
from .._text.spaces import Spaces
from .levels import usual_controls

# With more members than this, JSON is the shorter text, since it writes a shared maze once.
_MOST_SIDE_BY_SIDE = 16

# The character for a cell, by whether it has a start and a goal.
_MARKS = {
    (FLOOR, True, False): "S",
    (FLOOR, False, True): "G",
    (FLOOR, True, True): BOTH,
    (ICE, True, False): "s",
    (ICE, False, True): "g",
    (ICE, True, True): "b",
    (HOLE, False, True): "h",
}
_OWN_MEANINGS = {"s": "start+ice", "g": "goal+ice", "b": "start+goal+ice", "h": "goal+hole"}
# These are written only where the reader would otherwise doubt them.
_USUAL_MEANINGS = {BOTH: "start+goal", PIT: "pit", ICE: "ice"}

# Titles that begin JSON, a list, a MovingAI map or SVG, or that are part of our own JSON.
_ANOTHER_FORMAT = r"""^(\[\s*)?\{|[\[({]\s*[\[({"'#/]|^(?i:type)\s|<svg|"\w+":"""
_GENERATED = r"[a-z]+-[0-9]+x[0-9]+(-[0-9]\.?[0-9]*)?-seed[-0-9]+"


def text_of(puzzle: Puzzle) -> str:
    """What `str` gives, and `loads` reads back: the contest's text, rows with marks, or JSON."""
    if not why_not_contest_text(puzzle):
        return "\n".join(contest_lines(*(penguin.maze.rows for penguin in puzzle.penguins)))
    from .json_writer import json_text

    return _marked_text(puzzle) or json_text(puzzle)


def why_not_contest_text(puzzle: BasePuzzle) -> str | None:
    """What keeps the contest's text from expressing this puzzle, if anything does."""
    if not isinstance(puzzle, Puzzle):
        return "it is made of automata, which have no mazes"
    if not puzzle._is_mirrored:
        return "it is not the mirrored puzzle of two penguins"
    left, right = (penguin.maze for penguin in puzzle.penguins)
    if left._fence_bits or right._fence_bits:
        return "it has fences"
    if not left._find(FLOOR) and not right._find(FLOOR):
        return "it has no floor, so the gap between its grids would read as floor"
    return None if left.shape[0] == right.shape[0] else "its grids differ in height"


def write_contest(puzzle: Puzzle, number: int | None) -> str:
    """The contest's text, with a title if the puzzle has a number among several."""
    if reason := why_not_contest_text(puzzle):
        which = "this puzzle" if number is None else f"puzzle {number}"
        raise PuzzleError(f"the contest's text cannot express {which}: {reason}. JSON can")
    lines = contest_lines(*(penguin.maze.rows for penguin in puzzle.penguins))
    if number is not None:
        title = _title(puzzle.name, lines[-1], USUAL) or f"puzzle {number}"
        # The blank line keeps a title that is as long as the rows from passing for a damaged one.
        lines = [""] * (number > 1) + [title, *lines]
    return "\n".join(lines) + "\n"


def _marked_text(puzzle: Puzzle) -> str | None:
    members = puzzle.penguins
    if len(members) > _MOST_SIDE_BY_SIDE or not all(map(_can_be_marked, members)):
        return None
    grids = list(map(_marked_rows, members))
    if len({len(rows) for rows in grids}) > 1:
        return None
    rows = side_by_side(grids)
    letters = "".join(rows)
    if len(grids) > 1:
        is_one_spaced_grid = all(len(grid[0]) == 1 for grid in grids)
        has_spaces_for_floor = WALL in letters and FLOOR not in letters
        if is_one_spaced_grid or has_spaces_for_floor:
            return None
    meanings = {mark: _OWN_MEANINGS[mark] for mark in sorted(_OWN_MEANINGS) if mark in letters}
    legend = Legend(meanings_of(meanings))
    doubtful = {doubtful_letter(Plan(grid, legend)) for grid in grids}
    if may_be_a_code_block(rows, legend):
        doubtful.add(ICE)
    meanings |= {letter: text for letter, text in _USUAL_MEANINGS.items() if letter in doubtful}
    settings = " ".join(f"{name}={value}" for name, value in (_rules(puzzle) | meanings).items())
    title = _title(puzzle.name, rows[0], legend)
    return "\n".join(line for line in (title, settings, *rows) if line)


def _can_be_marked(member: Penguin | Crowd) -> bool:
    reads_as_crowd = len(member._start_cells) > 1 or len(member._goal_cells) > 1
    is_plain = not member.maze._fence_bits and not member._is_blocker
    return is_plain and member._is_crowd == reads_as_crowd


def _marked_rows(member: Penguin | Crowd) -> list[str]:
    cells, width = list("".join(member.maze.rows)), member.maze.shape[1]
    starts, goals = set(member._start_cells), set(member._goal_cells)
    for at in starts | goals:
        cells[at] = _MARKS[cells[at], at in starts, at in goals]
    return in_rows("".join(cells), width)


def _rules(puzzle: Puzzle) -> dict[str, str]:
    """The settings that differ from their defaults."""
    controls = [member.controls for member in puzzle.penguins]
    at_goal = [member.at_goal for member in puzzle.penguins]
    values_and_defaults = {
        "controls": (",".join(controls), ",".join(usual_controls(len(controls)))),
        "at_goal": (",".join(at_goal) if len({*at_goal}) > 1 else at_goal[0], "free"),
        "finish": (puzzle.finish, "goals"),
        "solid": (str(puzzle.solid).lower(), "false"),
        "order": (puzzle.order, KEYS),
    }
    return {name: value for name, (value, usual) in values_and_defaults.items() if value != usual}


def _title(name: str, row: str, legend: Legend) -> str:
    """The name on one line, or nothing if above such a row it would be read as something else."""
    title = " ".join(name.split())
    if re.fullmatch(_GENERATED, title):  # Such names are safe, and come by the hundred thousand.
        return title
    if not title.isprintable() or shows_a_setting(title) or re.search(_ANOTHER_FORMAT, title):
        return ""
    kinds: tuple[Kind, ...] = (Dots(legend), Spaces(legend))
    for kind in kinds:
        line = Line(1, title, kind.split(title))
        if not kind.legend.strays(line.letters).strip(",;"):  # It would be cells, perhaps as CSV.
            return ""
        if kind.is_row(line) or kind.belongs(line, Line(2, row, kind.split(row))):
            return ""
    return title
