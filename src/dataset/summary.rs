//! `summary.csv`: a row for each size.

use itertools::{Itertools, izip};

use crate::board::Size;
use crate::count::Counts;
use crate::field::{Boards, Field, FieldType};
use crate::search::{Scope, members};

/// What a dataset holds at one size. Under a selection, only the matches are counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The side of the board.
    pub size: Size,
    /// Its solutions and classes.
    pub counts: Counts,
    /// For each boolean field, the number of solutions that have it.
    pub solutions_with: Vec<(Field, u128)>,
}

pub(super) fn all_flags() -> Vec<Field> {
    Field::all()
        .filter(|field| field.field_type() == FieldType::Boolean)
        .collect()
}

impl Summary {
    pub(super) fn new(size: Size, flags: Vec<Field>) -> Self {
        Self {
            size,
            counts: Counts::default(),
            solutions_with: flags.into_iter().map(|field| (field, 0)).collect(),
        }
    }

    /// A folder keeps the flags that it started with, whatever later releases add.
    pub(super) fn flags(&self) -> Vec<Field> {
        self.solutions_with
            .iter()
            .map(|&(field, _)| field)
            .collect()
    }

    /// This blank summary, filled in for some classes, each given by its first match.
    pub(super) fn of_classes(&self, firsts: &Boards, scope: &Scope) -> Self {
        let mut summary = self.clone();
        let images = scope.matching_images(firsts.solutions);
        let matches = izip!(images, firsts.classes())
            .map(|(images, class)| u128::from(members(images, class)))
            .collect_vec();
        summary.counts.total = matches.iter().sum();
        for class in firsts.classes() {
            summary.counts.add_classes(class.orbit_size.into(), 1);
        }
        for (field, solutions) in &mut summary.solutions_with {
            let having = izip!(field.codes(firsts), &matches).filter(|&(flag, _)| flag == 1);
            // The one flag that a class does not share is `is_canonical`, which only the first can have.
            *solutions = having
                .map(|(_, &matches)| {
                    if field.is_shared_by_class() {
                        matches
                    } else {
                        1
                    }
                })
                .sum();
        }
        summary
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.counts.total += other.counts.total;
        for (orbit_size, classes) in other.counts.by_orbit_size() {
            self.counts.add_classes(orbit_size, classes);
        }
        for ((_, solutions), (_, more)) in self.solutions_with.iter_mut().zip(&other.solutions_with)
        {
            *solutions += more;
        }
    }

    /// The row of `summary.csv`, with the names of its columns.
    pub(super) fn row(&self) -> Vec<(String, u128)> {
        let counts = [("n", self.size.get() as u128)]
            .into_iter()
            .chain(self.counts.columns());
        let flags = self
            .solutions_with
            .iter()
            .map(|(field, solutions)| (field.to_string(), *solutions));
        counts
            .map(|(name, count)| (name.to_owned(), count))
            .chain(flags)
            .collect()
    }

    /// The reverse of `row`.
    pub(super) fn from_row(row: &[(&str, u128)]) -> Option<Self> {
        let column = |name: &str| {
            row.iter()
                .find(|&&(found, _)| found == name)
                .map(|&(_, count)| count)
        };
        let mut summary = Self::new(Size::new(column("n")?.try_into().ok()?).ok()?, Vec::new());
        summary.counts.total = column("total")?;
        for (orbit_size, _) in summary.counts.by_orbit_size() {
            summary
                .counts
                .add_classes(orbit_size, column(&format!("classes_of_{orbit_size}"))?);
        }
        summary.solutions_with = all_flags()
            .into_iter()
            .filter_map(|field| Some((field, column(&field.to_string())?)))
            .collect();
        // A column that is unknown here would be lost when the summary is written again.
        (summary.row().len() == row.len()).then_some(summary)
    }
}

/// Each column's name and meaning.
pub(super) fn summary_columns(summaries: &[Summary]) -> Vec<(String, String)> {
    let meaning = |name: &str| match (name, name.strip_prefix("classes_of_")) {
        (_, Some(orbit_size)) => format!("the classes whose orbit size is {orbit_size}"),
        ("n", _) => Field::named(name).meaning().to_owned(),
        ("total", _) => "all solutions".to_owned(),
        ("fundamental", _) => "all classes".to_owned(),
        _ => format!(
            "the solutions where this holds: {}",
            Field::named(name).meaning()
        ),
    };
    let any_row = summaries.first().map(Summary::row).unwrap_or_default();
    any_row
        .into_iter()
        .map(|(name, _)| (name.clone(), meaning(&name)))
        .collect()
}

pub(super) fn summary_csv(summaries: &[Summary]) -> Vec<u8> {
    let header = summary_columns(summaries)
        .into_iter()
        .map(|(name, _)| name)
        .collect_vec();
    let rows = summaries.iter().map(|summary| {
        summary
            .row()
            .iter()
            .map(|(_, count)| count.to_string())
            .collect()
    });
    crate::format::csv_text([header].into_iter().chain(rows))
}
