"""The player, and the tour run by a real kernel and exported, in a real browser."""

import io
import re
from itertools import product
from pathlib import Path

import oracle
import pytest

from penguins import Penguin, Puzzle, analyze, generate, replay, solve

TOUR = Path(__file__).parents[2] / "examples" / "tour.ipynb"
PUZZLE = Puzzle.mirrored(["...", ".##", "..."], ["..", "#.", ".."])

# Where each penguin is drawn, as [row, column] of its own board.
PLACES = """() => Array.from(document.querySelectorAll(".penguin"), (penguin) => {
    const place = penguin.parentNode.getCTM().inverse().multiply(penguin.getCTM());
    return [place.f, place.e].map((cells) => Math.round(cells * 20) / 20);
})"""


@pytest.fixture
def show(page, tmp_path):
    def show(thing, name="player.html"):
        thing.save(tmp_path / name)
        page.goto((tmp_path / name).as_uri())

    return show


def expect_places(frame, places):
    """Waits, since a penguin glides to its cell."""
    frame.wait_for_function(
        f"(places) => String(({PLACES})()) === String(places)", arg=[list(p) for p in places]
    )


def test_arrow_keys_step_to_the_end_and_back(page, show):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    solution = solve(PUZZLE)
    history = oracle.history(PUZZLE, solution.moves)
    show(solution)
    page.keyboard.press("ArrowLeft")
    expect_places(page, history[0])
    for step, key in enumerate(solution.moves, 1):
        page.keyboard.press("ArrowRight")
        expect_places(page, history[step])
        assert page.locator("[aria-current]").all_inner_texts() == [key]
        assert page.locator(f"#keys :nth-child({step})").get_attribute("aria-current")
        blocked = [a == b for a, b in zip(history[step - 1], history[step], strict=True)]
        assert ("right penguin blocked" in page.inner_text("#status")) == blocked[1]
    assert "solved" in page.inner_text("#status")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    expect_places(page, history[-2])
    assert requests == [page.url]


def test_buttons_slider_and_letters(page, show):
    history = oracle.history(PUZZLE, oracle.moves(PUZZLE))
    show(solve(PUZZLE))
    page.get_by_label("Keys played").fill("3")
    expect_places(page, history[3])
    page.keyboard.press("ArrowRight")  # On the slider, which must not take a step of its own too.
    assert page.input_value("#slider") == "4"
    page.get_by_label("Step back").click()
    expect_places(page, history[3])
    page.locator("#keys span").first.click()
    page.get_by_label("Step forward").click()
    expect_places(page, history[2])
    page.get_by_label("Play", exact=True).click()
    expect_places(page, history[-1])
    page.get_by_label("Play", exact=True).wait_for()


def test_pause_stops_a_long_walk_on_a_cell(page, show):
    show(solve(Puzzle([Penguin(["." * 3001], (0, 0), (0, 3000))])))
    page.keyboard.press(" ")
    page.wait_for_function("document.getElementById('slider').value > 5")
    page.get_by_label("Pause").click()
    step = int(page.input_value("#slider"))
    page.wait_for_timeout(200)
    expect_places(page, [(0, step)])
    page.keyboard.press("End")
    expect_places(page, [(0, 3000)])


def test_a_lost_game_ends_at_the_loss(page, show):
    name = "</script><b>&amp;"
    show(replay(Puzzle([Penguin(["O..X"], (0, 2), (0, 1))], name=name), "LLRLL"))
    page.get_by_label("Keys played").fill("2")
    expect_places(page, [(0, 2)])
    assert "pit" in page.inner_text("#status")
    page.keyboard.press("End")
    expect_places(page, [(0, 3)])
    assert "fell in a hole" in page.inner_text("#status")
    assert page.locator(".unplayed").count() == 2
    assert page.title().startswith(name)


def test_the_trail_grows_as_the_keys_are_played(page, show):
    image = pytest.importorskip("PIL.Image")
    show(replay(Puzzle([Penguin(["......", ".....O"], (1, 0), (0, 0))]), "UURRRRRDRR"))

    def orange_cells(step):
        """The cells in which there is some of the trail's colour."""
        page.get_by_label("Keys played").fill(str(step))
        box = page.locator(".board rect").first.bounding_box()
        picture = image.open(io.BytesIO(page.screenshot(clip=box))).convert("RGB")
        side = picture.width / 6
        return {
            (int(y / side), int(x / side))
            for x, y in product(range(picture.width), range(picture.height))
            if picture.getpixel((x, y)) == (0xEE, 0x5F, 0x1B)
        }

    ends, top = {(0, 0), (1, 0)}, [(0, column) for column in range(6)]
    assert orange_cells(0) == ends
    assert orange_cells(10) >= {*top, (1, 1), (1, 2), (1, 5)}
    assert orange_cells(4) == ends | {*top[:3]}


def test_the_search_steps_through_its_levels_on_a_phone(page, show):
    def cells(name):
        """Those that each board shows in that group."""
        found = page.locator(name).evaluate_all(
            """groups => groups.map(group => [...group.children]
                .filter(level => getComputedStyle(level).display !== "none")
                .map(level => level.innerHTML).join())"""
        )
        return [{(int(y), int(x)) for x, y in re.findall(r"M(\d+) (\d+)", d)} for d in found]

    page.set_viewport_size({"width": 360, "height": 640})
    show(analyze(PUZZLE))
    been = [set(), set()]
    for keys, level in enumerate(oracle.levels(PUZZLE)):
        page.get_by_label("Keys played").fill(str(keys))
        frontier = [set(own) for own in zip(*level, strict=True)]
        been = [before | now for before, now in zip(been, frontier, strict=True)]
        assert (cells(".frontier"), cells(".been")) == (frontier, been)
        assert page.inner_text("#status").startswith(f"Level {keys}: {len(level)} new")
        assert ("solved" in page.inner_text("#status")) == (keys == solve(PUZZLE).steps)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_saved_player_keeps_its_words_legible_on_a_phone(page, show):
    (puzzle,) = generate("scatter", seed=3)
    solution = solve(puzzle)
    page.set_viewport_size({"width": 375, "height": 667})
    show(solution)
    assert page.locator("main > svg").evaluate("svg => svg.getScreenCTM().a") > 0.8
    page.keyboard.press("End")
    expect_places(page, oracle.history(puzzle, solution.moves)[-1])


def test_a_page_without_keys_is_the_picture_alone(page, show):
    show(PUZZLE)
    expect_places(page, oracle.starts(PUZZLE))
    assert page.locator("#controls").is_hidden()


def test_a_saved_picture_plays_by_itself(page, show):
    show(solve(PUZZLE), "picture.svg")
    expect_places(page, oracle.starts(PUZZLE))
    expect_places(page, [penguin.goal for penguin in PUZZLE.penguins])


@pytest.fixture(scope="module")
def tour(tmp_path_factory):
    pytest.importorskip("ipykernel")
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    notebook = nbformat.read(TOUR, as_version=4)
    folder = tmp_path_factory.mktemp("tour")
    return nbclient.execute(notebook, cwd=str(folder), timeout=120)


def test_the_tour_runs_without_warnings_and_with_short_text(tour):
    outputs = [output for cell in tour.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    shown = [output.data for output in outputs if "data" in output]
    assert sum("image/svg+xml" in data for data in shown) == 8
    assert all("text/html" in data and len(data["text/plain"]) < 300 for data in shown)


def test_the_tour_is_small_and_has_the_outputs_that_it_gives(tour):
    def texts(notebook):
        outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
        return [output.get("text") or output.data["text/plain"] for output in outputs]

    stored = pytest.importorskip("nbformat").read(TOUR, as_version=4)
    assert texts(stored) == texts(tour), "run tests/render/store_tour.py"
    assert all(cell.outputs for cell in stored.cells if cell.cell_type == "code")
    assert TOUR.stat().st_size < 300_000


def test_the_exported_tour_shows_pictures_and_two_independent_players(tour, page, tmp_path):
    exporter = pytest.importorskip("nbconvert").HTMLExporter(
        mathjax_url="", require_js_url="", mermaid_js_url=""
    )
    (tmp_path / "tour.html").write_text(exporter.from_notebook_node(tour)[0], "utf-8")
    page.goto((tmp_path / "tour.html").as_uri())
    widths = page.locator(".jp-OutputArea img").evaluate_all("all => all.map(i => i.naturalWidth)")
    assert len(widths) >= 6 and all(widths)

    answer, mine, _ = page.main_frame.child_frames
    starts, goals = [(4, 5), (4, 0)], [(0, 5), (0, 0)]
    answer.click(".board")
    for _ in answer.text_content("#keys"):
        page.keyboard.press("ArrowRight")
    expect_places(answer, goals)
    mine.click(".board")
    expect_places(mine, starts)
    page.keyboard.press("End")
    expect_places(mine, [goals[0], (2, 0)])
    assert "not solved" in mine.inner_text("#status")
    assert answer.evaluate(PLACES) == [list(goal) for goal in goals]
