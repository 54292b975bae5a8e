"""Python's usual tools read what queens writes. The command must be on the PATH."""

import csv
import json
import subprocess
import sys

import pandas as pd
import pytest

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
def test_frictionless_accepts_a_dataset(tmp_path, options):
    queens("dataset", "1..10", "--out", tmp_path, *options)
    status, report = validate(tmp_path)
    assert (status, report["valid"]) == (0, True), report


def test_frictionless_notices_a_changed_file(dataset):
    path = dataset / "n08/classes.csv"
    path.write_text(path.read_text().replace("true", "True", 1))
    status, report = validate(dataset)
    errors = [error["type"] for task in report["tasks"] for error in task["errors"]]
    assert (status, errors) == (1, ["hash-count"])
