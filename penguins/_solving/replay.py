"""Playing any key string, to see what happens."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from .._base.errors import LimitExceeded, PuzzleError, brief, counted, size_text
from .._base.public_name import public
from .._model.drawable import Drawable
from .._model.maze import Position
from .._model.puzzle import Puzzle
from .._native.alphabet import BLOCKED, BUMPED, EARLY, FELL_IN_HOLE, KEYS
from .._native.binding import core

if TYPE_CHECKING:
    from .._render.scene import Scene

_NOT_KEYS = str.maketrans("", "", KEYS)


@public
class Loss(NamedTuple):
    """Where a game was lost: the key's index, the penguin, and ``"hole"`` or ``"together"``."""

    index: int  # type: ignore[assignment]
    penguin: int
    position: Position
    reason: str


@public
class Replay(Drawable):
    """What a key string does. The keys after a loss are not played."""

    def __init__(self, puzzle: Puzzle, moves: str) -> None:
        require_puzzle(puzzle, "replay")
        if not isinstance(moves, str):
            raise PuzzleError(f"moves must be a string of D, L, R and U, not {brief(moves)}")
        if stray := moves.translate(_NOT_KEYS):
            raise PuzzleError(
                f"index {moves.index(stray[0])} of the moves is {stray[0]!r}, "
                "which is not one of the keys D, L, R, U"
            )
        _check_room(puzzle, moves)
        self.puzzle, self.moves = puzzle, moves
        self._cells, self._event_bytes, self.solved, self.grids = core.replay(puzzle._task, moves)

    @cached_property
    def paths(self) -> tuple[list[Position], ...]:
        """Each penguin's position before the first key and after every key that was played."""
        cells, penguins = memoryview(self._cells).cast("I"), self.puzzle.penguins
        widths = [penguin.maze.shape[1] for penguin in penguins]
        return tuple(
            [divmod(cell, width) for cell in cells[index :: len(penguins)]]
            for index, width in enumerate(widths)
        )

    @property
    def _ends(self) -> list[Position]:
        """The last of each path. Whole paths take some 100 bytes a step."""
        penguins = self.puzzle.penguins
        cells = memoryview(self._cells).cast("I")[-len(penguins) :]
        return [divmod(cell, p.maze.shape[1]) for cell, p in zip(cells, penguins, strict=True)]

    @cached_property
    def _events(self) -> list[bytes]:
        """For each key played, what it did to each penguin."""
        events, count = self._event_bytes, len(self.puzzle.penguins)
        return [events[at : at + count] for at in range(0, len(events), count)]

    @cached_property
    def blocked(self) -> list[tuple[int, ...]]:
        """For each key played, the penguins that a wall, fence, border or penguin held back."""
        return [
            tuple(index for index, event in enumerate(events) if event in (BLOCKED, BUMPED))
            for events in self._events
        ]

    @cached_property
    def lost(self) -> Loss | None:
        """Where and why the game was lost, if it was."""
        count = len(self.puzzle.penguins)
        for penguin, event in enumerate(self._event_bytes[-count:]):
            if event in (FELL_IN_HOLE, EARLY):
                reason = "hole" if event == FELL_IN_HOLE else "together"
                return Loss(
                    len(self._event_bytes) // count - 1, penguin, self._ends[penguin], reason
                )
        return None

    def _scene(self) -> "Scene":
        return self.puzzle._scene()._replace(
            caption=f"Replay of {counted(len(self.moves), 'key')}",
            moves=self.moves,
            paths=self.paths,
            events=self._events,
            lost=self.lost,
            solved=self.solved,
            judged=True,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.puzzle, self.moves)

    def __repr__(self) -> str:
        if self.lost:
            state = f"lost at index {self.lost.index} ({self.lost.reason})"
        else:
            state = "solved" if self.solved else "not solved"
        return f"<Replay of {len(self.moves)} keys: {state}>"


def _check_room(puzzle: Puzzle, moves: str) -> None:
    """Keep to the default memory limit, which is worth looking up only for a large replay."""
    # The core's cells, events and grids, and Python's copy of each.
    needed = sum(10 * len(moves) + 2 * len(rows) * len(rows[0]) for rows in puzzle._task[0])
    if needed > 16 << 20 and needed > (limit := core.machine()[1]):
        raise LimitExceeded(
            f"a replay of {len(moves):,} keys on this puzzle needs {size_text(needed)}, "
            f"past the default memory limit of {size_text(limit)}"
        )


def require_puzzle(puzzle: object, caller: str) -> None:
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(
            f"{caller} takes a Puzzle, not {brief(puzzle)}; "
            "Puzzle.mirrored(left, right) makes one from two grids"
        )


def replay(puzzle: Puzzle, moves: str) -> Replay:
    """Play ``moves`` from the start. ``solved`` tells whether the last key leaves it finished.

    >>> played = replay(Puzzle.mirrored(["..", ".."], [".#", ".."]), "LU")
    >>> played.solved, played.blocked
    (False, [(), (1,)])
    """
    return Replay(puzzle, moves)
