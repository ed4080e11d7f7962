"""A game saved as a page, in a real browser."""

import random

import oracle
import pytest
import strategies
from own_rules.samples import EVIL, box_puzzle, hostile

import penguins
from penguins import AutomataPuzzle, Automaton, Crowd, Game, Penguin, Puzzle, PuzzleError, replay
from penguins._cli.main import main

BEND = Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."])
CONTEST = next(penguins.generate("scatter", 1, seed=1))
SIGNS = dict(zip("LUDR", "\u2190\u2191\u2193\u2192", strict=True))
NAMES = {"L": "Left", "U": "Up", "D": "Down", "R": "Right"}
# Presses the buttons in turn, and tells what the page shows after each.
COURSE = """(labels) => labels.map((label) => {
    document.querySelector(`[aria-label=${label}]`).click();
    const boards = [...document.querySelectorAll(".walkers")].map(({ children }) =>
        [...children].map((one) => one.style.transform.match(/\\d+/g).map(Number).reverse()));
    const [status, hint] = [...document.querySelectorAll(".status *")].map((s) => s.textContent);
    return { boards, status, hint, mood: document.querySelector(".penguins-game").dataset.mood };
})"""


@pytest.fixture
def show(page, tmp_path):
    def show(game):
        (game if isinstance(game, Game) else Game(game)).save(tmp_path / "game.html")
        page.goto((tmp_path / "game.html").as_uri())

    return show


def status(page):
    return page.locator(".status").inner_text()


def of_every_rule(finish, solid):
    for seed in range(4):
        penguins_only = strategies.random_puzzle(seed, 1 + seed % 3, finish, solid, side=4)
        for puzzle in (penguins_only, strategies.random_crowds(seed, finish, solid)):
            yield strategies.on_ice(puzzle, seed) if seed % 2 else puzzle


def cells_by_board(puzzle, played):
    boards = [[] for _ in puzzle._scene().boards]
    for actor, path in zip(puzzle._scene().actors, played.paths, strict=True):
        boards[actor.board] += path[-1] if actor.crowd else [path[-1]]
    return list(map(sorted, boards))


@pytest.mark.parametrize(
    ("finish", "solid"),
    [("goals", False), ("goals", True), ("cover", False), ("cover", True), ("meet", False)],
)
def test_moves_and_hints_agree_with_replay_and_the_oracle(page, show, finish, solid):
    chance = random.Random(1)
    for puzzle in of_every_rule(finish, solid):
        labels, expected, keys = [], [], ""
        for _ in range(16):
            played = replay(puzzle, keys)
            if keys and (played.lost or played.solved):
                label, keys = "Undo", keys[:-1]
            else:
                key = chance.choice("DLRU")
                label, keys = NAMES[key], keys + key * (not played.solved)
            labels += [label, "Hint"]
            expected.append(keys)
        show(puzzle)
        for keys, shown in zip(expected, page.evaluate(COURSE, labels)[1::2], strict=True):
            played, game = replay(puzzle, keys), Game(puzzle)
            found = [sorted(map(tuple, board)) for board in shown["boards"]]
            assert found == cells_by_board(puzzle, played)
            assert (shown["mood"] == "won", shown["mood"] == "lost") == (
                played.solved,
                bool(played.lost),
            )
            if not played.lost:
                game.press(keys)
                game._find_fewest()
                assert shown["status"] == game._status_line()
            if rest := not played.lost and oracle.moves(puzzle, oracle.history(puzzle, keys)[-1]):
                assert shown["hint"].startswith(f"Hint: {SIGNS[rest[0]]}: {len(rest)} key")
            elif not played.solved:
                assert "no key string" in shown["hint"]


def test_the_keyboard_plays_and_undo_takes_back_a_restart(page, show):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    game = Game(BEND)
    game.press("L")
    show(game)
    assert status(page) == "1 key used. The shortest has 4."
    assert "on its goal at the same time" in page.inner_text(".aim")
    for key in ("ArrowUp", "R", "r"):
        page.keyboard.press(key)
    assert "0 keys used" in status(page)
    for key in "uh":
        page.keyboard.press(key)
    assert "Hint: \u2191: 2 keys remain" in status(page)
    assert page.locator("button.main").get_attribute("aria-label") == "Up"
    for key in "wdd":
        page.keyboard.press(key)
    assert status(page) == "Solved in 4 keys! None is shorter."
    assert requests == [page.url]


def test_a_loss_says_who_and_where(page, show):
    show(Puzzle([Penguin(["..."], (0, 2), (0, 0)), Penguin(["X.."], (0, 1), (0, 2))]))
    page.keyboard.press("ArrowLeft")
    assert status(page) == "Lost: penguin 1 falls into the hole at (0, 0). Undo to go on."


def test_the_contests_puzzle_is_small_fits_a_phone_and_takes_swipes(page, show, tmp_path):
    page.set_viewport_size({"width": 360, "height": 640})
    show(CONTEST)
    assert (tmp_path / "game.html").stat().st_size < 200_000
    for element in page.locator(".boards svg, button").all():
        box = element.bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"] and 0 <= box["y"] <= 640 - box["height"]
    for x, y in [(180, 150), (100, 210), (185, 203)]:  # Up, left, and a mere touch.
        page.mouse.move(180, 200)
        page.mouse.down()
        page.mouse.move(x, y)
        page.mouse.up()
    (shown,) = page.evaluate(COURSE, ["Hint"])
    assert shown["boards"] == [[list(path[-1])] for path in replay(CONTEST, "UL").paths]
    assert "2 keys used" in shown["status"]


def test_a_hint_that_needs_a_large_search(page, show):
    puzzle = next(penguins.generate("scatter", 1, seed=1, size=32, density=0.15))
    game = Game(puzzle, timeout=None)
    game.press("D")
    show(game)
    (shown,) = page.evaluate(COURSE, ["Hint"])
    assert shown["hint"] == game._hint()[0]


def test_keys_of_your_own_get_buttons_and_their_names_stay_text(page, show):
    keys = ["undo", "</script><b>"]
    show(AutomataPuzzle([Automaton([[1, 0], [1, 2], [2, 2]], 0, [2])], keys, name=keys[1]))
    assert page.inner_text(".title") == page.title() == keys[1]
    page.get_by_label(keys[0], exact=True).click()
    page.get_by_label("Hint").click()
    assert page.inner_text(".states") == "automaton 0: 1" and f"Hint: {keys[1]}" in status(page)


def test_a_letter_that_is_one_of_the_keys_plays_it(page, show):
    show(AutomataPuzzle([Automaton([[1, 0], [1, 2], [2, 2]], 0, [2])], "ru"))
    for key in "ru":
        page.keyboard.press(key)
    assert "Solved in 2 keys" in status(page)


def test_walkers_who_are_independent_may_be_many_but_too_large_a_table_is_refused(tmp_path):
    room = ["." * 30] * 30
    Game(Puzzle([Crowd(room, goals=[(0, 0)])]), timeout=0.1).save(tmp_path / "crowd.html")
    assert (tmp_path / "crowd.html").stat().st_size < 200_000
    trio = [Penguin(room, (0, at), (9, at), way) for at, way in enumerate(["DLRU", "LDUR", "DRLU"])]
    with pytest.raises(PuzzleError, match="at most 400,000 places"):
        Game(Puzzle(trio, solid=True)).save(tmp_path / "solid.html")
    assert not (tmp_path / "solid.html").exists()


def test_the_command_saves_without_a_terminal(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    penguins.dump(BEND, "bend.json")
    Game(BEND).save("expected.html", theme="light")
    assert main(["play", "bend.json", "--save", "game.html", "--theme", "light"]) == 0
    assert (tmp_path / "game.html").read_bytes() == (tmp_path / "expected.html").read_bytes()
    assert main(["play", "--save", "game.png"]) == 2
    assert "must end in .html" in capsys.readouterr().err


def test_an_automaton_plays_on_its_board_with_its_pieces(page, show):
    show(box_puzzle())
    names = [NAMES[key] for key in penguins.solve(box_puzzle()).moves]
    course = page.evaluate(COURSE, names)
    assert sorted(course[1]["boards"][0]) == [[0, 2], [0, 3]]
    assert (sorted(course[-1]["boards"][0]), course[-1]["mood"]) == ([[0, 4], [2, 4]], "won")


def test_words_get_buttons_and_a_users_text_stays_text(page, show, tmp_path):
    show(hostile())
    page.get_by_role("button", name=EVIL).click()
    assert page.locator(".states").inner_text().startswith("automaton 1: '</script>")
    page.get_by_role("button", name="go", exact=True).click()
    assert "Solved" in status(page) and not page.evaluate("window.hacked")
    replay(hostile(), [EVIL, "go"]).save(tmp_path / "player.html")
    page.goto((tmp_path / "player.html").as_uri())
    page.keyboard.press("ArrowRight")
    assert page.locator("#keys span").all_inner_texts() == [EVIL, "go"]
    assert EVIL in page.locator("#status").inner_text() and not page.evaluate("window.hacked")
