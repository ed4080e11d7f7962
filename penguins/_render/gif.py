"""A scene as an animated GIF."""

from io import BytesIO
from math import ceil

from .._base.errors import PuzzleError
from .gif_search import SearchStage
from .gif_stage import Stage
from .scene import Scene

# A key takes two frames while that stays within the most. Longer strings skip keys.
MOST_FRAMES, KEY_MILLISECONDS, REST_MILLISECONDS = 160, 240, 1200


def gif(scene: Scene) -> bytes:
    if not scene.boards:
        raise PuzzleError("a GIF needs a board: give from_rule one, or save a picture or a player")
    stage, keys = SearchStage(scene) if scene.frontiers else Stage(scene), scene.length
    has_halves = 2 * keys < MOST_FRAMES and not scene.frontiers
    stride = 0.5 if has_halves else max(ceil(keys / (MOST_FRAMES - 1)), 1)
    times = [min(at * stride, keys) for at in range(ceil(keys / stride) + 1)]
    durations = [KEY_MILLISECONDS if scene.frontiers else KEY_MILLISECONDS // 2] * len(times)
    durations[0] = durations[-1] = REST_MILLISECONDS
    first, *others = map(stage.frame, times)
    stream = BytesIO()
    first.save(
        stream,
        "GIF",
        save_all=True,
        append_images=others,
        duration=durations if others else 0,
        loop=0,
        optimize=True,  # A frame then holds only the pixels that have changed.
        disposal=1,  # This tells a viewer to keep the others from the frame before.
    )
    return stream.getvalue()
