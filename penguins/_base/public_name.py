"""The mark on classes that users see."""

from typing import TypeVar

_Class = TypeVar("_Class", bound=type)


def public(cls: _Class) -> _Class:
    """Name a class ``penguins.X``, so that its pickles outlive any change of module layout."""
    cls.__module__ = "penguins"
    return cls
