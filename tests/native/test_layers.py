"""The folders of the C core use only those below them."""

import re
from pathlib import Path

CSRC = Path(__file__).parents[2] / "csrc"
LAYERS = ["include", "base", "rules", "space", "bounds", "methods", "solve"]
MAY_USE = {layer: LAYERS[: at + 1] for at, layer in enumerate(LAYERS)}
MAY_USE |= {"generate": ["include"], "binding": ["include", "binding"]}


def test_each_file_includes_only_from_its_own_layer_or_a_lower_one():
    files = sorted(CSRC.rglob("*.[ch]"))
    assert {file.relative_to(CSRC).parts[0] for file in files} == set(MAY_USE)
    for file in files:
        layer = file.relative_to(CSRC).parts[0]
        for header in re.findall(r'#include ["<]([^">]+\.h)"', file.read_text()):
            assert header.partition("/")[0] in MAY_USE[layer], (file, header)
        assert ("<Python.h>" in file.read_text()) == (file.name == "binding.h")
