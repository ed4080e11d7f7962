"""Reading a JSON list of fences straight into bits, with no list or tuple for each fence."""

import json
import re
from itertools import chain

from .._native.alphabet import FENCE_BELOW, FENCE_RIGHT

# A pattern for a list such as [[[0, 0], [0, 1]], [[2, 3], [3, 3]]], written in plain whole numbers.
# Each space here stands for any amount of white space.
_NUMBER = "(?:[1-9][0-9]{0,7}+|0)"
_FENCE = rf"\[ \[ {_NUMBER} , {_NUMBER} \] , \[ {_NUMBER} , {_NUMBER} \] \] "
PLAIN_LIST = rf"\[ {_FENCE}(?:, {_FENCE})*+\]".replace(" ", r"[ \t\n]*+")


class PlainList(str):
    """Text that matches PLAIN_LIST."""

    def bits(self, height: int, width: int) -> bytes | None:
        """One byte a cell, or ``None`` if some fence is not between two neighbours on the board."""
        # Without its brackets the list is four numbers to a fence, which we parse a part at a time.
        flat = self.encode().translate(None, b"[] \t\n")
        parts = re.finditer(rb"(?s)[^,].{0,50000}[^,]*", flat)
        numbers = chain.from_iterable(json.loads(b"[%b]" % part[0]) for part in parts)
        bits = bytearray(height * width)
        for top, left, bottom, right in zip(numbers, numbers, numbers, numbers, strict=True):
            if top > bottom or left > right:
                top, left, bottom, right = bottom, right, top, left
            if top == bottom < height and left + 1 == right < width:
                bits[top * width + left] |= FENCE_RIGHT
            elif left == right < width and top + 1 == bottom < height:
                bits[top * width + left] |= FENCE_BELOW
            else:
                return None
        return bytes(bits)
