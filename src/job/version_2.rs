//! A section as the header of a journal stores it. `docs/long-runs.md` describes each member.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::section::{Cut, Section, Subject};
use crate::board::{Constraints, Size, Squares, Turn};
use crate::error::Error;
use crate::expr::{Goal, Predicate};
use crate::plan::{Engine, Figure, Part, Term};
use crate::tree::Census;

const TURNS: [(&str, Turn); 3] = [
    ("full", Turn::Full),
    ("half", Turn::Half),
    ("quarter", Turn::Quarter),
];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredSection {
    n: usize,
    subject: Subject,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    part: Option<StoredPart>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    listing: Option<StoredListing>,
    cut: Cut,
    units: u64,
    division: String,
    divisor: u32,
    pub(super) cost: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredGoal {
    allowed: String,
    turn: String,
    superqueens: bool,
    toroidal: bool,
    no_three_in_line: bool,
    filter: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredListing {
    #[serde(flatten)]
    goal: StoredGoal,
    nearly_canonical: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredPart {
    #[serde(flatten)]
    goal: StoredGoal,
    symmetries: Vec<String>,
    shifts: bool,
    census: Option<(Option<String>, bool)>,
    terms: Vec<(u8, Figure, i64)>,
}

impl StoredSection {
    pub(super) fn new(section: &Section) -> Self {
        Self {
            n: section.size.get(),
            subject: section.subject,
            part: section.part.as_ref().map(StoredPart::new),
            listing: section
                .listing
                .as_ref()
                .map(|(goal, nearly_canonical)| StoredListing {
                    goal: StoredGoal::new(goal),
                    nearly_canonical: *nearly_canonical,
                }),
            cut: section.cuts[0].clone(),
            units: section.units,
            division: section.division.clone(),
            divisor: section.divisor,
            cost: section.cost,
        }
    }

    /// Nothing if this release does not know something in it.
    pub(super) fn into_section(self) -> Option<Section> {
        let size = Size::new(self.n).ok()?;
        let engine = match self.cut {
            Cut::Join(_) => Engine::Join,
            _ => Engine::Tree,
        };
        let part = match self.part {
            Some(part) => Some(part.to_part(size, engine)?),
            None => None,
        };
        Some(Section {
            size,
            subject: self.subject,
            part,
            listing: match self.listing {
                Some(listing) => Some((listing.goal.to_goal(size)?, listing.nearly_canonical)),
                None => None,
            },
            cuts: vec![self.cut],
            units: self.units,
            division: self.division,
            divisor: self.divisor,
            cost: self.cost,
        })
    }
}

impl StoredGoal {
    fn new(goal: &Goal) -> Self {
        let (constraints, size) = (&goal.constraints, goal.size());
        let turn = TURNS.iter().find(|(_, turn)| *turn == constraints.turn);
        Self {
            allowed: (0..size.get())
                .map(|row| format!("{:x}", constraints.allowed[row]))
                .join(" "),
            turn: turn.expect("every turn has a name").0.into(),
            superqueens: constraints.superqueens,
            toroidal: constraints.toroidal,
            no_three_in_line: constraints.no_three_in_line,
            filter: goal.filter.as_ref().map(|filter| filter.to_text(size)),
        }
    }

    fn to_goal(&self, size: Size) -> Option<Goal> {
        let mut allowed = Squares::NONE;
        for (row, columns) in (0..size.get()).zip(self.allowed.split(' ')) {
            allowed[row] = u64::from_str_radix(columns, 16).ok()? & size.all_columns();
        }
        let constraints = Constraints {
            size,
            allowed,
            turn: TURNS.iter().find(|(name, _)| *name == self.turn)?.1,
            superqueens: self.superqueens,
            toroidal: self.toroidal,
            no_three_in_line: self.no_three_in_line,
        };
        let filter = self
            .filter
            .as_ref()
            .map(|text| Predicate::from_text(text, size));
        Some(Goal {
            constraints,
            filter: filter.transpose().ok()?,
        })
    }
}

/// A goal as a later process will read it from the journal, so that every process runs the same.
pub(super) fn read_back(goal: &Goal) -> Result<Goal, Error> {
    StoredGoal::new(goal).to_goal(goal.size()).ok_or_else(|| {
        Error::Refused(
            "the expression is nested too deep for a journal to hold: simplify it".into(),
        )
    })
}

impl StoredPart {
    fn new(part: &Part) -> Self {
        Self {
            goal: StoredGoal::new(&part.goal),
            symmetries: part.symmetries.iter().map(ToString::to_string).collect(),
            shifts: part.is_shifted,
            census: part
                .census
                .map(|census| (census.by.map(|field| field.to_string()), census.classes)),
            terms: part
                .terms
                .iter()
                .map(|term| (term.code, term.figure, term.weight))
                .collect(),
        }
    }

    fn to_part(&self, size: Size, engine: Engine) -> Option<Part> {
        let census = self.census.as_ref().map(|(by, classes)| {
            let by = by.as_deref().map(str::parse).transpose();
            by.map(|by| Census {
                by,
                classes: *classes,
            })
        });
        let term = |&(code, figure, weight): &(u8, Figure, i64)| Term {
            code,
            figure,
            weight,
        };
        Some(Part {
            goal: self.goal.to_goal(size)?,
            engine,
            census: census.transpose().ok()?,
            symmetries: self
                .symmetries
                .iter()
                .map(|name| name.parse().ok())
                .collect::<Option<_>>()?,
            is_shifted: self.shifts,
            terms: self.terms.iter().map(term).collect(),
            seconds: 0.0,
        })
    }
}
