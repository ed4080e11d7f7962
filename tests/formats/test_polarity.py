"""Telling that wall and floor have been swapped."""

import random

from penguins._text.polarity import looks_swapped


def plainly_swapped(rows, marks):
    height, width = len(rows), len(rows[0])
    cells = {(r, c) for r in range(height) for c in range(width)}
    inside = {(r, c) for r, c in cells if 0 < r < height - 1 and 0 < c < width - 1}
    walls = {(r, c) for r, c in cells if rows[r][c] == "#"}
    solid = walls | {divmod(mark, width) for mark in marks}
    if not inside or 8 * len(walls - inside) > len(cells - inside):
        return False
    if 3 * len(solid & inside) < len(inside):
        return False
    piece = [solid.pop()]
    for r, c in piece:
        near = solid & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
        solid -= near
        piece += near
    return not solid


def test_it_agrees_with_the_rule_spelled_out():
    answers = set()
    for seed in range(1500):
        rng = random.Random(seed)
        height, width, density = rng.randint(1, 9), rng.randint(1, 9), rng.random()
        rows = [
            "".join(
                ".#"[rng.random() < (density if 0 < r < height - 1 and 0 < c < width - 1 else 0.06)]
                for c in range(width)
            )
            for r in range(height)
        ]
        marks = rng.choices(range(height * width), k=rng.randrange(3))
        answers.add(answer := looks_swapped(rows, marks))
        assert answer == plainly_swapped(rows, marks), (rows, marks)
    assert answers == {False, True}
