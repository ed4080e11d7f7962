"""Playing any key string, to see what happens."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from .._base.errors import PuzzleError, brief, counted
from .._base.public_name import public
from .._model.drawable import Drawable
from .._model.maze import Position
from .._model.puzzle import Puzzle
from .._native.alphabet import BLOCKED, BUMPED, EARLY, FELL_IN_HOLE, KEY_LIST, KEYS
from .._native.outcome import MOVE, SOLVED, Move
from .._native.search import play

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
            raise PuzzleError(f"moves must be a string of {KEY_LIST}, not {brief(moves)}")
        if stray := moves.translate(_NOT_KEYS):
            raise PuzzleError(
                f"index {moves.index(stray[0])} of the moves is {stray[0]!r}, "
                f"which is not one of the keys {KEY_LIST}"
            )
        outcome = play(puzzle._task, moves)
        self.puzzle, self.moves, self.solved = puzzle, moves, outcome.status == SOLVED
        self._moves, self._grids = outcome.answer

    # The properties that give lists give new ones, so that a caller's change stays the caller's.

    @property
    def grids(self) -> tuple[list[str], ...]:
        """Each penguin's rows, with ``A`` on each cell that it stood on."""
        return tuple(map(list, self._grids))

    @property
    def paths(self) -> tuple[list[Position], ...]:
        """Each penguin's position before the first key and after every key that was played."""
        return tuple(map(list, self._paths))

    @property
    def blocked(self) -> list[tuple[int, ...]]:
        """For each key played, the penguins that a wall, fence, border or penguin held back."""
        return list(self._blocked)

    @cached_property
    def _paths(self) -> list[list[Position]]:
        cells, penguins = memoryview(self._moves).cast("I")[:: MOVE.size // 4], self.puzzle.penguins
        widths = [penguin.maze.shape[1] for penguin in penguins]
        return [
            [divmod(cell, width) for cell in cells[index :: len(penguins)]]
            for index, width in enumerate(widths)
        ]

    @cached_property
    def _steps(self) -> list[list[Move]]:
        """For each key played, what it did to each penguin."""
        moves, count = [*map(Move._make, MOVE.iter_unpack(self._moves))], len(self.puzzle.penguins)
        return [moves[at : at + count] for at in range(count, len(moves), count)]

    @cached_property
    def _blocked(self) -> list[tuple[int, ...]]:
        return [
            tuple(index for index, move in enumerate(moves) if move.event in (BLOCKED, BUMPED))
            for moves in self._steps
        ]

    @property
    def _last_moves(self) -> list[Move]:
        """These are read alone where that will do, since whole paths take some 100 bytes a step."""
        last = self._moves[-MOVE.size * len(self.puzzle.penguins) :]
        return [*map(Move._make, MOVE.iter_unpack(last))]

    @property
    def _ends(self) -> list[Position]:
        pairs = zip(self._last_moves, self.puzzle.penguins, strict=True)
        return [divmod(move.end, penguin.maze.shape[1]) for move, penguin in pairs]

    @cached_property
    def lost(self) -> Loss | None:
        """Where and why the game was lost, if it was."""
        played = len(self._moves) // (MOVE.size * len(self.puzzle.penguins)) - 1
        for penguin, move in enumerate(self._last_moves):
            if move.event in (FELL_IN_HOLE, EARLY):
                reason = "hole" if move.event == FELL_IN_HOLE else "together"
                return Loss(played - 1, penguin, self._ends[penguin], reason)
        return None

    def _scene(self) -> "Scene":
        return self.puzzle._scene()._replace(
            caption=f"Replay of {counted(len(self.moves), 'key')}",
            moves=self.moves,
            paths=self.paths,
            steps=self._steps,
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
