"""Random automata, and automata in batches and on the command line."""

import json
import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import penguins
from own_rules.samples import HANDSHAKE, RESET, door_puzzle
from penguins import PuzzleError, generate, solve, solve_many
from penguins._cli.main import main

MIXED = [HANDSHAKE, penguins.Puzzle.mirrored(["."] * 2, ["."] * 2), RESET, door_puzzle()]


def records(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def test_a_series_never_changes_and_each_puzzle_stands_alone():
    puzzles = list(generate("automaton", 5, seed=1, size=4))
    assert puzzles[0].automata[0].table == ((2, 2), (1, 1), (3, 0), (1, 3))
    assert repr(puzzles[3]) == (
        "<AutomataPuzzle 'automaton-4x2-seed1-3': 1 automaton, keys 'ab', finish='meet'>"
    )
    assert next(generate("automaton", 1, seed=1, size=4, start=3)) == puzzles[3]


def test_tables_are_uniform_and_only_those_with_a_reset_word_are_kept():
    drawn = Counter(generate("automaton", 2700, seed=2, size=3, keys=1, keep="all"))
    assert len(drawn) == 27 and min(drawn.values()) > 65 and max(drawn.values()) < 135
    kept = set(generate("automaton", 200, seed=2, size=3, keys=1))
    assert kept == set(filter(solve, drawn)) and len(kept) == 9  # The rooted trees on three points.


@pytest.mark.parametrize(
    ("kind", "settings", "words"),
    [
        ("automaton", {"size": (10, 2)}, "its states"),
        ("automaton", {"keys": 65}, "keys must be at most 64"),
        ("maze", {"keys": 3}, "keys is for the kind 'automaton'"),
    ],
)
def test_bad_settings(kind, settings, words):
    with pytest.raises(PuzzleError, match=words):
        generate(kind, 1, seed=1, **settings)


def test_solve_many_in_threads_and_in_processes():
    with ProcessPoolExecutor(1) as pool:
        runs = [list(solve_many(MIXED)), list(solve_many(MIXED, executor=pool))]
    for results in (*runs, pickle.loads(pickle.dumps(runs[0]))):
        for result, puzzle in zip(results, MIXED, strict=True):
            expected = solve(puzzle)
            assert (result.solution, result.moves) == (expected, expected.moves)
            assert (result.solution.paths, result.solution.grids) == (
                expected.paths,
                expected.grids,
            )


def test_a_batch_records_and_resumes(tmp_path):
    path = tmp_path / "records.jsonl"
    penguins.dump_all(MIXED, tmp_path / "mixed.jsonl")
    for status in ("solved", "skipped"):
        assert penguins.batch(generate("automaton", 6, seed=1, size=9, keys=3), path)[status] == 6
        assert penguins.batch(tmp_path / "mixed.jsonl", path)[status] == 4
    first, words = records(path)[0], records(path)[6]
    assert [first[name] for name in ("kind", "height", "width", "seed")] == ["automaton", 9, 3, 1]
    assert (words["moves"], words["name"], words["id"]) == ("SYN ACK", "TCP", HANDSHAKE.id)


def test_limits_and_near_answers():
    hard = next(generate("automaton", 1, seed=1, size=300))
    (limited,) = solve_many([hard], max_memory=1 << 16, on_error="record")
    (near,) = solve_many([hard], approximate=True, effort=100)
    assert (limited.status, near.status) == ("limit", "approximate")
    assert (
        near.solution.lower_bound == near.lower_bound and penguins.replay(hard, near.moves).solved
    )


def test_what_edits_mazes_says_why_it_refuses():
    for call in (lambda: penguins.shrink(RESET, bool), lambda: penguins.hardest(start=RESET)):
        with pytest.raises(PuzzleError, match="works on mazes"):
            call()


def test_assert_solves():
    penguins.assert_solves(HANDSHAKE, ["SYN", "ACK"])
    with pytest.raises(AssertionError, match="automaton 0 is on 'waiting'"):
        penguins.assert_solves(HANDSHAKE, ["SYN"])


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command in a folder that holds the files words, reset and door."""
    monkeypatch.chdir(tmp_path)
    for name, puzzle in (("words", HANDSHAKE), ("reset", RESET), ("door", door_puzzle())):
        penguins.dump(puzzle, name)
    return lambda *words: (main(words), *capsys.readouterr())


def test_solve_prints_what_check_reads(run):
    outputs = {"words": "2\nSYN ACK\n", "reset": "9\nbaaabaaab\n"}
    outputs["door"] = "9\nRDDLRURRU\nAA#A\n#AAA\nAA#.\n"
    for name, output in outputs.items():
        assert run("solve", name) == (0, output, "")
        Path("answer").write_text(output)
        assert run("check", name, "answer")[0] == run("check", name, output.split("\n")[1])[0] == 0
    Path("answer").write_text(output.replace("#AAA", "#AA."))
    assert "wrong-marks" in run("check", "door", "answer")[1]
    assert json.loads(run("solve", "--json", "words")[1])["moves"] == "SYN ACK"


def test_hint_and_analyze(run):
    assert run("hint", "words", "SYN")[:2] == (0, "ACK: 1 key remains\n")
    assert run("hint", "reset", "ba a")[:2] == (0, "a: 6 keys remain\n")
    assert "steps: 9\n" in run("analyze", "reset")[1]


def test_generate_and_batch(run):
    series = "--count", "3", "--size", "7", "--keys", "3"
    expected = list(generate("automaton", 3, seed=0, size=7, keys=3))
    assert penguins.loads_all(run("generate", "automaton", *series)[1]) == expected
    assert run("generate", "automaton", *series, "--to", "reset", "-o", "three")[0] == 0
    assert run("batch", "three", "--format", "reset", "-o", "out")[0] == 0
    assert run("batch", "--kind", "automaton", *series, "-o", "out")[0] == 0
    assert [record["id"] for record in records("out")] == [puzzle.id for puzzle in expected] * 2


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("stress --files reset -- true", "automata"),
        ("hardest --start reset", "works on mazes"),
        ("generate automaton --tests folder", "contest's text"),
        ("generate automaton --density 0.1", "--density"),
        ("generate maze --keys 2", "--keys"),
    ],
)
def test_commands_that_refuse(run, words, why):
    status, _, errors = run(*words.split())
    assert status == 2 and why in errors
