"""A game as a widget, in a real JupyterLab."""

import json
import os
import subprocess
import sys
import time

import pytest

CELLS = [
    "import penguins\n"
    "game = penguins.Game(penguins.Puzzle.mirrored(['..', '.#', '..'], ['..'] * 3))\n"
    "game",
    "print('moves:', game.moves); game.undo()",
]


@pytest.fixture
def address(tmp_path):
    """That of a notebook with those cells, on a server that is this test's own."""
    for name in ("jupyterlab", "anywidget"):
        pytest.importorskip(name)
    nbformat = pytest.importorskip("nbformat")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "game.ipynb")
    folders = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    # JupyterLab would otherwise look for news and extensions on the internet.
    options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=tmp_path,
        env=os.environ | dict.fromkeys(folders, str(tmp_path / "jupyter")),
        stderr=subprocess.DEVNULL,
    ) as server:
        try:
            # The server writes its address, and then this page once it is listening.
            while not list(tmp_path.glob("jupyter/jpserver-*-open.html")):
                assert server.poll() is None
                time.sleep(0.1)
            facts = json.loads(next(tmp_path.glob("jupyter/jpserver-*.json")).read_text())
            yield f"{facts['url']}lab/tree/game.ipynb?token={facts['token']}"
        finally:
            # A polite request can hang while a kernel starts. Kernels end with their server.
            server.kill()


def test_keys_and_buttons_play_the_game_and_python_follows(address, page, tmp_path):
    page.context.set_offline(False)
    page.set_default_timeout(120_000)
    page.goto(address)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    page.locator(".jp-Cell .cm-content").first.click()
    page.keyboard.press("Control+Enter")
    game = page.locator(".penguins-game")
    game.get_by_text("0 keys used. The shortest has 4.").wait_for()
    assert "on its goal at the same time" in game.inner_text()

    game.locator(".boards").click()
    for key in ("ArrowLeft", "a", "u", "ArrowUp"):
        page.keyboard.press(key)
    game.get_by_label("Hint").click()
    game.get_by_text("Hint: ↑: 2 keys remain").wait_for()
    assert "translate(0px, 1px)" in game.locator(".penguin").first.get_attribute("style")
    for label in ("Up", "Right"):
        game.get_by_label(label, exact=True).click()
    game.get_by_text("Solved in 4 keys!").wait_for()
    assert page.locator(".jp-Notebook .jp-Cell").count() == len(CELLS)

    page.locator(".jp-Cell .cm-content").last.click()
    page.keyboard.press("Control+Enter")
    page.get_by_text("moves: LUUR").wait_for()
    game.get_by_text("3 keys used").wait_for()

    # Once the notebook is saved and its kernel is gone, the picture is left, and no error.
    notebook = "jupyterapp.shell.currentWidget"
    page.evaluate(f"void {notebook}.context.save()")
    page.wait_for_function(f"!{notebook}.context.model.dirty")
    page.evaluate(f"void {notebook}.sessionContext.shutdown()")
    page.wait_for_function(f"!{notebook}.sessionContext.session")
    page.reload()
    page.locator(".penguins-place img").wait_for()
    assert "widget-view" not in (tmp_path / "game.ipynb").read_text()
