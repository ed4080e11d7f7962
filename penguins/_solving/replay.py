"""Playing any key string, to see what happens."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from .._base.errors import counted
from .._base.public_name import explain, public
from .._model.base import BasePuzzle, require_any_puzzle
from .._model.drawable import Drawable
from .._model.keys import checked_moves
from .._native.alphabet import BLOCKED, BUMPED, EARLY, FELL_IN_HOLE
from .._native.outcome import MOVE, SOLVED, Move, ends_by_member, events_of, moves_of
from .._native.search import play

if TYPE_CHECKING:
    from .._render.scene import Scene

_MEMBER = attrgetter("member")


@public
class Loss(NamedTuple):
    """Where a game was lost: the key's index, the member, the position and the reason.

    The reason is ``"hole"`` or ``"together"``. For an automaton it is ``"table"``, and the position
    is the state in which the key lost.
    """

    index: int  # type: ignore[assignment]
    penguin: int
    position: Any
    reason: str


explain(
    Loss,
    index="Which key lost, counted from 0.",
    penguin="The index of the member that lost.",
    position="The (row, column) or the state where that happened.",
    reason='``"hole"``, ``"together"`` or ``"table"``.',
)


@public
class Replay(Drawable):
    """What ``moves`` do to a ``puzzle``. The keys after a loss are not played.

    ``solved`` says whether the last key leaves the puzzle finished.
    """

    def __init__(
        self, puzzle: BasePuzzle, moves: Sequence[str], *, _task: Any = None, _timeout: float = 0.0
    ) -> None:
        """A game gives the ``_task`` that begins where its walkers stand, and `check` its time."""
        require_any_puzzle(puzzle, "replay")
        self.puzzle: Any = puzzle
        self.moves = checked_moves(puzzle._keys, moves)
        self._pressed = puzzle._to_core(self.moves)
        outcome = play(_task or puzzle._task, self._pressed, timeout=_timeout)
        self.solved = outcome.status == SOLVED
        self._last_moves, self._mazes, self._played = outcome.answer

    # The properties that give lists give new ones, so that a caller's change stays the caller's.

    @property
    def grids(self) -> tuple[list[str], ...]:
        """Each member's rows, with ``A`` on each cell that it stood on. Automata need a board."""
        return tuple(map(list, self._grids))

    @cached_property
    def _grids(self) -> tuple[list[str], ...]:
        grids: tuple[list[str], ...] = self._mazes or self.puzzle._marked_boards(self._visited())
        return grids

    def _visited(self) -> Iterator[set[int]]:
        """For each member, the cells that its walkers have been on."""
        visited: list[set[int]] = [set() for _ in self.puzzle._members]
        for move in moves_of(self._history()):
            visited[move.member].add(move.end)
        yield from visited

    @property
    def paths(self) -> tuple[list[Any], ...]:
        """Each member's place before the first key and after every key that was played.

        That is a penguin's position or an automaton's state, and for a crowd a frozenset of those.
        """
        return tuple(map(list, self._paths))

    @property
    def blocked(self) -> list[tuple[int, ...]]:
        """For each key played, the members that a wall, fence, border or penguin held back.

        A crowd counts if any of its walkers was.
        """
        return list(self._blocked)

    def _history(self) -> bytes:
        """The moves of every key. They may be large, so they are made only for those who ask."""
        moves: bytes = play(self.puzzle._task, self._pressed, with_history=True).answer[0]
        return moves

    def _rows(self) -> Iterator[list[Move]]:
        """A move for each walker that is left: to its start, and then for each key played."""
        moves = moves_of(self._history())
        count = sum(len(member._start_cells) for member in self.puzzle._members)
        while row := list(islice(moves, count)):
            yield row
            count -= sum(move.has_merged for move in row)

    @cached_property
    def _paths(self) -> list[list[Any]]:
        members = self.puzzle._members
        if not any(member._is_crowd for member in members):
            cells = memoryview(self._history()).cast("I")[:: MOVE.size // 4]
            return [
                list(map(member._place, cells[index :: len(members)]))
                for index, member in enumerate(members)
            ]
        paths: list[list[Any]] = [[] for _ in members]
        for row in self._rows():
            for index, moves in groupby(row, _MEMBER):
                places = [members[index]._place(move.end) for move in moves]
                paths[index].append(frozenset(places) if members[index]._is_crowd else places[0])
        return paths

    @cached_property
    def _blocked(self) -> list[tuple[int, ...]]:
        return [
            tuple(dict.fromkeys(move.member for move in row if move.event in (BLOCKED, BUMPED)))
            for row in islice(self._rows(), 1, None)
        ]

    def _ends(self) -> Iterator[list[int]]:
        """For each member, the cells that its walkers are on at the end, in reading order."""
        return (sorted(set(cells)) for cells in ends_by_member(self._last_moves))

    @cached_property
    def _fall(self) -> Move | None:
        """The move that lost the game, if one did."""
        events = events_of(self._last_moves)
        if FELL_IN_HOLE not in events and EARLY not in events:
            return None
        # On ice, the game is lost by whoever reaches a hole first.
        return min(
            (move for move in moves_of(self._last_moves) if move.event in (FELL_IN_HOLE, EARLY)),
            key=lambda move: (move.crossed * (move.event == FELL_IN_HOLE), move.member, move.end),
        )

    @cached_property
    def lost(self) -> Loss | None:
        """Where and why the game was lost, if it was."""
        if (fall := self._fall) is None:
            return None
        position = self.puzzle._members[fall.member]._place(fall.end)
        reason = "together" if fall.event == EARLY else self.puzzle._FALL
        return Loss(self._played - 1, fall.member, position, reason)

    def _scene(self) -> "Scene":
        scene: Scene = self.puzzle._scene_after(self.moves[: self._played])
        lost = None
        if fall := self._fall:
            # A picture wants the cell. An automaton with no board has none, and gets no mark.
            pieces = self.puzzle._members[fall.member]._pieces(fall.end)
            lost = self.lost and self.lost._replace(position=pieces[0] if pieces else (0, 0))
        return scene._replace(
            caption=f"Replay of {counted(len(self.moves), 'key')}",
            moves=self.moves,
            lost=lost,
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
        return f"<Replay of {counted(len(self.moves), 'key')}: {state}>"


def replay(puzzle: BasePuzzle, moves: Sequence[str]) -> Replay:
    """Play ``moves`` from the start. ``solved`` tells whether the last key leaves it finished.

    >>> played = replay(Puzzle.mirrored(["..", ".."], [".#", ".."]), "LU")
    >>> played.solved, played.blocked
    (False, [(), (1,)])
    """
    return Replay(puzzle, moves)
