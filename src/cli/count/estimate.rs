//! `count --estimate`: what a count would come to, in columns that no one can take for counts.

use itertools::{Itertools, chain, izip};

use super::{Arguments, Layout, totals_of};
use crate::cli::figures::{figure, with_error};
use crate::cli::output::Output;
use crate::cli::session::Session;
use crate::cli::table::{Cell, Table};
use crate::cli::watch::Watch;
use crate::{Approximation, Count, Error, Estimate, Projection, Size, Sizes};

const TOTALS: [&str; 2] = ["estimated_total", "total_error"];
const HOURS: [&str; 2] = ["estimated_core_hours", "core_hours_error"];
const REMARK: &str =
    "figures are estimates, not counts: give or take the error, each holds about 19 times in 20";

pub fn run(
    arguments: &Arguments,
    layout: &Layout,
    (sizes, counts): (Sizes, &[Count]),
    session: &Session,
) -> Result<(), Error> {
    if layout.has_chosen() && layout.wants_classes(false) {
        return Err(Error::Invalid(
            "--estimate is for the total alone: leave --fields out".into(),
        ));
    }
    let format = layout.table_format().ok_or_else(|| {
        Error::Invalid("a b-file has exact counts, and --estimate has none: write csv".into())
    })?;
    if arguments.time_units {
        totals_of(counts, &session.settings)?.check_memory(&session.settings)?;
    }
    let mut out = Output::open(arguments.table.output.as_deref(), session)?;
    let whole = Estimate {
        work: counts.len() as f64,
        ..Estimate::default()
    };
    let watch = Watch {
        session,
        estimate: &|_| Ok(whole),
        bar: true,
        if_nothing_yet: None,
        piped: out.is_pipe(),
    };
    let has_hours = layout.by.is_empty() && !layout.has_chosen() || arguments.time_units;
    let keys = layout.by.iter().map(ToString::to_string);
    let figures = chain!(TOTALS, HOURS.into_iter().filter(|_| has_hours)).map_into();
    let columns = chain!(keys, figures).map(|name| (name, 0));
    let mut table = Table::new(&mut out, format, chain!([("n".into(), 2)], columns));
    watch.over(|bar| {
        for (size, count) in izip!(sizes.iter(), counts) {
            let projection = has_hours.then(|| {
                let tell = |total| bar.suspend(|| note_total(size, total, session));
                match arguments.time_units {
                    true => count.project_by_units(&session.settings, tell),
                    false => count.project(&session.settings),
                }
            });
            let rows = match projection.transpose() {
                Ok(Some(found)) => vec![with_hours(found)],
                Ok(None) => without_hours(count, 0, session)?,
                // A count that is refused has a total all the same.
                Err(error) if error.kind().is_refusal() => {
                    without_hours(count, HOURS.len(), session)?
                }
                Err(error) => return Err(error),
            };
            let row = |cells| chain!([Cell::Count(size.get() as u128)], cells).collect();
            bar.suspend(|| table.rows(&rows.into_iter().map(row).collect_vec()))?;
        }
        Ok(())
    })?;
    table.finish()?;
    let more = match has_hours {
        true => ", and the hours are for the total on this CPU",
        false if layout.by.is_empty() => "",
        false => ", and rare values may have no row",
    };
    layout.finish(out, [format!("{REMARK}{more}")], session)
}

fn note_total(size: Size, found: Approximation, session: &Session) {
    let [total, error] = with_error(found.total, found.error);
    session.note(format_args!(
        "size {size} has about {total}, give or take {error}; timing its units can take minutes, and at 32 an hour of core time"
    ));
}

fn with_hours(found: Projection) -> Vec<Cell> {
    let hours = [
        figure(found.core_hours, 3),
        figure(found.core_hours_error, 2),
    ];
    chain!(with_error(found.total, found.total_error), hours).collect()
}

/// With so many empty cells at the end of each row.
fn without_hours(count: &Count, empty: usize, session: &Session) -> Result<Vec<Vec<Cell>>, Error> {
    let row = |(values, found): (Vec<_>, Approximation)| {
        let keys = values.into_iter().map(Cell::Value);
        chain!(
            keys,
            with_error(found.total, found.error),
            vec![Cell::Missing; empty]
        )
        .collect()
    };
    Ok(count
        .approximate(&session.settings)?
        .into_iter()
        .map(row)
        .collect())
}
