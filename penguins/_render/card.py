"""A game's card, as game.js takes it: the boards without their walkers, and a figure for each."""

from collections.abc import Sequence
from typing import Any

from .._native.alphabet import KEYS
from . import page, shapes, words
from .board import board, figure_of, figure_size
from .clock import Clock
from .picture import fit
from .scene import Scene


def card_of(scene: Scene, keys: Sequence[str]) -> dict[str, Any]:
    """Figure 2n is a walker of actor n, and the next is any further piece of it."""
    empty = scene._replace(actors=[actor._replace(walkers=range(0)) for actor in scene.actors])
    cells = fit(scene.boards, [])[0] if scene.boards else []
    figures = []
    for index, actor in enumerate(scene.actors):
        size = figure_size(scene, index, cells[actor.board] if cells else 1) / shapes.FIGURE
        walker = shapes.put(figure_of(scene, index), 0, 0, size)
        piece = shapes.put(shapes.piece(shapes.scarf(index)), 0, 0, 1 / shapes.FIGURE)
        headings = dict(zip(KEYS, actor.directions, strict=False))
        directions = [headings.get(key) for key in keys]
        figures.append({"board": actor.board, "svg": walker, "directions": directions})
        figures.append({"board": actor.board, "svg": piece, "directions": []})
    return {
        "title": scene.name.strip() or "Penguins",
        "aim": words.aim(scene),
        "keys": list(keys),
        "colours": page.colours(scene.theme),
        "boards": [_board(empty, index, cell) for index, cell in enumerate(cells)],
        "figures": figures,
        "legend": "".join(
            f'<span><svg viewBox="-12 -12 24 24">{figure}</svg>{shapes.escaped(word)}</span>'
            for figure, word in [*words.cast_legend(scene), *words.legend(empty, False)]
        ),
    }


def _board(scene: Scene, index: int, cell: float) -> dict[str, Any]:
    height, width = (cell * side for side in scene.boards[index].shape)
    cast = scene.actors_on(index)
    svg = (
        f'<svg viewBox="0 0 {width:g} {height:g}" font-family="{shapes.SANS}" '
        'stroke-linecap="round" stroke-linejoin="round">'
        f"{board(scene, index, cell, Clock(0, False))}</svg>"
    )
    label = words.labels(scene)[cast[0]] if len(cast) == 1 < len(scene.actors) else ""
    return {"label": label, "width": width, "height": height, "cell": cell, "svg": svg}
