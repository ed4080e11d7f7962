"""Pac-Man layouts, in which ``%`` is a wall, a space is floor and each ``.`` is a goal."""

from . import spaces
from .legend import holds
from .plan import Level
from .row_or_title import is_row
from .source import Source

_WALL = "%"
_OWN = spaces.SPACE_IS_FLOOR | {_WALL: "wall", ".": "goal"}


def recognises(source: Source) -> bool:
    """Whether its rows have such walls. Those of a banner above other rows do not count."""
    if _WALL not in source.text or _WALL in source.legend.given:
        return False
    legend, lines = source.legend.within(_OWN), source.text.split("\n")
    rows = [line.strip() for line in lines if _WALL in line and spaces.is_walled(line, legend)]
    if any(
        row.count(_WALL) > 1 and holds(row, legend.marks) and not legend.strays(row) for row in rows
    ):
        return True
    return bool(rows) and not any(
        _WALL not in line and is_row(line, source.legend) for line in lines
    )


def read(source: Source) -> list[Level]:
    return spaces.read(source, _OWN)
