"""Grids to and from text, as plain rows. Nothing here knows a `Puzzle`."""
