"""How do the answer's length and the chance of one change with the density of walls?

Run it as `python examples/density.py [COUNT]`, after `pip install ".[plot]"`. It leaves
density.jsonl and density.png in the working folder. Stop it at any time, or raise the count:
the next run solves only what is missing.
"""

import json
import sys

import pandas as pd

import penguins

count = int(sys.argv[1]) if len(sys.argv) > 1 else 2000

for percent in range(0, 45, 5):
    # Without keep="all", every puzzle would be solvable.
    puzzles = penguins.generate("scatter", count, seed=1, density=percent / 100, keep="all")
    penguins.batch(puzzles, "density.jsonl")

with open("density.jsonl") as file:
    records = pd.DataFrame(map(json.loads, file))
records["solved"] = records["status"] == "solved"
table = records.groupby("density").agg(solvable=("solved", "mean"), steps=("steps", "mean"))
print(table.round(3))

share, length = table.plot(subplots=True, marker="o", legend=False, grid=True)
share.set(title="Scattered walls on 20 x 20", ylabel="share that is solvable")
length.set(xlabel="density of walls", ylabel="mean steps, where solvable")
length.figure.savefig("density.png", dpi=150)
