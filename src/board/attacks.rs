//! Attacks beyond a queen's own: pairs of squares that must not both have queens.

use std::sync::Arc;

use itertools::{Itertools, iproduct, izip};

use super::{MAX_SIZE, Place, Size, Solution, Squares, Symmetry, ones};

/// For each square, the squares that a queen there attacks in each row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AttackTable {
    size: Size,
    words: Vec<u64>,
}

impl AttackTable {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            size,
            words: vec![0; size.get().pow(3)],
        }
    }

    /// The squares share no line.
    #[inline]
    pub(crate) fn add(&mut self, a: Place, b: Place) {
        let n = self.size.get();
        self.words[(a.0 * n + a.1) * n + b.0] |= 1 << b.1;
        self.words[(b.0 * n + b.1) * n + a.0] |= 1 << a.1;
    }

    /// By row.
    #[inline(always)]
    pub(crate) fn of(&self, (row, column): Place) -> &[u64] {
        let n = self.size.get();
        &self.words[(row * n + column) * n..][..n]
    }

    /// Each once, in order.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (Place, Place)> {
        let n = self.size.get();
        iproduct!(0..n, 0..n).flat_map(move |a| {
            (a.0 + 1..n)
                .flat_map(move |row| ones(self.of(a)[row]).map(move |column| (a, (row, column))))
        })
    }

    /// Each word, with its square's column and its distance in rows.
    fn by_move(&mut self) -> impl Iterator<Item = (usize, usize, &mut u64)> {
        let n = self.size.get();
        izip!(iproduct!(0..n, 0..n, 0..n), &mut self.words)
            .map(|((row, column, other), word)| (column, row.abs_diff(other), word))
    }
}

/// For each distance in rows, a bit for each distance in columns.
pub(crate) type Moves = [u64; MAX_SIZE];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attacks {
    /// Those that are the same from every square, and in all four directions.
    pub(crate) moves: Moves,
    /// Any others.
    pub(crate) table: Option<Arc<AttackTable>>,
}

impl Attacks {
    pub(crate) const NONE: Self = Self {
        moves: [0; _],
        table: None,
    };
    pub(crate) const KNIGHT: Self = {
        let mut knight = Self::NONE;
        (knight.moves[1], knight.moves[2]) = (1 << 2, 1 << 1);
        knight
    };

    /// With as much of the table as can be taken for moves.
    pub(crate) fn new(mut table: AttackTable) -> Self {
        let (n, board) = (table.size.get(), table.size.all_columns());
        let mut moves: Moves = std::array::from_fn(|down| {
            if (1..n).contains(&down) {
                board & !(1 << down | 1)
            } else {
                0
            }
        });
        for (column, down, word) in table.by_move() {
            let safe = board & !*word;
            moves[down] &= !(safe >> column | (safe << (63 - column)).reverse_bits());
        }
        table
            .by_move()
            .for_each(|(column, down, word)| *word &= !reached(moves[down], column));
        Self {
            moves,
            table: table
                .words
                .iter()
                .any(|&word| word != 0)
                .then(|| Arc::new(table)),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// Those of either.
    pub(crate) fn and(mut self, other: &Self) -> Self {
        izip!(&mut self.moves, other.moves).for_each(|(own, others)| *own |= others);
        self.table = match (self.table, &other.table) {
            (Some(mut own), Some(others)) if own != *others => {
                izip!(&mut Arc::make_mut(&mut own).words, &others.words)
                    .for_each(|(own, others)| *own |= others);
                Some(own)
            }
            (own, others) => own.or(others.clone()),
        };
        self
    }

    /// Some of those that both have.
    pub(crate) fn or(mut self, other: &Self) -> Self {
        izip!(&mut self.moves, other.moves).for_each(|(own, others)| *own &= others);
        self.table = self.table.filter(|own| Some(own) == other.table.as_ref());
        self
    }

    pub(crate) fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        let has_transposes = || {
            (0..MAX_SIZE).all(|down| {
                ones(self.moves[down]).all(|across| self.moves[across] >> down & 1 == 1)
            })
        };
        let keeps = |table: &Arc<AttackTable>| {
            let mut images = table
                .pairs()
                .map(|(a, b)| [a, b].map(|place| symmetry.moves(place, table.size)));
            images.all(|[a, b]| table.of(a)[b.0] >> b.1 & 1 == 1)
        };
        symmetry == Symmetry::Identity
            || (!symmetry.steps().transpose || has_transposes()) && self.table.iter().all(keeps)
    }

    /// What a queen attacks in another row, besides its own lines.
    pub(crate) fn in_row(&self, queen: Place, row: usize) -> u64 {
        reached(self.moves[queen.0.abs_diff(row)], queen.1)
            | self.table.as_ref().map_or(0, |table| table.of(queen)[row])
    }

    /// The pairs of rows between which there is any attack.
    pub(crate) fn pairs_of_rows(&self, size: Size) -> Vec<[usize; 2]> {
        let n = size.get();
        let has_attack =
            |&[a, b]: &[usize; 2]| (0..n).any(|column| self.in_row((a, column), b) != 0);
        (0..n).array_combinations().filter(has_attack).collect()
    }

    /// Whether no two queens of a solution attack each other, on the given pairs of rows.
    #[inline]
    pub(crate) fn allow(&self, solution: &Solution, pairs_of_rows: &[[usize; 2]]) -> bool {
        let column = |row: usize| usize::from(solution.columns()[row] - 1);
        let is_safe = |&[a, b]: &[usize; 2]| self.in_row((a, column(a)), b) >> column(b) & 1 == 0;
        pairs_of_rows.iter().all(is_safe)
    }

    /// Without the squares on which a queen would leave some row or column none that is free.
    pub(crate) fn supported(&self, mut allowed: Squares, size: Size) -> Squares {
        loop {
            let is_hopeless = |&queen: &Place| {
                let mut columns = 1 << queen.1;
                let has_rows = (0..size.get()).filter(|&row| row != queen.0).all(|row| {
                    let lines = reached(1 << row.abs_diff(queen.0) | 1, queen.1);
                    let free = allowed[row] & !lines & !self.in_row(queen, row);
                    columns |= free;
                    free != 0
                });
                !has_rows || columns != size.all_columns()
            };
            match allowed.places().filter(is_hopeless).collect() {
                Squares::NONE => return allowed,
                hopeless => allowed = allowed - hopeless,
            }
        }
    }
}

/// The columns at some distances to either side of one.
#[inline]
fn reached(distances: u64, column: usize) -> u64 {
    distances << column | distances.reverse_bits() >> (63 - column)
}
