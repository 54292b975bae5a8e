"""Users' boards as arrays."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _native

_SHAPES = "a board's n columns, or a row of n columns for each board"
# The boards that show how all of them count.
_TELLING = 1000
# So many cells take well under a second, after which Ctrl-C is heeded.
_AT_ONCE = 1 << 25


def integers(name: str, boards: ArrayLike, shapes: str = _SHAPES) -> NDArray[Any]:
    """One board or several, as they came, or an error that says what was expected."""
    if check.is_table(boards):
        raise TypeError(f"{name} must be {shapes}: give one column of that table")
    try:
        array = np.asarray(boards)
        # A column of a table comes as an array of arrays.
        if array.dtype == object and array.ndim == 1:
            array = np.array([np.asarray(own) for own in array])
    except ValueError as error:
        raise ValueError(f"{name} must be {shapes}, all of one length") from error
    if array.shape == (0,):
        return np.zeros((0, 1), np.uint8)
    if array.size and array.dtype.kind not in "iu":
        found = array.dtype if array.ndim else type(boards).__name__
        fix = f"give {shapes}, in which an empty row is 0"
        raise TypeError(f"{name} must be integers, not {found}: {fix}")
    if array.ndim not in (1, 2) or not 1 <= array.shape[-1] <= check.LARGEST_SIZE:
        raise ValueError(
            f"{name} must be {shapes}, with n from 1 to {check.LARGEST_SIZE}, "
            f"and its shape is {array.shape}"
        )
    return array if array.size else array.astype(np.uint8)


def apply(
    kernel: Callable[[NDArray[Any], bool, int, NDArray[Any]], None],
    rows: NDArray[Any],
    zero_based: bool,
    threads: int,
    out: NDArray[Any],
) -> None:
    """Has a native function fill the part of `out` that belongs to each row."""
    step = _AT_ONCE // rows.shape[1]
    for start in range(0, len(rows), step):
        own = rows[start : start + step]
        own = np.require(own, own.dtype.newbyteorder("="), ["C", "A"])
        # The other sign turns no number into a column, and none out of one.
        own = own.view(f"i{own.itemsize}" if own.itemsize > 1 else "u1")
        kernel(own, zero_based, threads, out[start : start + step].reshape(-1))


def flags(rows: NDArray[Any], zero_based: bool, threads: int = 0) -> NDArray[np.bool_]:
    found = np.zeros(len(rows), bool)
    apply(_native.is_solution, rows, zero_based, threads, found)
    return found


def counts_from_0(rows: NDArray[Any], zero_based: bool | None) -> bool:
    """As the user says, or else by the base in which more boards are solutions."""
    if zero_based is not None:
        return check.flag("zero_based", zero_based)
    for some in (rows[:_TELLING], rows):
        ones, zeros = (np.count_nonzero(flags(some, own)) for own in (False, True))
        if ones or zeros:
            return bool(zeros > ones)
    return bool((rows == -1).any())


def from_1(board: NDArray[Any], zero_based: bool) -> list[int]:
    """With 0 for an empty row."""
    n, base = len(board), int(not zero_based)
    for row, column in enumerate(board.tolist()):
        if not base - 1 <= column < base + n:
            raise ValueError(
                f"its entry {row} is {column}, and must be a column from {base} to "
                f"{base + n - 1}, or {base - 1} for an empty row"
            )
    return [column + 1 - base for column in board.tolist()]


def no_solution(rows: NDArray[Any], at: int, zero_based: bool) -> ValueError:
    try:
        reason = _native.why_no_solution(from_1(rows[at], zero_based))
    except ValueError as error:
        reason = str(error)
    return ValueError(
        f"boards[{at}] is no solution: {reason}; is_solution() tells which ones are"
    )
