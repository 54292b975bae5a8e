//! A long run as sections, each a list of units. It chooses the methods that a run in one go does.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::count::Count;
use super::groups::{column_scopes, pruning_value};
use super::ranks::settle;
use crate::board::{Size, Turn};
use crate::count::{Method, divide_census, divide_total};
use crate::error::{Error, Remedy};
use crate::field::{Compute, Field};
use crate::runtime::Settings;
use crate::tree::{Divided, Scope};

/// What the units of a section come to. Journals store these names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Subject {
    /// The number of matches.
    Total,
    /// Those that a half turn leaves unchanged. With no such section, they all are.
    HalfTurn,
    /// Those that a quarter turn does. With no such section, all the former are.
    QuarterTurn,
    /// The matches by their field's code and their class.
    Census,
    /// The first match of each class, and all matches, as boards.
    Classes,
    Solutions,
}

impl Subject {
    pub(crate) fn of_listing(fundamental: bool) -> Self {
        if fundamental {
            Self::Classes
        } else {
            Self::Solutions
        }
    }
}

pub(crate) struct Section {
    pub(crate) size: Size,
    pub(crate) subject: Subject,
    /// The codes of the field's values whose rows it counts for. A census has its own in its units.
    pub(crate) codes: Vec<u8>,
    /// Whether it counts for every value, and the other rows must be taken from its own.
    pub(crate) includes_others: bool,
    pub(crate) work: Box<dyn Divided>,
}

impl Section {
    pub(super) fn new(size: Size, subject: Subject, work: Box<dyn Divided>) -> Self {
        Self {
            size,
            subject,
            codes: vec![0],
            includes_others: false,
            work,
        }
    }
}

impl Count {
    pub(crate) fn sections(
        &self,
        by: Option<Field>,
        classes: bool,
        settings: &Settings,
    ) -> Result<Vec<Section>, Error> {
        self.check(by)?;
        if let Some(field) = by.filter(|field| {
            matches!(
                field.compute(),
                Compute::Board(_) | Compute::Id | Compute::ClassId
            )
        }) {
            return Err(Error::Refused(format!(
                "a count by {field} has a row for each board, which no journal of counts holds"
            ))
            .with_remedy(Remedy::DatasetOrNoJob));
        }
        let question = settle(&self.question, settings)?;
        let whole = Scope::new(question.goal());
        let of_row = |scope, codes: &[u8], includes_others| {
            let sections = self.of_one_row(scope, classes, settings)?.into_iter();
            let labelled = |section| Section {
                codes: codes.to_vec(),
                includes_others,
                ..section
            };
            Ok::<_, Error>(sections.map(labelled).collect_vec())
        };
        let Some(field) = by else {
            return of_row(whole, &[0], false);
        };
        if let Some((value, part)) = pruning_value(&question, field, classes) {
            let rows = [
                of_row(part, &[value.into()], false),
                of_row(whole, &[(!value).into()], true),
            ];
            return rows.into_iter().flatten_ok().collect();
        }
        let Some(row) = field.row() else {
            let work = divide_census(whole, by, classes, settings)?;
            return Ok(vec![Section::new(question.size, Subject::Census, work)]);
        };
        let scopes = column_scopes(&question, row).collect_vec();
        let (n, searched) = (question.size.get() as u8, scopes.len() as u8);
        let of_column = |(column, scope): (u8, _)| match n + 1 - column {
            mirrored if mirrored > searched => of_row(scope, &[column, mirrored], false),
            _ => of_row(scope, &[column], false),
        };
        (1..).zip(scopes).map(of_column).flatten_ok().collect()
    }

    fn of_one_row(
        &self,
        scope: Scope,
        classes: bool,
        settings: &Settings,
    ) -> Result<Vec<Section>, Error> {
        let section =
            |subject, work: Result<_, Error>| Ok(Section::new(self.question.size, subject, work?));
        if classes && !scope.is_symmetric() {
            return Ok(vec![section(
                Subject::Census,
                divide_census(scope, None, true, settings),
            )?]);
        }
        let turns = [
            (Turn::Half, Subject::HalfTurn),
            (Turn::Quarter, Subject::QuarterTurn),
        ];
        let symmetric = turns
            .into_iter()
            .filter(|&(turn, _)| classes && scope.goal.constraints.turn < turn)
            .map(|(turn, subject)| {
                section(
                    subject,
                    divide_total(scope.with_turn(turn), Method::Tree, settings),
                )
            })
            .collect_vec();
        let total = section(Subject::Total, divide_total(scope, self.method, settings));
        [total].into_iter().chain(symmetric).collect()
    }
}
