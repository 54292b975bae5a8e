"""Counts, by keys and by squares."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from . import _native
from ._options import Options, settle
from ._table import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Counts:
    """The solutions, their classes, and the classes with each number of members."""

    total: int
    fundamental: int
    classes_of_8: int
    classes_of_4: int
    classes_of_2: int
    classes_of_1: int


def count(n: int, **options: Unpack[Options]) -> Counts:
    """Counts the solutions of size n and their classes, without listing them.

    ``help(n_queens)`` has the keywords that select solutions, such as ``where``.

    >>> nq.count(8).total
    92
    >>> nq.count(8, where="central_symmetry").fundamental
    1
    """
    select, run = settle(options)
    with run:
        return Counts(*_native.count(check.size(n), select, True, run))


def total(n: int, **options: Unpack[Options]) -> int:
    """Counts the solutions alone, which under a selection can be much quicker.

    >>> nq.total(8, queens=["d5"])
    8
    """
    select, run = settle(options)
    with run:
        return _native.count(check.size(n), select, False, run)[0]


def count_by(
    n: int, by: str | Iterable[str], *, classes: bool = True, **options: Unpack[Options]
) -> Table:
    """Counts by the values of some fields or expressions, with a row for each.

    With ``classes=False`` the only count is ``total``.

    >>> nq.count_by(8, "far", define={"far": "abs(q1 - q2) > 4"}, classes=False)
      far  total
    False     78
     True     14
    [2 rows]
    """
    select, run = settle(options)
    if not (keys := check.texts("by", by)):
        raise ValueError("by is empty: name a field or an expression, or call count()")
    classes = check.flag("classes", classes)
    with run:
        return Table(_native.count_by(check.size(n), keys, select, classes, run))


def heatmap(n: int, **options: Unpack[Options]) -> NDArray[Any]:
    """Counts the solutions that have a queen on each square, by row and column.

    The type is int64, or Python's own integers where a count needs more.

    >>> nq.heatmap(8)[0].tolist()
    [4, 8, 16, 18, 18, 16, 8, 4]
    """
    select, run = settle(options)
    with run:
        counts = _native.heatmap(check.size(n), select, run)
    return np.array(counts, np.int64 if max(map(max, counts)) < 2**63 else object)
