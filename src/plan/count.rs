//! Counting the solutions of a size.

use super::estimate::{Estimate, expected_solutions};
use crate::board::Size;
use crate::count::{Counts, count_by_tree};
use crate::error::Error;
use crate::search::{Settings, Turn, count_symmetric};

/// Past this size a count would take millions of years of core time.
const LARGEST: usize = 32;

/// A count of the solutions of one size, which is faster than listing them.
///
/// ```
/// use queens::{Count, Settings, Size};
///
/// let counts = Count::new(Size::new(8)?).with_classes(&Settings::new())?;
/// assert_eq!((counts.total, counts.classes_of_8, counts.classes_of_4), (92, 11, 1));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Count {
    size: Size,
}

impl Count {
    /// A count of all solutions of a size. Past size 32, every way of running it is refused.
    pub fn new(size: Size) -> Self {
        Self { size }
    }

    /// The number of solutions.
    pub fn total(&self, settings: &Settings) -> Result<u128, Error> {
        self.check()?;
        count_by_tree(self.size, settings)
    }

    /// The number of solutions, and of classes by orbit size.
    pub fn with_classes(&self, settings: &Settings) -> Result<Counts, Error> {
        let total = self.total(settings)?;
        let unchanged_by = |turn| count_symmetric(self.size, turn, &settings.control);
        Ok(Counts::from_symmetric(
            self.size,
            total,
            unchanged_by(Turn::Half)?,
            unchanged_by(Turn::Quarter)?,
        ))
    }

    /// Roughly how long the count takes.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        self.check()?;
        let boards = expected_solutions(self.size);
        // The mirror gives half of them for nothing.
        Estimate::of_search(self.size, boards, boards / 2.0, settings)
    }

    fn check(&self) -> Result<(), Error> {
        if self.size.get() > LARGEST {
            return Err(Error::Refused(format!(
                "counting size {} would take millions of years: give sizes from 1 to {LARGEST}",
                self.size
            )));
        }
        Ok(())
    }
}
