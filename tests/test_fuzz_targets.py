"""The fuzz targets on their seeds, and on the inputs that once broke them."""

import pytest
from fuzz import readers


@pytest.mark.parametrize("data", [*readers.seeds(), b"", b"\xff\xfe", b"{" * 5000], ids=len)
def test_bytes_give_puzzles_or_a_puzzle_error(data):
    readers.exercise(data)
    readers.exercise(data[: len(data) // 2])
