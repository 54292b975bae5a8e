//! A board as it was written, and as it is once its base and its size are known.

use std::cmp::Reverse;
use std::fmt::Display;
use std::hash::Hash;

use itertools::Itertools;

use super::options::InputFormat;
use crate::board::{
    ChessSquare, MAX_SIZE, Place, Position, Size, Solution, SquareName, Symmetry, ones,
};

/// Stands in a list for a row with no queen.
pub(super) const BLANK: i64 = -1;
/// The smallest size at which a board can be told from other numbers.
pub(super) const TELLING: usize = 4;
pub(super) const MOST_SQUARES: usize = MAX_SIZE * MAX_SIZE;
/// A board that is far from a solution has thousands.
const MOST_REASONS: usize = 4;

/// What a board in a file turned out to be.
#[derive(Clone)]
pub(crate) enum Parsed {
    Solution(Solution),
    /// A solution, and what its row says of it that is false.
    Misdescribed(Solution, Box<str>),
    /// Never a solution.
    Position(Position),
    /// Why the text is not even queens on a board.
    Damaged(String),
}

impl Parsed {
    #[inline]
    pub(crate) fn into_solution(self) -> Result<Solution, String> {
        match self {
            Self::Solution(solution) => Ok(solution),
            Self::Misdescribed(_, reason) => Err(reason.into()),
            Self::Damaged(reason) => Err(reason),
            Self::Position(position) => Err(Self::in_words(position.faults())),
        }
    }

    pub(super) fn into_position(self) -> Option<Position> {
        match self {
            Self::Solution(solution) | Self::Misdescribed(solution, _) => {
                Some(Position::from(&solution))
            }
            Self::Position(position) => Some(position),
            Self::Damaged(_) => None,
        }
    }

    pub(crate) fn in_words(mut faults: impl Iterator<Item: Display>) -> String {
        let first = faults.by_ref().take(MOST_REASONS).join("; ");
        first + faults.next().map_or("", |_| "; and more")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    /// Each row's column.
    List(Vec<i64>),
    /// Rows and columns, and the size if that was stated.
    Pairs(Vec<[i64; 2]>, Option<usize>),
    /// Files and ranks, from 1.
    Squares(Vec<[i64; 2]>),
    /// A bit for each queen of each row.
    Drawn(Vec<u64>),
    /// Why, and about how many rows it has: none if it is hardly like a board.
    Damaged(String, usize),
}

/// How much of a board something must resemble to be reported as one.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Setting {
    /// Among words, as in a title or a date.
    Prose,
    /// Alone on its line.
    Bare,
    /// Where nothing else may stand.
    Certain,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Found {
    pub(super) format: InputFormat,
    pub(super) shape: Shape,
    pub(super) setting: Setting,
    /// Whether the column comes first, if labels say which does.
    pub(super) by_column: Option<bool>,
}

/// A row of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Row {
    pub(super) width: usize,
    /// The first 64.
    pub(super) queens: u64,
}

impl FromIterator<bool> for Row {
    fn from_iter<I: IntoIterator<Item = bool>>(squares: I) -> Self {
        squares
            .into_iter()
            .fold(Self::default(), |row, is_queen| Self {
                width: row.width + 1,
                queens: row.queens
                    | u64::from(is_queen).unbounded_shl(row.width.min(MAX_SIZE) as u32),
            })
    }
}

impl Found {
    pub(super) fn new(format: InputFormat, shape: Shape, setting: Setting) -> Self {
        Self {
            format,
            shape,
            setting,
            by_column: None,
        }
    }

    pub(super) fn certain(format: InputFormat, shape: Shape) -> Self {
        Self::new(format, shape, Setting::Certain)
    }

    pub(super) fn into_certain(self) -> Self {
        Self {
            setting: Setting::Certain,
            ..self
        }
    }

    /// Each row's column, or a 0 or 1 for each square.
    pub(super) fn of_numbers(numbers: Vec<i64>, setting: Setting) -> Self {
        let bits = numbers
            .iter()
            .map(|number| (0..=1).contains(number).then_some(*number == 1));
        match bits
            .collect::<Option<Vec<_>>>()
            .as_deref()
            .and_then(Shape::flat)
        {
            Some(shape) => Self::new(InputFormat::Rows, shape, setting),
            None => Self::new(InputFormat::Columns, Shape::List(numbers), setting),
        }
    }

    /// From whichever base suits it.
    pub(super) fn position(&self) -> Option<Position> {
        let size = Size::new(self.shape.own_size()).ok()?;
        let on = |base| self.shape.on(size, base, self.by_column == Some(true));
        on(1).into_position().or_else(|| on(0).into_position())
    }

    /// Whether two finds only show one board in two layouts.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let positions = self.position().zip(other.position());
        self.format != other.format
            && positions.is_some_and(|(own, other)| are_images(&own, &other))
    }

    pub(super) fn damaged(reason: String) -> Self {
        Self::certain(InputFormat::Columns, Shape::Damaged(reason, 0))
    }

    /// Whether the find is a board beyond doubt, though perhaps a wrong one.
    pub(super) fn is_convincing(&self) -> bool {
        let len = self.shape.len();
        len >= TELLING
            && match &self.shape {
                Shape::List(list) if self.format == InputFormat::Digits => {
                    base_of_permutation(list).is_some()
                }
                Shape::List(list) => {
                    list.iter()
                        .filter(|&column| (0..=len as i64).contains(column))
                        .unique()
                        .count()
                        > len / 2
                }
                Shape::Damaged(..) => false,
                _ => true,
            }
    }
}

impl Shape {
    pub(super) fn drawn(rows: &[Row]) -> Self {
        let (height, width) = (
            rows.len(),
            rows.iter()
                .map(|row| row.width)
                .counts()
                .into_iter()
                .max_by_key(|&(width, rows)| (rows, width)),
        );
        let width = width.map_or(0, |(width, _)| width);
        let reason = match rows.iter().position(|row| row.width != width) {
            Some(place) => format!(
                "row {} has {} squares, and others have {width}",
                place + 1,
                rows[place].width
            ),
            None if height < width => {
                format!("a row is missing: it has only {height} of {width}")
            }
            None if height > width => format!("it has {height} rows of only {width} squares"),
            None => return Self::Drawn(rows.iter().map(|row| row.queens).collect()),
        };
        let is_near = 2 * height.min(width) > height.max(width);
        Self::Damaged(reason, if is_near { width } else { 0 })
    }

    /// All the squares of a board, row after row. With one queen, they could be a row of a wider one.
    pub(super) fn flat(squares: &[bool]) -> Option<Self> {
        let (size, queens) = (
            squares.len().isqrt(),
            squares.iter().filter(|&&is_queen| is_queen).count(),
        );
        let is_board = size * size == squares.len()
            && (TELLING..=MAX_SIZE).contains(&size)
            && (2..=2 * size).contains(&queens);
        let row = |row: &[bool]| Row::from_iter(row.iter().copied()).queens;
        is_board.then(|| Self::Drawn(squares.chunks(size).map(row).collect()))
    }

    /// The number of rows, or of queens.
    pub(super) fn len(&self) -> usize {
        match self {
            Self::List(list) => list.len(),
            Self::Pairs(pairs, _) | Self::Squares(pairs) => pairs.len(),
            Self::Drawn(rows) => rows.len(),
            &Self::Damaged(_, rows) => rows,
        }
    }

    /// How many of those would lie on a board of this size, from whichever base.
    pub(super) fn within(&self, size: usize) -> usize {
        let fits = |number: &i64| (0..=size as i64).contains(number);
        match self {
            Self::List(list) => list.iter().filter(|number| fits(number)).count(),
            Self::Pairs(pairs, _) | Self::Squares(pairs) => {
                pairs.iter().filter(|pair| pair.iter().all(fits)).count()
            }
            _ => self.len(),
        }
    }

    /// The size that the shape has, taken by itself.
    pub(super) fn own_size(&self) -> usize {
        match *self {
            Self::Pairs(_, Some(size)) => size,
            _ => self.len(),
        }
    }

    /// Whether the shape leaves no doubt about its size.
    pub(super) fn states_size(&self) -> bool {
        matches!(
            self,
            Self::Pairs(_, Some(_)) | Self::Drawn(_) | Self::Damaged(..)
        )
    }

    /// For rows that are drawn, which have no base.
    pub(super) fn is_solution(&self) -> bool {
        Size::new(self.len())
            .is_ok_and(|size| matches!(self.on(size, 1, false), Parsed::Solution(_)))
    }

    pub(super) fn on(&self, size: Size, base: i64, by_column: bool) -> Parsed {
        match self.places(size, base, by_column) {
            Err(reason) => Parsed::Damaged(reason),
            Ok(places) => {
                let position = Position::from_places(size, places);
                position
                    .to_solution()
                    .map_or(Parsed::Position(position), Parsed::Solution)
            }
        }
    }

    fn places(
        &self,
        size: Size,
        base: i64,
        by_column: bool,
    ) -> Result<Vec<(usize, usize)>, String> {
        let (n, last) = (size.get(), size.get() as i64 - 1 + base);
        let [down, across] = if by_column {
            ["column", "row"]
        } else {
            ["row", "column"]
        };
        let index = |number: i64| {
            (base..=last)
                .contains(&number)
                .then(|| (number - base) as usize)
        };
        let turned = |first, second| {
            if by_column {
                (second, first)
            } else {
                (first, second)
            }
        };
        let places: Vec<_> = match self {
            Self::Damaged(reason, _) => return Err(reason.clone()),
            Self::List(_) | Self::Drawn(_) if self.len() > n => {
                return Err(format!(
                    "it has {} {down}s, too many for size {n}",
                    self.len()
                ));
            }
            Self::Drawn(rows) if rows.len() < n => {
                return Err(format!("it has {} rows, too few for size {n}", rows.len()));
            }
            Self::Drawn(rows) => {
                return Ok(rows
                    .iter()
                    .enumerate()
                    .flat_map(|(row, &queens)| ones(queens).map(move |column| (row, column)))
                    .collect());
            }
            Self::List(list) => {
                let given = list
                    .iter()
                    .enumerate()
                    .filter(|&(_, &number)| number != BLANK);
                let place = |(line, &number): (usize, &i64)| {
                    index(number).map(|index| turned(line, index)).ok_or_else(|| {
                        format!("{down} {} has {across} {number}, and on this {n}×{n} board they go from {base} to {last}", line + 1)
                    })
                };
                given.map(place).try_collect()?
            }
            Self::Pairs(pairs, _) => {
                let place = |&[first, second]: &[i64; 2]| {
                    index(first).zip(index(second)).map(|(first, second)| turned(first, second)).ok_or_else(|| {
                        format!("({first}, {second}) is off this {n}×{n} board, whose numbers go from {base} to {last}")
                    })
                };
                pairs.iter().map(place).try_collect()?
            }
            Self::Squares(squares) => {
                let name = |&[file, rank]: &[i64; 2]| SquareName::Algebraic {
                    file: file as usize,
                    rank: rank as usize,
                };
                squares
                    .iter()
                    .map(|square| name(square).on(size))
                    .map_ok(|square| square.place())
                    .try_collect()?
            }
        };
        match places.iter().duplicates().next() {
            Some(&place) => Err(format!(
                "the square {} is given twice",
                ChessSquare::at(size, place)
            )),
            None => Ok(places),
        }
    }
}

/// 0 or 1, if the list has each number from there once.
pub(super) fn base_of_permutation(list: &[i64]) -> Option<i64> {
    let base = list
        .iter()
        .copied()
        .min()
        .filter(|least| (0..=1).contains(least))?;
    list.iter()
        .copied()
        .sorted_unstable()
        .eq((base..).take(list.len()))
        .then_some(base)
}

/// As the labels of columns are.
pub(super) fn counts_up(list: &[i64]) -> bool {
    list.iter()
        .tuple_windows()
        .all(|(one, next)| next - one == 1)
}

/// The same for all images of a board.
pub(super) fn least_image(position: &Position) -> (Size, Vec<Place>) {
    let size = position.size();
    let moved = |symmetry: Symmetry| {
        position
            .places()
            .map(|place| symmetry.moves(place, size))
            .sorted()
            .collect_vec()
    };
    (
        size,
        Symmetry::ALL
            .into_iter()
            .map(moved)
            .min()
            .unwrap_or_default(),
    )
}

pub(super) fn are_images(one: &Position, other: &Position) -> bool {
    least_image(one) == least_image(other)
}

/// Among equals, the first.
pub(super) fn commonest<T: Copy + Eq + Hash>(values: impl Iterator<Item = T> + Clone) -> Option<T> {
    let counts = values.clone().counts();
    values.min_by_key(|value| Reverse(counts[value]))
}
