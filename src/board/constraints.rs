//! What a search can enforce while it places queens.

use std::sync::Arc;

use super::{AttackTable, Attacks, Size, Squares, Symmetry};

/// The smallest turn that must leave a solution unchanged. Each asks for more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Turn {
    Full,
    Half,
    Quarter,
}

impl Turn {
    /// The rotations that the turn takes in, without the identity.
    #[inline(always)]
    pub(crate) fn rotations(self) -> &'static [Symmetry] {
        match self {
            Self::Full => &[],
            Self::Half => &[Symmetry::Rotate180],
            Self::Quarter => &[Symmetry::Rotate180, Symmetry::Rotate90, Symmetry::Rotate270],
        }
    }
}

/// Conditions on the solutions of one size. All but `allowed` and `attacks` hold for whole classes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constraints {
    pub(crate) size: Size,
    /// Where queens may stand.
    pub(crate) allowed: Squares,
    pub(crate) turn: Turn,
    pub(crate) attacks: Attacks,
    pub(crate) toroidal: bool,
    /// This condition only prunes: a search may let through solutions that break it.
    pub(crate) no_three_in_line: bool,
}

impl Constraints {
    /// The constraints that every solution meets.
    pub(crate) fn none(size: Size) -> Self {
        Self::within(size, Squares::all(size))
    }

    pub(crate) fn within(size: Size, allowed: Squares) -> Self {
        Self {
            size,
            allowed,
            turn: Turn::Full,
            attacks: Attacks::NONE,
            toroidal: false,
            no_three_in_line: false,
        }
    }

    pub(crate) fn set_attacks(&mut self, table: AttackTable) {
        self.attacks = Attacks::new(table);
        self.find_torus();
    }

    /// Attacks that take in those round the edges make the board a torus, with its theorem and its shifts.
    fn find_torus(&mut self) {
        let n = self.size.get();
        // Half way round, a diagonal meets itself.
        let wrapped = (1..n)
            .filter(|&down| 2 * down != n)
            .map(|down| (down, 1 << (n - down)));
        if n > 3
            && wrapped
                .clone()
                .all(|(down, across)| self.attacks.moves[down] & across != 0)
        {
            wrapped.for_each(|(down, across)| self.attacks.moves[down] &= !across);
            self.toroidal = true;
        }
    }

    pub(crate) fn with_turn(&self, turn: Turn) -> Self {
        Self {
            turn: self.turn.max(turn),
            ..self.clone()
        }
    }

    pub(crate) fn and(self, other: &Self) -> Self {
        let has_two_tables = self.attacks.table.is_some() && other.attacks.table.is_some();
        let mut both = Self {
            size: self.size,
            allowed: self.allowed & other.allowed,
            turn: self.turn.max(other.turn),
            attacks: self.attacks.and(&other.attacks),
            toroidal: self.toroidal || other.toroidal,
            no_three_in_line: self.no_three_in_line || other.no_three_in_line,
        };
        if has_two_tables && let Some(table) = both.attacks.table.take() {
            // Two tables may make a move between them, as one for each direction of a diagonal do.
            both.attacks = both.attacks.and(&Attacks::new(Arc::unwrap_or_clone(table)));
            both.find_torus();
        }
        both
    }

    /// What a solution meets if it meets either set. The result may let in more than both together.
    pub(crate) fn or(self, other: &Self) -> Self {
        Self {
            size: self.size,
            allowed: self.allowed | other.allowed,
            turn: self.turn.min(other.turn),
            attacks: self.attacks.or(&other.attacks),
            toroidal: self.toroidal && other.toroidal,
            no_three_in_line: self.no_three_in_line && other.no_three_in_line,
        }
    }

    /// The theorem that rules out this size, if there is one. On a large board no search could.
    pub(crate) fn impossibility(&self) -> Option<&'static str> {
        let n = self.size.get();
        if self.toroidal && (n.is_multiple_of(2) || n.is_multiple_of(3)) {
            Some("a toroidal solution needs a size that neither 2 nor 3 divides")
        } else if self.turn == Turn::Quarter && n % 4 > 1 {
            Some("quarter-turn symmetry needs a size that leaves 0 or 1 when divided by 4")
        } else {
            None
        }
    }
}
