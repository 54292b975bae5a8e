//! How many of a join's solutions have a queen on each square.

use std::sync::Mutex;

use itertools::{Itertools, izip};

use super::Join;
use super::rank::PARTS;
use super::scan::{Scanner, SquareReader};
use crate::board::Place;
use crate::error::Error;
use crate::runtime::{Context, Needs, Settings, UnitResult, UnitWorker, Units, run_units};

/// A heatmap takes about so many times as long as the count.
pub(crate) const HEATMAP_SLOWING: f64 = 4.0;

/// The join's units, each with a result for every square.
struct BySquare<'a>(&'a Join);

impl Join {
    /// By row and column.
    pub(crate) fn heatmap(&self, settings: &Settings) -> Result<Vec<Vec<u128>>, Error> {
        let (size, n, symmetries) = (
            self.board.size,
            self.board.size.get(),
            &self.board.symmetries,
        );
        let (sums, numbers) = (Mutex::new(vec![0; n * n]), (0..self.len()).collect_vec());
        let found = |matches| settings.control.advance_widely(matches);
        run_units(
            &BySquare(self),
            &numbers,
            settings,
            &found,
            |_, result, _| {
                let mut sums = sums.lock().expect("no thread has panicked");
                izip!(&mut *sums, result.numbers).for_each(|(sum, more)| *sum += more);
                true
            },
        )?;
        let sums = sums.into_inner().expect("no thread has panicked");
        // The weights are right only for a square together with its images, which all have one count.
        let count = |place: Place| {
            let images = symmetries
                .iter()
                .map(|symmetry| symmetry.moves(place, size));
            let parts: u128 = images.map(|(row, column)| sums[row * n + column]).sum();
            let whole = u128::from(PARTS) * symmetries.len() as u128;
            assert_eq!(parts % whole, 0, "the weights add up to whole solutions");
            parts / whole
        };
        Ok((0..n)
            .map(|row| (0..n).map(|column| count((row, column))).collect())
            .collect())
    }
}

impl Units for BySquare<'_> {
    fn len(&self) -> u64 {
        self.0.len()
    }

    fn seconds(&self, unit: u64) -> f64 {
        self.0.seconds(unit)
    }

    fn end_of_group(&self, unit: u64) -> u64 {
        self.0.end_of_group(unit)
    }

    fn needs(&self) -> Needs {
        self.0.scan_memory()
    }

    fn outline(&self, note: &mut dyn FnMut(u64)) {
        self.0.outline(note);
    }

    fn worker<'a>(&'a self, context: Context<'a>) -> UnitWorker<'a> {
        let (mut scanner, size) = (Scanner::new(self.0, context), self.0.board.size);
        Box::new(move |unit| {
            let mut reader = SquareReader::new(size);
            scanner.scan(unit, &mut reader);
            let numbers = reader.into_counts();
            (context.found)(numbers[..size.get()].iter().sum::<u128>() / u128::from(PARTS));
            UnitResult {
                numbers,
                ..UnitResult::default()
            }
        })
    }
}
