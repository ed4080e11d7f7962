"""The pytest plugin and its assertion, through real pytest runs."""

import json
import re
import subprocess
import textwrap
from pathlib import Path

import pytest

import penguins
from penguins import Penguin, Puzzle, assert_solves
from penguins._experiments.mixture import mixture

pytest_plugins = ["pytester"]

PUZZLE = Puzzle.mirrored(["..", ".#", ".."], ["..", "..", ".."])
ONE_IS_WRONG = """
@pytest.mark.penguins("scatter", 4, seed=5, size=(4, 6))
def test_mine(puzzle, record_property):
    record_property("steps", ["mine"])
    record_property("visited", 12)
    wrong = puzzle.name.endswith("-2")
    penguins.assert_solves(puzzle, "D" * wrong + penguins.solve(puzzle).moves)
"""


@pytest.fixture
def project(pytester, monkeypatch):
    """Writes a test file. Other plugins stay out of the runs, which they would only slow down."""
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:hypothesispytest -p no:anyio --strict-markers")

    def write(body, name="test_mine"):
        return pytester.makepyfile(**{name: "import pytest, penguins\n" + textwrap.dedent(body)})

    # pytester forgets the modules that a run imports, and the extension's classes with them.
    import penguins._pytest_plugin.cases  # noqa: F401

    return write


def collected(pytester, *options):
    items, _ = pytester.inline_genitems(*options)
    return {item.name: item.callspec.params["puzzle"] for item in items}


def commands(result):
    return re.findall(r"run this puzzle again -*\n(.*)", result.stdout.str())


def records(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def test_the_assertion_takes_what_check_takes():
    solution = penguins.solve(PUZZLE)
    for answer in (solution, tuple(solution), str(solution), solution.moves):
        assert assert_solves(PUZZLE, answer) is None
    assert assert_solves(PUZZLE.with_cells({(1, 0): "#"}), None) is None


def complaint(puzzle, answer):
    with pytest.raises(AssertionError) as caught:
        assert_solves(puzzle, answer)
    return str(caught.value)


def test_the_assertion_shows_the_wasted_key_and_both_paths():
    puzzle = Puzzle([Penguin(["...", "...", "..."], (0, 0), (2, 1))])
    verdict, _, *rest = complaint(puzzle, "RRDDL").splitlines()
    assert verdict.startswith("not-shortest: ")
    assert rest == [
        "  yours  RRDDL",
        "  right  DDR",
        "  mended RDD",
        "          ^ index 1",
        "",
        "y is your path, r the right one, A both; P is each penguin before index 1:",
        "    012",
        "  0 APy",
        "  1 r.y",
        "  2 rAy",
    ]


@pytest.mark.parametrize(
    ("puzzle", "answer", "words"),
    [
        (PUZZLE, None, "yours  -1 (no solution)"),
        (PUZZLE, "", "^ index 0"),
        (PUZZLE, "LU\x1bR", "yours  LU?R"),
        (PUZZLE, "4\nLUUR\n.. ..\n.# ..\n.. ..", "  0 AA   0 AA\n  1 A#   1 .A\n  2 AA   2 AA"),
        (PUZZLE.with_cells({(1, 0): "#"}), "UU", "right  -1 (no solution)"),
    ],
)
def test_the_assertion_explains_every_kind_of_answer(puzzle, answer, words):
    assert words in complaint(puzzle, answer)


def test_the_complaint_about_a_large_puzzle_fits_a_screen():
    puzzle = Puzzle([Penguin(["." * 200] * 100, (70, 0), (70, 199))] * 5)
    lines = complaint(puzzle, "R" * 120 + "L" + "R" * 80).splitlines()
    assert len(lines) < 45 and max(map(len, lines)) < 160
    assert lines[2][lines[4].index("^")] == "L"
    assert "".join(lines[7:]).count("APA") == 4
    row = next(line for line in lines if line.startswith("  70 "))
    assert [line[row.index("P") - 1 :][:2] for line in lines[7:9]] == ["12", "90"]


def test_ids_name_the_puzzles_and_options_replace_the_markers_settings(pytester, project):
    project(ONE_IS_WRONG)
    for options, seed, count in [((), 5, 4), (("--penguins-seed=0", "--penguins-count=2"), 0, 2)]:
        puzzles = penguins.generate("scatter", count, seed=seed, size=(4, 6))
        assert collected(pytester, *options) == {
            f"test_mine[scatter-4x6-0.2-seed{seed}-{index}]": puzzle
            for index, puzzle in enumerate(puzzles)
        }


def test_markers_add_up_and_replace_those_further_out(pytester, project):
    project("""
        pytestmark = pytest.mark.penguins(count=1)

        def test_outer(puzzle): pass

        @pytest.mark.penguins("maze", 1)
        @pytest.mark.penguins("maze", 2)
        @pytest.mark.penguins(count=1, density=0.3)
        def test_inner(puzzle): pass
    """)
    assert list(collected(pytester)) == [
        "test_outer[scatter-20x20-0.2-seed0-0]",
        "test_inner[maze-20x20-seed0-0]",
        "test_inner[maze-20x20-seed0-1]",
        "test_inner[scatter-20x20-0.3-seed0-0]",
    ]


def test_files_are_found_from_the_test_file(pytester, project):
    project(
        """
        @pytest.mark.penguins(files=["cases/*.txt", "cases/[one].json"])
        def test_mine(puzzle): pass
        """,
        "deep/test_mine",
    )
    cases = pytester.mkdir("deep/cases")
    first, second = penguins.generate("maze", 2, seed=0, size=(5, 5))
    penguins.dump_all([first, second], cases / "two.txt", format="contest")
    penguins.dump(PUZZLE, cases / "[one].json")
    assert collected(pytester) == {
        "test_mine[cases/two.txt-0]": first,
        "test_mine[cases/two.txt-1]": second,
        "test_mine[cases/[one].json-0]": PUZZLE,
    }
    pytester.runpytest("--penguins-records=runs.jsonl").assert_outcomes(passed=3)
    places = [(record["file"], record["index"]) for record in records("runs.jsonl")]
    assert places[:2] == [("deep/cases/two.txt", 0), ("deep/cases/two.txt", 1)]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("'spiral'", "kind must be"),
        ("count=None", "count must be a whole number"),
        ("count=10**9", "count must be at most"),
        ("denisty=0.3", "denisty"),
        ("files='*.in'", "no file matches '*.in'"),
        ("files=[]", "files= is empty"),
        ("files='bad.txt'", "bad.txt: line 2"),
        ("'maze', files='bad.txt'", "use two markers"),
    ],
)
def test_a_bad_marker_is_a_short_error(pytester, project, settings, words):
    project(f"@pytest.mark.penguins({settings})\ndef test_mine(puzzle): pass")
    pytester.makefile(".txt", bad=".. ..\n.. .\n.. ..")
    result = pytester.runpytest()
    result.assert_outcomes(errors=1)
    assert words in result.stdout.str()
    assert "cases.py" not in result.stdout.str()


@pytest.mark.parametrize("options", [[], ["-n2", "--dist=loadgroup"]])
def test_the_printed_command_runs_that_one_puzzle(pytester, project, monkeypatch, options):
    pytester.makeini("[pytest]\naddopts = --penguins-count=1")
    project(
        """
        @pytest.mark.xdist_group("mine")
        @pytest.mark.parametrize("word", ["it's é"])
        class TestMine:
            @pytest.mark.penguins("scatter", count=2, seed=1, start=10, size=4)
            def test_mine(self, puzzle, word):
                assert not puzzle.name.endswith("seed-7-14"), puzzle.id
        """,
        "my tests/test_mine",
    )
    monkeypatch.chdir(pytester.mkdir("elsewhere"))
    result = pytester.runpytest("..", "--penguins-seed=-7", "--penguins-count=6", *options)
    result.assert_outcomes(passed=5, failed=1)
    (command,) = commands(result)
    again = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert re.search("= 1 failed in ", again.stdout)
    assert next(penguins.generate("scatter", 1, seed=-7, start=14, size=4)).id in again.stdout


def test_failures_and_records_come_back_from_xdist(pytester, project):
    project(ONE_IS_WRONG)
    result = pytester.runpytest("-n2", "--penguins-records=runs.jsonl", "--junitxml=out.xml")
    result.assert_outcomes(passed=3, failed=1, warnings=0)
    result.stdout.fnmatch_lines(["*not-shortest*", "*^ index 0", "*-m pytest*seed5-2*"])
    written = sorted(records("runs.jsonl"), key=lambda record: record["index"])
    assert [record["outcome"] for record in written] == ["passed", "passed", "failed", "passed"]
    ours = penguins.solve_many(penguins.generate("scatter", 4, seed=5, size=(4, 6)))
    for record, result in zip(written, ours, strict=True):
        assert record == result.record() | {
            "seconds": record["seconds"],
            "penguins_key": record["penguins_key"],
            "test": f"test_mine.py::test_mine[{result.puzzle.name}]",
            "outcome": record["outcome"],
            "test_seconds": record["test_seconds"],
            "verdict": "not-shortest" if record["index"] == 2 else "correct",
            "answer": "D" * (record["index"] == 2) + result.moves,
            "user_steps": "['mine']",
            "visited": 12,
        }


def test_running_again_records_only_what_changed(pytester, project):
    mended = ONE_IS_WRONG.replace("-2", "-never")
    for body, lines in [(ONE_IS_WRONG, 4), (ONE_IS_WRONG, 4), (mended, 5), (ONE_IS_WRONG, 6)]:
        project(body)
        pytester.runpytest("--penguins-records=runs.jsonl")
        assert len(records("runs.jsonl")) == lines
    outcomes = [record["outcome"] for record in records("runs.jsonl") if record["index"] == 2]
    assert outcomes == ["failed", "passed", "failed"]
    assert len({record["penguins_key"] for record in records("runs.jsonl")}) == 4


def test_an_added_column_or_an_earlier_version_makes_no_test_new(pytester, project):
    project(ONE_IS_WRONG.replace("visited", "effort"))
    pytester.runpytest("--penguins-records=runs.jsonl")
    written = records("runs.jsonl")
    assert (written[0]["effort"], written[0]["user_effort"]) == (None, 12)
    for record in written[:2]:
        record.update(penguins_record=1, effort=record.pop("user_effort"))
        del record["penguins_key"], record["approximate"], record["lower_bound"]
        del record["verdict"], record["answer"]
    lines = [json.dumps(record | {"mine": 0.5}) for record in written]
    Path("runs.jsonl").write_text("\n".join(lines))
    pytester.runpytest("--penguins-records=runs.jsonl")
    assert len(records("runs.jsonl")) == 4
    project(ONE_IS_WRONG.replace('"visited", 12', '"effort", 1300'))
    pytester.runpytest("--penguins-records=runs.jsonl")
    assert len(records("runs.jsonl")) == 8


def test_a_marker_with_no_kind_fails_a_solver_with_room_for_200_keys(pytester, project):
    project("""
        @pytest.mark.penguins
        def test_mine(puzzle):
            penguins.assert_solves(puzzle, penguins.solve(puzzle).moves[:200])
    """)
    assert list(collected(pytester).values()) == list(mixture(20, 0))
    result = pytester.runpytest()
    assert "test_mine[switchbacks-20x20-seed0-6]" in "".join(commands(result))


def test_a_record_has_the_first_wrong_answer_to_its_own_puzzle(pytester, project):
    project("""
        pytestmark = pytest.mark.penguins(count=1, size=3)

        def test_unchecked(puzzle, record_property):
            record_property("answer", 42)
            penguins.check(penguins.Puzzle.mirrored(["."], ["."]), "U")

        def test_several(puzzle):
            for answer in (penguins.solve(puzzle), None, "X"):
                penguins.check(puzzle, answer)

        def test_runaway(puzzle):
            assert not penguins.check(puzzle, "D" * 100_000)
    """)
    for _ in range(2):
        pytester.runpytest("--penguins-records=runs.jsonl").assert_outcomes(passed=3)
    written = records("runs.jsonl")
    assert [(record["verdict"], record["answer"]) for record in written] == [
        (None, None),
        ("solvable", "-1"),
        ("does-not-arrive", "D" * 10_000 + "..."),
    ]
    assert written[0]["user_answer"] == 42


def test_every_outcome_is_recorded_once(pytester, project):
    project("""
        pytestmark = pytest.mark.penguins(count=1)

        @pytest.fixture
        def spoilt():
            yield
            raise OSError

        def test_no_puzzle(): pass
        def test_error(puzzle, spoilt): pass
        def test_failed(puzzle, spoilt): assert False
        @pytest.mark.skip
        def test_skipped(puzzle): pass
        @pytest.mark.xfail
        def test_xfailed(puzzle): assert False
        @pytest.mark.xfail
        def test_xpassed(puzzle): pass
        @pytest.mark.xfail(strict=True)
        def test_strict(puzzle): pass
    """)
    result = pytester.runpytest("--penguins-records=runs.jsonl")
    outcomes = [record["outcome"] for record in records("runs.jsonl")]
    assert outcomes == ["error", "failed", "skipped", "xfailed", "xpassed", "failed"]
    assert len(commands(result)) == 4


@pytest.mark.skipif(pytest.version_tuple < (9,), reason="subtests came with pytest 9")
@pytest.mark.parametrize("options", [[], ["-n1"]])
def test_a_subtest_changes_its_tests_outcome_only_by_failing(pytester, project, options):
    project("""
        pytestmark = pytest.mark.penguins(count=1)

        @pytest.fixture
        def around(subtests):
            with subtests.test():
                pytest.skip()
            yield
            with subtests.test():
                pytest.skip()

        @pytest.mark.parametrize("end", [str, pytest.skip, pytest.xfail, pytest.fail])
        def test_inside(puzzle, subtests, end):
            with subtests.test():
                end("")
            with subtests.test():
                pass

        def test_in_a_fixture(puzzle, around): pass

        def test_skipped_after_all(puzzle, subtests):
            with subtests.test():
                pass
            pytest.skip()
    """)
    pytester.runpytest("--penguins-records=runs.jsonl", *options)
    outcomes = [record["outcome"] for record in records("runs.jsonl")]
    assert outcomes == ["passed", "passed", "passed", "failed", "passed", "skipped"]


def test_a_foreign_records_file_is_refused_and_left_whole(pytester, project):
    project(ONE_IS_WRONG)
    notes = pytester.makefile(".txt", notes="my notes")
    result = pytester.runpytest("--penguins-records=notes.txt")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines(["*notes.txt was left untouched*"])
    assert notes.read_text() == "my notes"


def test_a_run_that_does_not_use_it_is_left_alone(pytester, project):
    pytester.makeconftest("""
        def pytest_addoption(parser):
            for name in ("--seed", "--count", "--records"):
                parser.addoption(name)
    """)
    pytester.makepyfile("""
        import sys, pytest

        @pytest.fixture
        def puzzle():
            return "my own"

        def test_mine(puzzle):
            assert puzzle == "my own"
            loaded = {name for name in sys.modules if name.startswith("penguins")}
            assert loaded == {"penguins", "penguins._pytest_plugin"}
    """)
    result = pytester.runpytest_subprocess("-q", "--seed=1")
    assert result.ret == 0
    assert [line.split()[0] for line in result.outlines + result.errlines] == [".", "1"]


def test_the_example_passes_and_catches_a_wrong_order(pytester, project):
    example = (Path(__file__).parents[2] / "examples" / "test_my_solver.py").read_text()
    pytester.makepyfile(test_right=example)
    pytester.runpytest("test_right.py").assert_outcomes(passed=30)
    pytester.makepyfile(test_wrong=example.replace("KEYS.items()", "reversed(KEYS.items())"))
    pytester.runpytest("test_wrong.py", "-x").stdout.fnmatch_lines(["*not-smallest*"])


def test_automata_are_generated_read_and_recorded(pytester, project):
    project("""
        @pytest.mark.penguins("automaton", 2, size=6, keys=3)
        @pytest.mark.penguins(files="cerny.txt", format="reset")
        def test_mine(puzzle):
            penguins.assert_solves(puzzle, penguins.solve(puzzle).moves)
    """)
    pytester.makefile(".txt", cerny="2 4\n1 1 2 1 3 2 0 3")
    pytester.runpytest("--penguins-records=out.jsonl").assert_outcomes(passed=3)
    shapes = [(r["height"], r["width"], r["status"]) for r in records(pytester.path / "out.jsonl")]
    assert sorted(shapes) == [(4, 2, "solved"), (6, 3, "solved"), (6, 3, "solved")]
