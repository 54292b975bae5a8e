//! A section of a job: one part of a count's plan, or one listing, and its cut into units.

use serde::{Deserialize, Serialize};

use crate::board::{Constraints, Size};
use crate::error::Error;
use crate::expr::Goal;
use crate::join::{Join, JoinCut};
use crate::plan::{Engine, Figure, ListPlan, ListUnits, Part};
use crate::runtime::{Needs, Settings, Units};
use crate::tree::{Sample, TreeUnits};

/// Writing a unit's record takes under a hundredth of this.
const SECONDS_A_TASK: f64 = 0.002;
/// Filling a row more makes about ten times the units, so they come out shorter than this.
const SECONDS_A_PREFIX: f64 = 0.01;
/// Where a search would not start from the top, making it do so costs time, so it is cut less often.
const SECONDS_A_PREFIX_IF_COLLECTED: f64 = 1.0;
/// Every process of a job makes all tasks and prefixes, and of the latter there may be twenty times as many.
const MOST_TASKS: usize = 1 << 18;
const ENOUGH_PREFIXES: usize = 1 << 15;
/// With its places in the queues that cut it up.
const BYTES_A_TASK: f64 = 750.0;

/// What the units of a section find. Journals store these names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Subject {
    Total,
    /// Symmetric solutions that are counted only for the classes.
    HalfTurn,
    QuarterTurn,
    Census,
    /// The first match of each class, and all matches, as boards.
    Classes,
    Solutions,
}

impl Subject {
    pub(super) fn of_listing(fundamental: bool) -> Self {
        if fundamental {
            Self::Classes
        } else {
            Self::Solutions
        }
    }

    fn of_part(part: &Part) -> Self {
        match part.terms.iter().map(|term| term.figure).min() {
            _ if part.census.is_some() => Self::Census,
            Some(Figure::HalfTurn) => Self::HalfTurn,
            Some(Figure::QuarterTurn) => Self::QuarterTurn,
            _ => Self::Total,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Total => "total",
            Self::HalfTurn => "half_turn",
            Self::QuarterTurn => "quarter_turn",
            Self::Census => "census",
            Self::Classes => "classes",
            Self::Solutions => "solutions",
        }
    }
}

/// The numbers that cut some work into units. What a unit of a given cut contains never changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cut {
    Join(JoinCut),
    /// The join's own choice, which version 1 assumes. No journal stores this.
    #[serde(skip)]
    UsualJoin,
    /// The top of the tree is split until there are so many tasks, or all are small.
    Tasks(usize),
    /// The top rows of a listing are filled until there are so many prefixes.
    Prefixes(usize),
}

/// What a section searches.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Part(&'a Part),
    Listing(&'a ListPlan),
}

#[derive(Clone, Debug)]
pub(super) struct Section {
    pub(super) size: Size,
    pub(super) subject: Subject,
    /// Of a count.
    pub(super) part: Option<Part>,
    /// Of a dataset: the goal, and whether boards that cannot be canonical are cut off early. Version 1
    /// leaves both to the dataset's options.
    pub(super) listing: Option<(Goal, bool)>,
    /// The cut is the first of these that gives `division`. Only version 1 leaves any doubt.
    pub(super) cuts: Vec<Cut>,
    pub(super) units: u64,
    /// A digest of the units' own shapes.
    pub(super) division: String,
    pub(super) divisor: u32,
    /// Of all its units, in modelled microseconds.
    pub(super) cost: u64,
}

/// A unit's modelled seconds, as a journal has them.
pub(super) fn cost_of(seconds: f64) -> u64 {
    ((seconds * 1e6) as u64).max(1)
}

impl Section {
    /// In the cut that today's costs favour.
    pub(super) fn new(
        source: Source,
        settings: &Settings,
    ) -> Result<(Self, Box<dyn Units>), Error> {
        let (cut, seconds) = choose_cut(source, settings)?;
        let units =
            cut_up(source, &cut, seconds, settings)?.expect("the cut was made for this work");
        let (size, subject, part) = match source {
            Source::Part(part) => (part.goal.size(), Subject::of_part(part), Some(part.clone())),
            Source::Listing(plan) => (
                plan.scope.size(),
                Subject::of_listing(plan.fundamental),
                None,
            ),
        };
        let costs = (0..units.len()).map(|unit| cost_of(units.seconds(unit)));
        let section = Self {
            size,
            subject,
            part,
            listing: match source {
                Source::Listing(plan) => Some((plan.scope.goal.clone(), plan.nearly_canonical)),
                Source::Part(_) => None,
            },
            cuts: vec![cut],
            units: units.len(),
            division: division_of(&*units),
            divisor: units.divisor(),
            cost: costs.fold(0, u64::saturating_add),
        };
        Ok((section, units))
    }

    /// The units of a section that a journal has stored, unless this release cannot make the same.
    pub(super) fn stored_units(
        &self,
        source: Source,
        settings: &Settings,
    ) -> Result<Option<Box<dyn Units>>, Error> {
        // Each task gets its stored cost back, so that shards are dealt what they were before.
        let seconds = (self.cost as f64 + self.units as f64 / 2.0) / 1e6;
        for cut in &self.cuts {
            settings.control.check()?;
            let units = cut_up(source, cut, seconds, settings)?.filter(|units| {
                (units.len(), units.divisor()) == (self.units, self.divisor)
                    && division_of(&**units) == self.division
            });
            if units.is_some() {
                return Ok(units);
            }
        }
        Ok(None)
    }

    /// `join`, `scan`, `tree` or `listing`.
    pub(super) fn method(&self) -> &'static str {
        match self.part.as_ref().map(|part| part.engine) {
            Some(Engine::Join) => "join",
            Some(Engine::Scan) => "scan",
            Some(Engine::Tree) => "tree",
            None => "listing",
        }
    }

    /// Whether the units of both have the same results, and the same place in the answer.
    pub(super) fn is_same_work(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|section| {
            let part = section
                .part
                .as_ref()
                .map(|part| (&part.goal, part.engine, &part.census, &part.terms));
            (
                section.size,
                section.subject,
                section.units,
                &section.division,
                section.divisor,
                part,
            )
        });
        own == others
    }
}

/// With the modelled seconds of the tree or the listing. The join has its own.
fn choose_cut(source: Source, settings: &Settings) -> Result<(Cut, f64), Error> {
    Ok(match source {
        Source::Part(part) if part.engine != Engine::Tree => (Cut::Join(part.join().cut()), 0.0),
        Source::Part(part) => {
            let traversal = part.traversal(settings)?;
            let seconds = Sample::modelled_seconds(&traversal.rules, settings)? * traversal.share();
            (
                Cut::Tasks(((seconds / SECONDS_A_TASK) as usize).min(MOST_TASKS)),
                seconds,
            )
        }
        Source::Listing(plan) => {
            let share = if plan.nearly_canonical { 0.25 } else { 1.0 };
            let seconds = Sample::modelled_seconds(&plan.scope.rules, settings)? * share;
            let each = if plan.collects {
                SECONDS_A_PREFIX_IF_COLLECTED
            } else {
                SECONDS_A_PREFIX
            };
            (
                Cut::Prefixes(((seconds / each) as usize).min(ENOUGH_PREFIXES)),
                seconds,
            )
        }
    })
}

/// Nothing if the cut is not one of this work.
fn cut_up(
    source: Source,
    cut: &Cut,
    seconds: f64,
    settings: &Settings,
) -> Result<Option<Box<dyn Units>>, Error> {
    Ok(match (source, cut) {
        (Source::Part(part), Cut::Join(_) | Cut::UsualJoin)
            if part.goal.size().get() <= Join::LARGEST =>
        {
            let Constraints { size, allowed, .. } =
                part.traversal(settings)?.scope.goal.constraints;
            let join = match cut {
                Cut::Join(cut) => Join::with_cut(size, &allowed, cut),
                _ => Some(Join::new(size, &allowed)),
            };
            join.map(|join| match part.engine {
                Engine::Scan => Box::new(part.scan(join)) as _,
                _ => Box::new(join) as _,
            })
        }
        (Source::Part(part), &Cut::Tasks(enough)) if part.engine == Engine::Tree => {
            let needs = Needs::TREE.and_shared(enough as f64 * BYTES_A_TASK);
            needs
                .fit(1)
                .map_err(|short| short.refusal("the list of this job's units"))?;
            Some(Box::new(TreeUnits::new(
                part.traversal(settings)?,
                part.census.clone(),
                enough,
                seconds,
            )))
        }
        (Source::Listing(plan), &Cut::Prefixes(enough)) => {
            Some(Box::new(ListUnits::new(plan.clone(), enough, seconds)))
        }
        _ => None,
    })
}

fn division_of(units: &dyn Units) -> String {
    let mut digest = crc32fast::Hasher::new();
    units.outline(&mut |number| digest.update(&number.to_le_bytes()));
    format!("{:08x}", digest.finalize())
}
