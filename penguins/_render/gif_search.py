"""The levels of a search as frames of a GIF: the frontier on each board, over the chart."""

from math import ceil

from PIL import Image, ImageDraw, ImageFont

from . import chart, search, shapes, words
from .gif_stage import MARGIN, PAINT, Stage
from .scene import Scene

# In pixels: the room of the whole chart and of its bars.
CHART_HEIGHT, BAR_HEIGHT = 124, 90


class SearchStage(Stage):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene, CHART_HEIGHT)
        self._small = ImageFont.load_default(11)

    def _status(self, time: float) -> str:
        return words.level(self._scene, ceil(time))

    def frame(self, time: float) -> Image.Image:
        """The picture of that level. Times must not go back."""
        scene, level = self._scene, int(time)
        gap = 2 if self._cell > 8 else 0  # This leaves fences and ice to be seen.
        side = max(self._cell - 2 * gap - 1, 0)
        for frontier in scene.frontiers[self._trodden : level + 1]:
            for actor, cells in zip(scene.actors, frontier, strict=True):
                for row, column in cells:
                    x, y = self._point(actor, column, row)
                    left, top = x - self._cell / 2 + gap, y - self._cell / 2 + gap
                    self._pen.rectangle((left, top, left + side, top + side), PAINT[shapes.BEEN])
        self._paint_goals()
        self._paint_signs()
        self._trodden = level
        image = self._ground.copy()
        pen = ImageDraw.Draw(image)
        self._write_status(pen, time)
        for index, actor in enumerate(scene.actors):
            aside, width = search.dot_layout(scene, index)
            colour = PAINT[shapes.scarf(index)]
            for size, alike in search.by_size(scene.frontiers[level][index]).items():
                reach = max(size * width * self._cell / 2, 1)
                for row, column in alike:
                    x, y = self._point(actor, column + aside, row)
                    pen.ellipse((x - reach, y - reach, x + reach, y + reach), colour)
        self._paint_chart(pen, image.size, level)
        return image

    def _paint_chart(self, pen: ImageDraw.ImageDraw, size: tuple[int, int], level: int) -> None:
        """The bars of the levels to come are faint."""
        figures, theme = self._scene.chart, self._scene.theme
        assert figures
        values, most, dim = figures.values, max(figures.values), PAINT[theme.dim]
        left, right = MARGIN + chart.DIGIT * len(f"{most:,}"), size[0] - MARGIN
        floor, step = size[1] - CHART_HEIGHT + BAR_HEIGHT + 6, (right - left) / len(values)
        for value in chart.ticks(most, 3):
            y = floor - BAR_HEIGHT * value / most
            pen.line([(left, y), (right, y)], PAINT[theme.faint])
            pen.text((left - 4, y), f"{value:,}", dim, self._small, "rm")
        for keys in chart.bars(values, right - left):
            colour = shapes.AMBER if figures.marked in keys else shapes.WATER
            height = BAR_HEIGHT * max(values[keys.start : keys.stop]) / most
            x, end = left + step * keys.start, left + step * keys.stop - (2 if step > 4 else 1)
            paint = PAINT[colour if keys.start <= level else theme.faint]
            pen.rectangle((x, floor - height, max(x, end), floor), paint)
        for key in chart.ticks(len(values) - 1, (right - left) // 60):
            pen.text((left + step * (key + 0.5), floor + 4), f"{key:,}", dim, self._small, "mt")
