"""Run examples/tour.ipynb and store its outputs: `python tests/render/store_tour.py`."""

from pathlib import Path
from tempfile import TemporaryDirectory

TOUR = Path(__file__).parents[2] / "examples" / "tour.ipynb"


def store():
    import nbclient
    import nbformat

    notebook = nbformat.read(TOUR, as_version=4)
    metadata = notebook.metadata.copy()  # A run adds the versions of this Python.
    with TemporaryDirectory() as folder:
        nbclient.execute(notebook, cwd=folder, record_timing=False, store_widget_state=False)
    notebook.metadata = nbformat.from_dict(metadata)
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        if "data" in output:
            # The HTML holds the SVG too, and a widget is nothing without its kernel.
            output.data = {kind: output.data[kind] for kind in ("text/plain", "text/html")}
    nbformat.write(notebook, TOUR)


if __name__ == "__main__":
    store()
