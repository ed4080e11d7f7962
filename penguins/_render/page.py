"""What the player and a saved game share as pages: the frame, the style and the scripts."""

import json
from importlib.resources import files
from string import Template

from . import shapes
from .scene import Theme


def source(*names: str, package: str = "_render") -> str:
    """The package's files of these names, joined."""
    return "\n".join(
        files(f"penguins.{package}").joinpath(name).read_text("utf-8") for name in names
    )


def colours(theme: Theme) -> str:
    """The style that gives card.css its colours."""
    return "".join(f"--{name}:{colour};" for name, colour in theme._asdict().items())


def literal(value: object) -> str:
    """JavaScript for a value. No text in it can end the script that it stands in."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def page(title: str, theme: Theme, body: str, script: str) -> str:
    return Template(source("page.html")).substitute(
        title=shapes.escaped(title),
        ground=theme.ground,
        style=source("card.css"),
        body=body,
        script=source("card.js") + script,
    )
