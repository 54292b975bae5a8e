//! Whether a list has every solution of a size, or one of every class, and what it lacks.

use itertools::izip;

use crate::board::{Class, Seen, Size, Solution};
use crate::error::Error;
use crate::plan::{Count, Counts, Search, Solve};
use crate::runtime::Settings;

/// Past this size counting takes from seconds to years, and a random solution shows sooner that one is missing.
const COUNTED: usize = 18;
const DRAWS: u64 = 16;

/// Which whole a list of solutions is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coverage {
    /// The list has every solution.
    EverySolution,
    /// The list has exactly one solution of every class.
    OneOfEveryClass,
    /// Neither.
    Incomplete,
}

/// How complete the solutions of one size are. Duplicates make no difference.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completeness {
    /// The side of the board.
    pub size: Size,
    /// The verdict.
    pub coverage: Coverage,
    /// The different solutions that were read.
    pub distinct: u64,
    /// The classes of those solutions.
    pub classes: u64,
    /// What the size has. Past size 18 that is not counted once a missing solution is known.
    pub counts: Option<Counts>,
    /// The first missing solutions, [`MOST_MISSING`](Self::MOST_MISSING) at most. For a list that
    /// [is one of classes](Self::is_by_class), they are the canonical forms of the missing classes.
    pub missing: Vec<Solution>,
}

impl Completeness {
    /// The most missing solutions that are named.
    pub const MOST_MISSING: usize = 1000;

    /// Whether the list seems meant to have one solution of each class: it has several, and no two of one.
    pub fn is_by_class(&self) -> bool {
        self.distinct == self.classes
            && (self.classes > 1 || self.coverage == Coverage::OneOfEveryClass)
    }

    pub(super) fn of(
        size: Size,
        seen: &Seen,
        distinct: u64,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let (classes, settings) = (seen.classes() as u64, &settings.aside());
        let mut found = Self {
            size,
            coverage: Coverage::Incomplete,
            distinct,
            classes,
            counts: None,
            missing: Vec::new(),
        };
        for seed in (0..DRAWS).filter(|_| size.get() > COUNTED) {
            let drawn = Solve::new(size)
                .seed(seed)
                .run(settings)?
                .map(|solution| Class::of(&solution));
            if let Some(class) = drawn.filter(|class| !seen.look_up(class).has_class) {
                return Ok(Self {
                    missing: vec![class.canonical],
                    ..found
                });
            }
        }
        let counts = *found
            .counts
            .insert(Count::new(size).with_classes(settings)?);
        if u128::from(distinct) == counts.total {
            found.coverage = Coverage::EverySolution;
        } else if distinct == classes && u128::from(classes) == counts.fundamental {
            found.coverage = Coverage::OneOfEveryClass;
        } else {
            let lacking = if found.is_by_class() {
                counts.fundamental - u128::from(classes)
            } else {
                counts.total - u128::from(distinct)
            };
            found.missing = missing(
                size,
                seen,
                found.is_by_class(),
                lacking.min(Self::MOST_MISSING as u128) as usize,
                settings,
            )?;
        }
        Ok(found)
    }
}

fn missing(
    size: Size,
    seen: &Seen,
    by_class: bool,
    wanted: usize,
    settings: &Settings,
) -> Result<Vec<Solution>, Error> {
    let is_missing = |class: &Class| {
        let sighting = seen.look_up(class);
        !if by_class {
            sighting.has_class
        } else {
            sighting.has_member
        }
    };
    let among = |batch: &[Solution]| {
        let lacking = izip!(batch, Class::of_each(batch)).filter(|(_, class)| is_missing(class));
        lacking.map(|(&solution, _)| solution).collect::<Vec<_>>()
    };
    let mut missing = Vec::new();
    let outcome = Search::new(size)
        .fundamental(by_class)
        .map_batches(settings, among, |more| {
            missing.extend(more);
            if missing.len() < wanted {
                Ok(())
            } else {
                Err(Error::Cancelled)
            }
        });
    if missing.len() < wanted {
        outcome?;
    }
    missing.truncate(wanted);
    Ok(missing)
}
