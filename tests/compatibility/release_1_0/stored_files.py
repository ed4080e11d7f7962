"""A program that opens the files in ``files/``. Release 1.0 wrote them, given ``--write``."""

import pickle
import shutil
import sys
from pathlib import Path

from puzzles import ALL, BEND, DIALS, FENCED, HAZARDS, SHUT, TOGETHER
from transcript import counted, pick, show

import penguins

FILES = Path(__file__).parent / "files"
LARGE = penguins.Puzzle.mirrored(["." * 40] * 40, ["." * 40] * 40)


def series():
    return penguins.generate("scatter", 3, seed=5, size=4, density=0.3, keep="all")


def values():
    """One value of every public class."""
    items = [*series(), SHUT, "no puzzle"]
    return [
        *(FENCED, HAZARDS.penguins[0], *ALL, *DIALS),
        *(penguins.solve(BEND), penguins.solve(*(p.maze.rows for p in BEND.penguins))),
        *(penguins.solve_automata(DIALS, "ab"), penguins.check(BEND, "LUUUR")),
        *(penguins.replay(TOGETHER, "RR"), penguins.replay(TOGETHER, "RR").lost),
        penguins.analyze(HAZARDS, engine="bfs", timeout=600, max_memory=1 << 28, threads=2),
        *(penguins.Stats("bfs", 1, 2, 0.5), penguins.Progress(1, 2, 3, 0.5)),
        *(penguins.PuzzleError("line 3: too short"), penguins.LimitExceeded("late", 7, "time")),
        *penguins.solve_many(items, on_error="record"),
        *penguins.solve_many([LARGE], on_error="record", max_memory=1000),
    ]


def batches(folder):
    """Run into the records in that folder. A later release must find all of these done."""
    path = folder / "records.jsonl"
    tags = {"text": "1.10", "whole": 3, "real": 0.1, "flag": True, "nothing": None}
    return [
        penguins.batch(series(), path, tags=tags),
        penguins.batch([folder / "contest.txt", folder / "all.jsonl"], path, engine="bfs"),
        penguins.batch([BEND, BEND, "no puzzle"], path),
        penguins.batch([LARGE], path, max_memory=1000),
    ]


def write():
    FILES.mkdir()
    penguins.dump(HAZARDS, FILES / "one.json")
    penguins.dump_all(ALL, FILES / "all.jsonl")
    forty = penguins.Puzzle.mirrored(["." * 10] * 40, ["." * 10] * 40)
    penguins.dump_all([BEND, SHUT, forty], FILES / "contest.txt", format="contest")
    for protocol in (2, 5):
        (FILES / f"protocol-{protocol}.pickle").write_bytes(pickle.dumps(values(), protocol))
    batches(FILES)


def read():
    folder = shutil.copytree(FILES, Path("files"))
    for name in ("one.json", "all.jsonl", "contest.txt"):
        show(name, [(puzzle.id, puzzle.name) for puzzle in penguins.load_all(folder / name)])
    before = (folder / "records.jsonl").read_bytes()
    counts = list(map(counted, batches(folder)))
    show("resumed", counts, (folder / "records.jsonl").read_bytes() == before)
    for path in sorted(folder.glob("*.pickle")):
        for value in pickle.loads(path.read_bytes()):
            show(path.stem, value)
            if isinstance(value, penguins.Solution | penguins.Result):
                show("  stats", value.stats)
            if isinstance(value, penguins.Result):
                show("  record", pick(value.record()))
            if isinstance(value, Exception):
                show("  error", str(value), getattr(value, "lower_bound", None))


if __name__ == "__main__":
    write() if sys.argv[1:] == ["--write"] else read()
