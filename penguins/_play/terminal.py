"""Playing in a terminal. prompt_toolkit reads the keys, and puts the terminal back on any exit."""

import asyncio
import signal
import sys
from collections.abc import Callable
from functools import partial

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.styles import Style

from .._native.alphabet import DOWN, LEFT, RIGHT, UP
from . import screen, words
from .game import Game

KEYS = {UP: ("up", "w"), LEFT: ("left", "a"), DOWN: ("down", "s"), RIGHT: ("right", "d")}
HELP = "arrows or WASD move  U undo  R restart  H hint  Q quit"
STYLES = {
    "wall": "bg:ansibrightblack ansibrightblack",
    "ice": "ansicyan",
    "pit": "ansiblue bold",
    "hole": "ansired bold",
    "goal": "ansiyellow bold",
    "walker": "reverse bold",
    "blocker": "ansiblue reverse",
    "home": "ansigreen reverse bold",
    "won": "ansigreen bold",
    "lost": "ansired bold",
}
# The heading, the status, the hint or the legend, and the keys. A screen of 24 lines has 20 left.
TEXT_LINES = 4


class _View:
    def __init__(self, game: Game, title: str) -> None:
        self._game, self._hint = game, ""
        # A title comes from a file, and must not pass for the terminal's own codes.
        title = "".join(letter if letter.isprintable() else " " for letter in title)
        self._heading = words.heading(title, game._scene())

    def text(self) -> StyleAndTextTuples:
        game, size = self._game, get_app().output.get_size()
        text: StyleAndTextTuples = [("bold", f"{self._heading}\n")]
        for line in screen.boards(game, size.columns, size.rows - TEXT_LINES):
            text += [*line, ("", "\n")]
        style = "class:lost" if game.lost else "class:won" if game.solved else ""
        text.append((style, f"{game._status_line()}\n"))
        return [*text, ("", f"{self._hint or screen.LEGEND}\n{HELP}")]

    def act(self, action: Callable[[], None], _event: KeyPressEvent) -> None:
        self._hint = ""
        action()

    def show_hint(self) -> None:
        self._hint = self._game._hint_line()


def _interrupt() -> None:
    if not get_app().is_done:
        get_app().exit(exception=KeyboardInterrupt)


def _watch_signals() -> None:
    """End as on Ctrl-C. An exception in the middle of a redraw would leave the screen as it is."""
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, _interrupt)


def play(game: Game, title: str) -> str:
    """Returns how the game stood when the player quit."""
    view, bindings = _View(game, title), KeyBindings()
    actions: dict[str, Callable[[], None]] = {
        **{name: partial(game._act, key) for key, names in KEYS.items() for name in names},
        **dict.fromkeys(("u", "z", "backspace"), game.undo),
        **dict.fromkeys(("h", "?"), view.show_hint),
        "r": game.reset,
        "q": lambda: get_app().exit(),
        "c-d": lambda: get_app().exit(),
        **dict.fromkeys(("c-c", "<sigint>"), _interrupt),
    }
    for name, action in actions.items():
        for spelling in {name, name.upper() if len(name) == 1 else name}:
            bindings.add(spelling)(partial(view.act, action))
    layout = Layout(Window(FormattedTextControl(view.text), always_hide_cursor=True))
    Application[None](layout, Style.from_dict(STYLES), key_bindings=bindings, full_screen=True).run(
        _watch_signals
    )
    return game._status_line()
