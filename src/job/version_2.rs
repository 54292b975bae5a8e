//! A section as the header of a journal stores it. `docs/long-runs.md` describes each member.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::section::{Cut, Section, Subject};
use crate::board::{AttackTable, Attacks, Constraints, Size, Squares, Symmetries, Turn, ones};
use crate::error::Error;
use crate::expr::{Goal, Predicate, Selection};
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
    /// In rows and columns, unless they are just the knight's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<[usize; 2]>,
    /// A square's row and column, a later row, and the columns that the square attacks there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    attacks: Vec<(usize, usize, usize, String)>,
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    images: Vec<String>,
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

    /// Nothing if this release does not know something in it. The selection has the job's definitions.
    pub(super) fn into_section(self, selection: &Selection) -> Option<Section> {
        let size = Size::new(self.n).ok()?;
        let looks = |part: &StoredPart| part.census.is_some() || part.goal.filter.is_some();
        let engine = match self.cut {
            Cut::Join(_) if self.part.as_ref().is_some_and(looks) => Engine::Scan,
            Cut::Join(_) => Engine::Join,
            _ => Engine::Tree,
        };
        let part = match self.part {
            Some(part) => Some(part.to_part(size, engine, selection)?),
            None => None,
        };
        Some(Section {
            size,
            subject: self.subject,
            part,
            listing: match self.listing {
                Some(listing) => Some((
                    listing.goal.to_goal(size, selection)?,
                    listing.nearly_canonical,
                )),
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
        let (Attacks { moves, table }, n) = (&constraints.attacks, size.get());
        let superqueens = *moves == Attacks::KNIGHT.moves;
        let moves = (0..n)
            .filter(|_| !superqueens)
            .flat_map(|down| ones(moves[down]).map(move |across| [down, across]));
        let words = iproduct!(table, 0..n, 0..n, 0..n).filter_map(|(table, row, column, later)| {
            let word = table.of((row, column))[later];
            (later > row && word != 0).then(|| (row, column, later, format!("{word:x}")))
        });
        let turn = TURNS.iter().find(|(_, turn)| *turn == constraints.turn);
        Self {
            allowed: (0..size.get())
                .map(|row| format!("{:x}", constraints.allowed[row]))
                .join(" "),
            turn: turn.expect("every turn has a name").0.into(),
            superqueens,
            moves: moves.collect(),
            attacks: words.collect(),
            toroidal: constraints.toroidal,
            no_three_in_line: constraints.no_three_in_line,
            filter: goal.filter.as_ref().map(|filter| filter.to_text(size)),
        }
    }

    fn to_goal(&self, size: Size, selection: &Selection) -> Option<Goal> {
        let mut allowed = Squares::NONE;
        for (row, columns) in (0..size.get()).zip(self.allowed.split(' ')) {
            allowed[row] = u64::from_str_radix(columns, 16).ok()? & size.all_columns();
        }
        let constraints = Constraints {
            size,
            allowed,
            turn: TURNS.iter().find(|(name, _)| *name == self.turn)?.1,
            attacks: self.to_attacks(size)?,
            toroidal: self.toroidal,
            no_three_in_line: self.no_three_in_line,
        };
        let filter = self
            .filter
            .as_ref()
            .map(|text| Predicate::from_text(text, &selection.definitions, size));
        Some(Goal {
            constraints,
            filter: filter.transpose().ok()?,
        })
    }

    fn to_attacks(&self, size: Size) -> Option<Attacks> {
        let mut attacks = if self.superqueens {
            Attacks::KNIGHT
        } else {
            Attacks::NONE
        };
        let on_board = |lines: &[usize]| lines.iter().all(|&line| line < size.get()).then_some(());
        for &[down, across] in &self.moves {
            on_board(&[down, across])?;
            attacks.moves[down] |= 1 << across;
        }
        for &(row, column, later, ref word) in &self.attacks {
            on_board(&[row, column, later])?;
            let table = Arc::make_mut(
                attacks
                    .table
                    .get_or_insert_with(|| Arc::new(AttackTable::new(size))),
            );
            let columns = u64::from_str_radix(word, 16).ok()? & size.all_columns();
            ones(columns).for_each(|other| table.add((row, column), (later, other)));
        }
        Some(attacks)
    }
}

/// A goal as a later process will read it from the journal, so that every process runs the same.
pub(super) fn read_back(goal: &Goal, selection: &Selection) -> Result<Goal, Error> {
    StoredGoal::new(goal)
        .to_goal(goal.size(), selection)
        .ok_or_else(|| {
            Error::Refused(
                "the expression is nested too deep for a journal to hold: simplify it".into(),
            )
        })
}

impl StoredPart {
    fn new(part: &Part) -> Self {
        let names = |all: Symmetries| all.iter().map(|symmetry| symmetry.to_string()).collect();
        let keys = |census: &Census| census.keys.iter().map(|key| &key.property).join(",");
        Self {
            goal: StoredGoal::new(&part.goal),
            symmetries: names(part.symmetries),
            images: if part.images == Symmetries::IDENTITY {
                Vec::new()
            } else {
                names(part.images)
            },
            shifts: part.is_shifted,
            census: part.census.as_ref().map(|census| {
                (
                    Some(keys(census)).filter(|keys| !keys.is_empty()),
                    census.classes,
                )
            }),
            terms: part
                .terms
                .iter()
                .map(|term| (term.code, term.figure, term.weight))
                .collect(),
        }
    }

    fn to_part(&self, size: Size, engine: Engine, selection: &Selection) -> Option<Part> {
        let census = self.census.as_ref().map(|(by, classes)| {
            let by = by
                .as_ref()
                .map_or(Ok(Vec::new()), |keys| selection.properties(keys))?;
            let keys = by.iter().map(|key| key.at(size)).try_collect()?;
            Ok::<_, Error>(Census {
                keys,
                classes: *classes,
            })
        });
        let named = |names: &[String]| {
            names
                .iter()
                .map(|name| name.parse().ok())
                .collect::<Option<Symmetries>>()
        };
        let term = |&(code, figure, weight): &(u8, Figure, i64)| Term {
            code,
            figure,
            weight,
        };
        Some(Part {
            goal: self.goal.to_goal(size, selection)?,
            engine,
            census: census.transpose().ok()?,
            symmetries: named(&self.symmetries)?,
            images: if self.images.is_empty() {
                Symmetries::IDENTITY
            } else {
                named(&self.images)?
            },
            is_shifted: self.shifts,
            terms: self.terms.iter().map(term).collect(),
            seconds: 0.0,
        })
    }
}
