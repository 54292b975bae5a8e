//! The classes or the solutions of one size: one search, written in each of the dataset's formats.

use std::io::Write;
use std::sync::Arc;

use csv::ByteRecord;
use itertools::{Itertools, izip};

use super::Dataset;
use super::drawn::Drawn;
use super::names::{extension, folder_name};
use super::resource::{Resource, Schema};
use super::staged::Stage;
use super::summary::Summary;
use crate::error::Error;
use crate::expr::Property;
use crate::field::{Boards, Field};
use crate::plan::{Batch, Delivery, Estimate, Given, Ranks, Search, rank_digits};
use crate::plan::{Division, Split};
use crate::runtime::Settings;
use crate::tree::members;
use crate::write::{Columns, Format, Grids, Piece, Renderer, Sink, Style};

/// What a part has a row for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rows {
    Classes,
    Solutions,
}

pub(super) struct Part {
    rows: Rows,
    pub(super) search: Search,
    /// Whether the part is a complete list, whose rows are known by their ranks and not by their boards.
    is_ranked: bool,
    /// Of a sampled dataset: how many boards it has, and those if they are known.
    sampled: Option<(u64, Option<Arc<Drawn>>)>,
    /// Whether the dataset has the solutions of its classes.
    has_members: bool,
    key: Field,
    pub(super) columns: Columns,
    split: Option<Split>,
    pub(super) files: Vec<(Format, Layout)>,
}

pub(super) enum Layout {
    Table(Renderer),
    Grid(Grids),
}

impl Part {
    pub(super) fn new(dataset: &Dataset, rows: Rows, search: Search) -> Result<Self, Error> {
        let (fields, is_ranked) = (dataset.chosen_fields(), dataset.is_complete());
        let (size, of_classes) = (search.size, rows == Rows::Classes);
        let (board, ranks): (_, &[_]) = match rows {
            Rows::Classes => (Field::CANONICAL, &[Field::CLASS_ID]),
            Rows::Solutions => (Field::SOLUTION, &[Field::ID, Field::CLASS_ID]),
        };
        let mut columns = ranks
            .iter()
            .copied()
            .map(Property::from)
            .filter(|rank| is_ranked || fields.contains(rank))
            .collect_vec();
        let (key, places) = (
            if is_ranked { ranks[0] } else { board },
            vec![columns.len()],
        );
        columns.extend(
            (of_classes || !is_ranked && !fields.contains(&board.into())).then(|| board.into()),
        );
        columns.extend(
            fields
                .into_iter()
                .filter(|own| !of_classes || own.field().is_none_or(Field::is_shared_by_class)),
        );
        let columns = Columns {
            fields: Property::columns(&columns, size)?,
            texts: dataset.split.iter().map(|_| Split::COLUMN.into()).collect(),
            places,
            ..Columns::default()
        };
        let layout = |format| {
            Ok::<_, Error>(match format {
                Format::Grid if of_classes => Layout::Grid(Grids::labelled(size)),
                Format::Grid => Layout::Grid(Grids::new(size)),
                _ => Layout::Table(Renderer::new(&Style::new(format), &columns, size)?),
            })
        };
        let files = dataset
            .formats
            .iter()
            .map(|&format| Ok::<_, Error>((format, layout(format)?)))
            .try_collect()?;
        Ok(Self {
            rows,
            search: search.fundamental(of_classes),
            is_ranked,
            sampled: dataset
                .sampling
                .map(|own| (own.count, dataset.drawn.clone())),
            has_members: !dataset.fundamental,
            key,
            columns,
            split: dataset.split.clone(),
            files,
        })
    }

    /// The paths of the part's files, within the dataset.
    pub(super) fn paths(&self) -> impl Iterator<Item = String> {
        self.files.iter().map(|&(format, _)| {
            let name = if self.rows == Rows::Classes {
                "classes"
            } else {
                "solutions"
            };
            let extension = extension(format);
            format!("{}/{name}.{extension}", folder_name(self.search.size))
        })
    }

    pub(super) fn check(&self, settings: &Settings) -> Result<(), Error> {
        match self.sampled {
            Some((count, _)) => Given::check(self.search.size, count, self.ranks()),
            None => self.search.check(self.ranks(), settings),
        }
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
        match self.sampled {
            Some((count, _)) => Ok(count as f64),
            None => self.search.expected_boards(settings),
        }
    }

    pub(super) fn expected_bytes(&self, settings: &Settings) -> Result<f64, Error> {
        Ok(self.expected_boards(settings)? * self.bytes_each() as f64)
    }

    /// Writes the part's files to the stage. The classes also add up to the summary. The search must be settled.
    pub(super) fn write(
        &self,
        stage: &Stage,
        division: Option<&Division>,
        summary: &mut Summary,
        settings: &Settings,
    ) -> Result<Vec<Resource>, Error> {
        let start = |(path, &(format, _)): (String, _)| {
            Sink::start(&Style::new(format), &self.columns, stage.create(&path)?)
        };
        let mut sinks: Vec<_> = izip!(self.paths(), &self.files).map(start).try_collect()?;
        let put = |pieces: Vec<Piece>| {
            izip!(&mut sinks, pieces).try_for_each(|(sink, piece)| sink.put(piece))
        };
        let rows = self.produce(division, summary, settings, put)?;
        let resources =
            izip!(self.paths(), sinks, &self.files).map(|(path, sink, &(format, _))| {
                let schema =
                    || Schema::of_columns(&self.columns, self.key, format, self.split.as_ref());
                Ok(Resource {
                    path,
                    format,
                    fingerprint: sink.finish()?.finish()?,
                    rows,
                    schema: (format != Format::Grid).then(schema),
                })
            });
        resources.collect()
    }

    /// Runs the search, hands over a piece of each file at a time, and gives the number of rows.
    pub(super) fn produce(
        &self,
        division: Option<&Division>,
        summary: &mut Summary,
        settings: &Settings,
        mut take: impl FnMut(Vec<Piece>) -> Result<(), Error> + Send,
    ) -> Result<u64, Error> {
        let blank = summary.blank();
        let scope = self.search.plan(Ranks::default()).scope;
        let drawn = self
            .sampled
            .as_ref()
            .and_then(|(_, drawn)| drawn.as_deref());
        let members_of = |batch: &Batch| {
            let classes = batch.boards.classes().iter();
            Ok::<Vec<u8>, Error>(match drawn.filter(|_| self.has_members) {
                Some(drawn) => classes
                    .map(|own| drawn.members_of(&own.canonical))
                    .collect(),
                None => {
                    let images = scope.matching_images(batch.boards.solutions, batch.backend)?;
                    izip!(images, classes)
                        .map(|(images, class)| members(images, class))
                        .collect()
                }
            })
        };
        let make = |batch: &Batch| {
            let parts = division.map_or(Vec::new(), |division| division.parts_of(&batch.boards));
            let texts = division.map_or(Vec::new(), |division| division.names_of(&parts));
            let pieces: Vec<_> = self
                .files
                .iter()
                .map(|(_, layout)| self.render(layout, batch, &texts))
                .try_collect()?;
            let classes = (self.rows == Rows::Classes).then(|| {
                members_of(batch).map(|members| blank.of_classes(&batch.boards, &parts, &members))
            });
            Ok::<_, Error>((
                pieces,
                batch.boards.solutions.len() as u64,
                classes.transpose()?,
            ))
        };
        let (delivery, mut rows) = (
            Delivery {
                ranks: self.ranks(),
                bytes_each: self.bytes_each(),
            },
            0,
        );
        let consume = |made: Result<(_, u64, Option<Summary>), Error>| {
            let (pieces, boards, classes) = made?;
            rows += boards;
            classes.iter().for_each(|classes| summary.add(classes));
            take(pieces)
        };
        match drawn {
            None => self.search.deliver(settings, delivery, make, consume)?,
            Some(Drawn {
                solutions, firsts, ..
            }) => {
                let boards = if self.rows == Rows::Classes {
                    firsts
                } else {
                    solutions
                };
                let given = Given::new(self.search.size, boards.len() as u64, delivery, settings)?;
                given.deliver(boards, make, consume)?
            }
        }
        Ok(rows)
    }

    fn render(&self, layout: &Layout, batch: &Batch, texts: &[ByteRecord]) -> Result<Piece, Error> {
        let grids = match layout {
            // Under a selection a class comes as its first match, but its row shows the canonical form.
            Layout::Table(renderer) if self.rows == Rows::Classes && !self.is_ranked => {
                let forms = batch
                    .boards
                    .classes()
                    .iter()
                    .map(|class| class.canonical)
                    .collect_vec();
                return renderer.render(
                    &Batch {
                        boards: Boards::new(&forms),
                        cells: None,
                        ..*batch
                    },
                    texts,
                );
            }
            Layout::Table(renderer) => return renderer.render(batch, texts),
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
        Ok(Piece::Spaced(text))
    }

    pub(super) fn ranks(&self) -> Ranks {
        Ranks::among(&self.columns.fields)
    }

    fn bytes_each(&self) -> usize {
        self.files
            .iter()
            .map(|(_, layout)| self.bytes_each_in(layout))
            .sum()
    }

    fn bytes_each_in(&self, layout: &Layout) -> usize {
        let (n, digits) = (self.search.size.get(), rank_digits(self.search.size));
        let name = if self.is_ranked { digits } else { 3 * n };
        match (layout, self.rows) {
            (Layout::Table(renderer), _) => {
                renderer.bytes_each(digits) + "train,".len() * self.columns.texts.len()
            }
            (Layout::Grid(grids), Rows::Classes) => {
                "\nClass \n".len() + name + (n + 1) * grids.line_len(8)
            }
            (Layout::Grid(grids), Rows::Solutions) => {
                "\nSolution , class \n".len() + name + digits + n * grids.line_len(1)
            }
        }
    }
}
