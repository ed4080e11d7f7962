"""The corners of sliding, each with its right value."""

import re

import pytest

import penguins
from penguins import Crowd, Penguin, Puzzle, PuzzleError


def played(rows, start, goal, keys, at_goal="free"):
    return penguins.replay(Puzzle([Penguin(rows, start, goal, at_goal=at_goal)]), keys)


@pytest.mark.parametrize(
    ("row", "at_goal", "end", "marks", "lost"),
    [
        (".~~~#", "free", 3, "AAAA#", None),
        (".~~.~", "free", 3, "AAAA~", None),
        (".~~~~", "stay", 2, "AAA~~", None),
        (".~~~~", "leave", 2, "AAA~~", None),
        (".~~~~", "together", 4, "AAAAA", None),
        (".~~O~", "free", 0, "AAAO~", None),
        (".~~X~", "free", 3, "AAAX~", (0, 0, (0, 3), "hole")),
        (".~X~~", "leave", 2, "AAA~~", None),
    ],
)
def test_where_a_slide_ends(row, at_goal, end, marks, lost):
    result = played([row], (0, 0), (0, 2), "R", at_goal)
    assert (result.paths, result.grids, result.lost) == (([(0, 0), (0, end)],), ([marks],), lost)
    assert result.blocked == [()]


def test_a_slide_longer_than_one_entry_can_count():
    result = played(["~" * 200_000], (0, 7), (0, 0), "RRL")
    assert result.paths == ([(0, 7), (0, 199_999), (0, 199_999), (0, 0)],)
    assert result.blocked == [(), (0,), ()] and result.solved


def test_the_contest_takes_ice_in_its_rows():
    grids = ["~~~", "~#~", "~~~"], ["~~~", "#~~", ".~~"]
    assert penguins.solve(*grids) == (3, "LUR", (["AAA", "A#~", "AAA"], ["AAA", "#~A", "AAA"]))


def test_members_of_one_maze_each_get_its_ice_back():
    rows = ["~~", "~~"]
    puzzle = Puzzle([Penguin(rows, (0, 0), (0, 1)), Penguin(rows, (1, 0), (1, 1))])
    assert penguins.solve(puzzle).grids == (["AA", "~~"], ["~~", "AA"])


def test_a_hole_loses_after_the_last_penguin_has_left():
    rows = ["~~~X"]
    pair = [Penguin(rows, (0, 2), (0, 3), at_goal="leave"), Penguin(rows, (0, 0), "anywhere")]
    puzzle = Puzzle(pair, solid=True)
    assert penguins.replay(puzzle, "R").lost == (0, 1, (0, 3), "hole")
    assert penguins.solve(puzzle) is None


def test_whoever_reaches_a_hole_first_loses():
    far, near = (Penguin([row], (0, 0), (0, 0)) for row in (".~~X", ".~X."))
    assert penguins.replay(Puzzle([far, near]), "R").lost == (0, 1, (0, 2), "hole")


def test_a_blocker_makes_a_goal_reachable():
    rows = ["~~~~"]
    puzzle = Puzzle([Penguin(rows, (0, 0), (0, 2)), Penguin(rows, (0, 1), "anywhere")], solid=True)
    analysis = penguins.analyze(puzzle)
    assert (analysis.solo, analysis.steps, analysis.reason) == ((None, 0), 1, None)


def test_solid_walkers_leave_through_one_hole_in_one_press():
    puzzle = Puzzle([Crowd(["~~~X"], None, [(0, 3)], at_goal="leave")], solid=True)
    assert penguins.solve(puzzle).paths[0][1:] == [{(0, 3)}]
    assert penguins.analyze(puzzle).hint([[(0, 3), (0, 0)]]) == "R"


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Penguin([".X"], (0, 0), (0, 1)), "unless at_goal is 'leave'"),
        (lambda: Penguin([".X"], (0, 1), (0, 1), at_goal="leave"), "the start .* is on a hole"),
        (lambda: Penguin([".."], (0, 0), "anywhere", at_goal="stay"), "must be 'free'"),
        (lambda: Puzzle([Crowd([".."], goals="anywhere")], "meet"), "takes none"),
        (
            lambda: Puzzle([Penguin([".."], (0, 0), (0, 1), at_goal="leave")], "cover"),
            "needs 'free'",
        ),
        (lambda: Puzzle([Penguin(["~~"], (0, 0))]), "has no goal"),
    ],
)
def test_bad_settings(make, words):
    with pytest.raises(PuzzleError, match=words):
        make()


def test_generated_ice_is_solvable_unless_all_are_kept():
    solvable, drawn = (
        list(penguins.generate("ice", 40, seed=1, size=8, keep=keep))
        for keep in ("solvable", "all")
    )
    assert all(map(penguins.solve, solvable)) and not all(map(penguins.solve, drawn))
    assert all("~" in str(puzzle) for puzzle in solvable + drawn)
    assert next(penguins.generate("ice", 1, seed=1, size=8, start=17)) == solvable[17]


def test_hardest_keeps_the_ice_and_the_rules_of_its_start():
    rows = ["~~~~", "~~~~", "~~~~", "~~~X"]
    green, blue = (
        Crowd(rows, [(3, 0), (3, 1)], [(3, 3)], at_goal="leave"),
        Penguin(rows, (0, 1), "anywhere"),
    )
    start = Puzzle([green, blue], solid=True)
    found = penguins.hardest(start=start, tries=500)
    assert found.steps > penguins.solve(start).steps and found == penguins.solve(found.puzzle)
    assert set(str(found.puzzle.penguins[0].maze)) == set("~#X\n")


def test_the_picture_slides_and_a_walker_that_leaves_drops_out_of_sight():
    svg = played(["~~~~X"], (0, 0), (0, 4), "R", "leave")._repr_svg_()
    assert ">ice<" in svg and "0 0;2 0;4 0" in svg
    assert re.search(r'class="leaving" opacity="0"><animate [^>]*values="1;[1;]*0[0;]*"', svg)
