"""The pytest plugin. Every run in the environment loads this file, so the rest waits for use."""

# Old releases of pytest load it too, and lack the names in these annotations.
from __future__ import annotations

import pytest

MARKER = (
    "penguins(kind=None, count=20, *, seed=0, files=None, **settings): run the test on each "
    "generated puzzle (of a mixture, if there is no kind), or on each puzzle of the files, given "
    "as its argument `puzzle`"
)


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("penguins", "tests over puzzles (@pytest.mark.penguins)").addoption
    add("--penguins-seed", type=int, metavar="N", help="the seed, in place of each marker's")
    add("--penguins-count", type=int, metavar="N", help="the count, in place of each marker's")
    add("--penguins-records", metavar="FILE", help="add a JSON line for each puzzle and test")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", MARKER)


@pytest.hookimpl(tryfirst=True)  # A file is refused before xdist starts its workers.
def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    # A worker of xdist sends its records to the controller, which alone writes.
    writes = not hasattr(config, "workerinput") and not config.getoption("collectonly")
    if writes and config.getoption("penguins_records"):
        from .recording import Recorder

        config.pluginmanager.register(Recorder(config), "penguins-recorder")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "puzzle" in metafunc.fixturenames and metafunc.definition.get_closest_marker("penguins"):
        from .cases import Cases

        plugins = metafunc.config.pluginmanager
        if (cases := plugins.get_plugin("penguins-cases")) is None:
            plugins.register(cases := Cases(metafunc.config), "penguins-cases")
        cases.parametrize(metafunc)
