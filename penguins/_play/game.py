"""A game in progress. It knows no rules, and asks the core what each key does."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .._base.errors import LimitExceeded, counted
from .._base.progress import ProgressOption
from .._base.public_name import public
from .._model.base import BasePuzzle, require_any_puzzle
from .._model.drawable import Drawable
from .._model.keys import Keys, checked_moves, joined
from .._native.search import Options
from .._solving.analyze import Analysis
from .._solving.check import cause_of_loss
from .._solving.replay import Loss, Replay
from . import words
from .course import Course

if TYPE_CHECKING:
    from .._render.scene import Scene
    from .widget import Notebook


@public
class Game(Drawable):
    """A puzzle to play key by key. ``timeout`` is the seconds that each search for a hint may take.

    >>> game = Game(Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."]))
    >>> game.press("LU")
    >>> game.positions, game.hint(), game.remaining
    (((1, 0), (1, 1)), 'U', 2)
    """

    def __init__(self, puzzle: BasePuzzle, *, timeout: float | None = 2.0) -> None:
        require_any_puzzle(puzzle, "Game")
        self.puzzle, self._options = puzzle, Options.checked(timeout=timeout)
        self._course = Course(puzzle)
        self._restarts: list[list[str]] = []  # The keys that a player gave up at each restart.
        self._fewest: int | None = None  # See `_find_fewest`.
        # What the exact search said after some keys: the rest of the string, None, or its limit.
        self._answers: dict[str, str | LimitExceeded | None] = {}
        # The keys that were played before the last search, and then those that it found. Hints
        # follow them for as long as the player does, since hints from different near-shortest
        # strings might lead round in a circle.
        self._plan, self._plan_begins, self._plan_is_exact = "", 0, False
        self._watchers: list[Callable[[], None]] = []

    @property
    def moves(self) -> Keys:
        """The keys played so far."""
        return joined(self.puzzle._keys, self._course.keys)

    @property
    def positions(self) -> tuple[Any, ...]:
        """Where each member is: a penguin's position, or a crowd's frozenset of them."""
        return tuple(
            frozenset(map(member._place, cells)) if member._is_crowd else member._place(cells[0])
            for member, cells in zip(self.puzzle._members, self._course.stand.cells, strict=True)
        )

    @property
    def solved(self) -> bool:
        """Whether the keys so far finish the puzzle."""
        return self._course.stand.solved

    @property
    def lost(self) -> Loss | None:
        """Where and why the game was lost, if it is."""
        return self._course.stand.lost

    def press(self, keys: Sequence[str]) -> None:
        """Play these keys, up to a loss. If a letter is no key, none is played."""
        self._course.extend(checked_moves(self.puzzle._keys, keys))
        self._tell_watchers()

    def undo(self) -> None:
        """Take back the last key, or else the last time that a player pressed Restart."""
        if self._course.keys:
            self._course.cut(len(self._course.keys) - 1)
        elif self._restarts:
            self._course.extend(self._restarts.pop())
        self._tell_watchers()

    def reset(self) -> None:
        """Begin again, with nothing to undo."""
        self._restarts.clear()
        self._course.cut(0)
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in self._watchers:
            watcher()

    @property
    def remaining(self) -> int | None:
        """The fewest keys to a finish, or ``None``. Past the timeout it raises `LimitExceeded`."""
        rest = self._exact_rest()
        return None if rest is None else len(rest)

    def hint(self) -> str | None:
        """The first key of the smallest shortest string from here, as `Analysis.hint` gives it.

        Past the timeout it is that of a near-shortest string.
        """
        rest, _ = self._rest()
        return None if rest is None else "".join(rest[:1])

    def _rest(self, progress: ProgressOption = False) -> tuple[str | None, bool]:
        """The keys that finish from here, and whether they come from the exact search."""
        on_near_plan = self._is_on_plan and not self._plan_is_exact
        if not on_near_plan or self.moves in self._answers:
            try:
                return self._exact_rest(progress), True
            except LimitExceeded:
                pass
        if not self._is_on_plan:
            if (rest := self._search(self._options.near(None), progress)) is None:
                return None, True
            self._follow(rest, is_exact=False)
        return self._plan[len(self.moves) :], False

    def _follow(self, rest: str, *, is_exact: bool) -> None:
        self._plan = self.moves + rest
        self._plan_begins, self._plan_is_exact = len(self.moves), is_exact

    @property
    def _is_on_plan(self) -> bool:
        moves = self.moves
        return (
            self._plan_begins <= len(moves) < len(self._plan) and self._plan[: len(moves)] == moves
        )

    def _exact_rest(self, progress: ProgressOption = False) -> str | None:
        moves = self.moves
        if self.lost or self.solved:
            return None if self.lost else moves[:0]
        # Each ending of the smallest shortest string is the smallest shortest from where it begins.
        if self._is_on_plan and self._plan_is_exact:
            return self._plan[len(moves) :]
        if moves not in self._answers:
            try:
                self._answers[moves] = self._search(self._options, progress)
            except LimitExceeded as error:
                self._answers[moves] = error.with_traceback(None)
        if isinstance(answer := self._answers[moves], LimitExceeded):
            raise answer
        if answer is not None:
            self._follow(answer, is_exact=True)
        return answer

    def _search(self, options: Options, progress: ProgressOption) -> str | None:
        return Analysis(self.puzzle, options, progress)._moves_from(self._course.stand.cells)

    def save(self, path: str | os.PathLike[str], *, theme: str = "dark") -> None:
        """Write a page that plays by itself (``.html``), or a picture of the keys so far.

        The ``theme`` ``"light"`` has a white ground.
        """
        from .._base.files import write_whole
        from .._render.saving import is_page, theme_named
        from .page import game_page, table_of

        if not is_page(path):
            return super().save(path, theme=theme)
        puzzle = self.puzzle
        scene = puzzle._scene()._replace(theme=theme_named(theme))
        table = table_of(puzzle, scene)  # This refuses a large puzzle before any search.
        answer: tuple[Keys | None, bool] = None, False
        with suppress(LimitExceeded):
            answer = Game(puzzle, timeout=self._options.timeout or None)._rest()
        write_whole(path, [game_page(puzzle, scene, table, self._course.keys, answer).encode()])

    # What follows is for the front ends.

    def _play(self, key: str) -> None:
        if not self.solved:  # A key that is held down must not spoil a win.
            self.press([key])

    def _restart(self) -> None:
        if self._course.keys:
            self._restarts.append(list(self._course.keys))
            self._course.cut(0)
            self._tell_watchers()

    def _find_fewest(self, progress: ProgressOption = False) -> None:
        """Look for the length of the answer from the start, which the status then tells."""
        with suppress(LimitExceeded):
            self._fewest = Analysis(self.puzzle, self._options, progress).steps

    def _replay(self) -> Replay:
        return Replay(self.puzzle, self.moves)

    def _status_line(self) -> str:
        if self.lost:
            return f"Lost: {cause_of_loss(self._replay())}. Undo to go on."
        if self._restarts and not self._course.keys:
            return f"{words.status(0, self.solved, self._fewest)} Undo takes back the restart."
        return words.status(len(self._course.keys), self.solved, self._fewest)

    def _hint(self, progress: ProgressOption = False) -> tuple[str, str | None]:
        """The words of a hint, and its key."""
        try:
            rest, is_exact = self._rest(progress)
        except LimitExceeded:
            return "Hint: no string was found in time.", None
        line = f"Hint: {words.hint(rest, is_exact, words.arrows(self.puzzle._keys))}."
        return line, rest[0] if rest else None

    def _scene(self) -> "Scene":
        caption = f"{counted(len(self.moves), 'key')} played"
        return self._replay()._scene()._replace(caption=caption)

    @cached_property
    def _notebook(self) -> "Notebook":
        from .widget import Notebook

        return Notebook(self)

    def _repr_mimebundle_(self, **_options: Any) -> Any:
        return self._notebook.bundle()

    def _ipython_display_(self) -> None:
        """IPython prefers this, and only so does the output get a name by which it can change."""
        self._notebook.display()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.puzzle,), (self.moves, self._options.timeout or None)

    def __setstate__(self, state: tuple[str, float | None]) -> None:
        self._options = Options.checked(timeout=state[1])
        self.press(state[0])

    def __repr__(self) -> str:
        state = "solved" if self.solved else "not solved"
        if self.lost:
            state = "lost"
        return f"<Game: {counted(len(self.moves), 'key')} played, {state}>"
