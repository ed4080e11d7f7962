"""Playing in a notebook. The page sends what was pressed, and is sent the picture to show."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any, Protocol

from .._base.extras import advice
from .._render.picture import Picture
from .._render.player import image_tag
from .._render.scene import Scene

NO_EXTRA = advice("Playing here", "widget")


class Playable(Protocol):
    """What is needed of a `Game`, which itself imports this module."""

    _watchers: list[Callable[[], None]]

    def _scene(self) -> Scene: ...
    def _act(self, action: str) -> None: ...
    def _find_fewest(self) -> None: ...
    def _status_line(self) -> str: ...
    def _hint_line(self) -> str: ...


def picture_of(game: Playable) -> Picture:
    return Picture(game._scene()._replace(still=True))


def bundle_for(game: Playable, options: dict[str, Any]) -> Any:
    """What a notebook shows. A front end that has no widgets falls back on the position."""
    picture = picture_of(game)
    data = {"text/plain": repr(game), "image/svg+xml": picture.svg, "text/html": image_tag(picture)}
    try:
        widget = _widget_for(game)
    except ImportError:
        data["text/plain"] += f"\n{NO_EXTRA}"
        data["text/html"] += f"<p>{NO_EXTRA}</p>"
        return data
    own, metadata = widget._repr_mimebundle_(**options)
    return own | data, metadata


def _widget_for(game: Playable) -> Any:
    from anywidget import AnyWidget
    from traitlets import Unicode

    class GameWidget(AnyWidget):
        _esm = files(__package__).joinpath("widget.js").read_text("utf-8")
        picture, status, hint = (Unicode().tag(sync=True) for _ in range(3))

    widget = GameWidget()

    def show() -> None:
        with widget.hold_sync():
            widget.picture, widget.status = picture_of(game).svg, game._status_line()
            widget.hint = ""

    def act(_widget: object, action: str, _buffers: object) -> None:
        if action == "hint":
            widget.hint = game._hint_line()
        else:
            game._act(action)

    game._find_fewest()
    widget.on_msg(act)
    game._watchers.append(show)
    show()
    return widget
