"""What became of one puzzle of many, and its flat record."""

from functools import partial
from typing import Any, TypeAlias

from .._base.errors import LimitExceeded, PuzzleError, counted
from .._base.public_name import public
from .._base.version import __version__
from .._model.base import BasePuzzle
from .._model.keys import Keys, keys_text
from .._native.helpers import marked_grids
from .._native.outcome import SOLVED, UNSOLVABLE, Outcome
from .._native.search import Options, limit_error
from .._solving.solution import Stats, best_solution, replayed_solution, solution_of, stats_of
from .record_fields import FIELDS, VERSION, key_from_fields

_BLANK = dict.fromkeys(FIELDS[VERSION]) | {"penguins_record": VERSION, "version": __version__}
_STATE = ("index", "puzzle", "status", "steps", "moves", "error")
_BOUND = Outcome._fields.index("lower_bound")

# An item of the input is a puzzle, or the reason why it is none.
Item: TypeAlias = BasePuzzle | PuzzleError


@public
class Result:
    """What became of the puzzle at place ``index`` of the input of `solve_many`.

    ``status`` is ``"solved"``, ``"approximate"``, ``"unsolvable"``, ``"limit"`` or ``"invalid"``.
    Only the first two have ``steps``, ``moves`` and a ``solution``, and in the second that length
    is not proved. The last two have an ``error``, and an invalid item has no ``puzzle``. No string
    is shorter than ``lower_bound``, which an unsolvable or invalid item lacks.
    """

    # One thread makes the results of all workers, so the stats and the solution are made on use.
    __slots__ = {
        "index": "Its place in the input, from 0.",
        "puzzle": "The `Puzzle` or `AutomataPuzzle`, or ``None`` if the item was invalid.",
        "status": "One word for the outcome: see the class.",
        "steps": "The number of keys, or ``None``.",
        "moves": "The keys to press, or ``None``.",
        "lower_bound": "No string is shorter than this.",
        "error": "The `LimitExceeded` or `PuzzleError`, or ``None``.",
    } | dict.fromkeys(("_settings", "_figures", "_solution"))
    index: int
    puzzle: Any  # A `Puzzle` or an `AutomataPuzzle`.
    status: str
    steps: int | None
    moves: Keys | None
    lower_bound: int | None
    error: PuzzleError | LimitExceeded | None
    _settings: dict[str, Any]  # What was asked for, as a record has it.
    _figures: Any  # The core's outcome, or the stats that were taken from it.
    _solution: Any

    def __init__(
        self, index: int, item: Item, outcome: Any, options: Options, settings: dict[str, Any]
    ) -> None:
        """Private. ``outcome`` is what the core found under ``options``, if the item is valid."""
        self.index, self._figures, self._settings = index, outcome, settings
        self.steps = self.moves = self.lower_bound = self.error = self._solution = None
        if isinstance(item, PuzzleError):
            self.puzzle, self.status, self.error = None, "invalid", item
        elif outcome[0] == SOLVED:
            self.steps, self.moves = outcome[1][0], item._from_core(outcome[1][1])
            self.puzzle, self.lower_bound = item, outcome[_BOUND]
            self.status = "solved" if self.lower_bound == self.steps else "approximate"
        elif outcome[0] == UNSOLVABLE:
            self.puzzle, self.status = item, "unsolvable"
        else:
            self.puzzle, self.status, self.lower_bound = item, "limit", outcome[_BOUND]
            best_of = partial(best_solution, item, None)
            self.error = limit_error(Outcome._make(outcome), options, best_of)
            self.error.add_note(f"This is puzzle {index} of the input: {item!r}")

    @property
    def stats(self) -> Stats | None:
        """The work that the search did, whether or not it found a solution."""
        figures = self._figures
        return None if figures is None else stats_of(figures)

    @property
    def solution(self) -> Any:
        """What `solve` would return."""
        if self._solution is None and self.moves is not None:
            puzzle, figures = self.puzzle, self._figures
            # A pickle does not keep the trails, and automata leave none.
            if type(figures) is Stats or not puzzle._has_mazes:
                self._solution = replayed_solution(puzzle, puzzle._to_core(self.moves), figures)
            else:
                grids = marked_grids(puzzle._task, figures[1][2])
                self._solution = solution_of((self.steps, self.moves, grids), figures, puzzle)
            if self.status == "approximate":
                self._solution.lower_bound = self.lower_bound or 0
        return self._solution

    def record(self) -> dict[str, Any]:
        """A flat dict of plain values, with the same keys for every result.

        ``index`` is the puzzle's number in its series or its file, where it has one.
        """
        return self._record({})

    def _record(self, tags: dict[str, Any]) -> dict[str, Any]:
        """The record with these checked tags, which count for its key."""
        source, index = (self.puzzle and self.puzzle._origin) or ({}, self.index)
        record: dict[str, Any] = _BLANK | self._settings | source
        moves = None if self.moves is None else keys_text(self.moves)
        record.update(index=index, status=self.status, steps=self.steps, moves=moves)
        if (puzzle := self.puzzle) is not None:
            record["id"], record["name"] = puzzle.id, puzzle.name or None
            record["height"], record["width"] = puzzle._shape
        if stats := self.stats:
            record["states"], record["seconds"] = stats.states, round(stats.seconds * 1e9) / 1e9
        if self.error:
            record["error"] = str(self.error)
        record["lower_bound"] = self.lower_bound
        record["penguins_key"] = key_from_fields(record, tags)
        return record | tags

    def _value(self) -> tuple[Any, ...]:
        return self.index, self.puzzle, self.status, self.moves

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, Result) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __getstate__(self) -> dict[str, Any]:
        state = {name: getattr(self, name) for name in (*_STATE, "stats", "lower_bound")}
        return state | {"asked": self._settings, "origin": self.puzzle and self.puzzle._origin}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name in _STATE:
            setattr(self, name, state[name])
        self.lower_bound = state.get("lower_bound", getattr(self.error, "lower_bound", self.steps))
        # Before release 1.2, it was having an effort, even of None, that meant approximate.
        self._settings = {"effort": None, "approximate": "effort" in state["asked"]} | state[
            "asked"
        ]
        self._figures, self._solution = state["stats"], None
        if self.puzzle is not None and state["origin"]:
            self.puzzle = self.puzzle._with_origin(state["origin"])

    def __repr__(self) -> str:
        steps = "" if self.steps is None else f" in {counted(self.steps, 'step')}"
        return f"<Result {self.index}: {self.status}{steps}>"
