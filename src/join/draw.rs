//! The solutions at given places within a unit's total.
//!
//! The unit is counted again, with a table for the heavy colour too, and a running sum over the cells finds
//! the one that holds each place. Only that cell's halves are then listed.

use itertools::izip;

use super::Join;
use super::board::Colour;
use super::level::{EVEN_ROWS, ODD_ROWS, PROBING, SLICED};
use super::lists::Scene;
use super::placer::Placement;
use super::quarter::{BARRED, Quarter, Set};
use super::rank::WeightClass;
use super::table::Table;
use super::twins::Rows;
use super::worker::Worker;
use crate::board::{Solution, ones};
use crate::runtime::Context;

impl Join {
    /// Gives the solutions at some places within a unit's total, which are in order. A solution has as many
    /// places as it weighs, in `PARTS`.
    pub(crate) fn drawer<'a>(
        &'a self,
        context: Context<'a>,
    ) -> impl FnMut(u64, &[u128]) -> Vec<Solution> {
        let mut worker = Worker::new(self, context.backend, context.control);
        let weights = WeightClass::weights(&self.board);
        move |block, places| {
            let mut draw = Draw {
                context,
                weights,
                places,
                passed: 0,
                drawn: Vec::new(),
                sides: Default::default(),
            };
            for unit in self.units_of(block).map(|number| self.units.get(number)) {
                if !draw.is_over() {
                    worker.for_each_batch(&unit, |worker, scene, batch, odd, twins| {
                        if !draw.is_over() {
                            let heavy = worker.tabulate(scene, batch, odd, twins);
                            draw.among_members(scene, twins, &worker.tables, &heavy);
                        }
                    });
                }
            }
            draw.drawn
        }
    }
}

/// A way through one unit's cells.
struct Draw<'a> {
    context: Context<'a>,
    weights: [u16; WeightClass::COUNT],
    /// Those that are still ahead.
    places: &'a [u128],
    /// The weight of the cells so far.
    passed: u128,
    drawn: Vec<Solution>,
    /// The placements of a colour's two quarters in one cell, with four bits of the path for each queen.
    sides: [Vec<Placement>; 2],
}

impl Draw<'_> {
    fn is_over(&self) -> bool {
        self.places.is_empty() || (self.context.is_cancelled)()
    }

    /// The members of a batch, each with its twins and its table of each colour.
    fn among_members(
        &mut self,
        scene: Scene,
        twins: &[Option<Vec<Rows>>],
        light: &[Table],
        heavy: &[Table],
    ) {
        for (twins, light, heavy) in izip!(twins, light, heavy) {
            if let Some(twins) = twins.as_ref().filter(|_| !self.is_over()) {
                self.among_cells(scene, twins, [light, heavy]);
            }
        }
    }

    fn among_cells(&mut self, scene: Scene, twins: &[Rows], [light, heavy]: [&Table; 2]) {
        let (Scene { level, frame, .. }, [even, odd]) = (scene, twins[0]);
        let [sliced, probing] = [SLICED, PROBING].map(|at| frame.columns(level, at, even));
        let [even, odd] = [&level.sets[EVEN_ROWS][even], &level.sets[ODD_ROWS][odd]];
        let of_rows = even.weight_class(even) + odd.weight_class(even);
        let of_columns = Vec::from_iter(sliced.iter().map(|set| set.weight_class(even)));
        for (row, probing) in probing.iter().enumerate() {
            let of_row = of_rows + probing.weight_class(even);
            let cells = izip!(sliced, &of_columns, light.row(row), heavy.row(row));
            for (sliced, &of_column, &light, &heavy) in cells {
                let weight = u128::from(self.weights[(of_row + of_column).index()]);
                let end = self.passed + u128::from(u64::from(light) * u64::from(heavy)) * weight;
                while let Some((place, later)) = self.places.split_first()
                    && *place < end
                {
                    let (pair, heavy) = (((place - self.passed) / weight) as u64, u64::from(heavy));
                    let columns = [sliced.white, probing.white];
                    let solution =
                        self.in_cell(scene, twins, columns, [pair / heavy, pair % heavy]);
                    self.drawn.push(solution);
                    self.places = later;
                }
                self.passed = end;
            }
        }
    }

    /// The solution of one light pair, among those of all the twins, and one heavy pair.
    #[inline(never)]
    fn in_cell(
        &mut self,
        scene: Scene,
        twins: &[Rows],
        columns: [Set; 2],
        [mut light, mut heavy]: [u64; 2],
    ) -> Solution {
        let colour = scene.level.heavy;
        let mut solution = Solution::from_valid_columns(scene.board.size, []);
        let mut half = |colour, rows, skipped: &mut u64| {
            self.place_half(scene, colour, (rows, columns), skipped, &mut solution)
        };
        let mut twins = twins.iter();
        let rows = twins.find(|&&rows| half(colour.other(), rows, &mut light));
        let is_whole = rows.is_some_and(|&rows| half(colour, rows, &mut heavy));
        assert!(is_whole, "a cell has the pairs that were counted");
        solution
    }

    /// Skips some of a colour's pairs in a cell, and puts the next on the board. Says whether there was one.
    fn place_half(
        &mut self,
        Scene { board, level, .. }: Scene,
        colour: Colour,
        (rows, columns): (Rows, [Set; 2]),
        skipped: &mut u64,
        solution: &mut Solution,
    ) -> bool {
        let of_rows = match colour == level.heavy {
            true => [EVEN_ROWS, ODD_ROWS],
            false => [ODD_ROWS, EVEN_ROWS],
        };
        let share = |at: usize, white| board.share(colour, level.axes[at], white);
        let lines = of_rows.map(|at| share(at, level.sets[at][rows[at]].white));
        for (side, at, lines, columns) in izip!(&mut self.sides, [SLICED, PROBING], lines, columns)
        {
            let quarter = board.quarter(colour, level.axes[at]);
            side.clear();
            list(
                quarter,
                lines,
                share(at, columns),
                Placement::default(),
                side,
            );
        }
        let Some(pair) = nth_pair(&self.sides, skipped) else {
            return false;
        };
        for (placement, at, lines, parity) in izip!(pair, [SLICED, PROBING], lines, of_rows) {
            for line in ones(lines.into()) {
                let column =
                    2 * (placement.path >> (4 * line) & 15) as usize + level.axes[at].parity;
                solution.padded_mut()[2 * line + parity] = column as u8 + 1;
            }
        }
        true
    }
}

/// Every way to go on from a placement, with a queen on each of some rows and columns of a quarter.
fn list(quarter: &Quarter, rows: Set, columns: Set, so_far: Placement, all: &mut Vec<Placement>) {
    let Some(row) = ones(rows.into()).next() else {
        return all.push(so_far);
    };
    for column in ones(columns.into()) {
        let diagonals = quarter.squares[row][column];
        if diagonals & (so_far.diagonals | BARRED) == 0 {
            let longer = Placement {
                diagonals: so_far.diagonals | diagonals,
                path: so_far.path | (column as u64) << (4 * row),
            };
            list(quarter, rows ^ 1 << row, columns ^ 1 << column, longer, all);
        }
    }
}

fn nth_pair([ones, others]: &[Vec<Placement>; 2], skipped: &mut u64) -> Option<[Placement; 2]> {
    ones.iter().find_map(|one| {
        let mut partners = others
            .iter()
            .filter(|own| own.diagonals & one.diagonals == 0);
        match skipped.checked_sub(partners.clone().count() as u64) {
            Some(fewer) => {
                *skipped = fewer;
                None
            }
            None => Some([*one, *partners.nth(*skipped as usize)?]),
        }
    })
}
