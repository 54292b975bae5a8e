//! The layouts that have a board on one line, perhaps after a caption.

mod drawn;
mod numbers;
mod quick;
mod token;

use itertools::Itertools;

pub(super) use drawn::row;
pub(super) use quick::quick;
use token::{Kind, Token, tokens};
pub(super) use token::{plain, square};

use super::found::{Found, Setting, Shape, TELLING};
use super::names;
use super::options::InputFormat;

/// The parent of brackets that have none around them.
const OUTERMOST: usize = usize::MAX;

/// Tokens between two brackets or stops.
struct Segment<'a> {
    tokens: &'a [Token<'a>],
    /// If the segment is all that a pair of brackets holds, where the bracket around those opens.
    parent: Option<usize>,
}

/// What may be boards. Most lines have one or none.
pub(super) fn parse(line: &str, format: Option<InputFormat>) -> Vec<Found> {
    let allows = |own| format.is_none_or(|format| format == own);
    let mut found = Vec::new();
    if allows(InputFormat::Fen) {
        found = drawn::fens(line);
    }
    if found.is_empty() && allows(InputFormat::Rows) {
        found = drawn::rows(line);
    }
    if !found.is_empty() || !line.contains(|c: char| c.is_ascii_digit()) {
        return found;
    }
    let line = without_numpy_types(line);
    let tokens = tokens(&line);
    if let Some(list) = variables(&tokens).filter(|_| allows(InputFormat::Columns)) {
        return vec![Found {
            format: InputFormat::Columns,
            shape: Shape::List(list),
            setting: Setting::Bare,
        }];
    }
    let segments = segments(&tokens);
    let (of_numbers, of_squares) = (numbers::boards(&segments, format), squares(&segments));
    let most = |shapes: &mut dyn Iterator<Item = &Shape>| shapes.map(Shape::len).max();
    let shapes = match allows(InputFormat::Algebraic)
        && most(&mut of_squares.iter()) >= most(&mut of_numbers.iter().map(|(_, shape)| shape))
    {
        true => of_squares
            .into_iter()
            .map(|shape| (InputFormat::Algebraic, shape))
            .collect(),
        false => of_numbers,
    };
    let has_words = tokens
        .iter()
        .any(|token| matches!(token.kind, Kind::Word | Kind::Stop));
    let setting = if has_words {
        Setting::Prose
    } else {
        Setting::Bare
    };
    shapes
        .into_iter()
        .map(|(format, shape)| Found {
            format,
            shape,
            setting,
        })
        .collect()
}

/// NumPy prints 3 as `np.int64(3)`.
fn without_numpy_types(line: &str) -> String {
    fn bare(part: &str) -> Option<[&str; 2]> {
        part.split_once('(')?.1.split_once(')').map(Into::into)
    }
    let mut parts = line.split("np.int");
    let first = parts.next();
    first
        .into_iter()
        .chain(parts.flat_map(|part| bare(part).unwrap_or([part, ""])))
        .collect()
}

/// A remark in MiniZinc, Prolog, Python or C. `#3` is a caption, and `#Q##` a row.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('%') || line.starts_with("//") || line.starts_with("# ")
}

/// As a solver prints them: `Q1 = 2, Q2 = 4`, in any order.
fn variables(tokens: &[Token]) -> Option<Vec<i64>> {
    let words = tokens
        .iter()
        .filter(|token| !matches!(token.kind, Kind::Open | Kind::Close | Kind::Stop));
    let assignments =
        words
            .tuple_windows()
            .filter_map(|(name, value)| match (name.kind, value.kind) {
                (Kind::Word | Kind::Square(_), Kind::Number(value)) => Some((name.text, value)),
                _ => None,
            });
    let (names, values): (Vec<_>, Vec<_>) = assignments.unzip();
    let places = names::series(names.into_iter()).into_iter().next()?;
    (places.len() >= TELLING).then(|| places.iter().map(|&place| values[place]).collect())
}

fn segments<'a>(tokens: &'a [Token<'a>]) -> Vec<Segment<'a>> {
    let (mut segments, mut open, mut start) = (Vec::new(), vec![OUTERMOST], 0);
    for end in 0..=tokens.len() {
        let kind = tokens.get(end).map_or(Kind::Stop, |token| token.kind);
        let mut parent = None;
        match kind {
            Kind::Open => open.push(end),
            Kind::Close if open.pop().map(|at| at + 1) == Some(start) => {
                parent = open.last().copied()
            }
            Kind::Close | Kind::Stop => {}
            _ => continue,
        }
        segments.extend((start < end).then(|| Segment {
            tokens: &tokens[start..end],
            parent,
        }));
        start = end + 1;
    }
    segments
}

fn squares(segments: &[Segment]) -> Vec<Shape> {
    let square = |token: &Token| match token.kind {
        Kind::Square(square) => Some(square),
        _ => None,
    };
    let mut boards = segments
        .iter()
        .map(|segment| segment.tokens.iter().filter_map(square).collect_vec())
        .collect_vec();
    if boards.iter().any(|squares| squares.len() >= TELLING) {
        boards.retain(|squares| squares.len() > 1);
    } else {
        boards = vec![boards.concat()];
    }
    // `q1 q2 q3 q4` is a header.
    let is_header = |squares: &[[i64; 2]]| {
        squares.len() > 1
            && squares.iter().map(|[file, _]| file).all_equal()
            && squares[0][0] > squares.len() as i64
    };
    boards
        .into_iter()
        .filter(|squares| !squares.is_empty() && !is_header(squares))
        .map(Shape::Squares)
        .collect()
}
