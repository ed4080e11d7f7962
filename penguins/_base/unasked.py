"""The bar that a long search shows unasked. A short one must not pay for it, or even import it."""

from _thread import get_ident

TYPE_CHECKING = False  # _cli/shortcut.py needs this module, and typing is slow to import.
if TYPE_CHECKING:
    from .progress import SearchBar

QUIET_SECONDS = 2.0

open_bars: "dict[int, SearchBar]" = {}  # By the thread that searches.


def report(lower_bound: int, states: int, memory: int, seconds: float, steps: int) -> None:
    """The core calls this as it runs. Afterwards, call `close` if there are any `open_bars`."""
    if seconds >= QUIET_SECONDS:
        from .progress import SearchBar, is_watched, progress_of

        if is_watched():
            bar = open_bars.setdefault(get_ident(), SearchBar(leave=False))
            bar(progress_of(lower_bound, states, memory, seconds, steps))


def close() -> None:
    if bar := open_bars.pop(get_ident(), None):
        bar.close()
