"""A program that opens the files in ``files/``. Release 1.1 wrote them, given ``--write``."""

import json
import pickle
import shutil
import sys
from pathlib import Path

from puzzles import ALL, BEND, DIALS, GATHERING, LARGE, RESET, SHUT, TILT, with_marks

import penguins

FILES = Path(__file__).parent / "files"
# What the manual of 1.1 promised of each class.
ATTRIBUTES = {
    "Maze": "rows shape fences",
    "Penguin": "maze start goal controls at_goal",
    "Crowd": "maze starts goals controls at_goal",
    "Puzzle": "id name finish solid order penguins",
    "Automaton": "table start goals",
    "AutomataPuzzle": "automata keys finish",
    "Solution": "steps moves grids lower_bound paths stats puzzle",
    "AutomataSolution": "steps moves lower_bound",
    "Replay": "moves paths grids solved blocked lost puzzle",
    "Loss": "index penguin position reason",
    "Verdict": "kind index message",
    "Analysis": "steps solution_count reachable_count level_sizes distances solo puzzle",
    "Game": "moves positions solved lost remaining puzzle",
    "Stats": "engine states memory seconds",
    "Progress": "lower_bound states memory seconds steps",
    "Result": "index status steps moves lower_bound stats error solution",
    "LimitExceeded": "args limit lower_bound best",
    "PuzzleError": "args",
}
RECORD = "id name kind height width density keep seed index engine timeout max_memory status moves"
ICE = [
    {"seed": 0},
    {"seed": 1, "size": (4, 9), "density": 0.1},
    {"seed": -5, "size": 7, "density": 0.4, "start": 2**40},
    {"seed": 2**64 - 1, "size": (33, 70), "keep": "all"},
]


def plain(value):
    for name, attributes in ATTRIBUTES.items():
        if isinstance(value, getattr(penguins, name)):
            return {name: [plain(getattr(value, attribute)) for attribute in attributes.split()]}
    if isinstance(value, frozenset):
        return {"frozenset": sorted(value)}
    if type(value) in (list, tuple):
        return type(value)(map(plain, value))
    return value


def show(label, *values):
    print(f"{label}:", *(ascii(plain(value)) for value in values))


def series():
    return penguins.generate("ice", 3, seed=5, size=4, density=0.3, keep="all")


def game(puzzle, keys, **options):
    played = penguins.Game(puzzle, **options)
    played.press(keys)
    return played


def values():
    """Every public class, with what 1.1 added to it."""
    reports = []
    solved = penguins.solve(TILT, progress=reports.append)
    corridors = next(penguins.generate("maze", 1, seed=1, size=12))
    near = penguins.approximate(corridors, effort=1)
    assert near.lower_bound < near.steps
    limit = penguins.LimitExceeded("late", near.lower_bound, "effort")
    limit.best = near
    lost = penguins.replay(RESET, "bac")
    assert lost.lost
    items = [*series(), GATHERING, SHUT, "no puzzle"]
    return [
        *(TILT.penguins[0].maze, *TILT.penguins, *ALL, RESET.automata[0], RESET, DIALS),
        *(solved, near, penguins.solve(GATHERING), solved.stats, reports[-1]),
        *(penguins.solve(RESET), penguins.approximate(DIALS, effort=100)),
        *(penguins.replay(TILT, "RDL"), penguins.replay(DIALS, "ab"), lost, lost.lost),
        *(penguins.check(BEND, "LUUUR"), penguins.check(RESET, "baaabaaab")),
        *(penguins.analyze(GATHERING, timeout=600, threads=2), penguins.analyze(DIALS)),
        *(game(BEND, "LU", timeout=None), game(TILT, "R", timeout=600), game(RESET, "ba")),
        *(penguins.PuzzleError("line 3: too short"), limit),
        *penguins.solve_many(items, on_error="record"),
        *penguins.solve_many([corridors], approximate=True, effort=1),
    ]


def batches(folder):
    """Run into the records in that folder. A later release must find all of these done."""
    path = folder / "records.jsonl"
    tags = {"text": "1.10", "whole": 3, "real": 0.1, "flag": True, "nothing": None, "huge": 2**70}
    # These were free names for a tag, and the first two were that only in an exact run.
    taken = {"effort": "low", "lower_bound": 3, "approximate": "no", "penguins_key": 7}
    near = {"approximate": True, "effort": 100}
    return [
        penguins.batch(series(), path, tags=tags, **near),
        penguins.batch(series(), path, tags=taken),
        penguins.batch(series(), path, tags={"approximate": True}, approximate=True, timeout=600),
        penguins.batch([folder / "all.jsonl"], path, **near),
        penguins.batch([BEND, BEND, SHUT, LARGE], path, **near),
        penguins.batch([LARGE], path, max_memory=1000),
    ]


def write():
    FILES.mkdir()
    penguins.dump(TILT, FILES / "one.json")
    penguins.dump_all(ALL, FILES / "all.jsonl")
    for protocol in (2, 5):
        (FILES / f"protocol-{protocol}.pickle").write_bytes(pickle.dumps(values(), protocol))
    batches(FILES)
    with open(FILES / "marks.jsonl", "w") as file:
        for puzzle in with_marks():
            text = str(puzzle)
            read = penguins.loads(text)
            assert read == puzzle
            print(json.dumps({"text": text, "id": read.id, "name": read.name}), file=file)


def read():
    folder = shutil.copytree(FILES, Path("files"))
    for name in ("one.json", "all.jsonl"):
        show(name, [(puzzle.id, puzzle.name) for puzzle in penguins.load_all(folder / name)])
    before = (folder / "records.jsonl").read_bytes()
    for counts in batches(folder):
        show("resumed", sorted(counts.items()))
    show("unchanged", (folder / "records.jsonl").read_bytes() == before)
    for settings in ICE:
        show("ice", [(p.name, p.id) for p in penguins.generate("ice", 3, **settings)])
    for path in sorted(folder.glob("*.pickle")):
        for value in pickle.loads(path.read_bytes()):
            show(path.stem, value)
            if isinstance(value, penguins.Result):
                show("  record", [value.record()[field] for field in RECORD.split()])


if __name__ == "__main__":
    write() if sys.argv[1:] == ["--write"] else read()
