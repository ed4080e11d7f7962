"""What a search reports as it runs, and progress bars through tqdm."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple, Self, TypeAlias

from .errors import counted, size_text
from .public_name import explain, public


class _Figures(NamedTuple):
    lower_bound: int
    states: int
    memory: int
    seconds: float


@public
class Progress(_Figures):
    """What a ``progress=`` callable is given. No solution is shorter than ``lower_bound``.

    ``steps`` is the length of the best string so far, or ``None``. It is no item of the tuple.
    """

    steps: int | None = None


explain(
    Progress,
    lower_bound="No solution is shorter than this.",
    states="How many positions the search has met.",
    memory="The most bytes that it has held.",
    seconds="How long it has run.",
)

ProgressOption: TypeAlias = bool | Callable[[Progress], object] | None


def progress_of(lower_bound: int, states: int, memory: int, seconds: float, steps: int) -> Progress:
    progress = Progress(lower_bound, states, memory, seconds)
    progress.steps = steps or None
    return progress


def is_watched() -> bool:
    """Whether somebody would see a bar. A pool's workers must not each draw their own."""
    from threading import current_thread, main_thread

    is_terminal = getattr(sys.stderr, "isatty", bool)()
    return current_thread() is main_thread() and (is_terminal or "ipykernel" in sys.modules)


def bar(**settings: Any) -> Any:
    """A tqdm bar: a widget in a notebook that can show one, text anywhere else."""
    from importlib.util import find_spec

    from tqdm.std import TqdmDefaultWriteLock, tqdm  # type: ignore[attr-defined]

    base: Any = tqdm
    # Without ipywidgets, tqdm.auto would warn in every notebook.
    if "ipykernel" in sys.modules and find_spec("ipywidgets"):
        from tqdm import auto

        base = auto.tqdm
    # A plain bar changes the whole process: it starts a monitor thread that never ends, and its
    # multiprocessing lock fixes the start method. A subclass can do without both.
    contained: Any = type("Bar", (base,), {"monitor_interval": 0})
    contained.set_lock(TqdmDefaultWriteLock.th_lock)  # The program's own bars take this one too.
    # With no monitor to wake a bar whose work has slowed down, every update looks at the clock.
    return contained(miniters=0, **settings)


class SearchBar:
    """A ``progress=`` callable that shows one line."""

    def __init__(self, *, leave: bool = True) -> None:
        self._leave = leave
        self._bar: Any = None

    def __call__(self, progress: Progress) -> None:
        best = "" if progress.steps is None else f"best {progress.steps:,}, "
        text = (
            f"at least {counted(progress.lower_bound, 'move', ',')}, {best}"
            f"{counted(progress.states, 'state', ',')}, "
            f"{size_text(progress.memory)}, {progress.seconds:.1f} s"
        )
        if self._bar is None:
            self._bar = bar(desc=text, bar_format="{desc}", leave=self._leave)
        self._bar.set_description_str(text)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
