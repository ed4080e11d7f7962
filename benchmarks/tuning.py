"""The core's tuning constants (csrc/include/tuning.h), for benchmarks and tests.

A tuning is a dict of the constants that differ from their usual values. Join two with ``|``.
"""

from typing import NamedTuple

from penguins import _core


class Constant(NamedTuple):
    name: str
    usual: int
    off: int
    small: int
    sentence: str


CONSTANTS = {row[0]: Constant(*row) for row in _core.tuning()}
# The constants whose heuristics can be switched off.
SWITCHES = [name for name, constant in CONSTANTS.items() if constant.off != constant.usual]


def off(*names: str) -> dict[str, int]:
    return {name: CONSTANTS[name].off for name in names}


USUAL = off()
PORTABLE = off("avx2")
NO_AVX512 = off("avx512")
# With this, small puzzles take the paths of large ones.
AS_IF_LARGE = {name: row.small for name, row in CONSTANTS.items() if row.small != row.usual}
