//! `summary.csv`: a row for each size.

use itertools::{Itertools, chain, izip};

use crate::board::Size;
use crate::field::{Boards, Field, FieldType};
use crate::plan::{Counts, SampleMethod};

/// How the columns of a split's parts start. No other column does, whatever the parts are called.
const CLASSES_IN: &str = "classes_in_";
const SOLUTIONS_IN: &str = "solutions_in_";

/// What a dataset holds at one size. Under a selection or in a sample, only its own boards are counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The side of the board.
    pub size: Size,
    /// The size's solutions and classes.
    pub counts: Counts,
    /// For each boolean field, the number of solutions that have it.
    pub solutions_with: Vec<(Field, u128)>,
    /// For each part of the [`Split`](crate::Split), its name and its number of classes. The list is
    /// empty with no split, and for a size that format version 3 wrote.
    pub classes_in: Vec<(String, u128)>,
    /// The same for the parts' solutions.
    pub solutions_in: Vec<(String, u128)>,
    /// How the boards of a sampled dataset were drawn: exactly, or by the walk.
    pub drawn_by: Option<SampleMethod>,
}

pub(super) fn all_flags() -> Vec<Field> {
    Field::all()
        .filter(|field| field.field_type() == FieldType::Boolean)
        .collect()
}

impl Summary {
    pub(super) fn new(size: Size, flags: Vec<Field>, parts: &[&str]) -> Self {
        let empty_parts = parts.iter().map(|&name| (name.to_owned(), 0)).collect_vec();
        Self {
            size,
            counts: Counts::default(),
            solutions_with: flags.into_iter().map(|field| (field, 0)).collect(),
            classes_in: empty_parts.clone(),
            solutions_in: empty_parts,
            drawn_by: None,
        }
    }

    /// With the same columns, and nothing counted.
    pub(super) fn blank(&self) -> Self {
        Self::new(self.size, self.flags(), &self.part_names())
    }

    pub(super) fn part_names(&self) -> Vec<&str> {
        self.classes_in.iter().map(|(name, _)| &**name).collect()
    }

    /// The sizes of the split's parts, under their names in `summary.csv`.
    pub(crate) fn part_columns(&self) -> Vec<(String, u128)> {
        let kinds = [
            (CLASSES_IN, &self.classes_in),
            (SOLUTIONS_IN, &self.solutions_in),
        ];
        let columns = kinds.into_iter().flat_map(|(start, parts)| {
            parts
                .iter()
                .map(move |(name, count)| (format!("{start}{name}"), *count))
        });
        columns.collect()
    }

    /// A folder keeps the flags that it started with, whatever later releases add.
    pub(super) fn flags(&self) -> Vec<Field> {
        self.solutions_with
            .iter()
            .map(|&(field, _)| field)
            .collect()
    }

    /// This blank summary, filled in for some classes, each given by its first member that the dataset has,
    /// by its part, and by the number of such members.
    pub(super) fn of_classes(&self, firsts: &Boards, parts: &[usize], members: &[u8]) -> Self {
        let (mut summary, matches) = (
            self.clone(),
            members.iter().map(|&own| u128::from(own)).collect_vec(),
        );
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
        for (&part, matches) in izip!(parts, matches).filter(|_| !self.classes_in.is_empty()) {
            summary.classes_in[part].1 += 1;
            summary.solutions_in[part].1 += matches;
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
        for ((_, count), (_, more)) in izip!(
            chain!(&mut self.classes_in, &mut self.solutions_in),
            chain!(&other.classes_in, &other.solutions_in)
        ) {
            *count += more;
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
            .chain(self.part_columns())
            .collect()
    }

    /// The reverse of `row`.
    pub(super) fn from_row(row: &[(&str, u128)]) -> Option<Self> {
        let column = |name: &str| {
            row.iter()
                .find(|&&(found, _)| found == name)
                .map(|&(_, count)| count)
        };
        let size = Size::new(column("n")?.try_into().ok()?).ok()?;
        let mut summary = Self::new(size, Vec::new(), &[]);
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
        for &(name, classes) in row {
            if let Some(part) = name.strip_prefix(CLASSES_IN) {
                let solutions = column(&format!("{SOLUTIONS_IN}{part}"))?;
                summary.classes_in.push((part.to_owned(), classes));
                summary.solutions_in.push((part.to_owned(), solutions));
            }
        }
        // A column that is unknown here would be lost when the summary is written again.
        (summary.row().len() == row.len()).then_some(summary)
    }
}

/// Each column's name and meaning.
pub(super) fn summary_columns(summaries: &[Summary]) -> Vec<(String, String)> {
    let widest_row = summaries.iter().map(Summary::row).max_by_key(Vec::len);
    let names = widest_row.into_iter().flatten().map(|(name, _)| name);
    names.map(|name| (name.clone(), meaning(&name))).collect()
}

fn meaning(column: &str) -> String {
    let by_start = [
        ("classes_of_", "the classes whose orbit size is"),
        (CLASSES_IN, "the classes whose split is"),
        (SOLUTIONS_IN, "the solutions whose split is"),
    ];
    let mut started = by_start
        .iter()
        .filter_map(|(start, words)| Some(format!("{words} {}", column.strip_prefix(start)?)));
    started.next().unwrap_or_else(|| match column.parse() {
        Ok(Field::N) => Field::N.meaning().to_owned(),
        Ok(flag) => format!("the solutions where this holds: {}", flag.meaning()),
        Err(_) if column == "total" => "all solutions".to_owned(),
        Err(_) => "all classes".to_owned(),
    })
}

/// Where a size's parts were not counted, their cells are empty.
pub(super) fn summary_csv(summaries: &[Summary]) -> Vec<u8> {
    let header = summary_columns(summaries)
        .into_iter()
        .map(|(name, _)| name)
        .collect_vec();
    let width = header.len();
    let rows = summaries.iter().map(|summary| {
        let cells = summary
            .row()
            .into_iter()
            .map(|(_, count)| count.to_string());
        cells.pad_using(width, |_| String::new()).collect()
    });
    crate::write::csv_text([header].into_iter().chain(rows))
}
