"""Chooses what of a puzzle a picture shows, and has the core play the keys for just that."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Protocol

from .._native.alphabet import FINISH
from .._native.outcome import MOVE, Move, merges_of, moves_of
from .._native.search import play
from .._native.task import AnyTask, Task, packed
from .._render.scene import Actor, Board, Chart, Scene
from .base import BaseMember
from .joint_rules import Members, census

# Up to ALL_SHOWN members are all drawn. Of more, only the first FEW_SHOWN are.
ALL_SHOWN, FEW_SHOWN = 64, 12
# Of more members than this, those in equal mazes share a board.
MOST_APART = 4
# Large crowds are drawn by an even sample. Its size falls with the number of keys, since a picture
# holds each walker's place after each key.
LARGEST_SAMPLE, SMALLEST_SAMPLE, MOST_PLACES = 2500, 16, 200_000
# The chart of how a crowd thins out covers as many keys as surely stay within so many moves.
MOST_COUNTED = 4_000_000


class Staged(Protocol):
    """What is needed of a `Puzzle`, which itself imports this module."""

    _task: Task
    _name: str

    @property
    def _members(self) -> Members: ...
    @property
    def _shares_one_maze(self) -> bool: ...
    def _member_name(self, index: int) -> str: ...


def scene_of(puzzle: Staged, keys: str = "", *, own_boards: bool = False) -> Scene:
    """The keys must not go on after a loss. With ``own_boards`` no two members share one."""
    members, task, rules = puzzle._members, puzzle._task, puzzle._task.rules
    samples = samples_of(members, len(keys))
    shown = members[: len(samples)]
    shares = not own_boards and (puzzle._shares_one_maze or len(shown) > MOST_APART)
    mazes = (
        [*dict.fromkeys(member.maze for member in shown)]
        if shares
        else [member.maze for member in shown]
    )
    actors = []
    firsts = list(accumulate(map(len, samples), initial=0))
    for index, member in enumerate(shown):
        goals = member._goal_cells
        actors.append(
            Actor(
                puzzle._member_name(index),
                mazes.index(member.maze) if shares else index,
                range(firsts[index], firsts[index + 1]),
                [member._place(goals[at]) for at in even_sample(len(goals), LARGEST_SAMPLE)],
                member._directions,
                "blocker" if member._is_blocker else member.at_goal,
                len(member._start_cells) if member._is_crowd else 0,
            )
        )
    starts = [member._start_cells for member in members[: None if rules.solid else len(shown)]]
    moves = _moves(task, starts, samples, keys)
    owners = [member for member, sample in zip(shown, samples, strict=True) for _ in sample]
    return Scene(
        caption=census(members),
        boards=[Board(maze.rows, maze._fence_bits) for maze in mazes],
        actors=actors,
        unshown=len(members) - len(shown),
        name=puzzle._name,
        finish=FINISH[rules.finish],
        solid=rules.solid,
        paths=[
            [owner._place(move.end) for move in own]
            for owner, own in zip(owners, moves, strict=True)
        ],
        steps=list(zip(*moves, strict=True))[1:],
        chart=thinning(task, members, keys) if any(actor.is_dots for actor in actors) else None,
    )


def thinning(task: AnyTask, members: Sequence[BaseMember], keys: str) -> Chart | None:
    """How many walkers are left after each key, if some merge or leave. All count, drawn or not."""
    moving = sum(len(member._start_cells) for member in members)
    if not (keys := keys[: MOST_COUNTED // moving]):
        return None
    history = play(task, keys, with_history=True).answer[0]
    merges = merges_of(history)
    exits = {at: {*member._goal_cells} for at, member in enumerate(members) if member._leaves}
    counts, at = [], 0
    for _ in range(len(keys) + 1):
        end = at + moving
        moving -= merges.count(1, at, end)
        # One that has left stays on its exit in the replay.
        moves = moves_of(history[at * MOVE.size : end * MOVE.size]) if exits else ()
        gone = sum(not move.has_merged and move.end in exits.get(move.member, ()) for move in moves)
        counts.append(moving - gone)
        at = end
    title = f"Walkers left, from {counts[0]:,} to {counts[-1]:,}"
    return Chart("thinning", title, counts) if counts[-1] < counts[0] else None


def samples_of(members: Sequence[BaseMember], key_count: int) -> list[Sequence[int]]:
    """For each member that is shown, the indices of those of its walkers that are."""
    shown = members if len(members) <= ALL_SHOWN else members[:FEW_SHOWN]
    crowds = max(sum(member._is_crowd for member in shown), 1)
    size = max(min(MOST_PLACES // (key_count + 1), LARGEST_SAMPLE) // crowds, SMALLEST_SAMPLE)
    return [even_sample(len(member._start_cells), size) for member in shown]


def even_sample(count: int, size: int) -> Sequence[int]:
    return range(count) if count <= size else [at * count // size for at in range(size)]


def _moves(
    task: Task, starts: list[Sequence[int]], samples: list[Sequence[int]], keys: str
) -> list[list[Move]]:
    """For each walker of the samples, its move to its start and then its move on each key."""
    grids, rules = task
    if rules.solid:
        # Any walker may be in the way of one that is drawn, so all must play.
        ends = list(accumulate(map(len, starts), initial=0))
        wanted = [ends[member] + at for member, sample in enumerate(samples) for at in sample]
        count = ends[-1]
    else:
        # Each plays as a member of its own, so that those who merge are still followed.
        singles = [
            (grids[member], rules.walkers[member]._replace(firsts=packed([starts[member][at]])))
            for member, sample in enumerate(samples)
            for at in sample
        ]
        grids, walkers = zip(*singles, strict=True)
        task, count = Task(grids, rules._replace(walkers=walkers)), len(singles)
        wanted = list(range(count))
    return moves_by_walker(task, keys, wanted, count)


def moves_by_walker(
    task: AnyTask, keys: str, wanted: Sequence[int], count: int
) -> list[list[Move]]:
    """Those of some of the ``count`` walkers of a task in which none merge."""
    history = play(task, keys, with_history=True).answer[0]
    return [
        [
            Move._make(MOVE.unpack_from(history, at))
            for at in range(walker * MOVE.size, len(history), count * MOVE.size)
        ]
        for walker in wanted
    ]
