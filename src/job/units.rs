//! A job's header together with the units that it describes, ready to be done.

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use itertools::{Itertools, izip};

use super::header::Header;
use super::question::JobQuestion;
use super::record::Record;
use super::section::{Section, Source, Subject, cost_of};
use super::version_2::read_back;
use crate::error::{Error, quoted_path};
use crate::plan::{Costs, Count, ListPlan, Modelled, Part, Ranks, Search, Series};
use crate::runtime::{Settings, UnitResult, Units, run_units};
use crate::tree::Scope;

#[derive(Clone)]
pub(super) struct JobUnits {
    pub(super) header: Header,
    /// For each section.
    units: Arc<[Box<dyn Units>]>,
}

/// A question, which is planned only when a folder has no plan for it.
pub(super) struct AskedJob {
    pub(super) question: JobQuestion,
    pub(super) planned: OnceLock<JobUnits>,
}

impl AskedJob {
    pub(super) fn new(question: JobQuestion) -> Self {
        Self {
            question,
            planned: OnceLock::new(),
        }
    }

    pub(super) fn planned(&self, settings: &Settings) -> Result<&JobUnits, Error> {
        if let Some(work) = self.planned.get() {
            return Ok(work);
        }
        let work = JobUnits::planned(self.question.clone(), &Modelled(settings), settings)?;
        Ok(self.planned.get_or_init(|| work))
    }
}

impl JobUnits {
    /// Planned and cut anew from the question as it is stored, so that two ways of writing one have the same units.
    pub(super) fn planned(
        question: JobQuestion,
        costs: &dyn Costs,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let settings = &settings.aside();
        let selection = question.selection()?;
        let mut parts = Part::settled(&parts(&question, costs)?, settings)?;
        for part in &mut parts {
            part.goal = read_back(&part.goal, &selection)?;
        }
        let as_stored = |search: Search| {
            let plan = search.plan(Ranks::default());
            Ok(ListPlan::of_scope(
                Scope::new(read_back(&plan.scope.goal, &selection)?),
                plan.fundamental,
                plan.nearly_canonical,
            ))
        };
        let listings = searches(&question, settings)?
            .into_iter()
            .map(as_stored)
            .collect::<Result<Vec<_>, Error>>()?;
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

    /// As the journal at this path describes it.
    pub(super) fn stored(header: Header, path: &Path, settings: &Settings) -> Result<Self, Error> {
        let settings = &settings.aside();
        let stored = |section: &Section| {
            let (goal, nearly_canonical) = section.listing.clone()?;
            Some(ListPlan::of_scope(
                Scope::new(goal),
                section.subject == Subject::Classes,
                nearly_canonical,
            ))
        };
        let listings = match header.sections.iter().map(stored).collect() {
            Some(listings) => listings,
            None => searches(&header.question, settings)?
                .iter()
                .map(Search::untabulated_plan)
                .collect_vec(),
        };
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

/// Those of a count's plans.
fn parts(question: &JobQuestion, costs: &dyn Costs) -> Result<Vec<Part>, Error> {
    let JobQuestion::Count { classes, .. } = question else {
        return Ok(Vec::new());
    };
    let (selection, by) = (question.selection()?, question.by()?);
    let count = |size| {
        let count = Count::new(size).select(&selection)?.classes(*classes);
        Ok(by.iter().cloned().fold(count, Count::by))
    };
    let counts = question
        .sizes()?
        .iter()
        .map(count)
        .collect::<Result<Vec<_>, Error>>()?;
    let plans = Series::new(&counts, costs)?.0.into_iter();
    Ok(plans.flat_map(|plan| plan.parts).collect())
}

fn searches(question: &JobQuestion, settings: &Settings) -> Result<Vec<Search>, Error> {
    match question {
        JobQuestion::Dataset { options, .. } => {
            options.to_dataset(question.sizes()?)?.searches(settings)
        }
        JobQuestion::Count { .. } => Ok(Vec::new()),
    }
}
