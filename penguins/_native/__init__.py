"""The one door to the compiled core, and the alphabet that Python shares with it."""
