"""How a public class presents itself: its name, and the help on its attributes."""

TYPE_CHECKING = False  # _cli/shortcut.py needs this module, and typing is slow to import.
if TYPE_CHECKING:
    from typing import TypeVar

    _Class = TypeVar("_Class", bound=type)


class _PublicModule(str):
    """The name "penguins", under which `sys.modules` gives the module that defines a class.

    Pickles and tracebacks must name the package, whose layout may change. `inspect` needs the file
    that holds the source. Both read ``__module__``, but only `inspect` uses it just as a key.
    """

    home: str

    def __hash__(self) -> int:
        return hash(self.home)

    def __eq__(self, other: object) -> bool:
        return other in (str(self), self.home)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def public(cls: "_Class") -> "_Class":
    """Name a class ``penguins.X``, so that its pickles outlive any change of module layout."""
    name = _PublicModule("penguins")
    name.home = cls.__module__
    first_line = vars(cls).get("__firstlineno__")
    cls.__module__ = name
    if first_line:  # From 3.13 on `inspect` needs this, and Python drops it with the old module.
        type.__setattr__(cls, "__firstlineno__", first_line)
    return cls


def explain(cls: type, **docstrings: str) -> None:
    """Give the fields of a named tuple their docstrings, for which its syntax has no place."""
    for field, docstring in docstrings.items():
        getattr(cls, field).__doc__ = docstring
