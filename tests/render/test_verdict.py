"""The picture of a verdict, read back as XML."""

import pickle
import re
from xml.etree import ElementTree

import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st
from own_rules.samples import EVIL, HANDSHAKE, box_puzzle, hostile

from penguins import Penguin, Puzzle, PuzzleError, Verdict, check
from penguins._cli.main import main

OPEN = Puzzle([Penguin(["....", "....", "...."], (0, 0), (2, 1))])


def found(verdict, name):
    return ElementTree.fromstring(verdict._repr_svg_().encode()).findall(f".//*[@class='{name}']")


def test_it_has_both_paths_the_wasted_key_and_coordinates():
    verdict = check(OPEN, "RRDDL")
    (band,), (trail,), (marked,), (rulers,) = (
        found(verdict, name) for name in ("right", "trail", "marked", "rulers")
    )
    assert band.get("d") == "M0 0L0 1M0 1L0 2M0 2L1 2"
    assert len(trail)
    assert [ring.get("transform").partition("scale")[0] for ring in marked] == ["translate(1 0)"]
    assert ["".join(side.itertext()) for side in rulers] == ["0123", "012"]
    svg = verdict._repr_svg_()
    assert svg.index('class="right"') < svg.index('class="trail"')
    assert ">wasted key<" in svg and ">index 1<" in svg
    assert pickle.loads(pickle.dumps(verdict))._repr_svg_() == svg


def test_automata_show_their_boards_or_else_their_states():
    (band,) = found(check(box_puzzle(), "RDDLR"), "right")
    assert band.get("d").endswith("M1 1L1 2M3 2L4 2")  # The jump between these is dotted apart.
    verdict = check(HANDSHAKE, "SYN RST SYN ACK")
    assert "'waiting'" in found(verdict, "states")[0].itertext()
    assert ">index 1<" in verdict._repr_svg_()


@pytest.mark.parametrize("answer", [[EVIL, EVIL], ["go", EVIL + "?"]])
def test_a_users_text_stays_text(answer):
    picture = ElementTree.fromstring(check(hostile(), answer)._repr_svg_().encode())
    assert not [part for part in picture.iter() if part.tag.endswith(("script", "img"))]
    assert "<script>" in "".join(picture.itertext())


@settings(max_examples=60)
@given(
    strategies.puzzles() | strategies.crowds(),
    st.sampled_from([None, "L<&\0"]) | st.text("DLRU", max_size=6),
)
def test_every_verdict_has_a_picture(puzzle, answer):
    verdict = check(puzzle, answer)
    assert len(found(verdict, "rulers")) == len(found(verdict, "board")) > 0
    assert verdict._repr_html_().startswith("<img")


def test_a_runaway_answer_has_a_small_picture():
    svg = check(OPEN, "RL" * 200_000)._repr_svg_()
    assert len(svg) < 200_000 and "(the first 2,001 keys are drawn)" in svg


@pytest.mark.parametrize("ending", ["svg", "html", "gif"])
def test_it_is_saved(tmp_path, ending):
    files = [tmp_path / f"{name}.{ending}" for name in ("one", "other")]
    # The same keys are played in both, so only the right path and the ring can differ.
    for file, order in zip(files, ("DLRU", "RLDU"), strict=True):
        check(Puzzle(OPEN.penguins, order=order), "RRDDL").save(file, theme="light")
    assert files[0].read_bytes() != files[1].read_bytes()


def test_one_without_its_puzzle_shows_as_text(tmp_path):
    verdict = Verdict("not-shortest", 3, "as an earlier release pickled it")
    assert (verdict.wasted, verdict._repr_svg_(), verdict._repr_html_()) == (None, None, None)
    with pytest.raises(PuzzleError, match="check the answer again"):
        verdict.save(tmp_path / "verdict.svg")


def test_the_command_prints_a_diagram_only_for_a_wrong_answer(tmp_path, capsys):
    (file := tmp_path / "open.txt").write_text(str(OPEN))
    assert main(["check", str(file), "DDR"]) == 0
    assert capsys.readouterr().out.count("\n") == 1
    assert main(["check", str(file), "RRDDL"]) == 1
    assert capsys.readouterr().out.endswith("    0123\n  0 APy.\n  1 r.y.\n  2 rAy.\n")
    assert main(["check", str(file), "RRDDL", "--json"]) == 1
    assert re.fullmatch(r'\{.*"index": 0, .*"wasted": 1\}\n', capsys.readouterr().out)
