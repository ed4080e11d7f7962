"""The types of the arguments that users give, for type checkers and editors."""

from typing import Literal, Protocol, TypeAlias


class Array(Protocol):
    """A NumPy array, a data frame or the like."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def __len__(self) -> int: ...


# fmt: off
KeyOrder: TypeAlias = Literal[
    "DLRU", "DLUR", "DRLU", "DRUL", "DULR", "DURL", "LDRU", "LDUR", "LRDU", "LRUD", "LUDR", "LURD",
    "RDLU", "RDUL", "RLDU", "RLUD", "RUDL", "RULD", "UDLR", "UDRL", "ULDR", "ULRD", "URDL", "URLD",
]
# fmt: on
Controls: TypeAlias = Literal["same", "mirror", "flip", "opposite", KeyOrder]
AtGoal: TypeAlias = Literal["free", "stay", "together", "leave"]
Finish: TypeAlias = Literal["goals", "cover", "meet"]
Anywhere: TypeAlias = Literal["anywhere"]
