//! Counts, boards and downloads for a selection.

use axum::body::Bytes;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use itertools::Itertools;
use serde_json::json;
use tokio::sync::OwnedSemaphorePermit;

use super::{Answer, Asked, LARGEST_EXPLORED, json_response};
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::expr::Selection;
use crate::plan::{Count, Counts, Heatmap, Method, Search};
use crate::web::Failure;
use crate::web::failure::Setback;
use crate::write::{Format, Listing};

pub(super) const PAGE: u64 = 24;
const MOST_PAGES: u64 = 1_000_000;
/// A larger scan would seldom end within a request's time, and until then would hold most of the budget.
const LARGEST_SCANNED: usize = 20;

impl Asked {
    /// The plan says how much of the budget its run takes.
    fn count(&self, count: &Count) -> Result<Counts, Setback> {
        let mut plan = count.plan(&self.settings)?;
        if plan.has_scan() && plan.size().get() > LARGEST_SCANNED {
            plan = count.clone().method(Method::Tree).plan(&self.settings)?;
        }
        let _room = self.budget.reserve(plan.needs())?;
        Ok(plan.run(&self.settings)?[0].1)
    }

    /// With room in the budget for its unrolled expressions, until that is dropped.
    fn selection(&self) -> Result<(Size, Selection, OwnedSemaphorePermit), Setback> {
        let size = self.parameters.size(LARGEST_EXPLORED)?;
        let selection = self.parameters.selection()?;
        let room = self.budget.unroll(selection.unrolled_bytes(size))?;
        Ok((size, selection, room))
    }

    fn search(&self) -> Result<(Search, OwnedSemaphorePermit), Setback> {
        let (size, selection, room) = self.selection()?;
        let search = Search::new(size).select(&selection)?;
        Ok((
            search.fundamental(self.parameters.flag("fundamental")?),
            room,
        ))
    }
}

/// While someone types, a mistake is the answer, and no failure of the request.
pub(super) fn selection(asked: &Asked) -> Answer {
    asked.parameters.size(LARGEST_EXPLORED)?;
    Ok(json_response(&match asked.search() {
        Ok(_) => json!({ "mistake": null, "command": asked.parameters.command("list") }),
        Err(Setback::Error(error)) => {
            json!({ "mistake": Failure::from(error).body, "command": null })
        }
        Err(busy) => return Err(busy),
    }))
}

pub(super) fn count(asked: &Asked) -> Answer {
    let (size, selection, _room) = asked.selection()?;
    let count = Count::new(size).select(&selection)?;
    let total_only = asked.parameters.flag("total_only")?;
    let counts = asked.count(&count.classes(!total_only))?;
    Ok(json_response(&match total_only {
        true => json!({ "total": counts.total }),
        false => json!({ "total": counts.total, "fundamental": counts.fundamental }),
    }))
}

pub(super) fn heatmap(asked: &Asked) -> Answer {
    let (size, selection, _room) = asked.selection()?;
    let heatmap = Heatmap::new(size)
        .select(&selection)?
        .may_join(size.get() <= LARGEST_SCANNED);
    let _lists = asked.budget.reserve(heatmap.needs(&asked.settings)?)?;
    let counts = heatmap.run(&asked.settings)?;
    Ok(json_response(&json!({ "counts": counts })))
}

pub(super) fn boards(asked: &Asked) -> Answer {
    let mut to_skip = PAGE * (asked.parameters.number("page", 1..=MOST_PAGES)? - 1);
    let mut found = Vec::new();
    let (search, _unrolled) = asked.search()?;
    // One more than a page shows whether there is a next.
    let search = search.limit(to_skip + PAGE + 1);
    let _room = asked.budget.reserve(search.needs())?;
    search.for_each_batch(&asked.settings, |batch| {
        let skipped = to_skip.min(batch.len() as u64);
        to_skip -= skipped;
        found.extend_from_slice(&batch[skipped as usize..]);
        Ok::<(), Error>(())
    })?;
    let board = |solution: &Solution| json!({ "solution": solution.columns(), "orbit_size": solution.orbit_size() });
    let boards = found.iter().take(PAGE as usize).map(board).collect_vec();
    Ok(json_response(
        &json!({ "has_more": found.len() > boards.len(), "boards": boards }),
    ))
}

/// From 1 up, but for the sizes at which the expressions make no sense. At the time limit it gives what it has.
pub(super) fn sizes(asked: &Asked) -> Answer {
    let (largest, selection, _room) = asked.selection()?;
    let (mut sizes, mut stopped_at) = (Vec::new(), None);
    for n in 1..=largest.get() {
        let count = match Count::new(Size::new(n)?).select(&selection) {
            Ok(count) => count,
            Err(error) if n == largest.get() && sizes.is_empty() => return Err(error.into()),
            Err(_) => continue,
        };
        match asked.count(&count) {
            Ok(counts) => sizes
                .push(json!({ "n": n, "total": counts.total, "fundamental": counts.fundamental })),
            Err(Setback::Error(error))
                if matches!(error, Error::Cancelled) || error.kind().is_refusal() =>
            {
                stopped_at = Some(n);
                break;
            }
            Err(setback) => return Err(setback),
        }
    }
    Ok(json_response(
        &json!({ "sizes": sizes, "stopped_at": stopped_at }),
    ))
}

/// A download is made whole before it is sent, so that no file is ever cut short in silence.
pub(super) fn download(asked: &Asked) -> Answer {
    let (format, extension, kind) = match asked.parameters.get("format") {
        None | Some("csv") => (Format::Csv, "csv", "text/csv"),
        Some("grid") => (Format::Grid, "txt", "text/plain"),
        Some(_) => return Err(Error::Invalid("unknown format: use csv or grid".into()).into()),
    };
    let (search, _unrolled) = asked.search()?;
    let (mut file, _room) = (
        asked.budget.download()?,
        asked.budget.reserve(search.needs())?,
    );
    let name = format!(
        "attachment; filename=\"queens-{}.{extension}\"",
        search.size
    );
    Listing::new(search, format).write(&asked.settings, &mut file)?;
    Ok((
        [(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, &name)],
        Bytes::from_owner(file),
    )
        .into_response())
}
