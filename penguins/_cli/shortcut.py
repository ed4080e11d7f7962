"""A quick way to solve one small puzzle in the contest's exact layout, when no option is given.

Loading the readers and the model takes far longer than solving such a puzzle, so this
module does without them. It knows none of the readers' rules: it takes a text only if the writer
would have written the same, and the core checks the cells. All other input goes the usual way.
"""

from .._native.alphabet import CONTROLS, FLOOR, KEYS
from .._native.plain import solve_plainly
from .._text.layout import contest_lines, side_by_side

# A larger puzzle might take long enough to need a progress bar.
MAX_BYTES = 1 << 14

# Plain copies of values from _native/, whose modules import typing. A test keeps them equal.
SOLVED = 0
_PLAIN = (0, b"", None, b"", b"")
MIRRORED = (
    *(KEYS, 0, False),
    (((-1, -1), (0, -1), KEYS, *_PLAIN), ((-1, 0), (0, 0), CONTROLS["mirror"], *_PLAIN)),
)


def answer(data: bytes) -> str | None:
    """The contest's output, or ``None`` for any other input or any outcome but a solution."""
    if len(data) > MAX_BYTES or not data.isascii():
        return None
    text = data.decode().replace("\r\n", "\n").rstrip("\n")
    words = text.split()
    left, right = words[::2], words[1::2]
    if FLOOR not in text:  # The readers may then take a space for floor.
        return None
    if not right or "\n".join(contest_lines(left, right)) != text or len(left) != len(right):
        return None
    outcome = solve_plainly(((left, right), MIRRORED))
    if outcome[0] != SOLVED:
        return None
    steps, moves, grids = outcome[1]
    return "\n".join([str(steps), moves, *side_by_side(grids)])
