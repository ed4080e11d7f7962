"""Playing a puzzle by hand: the game, and its front ends for a terminal and a notebook."""
