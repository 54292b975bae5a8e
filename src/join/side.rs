//! The two sides of a colour's join, in the form that its kernel needs.

use itertools::Itertools;

use super::dense::DenseJoin;
use super::layers::Layers;
use super::pivot::{Pivots, screen};
use super::placer::{List, Placer};
use super::planes::PairTables;
use super::quarter::Diagonals;
use super::runs::Runs;
use super::sieve::{Sieve, members};
use super::sparse::{Parts, SparseJoin};
use super::table::Sink;
use crate::runtime::Control;
use crate::simd::Backend;

/// Each side has a part for each pivot.
pub(super) enum Sliced {
    Dense(Vec<Layers>),
    /// With each placement's group, which `shape.rs` keeps within 16 bits.
    Sparse(Vec<Sieve<u16>>),
}

pub(super) enum Probing<'a> {
    Dense(Vec<Runs<'a>>),
    Sparse(Vec<Parts<'a>>),
}

/// Makes sides and joins them, in memory that it keeps.
pub(super) struct Joiner<'a> {
    backend: Backend,
    control: &'a Control,
    placer: Placer,
    screened: Vec<Diagonals>,
    tables: PairTables,
    dense: DenseJoin,
    sparse: SparseJoin,
}

impl<'a> Joiner<'a> {
    pub(super) fn new(backend: Backend, control: &'a Control) -> Self {
        Self {
            backend,
            control,
            placer: Placer::default(),
            screened: Vec::new(),
            tables: PairTables::default(),
            dense: DenseJoin::default(),
            sparse: SparseJoin::default(),
        }
    }

    /// The groups of the lists follow each other.
    pub(super) fn sliced(&mut self, lists: &[List], pivots: Pivots, is_dense: bool) -> Sliced {
        self.backend.run_scalar(
            #[inline(always)]
            || match (is_dense, lists) {
                (false, _) => {
                    let mut members = members(lists, &mut self.placer, |group, _| group as u16);
                    let groups = lists.iter().map(|list| list.columns.len()).sum();
                    if pivots.row.is_none() {
                        return Sliced::Sparse(vec![Sieve::new(
                            &mut members,
                            groups,
                            pivots.quarter,
                        )]);
                    }
                    let (mut sieves, mut room) = (Vec::new(), members.clone());
                    for pivot in pivots.diagonals() {
                        if self.control.is_cancelled() {
                            break;
                        }
                        let len = screen(
                            members.iter().map(|&member| (member.0, member)),
                            pivot,
                            &mut room,
                        );
                        sieves.push(Sieve::new(&mut room[..len], groups, pivots.quarter));
                    }
                    Sliced::Sparse(sieves)
                }
                (true, [list]) => {
                    let (groups, mut layers) = (self.placer.place(list).collect_vec(), Vec::new());
                    for pivot in pivots.diagonals() {
                        layers.push(Layers::new(&groups, list.rows, pivot, &mut self.screened));
                    }
                    Sliced::Dense(layers)
                }
                (true, _) => unreachable!("only a sieve is shared by a batch"),
            },
        )
    }

    pub(super) fn probing(
        &mut self,
        list: &List<'a>,
        pivots: Pivots,
        is_dense: bool,
    ) -> Probing<'a> {
        let parts = pivots.divide(self.placer.place_around(list, pivots.row).collect());
        let (parts, rows) = (parts.iter(), pivots.others(list.rows));
        match is_dense {
            true => Probing::Dense(
                parts
                    .map(|groups| Runs::new(groups, list.quarter, rows))
                    .collect(),
            ),
            false => Probing::Sparse(
                parts
                    .map(|groups| Parts::new(groups, list.quarter, rows))
                    .collect(),
            ),
        }
    }

    /// Counts the pairs with no diagonal in common, for the first `height` groups of probes.
    pub(super) fn join(
        &mut self,
        sliced: &Sliced,
        probing: &Probing,
        height: usize,
        sink: &mut impl Sink,
    ) {
        let Self {
            backend,
            control,
            tables,
            dense,
            sparse,
            ..
        } = self;
        match (sliced, probing) {
            (Sliced::Dense(layers), Probing::Dense(probes)) => {
                dense.run(*backend, tables, (layers, probes, height), sink)
            }
            (Sliced::Sparse(sieve), Probing::Sparse(probes)) => {
                sparse.run(*backend, control, tables, (sieve, probes, height), sink)
            }
            _ => unreachable!("both sides of a colour are made for one kernel"),
        }
    }
}
