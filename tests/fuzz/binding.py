"""Calls of the extension, made up from bytes: sound ones agree, and damaged ones only raise."""

import random
from array import array
from contextlib import suppress
from itertools import permutations

from benchmarks.tuning import AS_IF_LARGE, PORTABLE, USUAL
from penguins import ENGINES, _core
from penguins._native.outcome import COUNT, REJECTED, SOLO, SOLUTION, SOLVED, UNSOLVABLE, Outcome
from penguins._native.task import packed

ORDERS = ["".join(keys) for keys in permutations("DLRU")]
# Around the widths of the core's words and vectors.
SIDES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 20, 21, 24, 25, 31, 32, 33, 63, 64, 65]
NUMBERS = [0, 1, -1, 2, 3, 5, 64, 65, -66, 255, 2**24 + 1, 2**31, -(2**31), 2**63, 2**64, True]
OBJECTS = [None, 1.5, float("nan"), "", "DDDD", "\u00e9.", "\ud800", "\0", b"", b"\xff" * 4]
JUNK = [*NUMBERS, *OBJECTS, (), [], {}, ((),), ["."], bytearray(4), object(), len]
REFUSALS = (TypeError, ValueError, OverflowError)
SECONDS, BYTES = 0.01, 4 << 20


class Dice:
    """Choices read from bytes, so that a small change to them is a small change to the call."""

    def __init__(self, data):
        self.rest = iter(data)

    def below(self, count):
        return next(self.rest, 0) % count

    def pick(self, items):
        return items[self.below(len(items))]


def seeds():
    return [random.Random(seed).randbytes(256) for seed in range(200)]


def grid(dice, letters):
    sides = SIDES[: dice.pick([4, 6, 9, len(SIDES)])]
    height, width = dice.pick(sides), dice.pick(sides)
    chance = random.Random(dice.below(256))
    cells = chance.choices("." * dice.pick([2, 5, 20]) + letters, k=height * width)
    for _ in range(dice.below(4)):
        cells[dice.below(len(cells))] = dice.pick(letters)
    fences = bytes(chance.choices([0] * 9 + [1, 2, 3], k=len(cells))) if dice.below(2) else b""
    text = "".join(cells)
    return tuple(text[at : at + width] for at in range(0, len(text), width)), fences


def floor(dice, rows):
    text = "".join(rows)
    return divmod(text.find(".", dice.below(256) * len(text) // 256), len(rows[0]))


def crowd(dice, rows):
    places = (floor(dice, rows) for _ in range(dice.pick([0, 1, 2, 5, 12])))
    return packed(sorted({max(row * len(rows[0]) + column, 0) for row, column in places}))


def penguins_task(dice):
    count = dice.pick([2, 2, 2, 2, 1, 3, 4, 9, 64, 70])
    finish, solid = dice.pick([0, 0, 0, 0, 1, 2]), dice.below(5) == 4
    letters = dice.pick(["#", "#~~~~X"] if solid else ["#", "##O", "##OX", "#~~~~~OX"])
    mazes = [grid(dice, letters) for _ in range(1 if finish or solid else min(count, 3))]
    mazes = (mazes * count)[:count]
    rules = [0, 0, 0, 0, 0, 4] if finish else [0, 0, 0, 0, 1, 1, 2, 3, 3, 4]
    elsewhere, has_crowds = dice.below(4) == 3, dice.below(3) == 2
    walkers = tuple(
        (
            floor(dice, rows),
            floor(dice, rows),
            dice.pick(ORDERS),
            dice.pick(rules),
            fences,
            floor(dice, rows) if elsewhere else None,
            crowd(dice, rows) if has_crowds else b"",
            crowd(dice, rows) if has_crowds and not finish else b"",
        )
        for rows, fences in mazes
    )
    settings = (dice.pick(ORDERS), finish, solid, walkers)
    return tuple(rows for rows, _ in mazes), settings


def automata_task(dice):
    keys = dice.pick([1, 2, 3, 4, 5, 64])
    automata = []
    for _ in range(dice.pick([1, 2, 2, 3, 64])):
        states, chance = dice.pick(SIDES), random.Random(dice.below(256))
        table = array("i", chance.choices(range(-dice.below(2), states), k=states * keys))
        goals = bytes(chance.choices([0, 0, 0, 1], k=states))
        starts = packed(sorted({dice.below(states) for _ in range(dice.pick([0, 0, 1, 4, 20]))}))
        automata.append((table.tobytes(), dice.below(states), goals, starts))
    finish = dice.pick([0, 0, 1, 2])
    return tuple(automata[:1] * len(automata) if finish else automata), keys, finish


def damaged(dice, value):
    """A copy with one part, at any depth, dropped, doubled or replaced."""
    if not isinstance(value, tuple | str | bytes) or not value or dice.below(12) == 0:
        return dice.pick(JUNK)
    at, how = dice.below(len(value)), dice.below(12)
    if how < 2:
        return value[:at] + value[at + 1 - 2 * how :]
    if isinstance(value, tuple):
        part = (damaged(dice, value[at]),)
    else:
        part = chr(dice.below(256)) if isinstance(value, str) else bytes([dice.below(256)])
    return value[:at] + part + value[at + 1 :]


def ask(dice, task, question, engine, effort=None):
    memory = dice.pick([BYTES, BYTES, BYTES, 64 << dice.below(14)])
    threads = dice.pick([1, 1, 2, 3])
    tuning = dice.pick([USUAL, PORTABLE, AS_IF_LARGE, PORTABLE | AS_IF_LARGE])
    (outcome,) = _core.search(
        [task], question, engine, SECONDS, memory, threads, None, tuning, effort
    )
    outcome = Outcome._make(outcome)
    assert outcome.memory <= memory
    return outcome


def compare_engines(dice, task):
    question = dice.pick([SOLUTION, SOLUTION, *range(SOLO + 1)])
    outcomes = [ask(dice, task, question, engine) for engine in range(len(ENGINES))]
    settled = [outcome for outcome in outcomes if outcome[0] in (SOLVED, UNSOLVABLE, REJECTED)]
    assert all(outcome[:2] == settled[0][:2] for outcome in settled), (task, outcomes)
    if not settled or settled[0][0] != SOLVED or question >= COUNT:
        return
    steps, moves, *grids = settled[0][1]
    assert all(outcome.lower_bound <= steps for outcome in outcomes), (task, outcomes)
    near = ask(dice, task, question, 0, effort=1 << dice.below(16))
    assert near.status not in (UNSOLVABLE, REJECTED), (task, near)
    assert near.lower_bound <= steps <= (near.answer or [steps])[0], (task, near)
    if grids:
        played = Outcome._make(_core.replay(task, moves))
        assert (played.status, played.answer[1]) == (SOLVED, *grids), task


def exercise(data):
    dice = Dice(data)
    how = dice.below(8)
    if how == 7:
        sound = (dice.below(2), dice.pick(SIDES), dice.pick(SIDES), dice.below(256) << 24, 2, 7, 0)
        assert len(_core.draw(*sound)) == 2
        with suppress(*REFUSALS):
            _core.draw(*damaged(dice, sound[:4]), *sound[4:])
        return
    task = automata_task(dice) if dice.below(5) == 4 else penguins_task(dice)
    if how < 3:
        compare_engines(dice, task)
        return
    with suppress(*REFUSALS):
        if how == 3:
            compare_engines(dice, damaged(dice, task))
        elif how == 4:
            _core.replay(task, "".join(dice.pick("DLRU") for _ in range(dice.below(40))))
            _core.survey(task, 1000, dice.below(2), SECONDS, BYTES, None)
        elif how == 5:
            _core.replay(*damaged(dice, (task, "DLRU")))
        else:
            # The limits stay whole: without them a sound task could run for days.
            tasks, question, engine, *rest = damaged(dice, ((task, task), 0, 0, 1, None, 0))
            _core.search(tasks, question, engine, SECONDS, BYTES, *rest)
