"""Questions about a puzzle: solve, replay, check and analyze."""
