"""The quick way through ``penguins < input`` prints what the usual way would, or declines."""

import subprocess
import sys

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

from penguins import loads, solve
from penguins._cli import shortcut
from penguins._native import outcome, plain, task

BEND = b".. ..\n.# ..\n.. ..\n"


def test_its_constants_are_those_of_the_binding():
    assert shortcut.MIRRORED == task.MIRRORED
    assert (plain._SOLUTION, shortcut.SOLVED) == (outcome.SOLUTION, outcome.SOLVED)


@pytest.mark.parametrize("shape", [(1, 1), (1, 7), (7, 1), (20, 20), (41, 20), (60, 60)])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_it_answers_the_plain_layout(shape, end):
    puzzle = strategies.random_mirrored(1, *shape, 0)
    assert shortcut.answer(f"{puzzle}\n".replace("\n", end).encode()) == str(solve(puzzle))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b". .\n# .\n. .\n",
        b".. ..\n\n.. ..\n",
        b".. ..\n.  ..\n",
        b".. ..\n..   \n",
        b"1 1\n0 0\n",
        b"Level one\n" + BEND,
        (b"." * 20 + b" " + b"." * 20 + b"\n") * 40,
        b"." * 400 + b" " + b"." * 400,
        BEND * 1000,
    ],
    ids=lambda data: repr(data[:20]),
)
def test_it_declines_what_needs_the_readers_or_a_message(data):
    assert shortcut.answer(data) is None


@given(st.lists(st.tuples(st.integers(0, len(BEND)), st.text(".#OXA \n\r\t|", max_size=2))))
def test_whatever_it_answers_the_readers_read_alike(edits):
    data = bytearray(BEND)
    for at, letters in edits[:3]:
        data[at : at + 1] = letters.encode()
    answer = shortcut.answer(bytes(data))
    assert answer is None or answer == str(solve(loads(data)))


def test_it_imports_nothing_slow():
    code = (
        "import sys; before = set(sys.modules); from penguins._cli.main import main; main([]); "
        "print(*set(sys.modules) - before, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", code], input=BEND, capture_output=True)
    imported = done.stderr.decode().split()
    assert done.stdout.split()[:2] == [b"4", b"LUUR"]
    assert not {"collections", "json", "re", "typing", "penguins._model"} & set(imported)
