//! The classes or the solutions of one size: one search, written in each of the dataset's formats.

use std::io::Write;

use itertools::{Itertools, izip};

use super::folder::folder_name;
use super::manifest::{Resource, Schema};
use super::staged::Stage;
use super::summary::Summary;
use crate::error::Error;
use crate::field::Field;
use crate::format::{Format, Grids, Records};
use crate::plan::{Batch, Delivery, Estimate, Ranks, Search};
use crate::search::Settings;

/// What a part has a row for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rows {
    Classes,
    Solutions,
}

pub(super) struct Part {
    rows: Rows,
    search: Search,
    /// Whether it is a complete list, whose rows are known by their ranks and not by their boards.
    is_ranked: bool,
    key: Field,
    columns: Vec<Field>,
    files: Vec<Layout>,
}

enum Layout {
    Csv(Records),
    Grid(Grids),
}

impl Part {
    pub(super) fn new(
        rows: Rows,
        search: Search,
        is_ranked: bool,
        fields: &[Field],
        formats: &[Format],
    ) -> Result<Self, Error> {
        let (size, of_classes) = (search.size, rows == Rows::Classes);
        let (key, ranks): (_, &[_]) = match rows {
            Rows::Classes => ("canonical", &["class_id"]),
            Rows::Solutions => ("solution", &["id", "class_id"]),
        };
        let (board, ranks) = (
            Field::named(key),
            ranks.iter().map(|name| Field::named(name)),
        );
        let mut columns = ranks
            .filter(|rank| is_ranked || fields.contains(rank))
            .collect_vec();
        let key = if is_ranked { columns[0] } else { board };
        columns.extend((of_classes || !is_ranked && !fields.contains(&board)).then_some(board));
        columns.extend(
            fields
                .iter()
                .filter(|field| !of_classes || field.is_shared_by_class()),
        );
        let columns = Field::columns(&columns, size)?;
        let layout = |format: &Format| match format {
            Format::Csv => Layout::Csv(Records::csv(&columns, size, false)),
            _ if of_classes => Layout::Grid(Grids::labelled(size)),
            _ => Layout::Grid(Grids::new(size)),
        };
        let files = formats.iter().map(layout).collect();
        Ok(Self {
            rows,
            search: search.fundamental(of_classes),
            is_ranked,
            key,
            columns,
            files,
        })
    }

    /// Of its files, within the dataset.
    pub(super) fn paths(&self) -> impl Iterator<Item = String> {
        self.files.iter().map(|layout| {
            let name = if self.rows == Rows::Classes {
                "classes"
            } else {
                "solutions"
            };
            let extension = if matches!(layout, Layout::Csv(_)) {
                "csv"
            } else {
                "txt"
            };
            format!("{}/{name}.{extension}", folder_name(self.search.size))
        })
    }

    pub(super) fn check(&self, settings: &Settings) -> Result<(), Error> {
        self.search.check(self.ranks(), settings)
    }

    pub(super) fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        let estimate = self.search.estimate_with(self.ranks(), settings)?;
        Ok(Estimate {
            bytes: estimate.boards * self.bytes_each() as f64,
            ..estimate
        })
    }

    pub(super) fn explain(&self) -> String {
        self.search.explain_with(self.ranks())
    }

    pub(super) fn expected_boards(&self, settings: &Settings) -> Result<f64, Error> {
        self.search.expected_boards(settings)
    }

    pub(super) fn expected_bytes(&self, settings: &Settings) -> Result<f64, Error> {
        Ok(self.expected_boards(settings)? * self.bytes_each() as f64)
    }

    /// Writes its files to the stage. The classes also add up to the summary. The search must be settled.
    pub(super) fn write(
        &self,
        stage: &Stage,
        summary: &mut Summary,
        settings: &Settings,
    ) -> Result<Vec<Resource>, Error> {
        let mut files: Vec<_> = self.paths().map(|path| stage.create(&path)).try_collect()?;
        for (file, layout) in izip!(&mut files, &self.files) {
            if matches!(layout, Layout::Csv(_)) {
                file.put(&Records::csv_header(&self.columns))?;
            }
        }
        let blank = Summary::new(summary.size, summary.flags());
        let scope = self.search.scope(Ranks::default());
        let make = |batch: &Batch| {
            let texts = self
                .files
                .iter()
                .map(|layout| self.render(layout, batch))
                .collect_vec();
            let classes =
                (self.rows == Rows::Classes).then(|| blank.of_classes(&batch.boards, &scope));
            (texts, batch.boards.solutions.len() as u64, classes)
        };
        let (delivery, mut rows) = (
            Delivery {
                ranks: self.ranks(),
                bytes_each: self.bytes_each(),
            },
            0,
        );
        self.search
            .deliver(settings, delivery, make, |(texts, boards, classes)| {
                for (file, layout, text) in izip!(&mut files, &self.files, texts) {
                    // Each grid comes under a blank line, which the very first does without.
                    let skip = usize::from(rows == 0 && matches!(layout, Layout::Grid(_)));
                    file.put(&text[skip..])?;
                }
                rows += boards;
                classes.iter().for_each(|classes| summary.add(classes));
                Ok::<(), Error>(())
            })?;

        let resources = izip!(self.paths(), files, &self.files).map(|(path, file, layout)| {
            let schema = matches!(layout, Layout::Csv(_))
                .then(|| Schema::of_fields(&self.columns, self.key));
            Ok(Resource {
                path,
                fingerprint: file.finish()?,
                rows,
                schema,
            })
        });
        resources.collect()
    }

    fn render(&self, layout: &Layout, batch: &Batch) -> Vec<u8> {
        let grids = match layout {
            Layout::Csv(records) => return records.render(batch),
            Layout::Grid(grids) => grids,
        };
        let mut text =
            Vec::with_capacity(batch.boards.solutions.len() * self.bytes_each_in(layout));
        for (index, solution) in batch.boards.solutions.iter().enumerate() {
            let caption = match (self.rows, self.is_ranked) {
                (Rows::Classes, true) => writeln!(text, "\nClass {}", batch.class_ids[index]),
                (Rows::Classes, false) => writeln!(
                    text,
                    "\nClass of {}",
                    batch.boards.classes()[index].canonical
                ),
                (Rows::Solutions, true) => writeln!(
                    text,
                    "\nSolution {}, class {}",
                    batch.ids[index], batch.class_ids[index]
                ),
                (Rows::Solutions, false) => writeln!(text, "\nSolution {solution}"),
            };
            caption.expect("a Vec takes any write");
            match self.rows {
                Rows::Classes => grids.draw_members(&solution.class_members(), &mut text),
                Rows::Solutions => grids.draw([solution.columns()].into_iter(), &mut text),
            }
        }
        text
    }

    fn ranks(&self) -> Ranks {
        Ranks::among(&self.columns)
    }

    fn bytes_each(&self) -> usize {
        self.files
            .iter()
            .map(|layout| self.bytes_each_in(layout))
            .sum()
    }

    fn bytes_each_in(&self, layout: &Layout) -> usize {
        let (n, digits) = (self.search.size.get(), self.search.rank_digits());
        let name = if self.is_ranked { digits } else { 3 * n };
        match (layout, self.rows) {
            (Layout::Csv(records), _) => records.longest_row(digits),
            (Layout::Grid(grids), Rows::Classes) => {
                "\nClass \n".len() + name + (n + 1) * grids.line_len(8)
            }
            (Layout::Grid(grids), Rows::Solutions) => {
                "\nSolution , class \n".len() + name + digits + n * grids.line_len(1)
            }
        }
    }
}
