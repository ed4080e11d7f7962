"""python -m fuzz TARGET CORPUS [libFuzzer's options]. `make fuzz` builds what it needs."""

import sys
from importlib import import_module
from pathlib import Path

import atheris

name, corpus = sys.argv[1], Path(sys.argv[2])
corpus.mkdir(parents=True, exist_ok=True)
# The seeds load the modules that the package imports only on use.
with atheris.instrument_imports(include=["penguins", "fuzz"]):
    target = import_module(f"fuzz.{name}")
    for number, seed in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
        target.exercise(seed)
atheris.Setup([sys.argv[0], *sys.argv[2:]], target.exercise)
atheris.Fuzz()
