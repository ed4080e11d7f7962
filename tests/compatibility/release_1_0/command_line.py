"""A script that gives every command of release 1.0 every one of its flags."""

import io
import json
import runpy
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from puzzles import BEND, BWINF, HAZARDS, MOVING_AI, SHUT
from transcript import pick, show

import penguins

READING = "--format contest --height 3"
SEARCH = "--engine bfs --timeout 600s --max-memory 0.25GiB --threads 2"
SHARED = f"{READING} {SEARCH} --progress --no-progress"
SERIES = "--count 2 --seed 4 --size 3x4 --density 0.3 --start 5 --keep all"


def run(line, *words, stdin=""):
    """The exit status, output and messages of ``python -m penguins``, run in this process."""
    sys.argv[1:] = [*shlex.split(line), *words]
    sys.stdin = io.TextIOWrapper(io.BytesIO(stdin.encode()))
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as messages:
        try:
            runpy.run_module("penguins", run_name="__main__")
        except SystemExit as stop:
            return stop.code, output.getvalue(), messages.getvalue()


def tell(line, stdin=""):
    show(line, *run(line, stdin=stdin)[:2])


def tell_json(line, keys):
    status, output, _ = run(line)
    show(line, status, [pick(json.loads(record), keys) for record in output.splitlines()])


def questions():
    tell("", stdin=str(BEND))
    tell("-", stdin=BWINF)
    for line in ("bend", "solve shut", "solve bend --threads 1 hazards", f"solve {SHARED} bend"):
        tell(line)
    for line in ("missing", "solve map", "--engine none bend", "--max-memory 1K large"):
        tell(line)
    for size in ("268435456", "256m", "256MB", "1g", "2.5e8", "1T", "lots"):
        tell(f"bend --max-memory {size}")
    tell_json("solve --json both", "name id status steps moves grids reason")
    tell(f"check {SHARED} bend LUUR")
    tell("check bend -", stdin=run("bend")[1])
    tell("check shut -1")
    tell_json("check --json bend LUUUR", "correct kind index message")
    tell(f"analyze {SHARED} bend")
    tell_json("analyze --json both", "name id solo steps reason solution_count reachable_count")
    show("--version", run("--version")[:2] == (0, f"penguins {penguins.__version__}\n"))


def pictures():
    lines = [f"bend {SHARED}", "both --number 2", "bend --moves LU", "bend --unsolved"]
    for number, line in enumerate([*lines, "map --maze"]):
        status = run(f"draw {line} --output {number}.svg")[0]
        show(f"draw {line}", status, Path(f"{number}.svg").read_bytes()[:4])
    show("player", run("draw -o player.html", stdin=str(BEND))[0], Path("player.html").exists())


def experiments():
    tell("generate --size 4")
    tell(f"generate scatter {SERIES} --to json")
    tell("generate maze -n 2 --size 3x5 --output made.jsonl")
    show("made", Path("made.jsonl").read_text())

    tell("hardest --size 4x5 --seed 1 --tries 20 --to json --output first")
    tell(f"hardest --start bend --seconds 0.01 -o longer {SHARED}")
    show("hardest", penguins.load("first", format="json").penguins[0].maze.shape)
    show("longer", penguins.solve(penguins.load("longer")).steps >= 4)

    tell(f"batch both --output runs --tag run=1 --tag label=1.10 --workers 2 {SHARED}")
    for _ in range(2):
        tell(f"batch --kind scatter {SERIES} -o runs --tag run=2 --tag label=x")
    for record in map(json.loads, Path("runs").read_text("utf-8").splitlines()):
        show("record", pick(record), pick(record, "run label"))

    mazes = SERIES.replace("--density 0.3", "--kind maze")
    right = f"stress {mazes} --timeout 600 --progress --no-progress --"
    show("stress", *run(right, sys.executable, "-m", "penguins")[:2])
    wrong = "stress -n 1 --size 2 --timeout 600 --output failure --"
    show("stress", run(wrong, sys.executable, "-c", "print(-1)")[0], Path("failure").exists())


if __name__ == "__main__":
    penguins.dump(BEND, "bend", format="contest")
    penguins.dump(SHUT, "shut", format="contest")
    penguins.dump_all([BEND, SHUT], "both", format="contest")
    penguins.dump(HAZARDS, "hazards")
    penguins.dump(penguins.Puzzle.mirrored(["." * 300] * 300, ["." * 300] * 300), "large")
    Path("map").write_text(MOVING_AI)
    for part in (questions, pictures, experiments):
        part()
