"""Reading automata from JSON. Several automata may share one table, as penguins share a maze."""

from typing import Any

from .._base.errors import ErrorsAt, PuzzleError, brief, counted
from .._model.automata import AutomataPuzzle
from .._model.automaton import Automaton
from .._model.base import check_walkers
from .._model.keys import Keys, checked_keys
from .._model.placing import board_rows, placing_of
from .._native.alphabet import MAX_MEMBERS
from .json_values import fields_of, has_key, index_into, list_of

# Each automaton takes a byte for each state of its table, however short its text is.
MAX_STATES_IN_ALL = 1 << 30


def automata_puzzle(value: Any) -> AutomataPuzzle:
    fields = fields_of(value, ("version", "keys", "tables", "automata"), ("name", "finish"))
    keys = checked_keys(fields["keys"])
    tables, automata = [], []
    for index, item in enumerate(list_of(fields["tables"], "tables", MAX_MEMBERS)):
        with ErrorsAt(f"tables[{index}]"):
            tables.append(_table(item, keys))
    walkers = states = 0
    for index, item in enumerate(list_of(fields["automata"], "automata", MAX_MEMBERS)):
        with ErrorsAt(f"automata[{index}]"):
            automata.append(_automaton(item, tables))
        walkers += len(automata[-1]._start_cells)
        states += len(automata[-1].states)
        check_walkers(walkers)
        if states > MAX_STATES_IN_ALL:
            raise PuzzleError(f"the automata are past the limit of {MAX_STATES_IN_ALL:,} states")
    return AutomataPuzzle(
        automata, keys, fields.get("finish", "goals"), name=fields.get("name", "")
    )


def _table(value: Any, keys: Keys) -> Automaton:
    """An automaton that has all of a table but its own start and goals."""
    fields = fields_of(value, ("next",), ("states", "board", "places"))
    table = Automaton(list_of(fields["next"], "next"), 0)
    size = len(table.states)
    if "states" in fields:
        table._states, table._keys = _state(_for_each_state(fields, "states", size)), keys
        if len({*table.states} - {None}) < size:
            raise PuzzleError("states must differ from one another, and none may be null")
    if ("board" in fields) != ("places" in fields):
        raise PuzzleError("board and places go together")
    if "board" in fields:
        rows = list_of(fields["board"], "board")
        if {*map(type, rows)} != {str} or len({*map(len, rows)}) > 1:
            raise PuzzleError(f"board must be strings of one length, not {brief(rows)}")
        places = _for_each_state(fields, "places", size)
        table._placing = placing_of(board_rows(rows), table.states, _state(places))
    return table


def _for_each_state(fields: dict[str, Any], key: str, size: int) -> list[Any]:
    if len(items := list_of(fields[key], key)) != size:
        found, rows = counted(len(items), "item", ","), counted(size, "row", ",")
        raise PuzzleError(f"{key} has {found}, but next has {rows}")
    return items


def _state(value: Any) -> Any:
    """With tuples for its lists."""
    if type(value) is list:
        return tuple(map(_state, value))
    if isinstance(value, list):
        raise PuzzleError("a state or a place can hold no object")
    return value


def _automaton(value: Any, tables: list[Automaton]) -> Automaton:
    key = "starts" if has_key(value, "starts") else "start"
    fields = fields_of(value, ("table", key), ("goals",))
    table = index_into(tables, fields["table"], "table")
    start, goals = fields[key], fields.get("goals")
    size = len(table.states)
    if key == "starts":
        start = range(size) if start is None else list_of(start, key)
    elif type(start) is not int:
        raise PuzzleError(f"start must be the number of a state, not {brief(start)}")
    goals = None if goals is None else list_of(goals, "goals")
    automaton = Automaton._of_entries(table._table.next, size, start, goals)
    automaton._states, automaton._keys = table._states, table._keys
    automaton._placing = table._placing
    return automaton
