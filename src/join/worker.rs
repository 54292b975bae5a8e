//! Counts a unit: the light colour fills a table, and the heavy colour's pairs are weighed by it.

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
    /// One for each member of a batch.
    tables: Vec<Table>,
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
    pub(super) fn count(&mut self, Unit { frame, odd_rows }: &Unit) -> u128 {
        let scene @ Scene { board, level, .. } = self.join.scene(frame);
        self.lists.begin_unit(scene);
        let by_orientation = frame.even_rows.clone().into_group_map_by(|&even_rows| {
            let (is_upside_down, from_top) = orientation(board, level, even_rows);
            (is_upside_down, from_top > 0)
        });
        let batches = by_orientation
            .values()
            .flat_map(|alike| alike.chunks(equal_parts(alike.len(), frame.batch)));
        let mut parts = 0;
        for batch in batches {
            let of_columns = batch
                .iter()
                .map(|&even_rows| widest_columns(scene, even_rows))
                .collect_vec();
            for odd in odd_rows
                .clone()
                .take_while(|_| !self.control.is_cancelled())
            {
                let twins = izip!(batch, &of_columns)
                    .map(|(&even, &spread)| twins_to_count(scene, [even, odd], spread?));
                parts += self.count_batch(scene, batch, odd, &twins.collect_vec());
            }
        }
        parts
    }

    /// Each member of the batch comes with the twins that it stands for, if any.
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
        self.tables
            .resize_with(batch.len().max(self.tables.len()), Table::default);
        let (mut products, mut width, mut height) = (Vec::new(), 0, 0);
        for (&even, twins, light) in izip!(batch, twins, &mut self.tables) {
            let [sliced, probing] = [SLICED, PROBING].map(|at| frame.columns(level, at, even));
            width += sliced.len();
            let Some(twins) = twins else { continue };
            height = probing.len();
            light.clear(height, sliced.len());
            for &[even, odd] in twins {
                self.lists
                    .join(scene, level.heavy.other(), (&[odd], even), height, light);
            }
            self.lists.column_twins.reorder(light);
            let [even, odd] = [&level.sets[EVEN_ROWS][even], &level.sets[ODD_ROWS][odd]];
            let of_rows = even.weight_class(even) + odd.weight_class(even);
            let rows = probing.iter().map(|set| of_rows + set.weight_class(even));
            let columns = sliced.iter().map(|set| set.weight_class(even));
            products.push((
                width - sliced.len()..width,
                Products::new(light, rows, columns),
            ));
        }
        if !products.is_empty() {
            self.lists
                .join(scene, level.heavy, (batch, odd), height, &mut products);
        }
        products
            .iter()
            .map(|(_, products)| products.weighed(board))
            .sum()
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
