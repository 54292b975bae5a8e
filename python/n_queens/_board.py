"""One board, which draws itself."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments as check
from . import _arrays, _native


class Board:
    """Some queens, at most one in each row. In a notebook it shows as a picture.

    It is made from each row's column, or from text in any layout that fits on a line.
    An empty row is 0, or -1 if the columns count from 0. Unless ``zero_based`` is given,
    they do if the board is then a solution, or has a -1.

    >>> board = nq.Board("b4 d3 a2 c1")
    >>> board, board.is_solution
    (Board([2, 4, 1, 3]), True)
    >>> print(nq.Board([2, 0, 0, 3]))
    + X + +
    + + + +
    + + + +
    + + X +
    """

    __slots__ = ("_columns",)

    def __init__(self, columns: ArrayLike, *, zero_based: bool | None = None) -> None:
        if isinstance(columns, str):
            base = None if zero_based is None else check.flag("zero_based", zero_based)
            n, queens = _native.parse_board(columns, base)
            if len(by_row := dict(queens)) < len(queens):
                raise ValueError("two queens share a row, which a Board cannot hold")
            self._columns = tuple(by_row.get(row + 1, 0) for row in range(n))
            return
        array = _arrays.integers("a board", columns, "its n columns")
        if array.ndim != 1:
            raise ValueError(
                f"a board must be its n columns, and its shape is {array.shape}"
            )
        zero_based = _arrays.counts_from_0(array[None], zero_based)
        self._columns = tuple(_arrays.from_1(array, zero_based))

    @property
    def columns(self) -> tuple[int, ...]:
        """Each row's column from 1, or 0 for an empty row."""
        return self._columns

    @property
    def is_solution(self) -> bool:
        """Whether each row has a queen, and none attacks another."""
        return _native.why_no_solution(self._columns) is None

    def to_svg(self) -> str:
        """A picture, with a line for each attack."""
        return _native.draw(self._columns)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return f"Board({list(self._columns)})"

    def __str__(self) -> str:
        squares = range(1, len(self) + 1)
        rows = (("+X"[own == column] for own in squares) for column in self._columns)
        return "\n".join(map(" ".join, rows))

    def __len__(self) -> int:
        return len(self._columns)

    def __getitem__(self, row: int) -> int:
        return self._columns[row]

    def __iter__(self) -> Iterator[int]:
        return iter(self._columns)

    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[Any]:
        return np.array(self._columns, np.uint8 if dtype is None else dtype)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._columns == other._columns

    def __hash__(self) -> int:
        return hash(self._columns)

    def __getstate__(self) -> tuple[int, ...]:
        return self._columns

    def __setstate__(self, columns: tuple[int, ...]) -> None:
        self._columns = columns
