"""What each character of a row means: a cell, and perhaps a start or a goal that stands on it."""

from collections.abc import Iterable, Mapping

from .._base.errors import PuzzleError, brief
from .._native.alphabet import CELL_NAMES, FLOOR, HOLE, ICE, VISITED, WALL

START, GOAL = "start", "goal"
WORDS = (*CELL_NAMES.values(), START, GOAL)

BOTH = "B"
UNDECODED = "\ufffd"  # What stands for bytes that are no character in the encoding.

# A meaning is a set of WORDS. One that names no cell stands on floor.
Meanings = dict[str, frozenset[str]]

_CELLS = {name: cell for cell, name in CELL_NAMES.items()}
_USUAL: Meanings = {cell: frozenset([name]) for cell, name in CELL_NAMES.items()}
_USUAL |= dict.fromkeys("SPs", frozenset([START])) | dict.fromkeys("GEge", frozenset([GOAL]))
_USUAL |= {BOTH: frozenset([START, GOAL]), VISITED: _USUAL[FLOOR], "\N{FULL BLOCK}": _USUAL[WALL]}

# East Asian keyboards type a full-width form of each character, and a word processor turns three
# dots into an ellipsis.
_TYPED = [letter for letter in (*_USUAL, *"01,") if letter.isascii()]
_SPELLINGS = {chr(ord(letter) + 0xFEE0): letter for letter in _TYPED}
_SPELLINGS |= {"\N{HORIZONTAL ELLIPSIS}": 3 * FLOOR, "\xa0": " ", "\u3000": " "}


def meanings_of(legend: Mapping[str, str]) -> Meanings:
    """Check a legend such as ``{"m": "start", "c": "goal+ice"}``."""
    for letter in legend:
        if not isinstance(letter, str) or len(letter) != 1 or (letter.isspace() and letter != " "):
            raise PuzzleError(f"a legend explains single characters of a row, not {brief(letter)}")
    return {letter: meaning_of(letter, text) for letter, text in legend.items()}


def meaning_of(letter: str, text: object) -> frozenset[str]:
    """Check what a legend says of one character, or of one colour."""
    words = frozenset(text.split("+") if isinstance(text, str) else [""])
    cells = words - {START, GOAL}
    if not words.issubset(WORDS):
        fault = f"the meanings are {', '.join(WORDS)}, and + joins them"
    elif len(cells) > 1:
        fault = "a character is one kind of cell"
    elif START in words and not cells <= {CELL_NAMES[FLOOR], CELL_NAMES[ICE]}:
        fault = "a start is on floor or ice"
    elif GOAL in words and not cells <= {CELL_NAMES[cell] for cell in (FLOOR, ICE, HOLE)}:
        fault = "a goal is on floor, ice or a hole"
    else:
        return words
    raise PuzzleError(f"the legend gives {letter!r} the meaning {brief(text)}, but {fault}")


class Legend:
    """The meanings that were ``given``, over those of a kind of maze or the usual ones."""

    def __init__(self, given: Meanings, base: Meanings = _USUAL) -> None:
        self.given, self._base = given, base
        meanings = base | given
        cell_of = {
            letter: next((_CELLS[word] for word in words if word in _CELLS), FLOOR)
            for letter, words in meanings.items()
        }
        self.letters = "".join(meanings)
        self.starts, self.goals = (
            "".join(letter for letter, words in meanings.items() if mark in words)
            for mark in (START, GOAL)
        )
        self.marks = self.starts + self.goals
        bare = {letter: cell for letter, cell in cell_of.items() if letter not in self.marks}
        self.walls, self.floors, self.ice = (
            "".join(letter for letter in bare if bare[letter] == cell)
            for cell in (WALL, FLOOR, ICE)
        )
        if VISITED not in given:  # An A may be a start, so it does not show how floor is drawn.
            self.floors = self.floors.replace(VISITED, "")
        self.ground = (self.floors + self.walls).replace(" ", "")
        self._cells = str.maketrans(cell_of)
        self._known = str.maketrans("", "", self.letters)
        # Titles are often made of the letters of marks, and are underlined with the tildes of ice.
        self._telling = str.maketrans("", "", "".join(bare).replace(ICE, ICE * (ICE in given)))
        self._spelling = {ord(key): text for key, text in _SPELLINGS.items() if key not in given}

    def within(self, own: Mapping[str, str], without: str = "") -> "Legend":
        """The legend for a kind of maze that has characters of its own, and lacks others."""
        kept = {letter: words for letter, words in self._base.items() if letter not in without}
        return Legend(self.given, kept | meanings_of(own))

    def for_level(self, own: Meanings, outranking: Meanings) -> "Legend":
        """The legend of one level of a file, in which another's cannot change a usual meaning."""
        shared = {key: words for key, words in self.given.items() if key not in self._base}
        given = shared | own | outranking
        return self if given == self.given else Legend(given, self._base)

    def spelled(self, line: str) -> str:
        """The line with each character in its usual spelling."""
        if line.isascii():
            return line
        for code, spelling in self._spelling.items():
            line = line.replace(chr(code), spelling)
        return line

    def cells(self, letters: str) -> str:
        """The cells that the characters mean or stand on."""
        return letters.translate(self._cells)

    def strays(self, letters: str) -> str:
        """The characters that have no meaning."""
        return letters.translate(self._known)

    def leaves_floor_blank(self, rows: Iterable[str]) -> bool:
        """Whether a blank is floor: it is said to be, or nothing else in those rows is."""
        return " " in self.given or not any(holds(row, self.floors) for row in rows)

    def is_mostly_cells(self, letters: str) -> bool:
        """Whether over half of the characters are cells, other than marks and the usual ice."""
        return 2 * len(letters.translate(self._telling)) < len(letters)


def holds(text: str, letters: str) -> bool:
    """Whether any of the letters is in the text."""
    return any(map(text.__contains__, letters))


def legend_option(entry: str) -> str:
    """The option that gives a legend's entry, quoted so that a shell takes it as it stands."""
    from shlex import quote

    return f"--legend{'=' if entry.startswith('-') else ' '}{quote(entry)}"


def no_meaning(letter: str) -> str:
    """Why a character cannot be read, and how to have it read."""
    if letter == UNDECODED:
        return (
            "some bytes are no characters in this encoding. Give the right one, as in "
            "--encoding cp1252 (encoding= in Python)"
        )
    if letter.isspace() and letter != " ":
        return f"{letter!r} is not a cell, and has no plain width. Put spaces in its place"
    return (
        f"{letter!r} is not a cell or a mark. Correct it, or say what it is with "
        f"{legend_option(f'{letter}=MEANING')} (legend= in Python): {', '.join(WORDS)}"
    )


USUAL = Legend({})
