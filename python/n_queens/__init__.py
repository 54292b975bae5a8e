"""Solutions of the n-queens puzzle, as arrays and tables.

A board is each row's column, top row first. Columns count from 1, unless a call is
given ``zero_based=True``.

>>> import n_queens as nq
>>> nq.count(8).fundamental
12
>>> nq.solutions(4).tolist()
[[2, 4, 1, 3], [3, 1, 4, 2]]

Every call that searches takes these keywords. In them, rows and columns always count
from 1.

where
    A condition, such as ``"central_symmetry and q1 < 4"``, or a list of them.
define
    Fields of your own, such as ``{"gap": "abs(q1 - q2)"}``.
queens, blocks
    Squares with a queen, and with none: ``["d5"]``, or ``[(row, column)]``.
instance
    The path of a completion, blocked-queens or excluded-diagonals file of CSPLib.
threads, simd
    How many threads, and which instruction set. Neither changes a result.
progress
    True to show on standard error how far a long call is.
"""

from ._board import Board
from ._boards import canonical, is_solution, read, tag
from ._counting import Counts, count, count_by, heatmap, total
from ._listing import batches, sample, solutions, solve, table
from ._puzzles import Marks, Scores, puzzles, score
from ._table import Table

__all__ = [
    "Board",
    "Counts",
    "Marks",
    "Scores",
    "Table",
    "batches",
    "canonical",
    "count",
    "count_by",
    "heatmap",
    "is_solution",
    "puzzles",
    "read",
    "sample",
    "score",
    "solutions",
    "solve",
    "table",
    "tag",
    "total",
]

# A pickle names the module of its class, and must not depend on the private ones.
for _public in (Board, Counts, Marks, Scores, Table):
    _public.__module__ = __name__
