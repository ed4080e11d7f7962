"""MovingAI benchmark maps: a header, then one maze."""

import re

from .._base.errors import ErrorsAt, PuzzleError, brief, counted
from .legend import Legend, meanings_of
from .limits import check_size, whole_number
from .plan import Level, Plan
from .sections import sections_of
from .source import Source

# The map's own characters. Swamp (S) can be entered from floor, and water (W) cannot. Its O means
# out of bounds, and is not a pit.
_TERRAIN = dict.fromkeys(".GS", "floor") | dict.fromkeys("@OTW", "wall")
_AFTER_TITLES = r"(?im)^[ \t]*+type[ \t]++octile\s++(height|width)\s"


def recognises(source: Source) -> bool:
    """Whether it has a map's header. At the very start, even one with a damaged line will do."""
    lines = re.split(r"\s*\n\s*", source.text.lstrip()[:200].lower())[:4]
    known = [re.fullmatch(r"type\s.*|(height|width)\s+\d+|map", line) for line in lines]
    if lines[0].split() == ["type", "octile"] or sum(map(bool, known)) >= 3:
        return True
    return _titles(source.text) > 0


def _titles(text: str) -> int:
    """The number of lines above the header."""
    header = "octile" in text and re.search(_AFTER_TITLES, text)
    return text.count("\n", 0, header.start()) if header else 0


def read(source: Source) -> list[Level]:
    titles = _titles(source.text)
    lines = [
        (number, line)
        for number, line in source.lines()
        if number > titles and number not in source.settings and line.strip() not in ("```", "~~~")
    ]
    if len(lines) < 4:
        raise PuzzleError(f"line {lines[-1][0]}: the map ends before its header does")
    height, width = _header(lines[:4])
    legend = Legend(source.legend.given, meanings_of(_TERRAIN))
    rows: list[str] = []
    for number, line in lines[4:]:
        row = line.strip()
        if len(rows) == height:
            raise PuzzleError(f"line {number}: more rows than the header's height of {height}")
        if stray := legend.strays(row):
            column = line.index(row) + row.index(stray[0]) + 1
            raise PuzzleError(
                f"line {number}, column {column}: {stray[0]!r} is not one of {' '.join(_TERRAIN)}"
                ". To give it a meaning, use --legend C=MEANING (legend= in Python)"
            )
        if len(row) != width:
            raise PuzzleError(f"line {number} has {counted(len(row), 'cell')}, expected {width}")
        rows.append(row)
    if len(rows) < height:
        raise PuzzleError(
            f"line {lines[-1][0]}: the map ends after {counted(len(rows), 'row')}, "
            f"expected {height}"
        )
    (section,) = sections_of(source, source.text.split("\n"), [[lines[0][0], lines[-1][0]]])
    return [section.level(Plan(rows, legend))]


def _header(lines: list[tuple[int, str]]) -> tuple[int, int]:
    """The height and the width, which may come in either order."""
    size: dict[str, int] = {}
    for index, (number, line) in enumerate(lines):
        key, *values = line.lower().split(maxsplit=2)
        if index == 0:
            right, expected = key == "type", "'type octile'"
        elif index == 3:
            right, expected = key == "map" and not values, "'map'"
        else:
            missing = [name for name in ("height", "width") if name not in size]
            size[key] = whole_number(" ".join(values)) or 0
            right, expected = (
                key in missing and size[key] > 0,
                f"{missing[0]!r} and a number from 1",
            )
        if not right:
            raise PuzzleError(f"line {number}: expected {expected}, found {brief(line.strip())}")
    with ErrorsAt(f"line {lines[1][0]} and line {lines[2][0]}"):
        check_size(size["height"], size["width"])
    return size["height"], size["width"]
