//! Counts a unit: the light colour fills a table, and the heavy colour's pairs are weighed by it.

use std::ops::Range;
use std::time::Duration;

use itertools::{Itertools, izip};

use super::Join;
use super::cost;
use super::level::{EVEN_ROWS, ODD_ROWS, PROBING, SLICED};
use super::lists::{Lists, Scene};
use super::rank::Ranked;
use super::shape::equal_parts;
use super::side::Joiner;
use super::table::{Products, Table};
use super::twins::{Rows, orientation, twins};
use super::units::Unit;
use crate::runtime::Control;
use crate::simd::Backend;

/// One thread's memory.
pub(super) struct Worker<'a> {
    join: &'a Join,
    control: &'a Control,
    lists: Lists<'a>,
    /// The light colour's, one for each member of a batch.
    pub(super) tables: Vec<Table>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(join: &'a Join, backend: Backend, control: &'a Control) -> Self {
        Self {
            join,
            control,
            lists: Lists::new(Joiner::new(backend, control)),
            tables: Vec::new(),
        }
    }

    /// The time that the last unit spent on the lists which it shares with its frame.
    pub(super) fn framing(&self) -> Duration {
        self.lists.framing
    }

    /// The unit's modelled cost, given which of its rows are joined. That is too slow to find for every unit.
    pub(super) fn cost(&self, Unit { frame, odd_rows }: &Unit) -> f64 {
        let scene = self.join.scene(frame);
        let of_even_rows = |even: usize| {
            let [width, height] =
                [SLICED, PROBING].map(|at| frame.columns(scene.level, at, even).len());
            let spread = widest_columns(scene, even);
            odd_rows.clone().map(move |odd| {
                let twins = spread.and_then(|spread| twins_to_count(scene, [even, odd], spread));
                let joins = twins.map_or([0.0; 2], |twins| [1.0, twins.len() as f64]);
                cost::of_joins(scene.level, (width * height) as f64, joins)
            })
        };
        frame.even_rows.clone().flat_map(of_even_rows).sum()
    }

    /// The unit's solutions, weighed, in `PARTS`. Once the work is cancelled they mean nothing.
    pub(super) fn count(&mut self, unit: &Unit) -> u128 {
        let mut parts = 0;
        self.for_each_batch(unit, |worker, scene, batch, odd, twins| {
            parts += worker.count_batch(scene, batch, odd, twins)
        });
        parts
    }

    /// Hands over each batch of even rows with each set of odd rows, always in the same order. Each member
    /// of the batch comes with the twins that it stands for, if any.
    pub(super) fn for_each_batch(
        &mut self,
        Unit { frame, odd_rows }: &Unit,
        mut visit: impl FnMut(&mut Self, Scene<'a, '_>, &[usize], usize, &[Option<Vec<Rows>>]),
    ) {
        let (scene @ Scene { board, level, .. }, control) = (self.join.scene(frame), self.control);
        self.lists.begin_unit(scene);
        let by_orientation = frame.even_rows.clone().into_group_map_by(|&even_rows| {
            let (is_upside_down, from_top) = orientation(board, level, even_rows);
            (is_upside_down, from_top > 0)
        });
        let batches = by_orientation
            .values()
            .sorted()
            .flat_map(|alike| alike.chunks(equal_parts(alike.len(), frame.batch)));
        for batch in batches {
            let of_columns = batch
                .iter()
                .map(|&even_rows| widest_columns(scene, even_rows))
                .collect_vec();
            for odd in odd_rows.clone().take_while(|_| !control.is_cancelled()) {
                let twins = izip!(batch, &of_columns)
                    .map(|(&even, &spread)| twins_to_count(scene, [even, odd], spread?));
                visit(self, scene, batch, odd, &twins.collect_vec());
            }
        }
    }

    fn count_batch(
        &mut self,
        scene: Scene<'a, '_>,
        batch: &[usize],
        odd: usize,
        twins: &[Option<Vec<Rows>>],
    ) -> u128 {
        let Scene {
            board,
            level,
            frame,
        } = scene;
        let (Some(height), columns) = self.join_light(scene, batch, twins) else {
            return 0;
        };
        let mut products = Vec::new();
        let members = izip!(batch, twins, columns, &mut self.tables);
        for (&even, _, own, light) in members.filter(|(_, twins, ..)| twins.is_some()) {
            // The heavy colour has no table, so the light one's takes on its order.
            self.lists.column_twins.reorder(level.heavy, light);
            let [sliced, probing] = [SLICED, PROBING].map(|at| frame.columns(level, at, even));
            let [even, odd] = [&level.sets[EVEN_ROWS][even], &level.sets[ODD_ROWS][odd]];
            let of_rows = even.weight_class(even) + odd.weight_class(even);
            let rows = probing.iter().map(|set| of_rows + set.weight_class(even));
            let columns = sliced.iter().map(|set| set.weight_class(even));
            products.push((own, Products::new(light, rows, columns)));
        }
        self.lists
            .join(scene, level.heavy, (batch, odd), height, &mut products);
        products
            .iter()
            .map(|(_, products)| products.weighed(board))
            .sum()
    }

    /// Fills the light colour's tables, and gives the heavy colour's, unless no member has twins.
    pub(super) fn tabulate(
        &mut self,
        scene: Scene<'a, '_>,
        batch: &[usize],
        odd: usize,
        twins: &[Option<Vec<Rows>>],
    ) -> Vec<Table> {
        let (Some(height), columns) = self.join_light(scene, batch, twins) else {
            return Vec::new();
        };
        let (colour, mut heavy) = (scene.level.heavy, Vec::new());
        for own in columns {
            let mut table = Table::default();
            table.clear(height, own.len());
            heavy.push((own, table));
        }
        self.lists
            .join(scene, colour, (batch, odd), height, &mut heavy);
        let reordered = heavy.into_iter().map(|(_, mut table)| {
            self.lists.column_twins.reorder(colour, &mut table);
            table
        });
        reordered.collect()
    }

    /// Fills the table of each member that has twins. Gives the height of the last and highest, and
    /// each member's columns among those of the batch.
    fn join_light(
        &mut self,
        scene: Scene<'a, '_>,
        batch: &[usize],
        twins: &[Option<Vec<Rows>>],
    ) -> (Option<usize>, Vec<Range<usize>>) {
        let Scene { level, frame, .. } = scene;
        self.tables
            .resize_with(batch.len().max(self.tables.len()), Table::default);
        let (colour, mut height, mut columns, mut width) =
            (level.heavy.other(), None, Vec::new(), 0);
        for (&even, twins, light) in izip!(batch, twins, &mut self.tables) {
            let [sliced, probing] =
                [SLICED, PROBING].map(|at| frame.columns(level, at, even).len());
            columns.push(width..width + sliced);
            width += sliced;
            let Some(twins) = twins else { continue };
            height = Some(probing);
            light.clear(probing, sliced);
            for &[even, odd] in twins {
                self.lists
                    .join(scene, colour, (&[odd], even), probing, light);
            }
            self.lists.column_twins.reorder(colour, light);
        }
        (height, columns)
    }
}

/// The most spread that the frame's columns can add to these rows, if it has any for them.
pub(super) fn widest_columns(
    Scene {
        board,
        level,
        frame,
    }: Scene,
    even_rows: usize,
) -> Option<u32> {
    let widest = |at| {
        let spread = |set: &Ranked| level.spread(board, at, set);
        frame.columns(level, at, even_rows).iter().map(spread).max()
    };
    Some(widest(SLICED)? + widest(PROBING)?)
}

/// Nothing if the rows are outranked, too close together, or counted with an earlier twin.
pub(super) fn twins_to_count(
    Scene { board, level, .. }: Scene,
    rows: Rows,
    of_columns: u32,
) -> Option<Vec<Rows>> {
    let spread = |at: usize| level.spread(board, at, &level.sets[at][rows[at]]);
    let is_counted = rows[ODD_ROWS] < level.extent(ODD_ROWS, rows[EVEN_ROWS]);
    (is_counted && spread(EVEN_ROWS) + spread(ODD_ROWS) + of_columns >= level.least_spread)
        .then(|| twins(board, level, rows))
        .filter(|twins| twins[0] == rows)
}
