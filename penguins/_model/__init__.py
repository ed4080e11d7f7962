"""The immutable values: `Maze`, `Penguin` and `Puzzle`."""
