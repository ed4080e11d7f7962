"""Writing our own JSON form, with a line for each row and each member."""

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .._base.errors import ErrorsAt, PuzzleError
from .._model.base import BasePuzzle
from .._model.crowd import Crowd
from .._model.maze import Maze
from .._model.penguin import Penguin
from .._model.puzzle import Puzzle
from .json_values import check_limits

if TYPE_CHECKING:
    from .._model.automaton import Automaton

VERSION = 3


class _Block(NamedTuple):
    """A list or object whose items each get a line. `json.dumps` would give each number one."""

    opening: str
    items: Iterable["str | _Block"]
    closing: str = "]"


def write(puzzle: BasePuzzle, number: int | None) -> str:
    return json_text(puzzle, one_line=number is not None) + "\n"


def write_line(puzzle: BasePuzzle, _number: int | None) -> str:
    return json_text(puzzle, one_line=True) + "\n"


def json_text(puzzle: Any, one_line: bool = False) -> str:
    def text_of(item: str | _Block) -> str:
        if isinstance(item, str):
            return item
        if one_line:
            return item.opening + ", ".join(map(text_of, item.items)) + item.closing
        body = ",\n".join(map(text_of, item.items)).replace("\n", "\n  ")
        return f"{item.opening}\n  {body}\n{item.closing}"

    head = _pairs(version=VERSION, name=puzzle.name, finish=puzzle.finish)
    if puzzle._has_mazes:
        return text_of(_Block("{", head + _penguins(puzzle), "}"))
    text = text_of(_Block("{", head + _automata(puzzle.automata, puzzle.keys), "}"))
    with ErrorsAt("the JSON of these states could not be read back"):
        check_limits(f"[{text}]")
    return text


def _dumps(value: Any) -> str:
    """Escapes only if it must: half a surrogate pair has no UTF-8, and readers drop a U+FEFF."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def _pairs(**fields: Any) -> list[str | _Block]:
    return [f'"{key}": {_dumps(value)}' for key, value in fields.items()]


def _penguins(puzzle: Puzzle) -> list[str | _Block]:
    mazes = dict.fromkeys(member.maze for member in puzzle.penguins)
    numbers = {maze: number for number, maze in enumerate(mazes)}
    members = (json.dumps(_member(member, numbers[member.maze])) for member in puzzle.penguins)
    return [
        *_pairs(solid=puzzle.solid, order=puzzle.order),
        _Block('"mazes": [', map(_maze, mazes)),
        _Block('"penguins": [', members),
    ]


def _maze(maze: Maze) -> _Block:
    items = [_Block('"rows": [', [f'"{row}"' for row in maze.rows])]
    if lines := [json.dumps(row)[1:-1] for row in maze._fences_by_row() if row]:
        items.append(_Block('"fences": [', lines))
    return _Block("{", items, "}")


def _member(member: Penguin | Crowd, maze: int) -> dict[str, Any]:
    places: dict[str, Any]
    if isinstance(member, Crowd):
        places = dict(zip(("starts", "goals"), member._listed(), strict=True))
    else:
        places = {"start": member.start, "goal": member.goal}
    return {"maze": maze, **places, "controls": member.controls, "at_goal": member.at_goal}


def _automata(automata: Sequence["Automaton"], keys: Any) -> list[str | _Block]:
    numbers: dict[Any, int] = {}
    tables: list[_Block] = []
    members = []
    for automaton in automata:
        likeness = automaton._table.next, automaton.states, automaton._placing
        number = numbers.setdefault(likeness, len(tables))
        if number == len(tables):
            tables.append(_table(automaton))
        member: dict[str, Any] = {"table": number}
        if automaton._is_crowd:
            starts = automaton._start_cells
            member["starts"] = list(starts) if len(starts) < len(automaton.states) else None
        else:
            member["start"] = automaton.start
        member["goals"] = automaton._goal_cells if automaton._has_goals else None
        members.append(json.dumps(member))
    return [*_pairs(keys=keys), _Block('"tables": [', tables), _Block('"automata": [', members)]


def _table(automaton: "Automaton") -> _Block:
    items = _pairs(next=automaton.table)
    if not isinstance(automaton.states, range) and (states := _plain(automaton.states)):
        items += _pairs(states=states)
    if placing := automaton._placing:
        items.append(_Block('"board": [', map(_dumps, placing.rows)))
        items += _pairs(places=[cells if cells[1:] else cells[0] for cells in placing.places])
    return _Block("{", items, "}")


def _plain(states: Sequence[Any]) -> list[Any] | None:
    """The states as lists, strings, numbers and the like, or ``None`` if any is something else."""

    def refuse(_value: object) -> None:
        raise TypeError

    def from_numpy(value: Any) -> Any:
        return value.item() if hasattr(value, "dtype") else refuse(value)

    try:
        return list(json.loads(json.dumps(states, default=from_numpy), object_hook=refuse))
    except TypeError:
        return None
    except (ValueError, RecursionError):
        raise PuzzleError(
            "a state is past the limits of JSON, by its digits or its depth"
        ) from None
