//! Builds a graph, and simplifies each node as it comes.
//!
//! Equal nodes are made once. What depends on one number with few values becomes a table, which folds
//! constants and finds exact bounds on the way. A bound on a sum, a least or a greatest value becomes
//! a condition on each term where that is the same, so that the terms can prune one by one.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use itertools::{Itertools, izip};

use super::graph::{Bounds, Graph, Id, Line, Node};
use crate::board::Size;
use crate::expr::operator::{Comparison, Operator, Undefined};
use crate::expr::syntax::Listed;

/// Enough for the difference of two columns on the largest board.
const LONGEST_TABLE: u128 = 128;
/// Past 32 MiB of tables, operations stay as they are.
const MOST_ENTRIES: usize = 4 << 20;
/// So many values are all different if no two are equal.
const MOST_PAIRED: usize = 128;
/// A sum's terms can be taken in any order if none is larger.
const SAFE_TERM: i128 = 1 << 40;

pub(super) struct Builder {
    pub(super) graph: Graph,
    ids: HashMap<Node, Id>,
    tables: HashSet<Arc<[i64]>>,
    entries: usize,
}

/// The constants that every builder starts with.
pub(super) const FALSE: Id = 0;
pub(super) const TRUE: Id = 1;

impl Builder {
    pub(super) fn new(size: Size) -> Self {
        let mut builder = Self {
            graph: Graph::new(size),
            ids: HashMap::new(),
            tables: HashSet::new(),
            entries: 0,
        };
        assert_eq!([0, 1].map(|truth| builder.constant(truth)), [FALSE, TRUE]);
        builder
    }

    /// As it is, unless the bounds leave it one value.
    pub(super) fn add(&mut self, node: Node, bounds: Bounds) -> Id {
        let node = match bounds.len() {
            1 => Node::Constant(bounds.least),
            _ => node,
        };
        let graph = &mut self.graph;
        *self
            .ids
            .entry(node)
            .or_insert_with_key(|node| graph.push(node.clone(), bounds))
    }

    /// A node of another graph, with all that it needs.
    pub(super) fn import(&mut self, other: &Graph, root: Id) -> Id {
        let mut new = vec![0; other.len()];
        for id in other.needed_for(&[root]) {
            new[id as usize] = self.add(
                other.node(id).renumbered(|id| new[id as usize]),
                other.bounds(id),
            );
        }
        new[root as usize]
    }

    pub(super) fn constant(&mut self, value: i64) -> Id {
        self.add(Node::Constant(value), Bounds::of([value]))
    }

    /// From 1 to n.
    pub(super) fn positions(&self) -> Bounds {
        Bounds::of([1, self.graph.size.get() as i64])
    }

    pub(super) fn line(&mut self, line: Line) -> Id {
        self.add(Node::Line(line), self.positions())
    }

    /// Zero if the index is off the board.
    pub(super) fn look_up(&mut self, listed: Listed, index: Id) -> Id {
        let (positions, bounds) = (self.positions(), self.graph.bounds(index));
        match (self.graph.constant(index), listed) {
            (Some(_), _) if !positions.contains(bounds) => FALSE,
            (Some(row), Listed::Columns) => self.line(Line::Row(row as usize - 1)),
            (Some(column), Listed::Rows) => self.line(Line::Column(column as usize - 1)),
            _ if positions.contains(bounds) => self.add(Node::Lookup(listed, index), positions),
            _ => self.add(Node::Lookup(listed, index), positions | Bounds::TRUTH),
        }
    }

    /// A function of some nodes as a table, if they all depend on one node with few values, or on none.
    pub(super) fn tabulated<const N: usize>(
        &mut self,
        operands: [Id; N],
        of: impl Fn([i64; N]) -> i64,
    ) -> Option<Id> {
        let graph = &self.graph;
        let sources = operands.iter().filter(|&&id| graph.constant(id).is_none());
        let source = match sources.map(|&id| self.source_of(id)).all_equal_value() {
            Ok(source) => source,
            Err(error) if error.0.is_some() => return None,
            Err(_) => return Some(self.constant(of(operands.map(|id| graph.bounds(id).least)))),
        };
        let bounds = graph.bounds(source);
        if bounds.len() > LONGEST_TABLE || self.entries > MOST_ENTRIES {
            return None;
        }
        let entry = |place: usize| {
            of(operands.map(|id| match graph.node(id) {
                &Node::Constant(value) => value,
                Node::Table(_, entries) => entries[place],
                _ => bounds.least + place as i64,
            }))
        };
        let entries = (0..bounds.len() as usize).map(entry).collect_vec();
        Some(self.table(source, &entries))
    }

    fn source_of(&self, id: Id) -> Id {
        match self.graph.node(id) {
            &Node::Table(source, _) => source,
            _ => id,
        }
    }

    fn table(&mut self, source: Id, entries: &[i64]) -> Id {
        let (least, bounds) = (
            self.graph.bounds(source).least,
            Bounds::of(entries.iter().copied()),
        );
        if izip!(0.., entries).all(|(place, &entry)| entry == least + place) {
            return source;
        }
        if bounds == Bounds::TRUTH
            && let Ok(last) = entries
                .windows(2)
                .positions(|pair| pair[0] != pair[1])
                .exactly_one()
            && let Some(spread) = self.spread(source, entries[0] == 1, least + last as i64)
        {
            return spread;
        }
        let shared = self.tables.get_or_insert_with(entries, |entries| {
            self.entries += entries.len();
            entries.into()
        });
        let node = Node::Table(source, Arc::clone(shared));
        self.add(node, bounds)
    }

    /// Whether a node is at most the limit or, if not `is_upper`, above it.
    fn limited(&mut self, id: Id, is_upper: bool, limit: i64) -> Id {
        let comparison = if is_upper {
            Comparison::AT_MOST
        } else {
            Comparison::GREATER
        };
        let limit = self.constant(limit);
        self.compare(comparison, id, limit)
    }

    /// The same as conditions on the node's operands, if that can be. The limit is within the node's bounds.
    fn spread(&mut self, id: Id, is_upper: bool, limit: i64) -> Option<Id> {
        let (node, bounds) = (self.graph.node(id), self.graph.bounds(id));
        let (parts, needs_all) = match node.clone() {
            Node::Compare(comparison, a, b) if is_upper => {
                return Some(self.compare(comparison.negated(), a, b));
            }
            Node::Fold(Operator::Add, terms)
                if limit == bounds.least || limit == bounds.most - 1 =>
            {
                let is_at_least = limit == bounds.least;
                let terms = terms
                    .iter()
                    .filter(|&&term| self.graph.constant(term).is_none())
                    .copied()
                    .collect_vec();
                let part = |&term: &Id| {
                    let own = self.graph.bounds(term);
                    self.limited(
                        term,
                        is_upper,
                        if is_at_least {
                            own.least
                        } else {
                            own.most.saturating_sub(1)
                        },
                    )
                };
                (
                    terms.iter().map(part).collect_vec(),
                    is_at_least == is_upper,
                )
            }
            Node::Fold(operator @ (Operator::Min | Operator::Max), terms) => {
                let parts = terms
                    .iter()
                    .map(|&term| self.limited(term, is_upper, limit));
                (parts.collect(), (operator == Operator::Max) == is_upper)
            }
            Node::Distinct(terms)
                if limit + 1 == terms.len() as i64 && terms.len() <= MOST_PAIRED =>
            {
                let comparison = if is_upper {
                    Comparison::EQUAL
                } else {
                    Comparison::UNEQUAL
                };
                let pairs = terms.iter().array_combinations();
                (
                    pairs
                        .map(|[&a, &b]| self.compare(comparison, a, b))
                        .collect(),
                    !is_upper,
                )
            }
            _ => return None,
        };
        Some(if needs_all {
            self.all(parts)
        } else {
            self.any(parts)
        })
    }

    pub(super) fn compare(&mut self, comparison: Comparison, a: Id, b: Id) -> Id {
        let (left, right) = (self.graph.bounds(a), self.graph.bounds(b));
        let orderings = [left.least.cmp(&right.most), left.most.cmp(&right.least)];
        let is_settled = orderings[0] == orderings[1]
            || comparison.needs_order()
                && comparison.holds(orderings[0]) == comparison.holds(orderings[1]);
        if a == b || is_settled {
            let ordering = if a == b { a.cmp(&b) } else { orderings[0] };
            return comparison.holds(ordering).into();
        }
        if let Some(table) = self.tabulated([a, b], |[a, b]| comparison.holds(a.cmp(&b)).into()) {
            return table;
        }
        if self.graph.constant(a).is_some() {
            return self.compare(comparison.swapped(), b, a);
        }
        // A comparison with a constant is a limit, unless it has the same verdict at both ends.
        let verdicts = orderings.map(|ordering| comparison.holds(ordering));
        let spread = self
            .graph
            .constant(b)
            .filter(|_| verdicts[0] != verdicts[1])
            .and_then(|constant| {
                let is_with_lower = comparison.holds(constant.cmp(&constant)) == verdicts[0];
                self.spread(a, verdicts[0], constant - i64::from(!is_with_lower))
            });
        spread.unwrap_or_else(|| self.add(Node::Compare(comparison, a, b), Bounds::TRUTH))
    }

    pub(super) fn not(&mut self, condition: Id) -> Id {
        self.compare(Comparison::EQUAL, condition, FALSE)
    }

    pub(super) fn all(&mut self, conditions: impl IntoIterator<Item = Id>) -> Id {
        self.fold(
            Operator::Min,
            conditions.into_iter().chain([TRUE]).collect(),
        )
    }

    pub(super) fn any(&mut self, conditions: impl IntoIterator<Item = Id>) -> Id {
        self.fold(
            Operator::Max,
            conditions.into_iter().chain([FALSE]).collect(),
        )
    }

    pub(super) fn choice(&mut self, [condition, yes, no]: [Id; 3]) -> Id {
        let bounds = self.graph.bounds(yes) | self.graph.bounds(no);
        match (condition, yes, no) {
            (FALSE, ..) => no,
            _ if condition == TRUE || yes == no => yes,
            (_, _, FALSE) if Bounds::TRUTH.contains(bounds) => self.all([condition, yes]),
            (_, _, TRUE) if Bounds::TRUTH.contains(bounds) => {
                let fails = self.not(condition);
                self.any([fails, yes])
            }
            _ => self
                .tabulated(
                    [condition, yes, no],
                    |[holds, yes, no]| if holds == 1 { yes } else { no },
                )
                .unwrap_or_else(|| self.add(Node::Choice([condition, yes, no]), bounds)),
        }
    }

    /// The result, and the condition that there is none.
    pub(super) fn binary(&mut self, operator: Operator, a: Id, b: Id) -> [Id; 2] {
        if let Some(fails) = self.tabulated([a, b], |[a, b]| operator.apply(a, b).is_err().into())
            && let Some(value) = self.tabulated([a, b], |[a, b]| operator.apply(a, b).unwrap_or(0))
        {
            return [value, fails];
        }
        let undefined = match operator {
            Operator::Divide | Operator::Remainder => self.compare(Comparison::EQUAL, b, FALSE),
            Operator::Power => self.compare(Comparison::LESS, b, FALSE),
            _ => FALSE,
        };
        let node = Node::Binary(operator, a, b);
        match Bounds::after(operator, self.graph.bounds(a), self.graph.bounds(b)) {
            Some(_) if matches!(operator, Operator::Min | Operator::Max) => {
                [self.fold(operator, vec![a, b]), FALSE]
            }
            Some(bounds) => [self.add(node, bounds), undefined],
            None => {
                let overflows = self.add(Node::Overflows(operator, a, b), Bounds::TRUTH);
                [
                    self.add(node, Bounds::of([i64::MIN, i64::MAX])),
                    self.any([undefined, overflows]),
                ]
            }
        }
    }

    /// The sum, and the condition that it overflows on the way.
    pub(super) fn sum(&mut self, terms: Vec<Id>) -> [Id; 2] {
        if terms
            .iter()
            .all(|&term| self.graph.bounds(term).magnitude() < SAFE_TERM)
        {
            return [self.fold(Operator::Add, terms), FALSE];
        }
        let (mut sum, mut failures) = (FALSE, Vec::new());
        for term in terms {
            let [more, fails] = self.binary(Operator::Add, sum, term);
            sum = more;
            failures.push(fails);
        }
        [sum, self.any(failures)]
    }

    /// Terms that depend on the same node become one. The least and the greatest need a term.
    pub(super) fn fold(&mut self, operator: Operator, terms: Vec<Id>) -> Id {
        let apply = |[a, b]: [i64; 2]| {
            operator
                .apply(a, b)
                .unwrap_or_else(|_: Undefined| unreachable!("the terms are small"))
        };
        let flat = terms
            .into_iter()
            .flat_map(|term| match self.graph.node(term) {
                Node::Fold(own, inner) if *own == operator => inner.to_vec(),
                _ => vec![term],
            });
        let (flat, mut merged, mut places) = (flat.collect_vec(), Vec::new(), HashMap::new());
        let (constants, varying): (Vec<_>, Vec<_>) = flat
            .into_iter()
            .partition(|&term| self.graph.constant(term).is_some());
        for term in varying {
            let place = *places.entry(self.source_of(term)).or_insert(merged.len());
            match merged
                .get(place)
                .and_then(|&earlier| self.tabulated([earlier, term], apply))
            {
                Some(both) => merged[place] = both,
                None => merged.push(term),
            }
        }
        let constants = constants
            .into_iter()
            .map(|term| self.graph.bounds(term).least);
        let constant = constants.reduce(|a, b| apply([a, b]));
        merged.extend(constant.map(|constant| self.constant(constant)));

        let bounds = merged.iter().map(|&term| self.graph.bounds(term));
        let bounds =
            bounds.reduce(|a, b| Bounds::after(operator, a, b).expect("the terms are small"));
        let Some(bounds) = bounds else { return FALSE };
        let others_most = |own: Id| {
            merged
                .iter()
                .filter(|&&term| term != own)
                .map(|&term| self.graph.bounds(term))
                .reduce(|a, b| a | b)
        };
        let is_idle = |&term: &Id| match (self.graph.constant(term), operator) {
            (None, _) => false,
            (Some(value), Operator::Add) => value == 0,
            (Some(value), Operator::Min) => {
                others_most(term).is_some_and(|others| value >= others.most)
            }
            (Some(value), _) => others_most(term).is_some_and(|others| value <= others.least),
        };
        if merged.last().is_some_and(is_idle) {
            merged.pop();
        }
        let single = match merged[..] {
            [only] => Some(only),
            [a, b] => self.tabulated([a, b], apply),
            _ => None,
        };
        single.unwrap_or_else(|| self.add(Node::Fold(operator, merged.into()), bounds))
    }

    pub(super) fn distinct(&mut self, terms: Vec<Id>) -> Id {
        let terms = terms.into_iter().unique().collect_vec();
        let values = terms
            .iter()
            .map(|&term| self.graph.bounds(term))
            .reduce(|a, b| a | b);
        let most = values.map_or(0, Bounds::len).min(terms.len() as u128) as i64;
        let constants = terms
            .iter()
            .filter(|&&term| self.graph.constant(term).is_some())
            .count() as i64;
        self.add(
            Node::Distinct(terms.into()),
            Bounds::of([constants.max(1).min(most), most]),
        )
    }
}
