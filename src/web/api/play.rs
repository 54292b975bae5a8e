//! A position, a hint, a puzzle, and the classes of solutions.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::{Answer, Asked, LARGEST_PLAYED, Reply};
use crate::board::{Attack, ChessSquare, Position, Size, Solution, Symmetry};
use crate::error::Error;
use crate::expr::Selection;
use crate::field::{Field, Value};
use crate::plan::Solve;
use crate::runtime::{shuffle, stream};

pub(super) fn position(asked: &Asked) -> Answer {
    let size = asked.parameters.size(LARGEST_PLAYED)?;
    let queens = asked.parameters.queens(size)?;
    let position = Position::from_places(size, queens.iter().map(|queen| queen.place()));
    let is_attacked = |square: &ChessSquare| queens.iter().any(|queen| queen.attacks(*square));
    // A queen attacks the rest of its row, but not its own square.
    let is_lost = |row: &Vec<ChessSquare>| {
        row.iter()
            .all(|square| is_attacked(square) && !queens.contains(square))
    };
    let attacks = position
        .attacks()
        .map(|attack| json!({ "queens": names(attack.queens()), "words": attack.to_string() }));
    Ok(Reply::from(json!({
        "queens": names(queens.iter().copied()),
        "attacked": names(ChessSquare::by_row(size).flatten().filter(is_attacked)),
        "attacks": attacks.collect_vec(),
        "lost_rows": ChessSquare::by_row(size).filter(is_lost).map(|row| row[0].row()).collect_vec(),
        "solution": position.to_solution().as_ref().map(describe),
    })))
}

pub(super) fn class(asked: &Asked) -> Answer {
    let solution = asked.parameters.required("board")?.parse()?;
    Ok(Reply::from(describe(&solution)))
}

/// What a link claims: each class once, and how many of the claims are no solutions.
pub(super) fn classes(asked: &Asked) -> Answer {
    let claims = asked.parameters.all("found").map(str::parse::<Solution>);
    let (solutions, others): (Vec<_>, Vec<_>) = claims.partition_result();
    let classes = solutions.iter().map(Solution::canonical).unique();
    let classes = classes.map(|class| json!(class.columns())).collect_vec();
    Ok(json!({ "classes": classes, "invalid": others.len() }).into())
}

/// A random solution loses its queens in random order, but keeps each without which it would not be the only completion.
pub(super) fn puzzle(asked: &Asked) -> Answer {
    let size = asked.parameters.size(LARGEST_PLAYED)?;
    let seed = asked.parameters.number("seed", 0..=u64::MAX)?;
    let Some(solution) = Solve::new(size).seed(seed).run(&asked.settings)? else {
        return Err(
            Error::Invalid(format!("size {size} has no solution: give another size")).into(),
        );
    };
    let mut givens = solution
        .places()
        .map(|place| ChessSquare::at(size, place))
        .collect_vec();
    let mut candidates = givens.clone();
    shuffle(&mut candidates, stream(seed, 0));
    for candidate in candidates {
        let others = givens
            .iter()
            .copied()
            .filter(|&given| given != candidate)
            .collect_vec();
        let rivals = completing(size, &others)?.block(candidate)?;
        if Solve::new(size)
            .select(&rivals)?
            .run(&asked.settings)?
            .is_none()
        {
            givens = others;
        }
    }
    Ok(json!({ "queens": names(givens) }).into())
}

/// A hint keeps as many of the queens as it can, from the first on.
pub(super) fn hint(asked: &Asked) -> Answer {
    let size = asked.parameters.size(LARGEST_PLAYED)?;
    let queens = asked.parameters.queens(size)?;
    let hint = |action: Option<&str>, square: Option<ChessSquare>, words: String| {
        let square = square.map(|square| square.to_string());
        Ok(Reply::from(
            json!({ "action": action, "square": square, "words": words }),
        ))
    };
    if let Some(attack) = Attack::among(queens.iter().copied()).last() {
        let [_, later] = attack.queens();
        return hint(
            Some("remove"),
            Some(later),
            format!("Remove the queen on {later}: {attack}."),
        );
    }
    if let Some(solution) = completion(size, &queens, asked)? {
        let mut squares = solution.places().map(|place| ChessSquare::at(size, place));
        return match squares.find(|square| !queens.contains(square)) {
            Some(next) => hint(
                Some("place"),
                Some(next),
                format!("A queen on {next} leads to a solution."),
            ),
            None => hint(None, None, "The board is solved.".into()),
        };
    }
    for (kept, &queen) in queens.iter().enumerate().rev() {
        if completion(size, &queens[..kept], asked)?.is_some() {
            let words = match kept {
                0 => format!("Remove the queen on {queen}: no solution has a queen there."),
                _ => format!(
                    "Remove the queen on {queen}: no solution has it together with the queens placed before it."
                ),
            };
            return hint(Some("remove"), Some(queen), words);
        }
    }
    hint(
        None,
        None,
        format!("The {size}×{size} board has no solution."),
    )
}

fn completion(
    size: Size,
    queens: &[ChessSquare],
    asked: &Asked,
) -> Result<Option<Solution>, Error> {
    Solve::new(size)
        .select(&completing(size, queens)?)?
        .run(&asked.settings)
}

fn completing(size: Size, queens: &[ChessSquare]) -> Result<Selection, Error> {
    Ok(Selection::from(&Position::new(
        size,
        queens.iter().copied(),
    )?))
}

fn describe(solution: &Solution) -> Json {
    let fields = Field::all().filter_map(|field| {
        let value = match field.value(solution)? {
            Value::Boolean(flag) => flag.into(),
            Value::Integer(number) => number.into(),
            Value::Board(board) => board.columns().into(),
            Value::Symmetry(symmetry) => symmetry.name().into(),
        };
        Some((field.to_string(), value))
    });
    let labelled = |(symmetry, image): (Symmetry, Solution)| json!({ "symmetry": symmetry.name(), "board": image.columns(), "is_same": image == *solution });
    let images = Symmetry::ALL.map(|symmetry| labelled((symmetry, solution.apply(symmetry))));
    json!({
        "fields": Json::Object(fields.collect()),
        "members": solution.class_members().into_iter().map(labelled).collect_vec(),
        "images": images,
    })
}

fn names(squares: impl IntoIterator<Item = ChessSquare>) -> Json {
    squares
        .into_iter()
        .map(|square| square.to_string())
        .collect()
}
