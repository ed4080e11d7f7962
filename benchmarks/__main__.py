"""``python -m benchmarks [SUITE...]``, or ``make bench ARGS="SUITE..."``."""

import sys
from importlib import import_module

SUITES = (
    "contest",
    "sides",
    "family",
    "large",
    "near",
    "crowds",
    "tilt",
    "naive",
    "choice",
    "switches",
    "threads",
    "analysis",
    "scaling",
    "reading",
    "batch",
)

if unknown := set(sys.argv[1:]) - set(SUITES):
    sys.exit(f"no such suite: {', '.join(sorted(unknown))}. The suites: {', '.join(SUITES)}")
for suite in sys.argv[1:] or SUITES:
    module = import_module(f"benchmarks.{suite}")
    print(f"\n## {suite}: {str(module.__doc__).splitlines()[0]}\n", flush=True)
    module.main()
