"""The colours, the small figures, and text.

Nothing has an id or a style sheet, since some front ends put every picture into one page. A figure
is drawn about (0, 0) for a cell 24 wide, and differs from the others in shape, not colour alone.
"""

import html
import re

SNOW, GRID, INK = "#f1f8fd", "#d8e8f4", "#101b2b"
WALL, WALL_FOOT, FENCE, WATER, AMBER = "#7fa3c4", "#5b80a5", "#3a5a7d", "#35b5e5", "#ffc629"
FROZEN, SAND, BEEN = "#b5ecf5", "#ffdb70", "#fbe3b0"
RED, GREEN = "#e0244d", "#9fe6ae"  # For a wrong key, and for the right path.
SCARVES = ("#ee5f1b", "#2673e8", "#c2409f", "#0b9488", "#8257e6", "#a87413")

SANS = "Segoe UI,Helvetica Neue,Arial,Liberation Sans,DejaVu Sans,sans-serif"
MONO = "Menlo,Consolas,DejaVu Sans Mono,Liberation Mono,monospace"
FIGURE = 24

PIT = (
    f'<circle r="10" fill="{WATER}"/><path d="M-5.5-2.5q2.75-3 5.5 0t5.5 0M-5.5 3'
    'q2.75-3 5.5 0t5.5 0" fill="none" stroke="#fff" stroke-width="1.6"/>'
)
HOLE = f'<circle r="10" fill="{INK}"/><path d="M-4-4l8 8m0-8l-8 8" stroke="#fff" stroke-width="2"/>'
GLINT = '<path d="M-7-2l5-5M-6 3l3-3" stroke="#fff" stroke-width="1.5"/>'
HALO = f'<circle r="15" fill="{AMBER}" fill-opacity=".75" stroke="{INK}" stroke-width=".8"/>'
LOSS = (
    '<path d="M0-17l4 6 8-2-1 8 6 4-6 4 2 8-8-1-5 7-4-7-8 2 1-8-6-4 6-4-2-8 8 1z" fill="#e0244d" '
    'fill-opacity=".25" stroke="#e0244d" stroke-width="1.5"/>'
)

_NOT_XML = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def scarf(index: int) -> str:
    """The colour of that penguin's scarf, trail and marks."""
    return SCARVES[index % len(SCARVES)]


def penguin(colour: str, badge: str = "") -> str:
    """The badge goes on its belly, to tell penguins apart that share a board."""
    return (
        '<path d="M0-12c4.5 0 6.3 3.3 6.5 7 2.5 2 4.7 6 4.5 9-1.2 0-2.5-.8-3.4'
        "-2 .4 5.5-2.6 8.8-7.6 8.8s-8-3.3-7.6-8.8c-.9 1.2-2.2 2-3.4 2"
        f'-.2-3 2-7 4.5-9 .2-3.7 2-7 6.5-7z" fill="{INK}" stroke="#fff" stroke-width="1.6" '
        'paint-order="stroke"/>'
        '<g fill="#fff"><ellipse cy="3.8" rx="5.3" ry="6.2"/>'
        '<ellipse cx="-2.2" cy="-6" rx="2.7" ry="3.2"/>'
        '<ellipse cx="2.2" cy="-6" rx="2.7" ry="3.2"/></g>'
        f'<path d="M-2.3-6.8v.3M2.3-6.8v.3" stroke="{INK}" stroke-width="1.9"/>'
        '<path d="M-2-5.4q2-1.1 4 0l-2 2.4z" fill="#f9a11b"/>'
        '<path d="M-5 10.8h2.2M5 10.8h-2.2" stroke="#f9a11b" stroke-width="2.4"/>'
        f'<path d="M-6-2.4q6 2.8 12 0M4.6-1.4l1.2 4.4" fill="none" stroke="{colour}" '
        'stroke-width="2.7"/>' + _badge(badge, -0.4, 7.8)
    )


def dot(colour: str) -> str:
    """One walker of a large crowd."""
    return f'<circle r="7" fill="{colour}" stroke="{INK}" stroke-width="2"/>'


def piece(colour: str) -> str:
    """Something that belongs to a walker's state, such as a box."""
    return (
        f'<rect x="-8" y="-8" width="16" height="16" rx="2" fill="{colour}" stroke="{INK}"/>'
        '<path d="M-5-5l10 10m0-10l-10 10" stroke="#fff" stroke-width="1.4"/>'
    )


def sign(character: str) -> str:
    """A character of an automaton's board. Its white edge keeps it clear of a trail."""
    style = 'font-weight="bold" text-anchor="middle" stroke="#fff" stroke-width="2.5"'
    return text(character, 0, 5.5, 16, INK, f'class="sign" {style} paint-order="stroke"')


def speck(colour: str) -> str:
    """Where such a walker began."""
    return f'<circle r="3" fill="{colour}"/>'


def start(colour: str) -> str:
    return f'<circle r="6.5" fill="#fff" stroke="{colour}" stroke-width="3"/>'


def ring(colour: str) -> str:
    """A start that leaves the number in its cell to be seen."""
    return f'<circle r="10" fill="#fff" stroke="{colour}" stroke-width="2.4"/>'


def home(colour: str, badge: str = "") -> str:
    """The square of a goal, which lies under whoever stands on it."""
    return (
        f'<rect x="-11" y="-11" width="22" height="22" rx="4" fill="{colour}" fill-opacity=".22" '
        f'stroke="{colour}" stroke-width="1.6"/>' + _badge(badge, 2, 8.5)
    )


def flag(colour: str) -> str:
    """The flag of a goal. It stands at the edge and in front, so that no penguin hides it."""
    return (
        f'<path d="M-11-14l8 3-8 3z" fill="{colour}" stroke="#fff" stroke-width="1.4" '
        f'paint-order="stroke"/><path d="M-11-14v24" stroke="{INK}" stroke-width="1.5"/>'
    )


def bump(colour: str) -> str:
    """An arrow that runs from the left into a bar, which is for the edge of a cell."""
    return (
        f'<g stroke="{INK}" stroke-width=".9"><path d="M-2 0l-6.5 4.5v-9z" fill="{colour}"/>'
        f'<rect x="-2" y="-7.5" width="4" height="15" rx="1.5" fill="{AMBER}"/></g>'
    )


def _badge(badge: str, x: float, y: float) -> str:
    return badge and text(badge, x, y, 8, INK, 'font-weight="bold" text-anchor="middle"')


def put(figure: str, x: float, y: float, scale: float = 1, turn: int = 0) -> str:
    """The figure scaled, turned by that many degrees, and moved to (x, y)."""
    rotate = f"rotate({turn})" if turn else ""
    return f'<g transform="translate({x:g} {y:g}){rotate}scale({scale:.4g})">{figure}</g>'


def text(words: str, x: float, y: float, size: int, colour: str, more: str = "") -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{colour}" {more}>'
        f"{escaped(words)}</text>"
    )


def escaped(words: str) -> str:
    """Safe in XML and HTML. Characters that XML cannot hold at all become U+FFFD."""
    return html.escape(_NOT_XML.sub("\ufffd", " ".join(words.split())))
