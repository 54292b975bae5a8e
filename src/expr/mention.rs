//! The rows and squares that a selection names.

use itertools::chain;

use super::property::Property;
use super::selection::Selection;
use super::syntax::{Expression, Kind, Listed, Term};
use crate::board::{Size, Sizes, SquareName};

#[derive(Clone, Copy)]
enum Mention {
    /// By its queen's column, as `q4` does. A board in quotes names its last row so.
    Row(usize),
    /// As in `q[4]`, which a condition on `n` may guard.
    Index(usize),
    Square(SquareName),
}

impl Mention {
    fn all_in(expression: &Expression) -> impl Iterator<Item = Self> {
        let expressions = expression.with_definitions().into_iter();
        expressions
            .flat_map(|own| own.root.walk())
            .flat_map(Self::of)
    }

    fn of(term: &Term) -> Vec<Self> {
        match &term.kind {
            Kind::Field(field) => Vec::from_iter(field.row().map(Self::Row)),
            Kind::Board(board) => vec![Self::Row(board.size().get())],
            Kind::Queen(square) => vec![Self::Square(square.0)],
            Kind::QueensIn(corners) => corners
                .iter()
                .map(|&(name, _)| Self::Square(name))
                .collect(),
            Kind::Lookup(listed, index) => match index.kind {
                Kind::Literal(index) => vec![Self::Index(index.try_into().unwrap_or(usize::MAX))],
                _ if *listed == Listed::CycleLengths => Vec::new(),
                _ => vec![Self::Index(1)],
            },
            _ => Vec::new(),
        }
    }

    /// The side of the smallest board that has it.
    fn least_size(self) -> usize {
        match self {
            Self::Row(row) | Self::Index(row) => row,
            Self::Square(SquareName::Numbers { row, column }) => row.max(column),
            Self::Square(SquareName::Algebraic { file, rank }) => file.max(rank),
        }
    }

    /// Whether it could be meant to count from 0, as a square's name in chess could not.
    #[cfg(feature = "cli")]
    fn is_by_number(self) -> bool {
        !matches!(self, Self::Square(SquareName::Algebraic { .. }))
    }
}

impl Selection {
    /// The sizes that have every row and square that the selection or a property names, if any has.
    pub(crate) fn fitting(&self, sizes: Sizes, properties: &[Property]) -> Option<Sizes> {
        let rows = properties
            .iter()
            .filter_map(|own| own.field()?.row().map(Mention::Row));
        let in_properties = properties
            .iter()
            .filter_map(Property::expression)
            .flat_map(|own| Mention::all_in(own));
        let mentions = Vec::from_iter(chain!(rows, in_properties, self.mentions()));
        let has_value = |size: Size| {
            self.at(size).is_ok()
                && properties
                    .iter()
                    .all(|own| own.field().is_some() || own.at(size).is_ok())
        };
        let fits = |&size: &Size| {
            let mut lacking = mentions
                .iter()
                .filter(|mention| mention.least_size() > size.get())
                .peekable();
            lacking.peek().is_none()
                || lacking.all(|mention| matches!(mention, Mention::Index(_))) && has_value(size)
        };
        Sizes::new(sizes.iter().find(fits)?, sizes.iter().last()?).ok()
    }

    /// A note on the sizes that were asked for and are not among the fitting ones, if there are any.
    pub(crate) fn why_left_out(asked: Sizes, fitting: Sizes) -> Option<String> {
        let mut lacking = asked
            .iter()
            .filter(|&size| fitting.iter().all(|own| own != size));
        let (which, lack) = match (lacking.next()?, lacking.last()) {
            (first, None) => (format!("size {first} is"), "it lacks"),
            (first, Some(last)) => (format!("sizes {first} to {last} are"), "they lack"),
        };
        Some(format!(
            "{which} left out: {lack} a row or a square that the question names"
        ))
    }

    /// Whether the selection, or an expression among some properties, gives a column by its number, which
    /// counts from 1.
    #[cfg(feature = "cli")]
    pub(crate) fn numbers_columns(&self, properties: &[Property]) -> bool {
        let defined = self
            .definitions
            .fields
            .iter()
            .flat_map(|field| Mention::all_in(&field.expression));
        let expressions = properties.iter().filter_map(Property::expression);
        let shown = expressions.flat_map(|own| Mention::all_in(own));
        chain!(self.mentions(), defined, shown).any(Mention::is_by_number)
    }

    fn mentions(&self) -> impl Iterator<Item = Mention> {
        let squares = chain!(&self.queens, &self.blocks).copied();
        chain!(
            self.expressions.iter().flat_map(|own| Mention::all_in(own)),
            squares.map(Mention::Square)
        )
    }
}
