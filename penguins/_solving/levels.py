"""The levels of the breadth-first search, as positions and as a scene."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, groupby
from math import inf
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from .._base.errors import LimitExceeded, counted
from .._base.progress import ProgressOption
from .._model.base import BasePuzzle
from .._native.search import Options
from .._native.survey import FINISHED, Entry, Survey, walker_of
from .allowance import Allowance

if TYPE_CHECKING:
    from .._render.scene import Position, Scene

# The first survey is of so many walkers, and a larger one is made whenever the last runs out.
FIRST_WALKERS, GROWTH = 1 << 10, 3
# A scene ends before it has more walkers in its positions, more dots or more levels than this.
MOST_WALKERS, MOST_DOTS, MOST_LEVELS = 2_000_000, 300_000, 3000


class _TooMany(Exception):
    """The levels from here on are more than a scene holds."""


def levels_of(
    puzzle: BasePuzzle, options: Options, progress: ProgressOption
) -> Iterator[list[tuple[Any, ...]]]:
    members = puzzle._members

    @cache
    def placed(word: int) -> tuple[int, Any]:
        member, cell, _ = walker_of(word)
        return member, members[member]._place(cell)

    def position(walkers: Sequence[int]) -> tuple[Any, ...]:
        if not has_crowd:
            return tuple([placed(word)[1] for word in walkers])
        return tuple(
            frozenset(map(itemgetter(1), own)) if members[member]._is_crowd else next(own)[1]
            for member, own in groupby(map(placed, walkers), itemgetter(0))
        )

    has_crowd = any(member._is_crowd for member in members)
    for entries in _entries_by_level(puzzle, options, progress):
        yield [position(entry.walkers) for entry in entries]


def _entries_by_level(
    puzzle: BasePuzzle, options: Options, progress: ProgressOption, limit: float = inf
) -> Iterator[list[Entry]]:
    """Raises `_TooMany` at the first level that takes the walkers in all past the ``limit``."""
    most, place = FIRST_WALKERS, 0
    while True:
        # Each survey begins with the same entries, so this one goes on where the last was left.
        survey = Survey(puzzle._task, len(puzzle._keys), int(min(most, limit)), options, progress)
        for entries, after in survey.levels(place):
            yield entries
            place = after
        if survey.is_whole:
            return
        if most >= limit:
            raise _TooMany
        most *= GROWTH


def frontier_scene(puzzle: BasePuzzle, options: Options, progress: ProgressOption) -> "Scene":
    """It ends early, and says so, where the search is too large to show or reaches a limit."""
    from .._render.search import level_chart

    scene, allowance = puzzle._scene(), Allowance(options)
    frontiers: list[list[Counter[Position]]] = []
    sizes: list[int] = []
    answer, dots, is_whole = None, 0, True
    try:
        for entries in _entries_by_level(puzzle, options, progress, MOST_WALKERS):
            words = Counter(chain.from_iterable(entry.walkers for entry in entries))
            dots += len(words)
            if sizes and (dots > MOST_DOTS or len(sizes) == MOST_LEVELS):
                raise _TooMany
            if answer is None and any(entry.ending == FINISHED for entry in entries):
                answer = len(sizes)
            frontiers.append(_frontier(puzzle, words, len(scene.actors)))
            sizes.append(len(entries))
            allowance.check()
    except (_TooMany, LimitExceeded):
        if not sizes:
            raise
        is_whole = False
    caption = search_caption(sizes, answer, is_whole)
    return scene._replace(caption=caption, frontiers=frontiers, chart=level_chart(sizes, answer))


def _frontier(puzzle: BasePuzzle, words: Counter[int], actors: int) -> "list[Counter[Position]]":
    """For each of the first members, how many of a level's walkers are on each cell."""
    members = puzzle._members
    cells: list[Counter[Position]] = [Counter() for _ in range(actors)]
    for word, count in words.items():
        member, cell, _ = walker_of(word)
        if member < actors and (pieces := members[member]._pieces(cell)):
            cells[member][pieces[0]] += count
    return cells


def search_caption(sizes: Sequence[int], answer: int | None, is_whole: bool = True) -> str:
    positions = counted(sum(sizes), "position", ",")
    levels = f"{'' if is_whole else 'the first '}{counted(len(sizes), 'level')}"
    if answer is not None:
        return f"{positions} in {levels}, solved in {counted(answer, 'step')}"
    return f"{positions} in {levels}, no string{'' if is_whole else ' so far'}"
