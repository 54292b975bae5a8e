//! Chess notations: algebraic squares and FEN. Both are a word for each queen.

use super::text::{Cursor, Snippet};
use crate::board::{ChessSquare, Size, Solution};

/// Writes a line for each solution of one size.
pub(crate) struct Notation {
    /// By row, then column: the queen's word and what follows it.
    words: Vec<Vec<Snippet<16>>>,
}

impl Notation {
    pub(super) fn algebraic(size: Size) -> Self {
        Self::new(size, |square| square.to_string(), " ", "\n")
    }

    /// White is to move, with no castling and no history, since chess programs expect all six fields.
    pub(super) fn fen(size: Size) -> Self {
        let empty = |squares: usize| {
            if squares == 0 {
                String::new()
            } else {
                squares.to_string()
            }
        };
        let rank = |queen: ChessSquare| {
            format!(
                "{}Q{}",
                empty(queen.column().index()),
                empty(size.get() - queen.column().get())
            )
        };
        Self::new(size, rank, "/", " w - - 0 1\n")
    }

    fn new(size: Size, word: impl Fn(ChessSquare) -> String, between: &str, end: &str) -> Self {
        let n = size.get();
        let row_words = |row| {
            let after = if row == n { end } else { between };
            (1..=n)
                .map(|column| {
                    Snippet::new(&(word(ChessSquare::at(size, (row - 1, column - 1))) + after))
                })
                .collect()
        };
        Self {
            words: (1..=n).map(row_words).collect(),
        }
    }

    pub(super) fn longest_row(&self) -> usize {
        self.words
            .iter()
            .filter_map(|words| words.iter().map(Snippet::len).max())
            .sum()
    }

    pub(super) fn render(&self, solutions: &[Solution]) -> Vec<u8> {
        Cursor::collect(solutions.len() * self.longest_row(), |cursor| {
            for solution in solutions {
                for (words, &column) in self.words.iter().zip(solution.columns()) {
                    cursor.put(&words[usize::from(column - 1)]);
                }
            }
        })
    }
}
