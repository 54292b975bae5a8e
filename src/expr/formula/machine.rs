//! The batch evaluator: one operation at a time, over many boards.
//!
//! A register has a value for each board, in blocks of 64 that the compiler turns into vectors:
//!
//! ```text
//!            board 0  1  2  3 …
//!   q[1]           1  1  2  5
//!   q[2]           5  6  4  1
//!   q[1] > q[2]    0  0  0  1
//! ```

use std::cell::Cell;
use std::cmp::Ordering;

use itertools::{Itertools, izip};

use super::planes::Input;
use super::program::{Entries, Program, Slot, Step, Width};
use crate::expr::operator::{Comparison, Operator};
use crate::simd::{BYTES, Backend, Kernel, Lanes};

/// The boards in a batch. With more, the registers would leave the fastest cache.
pub(crate) const LANES: usize = 4 * BYTES;
/// Up to so many values are told apart by comparing each two, and more by sorting.
const MOST_PAIRED: usize = 96;

pub(super) type Block<T> = [T; BYTES];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Register<T>(pub(crate) [Block<T>; LANES / BYTES]);

impl<T: Number> Register<T> {
    pub(crate) const ZERO: Self = Self([[T::ZERO; BYTES]; LANES / BYTES]);
}

#[derive(Default)]
pub(crate) struct Registers {
    bytes: Vec<Register<i8>>,
    shorts: Vec<Register<i16>>,
    longs: Vec<Register<i64>>,
    /// For the steps that read whole boards.
    spare: Vec<Register<i8>>,
}

thread_local! {
    /// Kept from one run to the next, since a short program takes less time than clearing them.
    static REGISTERS: Cell<Registers> = Cell::default();
}

pub(crate) trait Number: Copy + Ord + Into<i64> + From<i8> + From<bool> {
    const ZERO: Self;
    const WIDTH: Width;
    /// Whether a float holds each exactly, and so rounds no quotient across a whole number.
    const IS_NARROW: bool;

    fn cut(value: i64) -> Self;
    fn add(self, other: Self) -> Self;
    fn subtract(self, other: Self) -> Self;
    fn multiply(self, other: Self) -> Self;
    fn all(registers: &mut Registers) -> &mut Vec<Register<Self>>;
}

macro_rules! numbers {
    ($($type:ty: $width:ident, $registers:ident;)*) => {$(
        impl Number for $type {
            const ZERO: Self = 0;
            const WIDTH: Width = Width::$width;
            const IS_NARROW: bool = Self::BITS <= 16;

            #[inline(always)]
            fn cut(value: i64) -> Self { value as Self }
            #[inline(always)]
            fn add(self, other: Self) -> Self { self.wrapping_add(other) }
            #[inline(always)]
            fn subtract(self, other: Self) -> Self { self.wrapping_sub(other) }
            #[inline(always)]
            fn multiply(self, other: Self) -> Self { self.wrapping_mul(other) }
            #[inline(always)]
            fn all(registers: &mut Registers) -> &mut Vec<Register<Self>> { &mut registers.$registers }
        }
    )*};
}
numbers! { i8: Byte, bytes; i16: Short, shorts; i64: Long, longs; }

/// What a program has computed.
pub(super) struct Results<'a> {
    program: &'a Program,
    registers: Registers,
    len: usize,
}

impl Results<'_> {
    /// For a result that fits a byte, as a condition does.
    pub(super) fn bytes(&self, result: usize) -> &[i8] {
        let Slot(width, number) = self.program.results[result];
        assert_eq!(width, Width::Byte);
        &self.registers.bytes[number].0.as_flattened()[..self.len]
    }

    pub(super) fn extend(&self, result: usize, values: &mut Vec<i64>) {
        fn extend<T: Number>(values: &mut Vec<i64>, from: &Register<T>, len: usize) {
            values.extend(
                from.0.as_flattened()[..len]
                    .iter()
                    .map(|&value| value.into()),
            );
        }
        match self.program.results[result] {
            Slot(Width::Byte, number) => extend(values, &self.registers.bytes[number], self.len),
            Slot(Width::Short, number) => extend(values, &self.registers.shorts[number], self.len),
            Slot(Width::Long, number) => extend(values, &self.registers.longs[number], self.len),
        }
    }
}

impl Drop for Results<'_> {
    fn drop(&mut self) {
        const MOST_KEPT: usize = 1 << 20;
        if self.program.bytes() <= MOST_KEPT {
            REGISTERS.set(std::mem::take(&mut self.registers));
        }
    }
}

impl Program {
    /// For the first `len` lanes of the input.
    pub(super) fn run(&self, input: Input, len: usize, backend: Backend) -> Results<'_> {
        fn grow<T: Number>(all: &mut Vec<Register<T>>, len: usize) {
            all.resize(all.len().max(len), Register::ZERO);
        }
        let mut registers = REGISTERS.take();
        grow(&mut registers.bytes, self.registers[0]);
        grow(&mut registers.shorts, self.registers[1]);
        grow(&mut registers.longs, self.registers[2]);
        backend.run(Execution {
            program: self,
            registers: &mut registers,
            input,
            blocks: len.div_ceil(BYTES),
        });
        Results {
            program: self,
            registers,
            len,
        }
    }
}

struct Execution<'a> {
    program: &'a Program,
    registers: &'a mut Registers,
    input: Input<'a>,
    blocks: usize,
}

impl Kernel for Execution<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self {
            program,
            registers,
            input,
            blocks,
        } = self;
        let blocks = blocks.min(LANES / BYTES);
        registers.spare.clear();
        for &(Slot(width, to), ref step) in &program.steps {
            match (step, width) {
                (Step::Board(reading), _) => {
                    let (out, operands) = apart(&mut registers.bytes, to, blocks);
                    input.read(
                        reading,
                        out,
                        |number| operands.get(number),
                        &mut registers.spare,
                    );
                }
                (_, Width::Byte) => execute::<i8, L>(lanes, step, registers, to, blocks),
                (_, Width::Short) => execute::<i16, L>(lanes, step, registers, to, blocks),
                (_, Width::Long) => execute::<i64, L>(lanes, step, registers, to, blocks),
            }
        }
    }
}

/// All registers of a width but one.
struct Operands<'a, T>(&'a [Register<T>], &'a [Register<T>]);

impl<'a, T> Operands<'a, T> {
    #[inline(always)]
    fn get(&self, number: usize) -> &'a [Block<T>] {
        match number.checked_sub(self.0.len()) {
            Some(past) => &self.1[past.wrapping_sub(1)].0,
            None => &self.0[number].0,
        }
    }
}

#[inline(always)]
fn apart<T>(
    all: &mut [Register<T>],
    to: usize,
    blocks: usize,
) -> (&mut [Block<T>], Operands<'_, T>) {
    let (before, rest) = all.split_at_mut(to);
    let (out, after) = rest.split_first_mut().expect("the register exists");
    (&mut out.0[..blocks], Operands(before, after))
}

/// Sets each lane from its old value and those of two operands.
#[inline(always)]
pub(super) fn each_lane<T: Copy, A: Copy, B: Copy>(
    out: &mut [Block<T>],
    a: &[Block<A>],
    b: &[Block<B>],
    of: impl Fn(T, A, B) -> T,
) {
    for (out, a, b) in izip!(out, a, b) {
        for lane in 0..BYTES {
            out[lane] = of(out[lane], a[lane], b[lane]);
        }
    }
}

#[inline(always)]
fn execute<T: Number, L: Lanes>(
    lanes: L,
    step: &Step,
    registers: &mut Registers,
    to: usize,
    blocks: usize,
) {
    if let &Step::Convert(from) | &Step::Table(from, ..) = step {
        let mut own = std::mem::take(T::all(registers));
        let (out, operands) = apart(&mut own, to, blocks);
        // The registers of the result's width are not among the others just now.
        match (from.0 == T::WIDTH, from) {
            (true, Slot(_, number)) => map(lanes, step, out, operands.get(number)),
            (_, Slot(Width::Byte, number)) => map(lanes, step, out, &registers.bytes[number].0),
            (_, Slot(Width::Short, number)) => convert(out, &registers.shorts[number].0),
            (_, Slot(Width::Long, number)) => convert(out, &registers.longs[number].0),
        }
        return *T::all(registers) = own;
    }
    let (out, operands) = apart(T::all(registers), to, blocks);
    match *step {
        Step::Constant(value) => out.fill([T::cut(value); BYTES]),
        Step::Binary(operator, a, b) => binary(operator, out, operands.get(a), operands.get(b)),
        Step::Overflows(operator, a, b) => {
            one_by_one(out, operands.get(a), operands.get(b), &|a, b| {
                operator.apply(a, b).is_err().into()
            })
        }
        Step::Compare(comparison, a, b) => compare(
            comparison,
            out,
            [operands.get(a), operands.get(b)],
            |_, holds| holds.into(),
        ),
        Step::AccumulateComparison(operator, comparison, a, b) => {
            let pair = [operands.get(a), operands.get(b)];
            match operator {
                Operator::Min => compare(comparison, out, pair, |all, holds| all.min(holds.into())),
                Operator::Max => compare(comparison, out, pair, |any, holds| any.max(holds.into())),
                _ => compare(comparison, out, pair, |sum, holds| sum.add(holds.into())),
            }
        }
        Step::Choice([condition, yes, no]) => {
            out.copy_from_slice(&operands.get(no)[..blocks]);
            each_lane(
                out,
                operands.get(condition),
                operands.get(yes),
                |no, holds, yes| if holds == T::ZERO { no } else { yes },
            );
        }
        Step::Accumulate(operator, term) => {
            let term = operands.get(term);
            match operator {
                Operator::Min => each_lane(out, term, term, |so_far, term, _| so_far.min(term)),
                Operator::Max => each_lane(out, term, term, |so_far, term, _| so_far.max(term)),
                _ => each_lane(out, term, term, |sum, term, _| sum.add(term)),
            }
        }
        Step::Distinct(ref terms) if terms.len() <= MOST_PAIRED => {
            out.fill([T::ZERO; BYTES]);
            for (place, &term) in terms.iter().enumerate() {
                let mut is_new = Register([[T::from(true); BYTES]; LANES / BYTES]);
                for &earlier in &terms[..place] {
                    each_lane(
                        &mut is_new.0[..blocks],
                        operands.get(term),
                        operands.get(earlier),
                        |is_new, a, b| if a == b { T::ZERO } else { is_new },
                    );
                }
                each_lane(out, &is_new.0, &is_new.0, |count, is_new, _| {
                    count.add(is_new)
                });
            }
        }
        Step::Distinct(ref terms) => count_by_sorting(
            out,
            &terms.iter().map(|&term| operands.get(term)).collect_vec(),
        ),
        Step::Convert(_) | Step::Table(..) | Step::Board(_) => {
            unreachable!("these read other registers")
        }
    }
}

#[inline(always)]
fn convert<T: Number, A: Number>(out: &mut [Block<T>], from: &[Block<A>]) {
    each_lane(out, from, from, |_, value, _| T::cut(value.into()));
}

/// A table or a conversion. Only bytes are looked up.
#[inline(always)]
fn map<T: Number, A: Number, L: Lanes>(
    lanes: L,
    step: &Step,
    out: &mut [Block<T>],
    from: &[Block<A>],
) {
    match step {
        Step::Table(_, least, entries) if A::WIDTH == Width::Byte => {
            look_up(lanes, out, from, *least, entries)
        }
        _ => convert(out, from),
    }
}

#[inline(always)]
fn look_up<T: Number, A: Number, L: Lanes>(
    lanes: L,
    out: &mut [Block<T>],
    values: &[Block<A>],
    least: i8,
    entries: &Entries,
) {
    for (out, values) in izip!(out, values) {
        let mut places = [0_i8; BYTES];
        for lane in 0..BYTES {
            places[lane] = i8::cut(values[lane].into()).wrapping_sub(least);
        }
        match entries {
            Entries::Few(len, planes) => {
                let low = lanes.look_up_bytes(&planes[0], *len, &places);
                let high = if size_of::<T>() == 1 {
                    low
                } else {
                    lanes.look_up_bytes(&planes[1], *len, &places)
                };
                for lane in 0..BYTES {
                    out[lane] = T::cut(i64::from(high[lane]) << 8 | i64::from(low[lane] as u8));
                }
            }
            Entries::Even(line) => {
                let [first, step] = line.map(T::cut);
                for lane in 0..BYTES {
                    out[lane] = T::from(places[lane]).multiply(step).add(first);
                }
            }
            // A lane past the last board may hold anything.
            Entries::Many(entries) => {
                for lane in 0..BYTES {
                    out[lane] = T::cut(entries.get(places[lane] as usize).copied().unwrap_or(0));
                }
            }
        }
    }
}

#[inline(always)]
fn compare<T: Number>(
    comparison: Comparison,
    out: &mut [Block<T>],
    [a, b]: [&[Block<T>]; 2],
    take: impl Fn(T, bool) -> T,
) {
    let (comparison, a, b) = match comparison.holds(Ordering::Less) {
        true => (comparison.swapped(), b, a),
        false => (comparison, a, b),
    };
    match comparison {
        Comparison::EQUAL => each_lane(out, a, b, |old, a, b| take(old, a == b)),
        Comparison::UNEQUAL => each_lane(out, a, b, |old, a, b| take(old, a != b)),
        Comparison::GREATER => each_lane(out, a, b, |old, a, b| take(old, a > b)),
        _ => each_lane(out, a, b, |old, a, b| take(old, a >= b)),
    }
}

/// An undefined result is 0, and one that overflows is anything.
#[inline(always)]
fn binary<T: Number>(operator: Operator, out: &mut [Block<T>], a: &[Block<T>], b: &[Block<T>]) {
    match operator {
        Operator::Add => each_lane(out, a, b, |_, a, b| a.add(b)),
        Operator::Subtract => each_lane(out, a, b, |_, a, b| a.subtract(b)),
        Operator::Multiply => each_lane(out, a, b, |_, a, b| a.multiply(b)),
        Operator::Max => each_lane(out, a, b, |_, a, b| a.max(b)),
        Operator::Divide if T::IS_NARROW => {
            each_lane(
                out,
                a,
                b,
                |_, a, b| if b == T::ZERO { b } else { quotient(a, b) },
            )
        }
        Operator::Remainder if T::IS_NARROW => each_lane(out, a, b, |_, a, b| {
            if b == T::ZERO {
                b
            } else {
                a.subtract(quotient(a, b).multiply(b))
            }
        }),
        _ => one_by_one(out, a, b, &|a, b| operator.apply(a, b).unwrap_or(0)),
    }
}

/// Rounded down. Vectors divide only floats, and convert them quickly only by their bits: in a sum
/// with 3 · 2²² those are the nearest whole number.
#[inline(always)]
fn quotient<T: Number>(a: T, b: T) -> T {
    const SHIFT: f32 = (3 << 22) as f32;
    let exact = f32::from(a.into() as i16) / f32::from(b.into() as i16);
    let nearest = exact + SHIFT;
    T::cut(nearest.to_bits().into()).subtract((nearest - SHIFT > exact).into())
}

#[inline(never)]
fn one_by_one<T: Number>(
    out: &mut [Block<T>],
    a: &[Block<T>],
    b: &[Block<T>],
    of: &dyn Fn(i64, i64) -> i64,
) {
    for (out, &a, &b) in izip!(out.as_flattened_mut(), a.as_flattened(), b.as_flattened()) {
        *out = T::cut(of(a.into(), b.into()));
    }
}

#[inline(never)]
fn count_by_sorting<T: Number>(out: &mut [Block<T>], terms: &[&[Block<T>]]) {
    let mut values = Vec::<i64>::new();
    for (lane, out) in out.as_flattened_mut().iter_mut().enumerate() {
        values.clear();
        values.extend(terms.iter().map(|term| term.as_flattened()[lane].into()));
        values.sort_unstable();
        *out = T::cut(values.iter().dedup().count() as i64);
    }
}
