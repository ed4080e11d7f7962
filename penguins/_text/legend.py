"""What each character of a row means: a cell, and perhaps a start or a goal that stands on it."""

from collections.abc import Mapping

from .._base.errors import PuzzleError, brief
from .._native.alphabet import CELL_LEGEND, CELL_NAMES, FLOOR, HOLE, ICE, VISITED, WALL

START, GOAL = "start", "goal"
WORDS = (*CELL_NAMES.values(), START, GOAL)

HOW_TO_MARK = (
    "Mark a start with S and a goal with G, or name other marks with --legend (legend= in Python)"
)

# A meaning is a set of WORDS. One that names no cell stands on floor.
Meanings = dict[str, frozenset[str]]

_CELLS = {name: cell for cell, name in CELL_NAMES.items()}
_USUAL: Meanings = {cell: frozenset([name]) for cell, name in CELL_NAMES.items()}
_USUAL |= dict.fromkeys("SPs", frozenset([START])) | dict.fromkeys("GEge", frozenset([GOAL]))
_USUAL |= {"B": frozenset([START, GOAL]), VISITED: _USUAL[FLOOR]}

# East Asian keyboards type a full-width form of each character, and a word processor turns three
# dots into an ellipsis.
_SPELLINGS = {chr(ord(letter) + 0xFEE0): letter for letter in _USUAL}
_SPELLINGS |= {"\N{HORIZONTAL ELLIPSIS}": 3 * FLOOR, "\xa0": " ", "\u3000": " "}
_BARS = dict.fromkeys("|\uff5c", "  ")


def meanings_of(legend: object) -> Meanings:
    """Check a legend such as ``{"m": "start", "c": "goal+ice"}``."""
    if not isinstance(legend, Mapping):
        raise PuzzleError(f"legend must be a dict such as {{'m': 'start'}}, not {brief(legend)}")
    return {letter: _meaning(letter, text) for letter, text in legend.items()}


def _meaning(letter: object, text: object) -> frozenset[str]:
    if not isinstance(letter, str) or len(letter) != 1 or (letter.isspace() and letter != " "):
        raise PuzzleError(f"a legend explains single characters of a row, not {brief(letter)}")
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
        self._cell_of = {
            letter: next((_CELLS[word] for word in words if word in _CELLS), FLOOR)
            for letter, words in meanings.items()
        }
        self.letters = "".join(meanings)
        self.starts, self.goals = (
            "".join(letter for letter, words in meanings.items() if mark in words)
            for mark in (START, GOAL)
        )
        self.marks = self.starts + self.goals
        self.walls, self.floors, self.ice = map(self._bare, (WALL, FLOOR, ICE))
        if VISITED not in given:  # An A may be a start, so it does not show how floor is drawn.
            self.floors = self.floors.replace(VISITED, "")
        self._cells = str.maketrans(self._cell_of)
        self._known = str.maketrans("", "", self.letters)
        # Titles are often made of the letters of marks, and are underlined with the tildes of ice.
        weak = self.marks + ICE * (ICE not in given)
        self._solid = str.maketrans(dict.fromkeys(set(meanings) - set(weak)))
        self._spelling = {ord(key): text for key, text in _SPELLINGS.items() if key not in given}
        self._gaps = self._spelling | {
            ord(bar): gap for bar, gap in _BARS.items() if bar not in given
        }

    def _bare(self, cell: str) -> str:
        """The characters that mean that cell with no mark on it."""
        return "".join(k for k, v in self._cell_of.items() if v == cell and k not in self.marks)

    def within(self, kind: Mapping[str, str]) -> "Legend":
        """The legend for a kind of maze that has some characters of its own."""
        return Legend(self.given, self._base | meanings_of(kind))

    def for_level(self, own: Meanings, outranking: Meanings) -> "Legend":
        """The legend of one level of a file, in which another's cannot change a usual meaning."""
        shared = {key: words for key, words in self.given.items() if key not in _USUAL}
        given = shared | own | outranking
        return self if given == self.given else Legend(given, self._base)

    def spelled(self, line: str) -> str:
        """The line with each character in its usual spelling."""
        return line if line.isascii() else line.translate(self._spelling)

    def words(self, line: str) -> list[str]:
        """The parts of a line between its gaps, in the usual spelling."""
        return self.gapped(line).split()

    def gapped(self, line: str) -> str:
        """The line in the usual spelling, with two spaces for each bar."""
        return line.translate(self._gaps).strip()

    def cells(self, letters: str) -> str:
        """The cells that the characters mean or stand on."""
        return letters.translate(self._cells)

    def strays(self, letters: str) -> str:
        """The characters that have no meaning."""
        return letters.translate(self._known)

    def is_mostly_cells(self, letters: str) -> bool:
        """Whether over half of the characters are cells, other than marks and the usual ice."""
        return 2 * len(letters.translate(self._solid)) < len(letters)

    def check(self, letters: str, number: int, line: str) -> None:
        """Refuse a character that has no meaning. The ``letters`` are taken from that line."""
        if stray := self.strays(letters)[:1]:
            raise PuzzleError(
                f"line {number}, column {line.find(stray) + 1}: {stray!r} is not a cell "
                f"({CELL_LEGEND}) or a mark (S start, G goal). To give it a meaning, use "
                "--legend C=MEANING (legend= in Python)"
            )


def holds(text: str, letters: str) -> bool:
    """Whether any of the letters is in the text."""
    return any(map(text.__contains__, letters))


USUAL = Legend({})
