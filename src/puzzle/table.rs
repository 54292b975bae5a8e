//! Puzzles as CSV and as JSON Lines.

use super::value::Puzzle;
use crate::board::Solution;

/// The columns that a table has, and their base.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) has_solutions: bool,
    pub(super) has_split: bool,
    pub(super) zero_based: bool,
}

/// What sets CSV and JSON apart.
struct Syntax {
    has_keys: bool,
    /// Before, between and after the columns of a board, and the boards of a list.
    board: [&'static str; 3],
    list: [&'static str; 3],
    nothing: &'static str,
    quote: &'static str,
}

const CSV: Syntax = Syntax {
    has_keys: false,
    board: ["", " ", ""],
    // In quotes, since some spreadsheets split a line at semicolons.
    list: ["\"", ";", "\""],
    nothing: "",
    quote: "",
};
const JSON: Syntax = Syntax {
    has_keys: true,
    board: ["[", ",", "]"],
    list: ["[", ",", "]"],
    nothing: "null",
    quote: "\"",
};

impl Layout {
    pub(super) fn names(self) -> impl Iterator<Item = &'static str> {
        let last = [
            self.has_solutions.then_some("solutions"),
            self.has_split.then_some("split"),
        ];
        ["n", "givens", "puzzle", "completions", "solution"]
            .into_iter()
            .chain(last.into_iter().flatten())
    }

    /// A column as it is written, which for an empty row is 0 or −1.
    pub(super) fn number(self, column: u8) -> i32 {
        i32::from(column) - i32::from(self.zero_based)
    }

    /// A part's name is a word, so no value needs escaping.
    pub(super) fn rows(self, puzzles: &[Puzzle], is_json: bool) -> String {
        let (syntax, mut text) = (if is_json { &JSON } else { &CSV }, String::new());
        let numbers = Vec::from_iter((0..=64).map(|column| self.number(column).to_string()));
        let board = |text: &mut String, columns: &[u8]| {
            between(text, syntax.board, columns, |text, &column| {
                *text += &numbers[usize::from(column)]
            })
        };
        for puzzle in puzzles {
            let ends = if is_json {
                ["{", ",", "}\n"]
            } else {
                ["", ",", "\n"]
            };
            between(&mut text, ends, self.names(), |text, name| {
                if syntax.has_keys {
                    text.extend(["\"", name, "\":"]);
                }
                match (name, &puzzle.solution) {
                    ("n", _) => *text += itoa::Buffer::new().format(puzzle.columns().len()),
                    ("givens", _) => *text += itoa::Buffer::new().format(puzzle.givens()),
                    ("puzzle", _) => board(text, puzzle.columns()),
                    ("completions", _) => *text += itoa::Buffer::new().format(puzzle.completions),
                    ("solution", Some(solution)) => board(text, solution.columns()),
                    ("solution", None) => *text += syntax.nothing,
                    ("solutions", _) => between(
                        text,
                        syntax.list,
                        puzzle.solutions.iter().map(Solution::columns),
                        board,
                    ),
                    _ => text.extend([
                        syntax.quote,
                        puzzle.split.as_deref().unwrap_or_default(),
                        syntax.quote,
                    ]),
                }
            });
        }
        text
    }
}

#[inline]
fn between<T>(
    text: &mut String,
    [open, separator, close]: [&str; 3],
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut String, T),
) {
    *text += open;
    for (place, item) in items.into_iter().enumerate() {
        if place > 0 {
            *text += separator;
        }
        write(text, item);
    }
    *text += close;
}
