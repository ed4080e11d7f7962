"""The digests behind `.id`. Stored records hold ids, so the bytes that are hashed must never
change for a puzzle that a release has accepted."""

import sys
from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from .._native.alphabet import CONTROLS, FINISH
from .._native.task import AutomataTask
from .crowd import Crowd
from .joint_rules import Members
from .maze import Maze, Position

if TYPE_CHECKING:
    from hashlib import blake2b

# Up to this many penguins each have their whole maze hashed, even if they share it.
_FEW = 64


@lru_cache(maxsize=256)
def rules_digest(finish: str, solid: bool, order: str) -> "blake2b":
    """The beginning of an id, to be copied."""
    from hashlib import blake2b  # Here, to spare the command line's start-up.

    return blake2b(f"{finish} {solid:d} {order}".encode(), digest_size=10)


@lru_cache(maxsize=256)
def walk_text(start: Position, goal: Position | str | None, controls: str, at_goal: str) -> str:
    """A penguin's part of an id, but for its maze. It is cached because formatting it is slow."""
    return f"{start} {goal} {CONTROLS.get(controls, controls)} {at_goal}"


def hash_members(digest: "blake2b", members: Members) -> None:
    numbers: dict[Maze, int] = {}
    for index, member in enumerate(members):
        if isinstance(member, Crowd):
            starts = list(member._start_cells)
            goals = member.goals if member._is_blocker else list(member._goal_cells)
            walk = f"crowd {starts} {goals} {member._directions} {member._at_goal}"
        else:
            walk = walk_text(member._start, member.goal, member._controls, member._at_goal)
        maze = member._maze
        if len(members) > _FEW and (first := numbers.setdefault(maze, index)) != index:
            digest.update(f"\n{walk} ={first}\n".encode())
        else:
            digest.update(f"\n{walk} {'/'.join(maze._rows)}\n".encode())
            digest.update(maze._fence_bits)


def automata_id(task: AutomataTask, keys: Sequence[str]) -> str:
    from hashlib import blake2b

    @cache  # Many automata may share one large table.
    def part(data: bytes, are_numbers: bool) -> bytes:
        if are_numbers and sys.byteorder == "big":
            numbers = array("i", data)
            numbers.byteswap()
            data = numbers.tobytes()
        return blake2b(data, digest_size=16).digest()

    digest = blake2b(f"automata {FINISH[task.finish]} {list(keys)!a}".encode(), digest_size=10)
    for table in task.tables:
        digest.update(f"\n{table.start} ".encode())
        digest.update(part(table.next, True) + part(table.goals, False) + part(table.starts, True))
    return "p" + digest.hexdigest()
