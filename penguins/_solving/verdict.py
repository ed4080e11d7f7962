"""What `check` returns."""

from typing import TYPE_CHECKING, NamedTuple

from .._base.errors import PuzzleError
from .._base.public_name import explain, public
from .._model.base import BasePuzzle
from .._model.drawable import Drawable
from .._model.keys import Keys, excerpt, keys_text
from .replay import Replay

if TYPE_CHECKING:
    from .._render.scene import Scene

# A picture follows a runaway answer for this many keys past the one that it marks.
MOST_DRAWN = 2000
# It shows this many characters of a key string on each side of that key.
KEYS_EACH_SIDE = 22
# A record keeps this many keys of a runaway answer, or twice as many as the right one has.
MOST_RECORDED = 10_000


class _Items(NamedTuple):
    kind: str
    index: int | None  # type: ignore[assignment]
    message: str


explain(
    _Items,
    kind='``"correct"``, or the first thing that is wrong, such as ``"not-shortest"``.',
    index="Where the bad or losing key is, or else the first that differs from the right string.",
    message="The same in a sentence, with the places and keys.",
)


@public
class Verdict(_Items, Drawable):
    """True when the answer is right. Otherwise ``kind`` is the first of these that applies.

    ``"bad-key"``: a letter is no key. ``"lost"``: a key loses the game. ``"does-not-arrive"``.
    ``"solvable"``: the answer is -1, but there is a solution. ``"not-shortest"``.
    ``"not-smallest"``. ``"wrong-length"``: the first line miscounts the keys. ``"wrong-marks"``.

    ``index`` counts from 0. It is that of the bad or losing key, else of the first key that differs
    from the right string, and ``None`` where no key is at fault.

    A verdict draws the given path over the right one, with the `wasted` key marked.
    """

    # Pickles hold these by name. One from before release 1.2 has none of them.
    _wasted: int | None = None
    _puzzle: BasePuzzle | None = None
    _given: Keys | None = None  # None claims that there is no solution.
    _right: Keys | None = None  # None where there is none, or where it was not searched for.
    _mended: Keys | None = None  # A shortest string that agrees with the given one the longest.

    @property
    def wasted(self) -> int | None:
        """The index of the first key after which no shortest string remains, or ``None``."""
        return self._wasted

    def __bool__(self) -> bool:
        return self.kind == "correct"

    def __str__(self) -> str:
        return self.message

    @property
    def _answer_text(self) -> str:
        """The keys that were judged, as a record holds them."""
        if self._given is None:
            return "-1"
        kept = max(MOST_RECORDED, 2 * len(self._right or ""))
        return keys_text(self._given[:kept]) + "..." * (len(self._given) > kept)

    @property
    def _marked(self) -> int | None:
        """The index of the key to look at. It is past the end where the answer stops short."""
        if self.wasted is not None:
            return self.wasted
        if self.kind == "does-not-arrive" and self._mended is not None:
            return len(self._given or ())
        return self.index

    @property
    def _strings(self) -> dict[str, Keys | None]:
        """The key strings worth comparing, by the word that labels each."""
        if self._given == self._right:
            return {}
        strings = {"yours": self._given}
        # Only these two kinds are found without knowing the right string.
        if self._right is not None or self.kind not in ("bad-key", "lost"):
            strings["right"] = self._right
        if self._mended not in (None, self._right, self._given):
            strings["mended"] = self._mended
        return strings

    def _replays(self) -> tuple[Replay, Replay]:
        """Of the given keys, as far as they can be shown, and of the right ones."""
        assert self._puzzle is not None
        end = self.index if self.kind == "bad-key" else (self._marked or 0) + MOST_DRAWN
        given = (self._given or "")[: max(end or 0, len(self._right or ""))]
        return Replay(self._puzzle, given), Replay(self._puzzle, self._right or "")

    @property
    def _has_picture(self) -> bool:
        return self._puzzle is not None and self._puzzle._has_picture

    def _scene(self) -> "Scene":
        from .._render.scene import Review

        if self._puzzle is None:
            raise PuzzleError("this verdict does not know its puzzle: check the answer again")
        given, right = (played._scene() for played in self._replays())
        note = self.message.removeprefix("correct: ")
        if self.kind != "bad-key" and len(given.moves) < len(self._given or ""):
            note += f" (the first {len(given.moves):,} keys are drawn)"
        mark = "wasted key" if self.wasted is not None else f"before index {self._marked}"
        strings = {
            label: excerpt(moves, self._marked or 0, KEYS_EACH_SIDE)
            for label, moves in self._strings.items()
        }
        review = Review(note, right, strings, self._marked, mark)
        caption = self.kind.replace("-", " ").capitalize()
        return given._replace(caption=caption, judged=False, review=review)
