"""The cells that a grid cuts from a picture, and the check that draws them back."""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import pairwise

from PIL import ImageFilter, ImageOps
from PIL.Image import Image, Transpose, frombytes, new
from PIL.ImageChops import add, darker, difference, lighter, subtract

from .colours import FULL, Picture, above, crowded, grown
from .grids import BLOCK_INK, THIN_INK, Grid

# The share of the tones' contrast by which a pixel may be off, without noise and with it.
HAIR, NOISE = 0.04, 1 / 6


def picked(layer: Image, rows: Sequence[int], columns: Sequence[int]) -> Image:
    """Those rows and columns of a layer, in that order."""
    for lines in (rows, columns):
        data, width = layer.tobytes(), layer.width
        chosen = b"".join([data[at * width : (at + 1) * width] for at in lines])
        layer = frombytes("L", (width, len(lines)), chosen).transpose(Transpose.TRANSPOSE)
    return layer


def _widths(cuts: list[int]) -> list[int]:
    return [end - start for start, end in pairwise(cuts)]


def _spots(cuts: list[int], count: int, blur: int) -> list[int]:
    """That many pixels in the middle of each band, clear of its blurred edges."""
    shares = [(at + 0.5) / count - 0.5 for at in range(count)]
    return [
        int((start + end) / 2 + share * max(0.5, 0.8 * (end - start) - 2 * blur))
        for start, end in pairwise(cuts)
        for share in shares
    ]


def stray_pixels(picture: Picture) -> Image | None:
    """The mask of a third colour, found without a grid. Blur is what has both tones close by."""
    if picture.is_sharp:
        return None
    noise, reach = (HAIR, 0) if picture.has_few_colours else (NOISE, picture.blur + 1)
    tones = [above(layer, 1 - noise) for layer in (picture.ink, ImageOps.invert(picture.ink))]
    edges = darker(*(grown(tone, reach) for tone in tones))
    greys = ImageOps.invert(lighter(*tones))
    # Where blur is narrow and yet outweighs a tone, whole cells have run together.
    rarer = min(tone.histogram()[FULL] for tone in tones)
    if picture.blur > 2 or greys.histogram()[FULL] < 1.5 * rarer:
        greys = subtract(greys, edges)
    return next((m for m in (above(picture.tint, 2 * noise), greys) if m.getbbox()), None)


class Cells:
    """A small layer, with a pixel for each place where two bands cross, is called a table here."""

    def __init__(self, picture: Picture, grid: Grid) -> None:
        self.picture, self.grid = picture, grid
        step = 2 if grid.has_thin_walls else 1
        widths = _widths(grid.down), _widths(grid.across)
        self._narrowest = min(min(both[step - 1 :: step]) for both in widths)
        self._thinnest = min(min(both[2:-2:2] or both[::2]) for both in widths)
        self._ink = self._means(picture.ink)
        level = THIN_INK if grid.has_thin_walls else BLOCK_INK
        self.walls = above(self._ink, level)
        if picture.marks:
            # A mark may spill onto a wall, so a cell is judged by the part that no mark hides.
            hidden = self._means(reduce(lighter, picture.marks.values()))
            self.walls = above(add(self._ink, hidden.point(lambda ink: ink * level * 0.9)), level)
            self._ink = add(self._ink, darker(hidden, self.walls))

    def _means(self, layer: Image, count: int = 0) -> Image:
        """The table of a layer's means over the middles of the cells."""
        is_plain = self.picture.is_sharp and not self.picture.marks
        count = count or (1 if is_plain else min(4, self._narrowest))
        rows = _spots(self.grid.down, count, self.picture.blur)
        columns = _spots(self.grid.across, count, self.picture.blur)
        return picked(layer, rows, columns).reduce(count)

    def drawn(self, table: Image) -> Image:
        """A table at the size of the picture, with an empty margin."""
        rows, columns = (
            [band for band, width in enumerate(_widths(cuts)) for _ in range(width)]
            for cuts in (self.grid.down, self.grid.across)
        )
        layer = new("L", self.picture.ink.size)
        layer.paste(picked(table, rows, columns), (self.grid.across[0], self.grid.down[0]))
        return layer

    @cached_property
    def _drawn_walls(self) -> Image:
        return self.drawn(self.walls)

    @cached_property
    def _errors(self) -> Image:
        errors = difference(self.picture.ink, self._drawn_walls)
        return reduce(subtract, self.picture.marks.values(), errors)

    def _edges(self, reach: int) -> Image:
        """The pixels that are that close to an edge of the drawing."""
        blurred = ImageOps.expand(self._drawn_walls, 1).filter(ImageFilter.BoxBlur(reach))
        return ImageOps.crop(blurred, 1).point(lambda ink: FULL * (0 < ink < FULL))

    def _posts(self) -> Image:
        """The table of the places where thin walls meet. A drawn line may end anywhere in one."""
        return self._tiled(FULL * self.grid.has_thin_walls, 0, 0, 0)

    def _tiled(self, *values: int) -> Image:
        """The table that repeats those 2 x 2 values."""
        pattern = frombytes("L", (2, 2), bytes(values))
        rows, columns = ([at % 2 for at in range(size)] for size in self.walls.size[::-1])
        return picked(pattern, rows, columns)

    def fit(self) -> bool:
        """Whether the drawing has wall where the picture has, and floor where it has floor."""
        wrong = above(self._errors, 0.85)
        if wrong.getbbox() and self.grid.has_thin_walls:
            wrong = subtract(wrong, grown(self.drawn(self._posts()), min(1, self.picture.blur)))
        if wrong.getbbox() and not self.picture.is_sharp:
            # An edge may stray a little, but never so far that a whole wall could go unseen.
            slack = min(max(self._narrowest // 6, self.picture.blur // 2), self._thinnest // 3)
            wrong = subtract(wrong, self._edges(slack))
        return not wrong.getbbox()

    def strays(self) -> Image | None:
        """The mask of the pixels whose colour is not that of their cell, blurred edges aside."""
        picture = self.picture
        if picture.is_sharp:
            return None
        # A cell is judged more strictly than a pixel, since noise evens out over it.
        in_cell, in_tint = min(0.08 + 0.7 / self._narrowest, 0.3), 0.25
        in_pixel = 0.55 if picture.marks else 0.4  # JPEG darkens the rim of a mark.
        if picture.has_few_colours:
            in_cell = in_tint = in_pixel = HAIR
        errors, tints = difference(self._ink, self.walls), self._means(picture.tint)
        wrong = lighter(above(errors, in_cell), above(tints, in_tint))
        if self.grid.has_thin_walls and not picture.has_few_colours:
            wrong = lighter(wrong, above(errors, THIN_INK / 2))
            # So thin a wall is blur through and through, and need only have no colour of its own.
            if self._thinnest <= min(2 * picture.blur + 1, self._narrowest - 2):
                tinted = subtract(above(tints, NOISE), above(self._ink, 0.9))
                wrong = lighter(subtract(wrong, self.walls), tinted)
        wrong = subtract(wrong, self._posts())
        off = lighter(self._errors, picture.tint)
        if wrong.getbbox():
            # The colour may be a mere line through a cell, whose other pixels are not to blame.
            wrong = darker(self.drawn(wrong), above(off, min(in_cell, in_tint, THIN_INK / 2)))
            clear = subtract(wrong, self._edges(picture.blur + 1))
            return clear if clear.getbbox() else wrong
        wrong = above(off, in_pixel)
        if wrong.getbbox():
            wrong = subtract(
                wrong, lighter(self._edges(picture.blur + 1), self.drawn(self._posts()))
            )
        return wrong if wrong.getbbox() else None

    def margins(self) -> list[float]:
        """What lies outside the grid on each side, in cells."""
        (width, height), down, across = self.picture.ink.size, self.grid.down, self.grid.across
        sides = down[0], height - down[-1], across[0], width - across[-1]
        return [side / self._narrowest for side in sides]

    def marked(self, mask: Image) -> tuple[Image, Image]:
        """The table of the cells that a mark is in, and the mask of what lies in none of them."""
        blur, is_thin = self.picture.blur, self.grid.has_thin_walls
        shares = self._means(mask, min(5, self._narrowest))
        rooms = self._tiled(0, 0, 0, FULL) if is_thin else self._tiled(*[FULL] * 4)
        # A cell that holds far less of the mark than its neighbour has only what spilled over.
        most = darker(shares, rooms).filter(ImageFilter.MaxFilter(5 if is_thin else 3))
        table = above(subtract(shares, most.point(lambda share: share // 3)), 0)
        table = subtract(table, self.walls)
        in_rooms = darker(table, rooms)
        # Only a mark of one cell may spill. A wider one could be a dot that hides whole walls.
        is_wide = crowded(in_rooms, 2 if is_thin else 1, 2).getbbox()
        reach = blur if is_wide else blur + self._narrowest // 3
        astray = subtract(mask, grown(self.drawn(table), reach))
        if is_thin:
            # A mark that runs onto a post may hide a thin wall, unless it is on both sides.
            on_posts = darker(self._means(grown(mask, 2 * blur), 5), self._posts())
            covered = above(shares, 0.5 if blur else 0.7)
            hidden = darker(covered, grown(above(on_posts, 0), 1))
            between = grown(in_rooms, 1).filter(ImageFilter.MinFilter(3))
            hidden = reduce(subtract, (between, self.walls, self._posts()), hidden)
            astray = lighter(astray, darker(mask, self.drawn(hidden)))
        return table, astray
