"""Playing in a notebook. The card sends what was pressed, and is sent what to show."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol
from uuid import uuid4

from .._base.extras import advice
from .._model.base import BasePuzzle
from .._render import page
from .._render.card import card_of
from .._render.picture import Picture
from .._render.player import image_tag
from .._render.scene import Scene
from .course import Course
from .spots import MOST_SHOWN, Spots

NO_EXTRA = advice("Playing here", "widget")


class Playable(Protocol):
    """What is needed of a `Game`, which itself imports this module."""

    puzzle: BasePuzzle
    _course: Course
    _watchers: list[Callable[[], None]]

    def undo(self) -> None: ...
    def _scene(self) -> Scene: ...
    def _play(self, key: str) -> None: ...
    def _restart(self) -> None: ...
    def _find_fewest(self) -> None: ...
    def _status_line(self) -> str: ...
    def _hint(self) -> tuple[str, str | None]: ...


class Notebook:
    """A game's side in a notebook. However often the game is shown, it has one widget."""

    def __init__(self, game: Playable) -> None:
        self._game = game
        self._widget: Any = None
        self._place = f"penguins-{uuid4().hex}"
        self._unsettled: list[tuple[Any, dict[str, str]]] = []  # Outputs, each with its still.
        self._key_count = 0

    def bundle(self) -> dict[str, Any]:
        """A front end that has no widgets falls back on the position."""
        return self._with_widget(self._still())

    def display(self) -> None:
        from IPython.display import display

        still = self._still()
        output = display(self._with_widget(still), raw=True, display_id=True)  # type: ignore[no-untyped-call]
        self._unsettled.append((output, still))

    def _still(self) -> dict[str, str]:
        picture = Picture(self._game._scene()._replace(still=True))
        return {
            "text/plain": repr(self._game),
            "image/svg+xml": picture.svg,
            "text/html": f'<div class="penguins-place {self._place}">{image_tag(picture)}</div>',
        }

    def _with_widget(self, still: dict[str, str]) -> dict[str, Any]:
        try:
            self._widget = self._widget or self._new_widget()
        except ImportError:
            plain, html = f"\n{NO_EXTRA}", f"<p>{NO_EXTRA}</p>"
            return still | {
                "text/plain": still["text/plain"] + plain,
                "text/html": still["text/html"] + html,
            }
        own: dict[str, Any] = self._widget._repr_mimebundle_()[0]
        return own | still

    def _new_widget(self) -> Any:
        from anywidget import AnyWidget

        kind, game = _widget_class(AnyWidget), self._game
        scene = game.puzzle._scene()
        self._spots = Spots(game.puzzle, scene)
        self._shown = len(scene.actors)
        game._find_fewest()
        widget = kind(card=card_of(scene, game.puzzle._keys), place=self._place, view=self._view())
        widget.on_msg(self._act)
        game._watchers.append(self._show)
        return widget

    def _act(self, _widget: object, action: str | int, _buffers: object) -> None:
        game = self._game
        if isinstance(action, int):
            game._play(game.puzzle._keys[action])
        elif action == "undo":
            game.undo()
        elif action == "restart":
            game._restart()
        elif action == "hint":
            line, key = game._hint()
            hinted = game.puzzle._keys.index(key) if key else None
            self._widget.view = self._view() | {"hint": line, "hinted": hinted}
        elif action == "settle":  # widget.js says why.
            while self._unsettled:
                output, still = self._unsettled.pop()
                output.update(still, raw=True)

    def _show(self) -> None:
        self._widget.view = self._view()

    def _view(self) -> dict[str, Any]:
        game = self._game
        keys, stand = game._course.keys, game._course.stand
        is_one_on, self._key_count = len(keys) == self._key_count + 1, len(keys)
        mood = "won" if stand.solved else ""
        return {
            "spots": [
                self._spots.of(member, cell)
                for member, cells in enumerate(stand.cells[: self._shown])
                for cell in cells[:: len(cells) // MOST_SHOWN + 1]
            ],
            "key": game.puzzle._keys.index(keys[-1]) if is_one_on else None,
            "status": game._status_line(),
            "mood": "lost" if stand.lost else mood,
            "hint": "",
        }


@cache
def _widget_class(base: Any) -> Any:
    from traitlets import Dict, Unicode

    style = f"const STYLE = {page.literal(page.source('card.css'))};\n"

    class GameWidget(base):  # type: ignore[misc]
        _esm = style + page.source("card.js", "game.js") + page.source("widget.js", package="_play")
        card, view = Dict().tag(sync=True), Dict().tag(sync=True)
        place = Unicode().tag(sync=True)

    return GameWidget
