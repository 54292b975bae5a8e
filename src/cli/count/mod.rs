//! `queens count`

mod cross_table;
mod estimate;
mod job;
mod layout;
mod plot;
mod verify;

use std::path::PathBuf;

use crate::{Count, Error, Estimate, Field, Group, Method, Property, Settings, Sizes};
use clap::Args;
use itertools::{Itertools, chain, izip};

use super::Answer;
use super::long::Long;
use super::output::{Output, print, unless_closed};
use super::select::Select;
use super::session::{Session, say};
use super::table::TableOptions;
use super::watch::{Watch, in_words};
use crate::plan::{Modelled, Series};
pub use layout::{Format, column_names};
use layout::{Layout, Printer};
use plot::Plot;

/// Classes are worth a note if they take so many seconds, and so many times as long as the totals.
const SLOW: f64 = 2.0;
const MUCH_SLOWER: f64 = 3.0;

/// Count the solutions and their classes
#[derive(Args)]
pub struct Arguments {
    /// One size or a range, like 8 or 4..12: up to 32, or 64 with a selection or --estimate
    #[arg(allow_negative_numbers = true, value_parser = sizes, required_unless_present = "instance")]
    sizes: Option<Sizes>,
    /// Give a row to each value of a field or an expression, or to each combination of several between commas;
    /// `queens fields` describes them
    #[arg(long, value_name = "KEYS", allow_hyphen_values = true)]
    by: Vec<String>,
    /// The columns after n, between commas; total alone skips the work for the classes
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = column_names())]
    fields: Option<Vec<String>>,
    /// Count twice, by the join and by the tree search; a disagreement is status 1
    #[arg(long, conflicts_with = "state")]
    verify: bool,
    /// Do not count, but estimate the total and its core-hours from random boards, in seconds and up to size 64
    #[arg(long, conflicts_with_all = ["verify", "explain", "state"])]
    estimate: bool,
    /// For closer core-hours past size 21, time units of the count itself, which takes minutes
    #[arg(long, requires = "estimate", conflicts_with = "by")]
    time_units: bool,
    /// Also draw the counts in this .svg or .png file: by size beside n!, by one key as a histogram, or by two as a heat map
    #[arg(long, value_name = "FILE", conflicts_with_all = ["estimate", "shard"])]
    plot: Option<PathBuf>,
    #[command(flatten)]
    table: TableOptions<Format>,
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

fn totals_of(counts: &[Count], settings: &Settings) -> Result<Series, Error> {
    let totals = counts.iter().map(|count| count.clone().classes(false));
    Series::new(&totals.collect_vec(), &Modelled(settings))
}

impl Arguments {
    pub fn run(&self, session: &Session) -> Result<Answer, Error> {
        let (layout, settings) = (self.layout()?, &session.settings);
        let (selection, sizes) = self.select.read(self.sizes, &layout.by, session)?;
        let classes = layout.wants_classes(self.long.state.is_some());
        let count = |size| {
            let method = if self.verify {
                Method::Tree
            } else {
                Method::Fastest
            };
            let count = Count::new(size)
                .select(&selection)?
                .classes(classes)
                .method(method);
            Ok(layout.by.iter().cloned().fold(count, Count::by))
        };
        let counts = sizes.iter().map(count).collect::<Result<Vec<_>, Error>>()?;
        if self.estimate {
            return estimate::run(self, &layout, (sizes, &counts), session).map(|()| Answer::Yes);
        }
        if self.long.state.is_some() {
            return self
                .run_job(&layout, (&selection, sizes), &counts, session)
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

        let largest = layout.foreseen_total(&plans, settings)?;
        let mut out = Output::open(self.table.output.as_deref(), session)?;
        let mut plot = Plot::open(self, &layout, sizes, session)?;
        let piped = out.is_pipe() && plot.is_none();
        let first_pass = check
            .as_ref()
            .map(|check| verify::first_pass(check, &plans, session, piped));
        let (joined, walking) = first_pass.transpose()?.unzip();
        let watch = Watch {
            session,
            estimate: &|settings| match walking {
                Some(estimate) => Ok(estimate),
                None => foresee(classes.then_some(&counts), &plans, settings, session),
            },
            bar: true,
            if_nothing_yet: None,
            piped,
        };
        let mut printer = Printer::new(&layout, sizes, largest, &mut out);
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
                let written = bar.suspend(|| printer.print(&[(size, &groups)]));
                match &mut plot {
                    None => written?,
                    // The picture is still wanted if the table's reader has gone.
                    Some(plot) => unless_closed(written)
                        .and_then(|()| plot.add(size, count, &groups, settings))?,
                }
            }
            Ok::<_, Error>(None)
        })?;
        if let Some(disagreement) = disagreement {
            say(format_args!("error: {disagreement}"));
            return Ok(Answer::No);
        }
        plot.map_or(Ok(()), |plot| plot.finish(&self.select, session))?;
        printer.finish()?;
        let unshared = plans
            .0
            .last()
            .into_iter()
            .flat_map(|plan| plan.unshared_keys());
        let remarks = chain!(
            layout.overlap(unshared),
            self.verify.then(|| verify::AGREED.into())
        );
        layout.finish(out, remarks, session).map(|()| Answer::Yes)
    }

    fn layout(&self) -> Result<Layout, Error> {
        let path = self.table.output.as_deref();
        let format = self
            .table
            .format()
            .map_err(|error| match path.and_then(plot::format_of) {
                Some(_) => Error::Invalid(format!(
                    "{}, or give --plot for a picture",
                    super::hinted(&error)
                )),
                None => error,
            })?;
        // Counting by `n` would only repeat the first column.
        let by = self.select.properties(&self.by)?.into_iter().unique();
        let by = by.filter(|key| *key != Property::from(Field::N));
        Layout::new(by.collect(), self.fields.as_deref(), format, self.verify)
    }
}

/// The run's estimate. Given the counts, it points out classes that take most of a long time.
fn foresee(
    with_classes: Option<&Vec<Count>>,
    plans: &Series,
    settings: &Settings,
    session: &Session,
) -> Result<Estimate, Error> {
    let whole = plans.estimate(settings)?;
    if let Some(counts) = with_classes.filter(|_| whole.seconds > SLOW) {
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
