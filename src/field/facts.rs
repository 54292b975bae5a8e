//! What fields are computed from.

use std::cell::OnceCell;

use crate::board::{Class, Solution};

/// Some solutions, and their classes once a field has needed one.
pub(crate) struct Boards<'a> {
    pub(crate) solutions: &'a [Solution],
    classes: OnceCell<Vec<Class>>,
}

impl<'a> Boards<'a> {
    pub(crate) fn new(solutions: &'a [Solution]) -> Self {
        Self {
            solutions,
            classes: OnceCell::new(),
        }
    }

    #[inline]
    pub(crate) fn classes(&self) -> &[Class] {
        self.classes.get_or_init(|| Class::of_each(self.solutions))
    }

    #[inline]
    pub(crate) fn facts(&self, index: usize) -> Facts<'_> {
        Facts {
            boards: self,
            index,
        }
    }
}

/// One of some boards.
#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    boards: &'a Boards<'a>,
    index: usize,
}

impl<'a> Facts<'a> {
    #[inline]
    pub(super) fn solution(self) -> &'a Solution {
        &self.boards.solutions[self.index]
    }

    #[inline]
    pub(super) fn class(self) -> &'a Class {
        &self.boards.classes()[self.index]
    }

    #[inline]
    pub(super) fn columns(self) -> &'a [u8] {
        self.solution().columns()
    }
}
