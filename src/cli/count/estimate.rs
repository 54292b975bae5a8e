//! `count --estimate`: what a count would come to, in columns that no one can take for counts.

use crate::{Count, Error, Estimate};
use itertools::chain;

use super::{Arguments, Layout, totals_of};
use crate::cli::output::Output;
use crate::cli::session::Session;
use crate::cli::table::{Cell, Table};
use crate::cli::watch::Watch;

const COLUMNS: [&str; 4] = [
    "estimated_total",
    "total_error",
    "estimated_core_hours",
    "core_hours_error",
];
const QUICK_SAMPLE: usize = 26;
const REMARK: &str = "figures are estimates, not counts: give or take the error, each holds about 19 times in 20, \
                      and the hours are for the total on this CPU";

pub fn run(
    arguments: &Arguments,
    layout: &Layout,
    counts: &[Count],
    session: &Session,
) -> Result<(), Error> {
    if layout.has_chosen() && layout.wants_classes(false) {
        return Err(Error::Invalid(
            "--estimate is for the total alone: leave --fields out".into(),
        ));
    }
    let plans = totals_of(counts, &session.settings)?;
    plans.check_memory(&session.settings)?;
    let plans = plans.0;
    let format = layout.table_format().ok_or_else(|| {
        Error::Invalid("a b-file has exact counts, and --estimate has none: write csv".into())
    })?;
    let mut out = Output::open(arguments.table.output.as_deref(), session)?;
    if plans.iter().any(|plan| plan.size().get() > QUICK_SAMPLE) {
        session.note(format_args!(
            "past size {QUICK_SAMPLE} the sample can take minutes, and at 32 an hour of core time"
        ));
    }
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
    let columns = chain!([("n".into(), 2)], COLUMNS.map(|name| (name.into(), 0)));
    let mut table = Table::new(&mut out, format, columns);
    watch.over(|bar| {
        plans.iter().try_for_each(|plan| {
            let found = plan.project(&session.settings)?;
            let figures = [
                // A short count is run whole, and nothing of it should be rounded away.
                figure(found.total, if found.total_error == 0.0 { 16 } else { 4 }),
                figure(rounded_up(found.total_error), 2),
                figure(found.core_hours, 3),
                figure(found.core_hours_error, 2),
            ];
            let row = chain!([Cell::Count(plan.size().get() as u128)], figures).collect();
            bar.suspend(|| table.rows(&[row])).map_err(Error::from)
        })
    })?;
    table.finish()?;
    layout.finish(out, [REMARK.into()], session)
}

/// To two digits. A bound that was rounded down would be none.
fn rounded_up(error: f64) -> f64 {
    let unit = 10_f64.powf(error.max(f64::MIN_POSITIVE).log10().floor() - 1.0);
    (error / unit).ceil() * unit
}

/// With so many significant digits, and an exponent where it would otherwise be long.
fn figure(number: f64, digits: usize) -> Cell {
    let scientific = format!("{number:.*e}", digits - 1);
    Cell::Figure(match scientific.parse::<f64>() {
        Ok(rounded)
            if rounded == 0.0 || (1e-3..10_f64.powi(digits.max(4) as i32)).contains(&rounded) =>
        {
            rounded.to_string()
        }
        _ => scientific,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_never_rounded_down() {
        assert_eq!([0.0, 120.0, 4_942_202.8].map(rounded_up), [0.0, 120.0, 5e6]);
    }
}
