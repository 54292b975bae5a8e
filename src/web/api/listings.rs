//! The boards of a selection: a page of them, a sample, or a file.

use itertools::Itertools;
use serde_json::{Value, json};
use tokio::sync::OwnedSemaphorePermit;

use super::{Answer, Asked, Failure, LARGEST_EXPLORED, Reply, Setback};
use crate::board::Solution;
use crate::error::Error;
use crate::plan::{Sample, SampleMethod, Search};
use crate::write::{Format, Listing};

pub(super) const PAGE: u64 = 24;
const MOST_PAGES: u64 = 1_000_000;
/// A sample is exact if that takes no more modelled seconds.
const PROMPT: f64 = 0.3;

impl Asked {
    fn search(&self) -> Result<(Search, OwnedSemaphorePermit), Setback> {
        let (size, selection, room) = self.selection()?;
        let search = Search::new(size).select(&selection)?;
        Ok((
            search.fundamental(self.parameters.flag("fundamental")?),
            room,
        ))
    }

    /// With the extension and the media type of its files.
    fn format(&self) -> Result<(Format, &'static str, &'static str), Error> {
        match self.parameters.get("format") {
            None | Some("csv") => Ok((Format::Csv, "csv", "text/csv")),
            Some("grid") => Ok((Format::Grid, "txt", "text/plain")),
            Some(_) => Err(Error::Invalid("unknown format: use csv or grid".into())),
        }
    }

    fn listed(&self, offset: u64, limit: u64) -> Result<Vec<Solution>, Setback> {
        let (search, _unrolled) = self.search()?;
        let (search, mut found) = (search.offset(offset).limit(limit), Vec::new());
        let _room = self.budget.reserve(search.needs())?;
        search.for_each_batch(&self.settings, |batch| {
            found.extend_from_slice(batch);
            Ok::<(), Error>(())
        })?;
        Ok(found)
    }
}

fn tiles(boards: &[Solution]) -> Vec<Value> {
    let tile =
        |own: &Solution| json!({ "solution": own.columns(), "orbit_size": own.orbit_size() });
    boards.iter().take(PAGE as usize).map(tile).collect_vec()
}

/// While someone types, a mistake is the answer, and no failure of the request.
pub(super) fn selection(asked: &Asked) -> Answer {
    asked.parameters.size(LARGEST_EXPLORED)?;
    asked.format()?;
    let note = || {
        asked.parameters.flag("fundamental")?;
        let (size, selection, _room) = asked.selection()?;
        Ok(selection.why_empty(size)?)
    };
    Ok(Reply::from(match note() {
        Ok(note) => {
            json!({ "mistake": null, "command": asked.parameters.command("list"), "note": note })
        }
        Err(Setback::Error(error)) => {
            json!({ "mistake": Failure::from(error).body, "command": null, "note": null })
        }
        Err(busy) => return Err(busy),
    }))
}

pub(super) fn boards(asked: &Asked) -> Answer {
    let page = asked.parameters.number("page", 1..=MOST_PAGES)?;
    // One more than a page shows whether there is a next.
    let found = asked.listed(PAGE * (page - 1), PAGE + 1)?;
    Ok(json!({ "has_more": found.len() as u64 > PAGE, "boards": tiles(&found) }).into())
}

/// A page of different boards at random, or all of them if there are fewer.
pub(super) fn sample(asked: &Asked) -> Answer {
    let (parameters, settings) = (&asked.parameters, &asked.settings);
    let (size, selection, _unrolled) = asked.selection()?;
    let sample = Sample::new(size)
        .select(&selection)?
        .count(PAGE)
        .distinct(true)
        .fundamental(parameters.flag("fundamental")?)
        .seed(parameters.number("seed", 0..=u64::MAX)?);
    let [exact, walk] =
        [SampleMethod::Exact, SampleMethod::Walk].map(|method| sample.clone().method(method));
    let draw = || {
        let (needs, seconds) = exact.demands(settings)?;
        let walking = (seconds > PROMPT).then(|| walk.chosen_method(settings));
        if let Some(Ok(SampleMethod::Walk)) = walking {
            return Ok((walk.run(settings)?, SampleMethod::Walk));
        }
        asked.check_hope(seconds)?;
        let _room = asked.budget.reserve(needs)?;
        Ok((exact.run(settings)?, SampleMethod::Exact))
    };
    Ok(Reply::from(match draw() {
        Ok((boards, method)) => json!({ "boards": tiles(&boards), "method": method }),
        // The selection makes sense, so there are too few to draw from.
        Err(Setback::Error(Error::Invalid(_))) => {
            json!({ "boards": tiles(&asked.listed(0, PAGE)?), "method": null })
        }
        Err(setback) => return Err(setback),
    }))
}

/// A download is made whole before it is sent, so that no file is ever cut short in silence.
pub(super) fn download(asked: &Asked) -> Answer {
    let (format, extension, media_type) = asked.format()?;
    let (search, _unrolled) = asked.search()?;
    let name = format!("queens-{}.{extension}", search.size);
    let mut file = asked.budget.download(media_type, name)?;
    let _room = asked.budget.reserve(search.needs())?;
    Listing::new(search, format).write(&asked.settings, &mut file)?;
    Ok(file.0)
}
