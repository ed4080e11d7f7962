"""The step player: a page whose buttons set the time of the picture's own animation."""

import html
from base64 import b64encode
from collections.abc import Sequence
from string import Template

from .._base.errors import counted
from .._native.alphabet import WALKED
from .._native.outcome import Move
from . import page, shapes, words
from .picture import PHONE, Picture
from .scene import Scene

# In pixels: the room under the picture for the buttons, and the least width that they need.
CONTROLS_HEIGHT, CONTROLS_WIDTH = 150, 440
# A phone would shrink a wider picture until its words could not be read. So a saved page has a
# second one for phones, unless that would have too many characters, or boards.
WIDEST_ON_A_PHONE, LONGEST_SECOND_PICTURE, MOST_BOARDS_ON_A_PHONE = 520, 400_000, 4


def image_tag(picture: Picture) -> str:
    """An ``<img>`` tag, which is the only form of picture that an untrusted notebook shows."""
    return (
        f'<img alt="{shapes.escaped(picture.description)}" style="max-width:100%" '
        f'src="data:image/svg+xml;base64,{b64encode(picture.svg.encode()).decode()}">'
    )


def _events(scene: Scene, moves: Sequence[Move]) -> str:
    """A digit for each actor. A crowd has the event that all its walkers share, if they do."""
    shared = ({moves[at].event for at in actor.walkers} for actor in scene.actors)
    return "".join(str(min(events) if len(events) == 1 else WALKED) for events in shared)


class Player:
    """Shows as a step player in a notebook."""

    def __init__(self, scene: Scene) -> None:
        self._picture = Picture(scene, for_player=True)
        self._width = max(self._picture.width, CONTROLS_WIDTH)

    def _saved_page(self) -> str:
        picture = self._picture
        is_small = len(picture.svg) <= LONGEST_SECOND_PICTURE
        has_few_boards = len(picture.scene.boards) <= MOST_BOARDS_ON_A_PHONE
        if picture.width > WIDEST_ON_A_PHONE and is_small and has_few_boards:
            narrow = Picture(picture.scene, for_player=True, room=PHONE)
            if narrow.width < picture.width:
                return self._page({"svg": narrow.svg, "upTo": WIDEST_ON_A_PHONE})
        return self._page()

    def _page(self, narrow: dict[str, object] | None = None) -> str:
        picture, scene = self._picture, self._picture.scene
        walk: dict[str, object] = {
            "last": scene.length,
            "keys": scene.moves,
            "narrow": narrow,
            "keySeconds": picture.clock.key_seconds,
            "restSeconds": picture.clock.rest_seconds,
        }
        if scene.frontiers:
            walk["captions"] = [words.level(scene, keys) for keys in range(scene.length + 1)]
        elif scene.moves:
            walk["events"] = [_events(scene, moves) for moves in scene.steps]
            walk["states"] = scene.states
            walk |= {"names": words.names(scene), "outcome": words.outcome(scene)}
        body = Template(page.source("player.html")).substitute(
            colours=page.colours(scene.theme), width=self._width, picture=picture.svg
        )
        script = f"const game = {page.literal(walk)};\n{page.source('player.js')}"
        return page.page(picture.description, scene.theme, body, script)

    def _repr_html_(self) -> str:
        # A frame keeps each player's keys, ids and styles to itself. An untrusted notebook drops
        # the frame and keeps what is inside it, which browsers otherwise ignore.
        picture = self._picture
        height = picture.height + (CONTROLS_HEIGHT if picture.clock.keys else 0)
        return (
            f'<iframe title="{shapes.escaped(picture.description)}" sandbox="allow-scripts" '
            f'width="{self._width}" height="{height}" '
            'style="max-width:100%;border:0;border-radius:12px" '
            f'srcdoc="{html.escape(self._page())}">{image_tag(picture)}</iframe>'
        )

    def __repr__(self) -> str:
        scene = self._picture.scene
        steps = (
            counted(len(scene.frontiers), "level")
            if scene.frontiers
            else counted(scene.length, "key")
        )
        return f"<Player of {steps}>"
