"""`penguins stress`, on small programs that each go wrong in their own way."""

import json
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
from penguins._experiments.stress import contest_input, trial_of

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
    assert words in trial_of(["sh", "-c", script], PUZZLE, 60).report()


@pytest.mark.parametrize(
    "script", [RIGHT, "echo LUUR", f"head -c 3000000 /dev/zero >&2; {RIGHT} | sed 's/$/ /'"]
)
def test_a_right_answer_passes_whatever_goes_to_standard_error(script):
    assert trial_of(["sh", "-c", script], PUZZLE, float("inf")).passed


def test_a_large_input_may_be_left_unread():
    wide = penguins.Puzzle.mirrored(["." * 50_000] * 2, ["."] * 2)
    assert trial_of(["echo", "U"], wide, 60).passed


@pytest.mark.parametrize(
    "script", ["sleep 60 & sleep 60", f"sleep 60 & {RIGHT}", "exec >&-; sleep 60", "yes >&2"]
)
def test_a_hang_fails_and_leaves_nothing_running(script, all_ended):
    assert trial_of(["sh", "-c", f"exec 3>alive; {script}"], PUZZLE, 0.4).kind == "hang"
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


def test_shrinking_keeps_the_kind_of_failure(capsys):
    # With no wall left this program crashes, and that is another bug than the one that was found.
    script = f"cat > in; grep -q '#' in || exit 1; < in sh -c \"{TRIPS_ON_A_PAIR}\""
    assert stress(script) == 1
    assert Path("failure.txt").read_text().count("#") == 2
    assert "crash" not in capsys.readouterr().out


def test_strict_asks_for_the_whole_output(capsys):
    Path("bend.txt").write_text(str(PUZZLE))
    Path("shut.txt").write_text(str(PUZZLE.with_cells({(1, 0): "#"})))
    for file, script, status in [
        ("bend", RIGHT, 0),
        ("shut", "echo -1", 0),
        ("bend", "echo LUUR", 1),
    ]:
        words = ["--files", f"{file}.txt", "--", "sh", "-c", script]
        assert main(["stress", *words]) == 0
        assert main(["stress", "--strict", *words]) == status
    output = capsys.readouterr().out
    assert "fails: incomplete: the keys are right" in output and "penguins check" not in output


def test_all_goes_on_after_a_failure_and_ends_with_the_score(capsys):
    puzzles = penguins.generate("scatter", 20, seed=0, size=(2, 8), density=0.3)
    failing = [puzzle.name for puzzle in puzzles if "##" in str(puzzle)]
    assert 1 < len(failing) < 20
    assert stress(TRIPS_ON_A_PAIR, "--all", "--density", "0.3") == 1
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines if " fails: " in line] == failing
    assert lines[-1] == f"passed {20 - len(failing)} of 20 puzzles ({len(failing)} not-shortest)"
    assert os.listdir() == ["failure.txt"]
    assert stress("echo U", "--all") == 0
    assert capsys.readouterr().out == "passed 20 of 20 puzzles\n"


def test_json_is_a_line_for_each_puzzle_and_nothing_else(capsys):
    script = "echo >> runs; case $(($(wc -l < runs))) in 1) echo U;; 2) echo DU;; *) exit 3;; esac"
    puzzles = list(penguins.generate("scatter", 3, seed=0, size=(2, 8), density=0.5))
    assert stress(script, "--json", "--all", "--count", "3") == 1
    output, errors = capsys.readouterr()
    lines = [json.loads(line) for line in output.splitlines()]
    assert [(line["name"], line["id"]) for line in lines] == [(p.name, p.id) for p in puzzles]
    assert [[line[name] for name in ("correct", "kind", "wasted", "answer")] for line in lines] == [
        [True, "correct", None, "U"],
        [False, "not-shortest", 0, "DU"],
        [False, "crash", None, None],
    ]
    assert "saved in failure.txt" in errors and "passed 1 of 3 puzzles" in errors
    os.remove("runs")
    assert stress(script, "--json") == 1
    assert len(capsys.readouterr().out.splitlines()) == 2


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
