//! Keeps the lists of placements that a thread has made, for as long as they are of use.

use std::time::Duration;

use hashbrown::HashMap;
use itertools::Itertools;

use super::board::{Colour, Quarters};
use super::column_twins::{ColumnTwins, ToTwins};
use super::level::{EVEN_ROWS, Level, ODD_ROWS, PROBING, SLICED};
use super::pivot::Pivots;
use super::placer::List;
use super::rank::Ranked;
use super::side::{Joiner, Probing, Sliced};
use super::table::Sink;
use super::units::Frame;
use crate::runtime::Stopwatch;

/// A frame, and what its numbers refer to.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a, 'b> {
    pub(super) board: &'a Quarters,
    pub(super) level: &'a Level,
    pub(super) frame: &'b Frame,
}

impl<'a> Scene<'a, '_> {
    /// The sets on an axis of columns that go with any of the frame's even rows.
    pub(super) fn all_columns(self, at: usize) -> &'a [Ranked] {
        let last = self.frame.even_rows.end - 1;
        self.frame.columns(self.level, at, last)
    }

    pub(super) fn list(
        self,
        colour: Colour,
        (rows_at, rows): (usize, usize),
        at: usize,
    ) -> List<'a> {
        let Self {
            board,
            level,
            frame,
        } = self;
        let share = |at: usize, white| board.share(colour, level.axes[at], white);
        // A list on odd rows serves all the frame's even rows.
        let columns = match rows_at {
            EVEN_ROWS => frame.columns(level, at, rows),
            _ => self.all_columns(at),
        };
        List {
            quarter: board.quarter(colour, level.axes[at]),
            rows: share(rows_at, level.sets[rows_at][rows].white),
            columns: columns.iter().map(|set| share(at, set.white)).collect(),
        }
    }
}

/// Each list is made when it is first needed. A list is found by the axis of its rows, and the place of
/// their set, and a sliced one by its row of pivots too. Those on even rows last for a frame, and those on odd rows for a unit.
pub(super) struct Lists<'a> {
    joiner: Joiner<'a>,
    frame: Option<Frame>,
    pub(super) column_twins: ColumnTwins,
    sliced: HashMap<(usize, usize, Option<usize>), Sliced>,
    probing: HashMap<(usize, usize), Probing<'a>>,
    /// The time that this unit has spent on the lists of its frame.
    pub(super) framing: Duration,
}

impl<'a> Lists<'a> {
    pub(super) fn new(joiner: Joiner<'a>) -> Self {
        Self {
            joiner,
            frame: None,
            column_twins: ColumnTwins::default(),
            sliced: HashMap::new(),
            probing: HashMap::new(),
            framing: Duration::ZERO,
        }
    }

    pub(super) fn begin_unit(&mut self, scene @ Scene { frame, .. }: Scene) {
        let is_same = self.frame.replace(frame.clone()).as_ref() == Some(frame);
        if !is_same {
            self.column_twins = ColumnTwins::new(scene);
        }
        self.sliced
            .retain(|&(at, ..), _| is_same && at == EVEN_ROWS);
        self.probing
            .retain(|&(at, _), _| is_same && at == EVEN_ROWS);
        self.framing = Duration::ZERO;
    }

    /// Counts a colour's pairs, for the first `height` groups of probes. The groups of the sliced rows follow each other.
    pub(super) fn join(
        &mut self,
        scene: Scene<'a, '_>,
        colour: Colour,
        (sliced_rows, probing_rows): (&[usize], usize),
        height: usize,
        sink: &mut impl Sink,
    ) {
        let Scene {
            board,
            level,
            frame,
        } = scene;
        let (is_heavy, is_dense) = (colour == level.heavy, level.cost(colour).is_dense);
        let (sliced_at, probing_at) = if is_heavy {
            (EVEN_ROWS, ODD_ROWS)
        } else {
            (ODD_ROWS, EVEN_ROWS)
        };

        let quarter = board.quarter(colour, level.axes[PROBING]);
        let rows = board.share(
            colour,
            level.axes[probing_at],
            level.sets[probing_at][probing_rows].white,
        );
        let pivots = Pivots::new(quarter, rows, frame.pivot_rows[usize::from(!is_heavy)]);

        let start = Stopwatch::start();
        let sliced = self
            .sliced
            .entry((sliced_at, sliced_rows[0], pivots.row))
            .or_insert_with(|| {
                let lists = sliced_rows
                    .iter()
                    .map(|&rows| scene.list(colour, (sliced_at, rows), SLICED))
                    .collect_vec();
                self.joiner.sliced(&lists, pivots, is_dense)
            });
        let slicing = start.elapsed();
        let probes = self
            .probing
            .entry((probing_at, probing_rows))
            .or_insert_with(|| {
                let mut list = scene.list(colour, (probing_at, probing_rows), PROBING);
                let joined = self.column_twins.joined(colour, list.columns.len());
                list.columns = joined.iter().map(|twins| list.columns[twins[0]]).collect();
                self.joiner.probing(&list, pivots, is_dense)
            });
        self.framing += if is_heavy {
            slicing
        } else {
            start.elapsed() - slicing
        };
        let joined = self.column_twins.joined(colour, height);
        let sink = &mut ToTwins {
            joined,
            height,
            sink,
        };
        self.joiner.join(sliced, probes, joined.len(), sink);
    }
}
