import json

import pytest
import strategies

import penguins
from penguins import generate, hardest, load, load_all, loads, loads_all, solve
from penguins._cli.main import main
from penguins._text import limits


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(command):
        try:
            status = main(command.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def records():
    with open("out.jsonl") as file:
        return list(map(json.loads, file))


def test_one_generated_puzzle_is_the_contests_input(run):
    assert run("generate --seed 4") == (0, f"{next(generate('scatter', 1, seed=4))}\n", "")


def test_only_a_file_of_generated_puzzles_has_a_limit(run, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MAX_BYTES", 2000)
    status, out, _ = run("generate -n 5")
    assert (status, out.count("scatter")) == (0, 5)
    status, _, err = run("generate -n 5 -o five.txt")
    assert (status, "past the limit" in err, list(tmp_path.iterdir())) == (2, True, [])


def test_generated_puzzles_read_back_with_their_names(run):
    command = "generate scatter -n 3 --seed -2 --size 4x9 --density 0.4 --start 7 --keep all"
    expected = list(generate("scatter", 3, seed=-2, size=(4, 9), density=0.4, start=7, keep="all"))
    run(f"{command} -o three.jsonl")
    for found in (loads_all(run(command)[1]), load_all("three.jsonl", format="json")):
        assert [(p, p.name) for p in found] == [(p, p.name) for p in expected]


def test_batch_records_and_resumes(run):
    command = "batch --kind scatter --density 0.4 --keep all --tag n=3 --tag v=1.10 -o out.jsonl"
    assert run(f"{command} -n 20")[0] == 0
    status, out, err = run(f"{command} -n 50")
    assert (status, out) == (0, "") and "20 recorded before" in err
    puzzles = generate("scatter", 50, seed=0, density=0.4, keep="all")
    expected = [(puzzle.id, solve(puzzle) and solve(puzzle).moves, 3, "1.10") for puzzle in puzzles]
    assert [(r["id"], r["moves"], r["n"], r["v"]) for r in records()] == expected


def test_batch_names_files_and_reports_limits(run):
    run("generate maze -n 2 -o a.txt")
    run("generate maze --size 60 -o b.json")
    assert run("batch a.txt b.json -o out.jsonl --engine bfs --max-memory 500K")[0] == 3
    found = [(r["file"], r["index"], r["status"]) for r in records()]
    assert found == [("a.txt", 0, "solved"), ("a.txt", 1, "solved"), ("b.json", 0, "limit")]


def test_a_flag_of_batch_need_be_of_use_for_only_one_file(run):
    run("generate --size 4 -o a.txt")
    run("generate --size 4 -o b.json")
    assert run("batch b.json -o out.jsonl --height 4")[0] == 2
    assert run("batch a.txt b.json -o out.jsonl --height 4")[0] == 0
    assert [record["file"] for record in records()] == ["a.txt", "b.json"]


def test_hardest_prints_the_puzzle_and_tells_its_length(run):
    status, out, err = run("hardest --size 6x7 --tries 300 --seed 3")
    best = hardest((6, 7), tries=300, seed=3)
    assert (status, loads(out)) == (0, best.puzzle) and f"{best.steps} moves" in err


def test_hardest_writes_json_for_rules_of_the_users_own(run):
    start = next(filter(solve, (strategies.random_puzzle(seed, 3) for seed in range(100))))
    penguins.dump(start, "own.json")
    assert run("hardest --start own.json --tries 100 -o long.txt")[0] == 0
    assert load("long.txt") == hardest(start=start, tries=100).puzzle


def test_hardest_does_not_lose_its_find_to_a_bad_path(run):
    status, out, err = run("hardest --size 5 --tries 100 -o nowhere/long.txt")
    assert (status, loads(out)) == (2, hardest(5, tries=100).puzzle) and "nowhere" in err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("generate --size 20by20", "expected HEIGHTxWIDTH"),
        ("generate --density 30", "density must be a share from 0 to 1"),
        ("generate --size 0", "the height must be at least 1"),
        ("batch --kind maze two.txt -o out.jsonl", "not both"),
        ("batch --density 0.3 -o out.jsonl", "add --kind"),
        ("batch --kind maze --tag seed=1 -o out.jsonl", "needs another name"),
        ("batch --kind maze --tag fast -o out.jsonl", "expected NAME=VALUE"),
        ("batch --kind maze -o -", "records go to a file"),
        ("batch two.txt -o two.txt", "two.txt was left untouched: line 1"),
        ("batch missing.txt -o out.jsonl", "missing.txt"),
        ("hardest --start two.txt", "has 2 puzzles"),
    ],
)
def test_bad_usage_gets_a_message_and_makes_no_file(run, tmp_path, command, message):
    run("generate -n 2 -o two.txt")
    status, out, err = run(command)
    assert (status, out) == (2, "") and message in err
    assert [path.name for path in tmp_path.iterdir()] == ["two.txt"]
