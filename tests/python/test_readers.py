"""Python's usual tools read what queens writes. The command must be on the PATH."""

import csv
import json
import re
import shutil
import subprocess
import sys
from importlib import resources
from pathlib import Path

import jsonschema
import numpy as np
import pandas as pd
import pytest

REPOSITORY = Path(__file__).parents[2]
HALVES = "train=0.5,test=0.5"
INTEGERS = {
    "id",
    "class_id",
    "n",
    "orbit_size",
    "center_queens",
    "long_diagonal_queens",
    "knight_pairs",
}
TEXTS = {"solution", "canonical", "from_canonical"}


def queens(*arguments):
    subprocess.run(["queens", "--quiet", *map(str, arguments)], check=True)


def validate(folder):
    command = ["-m", "frictionless", "validate", "--json", "datapackage.json"]
    done = subprocess.run(
        [sys.executable, *command], cwd=folder, capture_output=True, check=False
    )
    return done.returncode, json.loads(done.stdout)


def assert_valid_package(folder):
    """By the standard's own profiles, as its makers ship them, and by Frictionless."""
    package = json.loads((folder / "datapackage.json").read_text())
    for version in ["1.0", "2.0"]:
        profile = resources.files("dplib") / "profiles" / version / "datapackage.json"
        validator = jsonschema.Draft7Validator(json.loads(profile.read_text()))
        errors = [(e.json_path, e.message) for e in validator.iter_errors(package)]
        assert errors == [], version
    status, report = validate(folder)
    assert (status, report["valid"]) == (0, True), report


@pytest.fixture
def dataset(tmp_path):
    queens("dataset", "1..10", "--out", tmp_path)
    return tmp_path


def assert_types(frame):
    for name, column in frame.items():
        kind = (
            "integer" if name in INTEGERS else "string" if name in TEXTS else "boolean"
        )
        assert pd.api.types.infer_dtype(column) == kind, name


def test_the_csv_module_reads_a_dataset(dataset):
    with open(dataset / "n08/solutions.csv", newline="") as file:
        rows = list(csv.DictReader(file, strict=True))
    assert [int(row["id"]) for row in rows] == list(range(1, 93))
    assert list(map(int, rows[0]["solution"].split())) == [1, 5, 8, 6, 3, 7, 2, 4]
    assert {row["central_symmetry"] for row in rows} == {"true", "false"}


def test_pandas_reads_a_dataset_with_the_right_types(dataset):
    solutions = pd.read_csv(dataset / "n08/solutions.csv")
    classes = pd.read_csv(dataset / "n08/classes.csv")
    assert_types(solutions)
    assert_types(classes)
    assert not [name for name in solutions if hasattr(pd.DataFrame, name)]
    assert list(solutions.groupby("class_id").size()) == list(classes.orbit_size)

    summary = pd.read_csv(dataset / "summary.csv", index_col="n")
    assert set(summary.dtypes.astype(str)) == {"int64"}
    assert summary.empty_center_4x4[8] == solutions.empty_center_4x4.sum() == 4


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz", "a.csv.zst", "a.jsonl"])
def test_pandas_reads_a_listing_with_the_right_types(tmp_path, name):
    queens("list", 10, "-o", tmp_path / name)
    if name.endswith("jsonl"):
        frame = pd.read_json(tmp_path / name, lines=True)
        assert frame.pop("solution")[0] == frame.pop("canonical")[0]
    else:
        frame = pd.read_csv(tmp_path / name)
    assert len(frame) == 724
    assert_types(frame)


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--fundamental"],
        ["--formats", "grid"],
        ["--fields", "q,solution"],
        ["--formats", "csv,parquet", "--split", "train=0.8,test=0.2"],
        ["--where", "not corner_queen and q1 < 3"],
        ["--block", "1,1", "--fields", "class_id,toroidal"],
    ],
)
def test_a_dataset_is_a_valid_data_package(tmp_path, options):
    queens("dataset", "1..10", "--out", tmp_path, *options)
    assert_valid_package(tmp_path)


def test_so_is_the_committed_one():
    assert_valid_package(REPOSITORY / "data")


@pytest.mark.parametrize(
    ("version", "options"),
    [
        (1, "--fields solution,toroidal"),
        (2, "--where q1<4 --formats csv --fields toroidal"),
        (3, f"--where q1=2 --split {HALVES} --formats csv,parquet --fields canonical"),
    ],
)
def test_so_is_an_older_one_that_takes_another_size(tmp_path, version, options):
    fixture = REPOSITORY / f"tests/fixtures/datasets/version-{version}"
    shutil.copytree(fixture, tmp_path, dirs_exist_ok=True)
    queens("dataset", 7, "--out", tmp_path, *options.split())
    assert_valid_package(tmp_path)


@pytest.mark.parametrize("name", ["classes.csv", "classes.txt", "classes.parquet"])
def test_frictionless_notices_a_changed_file(tmp_path, name):
    queens("dataset", 8, "--out", tmp_path, "--formats", "csv,grid,parquet")
    path = tmp_path / "n08" / name
    path.write_bytes(path.read_bytes().replace(b"1", b"0", 1))
    status, report = validate(tmp_path)
    errors = [error["type"] for task in report["tasks"] for error in task["errors"]]
    assert (status, errors) == (1, ["hash-count"])


def test_the_manual_joins_each_solution_to_its_own_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    queens("dataset", "4..12", "--formats", "csv")
    page, names = (REPOSITORY / "docs/datasets.md").read_text(), {}
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(code, names)  # noqa: S102
    solutions, classes = names["solutions"], names["classes"]
    joined = names["joined"]
    assert len(joined) == len(solutions) == 18_104
    assert (joined.canonical == joined.canonical_of_class).all()
    assert len(solutions.merge(classes, on="class_id")) == 30_088


@pytest.mark.parametrize("command", ["list", "sample"])
def test_numpy_reads_an_array(tmp_path, command):
    options = ["--count", 352] if command == "sample" else []
    for name in ["a.npy", "a.columns"]:
        queens(command, 9, *options, "-o", tmp_path / name)
    array = np.load(tmp_path / "a.npy", mmap_mode="r")
    assert (array.dtype, array.shape) == (np.uint8, (352, 9))
    assert (array == np.loadtxt(tmp_path / "a.columns")).all()


def test_numpy_reads_an_empty_array(tmp_path):
    queens("list", 3, "-o", tmp_path / "a.npy")
    assert np.load(tmp_path / "a.npy").shape == (0, 3)


def test_pandas_reads_the_same_puzzles_in_every_format(tmp_path):
    options = ["--givens", 2, "--count", 50, "--all-solutions", "--zero-based"]
    for name in ["a.csv", "a.jsonl", "a.parquet"]:
        queens("puzzles", 8, *options, "--split", HALVES, "-o", tmp_path / name)
    text = pd.read_csv(tmp_path / "a.csv")

    def spelt(board):
        return " ".join(map(str, board))

    for frame in [
        pd.read_json(tmp_path / "a.jsonl", lines=True),
        pd.read_parquet(tmp_path / "a.parquet"),
    ]:
        frame["puzzle"] = frame.puzzle.map(spelt)
        frame["solution"] = frame.solution.map(spelt)
        frame["solutions"] = frame.solutions.map(lambda own: ";".join(map(spelt, own)))
        assert frame.to_dict() == text.to_dict()
