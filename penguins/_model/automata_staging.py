"""Automata as a scene. Those with a board become actors on it, and the others show their states."""

import re
import reprlib
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby
from operator import attrgetter

from .._native.alphabet import BLOCKED, FLOOR, KEYS, WALKED, WALL
from .._native.outcome import Move, moves_of
from .._native.search import play
from .._native.task import AutomataTask
from .._render.scene import HEADINGS, JUMPED, NO_BOARD, Actor, Board, Position, Scene
from .automaton import Automaton
from .base import BasePuzzle
from .keys import Keys
from .placing import Placing
from .staging import LARGEST_SAMPLE, even_sample, moves_by_walker, samples_of, thinning
from .table import LOSES

# The way that a key heads is judged from this many states.
STATES_JUDGED = 500
# A crowd's states are listed if there are at most this many, and otherwise counted.
STATES_LISTED = 6
# They are worked out for as many keys as surely stay within so many moves.
MOST_MOVES = 1_000_000

_DIRECTIONS = {(dy, dx): KEYS.index(key) for key, (dx, dy) in HEADINGS.items()}
_WORDS = reprlib.Repr()
_WORDS.maxstring = _WORDS.maxother = 50


def scene_of(
    puzzle: BasePuzzle, automata: Sequence[Automaton], moves: Keys, own_boards: bool
) -> Scene:
    """The keys must not go on after a loss."""
    pressed, samples = puzzle._to_core(moves), samples_of(automata, len(moves))
    shown = automata[: len(samples)]
    samples = [own if one._placing else () for one, own in zip(shown, samples, strict=True)]
    firsts = list(accumulate(map(len, samples), initial=0))
    numbers: dict[object, int] = {}  # Of the boards.
    actors = []
    boards: list[Board] = []
    for index, automaton in enumerate(shown):
        walkers = range(firsts[index], firsts[index + 1])
        crowd = len(automaton._start_cells) if automaton._is_crowd else 0
        actor = Actor(puzzle._member_name(index), NO_BOARD, walkers, (), "", "free", crowd)
        if placing := automaton._placing:
            board = numbers.setdefault(index if own_boards else placing.rows, len(boards))
            if board == len(boards):
                boards.append(_board(placing.rows))
            homes = () if puzzle.finish == "meet" else automaton._goal_places
            goals = [homes[at] for at in even_sample(len(homes), LARGEST_SAMPLE)]
            directions = _directions(automaton, placing, puzzle._keys)
            actor = actor._replace(board=board, goals=goals, directions=directions)
        elif puzzle.finish != "meet":
            actor = actor._replace(goal_states=state_words(automaton, set(automaton._goal_cells)))
        actors.append(actor)

    paths, steps, pieces = [], [], []
    walks = _walks(puzzle._task, shown, samples, pressed)
    for automaton, actor in zip(shown, actors, strict=True):
        for walk in walks[actor.walkers.start : actor.walkers.stop]:
            places = [automaton._pieces(move.end) for move in walk]
            paths.append([own[0] for own in places])
            steps.append(_steps(walk, paths[-1], moves, actor.directions))
            pieces.append([] if actor.is_dots else _tracks([own[1:] for own in places]))
    has_dots = any(actor.is_dots for actor in actors)
    return Scene(
        caption="",
        boards=boards,
        actors=actors,
        unshown=len(automata) - len(shown),
        name=puzzle.name,
        finish=puzzle.finish,
        meeting="in one state",
        paths=paths,
        steps=list(zip(*steps, strict=True)) if steps else [()] * len(moves),
        pieces=pieces,
        states=_states(puzzle._task, shown, pressed),
        chart=thinning(puzzle._task, automata, pressed) if has_dots else None,
    )


def _board(rows: tuple[str, ...]) -> Board:
    plain = tuple(re.sub(f"[^{WALL}]", FLOOR, row) for row in rows)
    return Board(plain, b"", rows)


def _directions(automaton: Automaton, placing: Placing, keys: Keys) -> str:
    """The way that it mostly heads on each of D, L, R and U, or nothing if it has no such habit."""
    if not {*KEYS} <= {*keys}:
        return ""
    entries = memoryview(automaton._table.next).cast("i")
    found = ""
    for key in KEYS:
        ways: Counter[int | None] = Counter()
        for cell in even_sample(len(placing.places), STATES_JUDGED):
            if (after := entries[cell * len(keys) + keys.index(key)]) != LOSES:
                (y, x), (to_y, to_x) = placing.places[cell][0], placing.places[after][0]
                if (y, x) != (to_y, to_x):
                    ways[_DIRECTIONS.get((_sign(to_y - y), _sign(to_x - x)))] += 1
        ((way, count),) = ways.most_common(1) or [(KEYS.index(key), 1)]
        if way is None or 2 * count <= ways.total():
            return ""
        found += KEYS[way]
    return found if {*found} == {*KEYS} else ""


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _walks(
    task: AutomataTask, shown: Sequence[Automaton], samples: Sequence[Sequence[int]], pressed: str
) -> list[list[Move]]:
    """Each sampled walker plays as a member of its own, so that those who merge are followed."""
    tables = tuple(
        table._replace(start=automaton._start_cells[at], starts=b"")
        for table, automaton, sample in zip(task.tables, shown, samples, strict=False)
        for at in sample
    )
    if not tables:
        return []
    apart = AutomataTask(tables, task.key_count)
    return moves_by_walker(apart, pressed, range(len(tables)), len(tables))


def _steps(walk: list[Move], path: list[Position], moves: Keys, directions: str) -> list[Move]:
    """The core knows only states. This says what each key did on the board."""
    steps = []
    headings = dict(zip(KEYS, directions, strict=False))
    for at, key in enumerate(moves):
        (y, x), (to_y, to_x), move = path[at], path[at + 1], walk[at + 1]
        if (way := _DIRECTIONS.get((to_y - y, to_x - x))) is not None:
            move = move._replace(crossed=1, event=WALKED, direction=way)
        elif (y, x) != (to_y, to_x):
            move = move._replace(crossed=1, event=JUMPED)
        elif key in headings and move.event == BLOCKED:
            move = move._replace(crossed=0, event=BLOCKED, direction=KEYS.index(headings[key]))
        else:
            move = move._replace(crossed=0, event=WALKED, direction=0)
        steps.append(move)
    return steps


def _tracks(pieces: list[Sequence[Position]]) -> list[list[Position | None]]:
    """Each further piece's cell at each time, or ``None`` while it is not there.

    Pieces have no names, and may be listed in any order. So one that can stay where it was does,
    and each of the others comes from the nearest cell that has been left.
    """
    count = max(map(len, pieces))
    before: list[Position | None] = [None] * count
    times = []
    for cells in pieces:
        arriving = Counter(cells)
        now: list[Position | None] = [None] * count
        for piece, cell in enumerate(before):
            if cell and arriving[cell]:
                arriving[cell] -= 1
                now[piece] = cell
        for cell in arriving.elements():
            free = [piece for piece in range(count) if now[piece] is None]
            now[min((_apart(before[piece], cell), piece) for piece in free)[1]] = cell
        times.append(before := now)
    return [list(track) for track in zip(*times, strict=True)]


def _apart(one: Position | None, other: Position) -> float:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) if one else float("inf")


def _states(task: AutomataTask, shown: Sequence[Automaton], pressed: str) -> list[str]:
    """Where those with no board are, in words: at first, and after each key."""
    unplaced = [index for index, automaton in enumerate(shown) if not automaton._placing]
    if not unplaced:
        return []
    walkers = sum(len(shown[index]._start_cells) for index in unplaced)
    theirs = AutomataTask(tuple(task.tables[index] for index in unplaced), task.key_count)
    played = play(theirs, pressed[: MOST_MOVES // walkers], with_history=True)
    moves, lines = list(moves_of(played.answer[0])), []
    first = 0
    while row := moves[first : first + walkers]:
        owners = groupby(row, attrgetter("member"))
        parts = [state_words(shown[unplaced[at]], {m.end for m in own}) for at, own in owners]
        lines.append(" \N{MIDDLE DOT} ".join(parts))
        first += walkers
        walkers -= sum(move.has_merged for move in row)
    return lines


def state_words(automaton: Automaton, cells: set[int]) -> str:
    if len(cells) > STATES_LISTED:
        return f"{len(cells):,} states"
    words = ", ".join(_WORDS.repr(automaton._place(cell)) for cell in sorted(cells))
    return f"{{{words}}}" if automaton._is_crowd else words
