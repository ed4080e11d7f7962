"""`penguins stress`, on small programs that each go wrong in their own way."""

import os
import select
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import penguins
from penguins._cli.main import main
from penguins._experiments.stress import contest_input, fault_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the programs are shell scripts")

PUZZLE = penguins.Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."])
RIGHT = "printf '4\\nLUUR\\nAA AA\\nA# .A\\nAA AA\\n'"
# On a board of two rows the answer is always U, so a line of shell can be a whole solver.
TWO_ROWS = ["--size", "2x8", "--density", "0.5", "--count", "20"]
TRIPS_ON_A_PAIR = "if grep -q '##'; then echo UU; else echo U; fi"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def all_ended():
    """Tells whether every process that opened the pipe `alive` has ended."""
    os.mkfifo("alive")
    pipe = os.open("alive", os.O_RDONLY | os.O_NONBLOCK)
    yield lambda: bool(select.select([pipe], [], [], 20)[0]) and os.read(pipe, 1) == b""
    os.close(pipe)


def stress(script, *options):
    return main(["stress", *TWO_ROWS, *options, "--", "sh", "-c", script])


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("echo LUUUR", "not-shortest"),
        ("true", "no-output"),
        (f"{RIGHT}; exit 3", "crash: it exited with status 3"),
        ("kill -TERM $$", "crash: it was ended by SIGTERM"),
        ("yes", "endless-output"),
        ("printf 'LU\\377'", "not-text: byte 2 of its output is 0xff"),
        ("printf 'bad \\033[2Jindex\\n' >&2; exit 1", "standard error ends:\n  bad  [2Jindex"),
    ],
)
def test_each_way_to_fail_is_named(script, words):
    assert words in fault_of(["sh", "-c", script], PUZZLE, 60)


@pytest.mark.parametrize(
    "script", [RIGHT, "echo LUUR", f"head -c 3000000 /dev/zero >&2; {RIGHT} | sed 's/$/ /'"]
)
def test_a_right_answer_passes_whatever_goes_to_standard_error(script):
    assert fault_of(["sh", "-c", script], PUZZLE, float("inf")) is None


def test_a_large_input_may_be_left_unread():
    wide = penguins.Puzzle.mirrored(["." * 50_000] * 2, ["."] * 2)
    assert fault_of(["echo", "U"], wide, 60) is None


@pytest.mark.parametrize(
    "script", ["sleep 60 & sleep 60", f"sleep 60 & {RIGHT}", "exec >&-; sleep 60", "yes >&2"]
)
def test_a_hang_fails_and_leaves_nothing_running(script, all_ended):
    assert fault_of(["sh", "-c", f"exec 3>alive; {script}"], PUZZLE, 0.4).startswith("hang")
    assert all_ended()


def test_a_right_program_is_given_the_generated_puzzles_and_nothing_is_saved(capsys):
    assert stress("cat >> seen; echo U", "--seed", "3") == 0
    assert capsys.readouterr() == ("no failure in 20 puzzles\n", "")
    puzzles = penguins.generate("scatter", 20, seed=3, size=(2, 8), density=0.5)
    assert Path("seen").read_text() == "".join(f"{puzzle}\n" for puzzle in puzzles)
    assert os.listdir() == ["seen"]


def test_the_input_is_rows_alone_at_every_size():
    (puzzle,) = penguins.generate("scatter", 1, seed=0, size=(40, 20))
    assert [len(line) for line in contest_input(puzzle).splitlines()] == [41] * 40


def test_the_first_failure_is_shrunk_saved_and_can_be_seen_again(capsys):
    Path("failure.txt").write_text("my notes")
    Path("failure-2.txt").symlink_to("nowhere")
    assert stress(TRIPS_ON_A_PAIR) == 1
    assert sorted(os.listdir()) == ["failure-2.txt", "failure-3.txt", "failure.txt"]
    assert Path("failure.txt").read_text() == "my notes"
    saved = penguins.load("failure-3.txt")
    assert [penguin.maze.shape for penguin in saved.penguins] == [(2, 8)] * 2
    assert str(saved).count("#") == 2 and "##" in str(saved)

    command = capsys.readouterr().out.splitlines()[-1]
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    again = subprocess.run(
        command, shell=True, capture_output=True, text=True, env=os.environ | {"PATH": path}
    )
    assert (again.returncode, again.stdout.split(":")[0]) == (1, "not-shortest")


def test_a_crash_is_seen_again_without_a_check_that_would_call_it_right(capsys):
    assert main(["stress", *TWO_ROWS, "--", "sh", "-c", "echo U; exit $1", "--", "3"]) == 1
    assert capsys.readouterr().out.endswith("  sh -c 'echo U; exit $1' -- 3 < failure.txt\n")


def test_a_failure_that_does_not_come_again_is_still_saved():
    assert stress("if [ -e ran ]; then echo U; fi; touch ran", "-o", "mine.in") == 1
    (first,) = penguins.generate("scatter", 1, seed=0, size=(2, 8), density=0.5)
    assert penguins.load("mine.in") == first


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interruption_while_shrinking_keeps_the_smallest_so_far(name, all_ended):
    script = f"""
        cat > input
        if ! grep -q '##' input; then echo U; exit; fi
        if [ -e second ]; then exec 3>alive; sleep .1; kill -{name[3:]} $PPID; sleep 60; fi
        if [ -e first ]; then cp input second; else cp input first; fi
    """
    command = [sys.executable, "-m", "penguins", "stress", *TWO_ROWS, "--", "sh", "-c", script]
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (done.returncode, done.stderr) == (130, "")
    assert "saved in failure.txt, partly shrunk" in done.stdout
    saved, first, second = (Path(file).read_text() for file in ("failure.txt", "first", "second"))
    assert saved == second != first
    assert all_ended()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--", "./missing"], "cannot start './missing': No such file"),
        (["--", "./mine.py"], "after its interpreter"),
        (["--", "."], "cannot start '.'"),
        (["--timeout", "0", "--", "true"], "more than 0 seconds"),
        (["-o", "missing/failure.txt", "--", "true"], "a folder that exists"),
        (["--density", "2", "--", "true"], "density must be"),
    ],
)
def test_bad_usage_is_no_failure_of_the_program(words, message, capsys):
    Path("mine.py").write_text("print('U')")
    assert main(["stress", *words]) == 2
    output, errors = capsys.readouterr()
    assert message in errors and not output
    assert os.listdir() == ["mine.py"]
