"""The decorator that gives a public class its public name."""

TYPE_CHECKING = False  # _cli/shortcut.py needs this module, and typing is slow to import.
if TYPE_CHECKING:
    from typing import TypeVar

    _Class = TypeVar("_Class", bound=type)


def public(cls: "_Class") -> "_Class":
    """Name a class ``penguins.X``, so that its pickles outlive any change of module layout."""
    cls.__module__ = "penguins"
    return cls
