"""Bad input is an ordinary exception that says what was expected."""

import inspect
import itertools
import warnings
from pathlib import Path

import numpy as np
import pytest

import n_queens as nq


def test_a_mistake_in_an_expression_shows_its_place():
    for call in [
        lambda: nq.count(8, where="q1 < < 3"),
        lambda: nq.batches(8, where="q1 < < 3"),
        lambda: nq.table(8, define={"a": "q1 < < 3"}),
        lambda: nq.count_by(8, "q1 < < 3"),
    ]:
        with pytest.raises(ValueError, match="q1 < < 3") as caught:
            call()
        *_, text, mark = str(caught.value).splitlines()
        assert mark.index("^") == text.rindex("<")


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: nq.count(0), ValueError, "n must be from 1 to 64, not 0"),
        (lambda: nq.count(8.0), TypeError, "n must be an integer, not float"),
        (lambda: nq.count(8, queen="d5"), TypeError, "'queen'.*queens"),
        (lambda: nq.count(8, queens=(4, 5)), TypeError, r"\(row, column\)"),
        (lambda: nq.count(8, queens=["k9"]), ValueError, "k9"),
        (lambda: nq.count(8, define="a=q1"), TypeError, "a dict"),
        (lambda: nq.count(8, where=len), TypeError, "list of strings"),
        (lambda: nq.count(8, simd="mmx"), ValueError, "avx2"),
        (lambda: nq.count(40), RuntimeError, "32"),
        (lambda: nq.sample(8, -1), ValueError, "count must be from 0"),
        (lambda: nq.sample(6, 5, distinct=True), ValueError, "only 4 solutions"),
        (lambda: nq.solutions(8, zero_based="no"), TypeError, "True or False"),
        (lambda: list(nq.batches(8, where="1 // (q1 - 4) > 0")), ValueError, "zero"),
        (lambda: nq.is_solution([[2, 4, 1, 3], [1]]), ValueError, "one length"),
        (lambda: nq.is_solution(np.ones((3, 4))), TypeError, "integers, not float64"),
        (lambda: nq.is_solution(np.ones((2, 3, 4), int)), ValueError, r"\(2, 3, 4\)"),
        (lambda: nq.is_solution(np.ones((2, 65), int)), ValueError, "1 to 64"),
        (lambda: nq.canonical([1, 2, 3, 4]), ValueError, "diagonal"),
        (lambda: nq.Board([2, 9, 1, 3]), ValueError, "column from 1 to 4"),
        (lambda: nq.read("lost.txt"), FileNotFoundError, "lost.txt"),
        (lambda: nq.tag([2, 4, 1, 3], input_base=7), ValueError, "from 0 to 1"),
        (lambda: nq.is_solution(nq.table(4)), TypeError, "one column"),
        (lambda: nq.puzzles(from_=[[9, 0, 0, 0]]), ValueError, r"from_\[0\]"),
        (lambda: nq.score(nq.puzzles(4, 1)), ValueError, "keyword is column"),
        (lambda: nq.puzzles(8), TypeError, "n and givens"),
        (
            lambda: nq.score([[2, 0, 0, 0]], [1, 2]),
            ValueError,
            "2 predictions.*1 puzzle",
        ),
        (lambda: nq.table(4)["lost"], KeyError, "solution"),
        (lambda: nq.table(4)[[True]], TypeError, "2 booleans"),
        (lambda: nq.solutions(22), MemoryError, r"\d GiB.*batches"),
        (lambda: nq.solutions(64), MemoryError, r"\d GiB.*batches"),
        (lambda: nq.table(20), MemoryError, r"\d GiB.*batches"),
        (lambda: nq.sample(8, 2**60), MemoryError, r"\d GiB.*batches"),
    ],
)
def test_the_error_names_the_cause(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_a_file_with_a_wrong_board_names_its_line():
    Path("mine.txt").write_text("2 4 1 3\n1 2 3 4\n3 1 4 2\n")
    with pytest.raises(ValueError, match="line 2.*skip_invalid"):
        nq.read("mine.txt")
    assert len(nq.read("mine.txt", skip_invalid=True)) == 2
    Path("mine.txt").write_text("2 4 1 3\n1 3 5 2 4\n")
    with pytest.raises(ValueError, match="one size.*where"):
        nq.read("mine.txt")
    assert nq.read("mine.txt", where="n = 5").shape == (1, 5)


ODD = [
    None,
    True,
    -1,
    0,
    1,
    2**63,
    2**64,
    0.5,
    "",
    "\0",
    "\ud800",
    b"x",
    [],
    [[]],
    [0],
    [None],
    {},
    {"": ""},
    (3, 1),
    object(),
    np.zeros((0, 0)),
    np.array(3),
    np.array([[-128]], "i1"),
]
CALLS = {
    nq.count: {"n": 5},
    nq.total: {"n": 5},
    nq.count_by: {"n": 5, "by": "q1"},
    nq.heatmap: {"n": 5},
    nq.solutions: {"n": 5},
    nq.batches: {"n": 5},
    nq.table: {"n": 5},
    nq.sample: {"n": 5},
    nq.solve: {"n": 5},
    nq.puzzles: {"n": 5, "givens": 2},
    nq.score: {"puzzles": [[2, 0, 0, 0]], "predictions": [[2, 4, 1, 3]]},
    nq.is_solution: {"boards": [2, 4, 1, 3]},
    nq.canonical: {"boards": [2, 4, 1, 3]},
    nq.tag: {"boards": [2, 4, 1, 3]},
    nq.read: {"path": "mine.txt"},
    nq.Board: {"columns": [2, 4, 1, 3]},
    nq.Table: {"source": None},
}
SHARED = "where define queens blocks instance threads simd progress column input_format input_base by_column size"


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.__name__)
def test_no_odd_argument_panics(call):
    """A panic would be a RuntimeError, or no Exception at all."""
    Path("mine.txt").write_text("2 4 1 3\n")
    warnings.simplefilter("ignore")
    names, refused = [*inspect.signature(call).parameters, *SHARED.split()], 0
    for name, value in itertools.product(names, ODD):
        try:
            result = call(**{**CALLS[call], name: value})
            repr(list(result) if inspect.isgenerator(result) else result)
        except (TypeError, ValueError, OSError, MemoryError):
            refused += 1
    assert refused > len(names) * len(ODD) / 2
