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

from .._base.progress import ProgressOption
from .._render.shapes import SCARVES
from . import keyboard, screen, words
from .errand import Errand
from .game import Game

NEXT_HELP = "N or Enter next puzzle  U undo  R restart  Q quit"
STYLES = {
    "wall": "bg:ansibrightblack ansibrightblack",
    "ice": "ansicyan",
    "pit": "ansiblue bold",
    "hole": "ansired bold",
    "sign": "bold",
    "frame": "ansibrightblack",
    "goal": "ansiyellow bold",
    "walker": "reverse bold",
    "blocker": "ansiblue reverse",
    "home": "ansigreen reverse bold",
    "won": "ansigreen bold",
    "lost": "ansired bold",
    **{screen.colour_style(index): colour for index, colour in enumerate(SCARVES)},
}
# A search that ends within this many seconds is waited for, so that the screen does not flicker.
BRIEF = 0.1


class _View:
    def __init__(self, game: Game, title: str, has_next: bool) -> None:
        self._game, self._has_next, self._hint = game, has_next, ""
        self._help = screen.printable(keyboard.help_line(game.puzzle._keys))
        self._legend = screen.LEGEND if game.puzzle._has_mazes else screen.OWN_LEGEND
        title = screen.printable(title)
        scene = game._scene()
        self._heading, self._rules = words.heading(title, scene), words.heading("", scene)
        self._has_board = bool(scene.boards)
        self._hinting: Errand | None = None
        self._measuring: Errand | None = None

    def text(self) -> StyleAndTextTuples:
        """The status and the keys always show. The heading and the legend give way to boards."""
        game, size = self._game, get_app().output.get_size()
        boards = screen.boards(game, size.columns, size.rows - 2)
        spare = size.rows - 2 - len(boards)
        text: StyleAndTextTuples = [("bold", f"{self._heading}\n")] if spare > 0 else []
        for line in boards:
            text += [*line, ("", "\n")]
        text += [(self._mood(), screen.printable(game._status_line()))]
        text.append(("bold", f"  {screen.printable(self._hint)}\n"))
        if spare > 1 and self._has_board:
            text.append(("", f"{self._legend}\n"))
        elif spare <= 0 and not game.moves and not self._hint:
            text.insert(-1, ("bold", f"  {self._rules}"))
        return [*text, ("", NEXT_HELP if self._offers_next else self._help)]

    def _mood(self) -> str:
        if self._game.lost:
            return "class:lost"
        return "class:won" if self._game.solved else ""

    @property
    def _offers_next(self) -> bool:
        return self._has_next and self._game.solved

    def begin(self) -> None:
        _watch_signals()
        self._measuring = _in_background(self._game._find_fewest)

    def end(self) -> None:
        for errand in (self._hinting, self._measuring):
            if errand:
                errand.call_off()

    def act(self, action: Callable[[], None], _event: KeyPressEvent) -> None:
        # The search for a hint reads the game, so it must end before a key changes that.
        if self._hinting:
            self._hinting.call_off()
        self._hint = ""
        action()

    def show_hint(self) -> None:
        def find(progress: ProgressOption) -> None:
            self._hint, _ = self._game._hint(progress)

        self._hint = "Looking for a hint..."
        self._hinting = _in_background(find)

    def go_on(self) -> None:
        if self._offers_next:
            get_app().exit(result=True)


def _in_background(work: Callable[[ProgressOption], None]) -> Errand:
    """Starts the work, and has the screen drawn again when it is done."""
    app = get_app()

    def work_and_redraw(progress: ProgressOption) -> None:
        work(progress)
        app.invalidate()

    errand = Errand(work_and_redraw)
    errand.wait(BRIEF)
    return errand


def _interrupt() -> None:
    if not get_app().is_done:
        get_app().exit(exception=KeyboardInterrupt)


def _watch_signals() -> None:
    """End as on Ctrl-C. An exception in the middle of a redraw would leave the screen as it is."""
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, _interrupt)


def play(game: Game, title: str, has_next: bool) -> bool:
    """Returns whether the player has won and asks for the next puzzle."""
    view, bindings = _View(game, title, has_next), KeyBindings()
    actions: dict[str, Callable[[], None]] = {
        **dict.fromkeys(("u", "z", "backspace"), game.undo),
        **dict.fromkeys(("h", "?"), view.show_hint),
        "r": game._restart,
        **dict.fromkeys(("n", "enter"), view.go_on),
        **dict.fromkeys(("q", "c-d"), lambda: get_app().exit(result=False)),
        **dict.fromkeys(("c-c", "<sigint>"), _interrupt),
    }
    actions |= {name.upper(): action for name, action in actions.items() if len(name) == 1}
    for name, key in keyboard.bindings(game.puzzle._keys).items():
        actions[name] = partial(game._play, key)
    for name, action in actions.items():
        bindings.add(name)(partial(view.act, action))
    layout = Layout(Window(FormattedTextControl(view.text), always_hide_cursor=True))
    style = Style.from_dict(STYLES)
    app = Application[bool](layout, style, key_bindings=bindings, full_screen=True)
    try:
        return app.run(view.begin)
    finally:
        view.end()
