"""The levels of the breadth-first search, as positions and as a scene."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from .._base.errors import counted
from .._base.progress import ProgressOption
from .._model.base import BasePuzzle
from .._native.search import Options
from .._native.survey import FINISHED, Survey, walker_of

if TYPE_CHECKING:
    from .._render.scene import Position, Scene

# `levels_of` begins with a survey of so many walkers, and makes a larger one when that runs out.
FIRST_WALKERS, GROWTH = 1 << 10, 3
# A scene ends before it has more walkers in its positions, more dots or more levels than this.
MOST_WALKERS, MOST_DOTS, MOST_LEVELS = 2_000_000, 300_000, 3000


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
    most, place = FIRST_WALKERS, 0
    while True:
        # Each survey begins with the same entries, so this one goes on where the last was left.
        survey = Survey(puzzle._task, len(puzzle._keys), most, options, progress)
        for entries, after in survey.levels(place):
            yield [position(entry.walkers) for entry in entries]
            place = after
        if survey.is_whole:
            return
        most *= GROWTH


def frontier_scene(puzzle: BasePuzzle, options: Options, progress: ProgressOption) -> "Scene":
    from .._render.search import level_chart

    scene, members = puzzle._scene(), puzzle._members
    survey = Survey(puzzle._task, len(puzzle._keys), MOST_WALKERS, options, progress)
    frontiers: list[list[Counter[Position]]] = []
    sizes: list[int] = []
    answer, dots, is_whole = None, 0, survey.is_whole
    for entries, _ in survey.levels():
        words = Counter(chain.from_iterable(entry.walkers for entry in entries))
        dots += len(words)
        if sizes and (dots > MOST_DOTS or len(sizes) == MOST_LEVELS):
            is_whole = False
            break
        cells: list[Counter[Position]] = [Counter() for _ in scene.actors]
        for word, count in words.items():
            member, cell, _ = walker_of(word)
            if member < len(cells) and (pieces := members[member]._pieces(cell)):
                cells[member][pieces[0]] += count
        if answer is None and any(entry.ending == FINISHED for entry in entries):
            answer = len(sizes)
        frontiers.append(cells)
        sizes.append(len(entries))
    caption = search_caption(sizes, answer, is_whole)
    return scene._replace(caption=caption, frontiers=frontiers, chart=level_chart(sizes, answer))


def search_caption(sizes: Sequence[int], answer: int | None, is_whole: bool = True) -> str:
    positions = counted(sum(sizes), "position", ",")
    levels = f"{'' if is_whole else 'the first '}{counted(len(sizes), 'level')}"
    if answer is not None:
        return f"{positions} in {levels}, solved in {counted(answer, 'step')}"
    return f"{positions} in {levels}, no string{'' if is_whole else ' so far'}"
