//! Boards that are drawn on one line: FEN, and strings like `.Q..`.

use itertools::Itertools;

use crate::board::MAX_SIZE;
use crate::error::quoted;
use crate::read::found::{Found, Row, Setting, Shape, TELLING};
use crate::read::options::InputFormat;

const QUEENS: &str = "Qq♛♕Xx1*#";
const EMPTY: &str = ".·+-_0Oo□";

pub(super) fn fens(line: &str) -> Vec<Found> {
    let words = line
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '/')
        .filter(|word| !word.is_empty());
    let is_fen = |(word, next): &(&str, &str)| {
        let usual = word
            .chars()
            .filter(|c| "0123456789Qq/".contains(*c))
            .count();
        let has_turn = ["w", "b"].contains(&&*next.to_ascii_lowercase());
        let has_ranks = word.matches('/').count() >= 2 && (has_turn || word.contains(['Q', 'q']));
        has_ranks && 4 * usual >= 3 * word.len() || has_turn && word.eq_ignore_ascii_case("Q")
    };
    let fens = words.chain([""]).tuple_windows().filter(is_fen);
    fens.map(|(word, _)| Found::certain(InputFormat::Fen, fen(word)))
        .collect()
}

fn fen(placement: &str) -> Shape {
    let rank = |text: &str| {
        let mut squares = Vec::new();
        for (is_number, run) in &text.chars().chunk_by(char::is_ascii_digit) {
            let run: String = run.collect();
            match is_number {
                true => squares.resize(
                    squares.len() + run.parse().unwrap_or(usize::MAX).min(2 * MAX_SIZE),
                    false,
                ),
                false if run.chars().all(|piece| "Qq".contains(piece)) => {
                    squares.extend(run.chars().map(|_| true))
                }
                false => return Err(format!("{} is not a queen", quoted(&run))),
            }
            squares.truncate(2 * MAX_SIZE);
        }
        Ok(Row::from_iter(squares))
    };
    match placement
        .split('/')
        .map(rank)
        .collect::<Result<Vec<_>, _>>()
    {
        Ok(ranks) => Shape::drawn(&ranks),
        Err(reason) => Shape::Damaged(reason, 0),
    }
}

/// Squares with no gap between them. The queen is the first of `QUEENS` that it has, and any other is empty.
pub(in crate::read) fn row(word: &str) -> Option<Row> {
    let is_symbol = |c: char| QUEENS.contains(c) || EMPTY.contains(c);
    if word.is_empty() || !word.chars().all(is_symbol) || word.chars().unique().count() > 2 {
        return None;
    }
    let queen = QUEENS.chars().find(|&queen| word.contains(queen));
    Some(word.chars().map(|symbol| Some(symbol) == queen).collect())
}

pub(super) fn rows(line: &str) -> Vec<Found> {
    // Python may give each square as a string.
    if line.contains("', '")
        && line
            .split('\'')
            .skip(1)
            .step_by(2)
            .all(|square| square.chars().count() == 1)
    {
        return rows(&line.replace("', '", "").replace('\'', " "));
    }
    let words = line.split(|c: char| c.is_whitespace() || ",;/|\"'[](){}:".contains(c));
    let rows = words
        .filter(|word| word.len() >= TELLING)
        .filter_map(row)
        .collect_vec();
    if rows.len() < TELLING - 1 || rows.iter().all(|row| row.queens == 0) {
        return Vec::new();
    }
    let found = |rows: &[Row]| Found {
        format: InputFormat::Rows,
        shape: Shape::drawn(rows),
        setting: Setting::Bare,
    };
    rows.chunks(rows[0].width.max(rows[1].width))
        .map(found)
        .collect()
}
