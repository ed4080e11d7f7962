"""`Analysis.levels`, against the oracle."""

from collections import Counter
from itertools import count, islice
from unittest import mock

import oracle
import pytest
import strategies
from hypothesis import given

import penguins
from penguins import AutomataPuzzle, Automaton, LimitExceeded, analyze, generate
from penguins._render.search import by_size
from penguins._solving import allowance, levels


def in_queue_order(puzzle):
    level, seen = [oracle.starts(puzzle)], {oracle.starts(puzzle), None}
    while level:
        yield level
        met = (oracle.press(puzzle, places, key) for places in level for key in puzzle.order)
        level = [places for places in dict.fromkeys(met) if places not in seen]
        seen.update(level)


@given(strategies.frozen(strategies.puzzles() | strategies.crowds()))
def test_they_are_those_of_the_plain_search_in_its_order(puzzle):
    with mock.patch.object(levels, "FIRST_WALKERS", 1):
        found = list(islice(analyze(puzzle).levels(), 9))
    assert found == list(islice(in_queue_order(puzzle), 9))
    if len(found) < 9:
        assert tuple(map(len, found)) == analyze(puzzle).level_sizes


def test_automata_speak_in_their_states():
    def step(state, key):
        return {"off": "on", "on": None}[state] if key == "flip" else state

    lamp = Automaton.from_rule(step, ["wait", "flip"], start="off", goals=["on"])
    assert list(analyze(AutomataPuzzle([lamp], ["wait", "flip"])).levels()) == [
        [("off",)],
        [("on",)],
    ]


def test_they_are_lazy_and_obey_the_limits():
    huge = next(penguins.generate("scatter", 1, seed=1, size=300))
    found = analyze(huge, max_memory=4 << 20).levels()
    assert next(found) == [oracle.starts(huge)] and next(found)
    with pytest.raises(LimitExceeded, match="memory limit"):
        list(found)


def test_the_player_of_a_large_search_says_that_it_has_only_the_first_levels(monkeypatch):
    monkeypatch.setattr(levels, "MOST_WALKERS", 500)
    analysis = analyze(next(penguins.generate("scatter", 1, seed=1)))
    scene = analysis._stepped_scene()
    assert "in the first" in scene.caption and "no string so far" in scene.caption
    assert tuple(scene.chart.values) == analysis.level_sizes[: len(scene.frontiers)]


def test_a_dot_grows_with_the_positions_that_share_its_cell():
    analysis = analyze(next(generate("scatter", seed=5, size=8)))
    frontiers = analysis._stepped_scene().frontiers
    for level, drawn in zip(analysis.levels(), frontiers, strict=True):
        assert [Counter(cells) for cells in zip(*level, strict=True)] == drawn
    assert by_size({(0, 0): 25, (0, 1): 1, (0, 2): 9}) == {
        1: [(0, 0)],
        0.2: [(0, 1)],
        0.6: [(0, 2)],
    }


def test_a_player_ends_early_at_a_limit(monkeypatch):
    puzzle = strategies.random_mirrored(1, 30, 30, 0.1)
    small = analyze(puzzle, max_memory=1 << 20)._stepped_scene()
    assert f"in the first {len(small.frontiers)} levels" in small.caption
    monkeypatch.setattr(allowance, "perf_counter", count(step=100).__next__)
    late = analyze(puzzle, timeout=450)._stepped_scene()
    assert "in the first 5 levels" in late.caption
