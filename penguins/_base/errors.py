"""The two exceptions, and the wording of values in their messages."""

import reprlib

from .public_name import public

TYPE_CHECKING = False  # _cli/shortcut.py needs this module, and typing is slow to import.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    _Word = TypeVar("_Word", bound=str)


@public
class PuzzleError(ValueError):
    """Bad input. The message names the place and the cause."""


@public
class LimitExceeded(Exception):
    """Time or memory ran out, which says nothing about whether a solution exists.

    ``lower_bound`` is the length proved so far: no solution is shorter.
    ``limit`` is ``"time"``, ``"memory"`` or ``"effort"``.
    ``best`` is the best solution that the search had met, or ``None``.
    """

    _find_best: "Callable[[], Any] | None" = None

    def __init__(self, message: str, lower_bound: int = 0, limit: str = "memory") -> None:
        super().__init__(message)
        self.lower_bound = lower_bound
        self.limit = limit

    @property
    def best(self) -> "Any":
        """The best solution that the search had met, or ``None``."""
        # Its grids are marked only now, since for a large crowd that takes longer than the search.
        if self._find_best is not None:
            self.best = self._find_best()
        return vars(self).get("best")

    @best.setter
    def best(self, solution: "Any") -> None:
        vars(self).pop("_find_best", None)
        vars(self)["best"] = solution

    def __reduce__(self) -> "Any":
        self.best = self.best
        return super().__reduce__()


def brief(value: object) -> str:
    """A short ``repr`` for a message, however large or deeply nested the value is."""
    try:
        return reprlib.repr(value)
    except ValueError:  # A whole number with more digits than Python will print.
        return f"a huge {type(value).__name__}"


def counted(count: int, noun: str, style: str = "") -> str:
    """Such as "1 row" or "2 rows". The ``style`` "," groups the digits of a large number."""
    return f"{count:{style}} {noun}{'' if count == 1 else 's'}"


def choice(value: object, choices: "tuple[_Word, ...]", what: str) -> "_Word":
    """``value``, which must be one of the choices. An error calls it ``what``."""
    if not isinstance(value, str) or value not in choices:
        raise PuzzleError(f"{what} must be {' or '.join(map(repr, choices))}, not {brief(value)}")
    return next(each for each in choices if each == value)


def size_text(size: float) -> str:
    for unit in ("bytes", "KiB", "MiB"):
        if size < 1024:
            return f"{size:.4g} {unit}"
        size /= 1024
    return f"{size:.3g} GiB"


class ErrorsAt:
    """``with ErrorsAt("line 3"):`` puts those words in front of a `PuzzleError` raised inside."""

    def __init__(self, words: str) -> None:
        self._words = words

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, PuzzleError):
            raise PuzzleError(f"{self._words}: {error}") from None
