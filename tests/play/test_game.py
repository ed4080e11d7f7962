"""A game in progress, against the oracle."""

import pickle
import sys
from unittest import mock

import oracle
import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

import penguins
from penguins import AutomataPuzzle, Automaton, Game, LimitExceeded, Penguin, Puzzle, PuzzleError
from penguins._cli.main import main
from penguins._play import course

BEND = Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."])


@given(
    strategies.puzzles() | strategies.frozen(strategies.crowds()),
    st.lists(st.sampled_from([*"DLRU", "RD", "undo", "follow", "follow", "reset"]), max_size=10),
)
def test_any_course_of_play(puzzle, actions):
    game, keys = Game(puzzle, timeout=None), ""
    for action in actions:
        if action in ("undo", "reset"):
            getattr(game, action)()
            keys = keys[:-1] if action == "undo" else ""
        else:
            game.press(pressed := (game.hint() or "") if action == "follow" else action)
            keys += pressed
        history = oracle.history(puzzle, keys)
        keys = keys[: len(history) - 1]
        assert game.moves == keys
        assert bool(game.lost) == (history[-1] is None)
        rest = history[-1] and oracle.moves(puzzle, history[-1])
        assert game.lost or game.positions == history[-1]
        assert (game.hint(), game.solved) == (rest and rest[0], rest == "")
        assert game.remaining == (None if rest is None else len(rest))


@given(strategies.puzzles() | strategies.frozen(strategies.crowds()), st.text("DLRU", max_size=12))
def test_undoing_across_the_places_that_a_game_remembers(puzzle, keys):
    with mock.patch.object(course, "STRETCH", 3):
        game = Game(puzzle)
        game.press(keys)
        while game.moves:
            played = penguins.replay(puzzle, game.moves)
            assert (game.lost, game.solved) == (played.lost, played.solved)
            assert game.positions == tuple(path[-1] for path in played.paths)
            game.undo()


def test_a_late_key_does_not_play_the_earlier_ones_again():
    game = Game(BEND)
    game.press("LR" * 5000)
    with mock.patch.object(course, "Replay", wraps=course.Replay) as spy:
        game.press("U")
        game.undo()
    assert sum(len(call.args[1]) for call in spy.call_args_list) <= course.STRETCH


def test_undo_takes_back_each_restart_of_a_player_but_no_reset():
    game = Game(BEND)
    for action in ("L", "U", "restart", "restart", "D", "restart"):
        game._restart() if action == "restart" else game._play(action)
    assert "Undo takes back the restart" in game._status_line()
    assert [game.undo() or game.moves for _ in range(4)] == ["D", "", "LU", "L"]
    game._restart()
    game.reset()
    game.undo()
    assert game.moves == ""


def test_a_wrong_letter_plays_nothing():
    game = Game(BEND)
    game.press("L")
    with pytest.raises(PuzzleError, match="index 1 of the moves is 'x'"):
        game.press("Ux")
    assert game.moves == pickle.loads(pickle.dumps(game)).moves == "L"


def test_automata_can_be_played():
    game = Game(AutomataPuzzle([Automaton([[1, 0], [1, 1]], [0, 1])], "ab", "meet"))
    assert (game.positions, game.hint()) == (({0, 1},), "a")
    assert "{0, 1}" in game._repr_mimebundle_()["image/svg+xml"]


def as_if_too_large(puzzle):
    """A game whose exact search always gives up."""
    game = Game(puzzle, timeout=60)
    exact_search = game._search

    def search(options, progress):
        if options.effort is None:
            raise LimitExceeded("too large", 1, "time")
        return exact_search(options, progress)

    game._search = search
    return game


def test_past_the_timeout_the_hints_are_near_and_still_lead_home():
    game = as_if_too_large(next(penguins.generate("maze", 1, seed=1, size=20)))
    with pytest.raises(LimitExceeded):
        _ = game.remaining
    assert "approximate" in game._hint()[0]
    while key := game.hint():
        game.press(key)
    assert game.solved and game.remaining == 0


def test_a_near_hint_does_not_repeat_the_keys_that_were_taken_back():
    game = as_if_too_large(Puzzle([Penguin(["...."], (0, 2), (0, 3))]))
    game.press("LL")
    assert game.hint() == "R"
    game.reset()
    assert game._hint()[0] == "Hint: \N{RIGHTWARDS ARROW}: approximate, at most 1 key remains."


def test_a_game_has_one_widget_however_often_it_is_shown():
    pytest.importorskip("anywidget")
    game = Game(BEND)
    views = [game._repr_mimebundle_()["application/vnd.jupyter.widget-view+json"] for _ in range(3)]
    assert len({view["model_id"] for view in views}) == len(game._watchers) == 1


def test_without_the_extra_a_notebook_shows_the_position_and_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    game = Game(BEND)
    game.press("LU")
    data = game._repr_mimebundle_()
    assert "widget extra" in data["text/html"] and "<img" in data["text/html"]
    assert 'translate(0 1)"' in data["image/svg+xml"] and "<animate" not in data["image/svg+xml"]


@pytest.mark.parametrize(
    ("keys", "status", "output"),
    [
        ([], 0, "L: 4 keys remain"),
        (["l uu"], 0, "R: 1 key remains"),
        (["LUUR"], 0, "finished: 0 keys remain"),
    ],
)
def test_the_hint_command(keys, status, output, tmp_path, capsys):
    penguins.dump(BEND, tmp_path / "bend.json")
    assert main(["hint", str(tmp_path / "bend.json"), *keys]) == status
    assert capsys.readouterr().out == f"{output}\n"


@pytest.mark.parametrize(("keys", "words"), [("L", "falls into the hole"), ("R", "no key string")])
def test_the_hint_command_with_no_way_on(keys, words, tmp_path, capsys):
    penguins.dump(Puzzle([Penguin(["X~~~", "#.##"], (0, 1), (1, 1))]), tmp_path / "ice.json")
    assert main(["hint", str(tmp_path / "ice.json"), keys]) == 1
    assert words in capsys.readouterr().out


def test_play_says_that_it_needs_a_terminal(capsys):
    assert main(["play"]) == 2
    assert "needs a terminal" in capsys.readouterr().err
