"""Times the package beside the command and beside NumPy, and checks every answer.

It needs the package installed, and `queens` on the PATH. `speed.py 10` runs another
size than 16, for which the targets are set, and a further argument is another build of
the command.
"""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import n_queens as nq

ROUNDS = 5
# NumPy is quickest on pieces that stay in the cache.
PIECE = 16_384


def numpy_is_solution(boards: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """A bit for each column and diagonal, a row of all boards at a time. To size 16."""
    n = boards.shape[1]
    rows, found = np.arange(n, dtype=np.uint32)[:, None], []
    for start in range(0, len(boards), PIECE):
        columns = np.ascontiguousarray(boards[start : start + PIECE].T)
        queens = np.uint32(1) << (columns - np.uint8(1))
        good = np.bitwise_or.reduce(queens) == (1 << n) - 1
        for lines in (queens << rows, queens << rows[::-1]):
            good &= np.bitwise_or.reduce(lines) == lines.sum(axis=0, dtype=np.uint32)
        found.append(good)
    return np.concatenate(found)


def numpy_canonical(boards: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Each image as one number, with four bits for a row. To size 16."""
    n = boards.shape[1]
    rows = np.arange(n, dtype=np.uint64)[:, None]
    shifts, found = np.uint64(4) * rows[::-1], []
    mirror = np.bitwise_or.reduce(np.uint64(n - 1) << shifts)
    for start in range(0, len(boards), PIECE):
        columns = boards[start : start + PIECE].T.astype(np.uint64, order="C") - 1
        places = np.uint64(4) * columns
        images = [
            np.bitwise_or.reduce(own)
            for own in (
                columns << shifts,
                columns << shifts[::-1],
                rows << places,
                rows << (shifts[0] - places),
            )
        ]
        least = np.minimum.reduce(images + [mirror - own for own in images])
        found.append(((least >> shifts).astype(np.uint8) & 15).T + 1)
    return np.concatenate(found)


def best(*calls: Callable[[], Any]) -> list[float]:
    """Each round runs every call, so that a slow spell does not fall on one alone."""

    def seconds(call: Callable[[], Any]) -> float:
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    rounds = [[seconds(call) for call in calls] for _ in range(ROUNDS)]
    return [min(own) for own in zip(*rounds, strict=True)]


def main(n: int, command: str) -> None:
    boards = nq.solutions(n)
    peak = 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / boards.nbytes
    assert len(boards) == nq.total(n)
    print(f"solutions({n}): the process peaks at {peak:.2f}× the array (target 1.3×)")
    boards = boards[np.random.default_rng(0).integers(len(boards), size=1_000_000)]

    listing = [command, "list", str(n), "--format", "columns", "--quiet"]
    run = partial(subprocess.run, listing, stdout=subprocess.DEVNULL, check=True)
    ours, theirs = best(partial(nq.solutions, n), run)
    print(f"solutions({n}): {ours:.2f} s, {ours / theirs:.2f}× the command (target 1×)")

    spoilt = boards.copy()
    spoilt[::2, :2] = spoilt[::2, 1::-1]
    for call, rival, own in [
        (nq.is_solution, numpy_is_solution, spoilt),
        (nq.canonical, numpy_canonical, boards),
    ]:
        assert np.array_equal(call(own), rival(own))
        ours, alone, theirs = best(
            partial(call, own), partial(call, own, threads=1), partial(rival, own)
        )
        print(
            f"{call.__name__}: {1000 * ours:.1f} ms, {theirs / ours:.1f}× NumPy's speed "
            f"(target 20×), and on one thread {theirs / alone:.1f}×"
        )

    for small in (nq.count, nq.solutions, nq.sample, nq.table):
        (hundred,) = best(lambda: [small(8) for _ in range(100)])  # noqa: B023
        print(f"{small.__name__}(8): {10 * hundred:.2f} ms (target 1 ms)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 16, (sys.argv[2:] or ["queens"])[0])
