"""A test suite that uses the marker and the options of the pytest plugin of release 1.0."""

import json
import subprocess
import sys
from pathlib import Path

from puzzles import BEND
from transcript import pick, show

SUITE = """
import pytest
import penguins

@pytest.mark.penguins("scatter", 5, seed=1, size=4, density=0.3, start=2, keep="all")
@pytest.mark.penguins(files="*.txt", format="contest", height=3)
def test_right(puzzle, record_property):
    record_property("solver", "mine")
    penguins.assert_solves(puzzle, penguins.solve(puzzle))

@pytest.mark.penguins(kind="maze", count=1, size=3)
def test_wrong(puzzle, record_property):
    record_property("solver", "none")
    penguins.assert_solves(puzzle, None)
"""

if __name__ == "__main__":
    Path("pytest.ini").touch()
    Path("test_mine.py").write_text(SUITE)
    Path("bend.txt").write_text(str(BEND))
    options = ["--penguins-seed=7", "--penguins-count=2", "--penguins-records=runs.jsonl"]
    done = subprocess.run([sys.executable, "-m", "pytest", *options], capture_output=True)
    show("status", done.returncode)
    for record in map(json.loads, Path("runs.jsonl").read_text("utf-8").splitlines()):
        show("record", pick(record), pick(record, "test outcome solver"))
