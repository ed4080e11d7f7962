"""Automata in pictures, players, pages and the terminal."""

import re
from xml.etree import ElementTree

import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

import penguins
from own_rules.samples import EVIL, HANDSHAKE, RESET, box_puzzle, door_puzzle, hostile, neighbour
from penguins import AutomataPuzzle, Automaton, Game, Penguin, Puzzle, PuzzleError, replay, solve
from penguins._cli.main import main
from penguins._play import keyboard, screen


def parsed(thing):
    return ElementTree.fromstring(thing._repr_svg_().encode())


def of_class(thing, name):
    return parsed(thing).findall(f".//*[@class='{name}']")


def table_of(thing):
    rows = {}
    for text in of_class(thing, "states")[0]:
        rows.setdefault(text.get("y"), []).append(text.text)
    return list(rows.values())


def walker(rows, start, goal, swap=""):
    keys = str.maketrans(swap, swap[::-1])

    def step(cell, key):
        return neighbour(rows, cell, key.translate(keys))

    return Automaton.from_rule(step, "DLRU", start=start, goals=[goal], board=rows)


def test_the_rules_of_a_penguin_give_the_picture_of_a_penguin():
    rows, keys = ["...#", ".#..", "...."], "RRDDULLL"
    own = AutomataPuzzle([walker(rows, (0, 0), (2, 3), swap="LR")], "DLRU")
    theirs = Puzzle([Penguin(rows, (0, 0), (2, 3), "mirror")])
    pictures = [replay(puzzle, keys)._repr_svg_() for puzzle in (own, theirs)]
    one, other = (re.search('<g class="board">.*class="penguin"', svg)[0] for svg in pictures)
    assert one == other and 'class="blocked"' in one


def test_signs_pieces_goals_and_jumps():
    solution = solve(box_puzzle())
    assert [sign.text for sign in of_class(solution, "sign")] == ["x", "T"]
    assert [piece.get("transform") for piece in of_class(solution, "piece")] == ["translate(4 0)"]
    assert solution._scene().actors[0].goals == [(0, 4), (2, 4)]
    (dotted,) = of_class(solution, "trail")[0].findall("{*}path[@stroke-dasharray]")
    assert re.fullmatch(r"M1 2Q.* 3 2", dotted.get("d"))


def test_pieces_keep_their_identity_in_any_order_and_may_vanish():
    places = [[(0, 0), (0, 1), (0, 5)], [(0, 0), (0, 5), (0, 2)], [(0, 0), (0, 2)]]
    hero = Automaton.from_rule(
        lambda time, key: min(time + 1, 2),
        "a",
        start=0,
        goals=[2],
        board=["." * 6],
        place=places.__getitem__,
    )
    solution = solve(AutomataPuzzle([hero], "a"))
    assert solution._scene().pieces == [[[(0, 1), (0, 2), (0, 2)], [(0, 5), (0, 5), None]]]
    assert [piece.get("opacity") for piece in of_class(solution, "piece")] == ["1", "0"]


def test_equal_boards_are_one_unless_their_distances_differ():
    pair = AutomataPuzzle([walker(["..."], (0, 0), (0, goal)) for goal in (1, 2)], "DLRU")
    assert (len(of_class(pair, "board")), len(of_class(pair, "penguin"))) == (1, 2)
    assert len(of_class(penguins.analyze(pair), "board")) == 2


def test_a_cell_has_the_least_distance_of_its_states():
    assert penguins.analyze(door_puzzle())._scene().shades == [
        ((5, 4, None, 0), (None, 3, 2, 1), (5, 4, None, 2))
    ]


def test_without_a_board_the_states_are_shown_key_by_key(tmp_path):
    assert table_of(solve(HANDSHAKE)) == [
        ["automaton 0"],
        ["0", "start", "'closed'"],
        ["1", "SYN", "'waiting'"],
        ["2", "ACK", "'open'"],
    ]
    assert table_of(solve(RESET))[2] == ["1", "b", "{1, 2, 3}"]
    long = table_of(replay(RESET, "a" * 500))
    assert len(long) < 45 and long[-1][0] == "500"
    assert "automaton 0 has no such move" in replay(HANDSHAKE, ["ACK", "SYN"])._repr_svg_()
    with pytest.raises(PuzzleError, match="needs a board"):
        solve(HANDSHAKE).save(tmp_path / "states.gif")


@settings(max_examples=40)
@given(strategies.automata_crowds(), st.data())
def test_any_automata_on_any_boards_can_be_shown(puzzle, data):
    cells = st.tuples(st.integers(0, 2), st.integers(0, 2))
    automata = []
    for plain in puzzle.automata:
        table, size = plain.table, len(plain.states)
        places = data.draw(
            st.lists(st.lists(cells, min_size=1, max_size=3), min_size=size, max_size=size)
        )
        shown = data.draw(
            st.sampled_from([{}, {"board": ["a.#", "", "..."], "place": places.__getitem__}])
        )
        automata.append(
            Automaton.from_rule(
                lambda state, key, table=table: table[state][puzzle.keys.index(key)],
                puzzle.keys,
                goals=plain.goals,
                **{"starts" if isinstance(plain.start, frozenset) else "start": plain.start},
                **shown,
            )
        )
    own = AutomataPuzzle(automata, puzzle.keys)
    keys = data.draw(st.text(puzzle.keys, max_size=8))
    game = Game(own)
    game.press(keys)
    for thing in (own, replay(own, keys), game, penguins.analyze(own)):
        assert parsed(thing).tag.endswith("svg") and thing.player()._repr_html_()
    assert screen.boards(game, 80, 20)


def test_text_stays_text_in_pictures_and_the_terminal(tmp_path):
    played = replay(hostile(), [EVIL, "go"])
    tags = {element.tag.partition("}")[2] for element in parsed(played).iter()}
    assert not tags & {"script", "img"}
    assert [sign.text for sign in of_class(played, "sign")] == [*"<&\ufffd'\"\U0001f511"]
    lines = screen.boards(Game(hostile()), 80, 20)
    assert all(text.isprintable() for line in lines for _, text in line)
    assert len({screen._width(line) for line in lines[:3]}) == 1
    played.save(tmp_path / "hostile.gif")


def test_a_gif_moves_the_pieces(tmp_path):
    image_module = pytest.importorskip("PIL.Image")
    solve(box_puzzle()).save(tmp_path / "box.gif")
    with image_module.open(tmp_path / "box.gif") as gif:
        on_target = []
        for frame in (0, gif.n_frames - 1):
            gif.seek(frame)
            on_target.append(gif.convert("RGB").getpixel((14 + 4 * 48 + 24, 52 + 24 + 12)))
    assert on_target == [(0xF1, 0xF8, 0xFD), (0xEE, 0x5F, 0x1B)]


def test_every_one_of_many_words_has_a_key_in_a_terminal():
    words = [f"key{number}" for number in range(64)]
    assert list(keyboard.bindings(words).values()) == words


def test_the_commands_draw_and_save_a_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    penguins.dump(HANDSHAKE, "words")
    assert main(["draw", "words", "--moves", "SYN RST", "-o", "mine.svg"]) == 0
    assert main(["play", "words", "--save", "game.html"]) == 0
    assert ">RST<" in (tmp_path / "mine.svg").read_text("utf-8")


def test_a_game_with_no_board_names_the_goal(tmp_path):
    Game(HANDSHAKE).save(tmp_path / "game.html")
    assert "Goal of automaton 0: 'open'." in (tmp_path / "game.html").read_text("utf-8")
