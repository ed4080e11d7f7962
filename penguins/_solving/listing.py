"""All the shortest strings of a puzzle, in order.

From any position the core finds the smallest shortest string, and with the keys reversed the
largest. So a string can go on in a later way after some prefix exactly if the largest string from
there is not its own rest. The next string leaves it after the longest such prefix, and bisection
finds that prefix in a few searches, however long the string is.
"""

from collections.abc import Iterator
from functools import lru_cache

from .._model.base import BasePuzzle
from .._model.keys import Keys, shared_length
from .._native.outcome import MOVES
from .allowance import Allowance
from .replay import Replay

# The positions whose answers are kept, since many strings pass through the same ones.
REMEMBERED = 1 << 16


def shortest_strings(puzzle: BasePuzzle, smallest: Keys, allowance: Allowance) -> Iterator[Keys]:
    """Those that come after ``smallest``. The allowance does not count the caller's time."""
    keys, backward = puzzle._keys, puzzle._with_keys_reversed()

    @lru_cache(REMEMBERED)
    def rest_from(cells: tuple[tuple[int, ...], ...], is_largest: bool) -> Keys | None:
        ordered = backward if is_largest else puzzle
        answer = allowance.ask(ordered._task_at(cells), MOVES)
        return None if answer is None else ordered._from_core(answer[1])

    def rest_after(prefix: Keys, *, is_largest: bool) -> Keys | None:
        allowance.check()
        played = Replay(puzzle, prefix)
        return None if played.lost else rest_from(tuple(map(tuple, played._ends())), is_largest)

    def last_fork(moves: Keys) -> int:
        # There is a later way after `low` keys, and none after `high`. The search works back from
        # the end in growing strides, since forks are often near it, and searches there are quick.
        low, high, stride = shared_length(moves, largest), len(moves), 1
        while high - low > 1:
            kept = max(high - stride, (low + high) // 2)
            rest = rest_after(moves[:kept], is_largest=True)
            if rest == moves[kept:]:
                high, stride = kept, 2 * stride
            else:
                low = kept + shared_length(moves[kept:], rest)
        return low

    def next_string(moves: Keys) -> Keys:
        kept = last_fork(moves)
        for later in range(keys.index(moves[kept]) + 1, len(keys)):
            prefix = moves[:kept] + keys[later : later + 1]
            rest = rest_after(prefix, is_largest=False)
            if rest is not None and len(prefix) + len(rest) == len(moves):
                return prefix + rest
        raise AssertionError("the largest string from here takes one of those keys")

    moves, largest = smallest, rest_after(smallest[:0], is_largest=True)
    while moves != largest:
        moves = next_string(moves)
        allowance.pause()
        yield moves
        allowance.resume()
