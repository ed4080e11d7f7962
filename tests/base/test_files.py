"""Every writer leaves a protected file alone, and keeps what the user set on any other."""

import os
import stat
import subprocess
import sys

import pytest

import penguins
from penguins._base.files import write_whole

PUZZLE = penguins.Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."])
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix permissions")


@pytest.fixture
def protected(tmp_path):
    """An empty file, which any writer would accept if it were not read-only."""
    path = tmp_path / "kept.svg"
    path.touch(0o444)
    yield path
    assert path.read_bytes() == b"" and os.listdir(tmp_path) == [path.name]


@pytest.mark.parametrize(
    "write",
    [
        lambda path: penguins.dump(PUZZLE, path),
        lambda path: penguins.dump_all([PUZZLE], path),
        lambda path: penguins.solve(PUZZLE).save(path),
        lambda path: penguins.batch([PUZZLE], path),
    ],
)
def test_a_read_only_file_is_refused(protected, write):
    with pytest.raises(PermissionError, match=r"read-only.*kept\.svg"):
        write(protected)


@pytest.mark.parametrize("command", ["generate", "hardest --tries 1", "draw", "batch"])
def test_the_command_line_refuses_a_read_only_file(protected, command):
    words = [sys.executable, "-m", "penguins", *command.split(), "-o", protected]
    done = subprocess.run(words, input=penguins.dumps(PUZZLE), capture_output=True, text=True)
    assert done.returncode == 2 and "kept.svg: The file is read-only" in done.stderr


@posix_only
def test_a_link_stays_and_a_private_file_is_private_throughout(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)

    def modes():
        return [stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()]

    def chunks():
        assert modes() == [0o600] * 3
        yield b"new"

    write_whole(link, chunks())
    assert link.is_symlink() and target.read_bytes() == b"new" and modes() == [0o600] * 2


def test_a_new_file_has_the_usual_permissions(tmp_path):
    (tmp_path / "usual").touch()
    write_whole(tmp_path / "ours", [])
    assert (tmp_path / "ours").stat().st_mode == (tmp_path / "usual").stat().st_mode
