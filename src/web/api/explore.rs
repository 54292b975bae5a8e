//! Counts, boards and downloads for a selection.

use std::io::{self, Write};

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use itertools::Itertools;
use serde_json::json;

use super::{Answer, Asked, LARGEST_EXPLORED, json_response};
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::format::{Format, Listing};
use crate::plan::{Count, Search};
use crate::web::Failure;

pub(super) const PAGE: u64 = 24;
const MOST_PAGES: u64 = 1_000_000;
pub(super) const MOST_BYTES: usize = 32 << 20;

impl Asked {
    fn count(&self) -> Result<Count, Error> {
        Count::new(self.parameters.size(LARGEST_EXPLORED)?).select(&self.parameters.selection()?)
    }

    fn search(&self) -> Result<Search, Error> {
        let search = Search::new(self.parameters.size(LARGEST_EXPLORED)?);
        let search = search.select(&self.parameters.selection()?)?;
        Ok(search.fundamental(self.parameters.flag("fundamental")?))
    }
}

/// While someone types, a mistake is the answer, and no failure of the request.
pub(super) fn selection(asked: &Asked) -> Answer {
    asked.parameters.size(LARGEST_EXPLORED)?;
    Ok(json_response(&match asked.search() {
        Ok(_) => json!({ "mistake": null, "command": asked.parameters.command("list") }),
        Err(error) => json!({ "mistake": Failure::from(error).body, "command": null }),
    }))
}

pub(super) fn count(asked: &Asked) -> Answer {
    let count = asked.count()?;
    Ok(json_response(&if asked.parameters.flag("total_only")? {
        json!({ "total": count.total(&asked.settings)? })
    } else {
        let counts = count.with_classes(&asked.settings)?;
        json!({ "total": counts.total, "fundamental": counts.fundamental })
    }))
}

pub(super) fn heatmap(asked: &Asked) -> Answer {
    let counts = asked.count()?.heatmap(&asked.settings)?;
    Ok(json_response(&json!({ "counts": counts })))
}

pub(super) fn boards(asked: &Asked) -> Answer {
    let mut to_skip = PAGE * (asked.parameters.number("page", 1..=MOST_PAGES)? - 1);
    let mut found = Vec::new();
    // One more than a page shows whether there is a next.
    let search = asked.search()?.limit(to_skip + PAGE + 1);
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
    let (largest, selection) = (
        asked.parameters.size(LARGEST_EXPLORED)?,
        asked.parameters.expressions()?,
    );
    let (mut sizes, mut stopped_at) = (Vec::new(), None);
    for n in 1..=largest.get() {
        let count = match Count::new(Size::new(n)?).select(&selection) {
            Ok(count) => count,
            Err(error) if n == largest.get() && sizes.is_empty() => return Err(error),
            Err(_) => continue,
        };
        match count.with_classes(&asked.settings) {
            Ok(counts) => sizes
                .push(json!({ "n": n, "total": counts.total, "fundamental": counts.fundamental })),
            Err(Error::Cancelled | Error::Refused(_)) => {
                stopped_at = Some(n);
                break;
            }
            Err(error) => return Err(error),
        }
    }
    Ok(json_response(
        &json!({ "sizes": sizes, "stopped_at": stopped_at }),
    ))
}

/// It is made whole before it is sent, so that no file is ever cut short in silence.
pub(super) fn download(asked: &Asked) -> Answer {
    let (format, extension, kind) = match asked.parameters.get("format") {
        None | Some("csv") => (Format::Csv, "csv", "text/csv"),
        Some("grid") => (Format::Grid, "txt", "text/plain"),
        Some(_) => return Err(Error::Invalid("unknown format: use csv or grid".into())),
    };
    let (search, mut bytes) = (asked.search()?, Bounded(Vec::new()));
    let name = format!(
        "attachment; filename=\"queens-{}.{extension}\"",
        search.size
    );
    Listing::new(search, format).write(&asked.settings, &mut bytes)?;
    Ok((
        [(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, &name)],
        bytes.0,
    )
        .into_response())
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_BYTES {
            return Err(io::Error::other(Error::Refused(format!(
                "the file would have over {} MiB, the limit of a download: narrow it, or use the command",
                MOST_BYTES >> 20
            ))));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
