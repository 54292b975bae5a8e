"""Long calls beside threads, signals and forks."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

import n_queens as nq

LONG_CALLS = [
    "nq.count(26, progress=True)",
    "nq.count_by(24, 'knight_pairs', progress=True)",
    "nq.heatmap(24, progress=True)",
    "nq.solutions(22, where='knight_pairs = 19', limit=10**6, progress=True)",
    "nq.table(22, where='knight_pairs = 19', limit=10**6, progress=True)",
    "nq.sample(24, method='exact', progress=True)",
    "nq.puzzles(20, 2, count=2000, progress=True)",
    "any(len(own) == 0 for own in nq.batches(22, progress=True))",
]


@pytest.mark.parametrize("call", LONG_CALLS)
def test_a_long_call_shows_progress_and_stops_on_ctrl_c(call):
    """Each would take many minutes."""
    program = f"""
import signal, n_queens as nq
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    {call}
except KeyboardInterrupt:
    print(nq.total(8))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as run:
        try:
            first = run.stderr.read(1)
            run.send_signal(signal.SIGINT)
            out, shown = run.communicate(timeout=60)
        finally:
            run.kill()
    assert (first, out, run.returncode) == (b"\r", b"92\n", 0), shown


def test_other_threads_run_during_a_call(capsys):
    counting = threading.Thread(target=nq.count, args=[19], kwargs={"threads": 1})
    counting.start()
    turns = 0
    while counting.is_alive():
        time.sleep(0.001)
        turns += 1
    assert turns > 50
    assert capsys.readouterr() == ("", "")


def threads():
    return len(os.listdir("/proc/self/task"))


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
def test_the_threads_of_batches_end_with_their_loop():
    before, pieces = threads(), nq.batches(20, threads=3)
    next(pieces)
    assert threads() >= before + 3
    del pieces
    deadline = time.monotonic() + 60
    while threads() > before:
        assert time.monotonic() < deadline


def work(seed):
    drawn = nq.sample(14, 20_000, seed=seed)
    first = next(nq.batches(16, rows=2, offset=seed))
    return (
        nq.count(15),
        nq.canonical(drawn).tolist(),
        nq.table(6).to_list(),
        first.tolist(),
    )


BEGUN = []


def go_on(_):
    with pytest.raises(RuntimeError, match="another process"):
        next(BEGUN.pop())
    return nq.total(8)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_workers_after_a_fork_while_a_search_runs():
    expected = [work(seed) for seed in range(4)]
    BEGUN.append(nq.batches(20))
    next(BEGUN[0])
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(work, range(4)).get(120) == expected
        assert pool.map_async(go_on, [0]).get(120) == [92]
    assert len(next(BEGUN.pop())) == 65_536
