"""A file of single mazes, of any of the kinds that `Maze.load` recognises."""

from .._model.puzzle import Puzzle
from .._text.row_or_title import CLEAN
from .._text.source import Source

# The readers of the kinds are imported on use, since the contest's text can do without them.


def recognises(source: Source) -> bool:
    if _is_plainly_contest_text(source):
        return False
    from .._text.mazes import kind_of

    return kind_of(source) is not None


def _is_plainly_contest_text(source: Source) -> bool:
    """Whether it has a row with dots and one gap, and nothing that could give it another sense."""
    if source.legend.given or "%" in source.text or "octile" in source.text:
        return False
    lines = source.text.split("\n", 9)[:9]
    return any("." in line and CLEAN.fullmatch(line.strip()) for line in lines)


def read(source: Source) -> list[Puzzle]:
    from .._text.mazes import kind_of
    from .members import puzzle_of

    kind = kind_of(source)
    assert kind
    return list(map(puzzle_of, kind.levels(source)))
