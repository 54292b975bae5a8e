//! Where the boards of a listing come from: a search, a sample, or a list that is at hand.

use itertools::Itertools;

use super::batch::{Batch, Delivery, Ranks};
use super::deliver::{MOST_WRITING_THREADS, batch_len};
use super::estimate::Estimate;
use super::ranks::Ranker;
use super::sample::Sample;
use super::search::Search;
use super::seek::solutions_before;
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::expr::Property;
use crate::field::Boards;
use crate::runtime::{Needs, Settings, map_in_order};

/// At these sizes, the ids of so few boards are found sooner by counting than by a table of all.
const COUNTED_SIZES: std::ops::RangeInclusive<usize> = 15..=22;
const MOST_COUNTED: u64 = 16;

#[derive(Clone, Debug)]
pub(crate) enum Supply {
    Search(Search),
    Sample(Sample),
}

impl Supply {
    pub(crate) fn size(&self) -> Size {
        match self {
            Self::Search(search) => search.size,
            Self::Sample(sample) => sample.size(),
        }
    }

    pub(crate) fn defined(&self) -> &[Property] {
        match self {
            Self::Search(search) => &search.defined,
            Self::Sample(sample) => &sample.defined,
        }
    }

    /// How many boards there will be, if that is quick to find out.
    pub(crate) fn len(&self, settings: &Settings) -> Result<Option<u128>, Error> {
        match self {
            Self::Search(search) => search.len(settings),
            Self::Sample(sample) => Ok(Some(sample.len().into())),
        }
    }

    /// Refuses a run that this CPU or its memory cannot take on.
    pub(crate) fn check(&self, ranks: Ranks, settings: &Settings) -> Result<(), Error> {
        match self {
            Self::Search(search) => search.check(ranks, settings),
            Self::Sample(sample) => Given::check(sample.size(), sample.len(), ranks),
        }
    }

    pub(crate) fn estimate(&self, ranks: Ranks, settings: &Settings) -> Result<Estimate, Error> {
        match self {
            Self::Search(search) => search.estimate_with(ranks, settings),
            Self::Sample(sample) => sample.estimate(settings),
        }
    }

    pub(crate) fn explain(&self, ranks: Ranks) -> String {
        match self {
            Self::Search(search) => search.explain_with(ranks),
            Self::Sample(sample) => sample
                .explain()
                .unwrap_or_else(|error| format!("{error}\n")),
        }
    }

    pub(crate) fn deliver<T: Send>(
        &self,
        settings: &Settings,
        delivery: Delivery,
        map: impl Fn(&Batch) -> T + Sync,
        mut consume: impl FnMut(T) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        match self {
            Self::Search(search) => search.deliver(settings, delivery, map, consume),
            Self::Sample(sample) => {
                let given = Given::new(sample.size(), sample.len(), delivery, settings)?;
                sample.for_each_batch(settings, |boards| given.deliver(boards, &map, &mut consume))
            }
        }
    }
}

/// Makes batches of boards that come in any order.
pub(crate) struct Given<'a> {
    ranker: Ranker,
    counts_ids: bool,
    batch_len: usize,
    settings: &'a Settings,
}

impl<'a> Given<'a> {
    /// For so many boards in all.
    pub(crate) fn new(
        size: Size,
        boards: u64,
        delivery: Delivery,
        settings: &'a Settings,
    ) -> Result<Self, Error> {
        let tabled = Self::tabled(size, boards, delivery.ranks);
        Ok(Self {
            ranker: Ranker::new(size, tabled, settings)?,
            counts_ids: delivery.ranks.id && !tabled.id,
            batch_len: batch_len(delivery.bytes_each),
            settings,
        })
    }

    /// Fails where the memory has no room for the ranks.
    pub(crate) fn check(size: Size, boards: u64, ranks: Ranks) -> Result<(), Error> {
        Ranker::check(size, Self::tabled(size, boards, ranks))
    }

    fn tabled(size: Size, boards: u64, ranks: Ranks) -> Ranks {
        let is_counted = boards <= MOST_COUNTED && COUNTED_SIZES.contains(&size.get());
        Ranks {
            id: ranks.id && !is_counted,
            ..ranks
        }
    }

    pub(crate) fn deliver<T: Send>(
        &self,
        boards: &[Solution],
        map: impl Fn(&Batch) -> T + Sync,
        mut consume: impl FnMut(T) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let (workers, control) = (
            self.settings.workers(Needs::LISTING)?,
            &self.settings.control,
        );
        let batches = boards.chunks(self.batch_len).collect_vec();
        let make = |number: usize| {
            control.check()?;
            let boards = Boards::new(batches[number]);
            let [mut ids, class_ids] = self.ranker.ranks(&boards);
            for board in boards.solutions.iter().filter(|_| self.counts_ids) {
                ids.push(solutions_before(board, self.settings)? + 1);
            }
            let item = map(&Batch {
                boards,
                ids: &ids,
                class_ids: &class_ids,
                cells: None,
                backend: workers.backend,
            });
            Ok((batches[number].len() as u64, item))
        };
        map_in_order(
            batches.len(),
            workers.threads.min(MOST_WRITING_THREADS),
            make,
            |(len, item)| consume(item).map(|()| control.advance(len)),
        )
    }
}
