//! What fields are computed from.

use std::cell::OnceCell;

use crate::board::{Class, Solution};

/// A solution, and its class once some field has needed it.
pub(crate) struct Facts<'a> {
    pub(super) solution: &'a Solution,
    class: OnceCell<Class>,
}

impl<'a> Facts<'a> {
    #[inline]
    pub(crate) fn new(solution: &'a Solution) -> Self {
        Self {
            solution,
            class: OnceCell::new(),
        }
    }

    #[inline]
    pub(crate) fn class(&self) -> &Class {
        self.class.get_or_init(|| Class::of(self.solution))
    }

    #[inline]
    pub(super) fn columns(&self) -> &[u8] {
        self.solution.columns()
    }
}
