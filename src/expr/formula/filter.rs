//! A predicate, compiled to test batches of boards.

use std::sync::Arc;

use itertools::{Itertools, izip};

use super::planes::{Input, Planes};
use super::{EarlyTests, Formula};
use crate::board::{Size, Symmetry};
use crate::error::Error;
use crate::expr::cell::CellTexts;
use crate::expr::predicate::Predicate;
use crate::field::Boards;
use crate::simd::Backend;

/// Whether each of some boards passes. The list stops at the first that has no verdict, with the reason.
pub(crate) type Verdicts = (Vec<bool>, Result<(), Error>);

/// A board for which one factor has no value is an error, unless another factor is false.
pub(crate) struct Filter {
    /// All the factors that cannot fail.
    sure: Formula,
    /// Each with the value that it must have.
    others: Vec<(Arc<Formula>, bool)>,
}

impl Filter {
    /// The predicate's ranks must be settled.
    pub(crate) fn new(predicate: &Predicate, size: Size) -> Self {
        let (others, sure): (_, Vec<_>) =
            predicate
                .factors()
                .iter()
                .partition_map(|factor| match factor {
                    Predicate::Formula(formula, wanted) if formula.can_fail() => {
                        itertools::Either::Left((Arc::clone(formula), *wanted))
                    }
                    _ => itertools::Either::Right(factor.clone()),
                });
        Self {
            sure: Formula::of_predicate(&Predicate::all(sure, size), size),
            others,
        }
    }

    /// As for a [formula](Formula::register_bytes).
    pub(crate) fn register_bytes(&self) -> usize {
        let others = self.others.iter().map(|(own, _)| own.register_bytes());
        others.fold(self.sure.register_bytes(), usize::max)
    }

    pub(crate) fn early_tests(&self) -> Option<EarlyTests> {
        EarlyTests::new(&self.sure.graph, self.sure.value)
    }

    /// Clears the verdict of each board whose image does not pass. An error comes with the place of
    /// the first such board, and the verdicts before that are right.
    pub(crate) fn narrow(
        &self,
        (planes, symmetry): (&Planes, Symmetry),
        backend: Backend,
        verdicts: &mut [bool],
    ) -> Result<(), (usize, Error)> {
        let results =
            self.sure
                .program()
                .run(Input::Boards(planes, symmetry), planes.len(), backend);
        izip!(&mut *verdicts, results.bytes(0))
            .for_each(|(verdict, &holds)| *verdict &= holds != 0);
        drop(results);
        let (mut failures, mut values) = (Vec::new(), Vec::new());
        for (formula, wanted) in &self.others {
            let known = failures.len();
            let mut note = |place, error| {
                failures.push((place, error));
                Ok(())
            };
            values.clear();
            let noted = formula.evaluate(
                (planes, symmetry),
                (backend, &|place| verdicts[place]),
                &mut values,
                &mut note,
            );
            noted.expect("each failure is only noted");
            failures[known..]
                .iter()
                .for_each(|&(place, _)| values[place] = (*wanted).into());
            izip!(&mut *verdicts, &values)
                .for_each(|(verdict, &value)| *verdict &= (value != 0) == *wanted);
        }
        let failures = failures.into_iter().filter(|&(place, _)| verdicts[place]);
        failures.min_by_key(|&(place, _)| place).map_or(Ok(()), Err)
    }

    /// For any number of boards.
    pub(crate) fn verdicts(
        &self,
        boards: &Boards,
        cells: Option<CellTexts>,
        backend: Backend,
    ) -> Verdicts {
        let mut verdicts = vec![true; boards.solutions.len()];
        let outcome = Planes::in_batches(boards, cells, |planes, first| {
            let own = &mut verdicts[first..][..planes.len()];
            self.narrow((planes, Symmetry::Identity), backend, own)
                .map_err(|(place, error)| (first + place, error))
        });
        let outcome = outcome.map_err(|(place, error)| {
            verdicts.truncate(place);
            error
        });
        (verdicts, outcome)
    }
}
