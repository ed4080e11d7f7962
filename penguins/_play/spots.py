"""Where a game's card shows a walker. game.js in _render/ says what a spot is."""

from typing import Any

from .._model.base import BasePuzzle
from .._render.scene import Scene

# Of a larger crowd, a notebook's card shows only so many.
MOST_SHOWN = 2500


class Spots:
    def __init__(self, puzzle: BasePuzzle, scene: Scene) -> None:
        self._puzzle, self._scene = puzzle, scene
        self._exits = [set(a.goals if a.at_goal == "leave" else ()) for a in scene.actors]

    def of(self, member: int, cell: int) -> Any:
        walker = self._puzzle._members[member]
        if member >= len(self._scene.actors):
            return []
        if not (pieces := walker._pieces(cell)):
            return f"{self._puzzle._member_name(member)}: {walker._place(cell)!r}"
        first, *others = pieces
        own = [2 * member, *first, int(first in self._exits[member])]
        return [own, *([2 * member + 1, *place, 0] for place in others)]
