"""Completion puzzles, and the scores of answers to them."""

from __future__ import annotations

import json
import math
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments as check
from . import _arrays, _native, _sources
from ._board import Board
from ._options import (
    Path,
    Run,
    Running,
    Select,
    Shares,
    check_keywords,
    columns,
    log,
    warn_of_walk,
)
from ._sources import Reading, ReadingOptions, Source
from ._table import ArrowStream, Table

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ScoreOptions(Reading, Running, total=False):
    pass


@dataclass(frozen=True)
class Marks:
    """How well some puzzles were answered.

    A prediction is valid if it is a solution, and right if it also keeps the givens.
    ``accuracy`` is the share of the predictions that are right, ``pass_at_k`` that of
    the puzzles with a right one, and ``coverage`` the mean share of a puzzle's
    completions that were found.
    """

    puzzles: int
    predictions: int
    valid: int
    right: int
    accuracy: float
    pass_at_k: float
    coverage: float


@dataclass(frozen=True)
class Scores(Marks):
    """The marks of all puzzles and by their givens, and a row for each prediction."""

    by_givens: dict[int, Marks] = field(repr=False)
    details: Table = field(repr=False, compare=False)


@dataclass
class Wanted:
    select: Select
    count: int | None
    unique: bool
    all_solutions: bool
    seed: int


def puzzles(
    n: int | None = None,
    givens: int | tuple[int, int] | range | None = None,
    *,
    from_: ArrayLike | ArrowStream | Path | None = None,
    count: int | None = None,
    unique: bool = False,
    all_solutions: bool = False,
    split: Shares | None = None,
    seed: int = 0,
    split_seed: int | None = None,
    zero_based: bool = False,
    **options: Unpack[ReadingOptions],
) -> Table:
    """Makes different puzzles, each with its exact number of completions.

    Each keeps ``givens`` queens of a solution: a number, or (fewest, most).
    Without ``count`` there are all of them, and with ``unique`` only those that have one
    completion. ``from_`` takes your own partial boards instead. An empty row is 0, or -1
    with ``zero_based``.

    ``split`` puts each puzzle and its images in one part, by ``split_seed``, or else by
    ``seed``. Tables can be mixed only if that is the same.

    >>> nq.puzzles(from_=[[2, 0, 0, 0]])
    n  givens        puzzle  completions      solution
    4       1  [2, 0, 0, 0]            1  [2, 4, 1, 3]
    [1 row]
    >>> len(nq.puzzles(10, givens=3, count=1000, unique=True))
    1000
    """
    check_keywords(options, ReadingOptions)
    wanted, run = (
        Wanted(
            Select(options),
            check.whole_or_none("count", count),
            check.flag("unique", unique),
            check.flag("all_solutions", all_solutions),
            check.whole("seed", seed),
        ),
        Run(options),
    )
    shown = columns(None, split, seed if split_seed is None else split_seed, zero_based)
    origin: tuple[int, int, int] | Source
    if from_ is not None and givens is None:
        origin = _partial_boards("from_", from_, {"size": n, **options}, zero_based)
    elif from_ is None and n is not None and givens is not None:
        origin = (check.size(n), *_ends(givens))
    else:
        raise TypeError("puzzles() needs either n and givens, or from_")
    with run:
        arrow, is_walked, empty_parts, notes = _native.puzzles(
            origin, wanted, shown, run
        )
    log(notes)
    if is_walked:
        warn_of_walk()
    for name in empty_parts:
        warnings.warn(f"the part {name} is empty", stacklevel=2)
    return Table(arrow)


def score(
    puzzles: ArrayLike | ArrowStream | Path,
    predictions: Iterable[Any] | ArrowStream | Path | None = None,
    *,
    per_puzzle: int | None = None,
    **options: Unpack[ScoreOptions],
) -> Scores:
    """Scores predictions against a table, an array or a file of puzzles.

    The predictions are in the puzzles' order, ``per_puzzle`` for each. Each is a board,
    a model's text, or anything else, which is wrong. An array of shape (puzzles, k, n)
    has k for each, unless it holds grids of 0 and 1, or pairs of row and column.

    They may also be a path, or a table, which is matched by its column ``puzzle`` if it
    has one; or the column ``prediction`` of the puzzles. The keywords of ``read`` apply
    to them. Beside one puzzle alone, a string is an answer and not a path.

    >>> marks = nq.score([[2, 0, 0, 0], [0, 1, 0, 0]], ["No idea", [3, 1, 4, 2]])
    >>> marks.accuracy, marks.details["right"].tolist()
    (0.5, [False, True])
    """
    check_keywords(options, ScoreOptions)
    run, answers = Run(options), None
    if predictions is not None and _is_one_board(puzzles):
        is_one = isinstance(predictions, str) or _is_one_board(predictions)
        predictions = [predictions] if is_one else predictions
    if predictions is None:
        posed = _partial_boards("puzzles", puzzles, options)
    else:
        shared = {own: options.get(own) for own in ("input_base", "size")}
        posed = _partial_boards("puzzles", puzzles, shared)
        answers = _sources.of_file_or_table("predictions", predictions, options)
    if predictions is not None and answers is None:
        records, each = _records(predictions)
        rows = (
            own if isinstance(own, dict) else {"prediction": own} for own in records
        )
        answers = Source("predictions", json.dumps([*rows]).encode(), options)
        per_puzzle = each if per_puzzle is None else per_puzzle
    per_puzzle = check.whole_or_none("per_puzzle", per_puzzle, 1)
    with run:
        text, details, notes = _native.score(posed, answers, per_puzzle, run)
    log(notes)
    figures, table = json.loads(text), Table(details)
    if not figures["valid"] and all(own is None for own in table["attacks"]):
        warnings.warn("no prediction holds a board of its puzzle's size", stacklevel=2)
    groups = {
        int(givens): Marks(**own) for givens, own in figures.pop("by_givens").items()
    }
    return Scores(**figures, by_givens=groups, details=table)


def _ends(givens: Any) -> tuple[int, int]:
    if isinstance(givens, range) and givens.step == 1 and givens:
        givens = (givens[0], givens[-1])
    ends = givens if isinstance(givens, (tuple, list)) else (givens, givens)
    if len(ends) != 2:
        raise ValueError(
            f"givens must be a number, or the fewest and the most: {givens}"
        )
    fewest, most = (check.whole("givens", own, 0, check.LARGEST_SIZE) for own in ends)
    return fewest, most


def _partial_boards(
    name: str, data: Any, options: Mapping[str, Any], zero_based: bool = False
) -> Source:
    if source := _sources.of_file_or_table(name, data, options):
        return source
    rows = np.atleast_2d(_arrays.integers(name, data))
    # A puzzle with one empty row can look like a solution from 0, so that decides nothing.
    if (stated := _sources.stated_base(options)) is None:
        stated = zero_based or bool((rows == -1).any())
    base, n = int(not stated), rows.shape[1]
    for at in np.flatnonzero(((rows < base - 1) | (rows >= base + n)).any(axis=1)):
        try:
            _arrays.from_1(rows[at], stated)
        except ValueError as error:
            raise ValueError(f"{name}[{at}] is no puzzle: {error}") from None
    lines = "".join(" ".join(map(str, row)) + "\n" for row in rows.tolist())
    return Source(name, f"puzzle\n{lines}".encode(), {**options, "input_base": base})


def _is_one_board(value: Any) -> bool:
    is_sequence = (
        isinstance(value, (list, tuple, Board)) or getattr(value, "ndim", 0) == 1
    )
    return is_sequence and isinstance(next(iter(value), None), (int, np.integer))


def _records(predictions: Any) -> tuple[list[Any], int | None]:
    """With how many each puzzle has, if the shape of an array shows that."""
    each = None
    if getattr(predictions, "ndim", 0) == 3:
        array = predictions = np.asarray(predictions)
        if array.dtype.kind == "f" and (np.nan_to_num(array) % 1).any():
            raise ValueError("the predictions are no whole numbers: take their argmax")
        _, middle, last = array.shape
        are_grids = middle == last and np.isin(array, (0, 1)).all()
        if last == 1:
            predictions = array[:, :, 0]
        elif last > 2 and middle and not are_grids:
            each = middle
    records = check.several("predictions", predictions, "boards or strings")
    return [_plain(own) for own in records], each


def _plain(value: Any, depth: int = 0) -> Any:
    """What JSON can hold of a prediction. Anything else becomes None, and is wrong."""
    for method in ("as_py", "tolist"):
        if hasattr(value, method):
            value = getattr(value, method)()
    if isinstance(value, dict) and value and depth < 3:
        return {str(key): _plain(own, depth + 1) for key, own in value.items()}
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, float) and math.isfinite(value):
        return int(value) if value.is_integer() else value
    if value is None or isinstance(value, int) and abs(value) < 2**63:
        return value
    if isinstance(value, (list, tuple)) or hasattr(value, "__array__"):
        return [_plain(own, depth + 1) for own in value] if depth < 3 else None
    return value.decode(errors="replace") if isinstance(value, bytes) else None
