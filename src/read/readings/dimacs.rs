//! A SAT solver's model, whose first variables are the squares, row after row: `v -1 2 -3 -4 … 0`.

use hashbrown::HashSet;
use itertools::Itertools;

use super::reading::{Reading, Sink};
use crate::board::{MAX_SIZE, ones};
use crate::read::found::{Found, MOST_SQUARES, Shape, TELLING};
use crate::read::options::InputFormat;
use crate::read::stop::Stop;

#[derive(Default)]
pub(super) struct Dimacs {
    /// The line on which the model starts.
    start: Option<u64>,
    /// Of the variables that could be squares, those that were given, and those that are true.
    given: HashSet<usize>,
    queens: Vec<usize>,
    /// Whether it has variables past those.
    has_more: bool,
}

impl Dimacs {
    /// Nothing for a line of another kind. Without a `v`, only a negative literal can start a model.
    fn literals(&self, text: &str) -> Option<Vec<i64>> {
        let text = text.rsplit([':', '=']).next()?.trim();
        let after_v = text.strip_prefix(['v', 'V']);
        let words = after_v
            .unwrap_or(text)
            .split(|c: char| c.is_whitespace() || ",[]()".contains(c));
        let literals: Vec<i64> = words
            .filter(|word| !word.is_empty())
            .map(str::parse)
            .try_collect()
            .ok()?;
        let is_model =
            after_v.is_some() || self.start.is_some() || literals.iter().any(|&own| own < 0);
        (is_model && !literals.is_empty()).then_some(literals)
    }

    fn board(&self, size: usize) -> Shape {
        let mut rows = vec![0; size];
        for square in self.queens.iter().filter(|&&square| square < size * size) {
            rows[square / size] |= 1 << (square % size);
        }
        Shape::Drawn(rows)
    }

    /// An encoding may have more variables after the squares, and a model may list only the true ones.
    fn size(&self) -> Option<usize> {
        let (given, queens) = (self.given.len(), self.queens.len());
        if given == queens {
            let fits = self.queens.iter().all(|&square| square < queens * queens);
            return (fits && (TELLING..=MAX_SIZE).contains(&queens)).then_some(queens);
        }
        let sizes = (TELLING..=given.isqrt()).rev();
        let has_full_rows = |&size: &usize| matches!(self.board(size), Shape::Drawn(rows) if rows.iter().all(|&row| ones(row).count() == 1));
        let is_all_squares = |&size: &usize| size * size == given && queens <= 2 * size;
        let solved = sizes.clone().find(|&size| self.board(size).is_solution());
        let whole = || {
            sizes
                .clone()
                .find(is_all_squares)
                .filter(|_| !self.has_more)
        };
        solved
            .or_else(whole)
            .or_else(|| sizes.clone().find(has_full_rows))
    }
}

impl Reading for Dimacs {
    fn record(&mut self, line: u64, text: &str, sink: &mut dyn Sink) -> Result<(), Stop> {
        let Some(literals) = self.literals(text) else {
            sink.pass_over(line, text);
            return if text.trim().is_empty() {
                Ok(())
            } else {
                self.finish(sink)
            };
        };
        for literal in literals {
            let square = (literal.unsigned_abs() as usize).checked_sub(1);
            if square.is_none_or(|square| self.given.contains(&square)) {
                self.finish(sink)?;
            }
            if let Some(square) = square {
                self.start.get_or_insert(line);
                self.has_more |= square >= MOST_SQUARES;
                if square < MOST_SQUARES {
                    self.given.insert(square);
                    self.queens.extend((literal > 0).then_some(square));
                }
            }
        }
        Ok(())
    }

    fn finish(&mut self, sink: &mut dyn Sink) -> Result<(), Stop> {
        let model = std::mem::take(self);
        let shape = match model.size() {
            Some(size) => model.board(size),
            None => Shape::Damaged(
                "the model's first variables are not the squares of a board".into(),
                0,
            ),
        };
        model.start.map_or(Ok(()), |line| {
            sink.take(line, Found::certain(InputFormat::Dimacs, shape))
        })
    }
}
