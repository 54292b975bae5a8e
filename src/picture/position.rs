//! One board, and what is wrong with it.

use itertools::Itertools;

use super::Picture;
use super::board::BoardPainter;
use super::canvas::{Canvas, Type};
use super::theme::{ALARM, INK};
use crate::board::{ChessSquare, Position};

const MOST_FAULTS: usize = 4;

pub(super) fn draw(position: &Position) -> Picture {
    let (size, mut canvas) = (position.size(), Canvas::default());
    let board = BoardPainter::large(size, 22);
    let attacks = position
        .attacks()
        .map(|attack| attack.queens().map(ChessSquare::place));
    let attacks = attacks.collect_vec();

    board.squares(&mut canvas);
    for &place in attacks.iter().flatten().unique() {
        board.shade(&mut canvas, place);
    }
    board.frame(&mut canvas);
    let is_empty = |&row: &usize| position.places().all(|place| place.0 != row);
    let empty_rows = (0..size.get()).filter(is_empty).collect_vec();
    for &row in &empty_rows {
        board.outline_row(&mut canvas, row, ALARM);
    }
    for &ends in &attacks {
        board.join(&mut canvas, ends, ALARM);
    }
    for place in position.places() {
        board.queen(&mut canvas, place, INK);
    }

    let solution = position.to_solution();
    let title = solution.map_or("Not a solution".into(), |solution| solution.to_string());
    let heading = Type::new(if title.len() > 40 { 19.0 } else { 26.0 });
    canvas.above(&title, heading);
    let mut faults = position.faults();
    for mut fault in faults.by_ref().take(MOST_FAULTS) {
        fault[..1].make_ascii_uppercase();
        canvas.below(&format!("{fault}."), Type::new(19.0));
    }
    if let more @ 1.. = faults.count() {
        canvas.below(&format!("And {more} more."), Type::new(19.0));
    }
    if !empty_rows.is_empty() {
        canvas.below("Rows count from the top.", Type::note());
    }
    Picture { canvas, title }
}
