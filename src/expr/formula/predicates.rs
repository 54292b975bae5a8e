//! Between a graph and the planner's predicates, in both directions.

use itertools::Itertools;

use super::builder::Builder;
use super::graph::{Bounds, Graph, Id, Line, Node};
use crate::board::{Squares, ones};
use crate::expr::operator::{Comparison, Operator};
use crate::expr::predicate::Predicate;
use crate::expr::quantity::{Quantity, Values};
use crate::field::{Field, Implies};

impl Builder {
    /// The predicate must be one that cannot fail, with its ranks settled.
    pub(super) fn predicate(&mut self, predicate: &Predicate) -> Id {
        let parts = predicate
            .parts()
            .iter()
            .map(|part| self.predicate(part))
            .collect_vec();
        match predicate {
            &Predicate::Always(truth) => truth.into(),
            Predicate::All(_) => self.all(parts),
            Predicate::Any(_) => self.any(parts),
            Predicate::Same(_) => self.compare(Comparison::EQUAL, parts[0], parts[1]),
            Predicate::Among(quantity, wanted) => {
                let quantity = self.quantity(quantity);
                self.among(quantity, *wanted)
            }
            Predicate::Numbers(pair, comparison) => {
                let [a, b] = pair.each_ref().map(|quantity| self.quantity(quantity));
                self.compare(*comparison, a, b)
            }
            Predicate::Boards(pair, comparison) => {
                self.add(Node::Boards(pair.clone(), *comparison), Bounds::TRUTH)
            }
            &Predicate::Formula(ref formula, wanted) => {
                self.import(&formula.graph, formula.condition(wanted))
            }
            Predicate::Rank(..) => unreachable!("ranks are settled before any search"),
        }
    }

    fn among(&mut self, id: Id, wanted: Values) -> Id {
        let is_wanted = |value: i64| wanted.unbounded_shr(value as u32) & 1 == 1;
        self.tabulated([id], |[value]| is_wanted(value).into())
            .unwrap_or_else(|| {
                let values = (0..Values::BITS.into()).filter(|&value| is_wanted(value));
                let each = values.map(|value| {
                    let value = self.constant(value);
                    self.compare(Comparison::EQUAL, id, value)
                });
                let each = each.collect_vec();
                self.any(each)
            })
    }

    /// A field is computed as its entry in the table says, which is quicker than by its queens.
    pub(super) fn field(&mut self, field: Field) -> Id {
        let size = self.graph.size;
        match (field.row(), field.implies()) {
            (Some(row), _) => self.line(Line::Row(row - 1)),
            (_, Implies::Size) => self.constant(size.get() as i64),
            _ => {
                let possible = Quantity::Field(field).possible(size);
                let ends = [possible.trailing_zeros(), possible.ilog2()];
                self.add(Node::Field(field), Bounds::of(ends.map(i64::from)))
            }
        }
    }

    pub(super) fn quantity(&mut self, quantity: &Quantity) -> Id {
        match quantity {
            &Quantity::Field(field) => self.field(field),
            Quantity::QueensOn(squares) => {
                let on_row = |row: usize| {
                    let line = self.line(Line::Row(row));
                    self.among(line, Values::from(squares[row]) << 1)
                };
                let terms = ones(squares.rows()).map(on_row).collect();
                self.fold(Operator::Add, terms)
            }
        }
    }
}

impl Graph {
    /// The quantity that a node is, if the planner knows one.
    pub(super) fn quantity(&self, id: Id) -> Option<Quantity> {
        match self.node(id) {
            &Node::Line(Line::Row(row)) => Some(Quantity::Field(Field::of_row(row + 1))),
            &Node::Field(field) => Some(match field.implies() {
                Implies::QueensOn(region) => Quantity::queens_on(region(self.size)),
                _ => Quantity::Field(field),
            }),
            Node::Fold(Operator::Add, terms) => {
                let each: Vec<_> = terms
                    .iter()
                    .map(|&term| self.squares_where(term, 1))
                    .collect::<Option<_>>()?;
                let all = each.iter().fold(Squares::NONE, |all, &own| all | own);
                (each.iter().map(Squares::len).sum::<usize>() == all.len())
                    .then(|| Quantity::queens_on(all))
            }
            _ => None,
        }
    }

    /// The squares of one line on which its queen gives a condition this value.
    fn squares_where(&self, condition: Id, wanted: i64) -> Option<Squares> {
        let Node::Table(source, entries) = self.node(condition) else {
            return None;
        };
        let &Node::Line(line) = self.node(*source) else {
            return None;
        };
        let positions = entries.iter().positions(|&entry| entry == wanted);
        (self.bounds(condition) == Bounds::TRUTH)
            .then(|| positions.map(|position| line.square(position)).collect())
    }

    /// The same condition in the planner's own terms, which it can rewrite, if there is one.
    pub(super) fn simple_predicate(&self, condition: Id) -> Option<Predicate> {
        let size = self.size;
        let barred = |parts: &[Id], value| {
            let mut each = parts.iter().map(|&part| self.squares_where(part, value));
            let squares = each.try_fold(Squares::NONE, |all, own| Some(all | own?))?;
            Some(Predicate::no_queen_on(squares, size))
        };
        match self.node(condition) {
            &Node::Constant(truth) => Some(Predicate::Always(truth == 1)),
            Node::Table(source, entries) => match self.quantity(*source) {
                Some(Quantity::Field(field)) if field.is_flag() => {
                    Some(Predicate::flag(field, size).negated(size))
                }
                Some(quantity) => {
                    let (least, places) = (
                        self.bounds(*source).least,
                        entries.iter().positions(|&entry| entry == 1),
                    );
                    let wanted = places.fold(0, |all, place| all | 1 << (least as usize + place));
                    Some(Predicate::among(quantity, wanted, size))
                }
                None => barred(&[condition], 0),
            },
            &Node::Field(field) if field.is_flag() => Some(Predicate::flag(field, size)),
            Node::Fold(Operator::Min, parts) => barred(parts, 0),
            Node::Fold(Operator::Max, parts) => Some(barred(parts, 1)?.negated(size)),
            _ => None,
        }
    }
}
