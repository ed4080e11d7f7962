"""Writing a level as rows with marks, under its title and settings."""

from collections.abc import Sequence

from .._base.errors import PuzzleError
from .._native.alphabet import FLOOR, HOLE, ICE
from . import grid, mazes, spaces
from .layout import side_by_side
from .legend import holds
from .source import source_of

# The character for a cell by whether it has a start and a goal, and what the legend must say of it.
_MARKS = {
    (FLOOR, True, False): ("S", ""),
    (FLOOR, False, True): ("G", ""),
    (FLOOR, True, True): ("B", ""),
    (ICE, True, False): ("s", "start+ice"),
    (ICE, False, True): ("g", "goal+ice"),
    (ICE, True, True): ("b", "start+goal+ice"),
    (HOLE, False, True): ("h", "goal+hole"),
}

# The rows of a maze, and the cells of its starts and of its goals, as row * width + column.
Marked = tuple[Sequence[str], Sequence[int], Sequence[int]]


def level_text(name: str, settings: dict[str, str], grids: Sequence[Marked]) -> str | None:
    """The text of grids of one height, or ``None`` if it would be read as something else."""
    if len(grids) > 1 and all(len(rows[0]) == 1 for rows, _, _ in grids):
        return None  # They would be one grid with a space after every cell.
    legend: dict[str, str] = {}
    rows = side_by_side([_with_marks(*each, legend) for each in grids])
    words = [
        f"{key}={value}"
        for key, value in (settings | dict(sorted(legend.items()))).items()
        if value
    ]
    text = "\n".join([" ".join(words)] * bool(words) + rows)
    title = " ".join(name.split())
    # A title with a brace or a quote might be taken for JSON.
    if title and not {*title} & {*'{"'} and reads_back(f"{title}\n{text}", title, rows):
        return f"{title}\n{text}"
    return text if reads_back(text, "", rows) else None


def _with_marks(
    rows: Sequence[str], starts: Sequence[int], goals: Sequence[int], legend: dict[str, str]
) -> list[str]:
    """The marked rows. The marks that they use are added to the ``legend``."""
    cells, width = list("".join(rows)), len(rows[0])
    is_start, is_goal = set(starts), set(goals)
    for at in is_start | is_goal:
        cells[at], legend[cells[at]] = _MARKS[cells[at], at in is_start, at in is_goal]
    letters = "".join(cells)
    return [letters[at : at + width] for at in range(0, len(letters), width)]


def reads_back(text: str, name: str, rows: list[str]) -> bool:
    """Whether the readers find just those rows in the text, with that name and their gaps."""
    try:
        source = source_of(text)
        if (kind := mazes.kind_of(source)) is None:
            found = grid.sections(source)
        elif kind.read is spaces.read and " " not in rows[0]:
            found = spaces.sections(source, source.legend)
        else:
            return False
        if holds("".join(rows), source.legend.marks):
            found[0].check_titles(may_be_a_letter=kind is None)
    except PuzzleError:
        return False
    read = [(section.name, [line for _, line in section.lines]) for section in found]
    return name.isprintable() and read == [(name, rows)]
