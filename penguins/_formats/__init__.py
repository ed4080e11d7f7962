"""Reading and writing whole puzzles, with one module for each format."""
