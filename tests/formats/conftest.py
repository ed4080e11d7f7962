"""What the tests of the readers share."""

import pytest

from penguins import Maze


@pytest.fixture(scope="session")
def maze_of(tmp_path_factory):
    """`Maze.load` for text or bytes."""
    path = tmp_path_factory.mktemp("mazes") / "maze"

    def load(content, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Maze.load(path, **options)

    return load
