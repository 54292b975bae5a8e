//! Cuts a listing into units that are known beforehand, by filling the top rows in every way.

use std::sync::Arc;

use itertools::Itertools;

use super::node::Node;
use super::pieces::{Pieces, child, next_columns};
use super::scope::Scope;
use crate::board::ones;
use crate::runtime::Workers;

pub(crate) struct Prefixes {
    pub(crate) scope: Arc<Scope>,
    nearly_canonical: bool,
    /// In order. Each has the column that was chosen in one open row after another.
    pub(crate) choices: Vec<Vec<u8>>,
}

impl Prefixes {
    /// Fills one more row for as long as the prefixes are too few.
    pub(crate) fn new(scope: Arc<Scope>, nearly_canonical: bool, enough: usize) -> Self {
        let mut prefixes = Self {
            choices: scope.root.iter().map(|_| Vec::new()).collect(),
            scope,
            nearly_canonical,
        };
        for _ in 0..prefixes.scope.size().get() {
            if prefixes.choices.len() < enough {
                let longer = prefixes
                    .choices
                    .iter()
                    .flat_map(|prefix| prefixes.longer(prefix));
                prefixes.choices = longer.collect();
            }
        }
        prefixes
    }

    /// The part of the listing that starts with one of them.
    pub(crate) fn pieces(&self, number: usize, workers: Workers) -> Pieces {
        let (node, rules) = (
            self.node(&self.choices[number]),
            Arc::clone(&self.scope.rules),
        );
        Pieces::new(node, rules, self.nearly_canonical, workers)
    }

    fn node(&self, prefix: &[u8]) -> Option<Node> {
        let extend = |node, &column| self.child(&node, column);
        prefix.iter().try_fold(self.scope.root?, extend)
    }

    fn child(&self, node: &Node, column: u8) -> Option<Node> {
        child(
            node,
            column.into(),
            &self.scope.rules,
            self.nearly_canonical,
        )
    }

    /// A complete board stays as it is.
    fn longer(&self, prefix: &[u8]) -> Vec<Vec<u8>> {
        let Some(node) = self.node(prefix).filter(|node| node.open() > 0) else {
            return vec![prefix.to_vec()];
        };
        let columns = ones(next_columns(&node)).map(|column| column as u8);
        let alive = columns.filter(|&column| self.child(&node, column).is_some());
        alive
            .map(|column| [prefix, &[column]].concat())
            .collect_vec()
    }
}
