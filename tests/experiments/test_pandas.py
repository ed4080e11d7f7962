"""Records that went through pandas."""

import json

import pytest

from penguins import Puzzle, batch, generate

pd = pytest.importorskip("pandas")
pytestmark = pytest.mark.filterwarnings("error:the records with")

SMALL = Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."], name="007")
CONVERTED = [{"v": "1.10"}, {"v": "007"}, {"date": "2026-01-02"}, {"made_at": "2026-01-02T10:00"}]
ROUNDED = [{"v": value} for value in (1, True, 2**60 + 1, 1 / 3, 2e-9 / 3, 1e-20 / 3, 1e20 / 3)]
UNREADABLE = [{"v": value} for value in (2**64, -(2**63) - 1, 5e-324, "caf\udce9")]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "records.jsonl"


def save_again(path):
    with open(path) as file:
        records = pd.DataFrame(map(json.loads, file))
    records.to_json(path, orient="records", lines=True, double_precision=15)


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


def test_plain_tags_survive_the_default_options(path):
    batch(series(), path, tags={"run": 1, "note": "first"})
    batch([SMALL], path)
    pd.read_json(path, lines=True).to_json(path, orient="records", lines=True)
    assert batch(series(), path, tags={"run": 1, "note": "first"})["skipped"] == 3


@pytest.mark.filterwarnings("ignore:.*epoch")
@pytest.mark.parametrize("tags", [*CONVERTED, {"v": 1 / 3}], ids=ascii)
def test_a_tag_that_the_default_options_changed_is_pointed_out(path, tags):
    batch(series(), path, tags=tags)
    pd.read_json(path, lines=True).to_json(path, orient="records", lines=True)
    with pytest.warns(UserWarning, match=f"not taken for {min(tags)}=.*pandas"):
        assert batch(series(), path, tags=tags)["solved"] == 3
    assert batch(series(), path, tags=tags)["skipped"] == 3


@pytest.mark.parametrize("tags", UNREADABLE, ids=ascii)
def test_no_tag_makes_the_file_unreadable(path, tags):
    batch([SMALL], path, tags=tags)
    assert list(pd.read_json(path, lines=True, precise_float=True)["status"]) == ["solved"]


@pytest.mark.parametrize("tags", UNREADABLE, ids=ascii)
def test_a_record_that_holds_an_unreadable_value_still_resumes(path, tags):
    batch([SMALL], path)
    path.write_text(json.dumps(json.loads(path.read_text()) | tags))
    assert batch([SMALL], path, tags=tags)["skipped"] == 1
