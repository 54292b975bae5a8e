"""Solutions: all of them, some at random, or one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from . import _native
from ._options import Options, Select, Shares, columns, settle, warn_of_walk
from ._table import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Listed:
    def __init__(
        self, n: int, select: Select, fundamental: bool, offset: int, limit: int | None
    ) -> None:
        self.n, self.select = check.size(n), select
        self.fundamental = check.flag("fundamental", fundamental)
        self.offset = check.whole("offset", offset)
        self.limit = check.whole_or_none("limit", limit)


class Draw:
    def __init__(
        self, count: int, seed: int, distinct: bool, fundamental: bool, method: str
    ) -> None:
        self.count, self.seed = check.whole("count", count), check.whole("seed", seed)
        self.distinct = check.flag("distinct", distinct)
        self.fundamental = check.flag("fundamental", fundamental)
        self.method = check.text("method", method)


def solutions(
    n: int,
    *,
    fundamental: bool = False,
    offset: int = 0,
    limit: int | None = None,
    zero_based: bool = False,
    **options: Unpack[Options],
) -> NDArray[np.uint8]:
    """Lists the solutions of size n in order, with a row for each.

    With ``fundamental``, only the smallest match of each class. An array that would
    not fit in memory is a MemoryError; ``batches`` gives it in pieces. ``help(n_queens)``
    has the keywords that select solutions, such as ``where`` and ``queens``.

    >>> nq.solutions(8, where="central_symmetry", limit=2).tolist()
    [[3, 5, 2, 8, 1, 7, 4, 6], [4, 6, 8, 2, 7, 1, 3, 5]]
    """
    select, run = settle(options)
    listed = Listed(n, select, fundamental, offset, limit)
    with run:
        flat = _native.solutions(listed, check.flag("zero_based", zero_based), run)
    return flat.reshape(-1, n)


def batches(
    n: int,
    *,
    rows: int = 65_536,
    fundamental: bool = False,
    offset: int = 0,
    limit: int | None = None,
    zero_based: bool = False,
    **options: Unpack[Options],
) -> Iterator[NDArray[np.uint8]]:
    """Lists the same as ``solutions``, so many rows at a time.

    The search runs a little ahead of the loop, and ends with it.

    >>> [len(piece) for piece in nq.batches(8, rows=40)]
    [40, 40, 12]
    """
    select, run = settle(options)
    listed = Listed(n, select, fundamental, offset, limit)
    rows, zero_based = (
        check.whole("rows", rows, 1),
        check.flag("zero_based", zero_based),
    )

    def pieces(source: _native.Batches) -> Iterator[NDArray[np.uint8]]:
        with run:
            while (flat := source.next_piece()) is not None:
                yield flat.reshape(-1, n)

    return pieces(_native.Batches(listed, rows, zero_based, run))


def table(
    n: int,
    fields: str | Iterable[str] | None = None,
    *,
    fundamental: bool = False,
    offset: int = 0,
    limit: int | None = None,
    split: Shares | None = None,
    seed: int = 0,
    zero_based: bool = False,
    **options: Unpack[Options],
) -> Table:
    """Lists the solutions with some fields or expressions, or with the usual fields.

    ``split``, such as ``{"train": 0.8, "test": 0.2}``, adds a column that puts each
    whole class in one part, by the seed.

    >>> nq.table(4, fields=["id", "solution", "q1 * q2"])
    id      solution  q1 * q2
     1  [2, 4, 1, 3]        8
     2  [3, 1, 4, 2]        3
    [2 rows]
    """
    select, run = settle(options)
    listed = Listed(n, select, fundamental, offset, limit)
    with run:
        return Table(
            _native.table(listed, columns(fields, split, seed, zero_based), run)
        )


def sample(
    n: int,
    count: int = 1,
    *,
    seed: int = 0,
    distinct: bool = False,
    fundamental: bool = False,
    method: str = "auto",
    zero_based: bool = False,
    **options: Unpack[Options],
) -> NDArray[np.uint8]:
    """Draws solutions at random, each with the same chance, with a row for each.

    With ``fundamental``, each class has the same chance. The method is "exact", "walk",
    which is approximate, or "auto", which is exact up to about size 20 and warns where
    it walks. The same seed gives the same boards, so vary it between calls.

    >>> nq.sample(12, 1000, seed=1).shape
    (1000, 12)
    """
    select, run = settle(options)
    draw = Draw(count, seed, distinct, fundamental, method)
    zero_based = check.flag("zero_based", zero_based)
    with run:
        flat, is_walked = _native.sample(check.size(n), select, draw, zero_based, run)
    if is_walked and method.lower() != "walk":
        warn_of_walk()
    return flat.reshape(-1, n)


def solve(
    n: int, *, seed: int = 0, zero_based: bool = False, **options: Unpack[Options]
) -> NDArray[np.uint8] | None:
    """Finds one solution, at any size up to 64, or proves that there is None.

    >>> int(nq.solve(64, queens=[(1, 5)])[0])
    5
    >>> print(nq.solve(3))
    None
    """
    select, run = settle(options)
    seed, zero_based = check.whole("seed", seed), check.flag("zero_based", zero_based)
    with run:
        found = _native.solve(check.size(n), select, seed, zero_based, run)
    return found if len(found) else None
