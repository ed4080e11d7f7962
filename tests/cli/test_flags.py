"""No command ignores a flag: in each way of using it, a flag changes something or is refused."""

import argparse
import math
import os
import re
import shlex
import shutil
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

import penguins
from penguins._cli import console, stress
from penguins._cli.main import main
from penguins._experiments.stress import trial_of
from penguins._native.binding import core

PROGRAM = f"-- sh -c 'tee -a seen | \"$0\" -m penguins | sed -n 2p' {shlex.quote(sys.executable)}"
# Each way of using each command. A further flag goes in the place of the braces.
USES = [
    "solve two.txt {}",
    "solve two.txt --effort 900 {}",
    "check one.txt LU {}",
    "analyze two.txt {}",
    "draw one.txt -o out.svg {}",
    "draw one.txt -o out.svg --moves LU {}",
    "draw one.txt -o out.svg --unsolved {}",
    "draw one.txt -o out.svg --search {}",
    "draw maze.txt -o out.svg --maze {}",
    "play {}",
    "play one.txt {}",
    "play one.txt --save game.html {}",
    "hint one.txt {}",
    "generate -n 3 {}",
    "generate maze -n 3 {}",
    "generate automaton -n 3 --size 2 --seed 1 --to reset {}",
    "generate --density 0.5 --tests data {}",
    "hardest --size 4 --tries 60 {}",
    "hardest --start one.txt --tries 60 {}",
    "batch two.txt -o out.jsonl --workers 1 {}",
    "batch --kind scatter -n 4 -o out.jsonl --workers 1 {}",
    "batch --kind maze -n 4 -o out.jsonl --workers 1 {}",
    f"stress -n 1 --start 5 {{}} {PROGRAM}",
    f"stress -n 1 --kind maze {{}} {PROGRAM}",
    f"stress --files one.txt {{}} {PROGRAM}",
]
# For each flag that takes a value, one that differs from what the uses have.
VALUES = {
    "--count": "2",
    "--density": "0.15",
    "--effort": "1000",
    "--encoding": "utf-16",
    "--engine": "bfs",
    "--files": "two.txt",
    "--format": "bwinf",
    "--height": "5",
    "--keep": "all",
    "hardest --keep": "0,1",
    "--keys": "3",
    "--kind": "ice",
    "--legend": "#=floor",
    "--max-memory": "100M",
    "--moves": "U",
    "--number": "2",
    "--output": "nowhere/other.svg",
    "--save": "other.html",
    "--seconds": "0",
    "--seed": "3",
    "--shape": "9999x9999",
    "--size": "5",
    "--start": "1,0",
    **{f"{command} --start": "7" for command in ("generate", "batch", "stress")},
    "hardest --start": "other.txt",
    "--goal": "1,0",
    "--tag": "run=1",
    "--tests": "elsewhere",
    "--theme": "light",
    "--threads": "3",
    "--timeout": "0.00001",
    "--to": "json",
    "--tries": "1",
    "--workers": "3",
}


def flags_of(command):
    parser = argparse.ArgumentParser(add_help=False)
    import_module(f"penguins._cli.{command}").configure(parser)
    for action in parser._actions:
        if long := [name for name in action.option_strings if name.startswith("--")]:
            value = "" if action.nargs == 0 else VALUES.get(f"{command} {long[0]}")
            yield long[0], VALUES[long[0]] if value is None else value


@pytest.fixture
def effects(tmp_path, monkeypatch, capsys):
    """Runs a command in a new folder, and returns all that it printed, wrote and searched with."""
    searches, search = set(), core.search

    def spy(tasks, question, engine, timeout, max_memory, threads, report, *others):
        searches.add((engine, f"{timeout:.2g}", max_memory, threads, *others))
        return search(tasks, question, engine, timeout, max_memory, threads, report, *others)

    def trial(command, puzzle, time_limit, **options):
        # The limit is noted and not applied, since whether a program outlasts it is a race.
        searches.add(("program", time_limit))
        return trial_of(command, puzzle, math.inf, **options)

    def play(game, *_, **__):
        print(game.puzzle.id, game._options)

    monkeypatch.setattr(core, "search", spy)
    monkeypatch.setattr(stress, "trial_of", trial)
    monkeypatch.setattr(os, "urandom", bytes)
    monkeypatch.setitem(sys.modules, "penguins._play.terminal", SimpleNamespace(play=play))
    first, other = penguins.generate("scatter", 2, seed=1, size=4, density=0.3)

    def effects(line):
        shutil.rmtree(folder := tmp_path / "run", ignore_errors=True)
        folder.mkdir()
        monkeypatch.chdir(folder)
        monkeypatch.setattr(console, "is_terminal", lambda _: line.startswith("play"))
        Path("one.txt").write_text(str(first))
        Path("other.txt").write_text(str(other))
        Path("two.txt").write_text(f"first\n{first}\nsecond\n{other}")
        Path("maze.txt").write_text("S.#\n#.G")
        searches.clear()
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        files = {
            path: re.sub(rb'"seconds":[^,]*', b"", path.read_bytes())
            for path in folder.rglob("*")
            if path.is_file()
        }
        monkeypatch.chdir(tmp_path)
        return status, *capsys.readouterr(), files, set(searches)

    return effects


def test_every_command_has_a_use():
    assert {use.split()[0] for use in USES} == set(console.COMMANDS)


@pytest.mark.parametrize("use", USES, ids=lambda use: use.partition(" {}")[0])
def test_each_flag_has_an_effect_or_is_refused(effects, use):
    if use.startswith("stress") and os.name != "posix":
        pytest.skip("needs a shell")
    plain = effects(use.format(""))
    assert plain[0] in (0, 1) and plain == effects(use.format(""))
    ignored = [
        flag
        for flag, value in flags_of(use.split()[0])
        # --effort implies --approximate, and a flag that is there already can add nothing.
        if (value or flag not in use.replace("--effort", "--approximate").split())
        and effects(use.format(f"{flag} {value and shlex.quote(value)}")) == plain
    ]
    # Every maze is solvable, so to keep all is to keep the same ones.
    assert ignored == (["--keep"] if "stress -n 1 --kind maze" in use else [])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("batch one.txt -o out --count 5 --seed 3", "--count is for generated puzzles: add --kind"),
        ("batch one.txt -o out --seed 0", "--seed is for generated puzzles"),
        ("batch --kind maze -o out --height 3", "--height is for files"),
        ("batch one.txt -o out --tag a=1 --tag a=2", "--tag gives 'a' two values"),
        ("generate maze --density 0.3", "--density is for scatter and ice"),
        ("draw one.txt -o out.svg --unsolved --engine auto", "--engine is for a search"),
        ("hardest --legend x=wall", "--legend is for reading a puzzle to begin from: add --start"),
        ("play --number 2", "--number is for a puzzle from a file"),
        ("stress --height 3 -- program", "--height is for reading your own puzzles: add --files"),
    ],
)
def test_a_refusal_names_the_flag_and_writes_nothing(effects, line, message):
    status, out, err, files, _ = effects(line)
    assert (status, out, len(files)) == (2, "", 4) and message in err
