//! Compiles a graph into steps on registers, each of the narrowest type that its values fit.

use std::sync::Arc;

use hashbrown::HashMap;
use itertools::Itertools;

use super::graph::{Bounds, Graph, Id, Line, Node};
use super::machine::LANES;
use crate::expr::operator::{Comparison, Operator};
use crate::expr::predicate::BoardOperand;
use crate::expr::syntax::Listed;
use crate::field::Field;
use crate::simd::{BYTES, Bytes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    Byte,
    Short,
    Long,
}

impl Width {
    fn of(bounds: Bounds) -> Self {
        let fits = |most: i64| Bounds::of([-1 - most, most]).contains(bounds);
        match () {
            _ if fits(i8::MAX.into()) => Self::Byte,
            _ if fits(i16::MAX.into()) => Self::Short,
            _ => Self::Long,
        }
    }
}

/// A register, by its number among those of its width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot(pub(super) Width, pub(super) usize);

/// An operand has the width of the result, unless it is a `Slot`. No operand is the result's register.
#[derive(Debug)]
pub(super) enum Step {
    Constant(i64),
    /// Cuts the high bits off, or extends the sign.
    Convert(Slot),
    Binary(Operator, usize, usize),
    Overflows(Operator, usize, usize),
    Compare(Comparison, usize, usize),
    Choice([usize; 3]),
    /// These two change the result's register in place.
    Accumulate(Operator, usize),
    AccumulateComparison(Operator, Comparison, usize, usize),
    Distinct(Vec<usize>),
    /// By a byte that is the place among the entries, once an offset is taken from it.
    Table(Slot, i8, Entries),
    Board(Reading),
}

#[derive(Debug)]
pub(super) enum Entries {
    /// The low and the high bytes of so many.
    Few(usize, Box<[Bytes; 2]>),
    Many(Arc<[i64]>),
    /// The first, and the step from each to the next.
    Even([i64; 2]),
}

impl Entries {
    fn new(entries: &Arc<[i64]>, width: Width) -> Self {
        let steps = entries.windows(2).map(|pair| pair[1].wrapping_sub(pair[0]));
        let plane = |shift: u32| {
            Bytes(std::array::from_fn(|place| {
                entries.get(place).map_or(0, |entry| (entry >> shift) as i8)
            }))
        };
        match steps.dedup().exactly_one() {
            // Vectors multiply no bytes, so those are looked up.
            Ok(step) if width != Width::Byte => Self::Even([entries[0], step]),
            _ if entries.len() <= BYTES && width != Width::Long => {
                Self::Few(entries.len(), Box::new([plane(0), plane(8)]))
            }
            _ => Self::Many(Arc::clone(entries)),
        }
    }
}

/// The steps that read the boards, whose results are bytes.
#[derive(Debug)]
pub(super) enum Reading {
    Line(Line),
    Field(Field),
    Boards(Box<[BoardOperand; 2]>, Comparison),
    Cycles,
    Lookup(Listed, usize),
}

#[derive(Debug, Default)]
pub(super) struct Program {
    pub(super) steps: Vec<(Slot, Step)>,
    /// By width.
    pub(super) registers: [usize; 3],
    pub(super) results: Vec<Slot>,
}

impl Program {
    pub(super) fn new(graph: &Graph, roots: &[Id]) -> Self {
        let (needed, mut compiler) = (graph.needed_for(roots), Compiler::new(graph));
        for &id in &needed {
            for operand in graph.node(id).operands() {
                let state = compiler.nodes.entry(operand).or_default();
                match graph.node(id) {
                    Node::Fold(..) => state.folds.push(id),
                    _ => state.uses += 1,
                }
            }
        }
        roots
            .iter()
            .for_each(|&root| compiler.nodes.entry(root).or_default().uses += 1);
        needed.into_iter().for_each(|id| compiler.compile(id));
        Self {
            results: roots.iter().map(|&root| compiler.slot(root)).collect(),
            ..compiler.program
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let [bytes, shorts, longs] = self.registers;
        LANES * (bytes + 2 * shorts + 8 * longs)
    }
}

#[derive(Default)]
struct NodeState {
    slot: Option<Slot>,
    /// By steps that are still to come.
    uses: usize,
    /// A fold takes each term as soon as that is there, so that few registers are live at once.
    folds: Vec<Id>,
    /// Of a wide sum: the latest terms, added up in bytes for as long as they fit.
    narrow: Option<(Slot, Bounds)>,
    /// Of a least or a greatest value: that of the comparisons of each width.
    compared: [Option<Slot>; 3],
}

struct Compiler<'a> {
    graph: &'a Graph,
    program: Program,
    nodes: HashMap<Id, NodeState>,
    free: [Vec<usize>; 3],
    /// Conversions that only the next step needs.
    temporary: Vec<Slot>,
}

impl<'a> Compiler<'a> {
    fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            program: Program::default(),
            nodes: HashMap::new(),
            free: Default::default(),
            temporary: Vec::new(),
        }
    }

    fn compile(&mut self, id: Id) {
        let (graph, node) = (self.graph, self.graph.node(id));
        let own = Width::of(graph.bounds(id));
        if let &Node::Compare(comparison, a, b) = node
            && self.accumulate_at_once(id, comparison, [a, b])
        {
            return;
        }
        let slot = match node {
            &Node::Fold(operator, _) => {
                self.flush(id);
                for slot in self.state(id).compared.into_iter().flatten() {
                    self.accumulate_widely(id, operator, slot);
                    self.release(slot);
                }
                self.slot(id)
            }
            _ => {
                let (width, step) = self.step(node, own);
                let slot = self.emit(width, step);
                node.operands().for_each(|operand| self.used(operand));
                slot
            }
        };
        let slot = match slot.0 == own {
            true => slot,
            false => {
                self.temporary.push(slot);
                self.emit(own, Step::Convert(slot))
            }
        };
        let state = self.state(id);
        (state.slot, state.uses) = (Some(slot), state.uses + 1);
        for fold in std::mem::take(&mut state.folds) {
            self.accumulate(fold, slot, graph.bounds(id));
        }
        self.used(id);
    }

    /// With the width that it works in.
    fn step(&mut self, node: &Node, own: Width) -> (Width, Step) {
        let widest = node
            .operands()
            .map(|id| self.slot(id).0)
            .fold(own, Width::max);
        let board = |reading| (Width::Byte, Step::Board(reading));
        let step = match *node {
            Node::Constant(value) => Step::Constant(value),
            Node::Line(line) => return board(Reading::Line(line)),
            Node::Field(field) => return board(Reading::Field(field)),
            Node::Boards(ref pair, comparison) => {
                return board(Reading::Boards(pair.clone(), comparison));
            }
            Node::Cycles => return board(Reading::Cycles),
            // An index that does not fit a byte is off the board, and then the value does not matter.
            Node::Lookup(listed, index) => {
                return board(Reading::Lookup(listed, self.operand(index, Width::Byte)));
            }
            Node::Table(source, ref entries) => {
                let places = Slot(Width::Byte, self.operand(source, Width::Byte));
                return (
                    own,
                    Step::Table(
                        places,
                        self.graph.bounds(source).least as i8,
                        Entries::new(entries, own),
                    ),
                );
            }
            Node::Binary(operator, a, b) => {
                Step::Binary(operator, self.operand(a, widest), self.operand(b, widest))
            }
            Node::Overflows(operator, a, b) => {
                Step::Overflows(operator, self.operand(a, widest), self.operand(b, widest))
            }
            Node::Compare(comparison, a, b) => {
                Step::Compare(comparison, self.operand(a, widest), self.operand(b, widest))
            }
            Node::Choice(operands) => Step::Choice(operands.map(|id| self.operand(id, widest))),
            Node::Distinct(ref terms) => Step::Distinct(
                terms
                    .iter()
                    .map(|&id| self.operand(id, widest))
                    .collect_vec(),
            ),
            Node::Fold(..) => unreachable!("a fold is made as its terms come"),
        };
        (widest, step)
    }

    /// A comparison that only one fold uses needs no register, unless it is a wide one in a sum. Says
    /// whether this is one.
    fn accumulate_at_once(&mut self, id: Id, comparison: Comparison, operands: [Id; 2]) -> bool {
        let width = self.slot(operands[0]).0.max(self.slot(operands[1]).0);
        let NodeState { uses: 0, folds, .. } = &self.nodes[&id] else {
            return false;
        };
        let &[fold] = &folds[..] else { return false };
        let operator = self.operator_of(fold);
        let slot = match (operator, width, self.state(fold).compared[width as usize]) {
            (Operator::Add, Width::Byte, _) => self.narrow_sum(fold, Bounds::TRUTH),
            (Operator::Add, ..) => return false,
            (.., Some(slot)) => slot,
            (.., None) => {
                let slot = self.emit(width, Step::Constant((operator == Operator::Min).into()));
                *self.state(fold).compared[width as usize].insert(slot)
            }
        };
        let [a, b] = operands.map(|id| self.operand(id, width));
        self.push(slot, Step::AccumulateComparison(operator, comparison, a, b));
        operands.into_iter().for_each(|operand| self.used(operand));
        true
    }

    fn operator_of(&self, fold: Id) -> Operator {
        match *self.graph.node(fold) {
            Node::Fold(operator, _) => operator,
            _ => unreachable!("only a fold accumulates"),
        }
    }

    fn accumulate(&mut self, fold: Id, term: Slot, bounds: Bounds) {
        let operator = self.operator_of(fold);
        if operator == Operator::Add && term.0 == Width::Byte {
            let slot = self.narrow_sum(fold, bounds);
            return self
                .program
                .steps
                .push((slot, Step::Accumulate(operator, term.1)));
        }
        self.accumulate_widely(fold, operator, term);
    }

    /// Additions wrap, so a sum is right in any type that it fits. Other terms must fit too.
    fn accumulate_widely(&mut self, fold: Id, operator: Operator, term: Slot) {
        let so_far = self.state(fold).slot;
        let width = match operator {
            Operator::Add => Width::of(self.graph.bounds(fold)),
            _ => so_far.map_or(term.0, |slot| slot.0.max(term.0)),
        };
        let slot = match so_far {
            None => self.emit(width, Step::Convert(term)),
            Some(mut slot) => {
                if slot.0 != width {
                    self.temporary.push(slot);
                    slot = self.emit(width, Step::Convert(slot));
                }
                let term = self.converted(term, width);
                self.push(slot, Step::Accumulate(operator, term));
                slot
            }
        };
        self.state(fold).slot = Some(slot);
    }

    /// The bytes to which a term of a sum is to be added.
    fn narrow_sum(&mut self, sum: Id, term: Bounds) -> Slot {
        let is_narrow = Width::of(self.graph.bounds(sum)) == Width::Byte;
        let longer = self.state(sum).narrow.and_then(|(slot, so_far)| {
            let bounds = Bounds::after(Operator::Add, so_far, term)?;
            (is_narrow || Width::of(bounds) == Width::Byte).then_some((slot, bounds))
        });
        let (slot, bounds) = longer.unwrap_or_else(|| {
            self.flush(sum);
            (self.emit(Width::Byte, Step::Constant(0)), term)
        });
        self.state(sum).narrow = Some((slot, bounds));
        slot
    }

    fn flush(&mut self, sum: Id) {
        match (self.state(sum).narrow.take(), self.state(sum).slot) {
            (Some((slot, _)), None) if Width::of(self.graph.bounds(sum)) == Width::Byte => {
                self.state(sum).slot = Some(slot)
            }
            (Some((slot, _)), _) => {
                self.accumulate_widely(sum, Operator::Add, slot);
                self.release(slot);
            }
            (None, _) => {}
        }
    }

    fn operand(&mut self, id: Id, width: Width) -> usize {
        self.converted(self.slot(id), width)
    }

    fn converted(&mut self, slot: Slot, width: Width) -> usize {
        if slot.0 == width {
            return slot.1;
        }
        let copy = self.allocate(width);
        self.program.steps.push((copy, Step::Convert(slot)));
        self.temporary.push(copy);
        copy.1
    }

    fn emit(&mut self, width: Width, step: Step) -> Slot {
        let slot = self.allocate(width);
        self.push(slot, step);
        slot
    }

    fn push(&mut self, slot: Slot, step: Step) {
        self.program.steps.push((slot, step));
        while let Some(slot) = self.temporary.pop() {
            self.release(slot);
        }
    }

    fn allocate(&mut self, width: Width) -> Slot {
        let made = &mut self.program.registers[width as usize];
        let number = self.free[width as usize].pop().unwrap_or(*made);
        *made = (*made).max(number + 1);
        Slot(width, number)
    }

    fn release(&mut self, Slot(width, number): Slot) {
        self.free[width as usize].push(number);
    }

    fn used(&mut self, id: Id) {
        self.state(id).uses -= 1;
        if self.state(id).uses == 0 {
            self.release(self.slot(id));
        }
    }

    fn state(&mut self, id: Id) -> &mut NodeState {
        self.nodes.get_mut(&id).expect("the node is needed")
    }

    fn slot(&self, id: Id) -> Slot {
        self.nodes[&id].slot.expect("operands come first")
    }
}
