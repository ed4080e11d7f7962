"""`penguins play`, through a pseudo-terminal whose screen is emulated."""

import os
import select
import signal
import subprocess
import sys

import pytest
from own_rules.samples import box_puzzle

import penguins
from penguins import AutomataPuzzle, Automaton, Penguin, Puzzle

termios = pytest.importorskip("termios")
pyte = pytest.importorskip("pyte")
pytest.importorskip("prompt_toolkit")

UP, LEFT = "\x1b[A", "\x1b[D"
BEND = Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."], name="Bend \x1b[2J")


class Terminal:
    def __init__(self, *arguments):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (24, 80))
        self.settings, self.output = termios.tcgetattr(self.slave), b""
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "penguins", "play", *arguments],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
            env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
        )

    def read(self, seconds):
        if ready := select.select([self.master], [], [], seconds)[0]:
            self.output += (data := os.read(self.master, 1 << 16))
            self.stream.feed(data)
        return ready

    def after(self, keys, *expected):
        os.write(self.master, keys.encode())
        while not all(words in "\n".join(self.screen.display) for words in expected):
            assert self.read(60), "\n".join(self.screen.display)

    def ended(self):
        """The exit status, once it is seen that the terminal is as it was."""
        self.process.wait(60)
        while self.read(0):
            pass
        assert termios.tcgetattr(self.slave) == self.settings
        assert self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h") >= 0
        return self.process.returncode


@pytest.fixture
def play(tmp_path):
    opened = []

    def play(puzzle, *options):
        if puzzle:
            penguins.dump(puzzle, tmp_path / "puzzle.json")
        opened.append(Terminal(*[str(tmp_path / "puzzle.json")] * bool(puzzle), *options))
        opened[-1].after("", "0 keys used", "Q quit")
        return opened[-1]

    yield play
    for terminal in opened:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.master)
        os.close(terminal.slave)


def test_a_game_to_the_win(play):
    terminal = play(BEND)
    terminal.after(
        "",
        "Bend  [2J · right penguin: mirror",
        "│. G │  │G . │",
        "│. P │  │P . │",
        "The shortest has 4",
    )
    terminal.after("h", "Hint: ←: 4 keys remain")
    terminal.after(LEFT + "s", "2 keys used", "│P . │  │. P │")
    terminal.after("u", "1 key used")
    terminal.after("R", "0 keys used", "│. P │  │P . │")
    terminal.after("u", "1 key used", "│P . │  │. P │")
    terminal.after("r", "0 keys used")
    terminal.after(f"a{UP}Wdd", "Solved in 4 keys! None is shorter.", "│. * │  │* . │")
    terminal.after("nq")
    assert terminal.ended() == 0 and b"LUUR\r\n" in terminal.output


def test_the_rules_stand_beside_the_title(play):
    rows = ["...."]
    pair = [Penguin(rows, (0, 0), (0, 1), "mirror", "stay"), Penguin(rows, (0, 3), (0, 2))]
    play(Puzzle(pair, solid=True, name="Row")).after("", "Row · solid · penguin 0: mirror, stay  ")


def test_a_loss_and_its_undoing(play):
    terminal = play(Puzzle([Penguin(["X.."], (0, 1), (0, 2))]))
    terminal.after("ad", "Lost: penguin 0 falls into the hole at (0, 0). Undo to go on.")
    terminal.after("ud", "Solved in 1 key!")


@pytest.mark.parametrize("number", [None, signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_terminal_is_put_back_on_any_exit(play, number):
    terminal = play(None)
    if number:
        terminal.process.send_signal(number)
    else:
        terminal.after("\x03")
    assert terminal.ended() == 130


def test_the_contests_puzzle_fits_the_usual_screen(play):
    rows = ["." * 20] * 20
    terminal = play(Puzzle.mirrored(rows, rows))
    terminal.after("", f"{'.' * 19}G│  │G{'.' * 19}", f"{'.' * 19}P│  │P{'.' * 19}", "mirror")


def test_a_board_too_large_for_the_screen_and_the_solver(play):
    terminal = play(next(penguins.generate("maze", 1, seed=1, size=400)), "--timeout", "0.2")
    terminal.after("h", "Hint:", "P")
    terminal.after("ww", "2 keys used")


def test_keys_and_ctrl_c_do_not_wait_for_a_hint(play):
    """The search would take far longer than the test waits."""
    terminal = play(next(penguins.generate("maze", 1, seed=1, size=700)), "--timeout", "900")
    terminal.after("h", "Looking for a hint")
    terminal.after("w", "1 key used")
    terminal.after("h", "Looking for a hint")
    terminal.after("\x03")
    assert terminal.ended() == 130


def test_a_win_offers_the_next_puzzle(play):
    first, second = penguins.generate("scatter", 2, seed=7, size=(3, 4), density=0.3)
    terminal = play(None, "--size", "3x4", "--seed", "7")
    keys = penguins.solve(first).moves.translate(str.maketrans("ULDR", "wasd"))
    terminal.after(f"n{keys}", first.name, "None is shorter", "next puzzle")
    terminal.after("\r", second.name, "0 keys used")


def test_automata_on_a_board_and_with_keys_of_their_own(play):
    terminal = play(box_puzzle())
    terminal.after("", "P . @ . G", "T . # . G")
    terminal.after("dd", ". . P @ G", "2 keys used")
    keys = ["SYN", "u", "\x1b[2J"]
    hero = Automaton.from_rule(lambda state, key: key, keys, start="closed", goals=["u"])
    terminal = play(AutomataPuzzle([hero], keys))
    terminal.after("", "automaton 0: 'closed'", "keys u  1 SYN  2  [2J  Shift-U undo")
    terminal.after("1", "automaton 0: 'SYN'")
    terminal.after("U", "automaton 0: 'closed'")
    terminal.after("u", "Solved in 1 key")
