"""The private extension, called directly and wrongly. It raises, and leaks nothing."""

import ctypes
import gc
import itertools
import random
import sys
from array import array
from concurrent import futures
from contextlib import suppress

import pytest
from fuzz import binding

import penguins
from penguins import ENGINES, _core
from penguins._native.outcome import DISTANCES, FAR, OUT_OF_MEMORY, REJECTED, SOLO, SOLVED, TRAILS
from penguins._native.task import Rules, Table, Task, Walker, packed

ROWS = ("..O", ".#.", "...")
WALKER = Walker((2, 0), (0, 0), "DLRU", 0, bytes(9), first=(2, 2))
AUTOMATON = Table(array("i", [1, -1, 1, 1]).tobytes(), 0, b"\0\1")
AUTOMATA = ((AUTOMATON, AUTOMATON), 2, 0)
OPTIONS = {"question": 0, "engine": 0, "timeout": 0.0, "memory": 0, "threads": 0}
OPTIONS |= {"report": None, "tuning": 0}
DRAWING = (0, 4, 5, 1 << 30, 3, 7, 0)


def task(rows=ROWS, finish=0, solid=False, **changes):
    walkers = (WALKER._replace(first=(2, 1)), WALKER._replace(**changes))
    return Task((ROWS, rows), Rules("DLRU", finish, solid, walkers))


def search(*tasks, **options):
    return _core.search(tasks, *(OPTIONS | options).values())


def swapped(items, index, item):
    return (*items[:index], item, *items[index + 1 :])


def spoiled(value):
    """Each copy that has one part, at any depth, replaced by junk, dropped or doubled."""
    yield from binding.JUNK
    if isinstance(value, tuple | str | bytes):
        yield from (value[1:], value + value[-1:])
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from (swapped(value, index, other) for other in spoiled(item))


MALFORMED = [
    *(
        task(**{name: place})
        for name in ("start", "goal", "first")
        for number in (3, -4, 2**32, 0.0)
        for place in ((number, 0), (0, number), number)
    ),
    *(task(directions=keys) for keys in ("DLR", "DLRX", "DLR\0", b"DLRU")),
    *(task(fences=fences) for fences in (bytes(8), bytes(10), bytearray(9))),
    task(at_goal=5),
    task(finish=3),
    task()._replace(grids=(ROWS,)),
    ((), ("DLRU", 0, False, ())),
    ((ROWS,) * (2**20 + 1), ("DLRU", 0, False, (WALKER,) * (2**20 + 1))),
    *(task(**{name: cells}) for name in ("firsts", "goals") for cells in (bytes(3), None)),
    (*AUTOMATA[:2], 3),
    *((AUTOMATA[0], keys, 0) for keys in (0, 1, 3, 65)),
    *(((swapped(AUTOMATON, 1, start),), 2, 0) for start in (-1, 2)),
    (((b"", 0, b"", b""),), 2, 0),
    None,
]
INVALID = [
    *(task(rows) for rows in ((), ("",), "...", ("...", "..", "..."), ("...", b"...", "..."))),
    *(task(("...", row, "...")) for row in (".?.", ".\0.", "\u00e9.", ".\ud800.")),
    task(("." * 4097,) * 4096),
    task(start=(1, 1)),
    task(directions="DDRU"),
    task(first=(0, 2)),
    task(("...",) * 3, solid=True),
    ((swapped(AUTOMATON, 0, array("i", [2, 0, 0, 0]).tobytes()),), 2, 0),
    *(
        task(**{name: packed(cells)})
        for name in ("firsts", "goals")
        for cells in ([9], [4], [1, 0], [0, 0])
    ),
    *(((AUTOMATON._replace(starts=packed(states)),), 2, 0) for states in ([2], [1, 0])),
    ((AUTOMATON, swapped(AUTOMATON, 0, bytes(16))), 2, 2),
]


def test_the_calls_that_are_spoiled_below_are_sound():
    assert [outcome[0] for outcome in search(task(), AUTOMATA)] == [SOLVED, SOLVED]
    assert _core.replay(task(), search(task())[0][1][1])[0] == SOLVED
    assert [len(rows) for rows in _core.draw(*DRAWING)] == [4, 4]


@pytest.mark.parametrize("bad", MALFORMED)
def test_a_malformed_task_raises(bad):
    with pytest.raises(ValueError, match="malformed task"):
        search(task(), bad)
    with pytest.raises(ValueError, match="malformed task"):
        _core.replay(bad, "U")


@pytest.mark.parametrize("bad", INVALID)
def test_an_invalid_puzzle_is_rejected_alone(bad):
    for question in range(SOLO + 1):
        outcomes = search(bad, task(), question=question)
        assert [outcome[0] for outcome in outcomes] == [REJECTED, SOLVED]
    assert _core.replay(bad, "U")[0] == _core.survey(bad, 9, False, 0, 0, None)[0] == REJECTED


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *itertools.product(["question", "engine", "memory", "threads", "tuning"], [-1, 2**64, "1"]),
        *{
            "question": TRAILS + 1,
            "engine": len(ENGINES),
            "threads": 65,
        }.items(),
        *[("tuning", wrong) for wrong in ({"no_such": 1}, {"avx2": -1}, {"avx2": "1"})],
        ("timeout", None),
    ],
)
def test_a_wrong_option_raises(name, value):
    with pytest.raises(binding.REFUSALS):
        search(task(), **{name: value})


@pytest.mark.parametrize("moves", ["u", "U\0", "\u00e9"])
def test_wrong_keys_are_rejected(moves):
    assert _core.replay(task(), moves)[0] == REJECTED


def test_a_tuple_of_the_caller_stays_with_the_collector():
    gc.disable()  # A collection would take a tuple of strings off its list by itself.
    try:
        rows = tuple(row for row in ROWS)
        tracked = gc.is_tracked(rows)  # Python 3.15 does not track such a tuple to begin with.
        assert search(task(rows))[0][0] == SOLVED
        assert gc.is_tracked(rows) == tracked
    finally:
        gc.enable()


@pytest.mark.parametrize(("index", "value"), [(0, 3), (1, 0), (2, 2**24), (3, 2**33), (4, -1)])
def test_a_wrong_drawing_raises(index, value):
    with pytest.raises(ValueError, match="out of range"):
        _core.draw(*swapped(DRAWING, index, value))


def spoiled_calls():
    for function, arguments in [
        (_core.search, ((task(),), *OPTIONS.values())),
        (_core.search, ((AUTOMATA,), *OPTIONS.values())),
        (_core.replay, (task(), "LLUU")),
        (_core.survey, (task(), 100, True, 1.0, 1 << 20, None)),
        (_core.draw, DRAWING),
    ]:
        yield from ((function, bad) for bad in spoiled(arguments) if isinstance(bad, tuple))


def attempt(function, arguments):
    with suppress(*binding.REFUSALS):
        function(*arguments)
        return True
    return False


def test_junk_in_any_place_raises_or_is_answered():
    answered = [attempt(*call) for call in spoiled_calls()]
    assert 0 < sum(answered) < len(answered) / 2


def test_random_calls():
    for seed in range(500):
        binding.exercise(random.Random(seed).randbytes(256))


def test_rows_may_change_during_a_search():
    rows = list(ROWS)
    (expected,) = search(task())
    tasks = [task(rows)] * 100
    while rows:
        tasks *= 2
        outcomes = search(*tasks, report=lambda *figures: rows.clear())
    assert outcomes[-1][1] == expected[1]


class HeapFigures(ctypes.Structure):
    """The GNU C library's struct mallinfo2."""

    _fields_ = (("figures", ctypes.c_size_t * 10),)


def heap_bytes():
    """The C heap in use, where the C library or a sanitizer tells it."""
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    if ask := getattr(library, "__sanitizer_get_current_allocated_bytes", None):
        ask.restype = ctypes.c_size_t
        return ask()
    if not hasattr(library, "mallinfo2"):
        pytest.skip("this system does not tell the size of its heap")
    library.mallinfo2.restype = HeapFigures
    figures = library.mallinfo2().figures
    return figures[4] + figures[7]  # In mappings of their own, and in the arenas.


def parts(value):
    yield value
    if isinstance(value, tuple):
        for item in value:
            yield from parts(item)


# From Python 3.15 on, some spoiled numbers give a warning, and pytest would keep each one.
@pytest.mark.filterwarnings("ignore:integer value out of range")
def test_a_hundred_thousand_calls_leak_nothing():
    calls = list(spoiled_calls())
    for question, engine, memory in itertools.product(range(TRAILS + 1), range(5), (0, 1000)):
        options = OPTIONS | {"question": question, "engine": engine, "memory": memory}
        calls.append((_core.search, ((task(), AUTOMATA, INVALID[3]), *options.values())))
    assert search(task(), memory=1000)[0][0] == OUT_OF_MEMORY
    # Small numbers and the like are shared with the whole interpreter.
    watched = [part for part in parts(tuple(calls)) if isinstance(part, tuple | bytes) and part]
    watched += ROWS
    rounds = 100_000 // len(calls) + 1

    def usage(rounds):
        for call in calls * rounds:
            attempt(*call)
        gc.collect()
        references = sum(map(sys.getrefcount, watched))
        return references, sys.getrefcount(None), sys.getallocatedblocks(), heap_bytes()

    before, after = usage(1), usage(rounds)
    references, nones, blocks, heap = (new - old for old, new in zip(before, after, strict=True))
    # A leak in just one of the calls would show once a round.
    assert references == 0
    assert abs(nones) < rounds and blocks < rounds
    assert heap < 32 << 10


def test_the_distances_of_a_crowd_leave_the_core_as_bytes():
    # An object for each of millions of walkers would be made where no timeout reaches.
    crowd = penguins.Crowd(["..#."], [(0, 0), (0, 1), (0, 3)], [(0, 0)])
    ((_, found, *_),) = search(penguins.Puzzle([crowd])._task, question=DISTANCES)
    assert found == packed([0, 1, FAR])


def test_a_batch_runs_on_the_most_isolated_pool_in_this_process():
    pool = getattr(futures, "InterpreterPoolExecutor", futures.ThreadPoolExecutor)
    puzzles = list(penguins.generate("scatter", 20, seed=1))
    with pool(2) as executor:
        results = list(penguins.solve_many(puzzles, executor=executor, workers=2))
    assert [result.solution for result in results] == [*map(penguins.solve, puzzles)]
