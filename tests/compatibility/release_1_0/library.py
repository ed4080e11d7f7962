"""A program that calls every function, class and argument of release 1.0."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from puzzles import ALL, BEND, BWINF, DIALS, FENCED, HAZARDS, LEFT, MOVING_AI, RIGHT, SHUT, TOGETHER
from transcript import counted, pick, raised, show

import penguins
from penguins import Maze, Penguin, Puzzle

LIMITS = {"engine": "bfs", "timeout": 600, "max_memory": 1 << 28, "threads": 2}
OPTIONS = LIMITS | {"progress": False}


def values():
    show("maze", FENCED, FENCED[0, 2], str(FENCED), raised(FENCED.__getitem__, (3, 0)))
    for rows in ("A#\n..\n", ["A#\n", "..\r\n"], [list(".#"), list("..")], b".#\n.."):
        show("rows", Maze(rows))
    show("array", Maze.from_array(walls=[[0, 1], [False, True]]))
    for puzzle in ALL:
        show("puzzle", puzzle)
    show("text", str(BEND))
    show("edited", HAZARDS.with_cells(cells={(0, 1): "X"}, penguin=1))
    show("equal", len({BEND, Puzzle.mirrored(LEFT, RIGHT), SHUT}))
    show("controls", Penguin(LEFT, (0, 0), None, "mirror") == Penguin(LEFT, (0, 0), None, "DRLU"))
    show("refused", raised(Maze, ["..", "."]), raised(Penguin, LEFT, (1, 1)), raised(Puzzle, []))
    show("errors", issubclass(penguins.PuzzleError, ValueError))
    error = penguins.LimitExceeded(message="out of time", lower_bound=7, limit="time")
    show("limit", str(error), error.lower_bound, error.limit)


def solving():
    solution = penguins.solve(left=LEFT, right=RIGHT)
    show("solution", solution, tuple(solution), str(solution), solution == tuple(solution))
    engine, *figures = solution.stats
    show("stats", engine in penguins.ENGINES, [type(figure).__name__ for figure in figures])
    for puzzle in ALL:
        show("solve", penguins.solve(puzzle, **OPTIONS))
    for engine in ("auto", "bfs", "guided", "sweep", "levels"):
        answers = [penguins.solve(puzzle, engine=engine) for puzzle in ALL]
        show(engine, engine in penguins.ENGINES, [answer and answer.moves for answer in answers])
    reports = []
    penguins.solve(BEND, progress=reports.append)
    show("progress", isinstance(reports[-1], penguins.Progress), len(reports[-1]), reports[-1][0])
    show("memory", raised(penguins.solve, ["." * 300] * 300, ["." * 300] * 300, max_memory=1000))
    for keywords in ({"engine": "none"}, {"timeout": "1"}, {"timeout": -1}, {"threads": 0}):
        show("bad option", raised(penguins.solve, BEND, **keywords))
    show("automata", *DIALS, tuple(penguins.solve_automata(automata=DIALS, keys="ab", **OPTIONS)))
    show("no answer", penguins.solve_automata([penguins.Automaton([[0], [1]], 0, [1])], "a"))


def questions():
    for puzzle in ALL:
        show("replay", penguins.replay(puzzle=puzzle, moves="RRULLLDD"))
        analysis = penguins.analyze(puzzle=puzzle, **OPTIONS)
        starts = [penguin.start for penguin in puzzle.penguins]
        show("analysis", analysis, analysis.hint(positions=starts))
    show("loss", tuple(penguins.replay(Puzzle([Penguin(FENCED, (1, 0), (0, 0))]), "DU").lost))
    show("no key", raised(penguins.replay, BEND, "LX"))
    right = penguins.solve(BEND)
    answers = ["LUUR", "LUX", "LU", "LUUUR", None, "-1", "5\nLUUR", "4\nLUUR", right, str(right)]
    for answer in answers:
        verdict = penguins.check(puzzle=BEND, answer=answer, **OPTIONS)
        show("verdict", bool(verdict), tuple(verdict), str(verdict) == verdict.message)
    open_board = Puzzle([Penguin(RIGHT, (0, 0), (1, 1))])
    show("verdicts", penguins.check(open_board, "RD"), penguins.check(TOGETHER, "RR"))
    for answer in ("LUUR", "LUUUR"):
        show("assertion", raised(penguins.assert_solves, puzzle=BEND, answer=answer, **LIMITS))


def formats():
    for format in ("json", "jsonl"):
        text = penguins.dumps(puzzle=HAZARDS, format=format)
        show(format, text, penguins.loads(text=text, format=format) == HAZARDS)
    show("contest", penguins.dumps(BEND, format="contest"))
    show("inexpressible", raised(penguins.dumps, HAZARDS, format="contest"))
    penguins.dump(puzzle=BEND, path="one.txt", format="contest")
    show("load", penguins.load(path="one.txt", format="contest", height=3))
    for format in ("contest", "json"):
        penguins.dump_all(puzzles=iter([BEND, SHUT]), path=Path("two"), format=format)
        found = penguins.load_all(path=Path("two"), format=format, height=None)
        show("two", Path("two").read_text("utf-8"), [puzzle.name for puzzle in found])
    show("stacked", penguins.loads("..\n.#\n..\n..\n..\n..", height=3) == BEND)
    show("several", len(penguins.loads_all(text=".. ..\n" * 4, format="contest", height=2)))
    show("bwinf", penguins.loads(BWINF), penguins.loads(BWINF, format="bwinf").id)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
        show(encoding, penguins.loads(f"1 \u4f01\u9e45\r\n{BEND}".encode(encoding)).name)
    for text in (MOVING_AI, "Title\n.#O\nX.A\n"):
        Path("maze").write_text(text)
        show("maze", Maze.load(path="maze"))
    show("refused", raised(penguins.loads, ""), raised(penguins.load, "missing"))


def pictures():
    for thing in (FENCED, HAZARDS, penguins.solve(BEND), penguins.replay(HAZARDS, "UL")):
        thing.save(path="picture.svg")
        thing.save(Path("player.html"))
        show(
            "pictures",
            Path("picture.svg").read_text("utf-8") == thing._repr_svg_(),
            thing._repr_svg_()[:4],
            thing._repr_html_()[:4],
            thing.player()._repr_html_()[:7],
            "<svg" in Path("player.html").read_text("utf-8"),
            raised(thing.save, "picture.unknown"),
        )


def experiments():
    for kind, keep in (("scatter", "solvable"), ("scatter", "all"), ("maze", "solvable")):
        for size in (5, (7, 30), (20, 20)):
            series = penguins.generate(
                kind=kind, count=2, seed=-3, size=size, density=0.35, start=10**9, keep=keep
            )
            show("series", [(puzzle.name, puzzle.id) for puzzle in series])
    show("endless", str(next(penguins.generate("scatter", None, seed=2**64 - 1, size=4))))

    items = [*ALL, (LEFT, RIGHT), "no puzzle", *penguins.generate("maze", 1, seed=1, size=3)]
    with ThreadPoolExecutor(2) as pool:
        for executor in (None, pool):
            spread = {"workers": 2, "executor": executor, **OPTIONS}
            for result in penguins.solve_many(puzzles=items, on_error="record", **spread):
                show("result", result.steps, result.error, pick(result.record()))
            show("last", result, result.puzzle.id, result.stats.engine)
            counts = penguins.batch(puzzles=items, path="runs.jsonl", tags={"run": 1}, **spread)
            show("batch", counted(counts))
    show("raising", raised(list, penguins.solve_many(items)))
    show("files", penguins.batch(["one.txt"], "runs.jsonl"))
    for record in map(json.loads, Path("runs.jsonl").read_text("utf-8").splitlines()):
        show("record", pick(record), record.get("run"), list(record)[:21])

    # Which puzzle these two find is not promised, only what holds of it.
    first = penguins.hardest(size=(4, 5), seed=1, tries=50, **OPTIONS)
    longer = penguins.hardest(start=first.puzzle, seconds=0.01, score=lambda found: found.steps)
    show("hardest", first.puzzle.penguins[0].maze.shape, first == penguins.solve(first.puzzle))
    show("longer", longer.steps >= first.steps)
    walled = Puzzle.mirrored(["#..", "###", "..."], [".#.", "...", ".#."])
    small = penguins.shrink(puzzle=walled, fails=lambda puzzle: penguins.solve(puzzle) is None)
    show("shrink", penguins.solve(small), str(small).count("#") <= 3)


if __name__ == "__main__":
    for part in (values, solving, questions, formats, pictures, experiments):
        part()
