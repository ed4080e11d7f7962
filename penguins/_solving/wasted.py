"""Finding the first key of an answer after which no shortest string remains.

Call the first keys of an answer *sound* if some shortest string begins with them. One search from
where they lead tells whether they are. Fewer keys than sound ones are sound too, so bisection finds
the most that are in a few searches, however long the answer is.
"""

from typing import NamedTuple

from .._base.progress import Progress
from .._model.base import BasePuzzle
from .._model.keys import Keys, shared_length
from .._native.outcome import MOVES
from .._native.search import Options, search
from .allowance import Allowance
from .replay import Replay


class Fork(NamedTuple):
    """Where an answer leaves the last shortest string that it could still have become."""

    sound: int  # The number of keys before that.
    mended: Keys  # The smallest shortest string that begins with them.


class _TooLong(Exception):
    """Ends a search that has proved that the keys left will not do."""


def last_fork(played: Replay, right: Keys, allowance: Allowance) -> Fork:
    """``right`` is the puzzle's answer. Raises `LimitExceeded` if a search reaches a limit."""
    puzzle, moves = played.puzzle, played.moves
    if played.solved and len(moves) == len(right):
        return Fork(len(moves), moves)
    fork = Fork(shared_length(moves, right), right)
    unsound = min(len(moves), len(right)) + 1
    # Most often the first key that differs is the wasted one, so that is tried first.
    count = fork.sound + 1
    while fork.sound + 1 < unsound:
        allowance.check()
        with allowance.spending() as options:
            rest = _rest_after(puzzle, moves[:count], len(right) - count, options)
        if rest is None:
            unsound = count
        else:
            mended = moves[:count] + rest
            fork = Fork(shared_length(moves, mended), mended)
        count = (fork.sound + unsound) // 2
    return fork


def _rest_after(puzzle: BasePuzzle, first: Keys, left: int, options: Options) -> Keys | None:
    """The smallest string of ``left`` keys that finishes the puzzle after the first ones."""

    # After a bad key the puzzle may be far harder, or have no answer, which is slow to prove.
    def stop_if_too_long(progress: Progress) -> None:
        if progress.lower_bound > left:
            raise _TooLong

    played = Replay(puzzle, first, _timeout=options.timeout)
    if played.lost:
        return None
    if left == 0:
        return first[:0] if played.solved else None
    try:
        answer = search(puzzle._task_at(played._ends()), MOVES, options, stop_if_too_long).answer
    except _TooLong:
        return None
    return puzzle._from_core(answer[1]) if answer and answer[0] == left else None
