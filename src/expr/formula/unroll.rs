//! Turns terms into a graph for one size.

use itertools::{Itertools, chain, izip};

use super::builder::{Builder, FALSE, TRUE};
use super::graph::{Bounds, Id, Node};
use crate::board::Squares;
use crate::expr::bind::{board_operand, place};
use crate::expr::operator::{Comparison, Operator};
use crate::expr::predicate::Predicate;
use crate::expr::quantity::Quantity;
use crate::expr::syntax::{Aggregate, Kind, Listed, Loop, Term, Type};

/// A term's value, and the condition that it has none.
#[derive(Clone, Copy)]
pub(super) struct Unrolled {
    pub(super) value: Id,
    pub(super) fails: Id,
}

impl Unrolled {
    fn sure(value: Id) -> Self {
        Self {
            value,
            fails: FALSE,
        }
    }
}

/// The terms must have been [checked](crate::expr::check::check) at the builder's size.
impl Builder {
    pub(super) fn term(&mut self, term: &Term, variables: &mut Vec<i64>) -> Unrolled {
        match &term.kind {
            &Kind::Variable(place) => Unrolled::sure(self.constant(variables[place])),
            Kind::Defined(definition) => self.term(&definition.expression.root, &mut Vec::new()),
            Kind::Not(inner) => {
                let Unrolled { value, fails } = self.term(inner, variables);
                Unrolled {
                    value: self.not(value),
                    fails,
                }
            }
            Kind::All(parts) => self.junction(true, parts, variables),
            Kind::Any(parts) => self.junction(false, parts, variables),
            Kind::Choice(terms) => self.chosen(terms, variables),
            Kind::Compare(first, rest) => self.chain(first, rest, variables),
            Kind::Arithmetic(first, rest) => self.arithmetic(first, rest, variables),
            Kind::Negative(inner) if matches!(inner.kind, Kind::Literal(number) if number == 1 << 63) => {
                Unrolled::sure(self.constant(i64::MIN))
            }
            Kind::Negative(inner) | Kind::Absolute(inner) => {
                let inner = self.term(inner, variables);
                self.signed(inner, matches!(term.kind, Kind::Absolute(_)))
            }
            Kind::Lookup(listed, index) => {
                let Unrolled { value, fails } = self.index(index, variables);
                Unrolled {
                    value: self.look_up(*listed, value),
                    fails,
                }
            }
            Kind::QueenAt(pair) => self.queen_at(pair, variables),
            Kind::Over(aggregate, body, loops) => {
                self.aggregate(*aggregate, body, loops, variables)
            }
            _ => self.leaf(term),
        }
    }

    #[inline(never)]
    fn leaf(&mut self, term: &Term) -> Unrolled {
        let size = self.graph.size;
        let place = |square| place(square, size).expect("the squares were checked");
        Unrolled::sure(match &term.kind {
            &Kind::Truth(truth) => truth.into(),
            &Kind::Literal(number) => match number.try_into() {
                Ok(number) => self.constant(number),
                Err(_) => {
                    return Unrolled {
                        value: FALSE,
                        fails: TRUE,
                    };
                }
            },
            &Kind::Symmetry(symmetry) => self.constant(symmetry as i64),
            &Kind::Field(field) => self.field(field),
            Kind::Queen(square) => self.predicate(&Predicate::queen_on(place(square), size)),
            &Kind::Center(side) => self.quantity(&Quantity::queens_on(Squares::center(size, side))),
            Kind::QueensIn(corners) => self.quantity(&Quantity::queens_on(Squares::between(
                place(&corners[0]),
                place(&corners[1]),
            ))),
            Kind::Cycles => self.add(Node::Cycles, self.positions()),
            _ => unreachable!("closures and columns are left to the plain evaluator"),
        })
    }

    /// `and` or `or`, each of whose parts is evaluated only if those before have not decided.
    #[inline(never)]
    pub(super) fn junction(
        &mut self,
        is_all: bool,
        parts: &[Term],
        variables: &mut Vec<i64>,
    ) -> Unrolled {
        let mut unrolled = Vec::new();
        for part in parts {
            unrolled.push(self.term(part, variables));
            if unrolled[unrolled.len() - 1].value == Id::from(!is_all) {
                break;
            }
        }
        self.guarded(is_all, &unrolled)
    }

    #[inline(never)]
    fn guarded(&mut self, is_all: bool, parts: &[Unrolled]) -> Unrolled {
        // From the last part back, so that each guard is used once.
        let mut fails = FALSE;
        for part in parts.iter().rev() {
            let later = match is_all {
                _ if fails == FALSE => FALSE,
                true => self.guard(part.value, fails),
                false => {
                    let goes_on = self.not(part.value);
                    self.guard(goes_on, fails)
                }
            };
            fails = self.either(part.fails, later);
        }
        let values = parts.iter().map(|part| part.value);
        let value = if is_all {
            self.all(values)
        } else {
            self.any(values)
        };
        Unrolled { value, fails }
    }

    /// These two spare the usual case, in which nothing fails, all work.
    fn guard(&mut self, condition: Id, fails: Id) -> Id {
        if fails == FALSE {
            FALSE
        } else {
            self.all([condition, fails])
        }
    }

    fn either(&mut self, a: Id, b: Id) -> Id {
        if a.min(b) == FALSE {
            a.max(b)
        } else {
            self.any([a, b])
        }
    }

    #[inline(never)]
    fn chosen(&mut self, [condition, yes, no]: &[Term; 3], variables: &mut Vec<i64>) -> Unrolled {
        let condition = self.term(condition, variables);
        let [yes, no] =
            [(yes, FALSE), (no, TRUE)].map(|(term, never)| match condition.value == never {
                true => Unrolled::sure(FALSE),
                false => self.term(term, variables),
            });
        let fails = self.choice([condition.value, yes.fails, no.fails]);
        Unrolled {
            value: self.choice([condition.value, yes.value, no.value]),
            fails: self.either(condition.fails, fails),
        }
    }

    #[inline(never)]
    fn chain(
        &mut self,
        first: &Term,
        rest: &[(Comparison, Term)],
        variables: &mut Vec<i64>,
    ) -> Unrolled {
        let mut sides = Vec::new();
        for term in chain!([first], rest.iter().map(|(_, term)| term)) {
            let is_computed = term.of_type != Type::Board && huge(term).is_none();
            sides.push((
                term,
                if is_computed {
                    self.term(term, variables)
                } else {
                    Unrolled::sure(FALSE)
                },
            ));
        }
        self.links(&sides, rest)
    }

    #[inline(never)]
    fn links(&mut self, sides: &[(&Term, Unrolled)], rest: &[(Comparison, Term)]) -> Unrolled {
        let size = self.graph.size;
        let mut links = vec![Unrolled {
            value: TRUE,
            fails: sides[0].1.fails,
        }];
        for (((left, a), (right, b)), &(comparison, _)) in izip!(sides.iter().tuple_windows(), rest)
        {
            let value = match [left, right].map(|side| huge(side)) {
                _ if left.of_type == Type::Board => {
                    let pair = [left, right]
                        .map(|side| board_operand(side, size).expect("the boards were checked"));
                    self.predicate(&Predicate::Boards(Box::new(pair), comparison))
                }
                [None, None] => self.compare(comparison, a.value, b.value),
                [a, b] => comparison.holds(a.cmp(&b)).into(),
            };
            links.push(Unrolled {
                value,
                fails: b.fails,
            });
        }
        self.guarded(true, &links)
    }

    #[inline(never)]
    fn arithmetic(
        &mut self,
        first: &Term,
        rest: &[(Operator, Term)],
        variables: &mut Vec<i64>,
    ) -> Unrolled {
        let mut operands = Vec::new();
        for (operator, term) in chain!(
            [(Operator::Add, first)],
            rest.iter().map(|(operator, term)| (*operator, term))
        ) {
            operands.push((operator, self.term(term, variables)));
        }
        self.computed(&operands)
    }

    /// The first operator is an addition, to nothing.
    #[inline(never)]
    fn computed(&mut self, operands: &[(Operator, Unrolled)]) -> Unrolled {
        let mut failures = operands
            .iter()
            .map(|(_, operand)| operand.fails)
            .collect_vec();
        let mut value = None;
        // A run of additions is one sum.
        for run in operands.chunk_by(|a, b| a.0 == Operator::Add && b.0 == Operator::Add) {
            let [result, fails] = match (run, value) {
                ([(_, only)], None) => [only.value, FALSE],
                (&[(operator, operand)], Some(left)) if operator != Operator::Add => {
                    self.binary(operator, left, operand.value)
                }
                _ => {
                    self.sum(chain!(value, run.iter().map(|(_, operand)| operand.value)).collect())
                }
            };
            value = Some(result);
            failures.push(fails);
        }
        Unrolled {
            value: value.expect("there is an operand"),
            fails: self.any_failure(failures),
        }
    }

    fn any_failure(&mut self, mut failures: Vec<Id>) -> Id {
        failures.retain(|&fails| fails != FALSE);
        if failures.is_empty() {
            FALSE
        } else {
            self.any(failures)
        }
    }

    #[inline(never)]
    fn signed(&mut self, inner: Unrolled, is_absolute: bool) -> Unrolled {
        let [negative, fails] = self.binary(Operator::Subtract, FALSE, inner.value);
        let bounds = self.graph.bounds(inner.value);
        let value = match is_absolute {
            false => negative,
            // As a greatest value, it would seem able to be negative.
            true => self
                .tabulated([inner.value], |[value]| value.wrapping_abs())
                .unwrap_or_else(|| {
                    let most = bounds
                        .magnitude()
                        .try_into()
                        .ok()
                        .map(|most| Bounds { least: 0, most });
                    self.add(
                        Node::Binary(Operator::Max, inner.value, negative),
                        most.unwrap_or(Bounds::of([i64::MIN, i64::MAX])),
                    )
                }),
        };
        Unrolled {
            value,
            fails: self.either(inner.fails, fails),
        }
    }

    #[inline(never)]
    fn index(&mut self, term: &Term, variables: &mut Vec<i64>) -> Unrolled {
        let Unrolled { value, fails } = self.term(term, variables);
        if self.positions().contains(self.graph.bounds(value)) {
            return Unrolled { value, fails };
        }
        let last = self.constant(self.positions().most);
        let off = [
            self.compare(Comparison::LESS, value, TRUE),
            self.compare(Comparison::GREATER, value, last),
            fails,
        ];
        Unrolled {
            value,
            fails: self.any(off),
        }
    }

    #[inline(never)]
    fn queen_at(&mut self, [row, column]: &[Term; 2], variables: &mut Vec<i64>) -> Unrolled {
        let (row, column) = (self.index(row, variables), self.index(column, variables));
        let (found, wanted) = match self.graph.constant(row.value).is_none()
            && self.graph.constant(column.value).is_some()
        {
            true => (self.look_up(Listed::Rows, column.value), row.value),
            false => (self.look_up(Listed::Columns, row.value), column.value),
        };
        Unrolled {
            value: self.compare(Comparison::EQUAL, found, wanted),
            fails: self.either(row.fails, column.fails),
        }
    }

    #[inline(never)]
    fn aggregate(
        &mut self,
        aggregate: Aggregate,
        body: &Term,
        loops: &[Loop],
        variables: &mut Vec<i64>,
    ) -> Unrolled {
        let mut found = Terms::default();
        self.collect((body, loops), TRUE, variables, &mut found);
        self.combined(aggregate, found)
    }

    /// `is_reached` is the condition that the outer ranges let this turn through.
    fn collect(
        &mut self,
        (body, loops): (&Term, &[Loop]),
        is_reached: Id,
        variables: &mut Vec<i64>,
        found: &mut Terms,
    ) {
        let Some((outer, inner)) = loops.split_first() else {
            let Unrolled { value, fails } = self.term(body, variables);
            found.failures.push(self.guard(is_reached, fails));
            return found.terms.push((is_reached, value));
        };
        let [first, last] = [&outer.first, &outer.last].map(|bound| self.term(bound, variables));
        if first.fails != FALSE || last.fails != FALSE {
            return found.failures.push(is_reached);
        }
        let [first, last] = [first, last].map(|bound| {
            self.graph
                .constant(bound.value)
                .expect("a bound reads no board")
        });
        for number in first..=last {
            variables.push(number);
            let goes_on = match &outer.condition {
                Some(condition) => {
                    let Unrolled { value, fails } = self.term(condition, variables);
                    found.failures.push(self.guard(is_reached, fails));
                    self.all([is_reached, value])
                }
                None => is_reached,
            };
            if goes_on != FALSE {
                self.collect((body, inner), goes_on, variables, found);
            }
            variables.pop();
        }
    }

    #[inline(never)]
    fn combined(
        &mut self,
        aggregate: Aggregate,
        Terms {
            terms,
            mut failures,
        }: Terms,
    ) -> Unrolled {
        // A turn that is left out gives a value that changes nothing: for some, that of a turn that is not.
        let neutral = match aggregate {
            Aggregate::Sum | Aggregate::Any => FALSE,
            Aggregate::All => TRUE,
            _ => {
                let each = terms.iter().rev().copied();
                each.reduce(|(_, later), (counts, value)| {
                    (TRUE, self.choice([counts, value, later]))
                })
                .map_or(FALSE, |(_, value)| value)
            }
        };
        let values = terms
            .iter()
            .map(|&(counts, value)| self.choice([counts, value, neutral]))
            .collect_vec();
        let has_any = self.any(terms.iter().map(|&(counts, _)| counts));
        let [value, fails] = match aggregate {
            Aggregate::Sum => self.sum(values),
            Aggregate::All => [self.all(values), FALSE],
            Aggregate::Any => [self.any(values), FALSE],
            Aggregate::Min => [self.fold(Operator::Min, values), self.not(has_any)],
            Aggregate::Max => [self.fold(Operator::Max, values), self.not(has_any)],
            Aggregate::Distinct => {
                let distinct = self.distinct(values);
                [self.choice([has_any, distinct, FALSE]), FALSE]
            }
        };
        failures.push(fails);
        Unrolled {
            value,
            fails: self.any_failure(failures),
        }
    }
}

/// What the turns of some ranges give.
#[derive(Default)]
struct Terms {
    /// Each value, after the condition that it counts.
    terms: Vec<(Id, Id)>,
    failures: Vec<Id>,
}

/// A plain number that is too large to compute with, and may only be compared.
fn huge(term: &Term) -> Option<u64> {
    match term.kind {
        Kind::Literal(number) if number >= 1 << 63 => Some(number),
        _ => None,
    }
}
