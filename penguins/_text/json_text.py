"""Laying a puzzle's JSON out, with a line for each row and each member."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

MOST_IN_VERSION_1 = 64  # Members.

# The rows of a maze, and its fences a row at a time.
PlainMaze = tuple[Sequence[str], Iterable[Sequence[Any]]]


def json_text(
    settings: dict[str, Any],
    mazes: Iterable[PlainMaze],
    members: Iterable[dict[str, Any]],
    one_line: bool = False,
) -> str:
    # json.dumps(indent=) would give each number of each position a line of its own.
    def enclose(opening: str, items: Iterable[str], closing: str) -> str:
        if one_line:
            return opening + ", ".join(items) + closing
        body = ",\n".join(items).replace("\n", "\n  ")
        return f"{opening}\n  {body}\n{closing}"

    def maze_text(rows: Sequence[str], fences: Iterable[Sequence[Any]]) -> str:
        items = [enclose('"rows": [', [f'"{row}"' for row in rows], "]")]
        if lines := [json.dumps(row)[1:-1] for row in fences if row]:
            items.append(enclose('"fences": [', lines, "]"))
        return enclose("{", items, "}")

    items = [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in settings.items()]
    items.append(enclose('"mazes": [', (maze_text(*maze) for maze in mazes), "]"))
    items.append(enclose('"penguins": [', map(json.dumps, members), "]"))
    # Half a surrogate pair in a name has no UTF-8 form, but has a JSON escape.
    return enclose("{", items, "}").encode(errors="backslashreplace").decode()
