//! Boards that lack queens, and the ways to complete them.

use std::fmt;
use std::time::Duration;

use crate::board::{Position, Size};
use crate::error::{Error, Fault};
use crate::expr::Selection;
use crate::plan::Count;
use crate::runtime::{Control, Settings, Stopwatch, with_ticks};

const TICK: Duration = Duration::from_millis(20);

/// A board with too few queens, no two of which attack each other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Partial {
    /// Where the board stands, with the rest of this in words as the reason.
    pub place: Fault,
    /// The side of the board.
    pub size: Size,
    /// The queens that the board has.
    pub queens: usize,
    /// The solutions that have those queens, unless counting them took longer than the [budget](Self::BUDGET).
    pub completions: Option<u128>,
}

impl Partial {
    /// The time for counting one board's completions.
    pub const BUDGET: Duration = Duration::from_secs(2);

    pub(super) fn new(
        position: &Position,
        mut place: Fault,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let (size, queens, completions) = (
            position.size(),
            position.places().len(),
            completions(position, settings)?,
        );
        let ways = match completions {
            None => format!(
                "its completions were not counted within the budget of {} seconds",
                Self::BUDGET.as_secs()
            ),
            Some(1) => "1 completion".into(),
            Some(count) => format!("{count} completions"),
        };
        place.reason = format!("{queens} of {size} queens and no attack; {ways}");
        Ok(Self {
            place,
            size,
            queens,
            completions,
        })
    }
}

impl fmt::Display for Partial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place.fmt(f)
    }
}

fn completions(position: &Position, settings: &Settings) -> Result<Option<u128>, Error> {
    let given = Selection::from(position);
    let (count, budget, start) = (
        Count::new(position.size()).select(&given)?,
        &Control::new(),
        Stopwatch::start(),
    );
    let has_time = || {
        if start.elapsed() >= Partial::BUDGET || settings.control.is_cancelled() {
            budget.cancel();
        }
        !budget.is_cancelled()
    };
    let outcome = with_ticks(TICK, has_time, || {
        count.total(&settings.clone().control(budget))
    })?;
    settings.control.check()?;
    match outcome {
        Err(Error::Cancelled) => Ok(None),
        // An empty board past size 32 is refused at once.
        Err(error) if error.kind().is_refusal() => Ok(None),
        outcome => outcome.map(Some),
    }
}
