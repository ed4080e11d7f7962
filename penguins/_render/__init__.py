"""Pictures and the step player, drawn from a plain `Scene`. Nothing here knows a `Puzzle`."""
