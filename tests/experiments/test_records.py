import json
import multiprocessing
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import penguins
from penguins import Puzzle, PuzzleError, batch, generate, solve
from penguins._experiments import job
from penguins._experiments.record_lines import lines_of

FIXTURE = Path(__file__).parents[1] / "fixtures/records-v1.jsonl"
SMALL = Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."])
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and resource limits")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "records.jsonl"


def series(count, **settings):
    return generate("scatter", count, **{"seed": 1, "density": 0.3, "keep": "all"} | settings)


def read(path):
    return [json.loads(line) for line in path.read_text("utf-8-sig").splitlines() if line.strip()]


def assert_whole_series(path, count):
    found = [(record["index"], record["id"]) for record in read(path)]
    assert found == [(index, puzzle.id) for index, puzzle in enumerate(series(count))]


def written(counts):
    return sum(counts.values()) - counts["skipped"]


def test_a_record_says_what_was_asked_and_what_was_found(path):
    (puzzle,) = generate("scatter", 1, seed=9, size=(5, 7), density=0.25, start=40)
    tags = {"run": "größe\n", "round": np.int64(2)}
    counts = batch(
        generate("scatter", 1, seed=9, size=(5, 7), density=0.25, start=40), path, tags=tags
    )
    assert counts == {"solved": 1, "unsolvable": 0, "limit": 0, "invalid": 0, "skipped": 0}
    (record,) = read(path)
    assert 0 <= record.pop("seconds") < 60 and record.pop("states") > 0
    assert record == {
        "penguins_record": 3,
        "penguins_key": "k7475e65b2eadf971e529",  # Stored records rely on it in every release.
        "id": puzzle.id,
        "name": puzzle.name,
        "file": None,
        "kind": "scatter",
        "height": 5,
        "width": 7,
        "density": 0.25,
        "keep": "solvable",
        "seed": 9,
        "index": 40,
        "engine": "auto",
        "timeout": None,
        "max_memory": None,
        "status": "solved",
        "steps": solve(puzzle).steps,
        "moves": solve(puzzle).moves,
        "error": None,
        "effort": None,
        "lower_bound": solve(puzzle).steps,
        "approximate": False,
        "version": penguins.__version__,
        **tags,
    }


def test_each_line_is_the_record_of_its_result():
    penguin = SMALL.penguins[0]
    named = Puzzle([penguin], name='a "name"\0 with ü and {braces}')
    items = [*series(30), SMALL, "nonsense", named, *generate("maze", 2, seed=-1, size=(3, 61))]
    items += [*generate("maze", 1, seed=1, size=90), Puzzle.mirrored(["."], ["."]), *series(2)]
    results = list(penguins.solve_many(items, on_error="record", engine="bfs", max_memory=1 << 21))
    assert len({result.status for result in results}) == 4
    tags = {"\0": "\0", "share": 0.5, "nothing": None}
    near = list(penguins.solve_many(items, on_error="record", approximate=True, effort=1))
    for run in (results, near):
        expected = [json.dumps(result._record(tags), separators=(",", ":")) for result in run]
        assert lines_of(run, tags).splitlines() == expected


def test_the_key_tells_work_apart_and_nothing_else(path):
    def key(puzzle=SMALL, **options):
        path.unlink(missing_ok=True)
        batch([puzzle], path, **options)
        return read(path)[0]["penguins_key"]

    alike = [{"timeout": 600}, {"max_memory": 1}, {"approximate": True}, {"tags": {"a": None}}]
    assert {key(**options) for options in alike} == {key()}
    assert key() == next(penguins.solve_many([SMALL])).record()["penguins_key"]
    assert key(tags={"a": 1, "b": 2}) == key(tags={"b": 2.0, "a": 1})
    penguins.dump(SMALL, file := path.with_name("small.json"))
    others = [key(), key(file), key(Puzzle(SMALL.penguins, name="null")), key(engine="bfs")]
    others += [key(SMALL.with_cells({(1, 1): "."})), key(5)]
    others += [key(tags={"a": value}) for value in (1, "1", True, 2**60, 2**60 + 1)]
    assert len(set(others)) == len(others)


def test_records_of_version_1_still_resume(path):
    shutil.copy(FIXTURE, path)
    assert written(batch(series(5), path, tags={"run": "first"})) == 0
    assert written(batch(generate("maze", 2, seed=2, size=(5, 8)), path)) == 0
    assert written(batch([SMALL], path)) == 0
    assert path.read_bytes() == FIXTURE.read_bytes()
    assert batch(series(7), path, tags={"run": "first"})["skipped"] == 5
    assert written(batch(series(7), path, tags={"run": "first"})) == 0
    assert written(batch(series(5), path, tags={"run": "second"})) == 5


def test_it_resumes_from_a_cut_at_any_byte(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)  # Hundreds of them would take seconds.
    batch(series(2), path)
    whole = path.read_bytes()
    second = whole.index(b"\n") + 1
    for size in [*range(25), *range(second - 3, len(whole) + 1)]:
        path.write_bytes(whole[:size])
        counts = batch(series(2), path)
        assert counts["skipped"] == whole[:size].count(b"}")
        assert_whole_series(path, 2)


def test_a_torn_line_longer_than_a_read_and_zeros_after_a_power_cut_are_dropped(path):
    tags = {"note": "x" * 200_000}
    batch(series(3), path, tags=tags)
    path.write_bytes(path.read_bytes()[:-1000] + bytes(500))
    assert batch(series(3), path, tags=tags)["skipped"] == 2
    path.write_bytes(path.read_bytes() + bytes(100_000))
    assert batch(series(4), path, tags=tags)["skipped"] == 3
    assert_whole_series(path, 4)


def test_equal_puzzles_are_each_recorded_once(path):
    assert written(batch([SMALL] * 2, path)) == 2
    assert written(batch([SMALL] * 5, path)) == 3
    assert [record["index"] for record in read(path)] == [0, 1, 2, 3, 4]
    assert written(batch(series(4, density=0), path)) == 4
    assert written(batch(series(4, density=0, start=2), path)) == 2


def test_sweeps_with_other_settings_or_tags_share_a_file(path):
    def sweep():
        changes = [{}, {"seed": 2}, {"density": 0.2}, {"keep": "solvable"}, {"size": (20, 19)}]
        counts = [batch(series(10, **change), path) for change in changes]
        counts += [batch(series(10), path, tags={"run": run}) for run in (1, "1", True, 2)]
        counts += [batch(series(10), path, engine="bfs")]
        return [written(count) for count in counts]

    assert sweep() == [10] * 10
    assert sweep() == [0] * 10


def test_only_a_search_that_ran_out_is_tried_again_under_other_limits(path):
    items = [SMALL, *generate("maze", 1, seed=1, size=60), "nonsense"]
    counts = batch(items, path, engine="bfs", max_memory=100_000)
    assert (counts["solved"], counts["limit"], counts["invalid"]) == (1, 1, 1)
    assert batch(items, path, engine="bfs", max_memory=100_000)["skipped"] == 2
    assert batch(items, path, engine="bfs")["solved"] == 1
    assert [record["status"] for record in read(path)] == ["solved", "limit", "invalid", "solved"]


@pytest.mark.parametrize("limits", [{}, {"timeout": 600}], ids=str)
def test_a_search_that_ran_out_of_the_default_memory_is_tried_again(path, monkeypatch, limits):
    items = [SMALL, *generate("maze", 1, seed=1, size=60)]
    with monkeypatch.context() as patch:
        patch.setattr(job, "_dask_memory", lambda: [100_000])
        assert batch(items, path, engine="bfs", **limits)["limit"] == 1
    counts = batch(items, path, engine="bfs", **limits)
    assert (counts["solved"], counts["skipped"]) == (1, 1)
    assert written(batch(items, path, engine="bfs", **limits)) == 0


def test_a_search_that_ran_out_of_time_is_not_tried_again_under_the_default_memory(path):
    large = list(generate("maze", 1, seed=1, size=200))
    assert batch(large, path, timeout=0)["limit"] == 1
    assert batch(large, path, timeout=0)["skipped"] == 1


def test_invalid_items_are_counted_on_every_run_and_written_once(path):
    items = ["nonsense", SMALL, (["?"], ["."])]
    batch(items, path, approximate=True)
    for options in ({}, {}, {"approximate": True}):
        assert batch(items, path, **options)["invalid"] == 2
    assert [record["status"] for record in read(path)].count("invalid") == 2
    assert batch([*items, "more"], path)["invalid"] == 3
    assert [record["status"] for record in read(path)].count("invalid") == 3


@pytest.mark.parametrize("name", ["effort", "lower_bound", "approximate", "penguins_key"])
def test_a_tag_named_like_a_later_field_is_written_under_another_name(path, name):
    batch([SMALL], path, tags={name: "mine"})
    (record,) = read(path)
    assert record[f"user_{name}"] == "mine" != record[name]
    assert batch([SMALL], path, tags={name: "mine"})["skipped"] == 1
    assert batch([SMALL], path, tags={name: "other"})["skipped"] == 0
    with pytest.raises(PuzzleError, match=f"written as 'user_{name}'"):
        batch([SMALL], path, tags={name: 1, f"user_{name}": 2})


def test_a_file_of_puzzles_has_one_name_from_any_folder(path, monkeypatch):
    (path.parent / "in").mkdir()
    penguins.dump_all([SMALL, SMALL], path.parent / "in/two.json")
    batch(path.parent / "in/two.json", path)
    monkeypatch.chdir(path.parent / "in")
    assert written(batch(["./two.json"], "../records.jsonl")) == 0
    assert [(r["file"], r["index"]) for r in read(path)] == [("in/two.json", 0), ("in/two.json", 1)]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: text.replace(b"\n", b" \n\n"),
        lambda text: text.rstrip(),
    ],
)
def test_records_that_an_editor_saved_still_resume(path, resave):
    batch(series(3), path)
    path.write_bytes(resave(path.read_bytes()))
    assert batch(series(5), path)["skipped"] == 3
    assert_whole_series(path, 5)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda ours: b"my notes", "line 1 is not a penguins record"),
        (lambda ours: b'{"id": 1}', "line 1 is not a penguins record"),
        (lambda ours: b'{"id": 1', "line 1 is not a penguins record"),
        (lambda ours: b"[" * 200_000, "line 1 is not a penguins record"),
        (lambda ours: bytes(100), "line 1 is not a penguins record"),
        (lambda ours: ours.decode().encode("utf-16"), "line 1 .* in UTF-8"),
        (lambda ours: ours + b"my notes", "line 4 is not a penguins record"),
        (lambda ours: ours[:50] + b"\n" + ours, "line 1 is a damaged record"),
        (lambda ours: ours.replace(b"\n", b"\r"), "line 1 holds several records"),
        (lambda ours: ours.replace(b"\n", b""), "line 1 holds several records"),
        (lambda ours: ours.replace(b'record":3', b'record":9'), "line 1 is a record of version 9"),
    ],
)
def test_a_file_that_is_not_our_records_is_left_untouched(path, spoil, message):
    batch(series(3), path)
    path.write_bytes(content := spoil(path.read_bytes()))
    with pytest.raises(PuzzleError, match=message):
        batch(series(5), path)
    assert path.read_bytes() == content


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(PuzzleError, match="not a regular file"):
        batch([], tmp_path)


@pytest.mark.parametrize(
    "tags", [{"steps": 1}, {1: 1}, {"a": [1]}, {"a": float("nan")}, {"a": np.zeros(2)}, ["a"]]
)
def test_tags_that_would_spoil_a_record_are_refused_before_the_file_is_made(path, tags):
    with pytest.raises(PuzzleError, match="tag"):
        batch([SMALL], path, tags=tags)
    assert not path.exists()


def test_a_second_run_is_refused_and_a_killed_one_resumes(path):
    code = f"""
import penguins
puzzles = penguins.generate("scatter", None, seed=1, density=0.3, keep="all")
penguins.batch(puzzles, {str(path)!r})
"""
    with subprocess.Popen([sys.executable, "-c", code]) as process:
        try:
            while process.poll() is None and not (path.exists() and path.stat().st_size > 100_000):
                time.sleep(0.005)
            with pytest.raises(PuzzleError, match="in use by another run"):
                batch([SMALL], path)
        finally:
            process.kill()
    kept = path.read_bytes().count(b"}")
    assert batch(series(kept + 100), path)["skipped"] == kept > 0
    assert_whole_series(path, kept + 100)


@posix_only
def test_a_full_disk_leaves_whole_lines_and_resumes(path):
    code = f"""
import resource, penguins
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
puzzles = penguins.generate("scatter", 500, seed=1, density=0.3, keep="all")
penguins.batch(puzzles, {str(path)!r})
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert "OSError" in done.stderr and done.stderr.endswith(f"{str(path)!r}\n")
    kept = len(read(path))
    assert batch(series(500), path)["skipped"] == kept > 0
    assert_whole_series(path, 500)


@posix_only
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_forked_workers_do_not_keep_the_file_locked(path):
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        batch(series(50), path, executor=pool)
        batch(series(100), path, executor=pool)
    assert_whole_series(path, 100)


def test_the_density_example_ends_in_a_plot(tmp_path):
    pytest.importorskip("pandas")
    pytest.importorskip("matplotlib")
    command = [sys.executable, Path(__file__).parents[2] / "examples/density.py", "100"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    table = [[float(word) for word in line.split()] for line in done.stdout.splitlines()[2:]]
    assert len(table) == 9 and table[0] == [0, 1, 19]
    assert table[6][1] < 0.5 and table[6][2] > 30
    assert (tmp_path / "density.png").read_bytes().startswith(b"\x89PNG")
