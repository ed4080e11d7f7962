"""The frame of the command line, and its commands solve, check and analyze."""

import io
import json
import os
import signal
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import oracle
import pytest
import strategies

import penguins
from penguins._cli import console, options
from penguins._cli.console import COMMANDS
from penguins._cli.main import main

BEND = ".. ..\n.# ..\n.. ..\n"
ANSWER = "4\nLUUR\nAA AA\nA# .A\nAA AA\n"
STUCK = ". .\n# .\n. .\n"
COMMAND = [sys.executable, "-m", "penguins"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run in a folder that holds the files bend, stuck and big."""
    monkeypatch.chdir(tmp_path)
    Path("bend").write_text(BEND)
    Path("stuck").write_text(STUCK)
    penguins.dump(strategies.random_mirrored(1, 60, 60, 0.1), "big")

    def run(*words, stdin="", terminal=False):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        monkeypatch.setattr(console, "is_terminal", lambda stream: terminal)
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "words", [[], ["-"], ["solve"], ["bend"], ["solve", "--engine=bfs", "bend"]]
)
def test_ways_to_solve(run, words):
    assert run(*words, stdin=BEND) == (0, ANSWER, "")


def test_options_may_stand_between_files(run):
    assert run("bend", "--threads", "1", "bend") == (0, ANSWER * 2, "")


def test_the_example(run):
    path = Path(__file__).parents[2] / "examples" / "puzzle.txt"
    status, out, _ = run(str(path))
    assert (status, out.count("\n")) == (0, 22)
    assert penguins.loads(out) == penguins.load(path)


def test_an_unsolvable_puzzle_prints_minus_one_and_the_reason(run):
    status, out, err = run("solve", "bend", "stuck", "bend")
    assert (status, out) == (1, ANSWER + "-1\n" + ANSWER)
    assert "stuck: unsolvable: the left penguin cannot reach its goal" in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["bend", "-"], "standard input: line 1, column 2: '?'"),
        (["bend", "missing.txt"], "missing.txt: No such file"),
        (["slove", "bend"], "penguins solve"),
        (["--height", "2", "bend"], "3 rows"),
        (["--format", "json", "bend"], "not valid JSON"),
        (["--max-memory", "lots"], "512M"),
        (["--timeout", "nan"], "seconds"),
        (["--threads", "0"], "from 1"),
        (["check", "bend", "missing.txt"], "missing.txt: No such file"),
        (["check", "-", "-"], "both"),
    ],
)
def test_bad_input_prints_no_answer(run, words, message):
    status, out, err = run(*words, stdin=".? ..")
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize(
    ("text", "size"), [("2G", 2 << 30), ("1.5kib", 1536), ("64 MB", 64 << 20), ("99", 99)]
)
def test_sizes(text, size):
    assert options.size(text) == size


def test_a_limit_ends_the_text_but_not_json(run):
    words = ["--max-memory", "64K", "bend", "big", "stuck"]
    status, out, err = run(*words)
    assert (status, out) == (3, ANSWER)
    assert "big: the memory limit of 64 KiB" in err
    status, out, _ = run("--json", *words)
    solved, limited, stuck = map(json.loads, out.splitlines())
    assert (solved["steps"], solved["moves"], solved["grids"][1]) == (4, "LUUR", ["AA", ".A", "AA"])
    assert (status, limited["status"], stuck["status"]) == (3, "limit", "unsolvable")
    assert solved.keys() == limited.keys() == stuck.keys()


def test_help_and_version(run):
    status, out, _ = run("--help")
    assert status == 0
    assert all(word in out for word in ["penguins < puzzle.txt", *COMMANDS])
    assert run("--version") == (0, f"penguins {penguins.__version__}\n", "")


def test_help_is_a_command_and_lists_the_commands_first(run):
    _, out, _ = run("--help")
    assert out.index("commands:") < min(out.index("examples:"), out.index("options:"))
    assert run("help") == run("help", "help") == (0, out, "")
    for name in COMMANDS:
        assert run("help", name) == run(name, "--help")
    status, _, err = run("help", "slove")
    assert status == 2 and "'slove' is no command: they are solve, check" in err


def test_at_a_terminal(run, monkeypatch):
    status, out, err = run(terminal=True)
    assert (status, out) == (2, "")
    assert "penguins < puzzle.txt" in err
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in run("bend", terminal=True)[1]
    monkeypatch.setenv("NO_COLOR", "1")
    assert run("bend", terminal=True) == (0, ANSWER, "")


def test_progress_goes_to_standard_error(run):
    status, out, err = run("--progress", "bend")
    assert (status, out) == (0, ANSWER)
    assert "states" in err


def test_check(run):
    Path("mine").write_text(ANSWER, "utf-16")
    for words in (["bend", "mine"], ["bend", "LUUR"], ["bend", "-"], ["stuck", "-1"]):
        status, out, _ = run("check", *words, stdin=ANSWER)
        assert (status, out[:7]) == (0, "correct")
    status, out, _ = run("check", "bend", "LUUUR")
    assert (status, out[:13]) == (1, "not-shortest:")
    assert json.loads(run("check", "--json", "bend", "LUUUR")[1])["index"] == 3
    assert "2 puzzles" in run("check", "-", "U", stdin=f"{BEND}\n{BEND}")[2]


def test_analyze(run):
    reachable = sum(map(len, oracle.levels(penguins.loads(BEND))))
    figures = (
        f"solo distances: 4, 2\nsteps: 4\nshortest strings: 1\nreachable positions: {reachable}\n"
    )
    assert run("analyze", "bend") == (0, figures, "")
    status, out, _ = run("analyze", "--json", "stuck")
    record = json.loads(out)
    assert (status, record["solo"], record["solution_count"]) == (1, [None, 2], 0)
    assert "left penguin" in record["reason"]
    assert run("analyze", "--max-memory", "1K", "big")[0] == 3


def test_analyze_prints_a_count_of_any_length(run):
    # A corridor round 15,000 pillars, each of which can be passed on either side.
    pillars = 15_000
    rows = ["...#" * pillars + ".", ".#.." * pillars + ".", "...#" * pillars + "."]
    penguins.dump(penguins.Puzzle([penguins.Penguin(rows, (1, 0), (1, 4 * pillars))]), "long")
    record = json.loads(run("analyze", "--json", "long")[1], parse_int=Decimal)
    assert record["solution_count"] == 2**pillars


def test_solving_imports_nothing_slow():
    code = "import sys; from penguins._cli.main import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, input=f"Title\n{BEND}", capture_output=True, text=True)
    assert done.stdout.startswith(ANSWER)
    # From Python 3.14 on, argparse itself imports dataclasses.
    slow = {"hashlib", "numpy", "tqdm"} | ({"dataclasses"} if sys.version_info < (3, 14) else set())
    assert not slow & set(done.stdout.split())


def test_a_terminal_that_lacks_the_letters_of_a_title():
    done = subprocess.run(
        [*COMMAND, "analyze"],
        input=f"企鹅\n{BEND}企鹅\n{STUCK}".encode(),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (1, b"")
    assert rb"\u4f01" in done.stdout


@posix
def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(COMMAND, input=BEND.encode(), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (console.CLOSED_PIPE, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_reported(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with open("/dev/full", "wb") as full:
        assert subprocess.run(COMMAND, input=b"", stderr=full).returncode == 2
        done = subprocess.run(COMMAND, input=BEND.encode(), stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"penguins: No space left on device\n")


@posix
def test_ctrl_c_ends_quietly(tmp_path):
    os.mkfifo(tmp_path / "slow")
    with subprocess.Popen(
        [*COMMAND, tmp_path / "slow"],
        stderr=subprocess.PIPE,
        # A suite that was started in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        with open(tmp_path / "slow", "wb"):  # Opens once the command has begun to read.
            child.send_signal(signal.SIGINT)
        assert (child.stderr.read(), child.wait()) == (b"", console.INTERRUPTED)


def test_double_spaced_text_is_not_read_as_one_row_puzzles_in_silence(run):
    text = "... ...\n\n#.. ..#\n\n... ...\n"
    status, out, err = run(stdin=text)
    assert (status, out.count("0\n\n")) == (0, 3)
    assert "read as 3 puzzles" in err and "--height" in err
    assert run("--height", "3", stdin=text) == run(stdin=text.replace("\n\n", "\n"))
    assert run("--height", "1", stdin=text) == (0, out, "")
    with pytest.raises(penguins.PuzzleError, match=r"loads_all.*double-spaced"):
        penguins.loads(text)


@pytest.mark.parametrize("command", [["solve"], ["draw", "-o", "out.svg"]])
def test_a_proof_stands_when_its_reason_would_pass_the_limit(run, command):
    rows = ["." * 20] * 10
    puzzle = penguins.Puzzle.mirrored([*rows, "#" * 20, *rows], rows)
    penguins.dump(puzzle, "shut")
    # The move tables fit in this much, and they are proof enough. The distances do not fit.
    with pytest.raises(penguins.LimitExceeded):
        _ = penguins.analyze(puzzle, max_memory=22 << 10).solo
    status, _, err = run(*command, "shut", "--max-memory", "22K")
    assert (status, err.endswith("no key string finishes it\n")) == (1, True)


@pytest.fixture
def hard(run):
    puzzle = next(penguins.generate("maze", 1, seed=1, size=61))
    penguins.dump(puzzle, "hard")
    return penguins.approximate(puzzle, effort=100)


def test_approximate_prints_as_usual_and_tells_the_bound(run, hard):
    status, out, err = run("bend", "--approximate")
    assert (status, out, "4 moves, and none is shorter" in err) == (0, ANSWER, True)
    assert run("stuck", "--approximate")[:2] == (1, "-1\n")
    for command in (["solve"], ["draw", "-o", "out.svg"]):
        status, out, err = run(*command, "hard", "--approximate", "--effort", "100")
        assert (status, out) == (0, f"{hard}\n" if command == ["solve"] else "")
        assert f"not proved the shortest: the lower bound is {hard.lower_bound}" in err
    record = json.loads(run("hard", "--effort", "100", "--json")[1])
    assert (record["status"], record["lower_bound"]) == ("approximate", hard.lower_bound)
    status, _, err = run("batch", "hard", "bend", "--effort", "100", "-o", "records")
    assert (status, "1 solved, 1 approximate" in err) == (0, True)


@pytest.mark.parametrize(("more", "expected"), [([], 0), (["bend"], 130)])
def test_ctrl_c_prints_the_best_so_far_and_solves_no_more(run, monkeypatch, more, expected):
    def interrupt(bar, progress):
        if progress.steps and not pressed:
            pressed.append(True)
            raise KeyboardInterrupt

    pressed = []
    monkeypatch.setattr("penguins._base.progress.SearchBar.__call__", interrupt)
    penguins.dump(next(penguins.generate("maze", 1, seed=1, size=401)), "huge")
    status, out, _ = run("huge", *more, "--approximate", "--timeout", "600", "--progress")
    assert (status, len(out.splitlines())) == (expected, 2 + 401)


@pytest.mark.parametrize("command", [["solve"], ["draw", "-o", "out.svg"], ["batch", "-o", "out"]])
def test_a_limit_points_to_approximate(run, hard, command):
    status, _, err = run(*command, "hard", "--max-memory", "1K")
    assert (status, "--approximate" in err) == (3, True)


def test_the_options_for_reading_mazes(run):
    Path("maze").write_bytes("迷路\n@@@@\n@m c\n@@@@".encode("shift_jis"))
    reading = ["maze", "--legend", "@=wall", "--legend", "m=start,c=goal", "--encoding=shift_jis"]
    assert run(*reading) == (0, "2\nRR\n####\n#AAA\n####\n", "")
    assert json.loads(run(*reading, "--json")[1])["name"] == "迷路"
    assert run("draw", *reading, "--maze", "-o", "maze.svg")[0] == 0
    assert "--encoding" in run("maze")[2]
    assert "--legend" in run("maze", "--encoding=shift_jis")[2]
    assert "such as m=start" in run("maze", "--legend", "start")[2]
    assert "past the limit" in run("bend", "--shape", "9999x9999")[2]


def test_a_space_is_floor_with_or_without_options(run):
    assert run(stdin="#~ ~#\n#~ ~#\n")[:2] == run("--threads=1", stdin="#~ ~#\n#~ ~#\n")[:2]
