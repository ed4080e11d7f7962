"""What the front ends say about a game."""

from collections.abc import Iterable

from .._base.errors import counted
from .._native.alphabet import DOWN, LEFT, RIGHT, UP
from .._render import words
from .._render.scene import Scene

ARROWS = {LEFT: "\u2190", UP: "\u2191", DOWN: "\u2193", RIGHT: "\u2192"}


def heading(title: str, scene: Scene) -> str:
    """The title, and the rules that a player could not tell from the boards."""
    own = (f"{name}: {', '.join(rules)}" for name, rules in words.own_rules(scene) if rules)
    return words.joined(title, words.rules(scene._replace(unshown=0)), *own)


def status(used: int, solved: bool, fewest: int | None) -> str:
    """``fewest`` is the length of the answer from the start, if that is known."""
    against = "" if fewest is None else f" The shortest has {fewest}."
    if not solved:
        return f"{counted(used, 'key')} used.{against}"
    return f"Solved in {counted(used, 'key')}!{' None is shorter.' if used == fewest else against}"


def arrows(keys: Iterable[str]) -> dict[str, str]:
    """The arrow for each key that has one. A player would look for a letter on the keyboard."""
    return {key: ARROWS[key] for key in keys if key in ARROWS}


def hint(rest: str | None, is_exact: bool, signs: dict[str, str]) -> str:
    """The next key and how many remain, or why there is none."""
    if not rest:
        return "no key string finishes from here" if rest is None else "finished: 0 keys remain"
    remain = f"{counted(len(rest), 'key')} remain{'s' * (len(rest) == 1)}"
    key = signs.get(rest[0], rest[0])
    return f"{key}: {remain}" if is_exact else f"{key}: approximate, at most {remain}"
