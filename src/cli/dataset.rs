//! `queens dataset`

use std::io::stdout;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use itertools::{Itertools, chain};

use super::arguments::{between, one_of};
use super::long::Long;
use super::output::print;
use super::seeds::{Seeds, methods, note_walk};
use super::select::Select;
use super::session::{Session, say};
use super::table::{Cell, Table, TableFormat};
use super::watch::Watch;
use crate::{Dataset, Error, Format, Job, Merged, Property, SampleMethod, Sizes, Summary};

pub(super) const USUAL_FOLDER: &str = "queens-dataset";

/// Write a folder with every solution and class, as CSV and as grids
#[derive(Args)]
#[command(group = ArgGroup::new("seeded").args(["split", "sample"]).multiple(true))]
#[command(mut_arg("seed", |seed| seed.requires("seeded")))]
pub(super) struct Arguments {
    /// One size or a range: 8 or 4..12
    #[arg(allow_negative_numbers = true, required_unless_present = "instance")]
    sizes: Option<Sizes>,
    /// Write only the classes, without the two solutions files
    #[arg(long)]
    fundamental: bool,
    /// The fields of the tables, between commas [default: all but q, and with a selection neither id nor class_id]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    fields: Option<Vec<String>>,
    /// The folder; a later run with the same options adds its sizes
    #[arg(long, short, value_name = "DIR", default_value = USUAL_FOLDER)]
    out: PathBuf,
    /// The kinds of file, between commas
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "csv,grid",
        ignore_case = true
    )]
    #[arg(value_parser = one_of::<Format>(["csv", "grid", "parquet"]))]
    formats: Vec<Format>,
    /// Write only so many different solutions of each size, drawn at random
    #[arg(long, value_name = "K", conflicts_with = "state", allow_negative_numbers = true, value_parser = between(1, u64::MAX))]
    sample: Option<u64>,
    /// How to draw them, as for `queens sample` [default: auto]
    #[arg(long, value_name = "M", requires = "sample", ignore_case = true, value_parser = methods())]
    method: Option<SampleMethod>,
    #[command(flatten)]
    seeds: Seeds,
    #[command(flatten)]
    pub(super) select: Select,
    #[command(flatten)]
    pub(super) long: Long,
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<(), Error> {
        let dataset = self.dataset(session)?;
        if self.select.explain {
            return print(dataset.explain()?);
        }
        if self.long.state.is_none() {
            return write(&dataset, &self.out, session);
        }
        match self.long.run(&self.job_of(&dataset, session)?, session)? {
            Some(Merged::Dataset(merged)) => write(&merged, &self.out, session),
            _ => Ok(()),
        }
    }

    /// With the options that its merge needs.
    pub(super) fn job(&self, session: &Session) -> Result<(Job, Vec<String>), Error> {
        let job = self.job_of(&self.dataset(session)?, session)?;
        Ok((job, vec![format!("--out={}", self.out.display())]))
    }

    fn job_of(&self, dataset: &Dataset, session: &Session) -> Result<Job, Error> {
        let job = Job::dataset(dataset, &session.settings)?;
        // What would stop the merge must show before the search. A shard may be far from that folder.
        if self.long.shard.is_none() {
            dataset.check(&session.settings, &self.out)?;
        }
        Ok(job)
    }

    fn dataset(&self, session: &Session) -> Result<Dataset, Error> {
        let fields = match &self.fields {
            Some(lists) => self.select.properties(lists)?,
            None => self.select.defined()?,
        };
        let (selection, sizes) = self.select.read(self.sizes, &fields, session)?;
        let mut dataset = Dataset::new(sizes)
            .select(&selection)?
            .fundamental(self.fundamental)
            .formats(self.formats.iter().copied())?;
        dataset = self.seeds.split().into_iter().fold(dataset, Dataset::split);
        if let Some(count) = self.sample {
            dataset = dataset.sample(count, self.seeds.seed, self.method.unwrap_or_default());
        }
        if self.fields.is_some() {
            dataset = dataset.properties(fields.iter().cloned())?;
            let left_out = fields
                .iter()
                .filter_map(Property::field)
                .filter(|field| self.fundamental && !field.is_shared_by_class())
                .join(", ");
            if !left_out.is_empty() {
                session.note(format_args!(
                    "--fundamental leaves out the fields that a class does not share: {left_out}"
                ));
            }
        }
        Ok(dataset)
    }
}

pub(super) fn write(dataset: &Dataset, folder: &Path, session: &Session) -> Result<(), Error> {
    let settings = &session.settings;
    dataset
        .notes(folder)
        .iter()
        .for_each(|note| session.note(note));
    session.signals.wait_for_clean_up();
    let watch = Watch {
        session,
        estimate: &|settings| dataset.estimate(settings),
        bar: true,
        if_nothing_yet: None,
        piped: false,
    };
    let summaries = watch.over(|_| dataset.write(settings, folder))?;
    if !session.quiet {
        print_summaries(&summaries)?;
        note_empty_parts(&summaries, session);
        let walked = summaries
            .iter()
            .filter(|own| own.drawn_by == Some(SampleMethod::Walk));
        note_walk(&walked.map(|own| own.size).collect_vec(), session);
        say(format_args!("The dataset is in {}", folder.display()));
    }
    Ok(())
}

fn print_summaries(summaries: &[Summary]) -> Result<(), Error> {
    let row = |summary: &Summary| {
        let counts = chain!(
            [("n", summary.size.get() as u128)],
            summary.counts.columns()
        );
        let counts = counts.map(|(name, count)| (name.to_owned(), count));
        counts.chain(summary.part_columns()).collect_vec()
    };
    let Some(widest) = summaries.iter().map(row).max_by_key(Vec::len) else {
        return Ok(());
    };
    let columns = widest.iter().map(|(name, _)| (name.clone(), 0));
    let mut table = Table::new(stdout(), TableFormat::Table, columns);
    // An older release did not count the parts of its sizes.
    let cells = |summary| {
        let cells = row(summary)
            .into_iter()
            .map(|(_, count)| Cell::Count(count));
        cells
            .pad_using(widest.len(), |_| Cell::Word("-".into()))
            .collect()
    };
    table.rows(&summaries.iter().map(cells).collect_vec())?;
    Ok(table.finish()?)
}

fn note_empty_parts(summaries: &[Summary], session: &Session) {
    let parts = summaries.iter().flat_map(|summary| &summary.classes_in);
    for name in parts.map(|(name, _)| name).unique() {
        let empty = summaries
            .iter()
            .filter(|summary| summary.classes_in.contains(&(name.clone(), 0)));
        let sizes = empty.map(|summary| summary.size).collect_vec();
        if !sizes.is_empty() {
            let plural = if sizes.len() == 1 { "" } else { "s" };
            session.note(format_args!(
                "the part {name} is empty at size{plural} {}",
                sizes.iter().format(", ")
            ));
        }
    }
}
