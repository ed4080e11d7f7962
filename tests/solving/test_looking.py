"""The levels, the distances and the list of all answers, and the picture that shows them."""

import itertools

import oracle
import pytest
import strategies
from hypothesis import given

import penguins
from penguins import AutomataPuzzle, Automaton, Crowd, Penguin, Puzzle
from penguins._cli.main import main

any_puzzles = strategies.puzzles() | strategies.frozen(strategies.puzzles() | strategies.crowds())


@given(any_puzzles)
def test_level_sizes(puzzle):
    assert penguins.analyze(puzzle).level_sizes == tuple(map(len, oracle.levels(puzzle)))


@given(any_puzzles)
def test_distances(puzzle):
    everyones = set().union(*map(oracle.goals_of, puzzle.penguins))
    for member, rows in zip(puzzle.penguins, penguins.analyze(puzzle).distances, strict=True):
        goals = everyones if puzzle.finish == "cover" else oracle.goals_of(member)

        def distance(place, member=member, goals=goals):
            if member.maze[place] not in ".~" and place not in goals:
                return None
            if puzzle.finish == "meet" or oracle.is_blocker(member):
                return 0
            way = oracle.search(
                place, "DLRU", lambda at, key: oracle.walk(member, at, key), goals.__contains__
            )
            return None if way is None else len(way)

        height, width = member.maze.shape
        assert rows == tuple(tuple(distance((r, c)) for c in range(width)) for r in range(height))


@given(any_puzzles)
def test_solutions_are_all_the_shortest_in_order(puzzle):
    found, first = (
        list(itertools.islice(penguins.analyze(puzzle).solutions(), 60)),
        oracle.moves(puzzle),
    )
    assert len({*found}) == len(found) == min(oracle.solution_count(puzzle), 60)
    assert found == sorted(found, key=lambda keys: [*map(puzzle.order.index, keys)])
    assert found[:1] == [first] * (first is not None)
    for keys in found:
        assert len(keys) == len(first) and oracle.finished(puzzle, oracle.history(puzzle, keys)[-1])


def test_solutions_are_lazy():
    analysis = penguins.analyze(Puzzle([Penguin(["." * 60] * 60, (0, 0), (59, 59))]))
    assert analysis.solution_count > 10**30
    assert list(itertools.islice(analysis.solutions(), 2)) == [
        "D" * 59 + "R" * 59,
        "D" * 58 + "RD" + "R" * 58,
    ]


def test_automata():
    analysis = penguins.analyze(
        AutomataPuzzle([Automaton([[1, 1], [2, None], [2, 2], [3, 3]], 0, [2])], "ba")
    )
    assert (analysis.level_sizes, analysis.distances) == ((1, 1, 1), ((2, 1, 0, None),))
    assert list(analysis.solutions()) == ["bb", "ab"] and "3 levels" in analysis._repr_svg_()


def test_the_picture_shades_each_maze_and_charts_the_levels(tmp_path):
    puzzle = Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."])
    penguins.dump(puzzle, tmp_path / "bend.json")
    assert (
        main(["draw", "--search", str(tmp_path / "bend.json"), "-o", str(tmp_path / "x.svg")]) == 0
    )
    svg, sizes = (tmp_path / "x.svg").read_text("utf-8"), penguins.analyze(puzzle).level_sizes
    assert svg.count('class="distances"') == 2 and ">4</text>" in svg
    assert svg.partition('class="levels"')[2].partition("</g>")[0].count("<rect") == len(sizes)
    assert f"22 positions in {len(sizes)} levels, solved in 4 steps" in svg


def test_members_with_equal_distances_share_a_board():
    def boards(goals):
        flock = [Penguin(["......"], (0, at), (0, goal)) for at, goal in enumerate(goals)]
        return penguins.analyze(Puzzle(flock))._repr_svg_().count('class="distances"')

    assert (boards([0, 0, 0, 0, 0]), boards([0, 0, 0, 0, 1])) == (1, 5)


def test_no_walker_hides_a_distance():
    flock = [Penguin(["." * 10], (0, at), (0, 0)) for at in range(8)]
    svg = penguins.analyze(Puzzle(flock))._repr_svg_()
    assert 'class="penguin"' not in svg and ">start<" in svg
    assert svg.rindex('<circle r="10"') < svg.index('class="distances"')


def test_those_who_have_no_goal_have_no_shading():
    svg = penguins.analyze(Puzzle([Crowd(["..", ".."])], "meet"))._repr_svg_()
    assert 'class="distances"' not in svg and "near to far" not in svg and 'class="levels"' in svg
    members = [Penguin(["..."], (0, 0), "anywhere"), Penguin(["..."], (0, 1), (0, 2))]
    svg = penguins.analyze(Puzzle(members, solid=True))._repr_svg_()
    assert svg.count('class="board"') == svg.count('class="distances"') == 1 and ">2</text>" in svg


def test_one_position_is_no_plural():
    svg = penguins.analyze(Puzzle([Penguin(["."], (0, 0), (0, 0))]))._repr_svg_()
    assert "1 position in 1 level" in svg


def test_a_count_that_failed_is_not_repeated_for_each_drawing(monkeypatch):
    asked = []

    def give_up(self, task, question, options):
        asked.append(question)
        raise penguins.LimitExceeded("too large")

    monkeypatch.setattr(penguins.Analysis, "_search", give_up)
    analysis = penguins.analyze(Puzzle([Penguin([".."], (0, 0), (0, 1))]))
    assert "Too many" in analysis._repr_svg_() and "Too many" in analysis._repr_html_()
    assert len(asked) == 1
    monkeypatch.undo()
    assert analysis.reachable_count == 2 and "2 positions" in analysis._repr_svg_()


def test_a_search_past_its_limits_still_draws_the_distances():
    puzzle = Puzzle([Crowd(["." * 9 + "#", *["." * 10] * 9], goals=[(5, 5)])])
    svg = penguins.analyze(puzzle, max_memory=100_000)._repr_svg_()
    assert (
        "Too many positions" in svg and 'class="distances"' in svg and 'class="levels"' not in svg
    )


def test_more_than_four_penguins_in_equal_mazes_share_a_board():
    def boards(count):
        flock = [Penguin(["......"], (0, at), (0, 0)) for at in range(count - 1)]
        return Puzzle([*flock, Penguin([".."], (0, 0), (0, 1))])._repr_svg_().count('class="board"')

    assert (boards(4), boards(5)) == (4, 2)


@pytest.mark.parametrize("option", ["--approximate", "--effort=9"])
def test_a_drawn_search_is_exact(option, tmp_path, capsys):
    assert main(["draw", "--search", option, "-o", str(tmp_path / "x.svg")]) == 2
    assert "takes no --approximate or --effort" in capsys.readouterr().err
