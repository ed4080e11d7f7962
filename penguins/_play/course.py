"""The keys of a game so far, and where they have led. A key costs the same however late it is."""

from collections.abc import Sequence
from typing import NamedTuple

from .._model.base import BasePuzzle
from .._solving.replay import Loss, Replay

# A game remembers how it stood after every so many keys, and an undo plays on from there.
STRETCH = 128


class Stand(NamedTuple):
    """How a game stands after some keys."""

    cells: tuple[tuple[int, ...], ...]  # Those of each member's walkers, in rising order.
    solved: bool
    lost: Loss | None


class Course:
    def __init__(self, puzzle: BasePuzzle) -> None:
        self._puzzle = puzzle
        self.keys: list[str] = []
        self.stand = self._stand_after(Replay(puzzle, ""))
        self._remembered = [self.stand]

    def extend(self, keys: Sequence[str]) -> None:
        """Play these keys, up to a loss."""
        at = 0
        while at < len(keys) and not self.stand.lost:
            piece = keys[at : at + STRETCH - len(self.keys) % STRETCH]
            played = Replay(self._puzzle, piece, _task=self._puzzle._task_at(self.stand.cells))
            self.stand = self._stand_after(played)
            self.keys += piece[: played._played]
            if len(self.keys) % STRETCH == 0:
                self._remembered.append(self.stand)
            at += len(piece)

    def cut(self, count: int) -> None:
        """Take back all but the first ``count`` keys."""
        stretches = count // STRETCH
        again = self.keys[stretches * STRETCH : count]
        del self.keys[stretches * STRETCH :], self._remembered[stretches + 1 :]
        self.stand = self._remembered[-1]
        self.extend(again)

    def _stand_after(self, played: Replay) -> Stand:
        """``played`` goes on from the keys so far."""
        lost = played.lost and played.lost._replace(index=len(self.keys) + played.lost.index)
        return Stand(tuple(map(tuple, played._ends())), played.solved, lost)
