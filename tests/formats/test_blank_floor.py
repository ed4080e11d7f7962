"""Where floor is a space or an empty field, no row or column of it is lost in silence."""

import json
import random

import pytest

from penguins import PuzzleError, loads

BLANK_IS_FLOOR = {" ": "floor"}


def open_maze(seed):
    """Scattered walls with none round them, so a whole row or column is often floor."""
    rng = random.Random(seed)
    height, width = rng.randint(3, 7), rng.randint(3, 7)
    cells = rng.choices(".#", (2, 1), k=height * width)
    for at, cell in zip(rng.sample(range(len(cells)), 3), "SG#", strict=True):
        cells[at] = cell
    return ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]


def sheet(rows, delimiter=",", wall="#", floor=""):
    fields = {"#": wall, ".": floor}
    return "".join(delimiter.join(fields.get(cell, cell) for cell in row) + "\n" for row in rows)


def with_index(rows, floor=""):
    header = ",".join(["", *map(str, range(len(rows[0])))])
    lines = sheet(rows, floor=floor).splitlines()
    return "\n".join([header, *(f"{at},{line}" for at, line in enumerate(lines))])


SHEETS = {
    "commas": sheet,
    "ones": lambda rows: sheet(rows, ";", wall="1"),
    "tabs": lambda rows: sheet(rows, "\t"),
    "a title": lambda rows: "My maze" + "," * (len(rows[0]) - 1) + "\n" + sheet(rows),
    "pandas": with_index,
    "pandas with spaces": lambda rows: with_index(rows, floor=" "),
}


def has_a_blank_edge(rows):
    edges = rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows]
    return any(set(edge) == {"."} for edge in edges)


@pytest.mark.parametrize("kind", SHEETS)
def test_a_sheet_reads_whole_or_asks_about_its_blank_edge(kind):
    for rows in map(open_maze, range(150)):
        text, true = SHEETS[kind](rows), loads("\n".join(rows))
        assert loads(text, legend=BLANK_IS_FLOOR) == true, text
        if has_a_blank_edge(rows):
            with pytest.raises(
                PuzzleError, match=r"blank .* may be floor .give --legend ' =floor'"
            ):
                loads(text)
        else:
            assert loads(text) == true, text


def test_rows_that_are_filled_with_spaces_read_whole_or_not_at_all():
    read = 0
    for rows in map(open_maze, range(200)):
        if all(row[0] == "." for row in rows):  # That is an indentation.
            continue
        for legend in (None, BLANK_IS_FLOOR):
            try:
                found = loads("\n".join(rows).replace(".", " "), legend=legend)
            except PuzzleError:
                continue
            assert found == loads("\n".join(rows)), rows
            read += 1
    assert read > 300


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("item", [str, list])
def test_every_space_in_a_list_is_a_cell(item, indent):
    for rows in map(open_maze, range(100)):
        text = json.dumps([item(row.replace(".", " ")) for row in rows], indent=indent)
        assert loads(text) == loads("\n".join(rows)), text


def test_a_space_after_every_cell_opens_no_gap_in_a_maze_with_no_outer_wall():
    rows = ["S...#", "#.###", ".#...", "##..G"]
    spaced = "\n".join(" ".join(row).replace(".", " ") for row in rows)
    assert loads(spaced) == loads("\n".join(rows))
    with pytest.raises(PuzzleError, match="or one may follow every cell"):
        loads("S      \n#   # #\n  #    \n      G")


def test_a_name_with_commas_makes_no_sheet_of_one_row():
    assert loads("1,,\nS.G") == loads("S.G")


def test_double_spacing_adds_no_rows_of_floor():
    with pytest.raises(PuzzleError, match="line 2 is blank"):
        loads("S###\n\n    \n\n  # \n\n  ##\n\n   G\n")


@pytest.mark.parametrize("rows", [["S#G", "..."], ["S#", "..", "#G"]])
def test_a_sheet_whose_only_floor_is_a_whole_row(rows):
    assert loads(sheet(rows), legend=BLANK_IS_FLOOR) == loads("\n".join(rows))


def test_a_numbered_row_of_floor_is_kept():
    rows = ["S.#"] + ["#.."] * 11 + ["...", "..G"]
    assert loads(with_index(rows)) == loads("\n".join(rows))


@pytest.mark.parametrize("title", ["1", "1,,,,", "42,,,,", "EGG,,,,", "3,5,,,", "My maze,,,,"])
def test_a_title_of_a_sheet_is_no_row(title):
    rows = ["#####", "#S.G#", "#####"]
    assert loads(f"{title}\n{sheet(rows, wall='1')}") == loads("\n".join(rows))


@pytest.mark.parametrize("legend", [None, BLANK_IS_FLOOR])
@pytest.mark.parametrize("write", [sheet, lambda rows: sheet(rows, "", floor=" ")])
def test_blanks_round_an_outer_wall_are_a_margin(write, legend):
    rows = ["#.###", "#...#", "###.#"]
    padded = ["." * 8, *(f".{row}.." for row in rows), "." * 8]
    assert loads(write(padded), legend=legend) == loads("\n".join(rows))


@pytest.mark.parametrize(
    ("text", "options"),
    [(" 1 \n\t 0\n 1 ", {"legend": BLANK_IS_FLOOR}), ('""""""\n""1""\n#""#', {"height": 1})],
)
def test_rows_of_nothing_but_a_number_or_blanks_are_refused(text, options):
    with pytest.raises(PuzzleError, match=r"lines? \d"):
        loads(text, **options)
