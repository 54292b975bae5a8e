//! The two sides of a colour's join, in the form that its kernel needs.

use super::dense::{DenseJoin, Layers, Runs, is_narrow};
use super::placer::{List, Placer};
use super::planes::PairTables;
use super::quarter::Quarter;
use super::sieve::Sieve;
use super::sparse::{Parts, SparseJoin};
use super::table::Sink;
use crate::runtime::Control;
use crate::simd::Backend;

pub(super) enum Sliced {
    Dense(Layers),
    /// With each placement's group, which `shape.rs` keeps within 16 bits.
    Sparse(Sieve<u16>),
}

pub(super) enum Probing<'a> {
    Dense(Runs<'a>),
    Sparse(Parts<'a>),
}

/// Makes sides and joins them, in memory that it keeps.
pub(super) struct Joiner<'a> {
    backend: Backend,
    control: &'a Control,
    placer: Placer,
    tables: PairTables,
    narrow: DenseJoin<u16>,
    dense: DenseJoin<u32>,
    sparse: SparseJoin,
}

impl<'a> Joiner<'a> {
    pub(super) fn new(backend: Backend, control: &'a Control) -> Self {
        Self {
            backend,
            control,
            placer: Placer::default(),
            tables: PairTables::default(),
            narrow: DenseJoin::default(),
            dense: DenseJoin::default(),
            sparse: SparseJoin::default(),
        }
    }

    /// The groups of the lists follow each other. `probing` is the colour's other quarter.
    pub(super) fn sliced(&mut self, lists: &[List], probing: &Quarter, is_dense: bool) -> Sliced {
        self.backend.run_scalar(
            #[inline(always)]
            || match (is_dense, lists) {
                (false, _) => {
                    Sliced::Sparse(Sieve::new(lists, probing, &mut self.placer, |group, _| {
                        group as u16
                    }))
                }
                (true, [list]) => Sliced::Dense(Layers::new(list, &mut self.placer)),
                (true, _) => unreachable!("only a sieve is shared by a batch"),
            },
        )
    }

    pub(super) fn probing(&mut self, list: &List<'a>, is_dense: bool) -> Probing<'a> {
        match is_dense {
            true => Probing::Dense(Runs::new(list, &mut self.placer)),
            false => Probing::Sparse(Parts::new(list, &mut self.placer)),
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
            narrow,
            dense,
            sparse,
            ..
        } = self;
        match (sliced, probing) {
            (Sliced::Dense(layers), Probing::Dense(probes)) if is_narrow(layers, probes) => {
                narrow.run(*backend, tables, (layers, probes, height), sink)
            }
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
