//! Drawing solutions at random.
//!
//! ```text
//! Sample → SamplePlan ─┬─ urn:  places within a count, by the join or the tree ─┬─→ rejection → boards
//!                      ├─ walk: trips from solution to solution ────────────────┘
//!                      └─ pool: every match gets a lot, and the lowest are kept ──────────────→ boards
//! ```

mod drawer;
mod explain;
mod plan;
mod pool;
mod request;
#[cfg(test)]
mod tests;
mod urn;

use self::drawer::Drawer;
use self::plan::SamplePlan;
use self::request::Request;
pub use self::request::SampleMethod;
use super::estimate::Estimate;
use crate::board::{Size, Solution, grow};
use crate::error::Error;
use crate::expr::{Property, Question, Selection};
use crate::runtime::Settings;

/// Solutions that are drawn independently, each with the same chance, and come in random order.
///
/// Within a release, a seed gives the same boards with any [`Settings`]. To write them, use a
/// [`Listing`](crate::Listing::of_sample).
///
/// ```
/// use queens::{Sample, SampleMethod, Settings, Size};
///
/// let sample = Sample::new(Size::new(14)?).count(1000).distinct(true).seed(7);
/// assert_eq!(sample.run(&Settings::new())?.len(), 1000);
///
/// let large = Sample::new(Size::new(50)?);
/// assert_eq!(large.chosen_method(&Settings::new())?, SampleMethod::Walk);
/// assert_eq!(large.run(&Settings::new())?[0].columns().len(), 50);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sample {
    request: Request,
    /// The fields that its selections define.
    pub(crate) defined: Vec<Property>,
}

impl Sample {
    /// One solution of a size, with seed 0.
    pub fn new(size: Size) -> Self {
        Self {
            request: Request {
                question: Question::everything(size),
                count: 1,
                seed: 0,
                distinct: false,
                fundamental: false,
                method: SampleMethod::Auto,
            },
            defined: Vec::new(),
        }
    }

    /// Only the solutions that match. Fails if the selection makes no sense at this size.
    pub fn select(mut self, selection: &Selection) -> Result<Self, Error> {
        self.request.question = self.request.question.and(&selection.at(self.size())?);
        self.defined.extend(selection.defined());
        Ok(self)
    }

    /// How many to draw.
    #[must_use]
    pub fn count(mut self, count: u64) -> Self {
        self.request.count = count;
        self
    }

    /// Chooses the boards.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.request.seed = seed;
        self
    }

    /// No board twice. If there are too few, the run fails and says how many.
    #[must_use]
    pub fn distinct(mut self, distinct: bool) -> Self {
        self.request.distinct = distinct;
        self
    }

    /// Each class has the same chance, and comes as its smallest matching solution.
    #[must_use]
    pub fn fundamental(mut self, fundamental: bool) -> Self {
        self.request.fundamental = fundamental;
        self
    }

    /// How to draw. A run is refused if the method cannot do it.
    #[must_use]
    pub fn method(mut self, method: SampleMethod) -> Self {
        self.request.method = method;
        self
    }

    /// [`SampleMethod::Exact`] or [`SampleMethod::Walk`], whichever a run would use. This fails where that is refused.
    pub fn chosen_method(&self, settings: &Settings) -> Result<SampleMethod, Error> {
        SamplePlan::new(&self.request, settings).map(|plan| plan.method())
    }

    /// The plan, in plain words.
    pub fn explain(&self) -> Result<String, Error> {
        let settings = Settings::new();
        SamplePlan::new(&self.request, &settings)?.explain(&settings)
    }

    /// Roughly how long a run takes.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        SamplePlan::new(&self.request, settings)?.estimate(settings)
    }

    /// Draws the boards. With no match that is an error.
    pub fn run(&self, settings: &Settings) -> Result<Vec<Solution>, Error> {
        let mut all = Vec::new();
        self.for_each_batch(settings, |batch| {
            grow(&mut all, batch.len()).map(|()| all.extend_from_slice(batch))
        })?;
        Ok(all)
    }

    /// The same for any number, a batch at a time. An error from `consume` ends the run. Distinct boards
    /// come only once it is certain that there are enough.
    pub fn for_each_batch<E: From<Error>>(
        &self,
        settings: &Settings,
        mut consume: impl FnMut(&[Solution]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut draw, mut held) = (self.drawer(settings)?, Vec::new());
        let mut left = self.request.count;
        while left > 0 {
            let batch = draw(left)?;
            left -= batch.len() as u64;
            if self.request.distinct {
                grow(&mut held, batch.len())?;
                held.extend(batch);
            } else {
                consume(&batch)?;
            }
        }
        if held.is_empty() {
            Ok(())
        } else {
            consume(&held)
        }
    }

    /// Fails where a run would be refused, or would find too few boards, as far as that is quick to see.
    #[cfg(feature = "dataset")]
    pub(crate) fn check(&self, settings: &Settings) -> Result<(), Error> {
        use super::approximation::if_brief;

        let Request {
            question,
            count,
            fundamental,
            ..
        } = SamplePlan::new(&self.request, settings)?.request;
        let plan = super::count::Count::of(question)
            .classes(fundamental)
            .plan(settings);
        let Some(plan) = if_brief(plan, 10.0, settings)? else {
            return Ok(());
        };
        let counts = plan.run(&settings.aside())?[0].1;
        match if fundamental {
            counts.fundamental
        } else {
            counts.total
        } {
            few if few < count.into() => Err(self.request.too_few(few)),
            _ => Ok(()),
        }
    }

    /// The memory and the modelled seconds of an exact draw.
    #[cfg(feature = "routes")]
    pub(crate) fn demands(
        &self,
        settings: &Settings,
    ) -> Result<(crate::runtime::Needs, f64), Error> {
        let plan = SamplePlan::new(&self.request, settings)?;
        let exact = plan.exact(settings)?;
        let (part, seconds) = plan
            .by_urn(exact)
            .map_or((&exact.pool.0, exact.pool.1), |own| (&exact.urn.0, own));
        Ok((part.needs(), seconds))
    }

    /// Gives more boards each time: at most as many as are asked for, and perhaps none.
    pub(crate) fn drawer<'a>(
        &self,
        settings: &'a Settings,
    ) -> Result<impl FnMut(u64) -> Result<Vec<Solution>, Error> + use<'a>, Error> {
        let mut drawer = Drawer::new(SamplePlan::new(&self.request, settings)?, settings);
        Ok(move |left| drawer.next_round(left))
    }

    pub(crate) fn size(&self) -> Size {
        self.request.question.size
    }

    pub(crate) fn len(&self) -> u64 {
        self.request.count
    }
}
