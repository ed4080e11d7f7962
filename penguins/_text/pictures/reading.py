"""Choosing the one reading of a picture, or saying why there is none and what would settle it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

from PIL import ImageChops, ImageFilter, ImageOps
from PIL.Image import Image, frombytes

from ..._base.errors import PuzzleError
from ..._native.alphabet import FENCE_BELOW, FENCE_RIGHT, FLOOR, WALL
from ..layout import in_rows
from ..legend import Legend
from ..plan import LEFT_SIDE, OTHER_SIDE, RIGHT_SIDE, Opening, Plan, ring_of
from ..polarity import looks_swapped
from .cells import HAIR, NOISE, Cells, picked, stray_pixels
from .colours import FULL, Picture, above, code_of, crowded
from .grids import BLOCK_INK, Outlines
from .margins import hides_light_walls, trimmed

Shape = tuple[int, int]
Box = tuple[int, int, int, int]
Marks = dict[frozenset[str], Image]

_MARK_LETTERS = "abcdfhijklmnpqrt"  # One for each meaning that a legend can give.
_IF_BLUR = ". If it is blur, give the number of cells with --shape HxW, or use a sharper picture"


def plan_of(image: Image, shape: Shape | None, legend: Mapping[str, str]) -> Plan:
    picture = Picture(image, legend)
    plan = _only_reading(picture, shape, is_lossy=image.format in ("JPEG", "WEBP"))
    for words, mask in picture.marks.items():
        # Blur can wash a small mark out, so that it passes for one of the tones.
        if words & {"start", "goal"} and not picture.has_few_colours and not mask.getbbox():
            raise PuzzleError(
                f"no pixel has the legend's colour for {'+'.join(sorted(words))}: if the picture "
                "has no such mark, leave it out of the legend"
            )
    return plan


def _only_reading(picture: Picture, shape: Shape | None, is_lossy: bool) -> Plan:
    pixels, outlines = (picture.ink.height, picture.ink.width), Outlines(picture)
    strays = doubt = None
    for cells in () if shape == pixels else _proposals(picture, outlines, shape):
        if not cells.fit():
            continue
        if found := cells.strays():
            strays = strays or found
        elif plan := _of_cells(cells, shape):
            if shape or cells.picture is picture or _openings(plan) <= 2:
                return plan
            # With so open a border, some of the wall that was trimmed may be the maze's own.
            doubt = doubt or _two_shapes(plan, pixels)
    walls = above(picture.ink, BLOCK_INK)
    _check_margins(picture, walls, picture.marks)
    if strays := strays or stray_pixels(picture):
        raise _third_colour(picture, strays)
    if doubt:
        raise doubt
    if shape and shape != pixels:
        raise PuzzleError(
            f"the picture is not made of {shape[0]} x {shape[1]} blocks or rooms. A shape counts "
            f"the rows and columns of blocks of wall too, and {_give(pixels)} reads each pixel"
            + _if_margin(picture)
        )
    plan = _of_pixels(picture, walls, outlines.of_blocks.box, bool(shape) or not picture.marks)
    noise = round(FULL * (NOISE if is_lossy else HAIR))
    if not shape and any(picture.ink.histogram()[1 + noise : -1 - noise]):
        raise PuzzleError(
            "the picture is blurred, and no grid of cells was found in it: give their number with "
            f"--shape HxW, or {_give(pixels)} to read each pixel as a cell" + _if_margin(picture)
        )
    if not shape:
        _check_ends(plan, pixels, "pixels, and no grid of cells was found")
    return plan


def _proposals(picture: Picture, outlines: Outlines, shape: Shape | None) -> Iterator[Cells]:
    """Paper is light, so light wall beyond the outer wall is first taken for a margin."""
    whole = (Cells(picture, grid) for grid in outlines.grids(shape))
    if not picture.has_light_walls:
        yield from whole
    if inner := trimmed(picture, outlines.of_blocks):
        yield from (Cells(inner, grid) for grid in Outlines(inner).grids(shape) if grid.is_certain)
    if picture.has_light_walls:
        yield from whole


def _openings(plan: Plan) -> int:
    return ring_of(plan.letters).count(FLOOR) if plan.gaps is None else len(plan.gaps)


def _check_ends(plan: Plan, shape: Shape, units: str) -> None:
    """A start or goal of three touching cells or more may be one dot that is too large."""
    for letter in filter(plan.holds, plan.legend.marks):
        size = len(plan.letters[0]), len(plan.letters)
        letters = frombytes("L", size, "".join(plan.letters).encode())
        mask = letters.point([FULL * (code == ord(letter)) for code in range(256)])
        if crowded(mask, 1, 3).getbbox():
            raise PuzzleError(
                f"a start or goal covers several {units}. If it is one mark, draw it inside its "
                "cell, or give the true number of cells with --shape HxW. If each is a start or "
                f"goal of its own, give {_give(shape)}"
            )


def _give(shape: Shape) -> str:
    return f"--shape {shape[0]}x{shape[1]} (shape={shape} in Python)"


def _of_cells(cells: Cells, shape: Shape | None) -> Plan | None:
    """None if they are not of the shape that was asked for, or are better read as blocks."""
    picture, walls, grid = cells.picture, cells.walls, cells.grid
    marks = {}
    for words, mask in picture.marks.items():
        marks[words], astray = cells.marked(mask)
        if astray.getbbox():
            raise PuzzleError(
                f"{_middle_of(picture, astray)} is a mark, but lies in no cell, or too far over "
                "the edge of one: draw each mark inside its cell"
            )
    if grid.has_thin_walls and shape != walls.size[::-1]:
        plan = _of_rooms(walls, marks)
        # With no fence between its rooms, it may as well be one wide room with pillars.
        if not shape and plan.gaps is not None and not any(plan.fences):
            return None
    else:
        plan = _of_blocks(walls, marks)
        _check_polarity(picture, plan, cells.margins())
        _check_margins(picture, walls, marks, border=all(cells.margins()))
    found, pixels = (len(plan.letters), len(plan.letters[0])), picture.ink.size[::-1]
    if not grid.is_certain and picture.is_sharp:
        raise _two_shapes(plan, pixels)
    if not shape:
        _check_ends(plan, found, "cells")
    return plan if shape in (None, found) else None


def _two_shapes(plan: Plan, pixels: Shape) -> PuzzleError:
    found = len(plan.letters), len(plan.letters[0])
    return PuzzleError(
        f"the picture may be {found[0]} x {found[1]} cells, or have a cell for each pixel: "
        f"give {_give(found)} or {_give(pixels)}"
    )


def _of_pixels(picture: Picture, walls: Image, box: Box, keeps_margin: bool) -> Plan:
    left, top, right, bottom = box
    margins = [top, left, walls.height - bottom, walls.width - right]
    inner = _of_blocks(walls.crop(box), {w: mask.crop(box) for w, mask in picture.marks.items()})
    _check_polarity(picture, inner, margins)
    return _of_blocks(walls, picture.marks) if keeps_margin and any(margins) else inner


def _of_blocks(walls: Image, marks: Marks) -> Plan:
    letters = walls.point(lambda ink: ord(WALL if ink else FLOOR))
    meanings = dict(zip(_MARK_LETTERS, marks, strict=False))
    for letter, words in meanings.items():
        letters.paste(ord(letter), mask=marks[words])
    return Plan(in_rows(letters.tobytes().decode(), walls.width), Legend(meanings))


def _of_rooms(walls: Image, marks: Marks) -> Plan:
    """In the tables, the odd rows and columns are rooms, and the even ones are between them."""
    rows, columns = range(1, walls.height, 2), range(1, walls.width, 2)
    height, width = len(rows), len(columns)
    # A mark in the outer wall belongs to the room beside it.
    outer_rows = [0, *rows[1:-1], walls.height - 1][:height]
    outer_columns = [0, *columns[1:-1], walls.width - 1][:width]
    places = (rows, columns), (outer_rows, columns), (rows, outer_columns)
    in_rooms = {
        words: reduce(ImageChops.lighter, (picked(table, *lines) for lines in places))
        for words, table in marks.items()
    }
    plan = _of_blocks(picked(walls, rows, columns), in_rooms)
    upright = picked(walls, rows, range(0, walls.width, 2))
    level = picked(walls, range(0, walls.height, 2), columns)
    right, below = upright.crop((1, 0, width, height)), level.crop((0, 1, width, height))
    if b"\0" not in right.tobytes() + below.tobytes():  # They are a grid's lines, and no fences.
        return plan
    fences = ImageChops.add(
        right.point(lambda ink: FENCE_RIGHT * bool(ink)).crop((0, 0, width, height)),
        below.point(lambda ink: FENCE_BELOW * bool(ink)).crop((0, 0, width, height)),
    )
    border = [(upright, (0, row), (row, 0), LEFT_SIDE) for row in range(height)]
    border += [(upright, (width, row), (row, width - 1), RIGHT_SIDE) for row in range(height)]
    border += [(level, (at, 0), (0, at), OTHER_SIDE) for at in range(width)]
    border += [(level, (at, height), (height - 1, at), OTHER_SIDE) for at in range(width)]
    gaps = [Opening(room, side) for table, at, room, side in border if not table.getpixel(at)]
    return plan._replace(fences=fences.tobytes(), gaps=gaps)


def _check_polarity(picture: Picture, plan: Plan, margins: Sequence[float]) -> None:
    """The margins are those that were dropped from the plan's four sides, in cells."""
    rows, marks = list(plan.rows()), plan.find(plan.legend.marks) if picture.marks else []
    is_one_cell = all(0.6 < margin < 1.6 for margin in margins)
    is_heavy = all(margins) and 3 * "".join(rows).count(WALL) > 2 * len(rows) * len(rows[0])
    width = len(rows[0])
    places = [divmod(mark, width) for mark in marks]
    is_on_posts = all(margins) and places and all(r % 2 == c % 2 == 0 for r, c in places)
    if FLOOR in ring_of(plan.letters) and (is_one_cell or is_heavy or is_on_posts):
        # What passed for a margin may be the outer wall of a light maze. That maze's rooms are the
        # posts of a dark one, so among blocks only a mark on a post speaks for it.
        marks = [
            (r + 1) * (width + 2) + c + 1 for r, c in places if is_heavy or r % 2 == c % 2 == 0
        ]
        rows = [f"{FLOOR}{row}{FLOOR}" for row in (FLOOR * width, *rows, FLOOR * width)]
    if not picture.names_a_tone and looks_swapped(rows, marks):
        raise _swapped(picture)


def _check_margins(picture: Picture, walls: Image, marks: Marks, border: int = 0) -> None:
    """The border stands for a light margin that has been dropped."""
    if not picture.names_a_tone:
        dark = reduce(ImageChops.lighter, marks.values(), walls)
        if hides_light_walls(ImageOps.expand(dark, border)):
            raise _swapped(picture)


def _swapped(picture: Picture) -> PuzzleError:
    wall, floor = code_of(picture.wall), code_of(picture.floor)
    return PuzzleError(
        f"wall and floor look swapped, since the outer wall seems light. Give "
        f"--legend '{floor}=wall' for light walls, or --legend '{wall}=wall' for dark ones "
        "(legend= in Python)"
    )


def _if_margin(picture: Picture) -> str:
    """A margin can hide the grid, and which of the tones is wall."""
    if picture.names_a_tone:
        return ". If a margin has the wall's colour, crop it off"
    return f". If the walls are light, give --legend '{code_of(picture.floor)}=wall'"


def _middle_of(picture: Picture, mask: Image) -> str:
    """The colour and the place of a pixel deep inside the mask, where blur has changed it least."""
    depths = ImageChops.darker(mask, mask.filter(ImageFilter.GaussianBlur(picture.blur + 1)))
    data = depths.tobytes()
    y, x = divmod(data.index(depths.getextrema()[1]), mask.width)  # type: ignore[arg-type]
    pixel = picture.image.crop((x, y, x + 1, y + 1)).convert("RGB").tobytes()
    return f"{code_of(tuple(pixel))} at pixel x={x}, y={y}"


def _third_colour(picture: Picture, strays: Image) -> PuzzleError:
    where = _middle_of(picture, strays)
    return PuzzleError(
        f"{where} is neither the wall's colour, {code_of(picture.wall)}, nor the floor's, "
        f"{code_of(picture.floor)}. Say what it is with --legend '{where.split()[0]}=MEANING' "
        "(legend= in Python): wall, floor, ice, pit, hole, start or goal"
        + ("" if picture.has_few_colours else _IF_BLUR + _if_margin(picture))
    )
