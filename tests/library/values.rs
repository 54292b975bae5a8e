//! Rows, columns, squares and positions, selections made of them, and serde.

use std::fmt::Debug;

use itertools::{Itertools, iproduct};
use queens::{
    ChessSquare, Column, Field, Position, Row, Search, Selection, Size, Solution, Square, Symmetry,
    Value, plain_solutions,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::size;

fn square(row: usize, column: usize) -> Square {
    Square::new(Row::new(row).unwrap(), Column::new(column).unwrap())
}

fn field(name: &str) -> Field {
    name.parse().unwrap()
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, impl ToString>, phrase: &str) {
    let message = result.map_err(|error| error.to_string()).unwrap_err();
    assert!(message.contains(phrase), "{message}");
}

#[track_caller]
fn assert_selects(n: usize, selection: &Selection, is_wanted: impl FnMut(&Solution) -> bool) {
    let search = Search::new(size(n)).select(selection).unwrap();
    let wanted = plain_solutions(size(n)).filter(is_wanted).collect_vec();
    assert_eq!(search.iter().collect_vec(), wanted, "{selection:?}");
}

#[test]
fn rows_and_columns_go_from_1_to_64() {
    assert!(Row::all(size(64)).map(Row::get).eq(1..=64));
    assert!(Column::all(size(3)).map(Column::index).eq(0..3));
    assert_eq!(" 64".parse::<Row>().unwrap(), Row::new(64).unwrap());
    assert_refused(Row::new(0), "row 0 is off every board");
    assert_refused(Column::new(65), "columns go from 1 to 64");
    assert_refused(Column::new(257), "column 257");
    assert_refused("c".parse::<Column>(), "is not a column");
}

#[test]
fn a_square_is_the_same_as_a_value_and_in_either_notation() {
    for named in [1, 8, 64]
        .map(size)
        .into_iter()
        .flat_map(ChessSquare::by_row)
        .flatten()
    {
        let (size, square) = (named.size(), Square::new(named.row(), named.column()));
        assert_eq!(square.on(size).unwrap(), named);
        assert_eq!(square.to_string().parse::<Square>().unwrap(), square);
        for text in [named.to_string(), square.to_string()] {
            assert_eq!(ChessSquare::new(size, text).unwrap(), named);
        }
    }
    assert_refused(square(2, 9).on(size(8)), "2,9 is off the 8×8 board");
    assert_refused("d5".parse::<Square>(), "depends on the board's size");
    assert_refused("0,1".parse::<Square>(), "row 0");
}

#[test]
fn a_position_takes_squares_in_any_order_and_each_once() {
    let position = Position::new(size(4), [square(3, 1), square(1, 4), square(1, 2)]).unwrap();
    assert!(
        position
            .queens()
            .eq([square(1, 2), square(1, 4), square(3, 1)])
    );
    assert!(position.faults().eq([
        "rows 2, 4 are missing their queens",
        "the queens on b4 and d4 share a row"
    ]));
    let board: Solution = "2 4 1 3".parse().unwrap();
    let full = Position::new(size(4), board.queens()).unwrap();
    assert_eq!(full, "2 4 1 3".parse().unwrap());
    assert_eq!(Solution::try_from(&full).unwrap(), board);
    assert_refused(Position::new(size(4), [square(5, 1)]), "off the 4×4 board");
    assert_refused(
        Position::new(size(4), ["b4", "1,2"]),
        "b4 (1,2) is given twice",
    );
}

#[test]
fn squares_and_positions_select_their_queens() {
    let has = |solution: &Solution, square: Square| {
        usize::from(solution.columns()[square.row().index()]) == square.column().get()
    };
    for (row, column) in iproduct!(1..=7, 1..=7) {
        let (own, other) = (square(row, column), square(2, 5));
        let placed = Selection::new().queen(own).unwrap();
        assert_selects(7, &placed, |solution| has(solution, own));
        let blocked = Selection::new().block(own.on(size(7)).unwrap()).unwrap();
        assert_selects(7, &blocked, |solution| !has(solution, own));
        let position = Position::new(size(7), [own, other].into_iter().dedup()).unwrap();
        assert_selects(7, &Selection::from(&position), |solution| {
            has(solution, own) && has(solution, other)
        });
    }
    let of_seven = Selection::from(&Position::new(size(7), ["a7"]).unwrap());
    assert_refused(Search::new(size(8)).select(&of_seven), "size 7, not 8");
}

#[test]
fn a_field_selects_by_a_value_of_its_type() {
    let fields = Field::all().chain([field("q3")]);
    for (field, board) in iproduct!(fields, plain_solutions(size(8)).step_by(23).collect_vec()) {
        if let Some(value) = field.value(&board) {
            let selection = Selection::new().equal(field, value.clone()).unwrap();
            assert_selects(8, &selection, |own| field.value(own).unwrap() == value);
        }
    }
    let middle = Selection::new().within(field("q2"), 3..=5).unwrap();
    assert_selects(8, &middle, |own| (3..=5).contains(&own.columns()[1]));
    let second = Selection::new().equal(field("q1"), Column::new(2).unwrap());
    assert_selects(8, &second.unwrap(), |own| own.columns()[0] == 2);
    assert_refused(
        Selection::new().equal(field("from_canonical"), 1),
        "is a number",
    );
    assert_refused(
        Selection::new().within(field("solution"), 0..=1),
        "where a number is needed",
    );
}

#[test]
fn a_row_selects_by_any_set_of_columns() {
    for (row, columns) in iproduct!(
        Row::all(size(5)),
        Column::all(size(6)).powerset().collect_vec()
    ) {
        let selection = Selection::new().queen_in(row, columns.clone());
        assert_selects(5, &selection, |own| {
            columns.contains(&own.column_of(row).unwrap())
        });
    }
    let anywhere = Selection::new().queen_in(Row::new(1).unwrap(), Column::all(size(64)));
    assert_selects(6, &anywhere, |_| true);
}

#[track_caller]
fn assert_json<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
}

#[test]
fn values_are_written_and_read_by_serde() {
    let board: Solution = "2 4 1 3".parse().unwrap();
    assert_json(size(64), "64");
    assert_json(square(1, 2), r#"{"row":1,"column":2}"#);
    assert_json(board, "[2,4,1,3]");
    assert_json(
        Position::new(size(4), ["a1", "c4"]).unwrap(),
        r#"{"size":4,"queens":[{"row":1,"column":3},{"row":4,"column":1}]}"#,
    );
    for symmetry in Symmetry::ALL {
        assert_json(symmetry, &format!("\"{}\"", symmetry.name()));
    }
    assert_json(Value::from(true), r#"{"boolean":true}"#);
    assert_json(Value::from(4), r#"{"integer":4}"#);
    assert_json(Value::from(board), r#"{"board":[2,4,1,3]}"#);
    assert_json(
        Value::from(Symmetry::Rotate90),
        r#"{"symmetry":"rotate90"}"#,
    );
}

#[test]
fn serde_reads_no_value_that_a_constructor_refuses() {
    use serde_json::from_str;
    assert_refused(from_str::<Size>("65"), "not a size");
    assert_refused(from_str::<Row>("0"), "rows go from 1 to 64");
    assert_refused(from_str::<Square>(r#"{"row":1,"column":65}"#), "column 65");
    assert_refused(
        from_str::<Solution>("[1,3,2,4]"),
        "a4 and d1 share a diagonal",
    );
    assert_refused(from_str::<Solution>("[1,3,0,2]"), "count columns from 1");
    assert_refused(from_str::<Solution>("[]"), "0 rows");
    assert_refused(from_str::<Symmetry>("\"turn\""), "rotate90");
    let position = |queens| from_str::<Position>(&format!(r#"{{"size":4,"queens":[{queens}]}}"#));
    assert_refused(position(r#"{"row":5,"column":1}"#), "off the 4×4 board");
    assert_refused(
        position(r#"{"row":1,"column":1},{"row":1,"column":1}"#),
        "given twice",
    );
}
