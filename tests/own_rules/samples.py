"""Small puzzles under rules that are not built in."""

from oracle import STEPS

from penguins import AutomataPuzzle, Automaton

MESSAGES = ["SYN", "ACK", "RST"]


def shake(state, key):
    moves = {("closed", "SYN"): "waiting", ("waiting", "ACK"): "open"}
    return "closed" if key == "RST" else moves.get((state, key))


HANDSHAKE = AutomataPuzzle(
    [Automaton.from_rule(shake, MESSAGES, start="closed", goals=["open"])], MESSAGES, name="TCP"
)
RESET = AutomataPuzzle(
    [Automaton([[(state + 1) % 4, state or 1] for state in range(4)], range(4))], "ab", "meet"
)


def neighbour(rows, cell, key, walls="#"):
    row, column = cell[0] + STEPS[key][0], cell[1] + STEPS[key][1]
    is_open = 0 <= row < len(rows) and 0 <= column < len(rows[0]) and rows[row][column] not in walls
    return (row, column) if is_open else cell


def door_puzzle():
    """The door `+` opens for a walker who has been on the key `k`."""
    rows = ["..#.", "#.+.", "k.#."]

    def step(state, key):
        cell, has_key = state
        cell = neighbour(rows, cell, key, "#" if has_key else "#+")
        return cell, has_key or rows[cell[0]][cell[1]] == "k"

    hero = Automaton.from_rule(
        step,
        "DLRU",
        start=((0, 0), False),
        goals=lambda state: state[0] == (0, 3),
        board=rows,
        place=lambda state: state[0],
    )
    return AutomataPuzzle([hero], "DLRU", name="door")


def box_puzzle():
    """A box is pushed to the right, and then the walker jumps home from the `T`."""
    rows = ["....x", "#.###", "T.#.."]

    def step(state, key):
        cell, box = state
        there = neighbour(rows, cell, key)
        if there == box and (box := neighbour(rows, box, key)) == there:
            return state
        return (2, 3) if there == (2, 0) else there, box

    hero = Automaton.from_rule(
        step, "DLRU", start=((0, 0), (0, 2)), goals=[((2, 4), (0, 4))], board=rows
    )
    return AutomataPuzzle([hero], "DLRU")


EVIL = "</script><script>window.hacked=1</script><img/src=x/onerror=window.hacked=1>&'\""


def hostile():
    hero = Automaton.from_rule(
        lambda state, key: key,
        [EVIL, "go"],
        start="\0\ud800",
        goals=["go"],
        board=["<&\x1b'\"\U0001f511"],
        place=lambda state: (0, len(state) % 6),
    )
    talker = Automaton.from_rule(lambda state, key: key, [EVIL, "go"], start=EVIL, goals=["go"])
    return AutomataPuzzle([hero, talker], [EVIL, "go"], name=EVIL)
