"""How does the shortest reset word of a random automaton grow with its number of states?

Run it as `pytest examples/test_reset_lengths.py`, after `pip install ".[plot,test]"`. It leaves
reset.jsonl and reset.png in the working folder. Stop it at any time, or raise the count: the next
run solves only what is missing.
"""

import json

import pandas as pd
import pytest

import penguins

SIZES = (10, 20, 30, 45, 60)
COUNT = 100


@pytest.fixture(scope="module")
def means():
    for size in SIZES:
        penguins.batch(penguins.generate("automaton", COUNT, seed=1, size=size), "reset.jsonl")
    with open("reset.jsonl") as file:
        records = pd.DataFrame(map(json.loads, file))
    # The height of a table is its number of states.
    means = records.groupby("height")["steps"].mean()
    axes = means.plot(marker="o", grid=True, title="Random automata with two keys")
    axes.set(xlabel="states", ylabel="mean length of the shortest reset word")
    axes.figure.savefig("reset.png", dpi=150)
    return means


def test_larger_automata_need_longer_words(means):
    assert means.is_monotonic_increasing


@pytest.mark.parametrize("size", SIZES[1:])
def test_the_length_grows_like_a_square_root(means, size):
    assert 1.9 < means[size] / size**0.5 < 2.6
