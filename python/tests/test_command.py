"""Each call gives what the command gives, and the wheel's command is the real one."""

import dataclasses
import json
import os
import pickle
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

import n_queens as nq

SELECTIONS = [
    ({}, []),
    (
        {"where": ["gap > 1", "q1 < q3"], "define": {"gap": "abs(q1 - q2)"}},
        ["--define", "gap=abs(q1 - q2)", "--where", "gap > 1", "--where", "q1 < q3"],
    ),
    (
        {"queens": ["d5"], "blocks": [(1, 2), "a1"]},
        ["--queen", "d5", "--block", "1,2", "--block", "a1"],
    ),
]
SPLIT = {"train": 0.7, "test": 0.3}
selections = pytest.mark.parametrize(("keywords", "options"), SELECTIONS)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def boards(text):
    return [[int(own) for own in line.split()] for line in text.splitlines()]


@selections
def test_counts(queens, keywords, options):
    def counted(*more):
        return json.loads(queens(*more, 11, *options, "--format", "json"))

    counts = nq.count(11, **keywords)
    assert [{"n": 11, **dataclasses.asdict(counts)}] == counted("count")
    assert type(counts.total) is int
    assert nq.total(11, **keywords) == counts.total
    for by in [["knight_pairs"], ["q1 < q2", "from_canonical"]]:
        rows = nq.count_by(11, by, **keywords).to_list()
        expected = counted("count", "--by", ",".join(by))
        assert [{"n": 11, **own} for own in rows] == expected
    squares = [own["solutions"] for own in counted("heatmap")]
    assert nq.heatmap(11, **keywords).ravel().tolist() == squares


@selections
@pytest.mark.parametrize(
    ("more", "flags"),
    [
        ({}, []),
        ({"fundamental": True, "zero_based": True}, ["--fundamental", "--zero-based"]),
        ({"offset": 7, "limit": 50}, ["--offset", 7, "--limit", 50]),
    ],
)
def test_listings(queens, keywords, options, more, flags):
    array = nq.solutions(11, **keywords, **more)
    listed = ["list", 11, *options, *flags, "--format"]
    assert array.tolist() == boards(queens(*listed, "columns"))
    assert array.dtype == np.uint8 and array.flags.writeable
    pieces = list(nq.batches(11, rows=25, **keywords, **more))
    assert {len(own) for own in pieces[:-1]} <= {25} and len(pieces[-1])
    assert np.array_equal(np.concatenate(pieces), array)
    assert nq.table(11, **keywords, **more).to_list() == records(
        queens(*listed, "jsonl")
    )
    table = nq.table(11, ["id", "q", "q1 * 3"], split=SPLIT, seed=2, **keywords, **more)
    fields = ["--fields", "id,q,q1 * 3", "--split", "train=0.7,test=0.3", "--seed", 2]
    assert table.to_list() == records(queens(*listed, "jsonl", *fields))


@selections
@pytest.mark.parametrize(("n", "method"), [(12, "auto"), (30, "walk")])
def test_draws(queens, keywords, options, n, method):
    flags = ["--seed", 5, "--format", "columns", *options]
    drawn = nq.sample(n, 40, seed=5, method=method, distinct=True, **keywords)
    sample = ["sample", n, "--count", 40, "--distinct", "--method", method]
    assert drawn.tolist() == boards(queens(*sample, *flags))
    solved = nq.solve(n, seed=5, **keywords)
    assert [solved.tolist()] == boards(queens("solve", n, *flags))


@selections
def test_puzzles_and_scores(queens, keywords, options):
    puzzles = nq.puzzles(
        11, (3, 5), count=60, seed=3, split=SPLIT, all_solutions=True, **keywords
    )
    flags = ["--givens", "3..5", "--count", 60, "--seed", 3, "--all-solutions"]
    queens(
        "puzzles",
        11,
        *flags,
        *options,
        "--split",
        "train=0.7,test=0.3",
        "-o",
        "p.jsonl",
    )
    assert puzzles.to_list() == records(Path("p.jsonl").read_text())

    answers = puzzles["solution"].tolist()
    answers[::3] = ["I do not know"] * 20
    Path("a.json").write_text(json.dumps(answers))
    printed = queens(
        "score", "p.jsonl", "a.json", "--format", "json", "--details", "d.jsonl"
    )
    for scores in [nq.score(puzzles, answers), nq.score("p.jsonl", Path("a.json"))]:
        figures = {
            **vars(scores),
            "by_givens": {str(key): vars(own) for key, own in scores.by_givens.items()},
        }
        assert figures.pop("details").to_list() == records(Path("d.jsonl").read_text())
        assert figures == json.loads(printed)
        assert scores.right == 40


@selections
def test_files(queens, keywords, options):
    queens("list", 11, "-o", "a.grid.gz")
    query = ["query", "a.grid.gz", *options, "--format"]
    assert nq.read("a.grid.gz", **keywords).tolist() == boards(
        queens(*query, "columns")
    )
    for source in ["a.grid.gz", nq.solutions(11)]:
        assert nq.tag(source, **keywords).to_list() == records(queens(*query, "jsonl"))


def test_an_instance():
    Path("i.param").write_text("letting n = 8 letting init = [[0, 0]]")
    assert nq.total(8, instance=Path("i.param")) == 4


def test_what_is_empty_keeps_its_shape_and_columns():
    assert nq.solutions(3).shape == (0, 3)
    assert nq.sample(8, 0).shape == (0, 8)
    assert list(nq.batches(3)) == []
    assert nq.is_solution(nq.solutions(3)).shape == (0,)
    for table in [nq.table(3), nq.tag(nq.solutions(3))]:
        assert (len(table), table.columns) == (0, nq.table(4).columns)
        assert len(table["solution"]) == len(table["orbit_size"]) == 0


def test_the_walk_and_an_empty_part_are_warned_of():
    with pytest.warns(UserWarning, match="approximate"):
        nq.sample(30)
    with pytest.warns(UserWarning, match="the part test is empty"):
        nq.puzzles(6, 3, unique=True, split="train=0.8,test=0.2")


def test_results_pickle():
    puzzles = nq.puzzles(6, 1, all_solutions=True)
    scores = nq.score(puzzles, puzzles["solution"])
    for result in [nq.count(8), nq.Board([2, 0, 1, 3]), scores]:
        assert pickle.loads(pickle.dumps(result)) == result
    for table in [puzzles, nq.count_by(6, "solution"), nq.table(3), scores.details]:
        again = pickle.loads(pickle.dumps(table))
        assert (again.columns, again.to_list()) == (table.columns, table.to_list())


def test_the_first_pickles_still_open():
    stored = Path(__file__).parents[2] / "tests/fixtures/pickles/version-1.pickle"
    counts, board, table, scores = pickle.loads(stored.read_bytes())
    assert (counts, board) == (nq.count(8), nq.Board([2, 4, 1, 3]))
    assert table["solution"].tolist() == nq.solutions(4).tolist()
    assert (scores.by_givens[1].right, len(scores.details)) == (1, 1)


def test_the_command_has_its_statuses_and_names_itself_in_a_cluster_script(queens):
    for arguments, status in [("solve 3", 1), ("count 99", 2), ("--version", 0)]:
        done = subprocess.run(
            ["queens", *arguments.split()], capture_output=True, check=False
        )
        assert done.returncode == status and b"Traceback" not in done.stderr
    assert shutil.which("queens") in queens("slurm", "--shards", 2, "--", "count", 12)


def test_the_command_cleans_up_and_dies_by_ctrl_c():
    # A handler here gives the child the usual one, even where Ctrl-C was ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    command = ["queens", "list", "20", "-o", "a.csv.zst"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as run:
        while not os.listdir() and run.poll() is None:
            time.sleep(0.01)
        run.send_signal(signal.SIGINT)
        assert (run.wait(60), run.stderr.read(), os.listdir()) == (-2, b"", [])
