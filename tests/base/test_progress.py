"""A progress bar leaves the process as it found it."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "call",
    [
        "penguins.solve(puzzle, progress=True)",
        "list(penguins.solve_many([puzzle], progress=True))",
        "penguins.hardest(3, tries=5, progress=True)",
    ],
)
def test_a_bar_fixes_no_start_method_and_leaves_no_thread(call):
    code = f"""
import multiprocessing, threading, penguins, tqdm
(puzzle,) = penguins.generate("maze", 1, seed=1)
interval = tqdm.tqdm.monitor_interval
{call}
print(multiprocessing.get_start_method(allow_none=True), threading.active_count())
print(tqdm.tqdm.monitor_interval == interval)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["None", "1", "True"] and done.stderr.strip()
