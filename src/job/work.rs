//! A header together with the units that it describes, ready to be done.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use itertools::{Itertools, izip};

use super::header::Header;
use super::question::JobQuestion;
use super::record::Record;
use super::section::{Section, Source, cost_of};
use super::version_2::StoredPart;
use crate::error::{Error, quoted_path};
use crate::plan::{Costs, Count, ListPlan, Part};
use crate::runtime::{Settings, UnitResult, Units, run_units};

#[derive(Clone)]
pub(super) struct Work {
    pub(super) header: Header,
    /// For each section.
    units: Arc<[Box<dyn Units>]>,
}

impl Work {
    /// Planned and cut anew from the question as it is stored, so that two ways of writing one have the same units.
    pub(super) fn planned(
        question: JobQuestion,
        costs: &dyn Costs,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let settings = &settings.aside();
        let (parts, listings) = (parts(&question, costs)?, listings(&question, settings)?);
        let sources = parts
            .iter()
            .map(Source::Part)
            .chain(listings.iter().map(Source::Listing));
        let (sections, units): (Vec<_>, Vec<_>) = sources
            .map(|source| Section::new(source, settings))
            .try_collect()?;
        Ok(Self {
            header: Header::new(question, sections),
            units: units.into(),
        })
    }

    /// As the journal at this path describes it. No planner has a say.
    pub(super) fn stored(header: Header, path: &Path, settings: &Settings) -> Result<Self, Error> {
        let settings = &settings.aside();
        let listings = listings(&header.question, settings)?;
        let mut listings = listings.iter().map(Source::Listing);
        let units_of = |section: &Section| {
            let source = section
                .part
                .as_ref()
                .map(Source::Part)
                .or_else(|| listings.next());
            let units = source
                .map(|source| section.stored_units(source, settings))
                .transpose()?;
            units.flatten().ok_or_else(|| {
                Error::Refused(format!(
                    "{} divides the work in another way than this release of queens can: use the release that wrote it",
                    quoted_path(path)
                ))
            })
        };
        let units = header.sections.iter().map(units_of).try_collect()?;
        Ok(Self { header, units })
    }

    /// Each section's units, with their numbers within the job.
    pub(super) fn sections(&self) -> impl Iterator<Item = (Range<u64>, &dyn Units)> {
        izip!(self.header.ranges(), &*self.units).map(|(numbers, units)| (numbers, &**units))
    }

    /// Does some units, which are in order, and hands each to `take` for as long as that wants more.
    pub(super) fn run(
        &self,
        numbers: &[u64],
        settings: &Settings,
        take: impl Fn(Record, &[u8]) -> bool + Sync,
    ) -> Result<(), Error> {
        for (range, units) in self.sections() {
            let own = numbers.iter().filter(|unit| range.contains(unit));
            let own = own.map(|unit| unit - range.start).collect_vec();
            if own.is_empty() {
                continue;
            }
            run_units(
                units,
                &own,
                settings,
                &|_| (),
                |unit, UnitResult { mut numbers, bytes }, time| {
                    if self.header.has_boards() {
                        numbers.extend([bytes.len() as u128, crc32fast::hash(&bytes).into()]);
                    }
                    let record = Record {
                        unit: range.start + unit,
                        cost: cost_of(units.seconds(unit)),
                        time: time.as_micros() as u64,
                        offset: 0,
                        result: numbers.into(),
                    };
                    take(record, &bytes)
                },
            )?;
        }
        Ok(())
    }
}

/// Those of a count's plans. Each is read back from its stored form, so that every process runs the same.
fn parts(question: &JobQuestion, costs: &dyn Costs) -> Result<Vec<Part>, Error> {
    let JobQuestion::Count { classes, .. } = question else {
        return Ok(Vec::new());
    };
    let (selection, by) = (question.selection()?, question.by()?);
    let count = |size| {
        Ok(Count::new(size)
            .select(&selection)?
            .by(by)
            .classes(*classes))
    };
    let counts = question
        .sizes()?
        .iter()
        .map(count)
        .collect::<Result<Vec<_>, Error>>()?;
    let read_back = |part: Part| {
        StoredPart::new(&part)
            .to_part(part.goal.size(), part.engine)
            .ok_or_else(|| {
                Error::Refused(
                    "the expression is nested too deep for a journal to hold: simplify it".into(),
                )
            })
    };
    let plans = Count::plan_each(&counts, costs)?.into_iter();
    plans.flat_map(|plan| plan.parts).map(read_back).collect()
}

fn listings(question: &JobQuestion, settings: &Settings) -> Result<Vec<ListPlan>, Error> {
    match question {
        JobQuestion::Dataset { options, .. } => {
            options.to_dataset(question.sizes()?)?.listings(settings)
        }
        JobQuestion::Count { .. } => Ok(Vec::new()),
    }
}
