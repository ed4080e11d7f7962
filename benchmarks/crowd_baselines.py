"""What a user would write for a crowd: a search on sets, and some naive rules."""

from collections import deque
from collections.abc import Callable
from operator import itemgetter
from typing import NamedTuple

from penguins import AutomataPuzzle, Crowd, Puzzle

from .baselines import STEPS

States = frozenset[int]


class Tables(NamedTuple):
    """One crowd. It must meet if it has no goals."""

    by_key: dict[str, list[int]]
    starts: States
    goals: States

    def finished(self, states: States) -> bool:
        return states <= self.goals if self.goals else len(states) == 1

    def play(self, states: States, keys: str) -> States:
        for key in keys:
            states = frozenset(map(self.by_key[key].__getitem__, states))
        return states


def tables_of(puzzle: Puzzle | AutomataPuzzle) -> Tables:
    if isinstance(puzzle, AutomataPuzzle):
        (automaton,) = puzzle.automata
        assert isinstance(automaton.start, frozenset)
        columns = zip(puzzle.keys, zip(*automaton.table, strict=True), strict=True)
        return Tables(
            {key: list(column) for key, column in columns}, automaton.start, automaton.goals
        )
    (crowd,) = puzzle.penguins
    assert isinstance(crowd, Crowd) and isinstance(crowd.goals, frozenset)
    number = {place: index for index, place in enumerate(sorted(Crowd(crowd.maze).starts))}
    by_key = {
        key: [
            number.get((row + down, column + right), here) for (row, column), here in number.items()
        ]
        for key, (down, right) in zip("DLRU", STEPS["same"], strict=True)
    }
    return Tables(
        by_key, *(frozenset(map(number.__getitem__, own)) for own in (crowd.starts, crowd.goals))
    )


def set_search(
    tables: Tables, first: States, done: Callable[[States], bool], most: int
) -> str | None:
    """The smallest shortest string, or ``None`` if there is none among that many sets."""
    strings, queue = {first: ""}, deque([first])
    while queue and len(strings) < most:
        if done(states := queue.popleft()):
            return strings[states]
        for key, table in tables.by_key.items():
            if (after := frozenset(map(table.__getitem__, states))) not in strings:
                strings[after] = strings[states] + key
                queue.append(after)
    return None


def pair_by_pair(tables: Tables) -> str:
    """Merge the pair that is quickest to merge, until one walker is left; then send it home."""
    sources: dict[str, list[list[int]]] = {}
    for key, table in tables.by_key.items():
        sources[key] = [[] for _ in table]
        for state, target in enumerate(table):
            sources[key][target].append(state)
    # Breadth-first backward from the merged pairs, so the dict lists the nearest pairs first.
    first_key = {(state, state): "" for state in range(len(table))}
    for one, other in (queue := list(first_key)):
        for key, into in sources.items():
            for pair in ((min(a, b), max(a, b)) for a in into[one] for b in into[other]):
                if pair not in first_key:
                    first_key[pair] = key
                    queue.append(pair)
    moves, states = "", tables.starts
    while len(states) > 1 and not tables.finished(states):
        two = frozenset(next(p for p in queue if p[0] != p[1] and states.issuperset(p)))
        while len(two) > 1:
            moves += (key := first_key[min(two), max(two)])
            two, states = tables.play(two, key), tables.play(states, key)
    return moves + (set_search(tables, states, tables.finished, len(table) + 2) or "")


def furthest_first(tables: Tables) -> str:
    """Gather a crowd in a maze by sending its furthest walker to one cell, again and again."""
    place = min(tables.starts)
    distance = {place: 0}
    for here in (queue := [place]):
        for table in tables.by_key.values():
            if table[here] not in distance:
                distance[table[here]] = distance[here] + 1
                queue.append(table[here])
    key_toward = {
        here: min(tables.by_key, key=lambda key: distance[tables.by_key[key][here]])
        for here in queue
    }
    moves, states = list[str](), tables.starts
    while len(states) > 1:
        walker = max(states, key=distance.__getitem__)
        while walker != place and len(states) > 1:
            moves.append(key_toward[walker])
            walker = tables.by_key[moves[-1]][walker]
            states = tables.play(states, moves[-1])
    return "".join(moves)


def backward_beam(tables: Tables, width: int) -> str:
    """A reset word, from the largest sets that the last keys take to one state.

    A set has a byte for each state.
    """
    sources_of = {key: itemgetter(*table) for key, table in tables.by_key.items()}
    size = len(tables.starts)
    level = {bytes(state) + b"\1" + bytes(size - 1 - state): "" for state in range(size)}
    while True:
        before = {
            bytes(sources(states)): key + keys
            for states, keys in level.items()
            for key, sources in sources_of.items()
        }
        largest = sorted(before, key=lambda states: states.count(0))[:width]
        if all(largest[0]):
            return before[largest[0]]
        level = {states: before[states] for states in largest}
