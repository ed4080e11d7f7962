"""The keywords that bound a search, spelled once for every function that takes them.

A function takes them as ``**limits: Unpack[Limits]``, which is what a type checker reads, and is
decorated with `shows_limits`, which is what `help` reads. `Options.checked` checks them.
"""

from collections.abc import Callable
from typing import Any, TypedDict, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Resources(TypedDict, total=False):
    timeout: float | None
    max_memory: int | None
    threads: int | None


class Limits(Resources, total=False):
    engine: str


RESOURCES: dict[str, object] = dict.fromkeys(Resources.__annotations__)
LIMITS = {"engine": "auto"} | RESOURCES


_HELP = {
    "engine": 'One of `ENGINES`. All give the same string, and "bfs" is the plain queue.',
    "timeout": "The seconds that a search may take.",
    "max_memory": "The bytes that it may take, by default half of what is free.",
    "threads": "The most threads that it may use, by default one for each core, up to 8.",
    "progress": "True shows how the work goes, and False hides that. A single search also takes a\n"
    "    function of a `Progress`; and None, which shows it after two seconds at a terminal or in\n"
    "    a notebook.",
}


def shows_limits(defaults: dict[str, object] = LIMITS) -> Callable[[_Function], _Function]:
    """Put those keywords in the place of ``**limits`` in a function's signature."""

    def decorate(function: Any) -> Any:
        # The signature is set as text, since `inspect` takes longer to import than all of solving.
        code, values = function.__code__, function.__defaults__ or ()
        names = code.co_varnames[: code.co_argcount]
        required, optional = names[: len(names) - len(values)], names[len(names) - len(values) :]
        own = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
        keywords = [name for name in own if name not in defaults]
        given = (
            dict(zip(optional, values, strict=True)) | (function.__kwdefaults__ or {}) | defaults
        )
        parts = [
            f"{name}={given[name]!r}" if name in given else name
            for name in (*required, *optional, "*", *defaults, *keywords)
        ]
        function.__doc__ = _with_help(function.__doc__ or "", [*defaults, *keywords])
        function.__text_signature__ = f"({', '.join(parts)})"
        return function

    return decorate


def _with_help(docstring: str, names: list[str]) -> str:
    """The docstring, with a line for each of those keywords in front of its examples."""
    # From Python 3.13 on, the compiler takes the indentation out of docstrings.
    text = docstring.replace("\n    ", "\n") if "\n\n    " in docstring else docstring
    words, prompt, examples = text.partition("\n\n>>> ")
    lines = [f"``{name}``\n    {_HELP[name]}" for name in names if name in _HELP]
    return "\n".join([words.rstrip(), "", *lines]) + prompt + examples


def refuse_unknown(limits: dict[str, Any] | Resources, known: dict[str, object]) -> None:
    for name in limits:
        if name not in known:
            raise TypeError(
                f"got an unexpected keyword argument {name!r}; a search takes {', '.join(known)} "
                "and progress, and the rules belong to the Puzzle"
            )
