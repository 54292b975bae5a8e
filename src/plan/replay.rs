//! A listing whose boards were found earlier, and only need their ranks and their text.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Mutex;

use super::batch::{Batch, Ranks};
use super::rank_table::RankTable;
use crate::board::{Size, Solution};
use crate::error::{Error, Remedy};
use crate::field::Boards;
use crate::runtime::{InOrder, Workers, try_on_threads};

pub(crate) type Batches<'a> = Box<dyn Iterator<Item = Result<Vec<Solution>, Error>> + Send + 'a>;

/// What a search would list.
pub(crate) trait Recorded: Debug + Send + Sync + RefUnwindSafe {
    #[cfg_attr(not(feature = "dataset"), expect(dead_code))]
    fn boards(&self, size: Size, fundamental: bool) -> u128;

    /// In order, so many at a time.
    fn read(&self, size: Size, fundamental: bool, batch_len: usize) -> Batches<'_>;
}

/// For complete lists alone, in which a board's place is its rank.
pub(super) fn replay<T: Send, E: From<Error> + Send>(
    batches: Batches,
    (ranks, table): (Ranks, Option<&RankTable>),
    Workers { backend, threads }: Workers,
    map: impl Fn(&Batch) -> T + Sync,
    queue: &InOrder<(u64, T), impl FnMut((u64, T)) -> Result<(), E> + Send>,
) -> Result<(), E> {
    // With the batches and the boards that were taken. The source is emptied when a thread fails.
    let source = Mutex::new(Some((batches, 0, 0)));
    let next = || {
        let mut source = source.lock().ok()?;
        let (batches, number, before) = source.as_mut()?;
        Some(batches.next()?.map(|solutions| {
            let taken = (*number, *before + 1.., solutions);
            (*number, *before) = (*number + 1, *before + taken.2.len() as u64);
            taken
        }))
    };
    let work = || {
        while let Some((number, places, solutions)) = next().transpose()? {
            let (boards, places) = (
                Boards::new(&solutions),
                Vec::from_iter(places.take(solutions.len())),
            );
            let forms = || boards.classes().iter().map(|class| &class.canonical);
            let class_ids = table.map(|table| {
                table
                    .find(forms())
                    .ok_or_else(|| at_odds(solutions[0].size()))
            });
            let class_ids = class_ids.transpose()?;
            let item = map(&Batch {
                boards,
                ids: if ranks.id { &places } else { &[] },
                class_ids: class_ids.as_ref().unwrap_or(&places),
                cells: None,
                backend,
            });
            queue.push(number, (solutions.len() as u64, item))?;
            queue.complete(number)?;
        }
        Ok(())
    };
    let stop = || {
        let _ = source.lock().map(|mut source| source.take());
        queue.close();
    };
    try_on_threads(threads, work, stop)
}

pub(crate) fn at_odds(size: Size) -> Error {
    Error::Refused(format!(
        "the solutions and the classes that were recorded for size {size} do not fit together, so a unit is wrong"
    )).with_remedy(Remedy::Audit)
}
