//! One run of a strategy.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::{Stage, Step, Strategy, Tally, Walk};
use crate::board::{Attack, ChessSquare, IntoSquare, Row, Size};
use crate::error::Error;
use crate::runtime::Settings;

/// A search by one of the textbook strategies, to be followed step by step. The search runs on the calling thread.
///
/// ```
/// use queens::{Settings, Size, Step, Strategy, Trace};
///
/// let mut placed = Vec::new();
/// Trace::new(Size::new(4)?).for_each_step(&Settings::new(), |step, _| {
///     if let Step::Place { square, .. } = step {
///         placed.push(square.to_string());
///     }
///     Ok(())
/// })?;
/// assert_eq!(placed, ["a4", "c3", "d3", "b2", "b4", "d3", "a2", "c1"]);
///
/// let trace = Trace::new(Size::new(8)?).strategy(Strategy::Forward).all(true);
/// assert_eq!(trace.tally(&Settings::new())?.placements, 1724);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trace {
    pub(crate) size: Size,
    pub(crate) strategy: Strategy,
    /// From 0.
    pub(crate) row_order: Vec<usize>,
    pub(crate) given: Vec<ChessSquare>,
    pub(crate) all: bool,
    pub(crate) limit: u64,
}

impl Trace {
    /// The most steps in an animation.
    #[cfg(feature = "pictures")]
    const MOST_FRAMES: usize = 5000;

    /// The search by rows, from an empty board to the first solution.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            strategy: Strategy::default(),
            row_order: (0..size.get()).collect(),
            given: Vec::new(),
            all: false,
            limit: u64::MAX,
        }
    }

    /// Another way to search.
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Goes on after the first solution, to the end of the search.
    #[must_use]
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Stops after so many steps, unless the search has finished by then.
    #[must_use]
    pub fn limit(self, steps: u64) -> Self {
        Self {
            limit: steps,
            ..self
        }
    }

    /// Takes the rows in this order. Each must be named once. In
    /// [`Strategy::Fewest`] the order only settles ties.
    pub fn row_order(self, rows: &[Row]) -> Result<Self, Error> {
        let all = Row::all(self.size).collect_vec();
        let times = |row: &Row| rows.iter().filter(|&named| named == row).count();
        let (on, off): (Vec<_>, Vec<_>) = rows.iter().unique().partition(|row| all.contains(row));
        let repeated = on.into_iter().filter(|row| times(row) > 1).collect_vec();
        let missing = all
            .iter()
            .copied()
            .filter(|row| times(row) == 0)
            .collect_vec();
        let faults = [
            ("off the board", off),
            ("repeated", repeated),
            ("missing", missing),
        ];
        let faults = faults.iter().filter_map(|(fault, rows)| match rows[..] {
            [] => None,
            [row] => Some(format!("row {row} is {fault}")),
            _ => Some(format!("rows {} are {fault}", rows.iter().format(", "))),
        });
        match faults.collect_vec()[..] {
            [] => Ok(Self {
                row_order: rows.iter().map(|row| row.index()).collect(),
                ..self
            }),
            ref faults => Err(Error::Invalid(format!(
                "in the row order, {}: name each row from 1 to {} once",
                faults.join(" and "),
                self.size
            ))),
        }
    }

    /// Starts with a queen on a square: a [`Square`](crate::Square), or text such as `4,4` or `d5`. The queen
    /// stays there, and its row is skipped. A queen that an earlier one attacks is an error.
    pub fn queen(mut self, square: impl IntoSquare) -> Result<Self, Error> {
        let queen = ChessSquare::new(self.size, square)?;
        if !self.given.contains(&queen) {
            self.given.push(queen);
        }
        match Attack::among(self.given.clone()).next() {
            None => Ok(self),
            Some(attack) => Err(Error::Invalid(format!(
                "{attack}, so no search can start from them: drop one of the two"
            ))),
        }
    }

    /// How the search stands before the first step.
    pub fn start(&self) -> Stage {
        Stage {
            queens: self.given.clone(),
            tally: Tally::default(),
        }
    }

    /// Runs the search, and calls `visit` after each step. An error from `visit` ends it.
    pub fn for_each_step(
        &self,
        settings: &Settings,
        mut visit: impl FnMut(&Step, &Stage) -> Result<(), Error>,
    ) -> Result<Tally, Error> {
        let mut failure = None;
        let mut watch = |step: &Step, stage: &Stage| {
            let outcome = settings.control.check().and_then(|()| visit(step, stage));
            outcome.map_or_else(
                |error| {
                    failure = Some(error);
                    ControlFlow::Break(())
                },
                ControlFlow::Continue,
            )
        };
        let mut walk = Walk::new(self, &mut watch);
        let has_ended = (self.strategy.definition().search)(&mut walk).is_ok();
        let mut tally = walk.stage.tally;
        tally.is_finished |= has_ended;
        failure.map_or(Ok(tally), Err)
    }

    /// Runs the search, and only counts its steps.
    pub fn tally(&self, settings: &Settings) -> Result<Tally, Error> {
        self.for_each_step(settings, |_, _| Ok(()))
    }

    /// Every step with the stage after it, to animate, and the final tally. More than
    /// [`MOST_FRAMES`](Self::MOST_FRAMES) are refused.
    #[cfg(feature = "pictures")]
    pub(crate) fn frames(&self, settings: &Settings) -> Result<(Vec<(Step, Stage)>, Tally), Error> {
        let mut frames = Vec::new();
        let tally = self.for_each_step(settings, |step, stage| {
            if frames.len() == Self::MOST_FRAMES {
                return Err(self.too_long("the animation would have over 5,000 frames", stage));
            }
            frames.push((*step, stage.clone()));
            Ok(())
        })?;
        Ok((frames, tally))
    }

    /// For the first step that does not fit.
    #[cfg(feature = "pictures")]
    pub(crate) fn too_long(&self, cause: &str, stage: &Stage) -> Error {
        use crate::error::Remedy;

        let steps = stage.tally.steps() - 1;
        Error::Refused(cause.into()).with_remedy(match (self.all, self.strategy) {
            (true, _) => Remedy::TraceOneSolution { steps },
            (false, Strategy::Fewest) => Remedy::TraceFromQueen { steps },
            (false, _) => Remedy::TraceLookingAhead { steps },
        })
    }
}
