"""What type checkers and editors see of the names that __init__.py loads lazily."""

from ._analyze import Analysis as Analysis
from ._analyze import analyze as analyze
from ._automata import AutomataSolution as AutomataSolution
from ._automata import Automaton as Automaton
from ._automata import solve_automata as solve_automata
from ._check import Verdict as Verdict
from ._check import check as check
from ._errors import LimitExceeded as LimitExceeded
from ._errors import PuzzleError as PuzzleError
from ._experiments.assertion import assert_solves as assert_solves
from ._experiments.generate import generate as generate
from ._experiments.hardest import hardest as hardest
from ._experiments.many import solve_many as solve_many
from ._experiments.records import batch as batch
from ._experiments.result import Result as Result
from ._experiments.shrink import shrink as shrink
from ._formats import dump as dump
from ._formats import dump_all as dump_all
from ._formats import dumps as dumps
from ._formats import load as load
from ._formats import load_all as load_all
from ._formats import loads as loads
from ._formats import loads_all as loads_all
from ._maze import Maze as Maze
from ._penguin import Penguin as Penguin
from ._puzzle import Puzzle as Puzzle
from ._replay import Loss as Loss
from ._replay import Replay as Replay
from ._replay import replay as replay
from ._search import ENGINES as ENGINES
from ._search import Progress as Progress
from ._solve import Solution as Solution
from ._solve import Stats as Stats
from ._solve import solve as solve

__version__: str
