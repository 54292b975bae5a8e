"""Other libraries take our tables with the right types, and we take theirs."""

from decimal import Decimal

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import n_queens as nq

FIELDS = ["id", "solution", "from_canonical", "toroidal", "knight_pairs"]


@pytest.fixture(scope="module")
def boards():
    """Several batches long."""
    return nq.table(13, FIELDS)


def test_pyarrow(boards):
    table = pa.table(boards)
    table.validate(full=True)
    types = table.schema.types
    assert types[1].value_type == pa.int32()
    assert types[:1] + types[2:] == [pa.int64(), pa.string(), pa.bool_(), pa.int32()]
    assert table.to_pylist() == boards.to_list()
    addresses = [pa.table(boards)["id"].chunk(0).buffers()[1].address for _ in range(2)]
    assert addresses[0] == addresses[1]


def test_polars(boards):
    frame = pl.DataFrame(boards)
    assert frame.dtypes == [
        pl.Int64,
        pl.List(pl.Int32),
        pl.String,
        pl.Boolean,
        pl.Int32,
    ]
    assert frame["solution"].to_list() == nq.solutions(13).tolist()


def test_pandas(boards):
    frame = pd.DataFrame.from_arrow(boards)
    assert [*map(str, frame.dtypes)] == ["int64", "object", "str", "bool", "int32"]
    assert frame.toroidal.sum() == nq.total(13, where="toroidal")
    assert frame.solution.iloc[-1].tolist() == nq.solutions(13)[-1].tolist()


def test_duckdb(boards):
    types = [*map(str, duckdb.sql("from boards").types)]
    assert types == ["BIGINT", "INTEGER[]", "VARCHAR", "BOOLEAN", "INTEGER"]
    counts = duckdb.sql(
        "select knight_pairs, count(*) from boards group by 1 order by 1"
    )
    expected = nq.count_by(13, "knight_pairs", classes=False)  # noqa: F841
    assert counts.fetchall() == duckdb.sql("from expected").fetchall()


def test_columns_and_rows_with_numpy_alone(boards):
    kept = boards[boards["toroidal"]]
    assert kept["solution"].tolist() == nq.solutions(13, where="toroidal").tolist()
    assert kept["from_canonical"][0] == "identity"
    assert (
        "id" in kept and nq.is_solution(kept[~kept["toroidal"]]["solution"]).size == 0
    )
    ragged = nq.puzzles(from_=[[1, 0, 0, 0], [2, 0, 0, 0]])["solution"]
    assert ragged.tolist() == [None, [2, 4, 1, 3]]


def test_a_count_past_64_bits_stays_exact():
    wide = pa.table({"total": pa.array([Decimal(2**70 + 1)], pa.decimal128(38, 0))})
    assert nq.Table(wide)["total"].tolist() == [2**70 + 1]


@pytest.mark.parametrize("convert", [pa.table, pl.DataFrame, pd.DataFrame.from_arrow])
def test_their_tables_are_scored_and_tagged(convert):
    puzzles = nq.puzzles(9, 3, count=50, split={"train": 0.5, "test": 0.5})
    tested = puzzles[puzzles["split"] == "test"]
    assert nq.score(convert(tested), tested["solution"]).right == len(tested) < 50
    theirs = convert(tested)
    assert nq.score(theirs["puzzle"], theirs["solution"]).right == len(tested)
    assert nq.is_solution(theirs["solution"]).tolist() == [True] * len(tested)
    assert nq.Table(theirs)["solution"].shape == (len(tested), 9)
    both = pa.table(tested).append_column("prediction", pa.table(tested)["solution"])
    assert nq.score(convert(nq.Table(both))).right == len(tested)
    tagged = nq.tag(convert(nq.table(8, ["solution", "q1 + 1"])), "orbit_size")
    assert (len(tagged), tagged.columns) == (92, ["orbit_size", "q1 + 1"])
