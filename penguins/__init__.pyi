"""What type checkers and editors see of the names that __init__.py loads lazily."""

from ._base.errors import LimitExceeded as LimitExceeded
from ._base.errors import PuzzleError as PuzzleError
from ._base.progress import Progress as Progress
from ._experiments.assertion import assert_solves as assert_solves
from ._experiments.generate import generate as generate
from ._experiments.hardest import hardest as hardest
from ._experiments.many import solve_many as solve_many
from ._experiments.records import batch as batch
from ._experiments.result import Result as Result
from ._experiments.shrink import shrink as shrink
from ._formats.documents import dump as dump
from ._formats.documents import dump_all as dump_all
from ._formats.documents import dumps as dumps
from ._formats.documents import load as load
from ._formats.documents import load_all as load_all
from ._formats.documents import loads as loads
from ._formats.documents import loads_all as loads_all
from ._model.automata import AutomataPuzzle as AutomataPuzzle
from ._model.automaton import Automaton as Automaton
from ._model.crowd import Crowd as Crowd
from ._model.maze import Maze as Maze
from ._model.penguin import Penguin as Penguin
from ._model.puzzle import Puzzle as Puzzle
from ._native.outcome import ENGINES as ENGINES
from ._play.game import Game as Game
from ._solving.analyze import Analysis as Analysis
from ._solving.analyze import analyze as analyze
from ._solving.approximate import approximate as approximate
from ._solving.automata import solve_automata as solve_automata
from ._solving.check import check as check
from ._solving.replay import Loss as Loss
from ._solving.replay import Replay as Replay
from ._solving.replay import replay as replay
from ._solving.solution import AutomataSolution as AutomataSolution
from ._solving.solution import Solution as Solution
from ._solving.solution import Stats as Stats
from ._solving.solve import solve as solve
from ._solving.verdict import Verdict as Verdict

__version__: str
