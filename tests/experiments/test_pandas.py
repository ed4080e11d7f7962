"""Records that went through pandas."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from penguins import Puzzle, batch, generate
from penguins._experiments.record_fields import FIELDS

pd = pytest.importorskip("pandas")

OLD = Path(__file__).parents[1] / "fixtures/records-v1.jsonl"
SMALL = Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."], name="007")
CONVERTED = [{"v": "1.10"}, {"v": "007"}, {"date": "2026-01-02"}, {"made_at": "2026-01-02T10:00"}]
ROUNDED = [{"v": value} for value in (1, True, 2**60 + 1, 1 / 3, 2e-9 / 3, 1e-20 / 3, 1e20 / 3)]
UNREADABLE = [{"v": value} for value in (2**64, -(2**63) - 1, 5e-324, "caf\udce9")]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "records.jsonl"


def read(path):
    with open(path) as file:
        return pd.DataFrame(map(json.loads, file))


def save(records, path):
    records.to_json(path, orient="records", lines=True, double_precision=15)


def save_again(path):
    save(read(path), path)


def old_series(count=5):
    return generate("scatter", count, seed=1, density=0.3, keep="all")


def make_old(path, tags):
    """Turn the one record in the file into one of version 1, with these tags."""
    record = json.loads(path.read_text())
    path.write_text(json.dumps({f: record[f] for f in FIELDS[1]} | {"penguins_record": 1} | tags))


def series(seed=1):
    return generate("scatter", 3, seed=seed, size=4, density=0.3)


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("tags", CONVERTED + ROUNDED + UNREADABLE, ids=ascii)
def test_tags_survive_the_documented_read_and_save(path, tags, gaps):
    batch([SMALL], path, tags=tags)
    if gaps:
        batch(series(), path)
    save_again(path)
    assert batch([SMALL], path, tags=tags)["skipped"] == 1
    assert batch(series(), path)["skipped"] == 3 * gaps
    assert batch([SMALL], path, tags=dict.fromkeys(tags, 5))["skipped"] == 0


@pytest.mark.parametrize("seed", [2**53 + 1, 2**64 - 2, -(2**63)])
def test_a_large_seed_survives_and_is_not_taken_for_its_neighbour(path, seed):
    batch([*series(seed), SMALL], path)
    save_again(path)
    assert batch(series(seed), path)["skipped"] == 3
    assert batch(series(seed + 1), path)["skipped"] == 0


def test_limits_survive(path):
    limits = {"timeout": 100 / 3, "max_memory": 1000, "engine": "bfs"}
    assert batch(generate("maze", 1, seed=1, size=60), path, **limits)["limit"] == 1
    batch([SMALL], path)
    save_again(path)
    assert batch(generate("maze", 1, seed=1, size=60), path, **limits)["skipped"] == 1


@pytest.mark.filterwarnings("ignore:.*epoch")
@pytest.mark.parametrize("tags", CONVERTED + ROUNDED, ids=ascii)
def test_tags_that_the_default_options_change_still_resume(path, tags):
    batch([SMALL], path, tags=tags)
    pd.read_json(path, lines=True).to_json(path, orient="records", lines=True)
    assert batch([SMALL], path, tags=tags)["skipped"] == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda records: records.assign(per_state=records["seconds"] / records["states"]),
        lambda records: records.assign(run="renamed"),
        lambda records: records.drop(columns=["run", "moves", "name"]),
        lambda records: records.sort_values("steps")[sorted(records.columns)],
    ],
)
def test_columns_may_be_added_changed_and_dropped(path, change):
    batch(series(), path, tags={"run": 1})
    save(change(read(path)), path)
    assert batch(series(), path, tags={"run": 1})["skipped"] == 3
    assert batch(series(), path)["skipped"] == 0


def test_rows_written_with_nan_for_their_gaps_resume(path):
    shutil.copy(OLD, path)
    batch(series(), path, timeout=600)
    path.write_text("\n".join(map(json.dumps, read(path).to_dict("records"))))
    assert "NaN" in path.read_text()
    assert batch(old_series(), path, tags={"run": "first"})["skipped"] == 5
    assert batch(series(), path)["skipped"] == 3


def test_the_recipe_for_duplicates_keeps_the_best_try_and_the_rows_of_earlier_versions(path):
    shutil.copy(OLD, path)
    old = len(read(path))
    large = list(generate("maze", 1, seed=1, size=60))
    batch(large, path, max_memory=1000)
    batch(large, path)
    other = list(generate("maze", 1, seed=2, size=60))
    batch(other, path, approximate=True, effort=100)
    batch(other, path, max_memory=1000)
    tries = read(path).sort_values("steps", ascending=False, na_position="first", kind="stable")
    work = tries["penguins_key"]
    save(tries[work.isna() | ~work.duplicated(keep="last")].sort_index(), path)
    assert list(read(path)["status"][old:]) == ["solved", "approximate"]
    assert batch(old_series(), path, tags={"run": "first"})["skipped"] == 5
    assert batch(large, path)["skipped"] == 1


@pytest.mark.parametrize("tags", [*CONVERTED, *ROUNDED, {"effort": 2}], ids=ascii)
def test_tags_of_version_1_survive_the_documented_read_and_save(path, tags):
    batch([SMALL], path)
    make_old(path, tags)
    batch(series(), path)
    save_again(path)
    assert batch([SMALL], path, tags=tags)["skipped"] == 1
    assert batch([SMALL], path)["skipped"] == 0


@pytest.mark.parametrize("tags", UNREADABLE, ids=ascii)
def test_no_tag_makes_the_file_unreadable(path, tags):
    batch([SMALL], path, tags=tags)
    assert list(pd.read_json(path, lines=True, precise_float=True)["status"]) == ["solved"]


@pytest.mark.parametrize("tags", UNREADABLE, ids=ascii)
def test_a_record_that_holds_an_unreadable_value_still_resumes(path, tags):
    batch([SMALL], path)
    make_old(path, tags)
    assert batch([SMALL], path, tags=tags)["skipped"] == 1


def test_the_example_of_reset_lengths(tmp_path):
    pytest.importorskip("matplotlib")
    example = Path(__file__).parents[2] / "examples" / "test_reset_lengths.py"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", example]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "5 passed" in done.stdout
    assert (tmp_path / "reset.png").read_bytes().startswith(b"\x89PNG")
