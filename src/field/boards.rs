//! What fields are computed from.

use std::cell::OnceCell;

use crate::board::{Class, Solution};

/// Some solutions, and their classes once a field has needed them.
///
/// A field is computed for all of them in one call, so that its loop is compiled by itself.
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

    pub(super) fn by_columns<T>(&self, value: impl Fn(&[u8]) -> T) -> Vec<T> {
        self.solutions
            .iter()
            .map(|solution| value(solution.columns()))
            .collect()
    }

    pub(super) fn by_class<'b, T>(&'b self, value: impl Fn(&'b Class) -> T) -> Vec<T> {
        self.classes().iter().map(value).collect()
    }
}
