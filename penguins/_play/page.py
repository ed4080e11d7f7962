"""A game as one page that needs no Python: its card, and the core's table of its positions."""

from collections.abc import Sequence
from typing import Any

from .._base.errors import PuzzleError
from .._model.base import BasePuzzle
from .._model.keys import Keys
from .._native.alphabet import EARLY
from .._native.search import Options
from .._native.survey import LOST, Entry, Survey, walker_of
from .._render import page
from .._render.card import card_of
from .._render.scene import Scene
from .._solving.check import fall_text
from .spots import Spots

# A page holds at most so many places of walkers, where the puzzle has up to four keys.
MOST_PLACES = 400_000


def table_of(puzzle: BasePuzzle, scene: Scene) -> dict[str, Any]:
    """As page.js describes it. Raises `PuzzleError` past the limit."""
    key_count = len(puzzle._keys)
    most = MOST_PLACES * 4 // max(key_count, 4)
    survey = Survey(puzzle._task, key_count, most, Options(), may_part=True)
    if not survey.is_whole:
        raise PuzzleError(
            f"this puzzle is too large for a page, whose table holds at most {most:,} places of "
            "walkers; play it in a terminal or a notebook"
        )
    entries = list(survey.entries())
    rows = {entry.place: row for row, entry in enumerate(entries)}
    words = {word: None for entry in entries for word in entry.walkers}
    numbers, spots = {word: at for at, word in enumerate(words)}, Spots(puzzle, scene)
    return {
        "keyCount": key_count,
        "first": [row for row, entry in enumerate(entries) if entry.level == 0],
        "next": [rows[place] for entry in entries for place in entry.next],
        "endings": "".join(str(entry.ending) for entry in entries),
        "rows": [[numbers[word] for word in entry.walkers] for entry in entries],
        "spots": [spots.of(*walker_of(word)[:2]) for word in words],
        "losses": {rows[e.place]: _loss(puzzle, e) for e in entries if e.ending == LOST},
    }


def _loss(puzzle: BasePuzzle, entry: Entry) -> str:
    member, cell, event = next(walker for walker in map(walker_of, entry.walkers) if walker[2])
    reason = "together" if event == EARLY else puzzle._FALL
    return fall_text(puzzle, member, puzzle._members[member]._place(cell), reason)


def game_page(
    puzzle: BasePuzzle,
    scene: Scene,
    table: dict[str, Any],
    played: Sequence[str],
    answer: tuple[Keys | None, bool],
) -> str:
    """``answer`` is a string from the start, if one is known, and whether it is the shortest."""
    number = {key: at for at, key in enumerate(puzzle._keys)}.__getitem__
    keys, is_exact = answer
    card = card_of(scene, puzzle._keys)
    game = {
        "card": card,
        "table": table,
        "played": list(map(number, played)),
        "answer": None if keys is None else {"keys": list(map(number, keys)), "isExact": is_exact},
    }
    script = page.source("game.js") + page.source("page.js", package="_play")
    body = "<noscript>This game needs JavaScript.</noscript><div></div>"
    return page.page(card["title"], scene.theme, body, f"{script}playPage({page.literal(game)});\n")
