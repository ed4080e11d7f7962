"""Everything that a picture shows, as plain data."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from .._native.alphabet import BLOCKED, BUMPED, DOWN, EARLY, FLOOR, LEFT, RIGHT, UP, WALL
from .._native.outcome import Move

Position: TypeAlias = tuple[int, int]

# More goals than this are drawn as an area, and more walkers of a crowd as dots.
FLAGS, FIGURES = 24, 8
# Solid walkers never run together, so up to this many keep their trails even as dots.
SOLID_TRAILS = 24

HEADINGS = {RIGHT: (1, 0), DOWN: (0, 1), LEFT: (-1, 0), UP: (0, -1)}  # As (dx, dy).
# An event beyond the core's: an automaton went to another cell than the next in a row or column.
JUMPED = EARLY + 1
NO_BOARD = -1


class Theme(NamedTuple):
    """The colours round the boards, which themselves look the same in every theme."""

    ground: str
    bright: str  # For headings and keys.
    dim: str  # For all other words.
    faint: str  # For lines, and the cursor behind a key.
    blocked: str  # For a key that held a penguin back.


# A picture brings its own ground, so that it reads the same on any page. Light is for paper.
THEMES = {
    "dark": Theme("#13273f", "#f1f8fd", "#a4bcd4", "#3a5a7d", "#ffc629"),
    "light": Theme("#ffffff", "#101b2b", "#44596f", "#c9d8e6", "#a85f00"),
}


class Chart(NamedTuple):
    """A figure for after 0, 1, 2, ... keys."""

    kind: str
    title: str
    values: Sequence[int]
    marked: int | None = None  # The number of keys whose bar is amber.


class Board(NamedTuple):
    """A maze, as a picture knows it."""

    rows: tuple[str, ...]
    fences: bytes  # One byte a cell, or empty where there is no fence at all.
    # An automaton's own rows, whose other characters are drawn as such.
    signs: tuple[str, ...] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])


class Actor(NamedTuple):
    """A penguin, a crowd or an automaton, as a picture knows it."""

    name: str
    board: int  # Or NO_BOARD, and then it has no walkers.
    walkers: range  # Those that are drawn, as indices into the scene's paths.
    goals: Sequence[Position]
    directions: str  # The way that it heads on each of the keys, if that is known.
    at_goal: str  # Or "blocker".
    crowd: int = 0  # The size of a crowd, or 0 for a penguin.
    goal_states: str = ""  # In words, for an automaton that has no board to show them on.

    @property
    def is_dots(self) -> bool:
        """Whether its walkers are too many to have a figure and a trail each."""
        return self.crowd > FIGURES

    @property
    def has_goal_area(self) -> bool:
        return len(self.goals) > FLAGS


class Review(NamedTuple):
    """What a verdict adds to the scene of the given keys."""

    message: str
    right: "Scene"  # That of the right string.
    # For each label, the keys before the marked one, that key, and those after it.
    strings: dict[str, tuple[str, str, str]]
    marked: int | None  # The index of that key.
    mark: str  # What the legend calls its mark.


class Scene(NamedTuple):
    """A maze has only boards, a puzzle adds actors and rules, and a replay adds keys."""

    caption: str
    boards: Sequence[Board]
    actors: Sequence[Actor] = ()
    unshown: int = 0  # The members that come after the actors, and are not drawn.
    name: str = ""
    finish: str = "goals"
    meeting: str = "on one cell"
    solid: bool = False
    moves: Sequence[str] = ""
    paths: Sequence[Sequence[Position]] = ()  # Each walker's start, then its cell after each key.
    steps: Sequence[Sequence[Move]] = ()  # For each key played, what it did to each walker.
    # For each walker of an automaton, the cells of each further piece, or None while it is gone.
    pieces: Sequence[Sequence[Sequence[Position | None]]] = ()
    # Where the automata with no board are, in words: at first, and after each key.
    states: Sequence[str] = ()
    lost: tuple[int, int, Position, str] | None = None  # The key, the member, where and why.
    solved: bool = False
    judged: bool = False  # Whether the heading says how the keys turned out.
    still: bool = False  # Whether it shows only the last position, as for a game in progress.
    chart: Chart | None = None
    # An analysis adds rows of distances for each board, or none if no one on it has a goal.
    shades: Sequence[Sequence[Sequence[int | None]]] = ()
    # The player of a search has instead, for each level and actor, the cells that the level holds,
    # each with the number of its positions that have a walker there.
    frontiers: Sequence[Sequence[Mapping[Position, int]]] = ()
    review: Review | None = None
    theme: Theme = THEMES["dark"]

    @property
    def length(self) -> int:
        """The steps of its animation."""
        return len(self.frontiers) - 1 if self.frontiers else len(self.steps)

    def actors_on(self, board: int) -> list[int]:
        return [index for index, actor in enumerate(self.actors) if actor.board == board]

    def is_shaded(self, board: int) -> bool:
        return bool(self.shades and self.shades[board])

    def signs_on(self, board: int) -> Iterator[tuple[int, int, str]]:
        """The column, row and character of each cell that is drawn as itself."""
        for y, row in enumerate(self.boards[board].signs):
            for found in re.finditer(rf"[^{WALL}{FLOOR}\s]", row):
                yield found.start(), y, found[0]

    def blocks_a_penguin(self, key: int) -> bool:
        """Whether the key of that index held one back. Some of a crowd nearly always are."""
        penguins = (at for actor in self.actors if not actor.crowd for at in actor.walkers)
        return any(self.steps[key][at].event in (BLOCKED, BUMPED) for at in penguins)
