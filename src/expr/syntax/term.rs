//! The parts of an expression, and their types.

use std::fmt;
use std::panic::{AssertUnwindSafe, RefUnwindSafe};
use std::sync::Arc;

use itertools::chain;

use super::definitions::Definition;
use super::token::Span;
use crate::board::{Solution, SquareName, Symmetry};
use crate::expr::operator::{Comparison, Operator};
use crate::field::{Field, FieldType};

#[derive(Clone, Debug)]
pub(in crate::expr) struct Term {
    pub(in crate::expr) kind: Kind,
    pub(in crate::expr) span: Span,
    pub(in crate::expr) of_type: Type,
    /// Whether the value can differ between boards of one size.
    pub(in crate::expr) reads_board: bool,
    /// Whether it names a file's column or calls a closure, which only the plain evaluator can do.
    pub(in crate::expr) is_plain_only: bool,
    pub(in crate::expr) has_rank: bool,
    /// The levels of terms within it, through definitions too.
    pub(super) depth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::expr) enum Type {
    Boolean,
    Number,
    Symmetry,
    Board,
    Text,
    Decimal,
    /// A cell of a file, whose type shows only when it is read.
    Cell,
}

#[derive(Clone, Debug)]
pub(in crate::expr) enum Kind {
    Truth(bool),
    Literal(u64),
    Decimal(f64),
    Text(String),
    Symmetry(Symmetry),
    Board(Box<Solution>),
    Field(Field),
    Defined(Arc<Definition>),
    Closure(Closure),
    /// A file's column, by its name in the usual spelling.
    Cell(String),
    /// A cell that stands for true or false.
    Flag(Box<Term>),
    /// By the number of ranges around its own.
    Variable(usize),
    Queen(Box<(SquareName, Span)>),
    /// By row and column.
    QueenAt(Box<[Term; 2]>),
    Center(usize),
    /// By two opposite corners.
    QueensIn(Box<[(SquareName, Span); 2]>),
    Lookup(Listed, Box<Term>),
    Cycles,
    Not(Box<Term>),
    All(Vec<Term>),
    Any(Vec<Term>),
    /// The condition, and the values if it holds and if not.
    Choice(Box<[Term; 3]>),
    /// Each comparison is between its term and the one before.
    Compare(Box<Term>, Vec<(Comparison, Term)>),
    /// From left to right.
    Arithmetic(Box<Term>, Vec<(Operator, Term)>),
    Negative(Box<Term>),
    Absolute(Box<Term>),
    /// The outermost range comes first.
    Over(Aggregate, Box<Term>, Vec<Loop>),
}

/// Something that a board has for each number from 1 to n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::expr) enum Listed {
    /// `q[i]`
    Columns,
    /// `row[j]`
    Rows,
    /// `cycle(i)`
    CycleLengths,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::expr) enum Aggregate {
    /// `count` too.
    Sum,
    All,
    Any,
    Min,
    Max,
    Distinct,
}

/// `for i in first..last if condition`
#[derive(Clone, Debug)]
pub(in crate::expr) struct Loop {
    pub(in crate::expr) first: Term,
    pub(in crate::expr) last: Term,
    pub(in crate::expr) condition: Option<Term>,
}

/// A program's own function of a board, with the type of its result.
#[derive(Clone)]
pub(in crate::expr) struct Closure(
    pub(in crate::expr) Arc<dyn Fn(&Solution) -> i64 + Send + Sync + RefUnwindSafe>,
    pub(in crate::expr) Type,
);

impl Closure {
    pub(in crate::expr) fn new<T: Into<i64>>(
        of: impl Fn(&Solution) -> T + Send + Sync + 'static,
        result: Type,
    ) -> Self {
        // A panic in it ends the call that ran it, and leaves nothing of ours half done.
        let of = AssertUnwindSafe(of);
        Self(Arc::new(move |board| (*of)(board).into()), result)
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Closure")
    }
}

impl Term {
    pub(in crate::expr) fn new(kind: Kind, span: Span) -> Self {
        let inner = kind.inner();
        let reads_board = match &kind {
            Kind::Field(field) => *field != Field::N,
            Kind::Closure(_) | Kind::Cell(_) | Kind::Queen(_) | Kind::QueenAt(_) => true,
            Kind::Center(_) | Kind::QueensIn(_) | Kind::Lookup(..) | Kind::Cycles => true,
            _ => inner.iter().any(|term| term.reads_board),
        };
        Self {
            span,
            of_type: kind.result_type(),
            reads_board,
            is_plain_only: matches!(kind, Kind::Closure(_) | Kind::Cell(_))
                || inner.iter().any(|term| term.is_plain_only),
            has_rank: matches!(kind, Kind::Field(field) if field.is_rank())
                || inner.iter().any(|term| term.has_rank),
            depth: match &kind {
                Kind::Over(_, _, loops) => loops.len() as u32,
                _ => 1,
            } + inner.iter().map(|term| term.depth).max().unwrap_or(0),
            kind,
        }
    }

    /// This term and all within it, from left to right, without those of definitions.
    pub(in crate::expr) fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let term = waiting.pop()?;
            if !matches!(term.kind, Kind::Defined(_)) {
                waiting.extend(term.kind.inner().into_iter().rev());
            }
            Some(term)
        })
    }
}

impl Kind {
    /// The terms directly within it.
    pub(in crate::expr) fn inner(&self) -> Vec<&Term> {
        match self {
            Self::Defined(definition) => vec![&definition.expression.root],
            Self::Flag(term) | Self::Lookup(_, term) | Self::Not(term) => vec![term],
            Self::Negative(term) | Self::Absolute(term) => vec![term],
            Self::QueenAt(pair) => pair.iter().collect(),
            Self::All(terms) | Self::Any(terms) => terms.iter().collect(),
            Self::Choice(terms) => terms.iter().collect(),
            Self::Compare(first, rest) => {
                chain!([&**first], rest.iter().map(|(_, term)| term)).collect()
            }
            Self::Arithmetic(first, rest) => {
                chain!([&**first], rest.iter().map(|(_, term)| term)).collect()
            }
            Self::Over(_, body, loops) => {
                let of_loops = loops
                    .iter()
                    .flat_map(|own| chain!([&own.first, &own.last], &own.condition));
                chain!([&**body], of_loops).collect()
            }
            _ => Vec::new(),
        }
    }

    fn result_type(&self) -> Type {
        match self {
            Self::Truth(_) | Self::Flag(_) | Self::Queen(_) | Self::QueenAt(_) => Type::Boolean,
            Self::Not(_) | Self::All(_) | Self::Any(_) | Self::Compare(..) => Type::Boolean,
            Self::Over(Aggregate::All | Aggregate::Any, ..) => Type::Boolean,
            Self::Choice(terms) if terms.iter().all(|term| term.of_type == Type::Boolean) => {
                Type::Boolean
            }
            Self::Decimal(_) => Type::Decimal,
            Self::Text(_) => Type::Text,
            Self::Symmetry(_) => Type::Symmetry,
            Self::Board(_) => Type::Board,
            Self::Cell(_) => Type::Cell,
            Self::Closure(Closure(_, result)) => *result,
            Self::Defined(definition) if definition.expression.root.of_type == Type::Boolean => {
                Type::Boolean
            }
            Self::Field(field) => match field.field_type() {
                FieldType::Boolean => Type::Boolean,
                FieldType::Integer => Type::Number,
                FieldType::Symmetry => Type::Symmetry,
                FieldType::Board => Type::Board,
            },
            _ => Type::Number,
        }
    }
}
