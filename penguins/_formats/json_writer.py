"""Writing our own JSON form, with a line for each row and each member."""

import json
from collections.abc import Iterable
from typing import Any

from .._model.crowd import Crowd
from .._model.maze import Maze
from .._model.penguin import Penguin
from .._model.puzzle import Puzzle

VERSION = 3


def write(puzzle: Puzzle, number: int | None) -> str:
    return json_text(puzzle, one_line=number is not None) + "\n"


def write_line(puzzle: Puzzle, _number: int | None) -> str:
    return json_text(puzzle, one_line=True) + "\n"


def json_text(puzzle: Puzzle, one_line: bool = False) -> str:
    # json.dumps(indent=) would give each number of each position a line of its own.
    def enclose(opening: str, items: Iterable[str], closing: str) -> str:
        if one_line:
            return opening + ", ".join(items) + closing
        body = ",\n".join(items).replace("\n", "\n  ")
        return f"{opening}\n  {body}\n{closing}"

    def maze_text(maze: Maze) -> str:
        items = [enclose('"rows": [', [f'"{row}"' for row in maze.rows], "]")]
        if lines := [json.dumps(row)[1:-1] for row in maze._fences_by_row() if row]:
            items.append(enclose('"fences": [', lines, "]"))
        return enclose("{", items, "}")

    mazes = dict.fromkeys(member.maze for member in puzzle.penguins)
    numbers = {maze: number for number, maze in enumerate(mazes)}
    members = (json.dumps(_member(member, numbers[member.maze])) for member in puzzle.penguins)
    settings = {"version": VERSION, "name": puzzle.name, "finish": puzzle.finish}
    settings |= {"solid": puzzle.solid, "order": puzzle.order}
    items = [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in settings.items()]
    items.append(enclose('"mazes": [', map(maze_text, mazes), "]"))
    items.append(enclose('"penguins": [', members, "]"))
    # Half a surrogate pair in a name has no UTF-8 form, but has a JSON escape.
    return enclose("{", items, "}").encode(errors="backslashreplace").decode()


def _member(member: Penguin | Crowd, maze: int) -> dict[str, Any]:
    places: dict[str, Any]
    if isinstance(member, Crowd):
        places = dict(zip(("starts", "goals"), member._listed(), strict=True))
    else:
        places = {"start": member.start, "goal": member.goal}
    return {"maze": maze, **places, "controls": member.controls, "at_goal": member.at_goal}
