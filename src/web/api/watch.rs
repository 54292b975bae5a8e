//! The steps of a trace, a page at a time. The search is run again from its start for each, so the
//! server remembers nothing, and the page can go back as easily as forward.

use itertools::Itertools;
use serde_json::json;

use super::{Answer, Asked, LARGEST_PLAYED, Reply};
use crate::board::ChessSquare;
use crate::strategy::{Strategy, Trace};
use crate::write::step_json;

pub(super) const PAGE: u64 = 500;
pub(super) const MOST_SKIPPED: u64 = 10_000_000;

pub(super) fn steps(asked: &Asked) -> Answer {
    let parameters = &asked.parameters;
    let size = parameters.size(LARGEST_PLAYED)?;
    let strategy = parameters
        .get("strategy")
        .map_or(Ok(Strategy::default()), str::parse)?;
    let skip = parameters.number("skip", 0..=MOST_SKIPPED)?;
    let trace = Trace::new(size)
        .strategy(strategy)
        .all(parameters.flag("all")?);
    let trace = parameters
        .all("queen")
        .try_fold(trace.limit(skip + PAGE), Trace::queen)?;

    // A bit for each square of a row, from the left.
    let rows = ChessSquare::by_row(size).collect_vec();
    let masks = |is_shaded: &dyn Fn(ChessSquare) -> bool| {
        let mask = |row: &Vec<ChessSquare>| {
            row.iter()
                .rfold(0, |mask, &square| 2 * mask + u32::from(is_shaded(square)))
        };
        rows.iter().map(mask).collect_vec()
    };
    let mut steps = Vec::new();
    let tally = trace.for_each_step(&asked.settings, |step, stage| {
        let tally = &stage.tally;
        if tally.steps() > skip {
            let mut object = step_json(step, stage);
            object["words"] = step.beside_board().into();
            object["pseudocode_line"] = strategy.line_of(step).into();
            object["shaded"] = masks(&|square| stage.shades(square, Some(step))).into();
            object["tally"] = json!({
                "placements": tally.placements,
                "rejections": tally.rejections,
                "backtracks": tally.backtracks,
                "solutions": tally.solutions,
                "duplicates": tally.duplicates,
            });
            steps.push(object);
        }
        Ok(())
    })?;
    let start = trace.start();
    let end = json!({ "step": tally.steps(), "words": trace.outcome(&tally) });
    Ok(Reply::from(json!({
        "start": {
            "queens": start.queens.iter().map(ChessSquare::to_string).collect_vec(),
            "shaded": masks(&|square| start.attacks(square)),
        },
        "steps": steps,
        "end": tally.is_finished.then_some(end),
    })))
}
