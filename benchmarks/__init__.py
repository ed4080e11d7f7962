"""Speed and memory, as ratios to baselines in the same run, with every answer checked."""
