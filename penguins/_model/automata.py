"""A puzzle made of automata."""

from array import array
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

from .._base.errors import PuzzleError, brief, choice, counted
from .._base.public_name import public
from .._native.alphabet import FINISH
from .._native.task import AutomataTask, packed
from .automaton import Automaton
from .base import BasePuzzle, check_walkers, checked_name, listed
from .identity import automata_id
from .keys import Keys, checked_keys, joined
from .types import Finish

if TYPE_CHECKING:
    from .._render.scene import Scene

# What the keys are called where only their number is known.
_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+/"


@public
class AutomataPuzzle(BasePuzzle):
    """Several ``automata`` that obey the same keys. Whatever takes a `Puzzle` takes this too.

    ``keys`` has a character or a word for each column of the tables, and its order breaks ties.
    With ``finish="meet"`` all walkers must be in one state, and the goals are not looked at. That
    and ``"cover"`` need equal tables. ``name`` is a label, and no part of the value.

    >>> AutomataPuzzle([Automaton([[1, 0], [0, 0]], start=range(2))], "ab", finish="meet")
    <AutomataPuzzle: 1 automaton, keys 'ab', finish='meet'>
    """

    __slots__ = ("_automata", "_key_names")
    _task: AutomataTask
    _has_mazes = False
    _MEMBERS = "automata"
    _MEETING = "into one state"
    _FALL = "table"

    def __init__(
        self,
        automata: Iterable[Automaton],
        keys: Sequence[str],
        finish: Finish = "goals",
        *,
        name: str = "",
    ) -> None:
        self._key_names = checked_keys(keys)
        self._finish = choice(finish, FINISH, "finish")
        self._name, self._origin = checked_name(name), None
        self._automata = _checked_automata(automata, self._key_names)
        _check_finish(self._automata, finish)
        shared: dict[bytes, bytes] = {}  # The core knows equal tables by their being one object.
        tables = tuple(
            table._replace(
                next=shared.setdefault(table.next, table.next),
                goals=shared.setdefault(table.goals, table.goals),
            )
            for table in (member._table for member in self._automata)
        )
        self._task = AutomataTask(tables, len(self._key_names), FINISH.index(finish))

    @classmethod
    def _reset(cls, entries: Sequence[int], key_count: int, name: str = "") -> Self:
        """The search for a reset word of a table that is known to be valid."""
        size = len(entries) // key_count
        crowd = Automaton._of_entries(array("i", entries).tobytes(), size, range(size))
        return cls([crowd], _LETTERS[:key_count], "meet", name=name)

    @property
    def automata(self) -> tuple[Automaton, ...]:
        """The members, each an `Automaton`."""
        return self._automata

    @property
    def keys(self) -> Keys:
        """A string, or a tuple if any key is longer than one character."""
        return self._key_names

    @property
    def id(self) -> str:
        """A digest that is equal for equal puzzles, in every release."""
        return automata_id(self._task, self._key_names)

    @property
    def _members(self) -> tuple[Automaton, ...]:
        return self._automata

    @property
    def _keys(self) -> Keys:
        return self._key_names

    @property
    def _shape(self) -> tuple[int, int]:
        return len(self._automata[0].states), len(self._key_names)

    @property
    def _weight(self) -> int:
        return sum(len(table.next) + len(table.starts) for table in self._task.tables)

    def _member_name(self, index: int) -> str:
        return f"automaton {index}"

    # The core knows these keys by their numbers, as the characters from U+0000 on.

    def _to_core(self, moves: Keys) -> str:
        numbers = {key: chr(number) for number, key in enumerate(self._key_names)}
        return "".join(map(numbers.__getitem__, moves))

    def _from_core(self, pressed: str) -> Keys:
        return joined(self._key_names, map(self._key_names.__getitem__, pressed.encode()))

    def _task_at(self, cells: Iterable[Sequence[int]]) -> AutomataTask:
        tables = tuple(
            table._replace(starts=packed(own)) if table.starts else table._replace(start=own[0])
            for table, own in zip(self._task.tables, cells, strict=True)
        )
        return self._task._replace(tables=tables)

    def _task_alone(self, index: int, cells: bytes, goals: Sequence[int]) -> AutomataTask:
        table = self._task.tables[index]
        flags = bytearray(table.goals)
        for goal in goals:
            flags[goal] = 1
        return self._task._replace(tables=(table._replace(starts=cells, goals=bytes(flags)),))

    def _with_keys_reversed(self) -> Self:
        count, tables = len(self._key_names), self._task.tables
        reversals = {own: _columns_reversed(own, count) for own in {t.next for t in tables}}
        automata = (
            Automaton._of_entries(reversals[table.next], len(own.states), own.start, own.goals)
            for table, own in zip(tables, self._automata, strict=True)
        )
        return type(self)(automata, self._key_names[::-1], self._finish)

    def _marked_boards(self, visited: Iterable[Iterable[int]]) -> tuple[list[str], ...]:
        placings = [member._placing for member in self._automata]
        if not any(placings):
            return ()
        pairs = zip(placings, visited, strict=True)
        return tuple(placing.marked(cells) if placing else [] for placing, cells in pairs)

    def _scene_after(self, moves: Keys, *, own_boards: bool = False) -> "Scene":
        from .automata_staging import scene_of

        return scene_of(self, self._automata, moves, own_boards)._replace(caption=self._census)

    def _value(self) -> tuple[Any, ...]:
        return self._automata, self._key_names, self._finish

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._value(), self._name or None

    def __setstate__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        name = f" {brief(self._name)}" if self._name else ""
        finish = "" if self._finish == "goals" else f", finish={self._finish!r}"
        return f"<AutomataPuzzle{name}: {self._census}, keys {self._key_names!r}{finish}>"

    @property
    def _census(self) -> str:
        count = len(self._automata)
        return "1 automaton" if count == 1 else f"{count} automata"


def _checked_automata(automata: Iterable[object], keys: Keys) -> tuple[Automaton, ...]:
    if not hasattr(automata, "__iter__"):
        raise PuzzleError(f"automata must be a list of Automaton, not {brief(automata)}")
    members = []
    for index, member in enumerate(listed(automata, "automata")):
        if not isinstance(member, Automaton):
            raise PuzzleError(f"automaton {index} must be an Automaton, not {brief(member)}")
        if member._keys not in (None, keys):
            raise PuzzleError(
                f"automaton {index} was made for the keys {member._keys!r}, in that order, "
                f"but the puzzle has {keys!r}"
            )
        if member._key_count != len(keys):
            raise PuzzleError(
                f"automaton {index} has a table for {counted(member._key_count, 'key')}, "
                f"but there {'is' if len(keys) == 1 else 'are'} {counted(len(keys), 'key')}"
            )
        members.append(member)
    if not members:
        raise PuzzleError("there must be at least one automaton")
    check_walkers(sum(len(member._start_cells) for member in members))
    return tuple(members)


def _check_finish(automata: Sequence[Automaton], finish: str) -> None:
    if finish == "goals":
        if not any(member._has_goals for member in automata):
            raise PuzzleError(
                'no automaton has goals: give them, or ask for finish="meet" to bring all '
                "walkers into one state"
            )
        return
    first = automata[0]
    for index, member in enumerate(automata):
        if member._table.next != first._table.next:
            fault = f"tables, but that of automaton {index} differs from that"
        elif member.states != first.states and [*member.states] != [*first.states]:
            fault = f"states, but those of automaton {index} differ from those"
        else:
            continue
        advice = ""
        if member._keys or first._keys:
            advice = ". For walkers under one rule, make one automaton with all of them as starts"
        raise PuzzleError(f"finish={finish!r} needs equal {fault} of automaton 0{advice}")


def _columns_reversed(entries: bytes, key_count: int) -> bytes:
    old, new = array("i", entries), array("i", entries)
    for key in range(key_count):
        new[key::key_count] = old[key_count - 1 - key :: key_count]
    return new.tobytes()
