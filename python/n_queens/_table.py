"""A table, which other libraries take through Arrow."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any, Protocol, overload

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from ._native import Arrow

_PICKLE_VERSION = 1
_ROWS_SHOWN = 10


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


class Table:
    """Named columns in Arrow's memory, which other libraries take with no copy.

    Give it to ``pyarrow.table``, ``polars.DataFrame`` or
    ``pandas.DataFrame.from_arrow``, or name it in a query of DuckDB. With NumPy alone,
    a name gives a column, and an array of booleans some rows. ``Table(other)`` takes a
    table of any of those libraries.

    >>> boards = nq.table(6, fields=["solution", "corner_queen", "q1"])
    >>> boards.columns, len(boards)
    (['solution', 'corner_queen', 'q1'], 4)
    >>> boards[boards["q1"] > 3]["solution"].tolist()
    [[4, 1, 5, 2, 6, 3], [5, 3, 1, 6, 4, 2]]
    """

    __slots__ = ("_arrow",)

    def __init__(self, source: ArrowStream | Arrow) -> None:
        if isinstance(source, Arrow):
            self._arrow = source
        elif hasattr(source, "__arrow_c_stream__"):
            self._arrow = Arrow.from_stream(source.__arrow_c_stream__())
        else:
            raise check.expected("source", "a table that offers Arrow's stream", source)

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return self._arrow.names()

    def __len__(self) -> int:
        return self._arrow.rows()

    def __iter__(self) -> Iterator[str]:
        """The names of the columns, as with a data frame."""
        return iter(self.columns)

    @overload
    def __getitem__(self, key: str) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, key: NDArray[np.bool_]) -> Table: ...
    def __getitem__(self, key: Any) -> NDArray[Any] | Table:
        """Boards of one size come as int8, and ragged or missing values as objects."""
        if isinstance(key, str):
            return self._column(key)
        kept = np.asarray(key)
        if kept.dtype != bool or kept.shape != (len(self),):
            what = f"a column's name, or {len(self)} booleans"
            raise check.expected("the index", what, key)
        return Table(self._arrow.filter(kept))

    def _column(self, name: str) -> NDArray[Any]:
        if name not in self.columns:
            raise KeyError(f"no column {name!r}: there are {', '.join(self.columns)}")
        at = self.columns.index(name)
        if (array := self._arrow.array(at)) is not None:
            return array
        rows = json.loads(self._arrow.json([at], len(self)))
        cells = [row[name] for row in rows]
        if cells and all(_is_board(own) and len(own) == len(cells[0]) for own in cells):
            return np.array(cells, np.int8)
        return np.fromiter(cells, object, len(cells))

    def to_list(self) -> list[dict[str, Any]]:
        """A dict of plain values for each row."""
        return self._first(len(self))

    def _first(self, rows: int) -> list[dict[str, Any]]:
        return list(json.loads(self._arrow.json([*range(len(self.columns))], rows)))

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return self._arrow.to_stream()

    def __repr__(self) -> str:
        rows = [[str(own) for own in row.values()] for row in self._first(_ROWS_SHOWN)]
        lines = [self.columns, *rows]
        widths = [max(map(len, cells)) for cells in zip(*lines, strict=False)]
        text = ("  ".join(map(str.rjust, line, widths)) for line in lines)
        return "\n".join([*text, f"[{len(self):,} row{'s' * (len(self) != 1)}]"])

    def __getstate__(self) -> tuple[int, bytes]:
        return _PICKLE_VERSION, self._arrow.to_parquet()

    def __setstate__(self, state: tuple[int, bytes]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise ValueError("a later release pickled this table: upgrade n-queens")
        self._arrow = Arrow.from_parquet(state[1])


def _is_board(cell: object) -> bool:
    return isinstance(cell, list) and all(
        type(own) is int and -1 <= own <= check.LARGEST_SIZE for own in cell
    )
