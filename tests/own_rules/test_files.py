"""Automata in JSON and in the text of reset-word programs."""

import json
import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

import penguins
from own_rules.samples import HANDSHAKE, RESET, box_puzzle, door_puzzle
from penguins import AutomataPuzzle, Automaton, PuzzleError, dumps, loads, loads_all, solve

STORED = Path(__file__).parents[1] / "fixtures" / "puzzles-v3.jsonl"
SAMPLES = [HANDSHAKE, RESET, door_puzzle(), box_puzzle()]

texts = st.text(st.characters(), max_size=4)
plain = st.none() | st.booleans() | st.integers(-(2**200), 2**200) | st.floats(allow_nan=False)
states = st.recursive(
    plain | texts, lambda parts: st.lists(parts, max_size=3).map(tuple), max_leaves=6
)


def ring(names, **more):
    after = dict(zip(names, [*names[1:], names[0]], strict=True))
    automaton = Automaton.from_rule(
        lambda state, key: after[state], "a", start=names[0], goals=[], **more
    )
    return AutomataPuzzle([automaton], "a")


def shown(puzzle):
    """All that is kept beside the value."""
    return puzzle.name, [(a.states, a.board, a._placing, a._keys) for a in puzzle.automata]


@pytest.mark.parametrize("format", ["json", "jsonl"])
@pytest.mark.parametrize("puzzle", SAMPLES, ids=repr)
def test_json_keeps_states_boards_and_places(puzzle, format):
    copy = loads(dumps(puzzle, format=format))
    assert (copy, copy.id, shown(copy)) == (puzzle, puzzle.id, shown(puzzle))


def test_version_3_stays_as_it_was():
    assert [(p, shown(p)) for p in penguins.load_all(STORED)] == [(p, shown(p)) for p in SAMPLES]


@given(strategies.automata_crowds())
def test_any_tables_read_back(puzzle):
    assert loads(dumps(puzzle)) == puzzle


@given(st.lists(states.filter(lambda state: state is not None), min_size=1, unique=True), texts)
def test_any_plain_states_and_any_board_read_back(names, row):
    puzzle = ring(names, board=[f".{row}."], place=lambda state: (0, 0))
    assert shown(loads(dumps(puzzle).encode())) == shown(puzzle)


def test_other_states_become_numbers_and_too_deep_ones_are_refused():
    assert loads(dumps(ring([(np.int8(1), np.True_), np.float32(0.5)]))).automata[0].states == (
        (1, True),
        0.5,
    )
    assert loads(dumps(ring([frozenset("a"), "b"]))).automata[0].states == range(2)
    deep = ()
    for _ in range(20):
        deep = (deep,)
    for state in (deep, 10**700, 10**5000):
        with pytest.raises(PuzzleError, match="past the limit"):
            dumps(ring([state]))


def test_a_table_is_written_once_for_all_who_share_it():
    automata = [Automaton([[1], [0]], start, [0]) for start in (0, 1, [0, 1])]
    assert len(json.loads(dumps(AutomataPuzzle(automata, "a")))["tables"]) == 1


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"keys": "DLRU"', '"keys": 4', "keys must be"),
        ('"keys": "DLRU"', '"keys": "DLR"', "a table for 4 keys, but there are 3"),
        ('"keys"', '"order"', "unknown field 'order'"),
        ('"next": [[0,', '"next": [[99,', r"tables\[0\]: table\[0\]\[0\] is 99"),
        ('"next": [[0,', '"next": [[true,', "is True"),
        ('"states": [', '"states": [7, ', "states has 14 items, but next has 13 rows"),
        ("[[0, 1], false]", "[[0, 0], false]", "states must differ"),
        ("[[0, 1], false]", "null", "none may be null"),
        ("[[0, 1], false]", "{}", "can hold no object"),
        ('"#.+."', '"#.+"', "strings of one length"),
        ('"places": [[0, 0]', '"places": [[0, 4]', "off the board"),
        ('"places"', '"place"', "unknown field 'place'"),
        ('"table": 0', '"table": 1', r"automata\[0\]: table must be a number from 0 to 0"),
        ('"start": 0', '"start": [0]', "start must be the number of a state"),
        ('"start": 0', '"starts": []', "at least one start"),
        ('"goals": [', '"goals": [99, ', "a goal is 99"),
        ("[[0, 1], false]", "[" * 20, "nesting is past the limit"),
    ],
)
def test_damaged_json_names_its_key(old, new, words):
    with pytest.raises(PuzzleError, match=words):
        loads(dumps(door_puzzle()).replace(old, new, 1))


def test_a_short_text_cannot_ask_for_endless_memory(monkeypatch):
    monkeypatch.setattr("penguins._formats.json_automata.MAX_STATES_IN_ALL", 20)
    with pytest.raises(PuzzleError, match="past the limit of 20 states"):
        loads(dumps(AutomataPuzzle(RESET.automata * 6, "ab", "meet")))


def test_the_reset_format(tmp_path):
    assert dumps(RESET, format="reset") == "2 4\n1 1 2 1 3 2 0 3\n"
    for text in ("2 4\n1 1\n2 1\n\n3 2\n0 3", "2 4 1 1 2 1 3 2 0 3\r\n"):
        assert solve(loads(text, format="reset")) == (9, "baaabaaab")
    several = list(penguins.generate("automaton", 3, seed=1, size=5, keys=64))
    penguins.dump_all(several, tmp_path / "three", format="reset")
    assert penguins.load_all(tmp_path / "three", format="reset") == several
    with pytest.raises(PuzzleError):
        penguins.load_all(tmp_path / "three")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\n2\n0 0", "line 2: expected the number of keys"),
        ("65 1", "line 1: expected the number of keys, from 1 to 64"),
        ("1 99999999\n0", "line 1: expected the number of keys"),
        ("2 2\n0 1\n1 2", "line 3: '2' is none of the states, which are 0 to 1"),
        ("2 2\n0 -1\n1 1", "line 2: '-1' is none"),
        ("2 2\n0 1\n1", "line 3: the text ends after 3 numbers"),
        ("2 2\n0 1 1 0 1", "line 2 ends with number 5, but the table that begins at line 1 has 4"),
        ("2 3\n0 1 1 0 2\n2 2\n0 1 1 0", "line 3 ends with number 7"),
    ],
)
def test_a_bad_table_is_refused_by_line(text, words):
    with pytest.raises(PuzzleError, match=words):
        loads_all(text, format="reset")


@pytest.mark.parametrize(
    ("puzzle", "format", "words"),
    [
        (HANDSHAKE, "reset", "does not start in every state"),
        (AutomataPuzzle([Automaton([[None]], [0])], "a", "meet"), "reset", "loses"),
        (penguins.Puzzle.mirrored(["."], ["."]), "reset", "not one automaton"),
        (RESET, "contest", "automata"),
    ],
)
def test_a_format_refuses_what_it_cannot_express(puzzle, format, words):
    with pytest.raises(PuzzleError, match=words):
        dumps(puzzle, format=format)


def test_any_value_in_any_place_gives_a_puzzle_or_a_puzzle_error():
    rng = random.Random(1)
    values = [None, True, -1, 0, 3, 0.5, "", "ab", [], [0], [[0, 0]], [[]], [None], {}, {"a": 0}]
    for _ in range(1500):
        form = holder = json.loads(dumps(rng.choice(SAMPLES)))
        key = rng.choice([*form, "tables", "tables", "automata"])
        while isinstance(inner := holder[key], list | dict) and inner and rng.random() < 0.85:
            holder, key = inner, rng.choice(range(len(inner)) if type(inner) is list else [*inner])
        holder[key] = rng.choice(values)
        with suppress(PuzzleError):
            puzzle = loads(json.dumps(form))
            assert loads(dumps(puzzle)) == puzzle
