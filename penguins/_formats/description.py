"""How a puzzle prints when the contest's text cannot express it. For people; it is not read."""

from .._errors import counted
from .._puzzle import Puzzle
from .._solve import side_by_side


def write(puzzle: Puzzle) -> str:
    lines = side_by_side([penguin.maze.rows for penguin in puzzle.penguins])
    for index, penguin in enumerate(puzzle.penguins):
        bits = penguin.maze._fence_bits
        fences = int.from_bytes(bits).bit_count()
        lines.append(
            f"penguin {index}: from {penguin.start}"
            + (f" to {penguin.goal}" if penguin.goal else "")
            + f", controls={penguin.controls}, at_goal={penguin.at_goal}"
            + (f", {counted(fences, 'fence')}" if fences else "")
        )
    lines.append(f"finish={puzzle.finish}, solid={puzzle.solid}, order={puzzle.order}")
    return "\n".join(lines)
