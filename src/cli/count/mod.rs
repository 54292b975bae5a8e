//! `queens count`

mod estimate;
mod job;
mod layout;
mod plot;
mod verify;

use std::io::Write;
use std::path::PathBuf;

use crate::{Count, Counts, Error, Estimate, Field, Group, Method, Settings, Sizes};
use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::{Itertools, chain, izip};

use super::Answer;
use super::long::Long;
use super::output::{Output, print, unless_closed};
use super::select::Select;
use super::session::{Session, say};
use super::table::{Table, TableFormat, TableOptions};
use super::watch::{Watch, in_words};
use crate::plan::{Modelled, Series};
use layout::Layout;
use plot::Plot;

/// Classes are worth a note if they take so many seconds, and so many times as long as the totals.
const SLOW: f64 = 2.0;
const MUCH_SLOWER: f64 = 3.0;

/// Count the solutions and their classes
#[derive(Args, Default)]
pub struct Arguments {
    /// One size or a range, like 8 or 4..12: up to 32, or 64 with a selection
    #[arg(allow_negative_numbers = true, value_parser = sizes, required_unless_present = "instance")]
    sizes: Option<Sizes>,
    /// Give a row to each value of this field; `queens fields` describes them
    #[arg(long, value_name = "FIELD", value_parser = one_field)]
    by: Option<Field>,
    /// The columns after n, between commas; total alone skips the work for the classes
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = column_names())]
    fields: Option<Vec<String>>,
    /// Count twice, by the join and by the tree search; a disagreement is status 1
    #[arg(long, conflicts_with = "state")]
    verify: bool,
    /// Do not count, but estimate the total and its core-hours from a sample of the work
    #[arg(long, conflicts_with_all = ["by", "verify", "explain", "state"])]
    estimate: bool,
    /// Also draw the counts beside n!, on a logarithmic scale, in this .svg or .png file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["by", "estimate", "shard"])]
    plot: Option<PathBuf>,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    pub select: Select,
    #[command(flatten)]
    pub long: Long,
}

fn sizes(text: &str) -> Result<Sizes, Error> {
    text.parse().map_err(|error: Error| match error.kind() {
        crate::ErrorKind::Size => Error::Invalid(format!(
            "{error}; without a selection, counting stops at 32"
        )),
        _ => error,
    })
}

fn one_field(text: &str) -> Result<Field, Error> {
    if text.contains(',') {
        return Err(Error::Invalid(
            "--by takes one field: fix the others with --where".into(),
        ));
    }
    text.parse()
}

pub fn column_names() -> PossibleValuesParser {
    PossibleValuesParser::new(["n"].into_iter().chain(all_counts()))
}

fn all_counts() -> Vec<&'static str> {
    let columns = Counts::default().columns().into_iter();
    columns.map(|(name, _)| name).collect()
}

fn totals_of(counts: &[Count], settings: &Settings) -> Result<Series, Error> {
    let totals = counts.iter().map(|count| count.clone().classes(false));
    Series::new(&totals.collect_vec(), &Modelled(settings))
}

impl Arguments {
    pub fn run(&self, session: &Session) -> Result<Answer, Error> {
        let (selection, sizes) = self.select.read(self.sizes, self.by.as_slice(), session)?;
        let (settings, format) = (&session.settings, self.format()?);
        let count = |size| {
            Ok(Count::new(size)
                .select(&selection)?
                .by(self.by())
                .classes(self.wants_classes())
                .method(if self.verify {
                    Method::Tree
                } else {
                    Method::Fastest
                }))
        };
        let counts = sizes.iter().map(count).collect::<Result<Vec<_>, Error>>()?;
        if self.estimate {
            return estimate::run(self, &counts, session).map(|()| Answer::Yes);
        }
        if self.long.state.is_some() {
            return self
                .run_job(&selection, sizes, &counts, session)
                .map(|()| Answer::Yes);
        }

        let plans = Series::new(&counts, &Modelled(settings))?;
        let check = self
            .verify
            .then(|| verify::by_join(&counts, settings))
            .transpose()?;
        if self.select.explain {
            let text = match &check {
                Some(check) => {
                    format!("By the join:\n{check}\nBy the tree search, as it was asked:\n{plans}")
                }
                None => plans.to_string(),
            };
            return print(text).map(|()| Answer::Yes);
        }
        chain!([&plans], &check).try_for_each(|series| series.check_memory(settings))?;

        let mut layout = Layout::new(self, sizes, format);
        let columns = layout.columns(layout.foreseen_total(&plans, settings)?);
        let mut out = Output::open(self.table.output.as_deref(), session)?;
        let mut plot = Plot::open(self, session)?;
        let piped = out.is_pipe() && plot.is_none();
        let first_pass = check
            .as_ref()
            .map(|check| verify::first_pass(check, &plans, session, piped));
        let (joined, walking) = first_pass.transpose()?.unzip();
        let watch = Watch {
            session,
            estimate: &|settings| {
                walking.map_or_else(|| self.foresee(&counts, &plans, settings, session), Ok)
            },
            bar: true,
            if_nothing_yet: None,
            piped,
        };
        let mut table = Table::new(&mut out, format, columns);
        let disagreement = watch.over(|bar| {
            for (place, size, count) in izip!(0_usize.., sizes.iter(), &counts) {
                let joined = joined
                    .as_ref()
                    .map(|joined: &Vec<Vec<Group>>| &joined[place][..]);
                let groups = plans.0[place].run(settings)?;
                let found = joined
                    .and_then(|joined| check.as_ref()?.0[place].disagreement(joined, &groups));
                if found.is_some() {
                    return Ok(found);
                }
                let written = bar.suspend(|| table.rows(&layout.rows(size, joined, &groups)));
                match &mut plot {
                    None => written?,
                    // The picture is still wanted if the table's reader has gone.
                    Some(plot) => unless_closed(written)
                        .and_then(|()| plot.add(size, count, &groups[0].1, settings))?,
                }
            }
            Ok::<_, Error>(None)
        })?;
        if let Some(disagreement) = disagreement {
            say(format_args!("error: {disagreement}"));
            return Ok(Answer::No);
        }
        plot.map_or(Ok(()), |plot| plot.finish(&self.select, session))?;
        table.finish()?;
        let remarks = self
            .overlap()
            .into_iter()
            .chain(self.verify.then(|| verify::AGREED.into()));
        finish(out, format, remarks, session).map(|()| Answer::Yes)
    }

    fn format(&self) -> Result<TableFormat, Error> {
        let path = self.table.output.as_deref();
        self.table
            .format()
            .map_err(|error| match path.and_then(plot::format_of) {
                Some(_) => Error::Invalid(format!(
                    "{}, or give --plot for a picture",
                    super::hinted(&error)
                )),
                None => error,
            })
    }

    /// The run's estimate. On the way, it points out classes that take most of a long time.
    fn foresee(
        &self,
        counts: &[Count],
        plans: &Series,
        settings: &Settings,
        session: &Session,
    ) -> Result<Estimate, Error> {
        let whole = plans.estimate(settings)?;
        if self.wants_classes() && whole.seconds > SLOW {
            let totals = totals_of(counts, settings)?.estimate(settings)?;
            if whole.seconds > MUCH_SLOWER * totals.seconds {
                session.note(format_args!(
                    "the classes take about {}, since only some members of a class match; \
                     --fields total leaves them out, and takes about {}",
                    in_words(whole.seconds),
                    in_words(totals.seconds)
                ));
            }
        }
        Ok(whole)
    }

    /// Counting by `n` would only repeat the first column.
    fn by(&self) -> Option<Field> {
        self.by.filter(|field| *field != Field::N)
    }

    /// The names of the counts that are asked for.
    fn counts(&self) -> Vec<&'static str> {
        let Some(fields) = &self.fields else {
            return all_counts();
        };
        let known = |field: &String| {
            all_counts()
                .into_iter()
                .find(|name| name.eq_ignore_ascii_case(field))
        };
        fields.iter().filter_map(known).unique().collect()
    }

    fn wants_classes(&self) -> bool {
        self.counts().iter().any(|&name| name != "total")
    }

    fn overlap(&self) -> Option<String> {
        let field = self
            .by()
            .filter(|field| !field.is_shared_by_class() && self.wants_classes())?;
        Some(format!(
            "class counts overlap: the members of a class differ in {field}, so it can count in several rows"
        ))
    }
}

/// Remarks go under a table for people. Beside one for programs they are notes.
fn finish(
    mut out: Output,
    format: TableFormat,
    remarks: impl IntoIterator<Item = String>,
    session: &Session,
) -> Result<(), Error> {
    for remark in remarks {
        match format {
            TableFormat::Table => writeln!(out, "\nThe {remark}.")?,
            _ => session.note(format_args!("the {remark}")),
        }
    }
    out.finish()
}
