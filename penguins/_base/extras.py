"""Naming the extra that brings an optional package."""

from collections.abc import Iterator
from contextlib import contextmanager


def advice(purpose: str, extra: str) -> str:
    return f'{purpose} needs the {extra} extra: pip install ".[{extra}]" in a clone of Penguins'


@contextmanager
def needing(extra: str, purpose: str, way_out: str = "") -> Iterator[None]:
    """Put this round an import, and its failure says how to get the package."""
    try:
        yield
    except ImportError as error:
        raise ImportError("; ".join(filter(None, [advice(purpose, extra), way_out]))) from error
