"""Writing a puzzle as text for people to read, which is what `str` gives."""

from .._model.puzzle import Puzzle
from .._native.alphabet import FLOOR, KEYS
from .._text.layout import contest_lines

# With more members than this, JSON is the shorter text, since it writes a shared maze once.
_MOST_SIDE_BY_SIDE = 16


def text_of(puzzle: Puzzle) -> str:
    """Text that `loads` reads back: the contest's, or rows with marks, or else JSON."""
    if not why_not_contest_text(puzzle):
        return "\n".join(contest_lines(*(penguin.maze.rows for penguin in puzzle.penguins)))
    from .json_writer import json_text

    return _marked_text(puzzle) or json_text(puzzle)


def why_not_contest_text(puzzle: Puzzle) -> str | None:
    """What keeps the contest's text from expressing this puzzle, if anything does."""
    if not puzzle._is_mirrored:
        return "it is not the mirrored puzzle of two penguins"
    left, right = (penguin.maze for penguin in puzzle.penguins)
    if left._fence_bits or right._fence_bits:
        return "it has fences"
    if not left._find(FLOOR) and not right._find(FLOOR):
        return "it has no floor, so the gap between its grids would read as floor"
    return None if left.shape[0] == right.shape[0] else "its grids differ in height"


def _marked_text(puzzle: Puzzle) -> str | None:
    from .._text.writing import level_text

    members = puzzle.penguins
    if len(members) > _MOST_SIDE_BY_SIDE or len({m.maze.shape[0] for m in members}) > 1:
        return None
    grids = [(m.maze.rows, m._start_cells, m._goal_cells) for m in members]
    for member, (_, starts, goals) in zip(members, grids, strict=True):
        reads_as_crowd = len(starts) > 1 or len(goals) > 1
        if member.maze._fence_bits or member._is_blocker or member._is_crowd != reads_as_crowd:
            return None
    controls, at_goal = [m.controls for m in members], [m.at_goal for m in members]
    usual = ["same", "mirror"] if len(members) == 2 else ["same"] * len(members)
    settings = {
        "controls": ",".join(controls) * (controls != usual),
        "at_goal": ",".join(at_goal) if len({*at_goal}) > 1 else at_goal[0].replace("free", ""),
        "finish": puzzle.finish * (puzzle.finish != "goals"),
        "solid": "true" * puzzle.solid,
        "order": puzzle.order * (puzzle.order != KEYS),
    }
    return level_text(puzzle.name, settings, grids)
