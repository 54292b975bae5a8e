//! The counts of a selection: in all, by keys, by square and by size.

use itertools::{Itertools, izip};
use serde_json::{Value as Json, json};

use super::{Answer, Asked, Reply, Setback};
use crate::board::{Size, Sizes};
use crate::error::{Error, quoted};
use crate::expr::{Property, Selection};
use crate::field::Value;
use crate::plan::{Count, Group, Heatmap, Method, Plan};
use crate::runtime::MIB;

/// The bars of a histogram.
pub(super) const MOST_GROUPS: usize = 500;
const MOST_GROUP_BYTES: f64 = 128.0 * MIB;
/// A larger scan would seldom end within a request's time, and until then would hold most of the budget.
const LARGEST_SCANNED: usize = 20;

impl Asked {
    /// With its modelled seconds.
    fn plan(&self, count: &Count) -> Result<(Plan, f64), Error> {
        let mut plan = count.plan(&self.settings)?;
        if plan.has_scan() && plan.size().get() > LARGEST_SCANNED {
            plan = count.clone().method(Method::Tree).plan(&self.settings)?;
        }
        let seconds = plan.sure_seconds(&self.settings)?;
        Ok((plan, seconds))
    }

    fn run(&self, (plan, seconds): &(Plan, f64)) -> Result<Vec<Group>, Setback> {
        self.check_hope(*seconds)?;
        let _room = self.budget.reserve(plan.needs())?;
        Ok(plan.run(&self.settings)?)
    }
}

pub(super) fn count(asked: &Asked) -> Answer {
    let (size, selection, _room) = asked.selection()?;
    let total_only = asked.parameters.flag("total_only")?;
    let count = Count::new(size).select(&selection)?.classes(!total_only);
    let counts = asked.run(&asked.plan(&count)?)?[0].1;
    Ok(Reply::from(match total_only {
        true => json!({ "total": counts.total }),
        false => json!({ "total": counts.total, "fundamental": counts.fundamental }),
    }))
}

pub(super) fn groups(asked: &Asked) -> Answer {
    let (size, selection, _room) = asked.selection()?;
    let by = asked.parameters.required("by")?;
    let keys = selection.properties(by)?.into_iter().unique().collect_vec();
    let _keys = asked.budget.unroll(
        keys.iter()
            .map(|key| key.unrolled_bytes(size))
            .fold(0, usize::saturating_add),
    )?;
    let count = Count::new(size).select(&selection)?.classes(false);
    let planned = asked.plan(&keys.iter().cloned().fold(count, Count::by))?;
    let too_many = |has: String| {
        let cause = format!(
            "{} {has} values, and a histogram has up to {MOST_GROUPS}",
            quoted(by)
        );
        Error::Refused(format!(
            "{cause}: count by something coarser, or use the command"
        ))
    };
    let most = planned.0.most_for_groups();
    if most.shared > MOST_GROUP_BYTES {
        return Err(too_many("can have very many".into()).into());
    }
    let _groups = asked.budget.reserve(most)?;
    let groups = asked.run(&planned)?;
    if groups.len() > MOST_GROUPS {
        return Err(too_many(format!("has {}", groups.len())).into());
    }
    let group = |(values, counts): &Group| {
        json!({
            "values": values.iter().map(Value::to_string).collect_vec(),
            "total": counts.total,
            "where": izip!(&keys, values).map(|(key, value)| condition(key, value)).join(" and "),
        })
    };
    let groups = groups
        .iter()
        .filter(|(values, _)| values.len() == keys.len());
    Ok(Reply::from(json!({
        "keys": keys.iter().map(Property::to_string).collect_vec(),
        "groups": groups.map(group).collect_vec(),
    })))
}

/// The expression that selects the solutions with that value.
fn condition(key: &Property, value: &Value) -> String {
    let key = match key.to_string() {
        name if name.chars().all(|c| c.is_alphanumeric() || c == '_') => name,
        expression => format!("({expression})"),
    };
    match value {
        Value::Boolean(true) => key,
        Value::Boolean(false) => format!("not {key}"),
        Value::Board(board) => format!("{key} = '{board}'"),
        value => format!("{key} = {value}"),
    }
}

pub(super) fn heatmap(asked: &Asked) -> Answer {
    let (size, selection, _room) = asked.selection()?;
    let heatmap = Heatmap::new(size)
        .select(&selection)?
        .may_join(size.get() <= LARGEST_SCANNED);
    let (needs, seconds) = heatmap.demands(&asked.settings)?;
    asked.check_hope(seconds)?;
    let _lists = asked.budget.reserve(needs)?;
    Ok(json!({ "counts": heatmap.run(&asked.settings)? }).into())
}

/// From 1 up, with the reason for each size that is left out. At the time limit it gives what it has.
pub(super) fn sizes(asked: &Asked) -> Answer {
    let (largest, selection, _room) = asked.selection()?;
    let all = Sizes::new(Size::new(1)?, largest)?;
    let fitting = selection.fitting(all, &[]).unwrap_or(largest.into());
    let lacking = Selection::why_left_out(all, fitting);
    let mut left_out = Vec::from_iter(lacking.map(|words| json!({ "error": words })));
    let (mut sizes, mut faults, mut stopped_at) = (Vec::new(), Vec::new(), None);
    for size in fitting.iter() {
        let counts = || match asked.plan(&Count::new(size).select(&selection)?)? {
            // The smaller sizes have had some of the time, and should not wait for this one.
            (_, seconds) if seconds > asked.time_limit.as_secs_f64() => {
                Err(Setback::Hopeless(seconds))
            }
            planned => Ok(asked.run(&planned)?[0].1),
        };
        match counts() {
            Ok(counts) => sizes.push(json!({ "n": size.get(), "total": counts.total, "fundamental": counts.fundamental })),
            Err(Setback::Error(error)) if error.kind().is_bad_input() || error.kind().is_refusal() => faults.push((size, error)),
            Err(Setback::Error(Error::Cancelled) | Setback::Hopeless(_)) => {
                stopped_at = Some(size);
                break;
            }
            Err(setback) => return Err(setback),
        }
    }
    if sizes.is_empty() && stopped_at.is_none() {
        return Err(faults.pop().expect("a range is never empty").1.into());
    }
    if let Some((last, error)) = faults.last() {
        let which = match faults.len() {
            1 => format!("size {last} is left out"),
            _ => format!(
                "sizes {} are left out; at {last}",
                faults.iter().map(|(size, _)| size).join(", ")
            ),
        };
        left_out.push(json!({ "error": format!("{which}: {}", error.message()) }));
    }
    left_out.extend(stopped_at.map(|first| too_slow(first, largest, asked)));
    let stopped_at = stopped_at.map(Size::get);
    Ok(json!({ "sizes": sizes, "stopped_at": stopped_at, "left_out": left_out }).into())
}

fn too_slow(first: Size, last: Size, asked: &Asked) -> Json {
    let (which, sizes) = match first == last {
        true => (format!("size {first} is left out: it"), first.to_string()),
        false => (
            format!("sizes {first} to {last} are left out: they"),
            format!("{first}..{last}"),
        ),
    };
    json!({
        "error": format!("{which} would take too long here"),
        "command": asked.parameters.command_at("count", &sizes),
    })
}
