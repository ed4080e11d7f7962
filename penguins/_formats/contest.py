"""The contest's text: two grids, side by side or stacked. docs/formats.md has the rules."""

import re

from .._base.errors import PuzzleError, counted
from .._model.puzzle import Puzzle
from .._native.alphabet import FLOOR, ICE, describe
from .._text import grid
from .._text.grid import GAPLESS, MANY_GAPS, SPACED, Row, span_of
from .._text.layout import SIDE, contest_lines, is_forty_rows, is_one_long_line
from .._text.legend import HOW_TO_MARK, USUAL
from .._text.plan import Level, Plan
from .._text.sections import Section
from .._text.settings import stated_height
from .._text.source import Source
from . import json_form
from .text_writer import why_not_contest_text

DOUBLE_SPACED = (
    "The blank lines make each row a puzzle; if the text is only double-spaced, "
    "give the rows of a grid with --height (height= in Python)"
)

_GENERATED = r"[a-z]+-[0-9]+x[0-9]+(-[0-9]\.?[0-9]*)?-seed[-0-9]+"


def read(source: Source) -> list[Puzzle]:
    puzzles: list[Puzzle] = []
    for section in grid.sections(source):
        rows = grid.rows_in(section)
        height = source.height or stated_height(section.settings)
        if any(row.has_marks for row in rows) or _is_walked_through(rows, height):
            from . import marked  # The contest's own text starts sooner without it.

            puzzles += marked.read(section, rows, height)
        else:
            puzzles += _unmarked(section, _divide(rows, height))
    return puzzles


def _is_walked_through(rows: list[Row], height: int | None) -> bool:
    """Whether they are one grid with two openings. The contest's corners would make more."""
    first = rows[0]
    is_one_grid = first.gap == GAPLESS or (first.gap == SPACED and len(rows) > 1)
    if not is_one_grid or height not in (None, len(rows)) or len(grid.blocks(rows)) > 1:
        return False
    if len(rows) <= 2 and (
        rows[-1].number - first.number > 1 or len(first.cells) > SIDE * len(rows)
    ):
        return False  # These are two stacked grids of one row, or a puzzle on one line.
    grid.check_widths(rows)
    return bool(Plan([row.cells for row in rows], USUAL).way_through())


def looks_double_spaced(puzzles: list[Puzzle]) -> bool:
    """Whether they are untitled puzzles of one row each, as double-spaced text would give."""
    return len(puzzles) > 1 and all(
        p.penguins[0].maze.shape[0] == 1 and not p.name and p._is_mirrored for p in puzzles[1:]
    )


# The rows of a grid, and the columns of them that it takes.
_Grid = tuple[list[Row], int, int]
_Pair = tuple[_Grid, _Grid]


def _unmarked(section: Section, pairs: list[_Pair]) -> list[Puzzle]:
    names = [section.name] + [""] * (len(pairs) - 1)
    if section.settings.keys() <= {"height"}:
        return [_puzzle(*pair, name) for pair, name in zip(pairs, names, strict=True)]
    from .members import puzzle_of

    plans = ([Plan(list(grid.columns_of(*each)), USUAL) for each in pair] for pair in pairs)
    return [
        puzzle_of(Level(both, span_of(pair[0][0] + pair[1][0]), name, section.settings))
        for both, pair, name in zip(plans, pairs, names, strict=True)
    ]


def _divide(rows: list[Row], height: int | None) -> list[_Pair]:
    """Divide the rows between two titles into puzzles, by the numbered rules in docs/formats.md."""
    usual = grid.usual_row(rows)
    width = len(usual.cells)
    if height in (None, SIDE) and is_one_long_line(len(rows), width):
        return [_unfold(usual)]
    if height in (None, SIDE) and (len(rows), width) == (SIDE, 2 * SIDE):
        return [_side_by_side(rows, loose=True)]
    if height:
        return _by_height(rows, usual, height)

    blocks = grid.blocks(rows)
    grid.check_one_size(blocks)
    count, height = len(blocks), len(blocks[0])
    if count == 1 and is_forty_rows(height, width):
        raise _ambiguous(rows, usual)
    if count == 1 and height > 1 and rows[1].number - rows[0].number > 1:
        return _one_row_each(rows, usual)
    if count == 1 and usual.gap == GAPLESS:
        raise _ambiguous(rows, usual)
    if count == 2 and _may_stack(usual, height) and (height, width) != (SIDE, 2 * SIDE):
        return [(_one_grid(blocks[0]), _one_grid(blocks[1]))]
    if count % 2 == 0 and _may_stack(usual, height) and height == width:
        raise PuzzleError(
            f"{span_of(rows)}: {count} square blocks may be {count // 2} puzzles of stacked grids "
            f"(give --height {height}, or height={height} in Python), "
            f"or {count} puzzles (put a space between their grids)"
        )
    return [_side_by_side(block) for block in blocks]


def _may_stack(usual: Row, height: int) -> bool:
    """Whether a block of such rows may be one grid, with its partner in the block below.

    A row with a gap holds both grids. A space after every cell hides the gap, so then the shape
    decides: a block that is twice as wide as it is high is taken for both grids.
    """
    return usual.gap == GAPLESS or (usual.gap == SPACED and len(usual.cells) != 2 * height)


def _by_height(rows: list[Row], usual: Row, height: int) -> list[_Pair]:
    stacked = _may_stack(usual, height) and (usual.gap == GAPLESS or len(rows) > height)
    each = 2 * height if stacked else height
    if len(rows) % each:
        raise PuzzleError(
            f"{span_of(rows)}: {counted(len(rows), 'row')} cannot be divided into puzzles of {each}"
            + (f": without a gap, two grids of height {height} are stacked" if stacked else "")
        )
    parts = [rows[at : at + height] for at in range(0, len(rows), height)]
    if stacked:
        return [(_one_grid(parts[at]), _one_grid(parts[at + 1])) for at in range(0, len(parts), 2)]
    return [_side_by_side(part) for part in parts]


def _one_row_each(rows: list[Row], usual: Row) -> list[_Pair]:
    """A blank line follows every row, so each is a puzzle. An error suggests double spacing."""
    if len(rows) == 2 and usual.gap == GAPLESS:
        return [(_one_grid(rows[:1]), _one_grid(rows[1:]))]
    try:
        pairs = [_side_by_side([row]) for row in rows]
        for left, right in pairs:
            _puzzle(left, right, "")
    except PuzzleError as error:
        raise PuzzleError(f"{error}. {DOUBLE_SPACED}") from None
    return pairs


def _ambiguous(rows: list[Row], usual: Row) -> PuzzleError:
    height, half = len(rows), len(rows) // 2
    found = f"{span_of(rows)}: {counted(height, 'unbroken row')} of {usual.size()}"
    if not _may_stack(usual, half):
        return PuzzleError(
            f"{found} may be two puzzles of {half} rows (give --height {half}), or one puzzle of "
            f"{height} rows (give --height {height}); in Python, height="
        )
    return PuzzleError(
        f"{found} may be two stacked grids, the left one first (put a blank line between them, or "
        f"give --height {'N' if height % 2 else half}; in Python, height=), or two grids of "
        f"{counted(height, 'row')} side by side (put a space between them), or one maze. "
        + HOW_TO_MARK
    )


def _one_grid(rows: list[Row]) -> _Grid:
    return rows, 0, len(grid.check_widths(rows).cells)


def _side_by_side(rows: list[Row], loose: bool = False) -> _Pair:
    """``loose`` lets spaces stand anywhere, as the contest's own program does."""
    usual = grid.check_widths(rows)
    width = len(usual.cells)
    if usual.gap == MANY_GAPS and not loose:
        raise PuzzleError(
            f"line {usual.number} has {usual.size()} and several gaps, expected two grids with "
            f"one gap between them, or a whole puzzle of {2 * SIDE * SIDE} cells"
        )
    if usual.gap <= 0 and width % 2:
        raise PuzzleError(
            f"line {usual.number} has {usual.size()} and no gap, so the middle cannot divide it"
        )
    middle = usual.gap if usual.gap > 0 else width // 2
    return (rows, 0, middle), (rows, middle, width)


def _unfold(line: Row) -> _Pair:
    """Cut a whole contest puzzle that stands on one line into its twenty rows."""
    starts = range(0, len(line.cells), 2 * SIDE)
    rows = [line._replace(cells=line.cells[at : at + 2 * SIDE], first=at) for at in starts]
    return (rows, 0, SIDE), (rows, SIDE, 2 * SIDE)


def _puzzle(left: _Grid, right: _Grid, name: str) -> Puzzle:
    for side, rows, column in (("left", left[0], left[2] - 1), ("right", right[0], right[1])):
        for what, row in (("start", rows[-1]), ("goal", rows[0])):
            if (cell := row.cells[column]) not in (FLOOR, ICE):
                raise PuzzleError(
                    f"{row.place(column)}: the {side} penguin's {what} is on {describe(cell)}, "
                    "and must be on floor"
                )
    return Puzzle._trusted_mirrored(grid.columns_of(*left), grid.columns_of(*right), name)


def write(puzzle: Puzzle, number: int | None) -> str:
    """The text of a puzzle, with a title if it has a number among several."""
    if reason := why_not_contest_text(puzzle):
        which = "this puzzle" if number is None else f"puzzle {number}"
        raise PuzzleError(f"the contest's text cannot express {which}: {reason}. JSON can")
    left, right = (penguin.maze.rows for penguin in puzzle.penguins)
    lines = []
    if number is not None:
        # The blank line keeps a title that is as long as the rows from passing for a damaged one.
        lines += [""] * (number > 1) + [_title(puzzle.name, number, f"{left[0]} {right[0]}")]
    lines += contest_lines(left, right)
    return "\n".join(lines) + "\n"


def _title(name: str, number: int, first_row: str) -> str:
    """The name, unless it would be read as something else."""
    title = " ".join(name.split())
    if re.fullmatch(_GENERATED, title):  # Such names are safe, and come by the hundred thousand.
        return title
    from .._text.writing import reads_back

    is_safe = USUAL.strays(title).strip() and not json_form.recognises(Source(title))
    if is_safe and reads_back(f"{title}\n{first_row}", title, [first_row]):
        return title
    return f"puzzle {number}"
