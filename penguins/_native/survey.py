"""The core's list of a puzzle's positions. csrc/include/penguins.h describes its entries."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from .._base.progress import ProgressOption, SearchBar, progress_of
from .binding import core
from .outcome import RAN_OUT, Outcome
from .search import Options, limit_error
from .task import AnyTask

GOES_ON, FINISHED, LOST = range(3)
_LEVEL, _NEXT = 1, 3
_CELL_SHIFT, _MEMBER_SHIFT = 8, 40


class Entry(NamedTuple):
    place: int
    level: int
    ending: int
    next: Sequence[int]  # For each key, the place of the entry that it leads to.
    walkers: Sequence[int]  # See `walker_of`.


def walker_of(word: int) -> tuple[int, int, int]:
    """A walker's member and cell, and the event by which it has lost, or 0."""
    return word >> _MEMBER_SHIFT, word >> _CELL_SHIFT & 0xFFFF_FFFF, word & 0xFF


class Survey:
    """The positions in breadth-first order, until they hold more than ``most_walkers`` in all.

    If it ``may_part`` walkers that do not depend on one another, an entry is a single walker.
    """

    def __init__(
        self,
        task: AnyTask,
        key_count: int,
        most_walkers: int,
        options: Options,
        progress: ProgressOption = None,
        *,
        may_part: bool = False,
    ) -> None:
        def run(show: ProgressOption) -> Outcome:
            report = (lambda *figures: show(progress_of(*figures))) if callable(show) else None
            limits = options.timeout, options.max_memory
            return Outcome._make(core.survey(task, most_walkers, may_part, *limits, report))

        with SearchBar(leave=False) as bar:
            outcome = run(bar if progress is True else progress)
        if outcome.status in RAN_OUT:
            raise limit_error(outcome, options)
        self._words = memoryview(outcome.answer[0]).cast("Q")
        self._unexpanded: int = outcome.answer[1]
        self._first_walker = _NEXT + key_count
        self.is_whole = self._unexpanded == len(self._words)

    def entries(self, place: int = 0) -> Iterator[Entry]:
        words, first = self._words, self._first_walker
        while place < len(words):
            count, level, ending = words[place : place + _NEXT]
            end = place + first + count
            leads_to = words[place + _NEXT : place + first]
            yield Entry(place, level, ending, leads_to, words[place + first : end])
            place = end

    def levels(self, place: int = 0) -> Iterator[tuple[list[Entry], int]]:
        """Each level that is complete, less the losses, and the place at which the next begins."""
        last = None if self.is_whole else self._words[self._unexpanded + _LEVEL]
        for level, found in groupby(self.entries(place), lambda entry: entry.level):
            if last is not None and level > last:
                return
            entries = list(found)
            after = entries[-1].place + self._first_walker + len(entries[-1].walkers)
            if alive := [entry for entry in entries if entry.ending != LOST]:
                yield alive, after
