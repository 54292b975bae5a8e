"""Users' boards, against plain Python."""

import itertools
import xml.etree.ElementTree as ET

import numpy as np
import pytest

import n_queens as nq

TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i4", ">u8"]


def plainly_a_solution(board):
    pairs = itertools.combinations(enumerate(board), 2)
    return sorted(board) == [*range(1, len(board) + 1)] and all(
        abs(a - b) != j - i for (i, a), (j, b) in pairs
    )


def plainly_canonical(board):
    grid, images = np.eye(len(board), dtype=int)[np.array(board) - 1], []
    for turns in range(4):
        images += [np.rot90(grid, turns), np.rot90(grid, turns).T]
    return min((image.argmax(axis=1) + 1).tolist() for image in images)


def layouts(array):
    yield array
    yield np.asfortranarray(array)
    yield np.repeat(array, 2, axis=1)[:, ::2]
    yield array[::-1].copy()[::-1]
    unaligned = np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1)
    yield unaligned.reshape(array.shape)


@pytest.mark.parametrize("n", [1, 4, 5, 8, 13, 17, 33, 64])
def test_every_type_order_and_base_agrees_with_plain_python(n):
    random = np.random.default_rng(n)
    good = nq.sample(n, 30, method="walk")
    bad = np.repeat(good, 2, axis=0)
    for board in bad[::2]:
        rows = random.integers(n, size=2)
        board[rows] = board[rows[::-1]]
    bad[1::2, random.integers(n)] = random.integers(1, n + 2, size=30)
    mixed = np.concatenate([good, bad])
    flags = [plainly_a_solution(own) for own in mixed.tolist()]
    forms = np.array([plainly_canonical(own) for own in good.tolist()])
    assert nq.is_solution(mixed.tolist()).tolist() == flags
    for kind, base in itertools.product(TYPES, [0, 1]):
        for array in layouts((mixed - 1 + base).astype(kind)):
            assert nq.is_solution(array, zero_based=not base).tolist() == flags
            assert np.array_equal(nq.canonical(array[:30]), forms - 1 + base)
            tagged = nq.tag(array, "canonical", skip_invalid=True)
            assert np.array_equal(tagged["canonical"][:30], forms - 1 + base)


@pytest.mark.parametrize("kind", TYPES)
def test_no_number_wraps_round_into_a_column(kind):
    limits = np.iinfo(kind)
    numbers = {2 + sign * 2**bits for bits in range(6, 65) for sign in (1, -1)}
    numbers = [own for own in numbers if limits.min <= own <= limits.max]
    boards = np.array([[own, 4, 1, 3] for own in [2, *numbers]], kind)
    assert nq.is_solution(boards).tolist() == [True] + [False] * len(numbers)


@pytest.mark.parametrize("threads", [1, 3, None])
def test_many_boards_on_several_threads(threads):
    boards = nq.solutions(13)
    expected = nq.table(13, "canonical")["canonical"]
    assert np.array_equal(nq.canonical(boards, threads=threads), expected)
    boards[[40_001, 70_000], 0] = 0
    flags = nq.is_solution(boards, threads=threads)
    assert np.flatnonzero(~flags).tolist() == [40_001, 70_000]
    for call in [nq.canonical, nq.tag]:
        with pytest.raises(ValueError, match=r"boards\[40001\] is no solution"):
            call(boards, threads=threads)


def test_a_board_draws_itself():
    board = nq.Board([2, 4, 1, 3])
    for same in [[1, 3, 0, 2], "1Q2/3Q/Q3/2Q1", nq.solutions(4)[0], board]:
        assert nq.Board(same) == board and hash(nq.Board(same)) == hash(board)
    assert ET.fromstring(board._repr_svg_()).tag.endswith("svg")
    assert nq.is_solution([board, board]).all()
    wrong = nq.Board([0, -1, 2, -1])
    assert (wrong.columns, wrong.is_solution) == ((1, 0, 3, 0), False)
    assert wrong.to_svg() != nq.Board([1, 0, 0, 0]).to_svg()


@pytest.mark.parametrize("zero_based", [False, True])
def test_predictions_of_every_kind_are_scored(zero_based):
    puzzles = nq.puzzles(8, 4, unique=True, count=12, zero_based=zero_based)
    right = puzzles["solution"]
    wrong = [
        None,
        3.5,
        float("nan"),
        object(),
        b"\xff",
        "\ud800",
        [],
        [[1], 2],
        {},
        2**80,
    ]
    for posed in [puzzles, puzzles["puzzle"], puzzles["puzzle"].tolist()]:
        for answers in [
            right,
            right.astype(float),
            [str(own) for own in right],
            iter(right),
        ]:
            assert nq.score(posed, answers).accuracy == 1
        marks = nq.score(posed, [right[0], *wrong, right[-1]])
        assert marks.details["right"].tolist() == [True] + [False] * 10 + [True]
        marks = nq.score(posed, np.stack([right * 0, right, right], axis=1))
        assert (marks.predictions, marks.right, marks.pass_at_k) == (36, 24, 1)


def test_predictions_in_other_shapes_are_scored_or_refused():
    puzzles = nq.puzzles(8, 4, unique=True, count=12)
    right = puzzles["solution"]
    for answers in [
        np.eye(8, dtype=int)[right - 1],
        np.stack([np.broadcast_to(np.arange(1, 9), right.shape), right], axis=2),
        right[:, :, None],
        [{"target": [1] * 8, "prediction": own} for own in right],
    ]:
        marks = nq.score(puzzles, answers)
        assert (marks.predictions, marks.right) == (12, 12)
    with pytest.raises(ValueError, match="argmax"):
        nq.score(puzzles, np.full((12, 8, 8), 0.125))
    with pytest.raises(ValueError, match="24 predictions.*per_puzzle"):
        nq.score(puzzles, np.stack([right, right], axis=1).tolist())
    with pytest.warns(UserWarning, match="no prediction holds a board"):
        nq.score(puzzles, [object()] * 12)


def test_a_puzzle_with_one_empty_row_is_no_board_from_0():
    assert nq.puzzles(from_=[[2, 4, 1, 3, 0]])["givens"].tolist() == [4]
    for answer in [[2, 4, 1, 3, 5], "It is 2 4 1 3 5", [[2, 4, 1, 3, 5]]]:
        assert nq.score([2, 4, 1, 3, 0], answer).right == 1
