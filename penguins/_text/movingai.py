"""MovingAI benchmark maps: a header, then one maze."""

import re

from .._base.errors import ErrorsAt, PuzzleError, brief, counted
from .kind import Kind, Line
from .legend import Legend, meanings_of
from .limits import check_size, whole_number
from .sections import Page

# Swamp (S) can be entered from floor, and water (W) cannot. O means out of bounds, and is no pit.
_TERRAIN = dict.fromkeys(".GS", "floor") | dict.fromkeys("@OTW", "wall")
_MOST_TITLES = 40


class Map(Kind):
    def __init__(self, legend: Legend) -> None:
        super().__init__(Legend(legend.given, meanings_of(_TERRAIN)))


def rows_in(page: Page) -> list[Line]:
    """The rows below the header, if there is one. A header with one damaged line will do."""
    if not re.search("type|map", "".join(text[:80] for text in page.texts[:_MOST_TITLES]).lower()):
        return []
    texts = [text[:80].lower().split() for text in page.texts[:_MOST_TITLES]]
    known = sum(words[:1] in (["type"], ["height"], ["width"], ["map"]) for words in texts)
    if known < 3 and next(filter(None, texts), None) != ["type", "octile"]:
        return []
    first = next((at for at, words in enumerate(texts, 1) if words[:1] == ["type"]), 1)
    lines = [
        line
        for line in page.lines(Kind(page.legend))
        if line.number >= first and not re.fullmatch("```|~~~", line.letters)
    ]
    if not any(line.letters.lower() in ("type octile", "map") for line in lines[:4]):
        return []
    if len(lines) < 4:
        raise PuzzleError(f"line {lines[-1].number}: the map ends before its header does")
    height, width = _size(lines[:4])
    page.account_for(lines[:4])
    rows = lines[4:]
    for row in rows[:height]:
        if len(row.letters) != width:
            raise PuzzleError(f"line {row.number} has {row.size()}, expected {width}")
    if len(rows) > height:
        raise PuzzleError(f"line {rows[height].number}: more rows than the height of {height}")
    if len(rows) < height:
        found = counted(len(rows), "row")
        raise PuzzleError(f"line {lines[-1].number}: the map ends after {found}, expected {height}")
    return rows


def _size(header: list[Line]) -> tuple[int, int]:
    """The height and the width, which may come in either order."""
    size: dict[str, int] = {}
    for index, line in enumerate(header):
        name, *values = line.letters.lower().split(maxsplit=2)
        if index == 0:
            is_right, expected = name == "type", "'type octile'"
        elif index == 3:
            is_right, expected = name == "map" and not values, "'map'"
        else:
            missing = [each for each in ("height", "width") if each not in size]
            size[name] = whole_number(" ".join(values)) or 0
            is_right = name in missing and size[name] > 0
            expected = f"{missing[0]!r} and a number from 1"
        if not is_right:
            raise PuzzleError(
                f"line {line.number}: expected {expected}, found {brief(line.letters)}"
            )
    with ErrorsAt(f"line {header[1].number} and line {header[2].number}"):
        check_size(size["height"], size["width"])
    return size["height"], size["width"]
