"""The folders of the C core use only those below them."""

import re
from pathlib import Path

CSRC = Path(__file__).parents[2] / "csrc"
SHARED = ["include", "base", "rules"]
MAY_USE = {layer: SHARED[: at + 1] for at, layer in enumerate(SHARED)}
MAY_USE |= {solver: [*SHARED, solver] for solver in ("few", "crowd")}
MAY_USE |= {"solve": [*SHARED, "few", "crowd", "solve"]}
MAY_USE |= {"generate": ["include"], "binding": ["include", "binding"]}


def test_each_file_includes_only_from_its_own_layer_or_a_lower_one():
    files = sorted(CSRC.rglob("*.[ch]"))
    assert {file.relative_to(CSRC).parts[0] for file in files} == set(MAY_USE)
    for file in files:
        layer = file.relative_to(CSRC).parts[0]
        for header in re.findall(r'#include ["<]([^">]+\.h)"', file.read_text()):
            assert header.partition("/")[0] in MAY_USE[layer], (file, header)
        assert ("<Python.h>" in file.read_text()) == (file.name == "binding.h")


def test_one_file_chooses_between_the_solvers():
    files = sorted((CSRC / "solve").iterdir())
    knowing = [file.name for file in files if re.search('#include "(few|crowd)/', file.read_text())]
    assert knowing == ["choice.c"]
