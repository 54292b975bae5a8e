//! `count --state`, and the table of a merge.

use std::path::Path;

use itertools::{Itertools, izip};

use super::plot::Plot;
use super::{Arguments, Format, Layout, Printer};
use crate::cli::output::Output;
use crate::cli::session::Session;
use crate::cli::table::TableOptions;
use crate::{Count, Error, Group, Job, Merged, OutputFile, Selection, Size, Sizes};

impl Arguments {
    /// With the options that its merge needs.
    pub fn job(&self, session: &Session) -> Result<(Job, Vec<String>), Error> {
        if self.verify || self.estimate || self.plot.is_some() {
            return Err(Error::Invalid(
                "a job has no --verify, --estimate or --plot: leave that out".into(),
            ));
        }
        let layout = self.layout()?;
        let (selection, sizes) = self.select.read(self.sizes, &layout.by, session)?;
        self.check_outputs(&layout, sizes, session)?;
        let fields = self
            .fields
            .iter()
            .map(|fields| format!("--fields={}", fields.join(",")));
        let options = fields.chain(self.table.as_words()).collect();
        Ok((job_of(&layout, &selection, sizes, session)?, options))
    }

    /// A bad path must show at once, but a run that is killed must leave no temporary file.
    fn check_outputs(&self, layout: &Layout, sizes: Sizes, session: &Session) -> Result<(), Error> {
        // Opening a named pipe would end its reader.
        let is_file = |path: &&Path| {
            *path != Path::new("-") && (path.is_dir() || !OutputFile::is_direct(path))
        };
        let path = self.table.output.as_deref().filter(is_file);
        path.map(OutputFile::create).transpose()?;
        Plot::open(self, layout, sizes, session).map(drop)
    }

    pub(super) fn run_job(
        &self,
        layout: &Layout,
        (selection, sizes): (&Selection, Sizes),
        counts: &[Count],
        session: &Session,
    ) -> Result<(), Error> {
        let job = job_of(layout, selection, sizes, session)?;
        if self.long.shard.is_none() {
            self.check_outputs(layout, sizes, session)?;
        }
        let Some(Merged::Counts { sizes: rows, .. }) = self.long.run(&job, session)? else {
            return Ok(());
        };
        if let Some(mut plot) = Plot::open(self, layout, sizes, session)? {
            for ((size, groups), count) in izip!(&rows, counts) {
                plot.add(*size, count, groups, &session.settings)?;
            }
            plot.finish(&self.select, session)?;
        }
        print(layout, &rows, &self.table, session)
    }

    pub fn print_merged(
        merged: Merged,
        fields: Option<Vec<String>>,
        table: TableOptions<Format>,
        session: &Session,
    ) -> Result<(), Error> {
        let Merged::Counts {
            by, classes, sizes, ..
        } = merged
        else {
            return Ok(());
        };
        let fields = fields.or((!classes).then(|| vec!["total".into()]));
        let layout = Layout::new(by, fields.as_deref(), table.format()?, false)?;
        if layout.wants_classes(false) && !classes {
            return Err(Error::Invalid(
                "this run counted only totals: leave --fields out".into(),
            ));
        }
        print(&layout, &sizes, &table, session)
    }
}

fn job_of(
    layout: &Layout,
    selection: &Selection,
    sizes: Sizes,
    session: &Session,
) -> Result<Job, Error> {
    Job::count(
        sizes,
        selection,
        layout.by.clone(),
        layout.wants_classes(true),
        &session.settings,
    )
}

fn print(
    layout: &Layout,
    rows: &[(Size, Vec<Group>)],
    table: &TableOptions<Format>,
    session: &Session,
) -> Result<(), Error> {
    let (first, last) = (rows[0].0, rows[rows.len() - 1].0);
    let mut out = Output::open(table.output.as_deref(), session)?;
    let mut printer = Printer::new(layout, Sizes::new(first, last)?, 0.0, &mut out);
    printer.print(
        &rows
            .iter()
            .map(|(size, groups)| (*size, &groups[..]))
            .collect_vec(),
    )?;
    printer.finish()?;
    let unshared = layout
        .by
        .iter()
        .filter(|key| !key.at(last).is_ok_and(|key| key.is_shared_by_class()));
    layout.finish(out, layout.overlap(unshared), session)
}
