"""Making many puzzles, solving them side by side, and keeping the results."""
