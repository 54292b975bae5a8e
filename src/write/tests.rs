//! The tuned writers at every size, against slow and obvious ones.

use itertools::{Itertools, iproduct};

use super::computed::Computed;
use super::grid::Grids;
use super::notation::Notation;
use super::record::{Records, csv_text};
use crate::board::tests::a_solution_of_every_size;
use crate::board::{ChessSquare, Solution, Symmetry};
use crate::expr::Property;
use crate::field::{Boards, Field, Value};
use crate::plan::Batch;
use crate::simd::Backend;

const IDS: [u64; 8] = [1, 9, 10, 99_999, 100_000, 1 << 32, 1 << 53, u64::MAX];
const CLASS_IDS: [u64; 8] = [u64::MAX, 7, 6, 5, 4, 3, 2, 1];

fn images_of_every_size() -> impl Iterator<Item = [Solution; 8]> {
    a_solution_of_every_size(5)
        .map(|solution| Symmetry::ALL.map(|symmetry| solution.apply(symmetry)))
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

/// A value as JSON, which can also hold a board that counts from 0.
fn expected(field: Field, solution: &Solution, row: usize, zero_based: bool) -> serde_json::Value {
    let base = u8::from(zero_based);
    match field.value(solution) {
        None => if field == Field::ID {
            IDS[row]
        } else {
            CLASS_IDS[row]
        }
        .into(),
        Some(Value::Boolean(flag)) => flag.into(),
        Some(Value::Integer(column)) if field.row().is_some() => (column - i64::from(base)).into(),
        Some(Value::Integer(number)) => number.into(),
        Some(Value::Symmetry(symmetry)) => symmetry.name().into(),
        Some(Value::Board(board)) => board.columns().iter().map(|column| column - base).collect(),
    }
}

#[test]
fn records_equal_those_of_the_csv_and_json_crates() {
    let mut random = fastrand::Rng::with_seed(6);
    for (solutions, zero_based) in iproduct!(images_of_every_size(), [false, true]) {
        let size = solutions[0].size();
        let mut fields = Field::all().collect_vec();
        random.shuffle(&mut fields);
        let columns = fields[..random.usize(1..=fields.len())]
            .iter()
            .flat_map(|field| field.columns(size).unwrap())
            .collect_vec();
        let properties = columns.iter().copied().map(Property::from).collect_vec();
        let computed = columns.iter().copied().map(Computed::Field).collect_vec();
        let batch = Batch {
            boards: Boards::new(&solutions),
            ids: &IDS,
            class_ids: &CLASS_IDS,
            cells: None,
            backend: Backend::widest(),
        };
        let rendered = |is_json| {
            text(
                Records::new(&properties, &computed, size, zero_based, is_json)
                    .render(&batch)
                    .unwrap(),
            )
        };
        let values = |row: usize| {
            columns.iter().map(move |&field| {
                (
                    field.to_string(),
                    expected(field, &solutions[row], row, zero_based),
                )
            })
        };

        let cell = |(_, value): (String, serde_json::Value)| match value {
            serde_json::Value::Array(columns) => columns.iter().join(" "),
            serde_json::Value::String(name) => name,
            other => other.to_string(),
        };
        let csv = csv_text((0..8).map(|row| values(row).map(cell).collect()));
        assert_eq!(rendered(false), text(csv));

        let json = (0..8)
            .map(|row| format!("{}\n", values(row).collect::<serde_json::Value>()))
            .join("");
        assert_eq!(rendered(true), json);
    }
}

#[test]
fn notations_name_each_queen() {
    for solutions in images_of_every_size() {
        let size = solutions[0].size();
        let lines = |word: &dyn Fn(ChessSquare) -> String, between, end| {
            let queen = |(row, &column): (usize, &u8)| {
                word(ChessSquare::new(size, format!("{row},{column}")).unwrap())
            };
            solutions
                .iter()
                .map(|solution| (1..).zip(solution.columns()).map(queen).join(between) + end)
                .join("")
        };
        assert_eq!(
            text(Notation::algebraic(size).render(&solutions)),
            lines(&|square| square.to_string(), " ", "\n")
        );
        let rank = |queen: ChessSquare| {
            [queen.column().get() - 1, size.get() - queen.column().get()]
                .map(|run| run.to_string())
                .map(|run| run.trim_start_matches('0').to_owned())
                .join("Q")
        };
        assert_eq!(
            text(Notation::fen(size).render(&solutions)),
            lines(&rank, "/", " w - - 0 1\n")
        );
    }
}

#[test]
fn grids_stand_side_by_side() {
    for (solutions, across) in iproduct!(images_of_every_size(), [1, 3]) {
        let (boards, n) = (&solutions[..across], solutions[0].size().get());
        let squares = |column: u8| {
            (1..=n as u8)
                .map(|at| if at == column { "X" } else { "+" })
                .join(" ")
        };
        let line = |row: usize| {
            boards
                .iter()
                .map(|board| squares(board.columns()[row]))
                .join("   ")
                + "\n"
        };
        let mut drawn = b"before\n".to_vec();
        Grids::new(boards[0].size()).draw(boards.iter().map(Solution::columns), &mut drawn);
        assert_eq!(
            text(drawn),
            format!("before\n{}", (0..n).map(line).join(""))
        );
    }
}
