"""Users' own boards: tested, classified, tagged and read."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _arrays, _listing, _native, _sources
from ._options import Path, Run, Select, Shares, check_keywords, columns, log
from ._sources import ReadingOptions
from ._table import ArrowStream, Table

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Kept:
    def __init__(
        self,
        options: Mapping[str, Any],
        fundamental: bool,
        limit: int | None,
        skip_invalid: bool,
    ) -> None:
        check_keywords(options, ReadingOptions)
        self.select = Select(options)
        self.fundamental = check.flag("fundamental", fundamental)
        self.limit = check.whole_or_none("limit", limit)
        self.skip_invalid = check.flag("skip_invalid", skip_invalid)


def is_solution(
    boards: ArrayLike, *, zero_based: bool | None = None, threads: int | None = None
) -> NDArray[np.bool_]:
    """Says of one board, or of each row of an array, whether it is a solution.

    Unless ``zero_based`` is given, the boards count from 0 if more of them are then
    solutions.

    >>> nq.is_solution([[2, 4, 1, 3], [1, 2, 3, 4]]).tolist()
    [True, False]
    >>> bool(nq.is_solution([1, 3, 0, 2]))
    True
    """
    array = _arrays.integers("boards", boards)
    rows, run = np.atleast_2d(array), Run({"threads": threads})
    found = _arrays.flags(rows, _arrays.counts_from_0(rows, zero_based), run.threads)
    return found.reshape(array.shape[:-1])[()]


def canonical(
    boards: ArrayLike, *, zero_based: bool | None = None, threads: int | None = None
) -> NDArray[np.uint8]:
    """Gives the smallest of each solution's eight images, in the base that it came in.

    Two solutions are in one class when they share it. A board that is no solution is a
    ValueError.

    >>> nq.canonical([[3, 1, 4, 2], [2, 4, 1, 3]]).tolist()
    [[2, 4, 1, 3], [2, 4, 1, 3]]
    """
    array = _arrays.integers("boards", boards)
    rows, run = np.atleast_2d(array), Run({"threads": threads})
    zero_based, forms = (
        _arrays.counts_from_0(rows, zero_based),
        np.zeros(rows.shape, np.uint8),
    )
    _arrays.apply(_native.canonical, rows, zero_based, run.threads, forms)
    if forms.size and not forms.min():
        raise _arrays.no_solution(rows, int(forms[:, 0].argmin()), zero_based)
    if zero_based:
        forms -= 1
    return forms.reshape(array.shape)


def tag(
    boards: ArrayLike | ArrowStream | Path,
    fields: str | Iterable[str] | None = None,
    *,
    fundamental: bool = False,
    limit: int | None = None,
    skip_invalid: bool = False,
    split: Shares | None = None,
    seed: int = 0,
    zero_based: bool | None = None,
    **options: Unpack[ReadingOptions],
) -> Table:
    """Gives the fields of the solutions in an array, a table or a file, in their order.

    The arguments are those of ``table`` and ``read``. The other columns of a table or
    a file are kept. Unless ``zero_based`` is given, an array's boards keep their base,
    and others count from 1.

    >>> nq.tag([[3, 1, 4, 2]], ["canonical", "from_canonical"]).to_list()
    [{'canonical': [2, 4, 1, 3], 'from_canonical': 'flip_left_right'}]
    """
    kept, run = Kept(options, fundamental, limit, skip_invalid), Run(options)
    source = _sources.of_file_or_table("boards", boards, options)
    if source is None:
        rows = np.atleast_2d(_arrays.integers("boards", boards))  # type: ignore[arg-type]
        is_from_0 = _arrays.counts_from_0(rows, _sources.stated_base(options))
        zero_based = is_from_0 if zero_based is None else zero_based
        if not (valid := _arrays.flags(rows, is_from_0)).all() and not skip_invalid:
            raise _arrays.no_solution(rows, int(valid.argmin()), is_from_0)
        if not valid.any():
            empty = _listing.Listed(rows.shape[1], kept.select, False, 0, 0)
            shown = columns(fields, split, seed, zero_based)
            return Table(_native.table(empty, shown, run))
        rows = rows[valid].astype(np.uint8) + np.uint8(is_from_0)
        source = _sources.of_array("boards", rows, {**options, "input_base": 1})
    shown = columns(fields, split, seed, False if zero_based is None else zero_based)
    with run:
        arrow, notes = _native.tag(source, kept, shown, run)
    log(notes)
    return Table(arrow)


def read(
    path: Path,
    *,
    fundamental: bool = False,
    limit: int | None = None,
    skip_invalid: bool = False,
    zero_based: bool = False,
    **options: Unpack[ReadingOptions],
) -> NDArray[np.uint8]:
    """Reads the solutions of a file in almost any layout, or of a dataset folder.

    They must have one size, or be selected by ``where="n = 8"``. A board that is no
    solution is a ValueError, unless ``skip_invalid`` is given. Where the layout is not
    recognised, say what ``column``, ``input_format``, ``input_base``, ``by_column`` or
    ``size`` it has. The logger "n_queens" tells what it was taken for.

    >>> _ = pathlib.Path("mine.txt").write_text("b4 d3 a2 c1")
    >>> nq.read("mine.txt").tolist()
    [[2, 4, 1, 3]]
    """
    kept, run = Kept(options, fundamental, limit, skip_invalid), Run(options)
    if (source := _sources.of_file_or_table("path", path, options)) is None:
        raise check.expected("path", "a path", path)
    with run:
        file, notes = _native.read(
            source, kept, check.flag("zero_based", zero_based), run
        )
    log(notes)
    header = io.BytesIO(file[:256].tobytes())
    np.lib.format.read_magic(header)
    shape, _, _ = np.lib.format.read_array_header_1_0(header)
    return file[header.tell() :].reshape(shape)
