"""`solve_many` and `batch` with approximate=True."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

import penguins
from penguins import Puzzle, batch, solve_many

FIXTURES = Path(__file__).parents[1] / "fixtures"
HARD = next(penguins.generate("maze", 1, seed=1, size=61))
PUZZLES = [HARD, Puzzle.mirrored([".."] * 2, ["."]), Puzzle.mirrored([".", "#", "."], ["."])]
NEAR = {"approximate": True, "effort": 100}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "records.jsonl"


def counts(path, puzzles=PUZZLES, **options):
    return {status: count for status, count in batch(puzzles, path, **options).items() if count}


def read(path):
    return [*map(json.loads, path.read_text().splitlines())]


def test_results_tell_what_is_proved():
    hard, easy, shut = results = list(solve_many(PUZZLES, **NEAR))
    assert [result.status for result in results] == ["approximate", "solved", "unsolvable"]
    assert (easy.lower_bound, shut.lower_bound) == (1, None)
    alone = penguins.approximate(HARD, effort=100)
    for result in (pickle.loads(pickle.dumps(hard)), hard):
        assert result.solution == alone
        assert result.lower_bound == result.solution.lower_bound == alone.lower_bound < alone.steps
        assert result.record() == hard.record()


def test_records_carry_the_bound_and_the_limits(path):
    assert counts(path, **NEAR) == {"approximate": 1, "solved": 1, "unsolvable": 1}
    hard, easy, shut = read(path)
    assert hard.keys() == easy.keys() == shut.keys()
    assert (hard["approximate"], hard["effort"], hard["timeout"]) == (True, 100, None)
    assert hard["lower_bound"] < hard["steps"] == len(hard["moves"])
    assert next(solve_many(PUZZLES[1:], approximate=True)).record()["timeout"] == 10


def test_an_unproved_record_is_tried_again_only_under_other_limits(path):
    batch(PUZZLES, path, **NEAR)
    assert counts(path, **NEAR) == {"skipped": 3}
    assert counts(path, approximate=True, effort=200) == {"approximate": 1, "skipped": 2}
    assert counts(path, approximate=True, timeout=600) == {"solved": 1, "skipped": 2}
    assert counts(path, approximate=True, effort=300) == {"skipped": 3}


def test_an_exact_run_skips_none_of_them(path):
    batch(PUZZLES, path, **NEAR)
    found = batch(PUZZLES, path)
    assert found == {"solved": 2, "unsolvable": 1, "limit": 0, "invalid": 0, "skipped": 0}
    assert read(path)[-1].keys() == read(path)[0].keys()


def test_it_takes_an_exact_runs_answers_but_not_its_failures(path):
    limit = {"max_memory": 300 << 10}
    assert counts(path, **limit) == {"limit": 1, "solved": 1, "unsolvable": 1}
    assert counts(path, **limit, **NEAR) == {"approximate": 1, "skipped": 2}


def test_an_effort_needs_the_option():
    with pytest.raises(ValueError, match="add approximate=True"):
        solve_many(PUZZLES, effort=5)


def test_records_of_version_2_still_resume(path):
    shutil.copy(FIXTURES / "records-v2.jsonl", path)
    assert counts(path, **NEAR) == {"skipped": 3}
    assert counts(path) == {"solved": 2, "unsolvable": 1}
