"""The checks on a puzzle's members together: how many they are, and what its rules need of them."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from .._base.errors import PuzzleError, brief, counted
from .._native.alphabet import PIT
from .base import check_walkers, listed
from .crowd import Crowd
from .maze import Maze
from .penguin import Penguin

Members: TypeAlias = tuple[Penguin | Crowd, ...]

_GRIDS = "; for two grids, use Puzzle.mirrored(left, right)"


def name_of(members: Members, index: int) -> str:
    return f"{'crowd' if members[index]._is_crowd else 'penguin'} {index}"


def census(members: Members) -> str:
    """Such as "2 penguins" or "1 penguin and 1 crowd of 40"."""
    sizes = [len(member._start_cells) for member in members if member._is_crowd]
    penguins = counted(len(members) - len(sizes), "penguin")
    if not sizes:
        return penguins
    crowds = f"{counted(len(sizes), 'crowd')} of {sum(sizes)}{' in all' * (len(sizes) > 1)}"
    return f"{penguins} and {crowds}" if len(sizes) < len(members) else crowds


def checked_members(penguins: Iterable[object]) -> Members:
    if isinstance(penguins, Penguin | Crowd):
        raise PuzzleError("penguins must be a list of Penguin or Crowd, as in Puzzle([one, other])")
    if not hasattr(penguins, "__iter__") or isinstance(penguins, Maze):
        raise PuzzleError(
            f"penguins must be a list of Penguin or Crowd, not {brief(penguins)}" + _GRIDS
        )
    members, walkers = [], 0
    for index, member in enumerate(listed(penguins, "penguins and crowds")):
        if not isinstance(member, Penguin | Crowd):
            raise PuzzleError(
                f"penguin {index} must be a Penguin or a Crowd, not {brief(member)}" + _GRIDS
            )
        members.append(member)
        walkers += len(member._start_cells) if member._is_crowd else 1
    if not members:
        raise PuzzleError("a puzzle needs at least one penguin")
    check_walkers(walkers)
    return tuple(members)


def check_rules(members: Members, finish: str, solid: bool) -> None:
    rule, maze = f"finish={finish!r}", members[0]._maze
    if finish == "meet" and solid:
        raise PuzzleError(f"{rule} contradicts solid=True: solid penguins never share a cell")
    for index, member in enumerate(members):
        has_goal = bool(member._goals if isinstance(member, Crowd) else member._goal)
        fault = None
        if member._is_blocker:
            fault = f"the goal 'anywhere', but {rule} takes none" if finish == "meet" else None
        elif has_goal == (finish == "meet"):
            fault = f"a goal, but {rule} takes none" if has_goal else f"no goal, which {rule} needs"
        elif finish != "goals" and member._at_goal != "free":
            fault = f"at_goal={member._at_goal!r}, but {rule} needs 'free'"
        if fault:
            raise PuzzleError(f"{name_of(members, index)} has {fault}")
        if (solid or finish != "goals") and member._maze != maze:
            raise PuzzleError(
                f"{'solid=True' if solid else rule} needs one maze, "
                f"but that of {name_of(members, index)} differs from that of {name_of(members, 0)}"
            )
    if finish == "cover":
        # Crowds may share goals, since only the cells that are to be covered matter to them.
        goals = [() if member._is_crowd else member._goal_cells for member in members]
        _check_distinct(members, goals, "goal", rule)
    if solid:
        check_apart(members, [member._start_cells for member in members], "start")
        if pit := maze._find(PIT):
            raise PuzzleError(f"solid=True allows no pits, but there is one at {pit}")


def check_apart(members: Members, cells: Iterable[Sequence[int]], what: str) -> None:
    """Solid walkers may not share a cell, unless one of them has left the board there."""
    on_board = (
        sorted({*own} - {*member._goal_cells}) if member._at_goal == "leave" else own
        for member, own in zip(members, cells, strict=True)
    )
    _check_distinct(members, on_board, what, "solid=True")


def _check_distinct(members: Members, cells: Iterable[Sequence[int]], what: str, rule: str) -> None:
    """``cells`` has those of each member, and the members are in one maze."""
    owners: dict[int, int] = {}
    for index, own in enumerate(cells):
        for cell in own:
            if (first := owners.setdefault(cell, index)) != index:
                both = f"penguins {first} and {index}"
                if members[first]._is_crowd or members[index]._is_crowd:
                    both = f"{name_of(members, first)} and {name_of(members, index)}"
                raise PuzzleError(
                    f"{both} share the {what} {members[0]._place(cell)}, "
                    f"but {rule} needs distinct {what}s"
                )
