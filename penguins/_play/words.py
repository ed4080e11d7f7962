"""What the front ends say about a game."""

from .._base.errors import counted
from .._render import words
from .._render.scene import Scene
from .._solving.check import cause_of_loss
from .._solving.replay import Replay


def heading(title: str, scene: Scene) -> str:
    """The title, and the rules that a player could not tell from the boards."""
    own = (f"{name}: {', '.join(rules)}" for name, rules in words.own_rules(scene) if rules)
    return words.joined(title, words.rules(scene._replace(unshown=0)), *own)


def status(played: Replay, fewest: int | None) -> str:
    """``fewest`` is the length of the answer from the start, if that is known."""
    used = len(played.moves)
    if played.lost:
        return f"Lost: {cause_of_loss(played)}. Undo to go on."
    against = "" if fewest is None else f" The shortest has {fewest}."
    if not played.solved:
        return f"{counted(used, 'key')} used.{against}"
    return f"Solved in {counted(used, 'key')}!{' None is shorter.' if used == fewest else against}"


def hint(rest: str | None, is_exact: bool) -> str:
    """The next key and how many remain, or why there is none."""
    if not rest:
        return "no key string finishes from here" if rest is None else "finished: 0 keys remain"
    remain = f"{counted(len(rest), 'key')} remain{'s' * (len(rest) == 1)}"
    return f"{rest[0]}: {remain}" if is_exact else f"{rest[0]}: approximate, at most {remain}"
