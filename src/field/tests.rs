//! Each field against its definition, worked out from the queens' coordinates.

use itertools::Itertools;

use super::{Field, FieldType, Value};
use crate::board::tests::a_solution_of_every_size;
use crate::board::{Size, Solution, Symmetry};

fn boards() -> impl Iterator<Item = Solution> {
    (1..=11)
        .flat_map(|n| crate::solutions(Size::new(n).unwrap()))
        .chain(a_solution_of_every_size(7))
        .chain(
            [61, 7]
                .map(|n| Solution::new(&(0..n).map(|row| row * 2 % n + 1).collect_vec()).unwrap()),
        )
}

fn by_definition(name: &str, board: &Solution) -> Option<Value> {
    let n = board.size().get() as i32;
    let queens = (1..)
        .zip(board.columns().iter().map(|&column| i32::from(column)))
        .collect_vec();
    let count = |holds: &dyn Fn(i32, i32) -> bool| {
        queens
            .iter()
            .filter(|&&(row, column)| holds(row, column))
            .count() as i64
    };
    // In half squares, a square overlaps the block if their centres are less than k + 1 apart.
    let central = |k: i32| {
        count(&|row, column| (2 * row - n - 1).abs() <= k && (2 * column - n - 1).abs() <= k)
    };
    let offsets = || {
        queens
            .iter()
            .array_combinations()
            .map(|[a, b]| (b.0 - a.0, b.1 - a.1))
    };
    let knights = || {
        offsets()
            .filter(|(down, across)| (down * across).abs() == 2)
            .count() as i64
    };
    let in_line =
        |[a, b, c]: [&(i32, i32); 3]| (b.0 - a.0) * (c.1 - a.1) == (b.1 - a.1) * (c.0 - a.0);
    let images = Symmetry::ALL.map(|symmetry| board.apply(symmetry));
    let canonical = images.into_iter().min().unwrap();
    Some(match name {
        "n" => Value::Integer(n as i64),
        "solution" => Value::Board(*board),
        "canonical" => Value::Board(canonical),
        "from_canonical" => Value::Symmetry(
            Symmetry::ALL
                .into_iter()
                .find(|&symmetry| canonical.apply(symmetry) == *board)?,
        ),
        "orbit_size" => Value::Integer(images.iter().unique().count() as i64),
        "central_symmetry" => Value::Boolean(board.apply(Symmetry::Rotate180) == *board),
        "quarter_turn_symmetry" => Value::Boolean(board.apply(Symmetry::Rotate90) == *board),
        "empty_center_4x4" => Value::Boolean(central(4) == 0),
        "is_canonical" => Value::Boolean(canonical == *board),
        "center_queens" => Value::Integer(central(2)),
        "corner_queen" => Value::Boolean(
            count(&|row, column| [1, n].contains(&row) && [1, n].contains(&column)) > 0,
        ),
        "long_diagonal_queens" => {
            Value::Integer(count(&|row, column| row == column || row + column == n + 1))
        }
        "knight_pairs" => Value::Integer(knights()),
        "superqueens" => Value::Boolean(knights() == 0),
        "toroidal" => Value::Boolean(
            offsets().all(|(down, across)| (down + across) % n != 0 && (down - across) % n != 0),
        ),
        "no_three_in_line" => Value::Boolean(!queens.iter().array_combinations().any(in_line)),
        "q" | "id" | "class_id" => return None,
        _ => panic!("{name} needs a definition here"),
    })
}

#[test]
fn every_field_follows_its_definition() {
    for board in boards() {
        for field in Field::all() {
            assert_eq!(
                field.value(&board),
                by_definition(&field.to_string(), &board),
                "{field} of {board}"
            );
        }
    }
}

#[test]
fn a_field_is_marked_as_shared_exactly_if_no_symmetry_changes_it() {
    let boards = boards().collect_vec();
    for field in Field::all()
        .chain([Field::named("q1")])
        .filter(|field| field.value(&boards[0]).is_some())
    {
        let is_kept = |board: &Solution| {
            Symmetry::ALL
                .iter()
                .map(|&symmetry| field.value(&board.apply(symmetry)))
                .all_equal()
        };
        assert_eq!(
            boards.iter().all(is_kept),
            field.is_shared_by_class(),
            "{field}"
        );
    }
}

/// A dataset's summary is worked out from the classes, and relies on this.
#[test]
fn is_canonical_is_the_only_flag_that_a_class_does_not_share() {
    let unshared = Field::all()
        .filter(|field| field.field_type() == FieldType::Boolean && !field.is_shared_by_class());
    assert_eq!(unshared.collect_vec(), [Field::named("is_canonical")]);
}

#[test]
fn names_are_read_in_any_case_and_either_spelling() {
    for (typed, name) in [
        (" Empty_Centre_4X4 ", "empty_center_4x4"),
        ("Q12", "q12"),
        ("q", "q"),
    ] {
        assert_eq!(Field::named(typed).to_string(), name);
    }
    for wrong in ["", "q0", "q65", "qq", "n1", "identity"] {
        assert!(wrong.parse::<Field>().is_err(), "{wrong}");
    }
}
