"""pandas, polars and DuckDB read our Parquet and CSV with the right types, and we read theirs."""

import subprocess

import duckdb
import pandas as pd
import polars as pl
import pytest

FIRST = [1, 5, 8, 6, 3, 7, 2, 4]
COLUMNS = ["id", "split", "n", "solution", "canonical", "from_canonical", "toroidal"]


def queens(*arguments):
    command = ["queens", "--quiet", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def files(tmp_path):
    options = ["--formats", "csv,parquet", "--split", "train=0.8,test=0.2"]
    queens("dataset", 8, "--out", tmp_path, *options)
    return [tmp_path / "n08" / name for name in ("solutions.parquet", "solutions.csv")]


def test_pandas(files):
    parquet, csv = pd.read_parquet(files[0]), pd.read_csv(files[1])
    kinds = [pd.api.types.infer_dtype(parquet[name]) for name in COLUMNS]
    assert kinds[:3] + kinds[5:] == [
        "integer",
        "string",
        "integer",
        "string",
        "boolean",
    ]
    assert parquet.solution[0].dtype == "int32"
    assert list(parquet.solution[0]) == FIRST
    for name in ("solution", "canonical"):
        parquet[name] = parquet[name].map(lambda board: " ".join(map(str, board)))
    pd.testing.assert_frame_equal(parquet, csv, check_dtype=False)


def test_polars(files):
    parquet, csv = pl.read_parquet(files[0]), pl.read_csv(files[1])
    board, text, flag = pl.List(pl.Int32), pl.String, pl.Boolean
    assert parquet[COLUMNS].dtypes == [
        pl.Int64,
        text,
        pl.Int32,
        board,
        board,
        text,
        flag,
    ]
    assert csv[COLUMNS].dtypes == [pl.Int64, text, pl.Int64, text, text, text, flag]
    assert parquet["solution"][0].to_list() == FIRST
    assert parquet.drop("solution", "canonical").equals(
        csv.drop("solution", "canonical")
    )


def test_duckdb(files):
    parquet, csv = (
        duckdb.sql(f"select {', '.join(COLUMNS)} from '{path}'") for path in files
    )
    assert (
        " ".join(map(str, parquet.types))
        == "BIGINT VARCHAR INTEGER INTEGER[] INTEGER[] VARCHAR BOOLEAN"
    )
    assert (
        " ".join(map(str, csv.types))
        == "BIGINT VARCHAR BIGINT VARCHAR VARCHAR VARCHAR BOOLEAN"
    )
    assert parquet.fetchall()[0][3] == FIRST


@pytest.mark.parametrize(
    "copy",
    [
        lambda old, new: pd.read_parquet(old).to_parquet(new),
        lambda old, new: pd.read_parquet(old).to_csv(new),
        lambda old, new: pd.read_parquet(old).to_json(new, orient="records", indent=1),
        lambda old, new: pd.DataFrame(list(pd.read_parquet(old).solution)).to_csv(new),
        lambda old, new: pl.read_parquet(old).write_parquet(new),
        lambda old, new: pl.read_parquet(old).write_parquet(new, compression="lz4"),
        lambda old, new: duckdb.sql(f"copy (from '{old}') to '{new}' (format parquet)"),
        lambda old, new: duckdb.sql(f"copy (from '{old}') to '{new}' (format csv)"),
    ],
)
def test_we_read_what_they_write(files, tmp_path, copy):
    copy(files[0], tmp_path / "copy")
    found = queens("query", tmp_path / "copy", "--format", "columns")
    assert found == queens("list", 8, "--format", "columns")
