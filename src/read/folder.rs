//! A dataset folder as input: a source for each of its sizes.

use std::path::Path;
use std::sync::Arc;

use super::Source;
use super::file::Entry;
use super::found::Board;
use super::heading::{Author, Cells, Column};
use super::resolver::Resolver;
use super::stream::Stop;
use crate::dataset::{Holding, Storage, Stored};
use crate::error::{Error, ErrorKind, Remedy, quoted_path};
use crate::runtime::Settings;
use crate::write::cell::CellType;

/// With settings, it refuses a folder whose files are missing or changed. A check reports those by itself.
pub(super) fn sources(folder: &Path, vouch: Option<&Settings>) -> Result<Vec<Source>, Error> {
    let stored = Stored::open(folder)?;
    let holdings = stored.holdings()?;
    vouch.map_or(Ok(()), |settings| stored.vouch_for(&holdings, settings))?;
    let source = |holding: Holding| Source {
        author: Author::Dataset,
        path: holding.path.clone(),
        holding: Some(Arc::new(holding)),
        bytes: None,
    };
    Ok(holdings.into_iter().map(source).collect())
}

/// Those of a size whose boards are searched for.
pub(super) fn columns(holding: &Holding) -> Vec<Column> {
    let split = || Column::new(Some(b"split"), 0, CellType::Text);
    holding.has_split().then(split).into_iter().collect()
}

pub(super) fn search(
    holding: &Holding,
    settings: &Settings,
    resolver: &mut Resolver,
) -> Result<(), Stop> {
    // The header is line 1.
    let (mut cells, mut line) = (Cells::default(), 1);
    holding.search(settings, |solution, part| {
        line += 1;
        cells.values.clear();
        cells.values.extend(part.into_iter().flatten());
        resolver.known(line, solution, &cells)
    })
}

/// Hands on the boards that `read` gives as `list` would give them, and holds their number against the summary.
pub(super) fn as_listed(
    holding: &Holding,
    settings: &Settings,
    read: impl FnOnce(&mut dyn FnMut(Entry) -> Result<(), Error>) -> Result<(), Error>,
    take: &mut dyn FnMut(Entry) -> Result<(), Error>,
) -> Result<(), Error> {
    let is_by_class = holding.storage == Storage::Classes;
    let first_match = is_by_class
        .then(|| holding.first_match(settings))
        .transpose()?;
    let (mut last, mut boards, mut has_faults) = (None, 0, false);
    read(&mut |mut entry: Entry| {
        match (&mut entry.board, &first_match) {
            (Board::Solution(solution), Some(first_match)) => {
                *solution = first_match(solution).unwrap_or(*solution);
                // Grids have each class's members side by side.
                if last.replace(*solution) == Some(*solution) {
                    return Ok(());
                }
            }
            (Board::Solution(_), None) => {}
            _ => has_faults = true,
        }
        boards += 1;
        take(entry)
    })?;
    if boards != holding.boards && !has_faults {
        return Err(Error::about(
            ErrorKind::Invalid,
            &holding.path,
            format!(
                "{} has {boards} boards, and its dataset should have {}",
                quoted_path(&holding.path),
                holding.boards
            ),
        )
        .with_remedy(Remedy::CheckTheFolder));
    }
    Ok(())
}
