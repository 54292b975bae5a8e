//! The classes or the solutions of one size: one search, written in each of the dataset's formats.

use std::io::Write;

use itertools::{Itertools, izip};

use super::folder::folder_name;
use super::manifest::{Resource, Schema};
use super::staged::Stage;
use super::summary::Summary;
use crate::board::Size;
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
        size: Size,
        fields: &[Field],
        formats: &[Format],
    ) -> Result<Self, Error> {
        let of_classes = rows == Rows::Classes;
        let first = if of_classes {
            ["class_id", "canonical"]
        } else {
            ["id", "class_id"]
        };
        let others = fields
            .iter()
            .copied()
            .filter(|field| !of_classes || field.is_shared_by_class());
        let columns = Field::columns(
            &first
                .map(Field::named)
                .into_iter()
                .chain(others)
                .collect_vec(),
            size,
        )?;
        let layout = |format: &Format| match format {
            Format::Csv => Layout::Csv(Records::csv(&columns, size, false)),
            _ if of_classes => Layout::Grid(Grids::labelled(size)),
            _ => Layout::Grid(Grids::new(size)),
        };
        let files = formats.iter().map(layout).collect();
        Ok(Self {
            rows,
            search: Search::new(size).fundamental(of_classes),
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
        Ok(Estimate {
            bytes: self.expected_bytes(),
            ..self.search.estimate_with(self.ranks(), settings)?
        })
    }

    pub(super) fn expected_boards(&self) -> f64 {
        self.search.expected_boards()
    }

    pub(super) fn expected_bytes(&self) -> f64 {
        self.expected_boards() * self.bytes_each() as f64
    }

    /// Writes its files to the stage. The classes also add up to the summary.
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
        let make = |batch: &Batch| {
            let texts = self
                .files
                .iter()
                .map(|layout| self.render(layout, batch))
                .collect_vec();
            let classes = (self.rows == Rows::Classes).then(|| blank.of_classes(&batch.boards));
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
                rows += boards;
                classes.iter().for_each(|classes| summary.add(classes));
                izip!(&mut files, texts).try_for_each(|(file, text)| file.put(&text))
            })?;

        let resources = izip!(self.paths(), files, &self.files).map(|(path, file, layout)| {
            let schema = matches!(layout, Layout::Csv(_)).then(|| Schema::of_fields(&self.columns));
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
        for (index, (solution, &class_id)) in
            izip!(batch.boards.solutions, batch.class_ids).enumerate()
        {
            let rank = if self.rows == Rows::Classes {
                class_id
            } else {
                batch.ids[index]
            };
            let gap = if rank == 1 { "" } else { "\n" };
            if self.rows == Rows::Classes {
                writeln!(text, "{gap}Class {class_id}").expect("a Vec takes any write");
                grids.draw_members(&solution.class_members(), &mut text);
            } else {
                writeln!(text, "{gap}Solution {rank}, class {class_id}")
                    .expect("a Vec takes any write");
                grids.draw([solution.columns()].into_iter(), &mut text);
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
        match (layout, self.rows) {
            (Layout::Csv(records), _) => records.longest_row(digits),
            (Layout::Grid(grids), Rows::Classes) => {
                "\nClass \n".len() + digits + (n + 1) * grids.line_len(8)
            }
            (Layout::Grid(grids), Rows::Solutions) => {
                "\nSolution , class \n".len() + 2 * digits + n * grids.line_len(1)
            }
        }
    }
}
