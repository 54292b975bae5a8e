//! `count --state`, and the table of a merge.

use std::path::Path;

use crate::{Count, Error, Group, Job, Merged, OutputFile, Selection, Size, Sizes};
use itertools::{Itertools, izip};

use super::layout::Layout;
use super::plot::Plot;
use super::{Arguments, finish};
use crate::cli::output::Output;
use crate::cli::session::Session;
use crate::cli::table::{Table, TableOptions};

impl Arguments {
    /// With the options that its merge needs.
    pub fn job(&self, session: &Session) -> Result<(Job, Vec<String>), Error> {
        if self.verify || self.estimate || self.plot.is_some() {
            return Err(Error::Invalid(
                "a job has no --verify, --estimate or --plot: leave that out".into(),
            ));
        }
        let (selection, sizes) = self.select.read(self.sizes, self.by.as_slice(), session)?;
        self.check_outputs(session)?;
        let fields = self
            .fields
            .iter()
            .map(|fields| format!("--fields={}", fields.join(",")));
        let options = fields.chain(self.table.as_words()).collect();
        Ok((self.job_of(&selection, sizes, session)?, options))
    }

    /// A bad path must show at once, but a run that is killed must leave no temporary file.
    fn check_outputs(&self, session: &Session) -> Result<(), Error> {
        self.format()?;
        // Opening a named pipe would end its reader.
        let is_file = |path: &&Path| {
            *path != Path::new("-") && (path.is_dir() || !OutputFile::is_direct(path))
        };
        let path = self.table.output.as_deref().filter(is_file);
        path.map(OutputFile::create).transpose()?;
        Plot::open(self, session).map(drop)
    }

    fn job_of(&self, selection: &Selection, sizes: Sizes, session: &Session) -> Result<Job, Error> {
        Job::count(
            sizes,
            selection,
            self.by(),
            self.wants_classes(),
            &session.settings,
        )
    }

    pub(super) fn run_job(
        &self,
        selection: &Selection,
        sizes: Sizes,
        counts: &[Count],
        session: &Session,
    ) -> Result<(), Error> {
        let job = self.job_of(selection, sizes, session)?;
        if self.long.shard.is_none() {
            self.check_outputs(session)?;
        }
        let Some(Merged::Counts { sizes: rows, .. }) = self.long.run(&job, session)? else {
            return Ok(());
        };
        if let Some(mut plot) = Plot::open(self, session)? {
            for ((size, groups), count) in izip!(&rows, counts) {
                plot.add(*size, count, &groups[0].1, &session.settings)?;
            }
            plot.finish(&self.select, session)?;
        }
        self.print(&rows, session)
    }

    pub fn print_merged(
        merged: Merged,
        fields: Option<Vec<String>>,
        table: TableOptions,
        session: &Session,
    ) -> Result<(), Error> {
        let Merged::Counts {
            by, classes, sizes, ..
        } = merged
        else {
            return Ok(());
        };
        let arguments = Self {
            by,
            fields: fields.or((!classes).then(|| vec!["total".into()])),
            table,
            ..Self::default()
        };
        if arguments.wants_classes() && !classes {
            return Err(Error::Invalid(
                "this run counted only totals: leave --fields out".into(),
            ));
        }
        arguments.print(&sizes, session)
    }

    fn print(&self, rows: &[(Size, Vec<Group>)], session: &Session) -> Result<(), Error> {
        let (sizes, format) = (
            Sizes::new(rows[0].0, rows[rows.len() - 1].0)?,
            self.format()?,
        );
        let mut layout = Layout::new(self, sizes, format);
        let mut out = Output::open(self.table.output.as_deref(), session)?;
        let mut table = Table::new(&mut out, format, layout.columns(0.0));
        let cells = rows
            .iter()
            .flat_map(|(size, groups)| layout.rows(*size, None, groups));
        table.rows(&cells.collect_vec())?;
        table.finish()?;
        finish(out, format, self.overlap(), session)
    }
}
