"""Reading the mazes of a file. `Maze.load` and `load` both come here.

Every kind goes one way: its lines are split into cells, told from titles, divided into puzzles and
checked. A new kind is a subclass of `Kind`, and an entry in `_kinds`.
"""

import re
from collections.abc import Iterator

from .._base.errors import ErrorsAt, PuzzleError
from .._native.alphabet import FLOOR, VISITED, WALL
from . import movingai, pictures
from .blocks import levels_of
from .contest import Contest
from .dots import Dots
from .ends import check_letters
from .kind import Kind, Line, span
from .legend import UNDECODED, holds, no_meaning
from .plan import Level
from .sections import Page, Section, may_be_a_code_block, refuse_another_maze, refuse_marks_outside
from .source import Source

_SAMPLE = 40  # The kind is chosen on this many lines from the start, and as many from the middle.

# Drawings that are not read, by a pattern that two of their lines fit.
_OTHER_DRAWINGS = {
    r"[\u2500-\u257f]{2}": "box-drawing characters",
    r"\| ?_|_ ?\||_ _": "underscores",
}


def read_one(source: Source, only_dots: bool = False) -> Level:
    """The level of a file of one grid."""
    level, *more = read(source, one_grid=True, only_dots=only_dots)
    asked = "a start or a goal is given only for one" if source.has_ends else "a maze is one"
    if more:
        first = more[0].where.replace("lines", "line").partition(" to ")[0]
        raise PuzzleError(f"{first} starts a second grid, but {asked}")
    if len(level.plans) > 1:
        raise PuzzleError(f"{level.where}: grids stand side by side, but {asked}")
    return level


def read(source: Source, one_grid: bool = False, only_dots: bool = False) -> list[Level]:
    """With ``one_grid``, rows are never taken for the two grids of the contest's text."""
    if source.picture:
        plan = pictures.read(source.picture, source.shape, source.legend)
        return [_checked(Level([plan], "the picture"), source.height)]
    page = Page(source)
    kind, groups = (Dots(page.legend), None) if only_dots else _chosen(page)
    groups = groups or page.groups(kind)
    if not groups or _is_lone_number(groups):
        raise _no_rows(source, page)
    levels: list[Level] = []
    for section in page.sections(groups, kind):
        _, stated = section.settings.get("height", (0, ["0"]))
        height = source.height or int(stated[0]) or None
        levels += _levels(section, kind, height, one_grid)
    return levels


def _kinds(page: Page, text: str) -> Iterator[Kind]:
    """The kinds whose characters are in the text. The first of them wins a tie."""
    legend = page.legend
    names_digits = {"0", "1"} <= legend.given.keys()
    has_delimiters = holds(text, "\t;,")
    if has_delimiters:
        from .sheets import Sheet

        yield Sheet(legend)
    if not names_digits:
        yield Dots(legend)
    if "%" in text:
        from .spaces import PacMan

        yield PacMan(legend)
    if has_delimiters:
        from .fields import Csv

        yield Csv(legend)
    # A title such as "Level 1" is no reason to try digits.
    if re.search(r"(?m)^(?![^\W\d]{3}).*[01]|True\W+(True|False)", text):
        from .fields import Digits

        yield Digits(legend)
    if any(post + "-" in text and not {post, "-"} <= legend.given.keys() for post in "+o"):
        from .posts import Posts

        yield Posts(legend)
    if names_digits:  # They are then cells to both kinds, and `Digits` knows more about them.
        yield Dots(legend)


def _chosen(page: Page) -> tuple[Kind, list[list[Line]] | None]:
    """The kind under which most lines are whole rows, and its rows if they are known by now."""
    if map_rows := movingai.rows_in(page):
        return movingai.Map(page.legend), [map_rows]
    written = [number for number, text in enumerate(page.texts, 1) if text.strip()]
    middle = max(len(written) // 2, _SAMPLE)
    sample = written[:_SAMPLE] + written[middle : middle + _SAMPLE]
    text = "\n".join(page.texts[number - 1] for number in sample)
    kinds = list(_kinds(page, text))
    if holds(text, "[{(") and (listed := _as_lists(page, kinds, sample)):
        return listed
    kind = kinds[0]
    if len(kinds) > 1:
        kind = max(kinds, key=lambda each: each.votes(page.lines(each, sample)))
    return _dots_or_spaces(page, kind) if isinstance(kind, Dots) else (kind, None)


def _as_lists(
    page: Page, rivals: list[Kind], sample: list[int]
) -> tuple[Kind, list[list[Line]]] | None:
    """The kind and the rows of the page's lists, if they have more votes than any rival."""
    from .lists import List, lists_in

    groups = lists_in(page)
    if not groups:
        return None
    listed = List(page.legend, groups)
    items = [row for rows in groups for row in rows]
    # The lines of a sound list may pass for rows of other kinds, so they give those no votes.
    own = listed.sound_lines(groups)
    rest = [number for number in sample if number not in own]
    most = max(each.votes(page.lines(each, rest)) for each in rivals) if rest else 0
    if listed.votes(items) <= most:
        return None
    page.account_for(items)
    return listed, groups


def _dots_or_spaces(page: Page, dots: Dots) -> tuple[Kind, list[list[Line]] | None]:
    """A space is floor if the rows have walls, and nothing else that stands for floor."""
    legend = page.legend
    if " " not in legend.given:
        for text in page.texts:
            has_floor = holds(legend.spelled(text), legend.floors)
            if has_floor and dots.is_row(Line(0, text, dots.split(text))):
                return dots, None
    from .spaces import Spaces

    spaces = Spaces(legend)
    groups = page.groups(spaces)
    letters = "".join(row.letters for rows in groups for row in rows)
    # One A is a mark. More are the floor of an answer that was pasted back.
    is_answer = VISITED not in legend.given and letters.count(VISITED) > 1
    has_floor = is_answer or holds(letters, legend.floors)
    if " " not in legend.given and (has_floor or not holds(letters, legend.walls)):
        return dots, None
    return spaces, groups


def _is_lone_number(groups: list[list[Line]]) -> bool:
    return len(groups) == len(groups[0]) == 1 and groups[0][0].text.strip().isdigit()


def _no_rows(source: Source, page: Page) -> PuzzleError:
    lines = source.lines()
    where = span([Line(number, text, []) for number, text in lines])
    for pattern, name in _OTHER_DRAWINGS.items():
        if sum(bool(re.search(pattern, text)) for _, text in lines) > 1:
            return PuzzleError(
                f"{where}: a maze of {name} is not read. Save it with {WALL} for walls, or with "
                "posts and fences as in +--+, or as a picture"
            )
    if UNDECODED in source.text:
        return PuzzleError(f"{where}: no row of cells was found, and {no_meaning(UNDECODED)}")
    refuse_another_maze(lines, 0, page.legend)
    return PuzzleError(
        f"no row of cells ({FLOOR!r} floor, {WALL!r} wall) was found in {where}. Say what other "
        "characters are, as in --legend x=wall,-=floor (legend= in Python)"
    )


def _levels(section: Section, kind: Kind, height: int | None, one_grid: bool) -> list[Level]:
    rows, legend = section.rows, section.legend
    # The line that opens a block of code may name a language, and is then a title.
    opening = [text for at, text in section.titles if at == rows[0].number - 1 and "~~~" in text]
    if may_be_a_code_block(opening + [row.text for row in rows], legend):
        raise PuzzleError(
            f"{span(rows)}: the lines of ~~~ may be ice (give --legend '~=ice'; in Python, "
            "legend=), or enclose a block of Markdown code (remove them)"
        )
    letters = "".join(row.letters for row in rows)
    has_marks = holds(letters, legend.marks)
    if isinstance(kind, Dots) and not has_marks and not one_grid:
        kind.check_letters(rows, legend)
        contest = Contest(section, kind, height)
        if not contest.is_single_mazes():
            return contest.levels()
    if not (one_grid and isinstance(kind, Dots)):
        refuse_marks_outside(section, may_be_a_letter=has_marks and isinstance(kind, Dots))
    levels = levels_of(section, kind, height, may_stack=not one_grid)
    return [_checked(level, height) for level in levels]


def _checked(level: Level, height: int | None) -> Level:
    with ErrorsAt(level.where):
        for plan in level.plans:
            if height and height != len(plan.letters):
                raise PuzzleError(f"the height is {len(plan.letters)}, but {height} was given")
            check_letters(plan)
            if "0" in plan.legend.floors:
                from .fields import check_digits

                check_digits(plan, level.titles)
    return level
