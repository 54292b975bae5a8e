//! Runs a search on several threads, and delivers its solutions in ordered batches with their ranks.

use super::batch::Batch;
use super::list_plan::ListPlan;
use super::rank_table::RankTable;
use super::replay::replay;
use crate::board::Solution;
use crate::error::Error;
use crate::field::Boards;
use crate::runtime::{
    Control, InOrder, MIB, Needs, RunningTotals, Settings, Workers, try_on_threads,
};
use crate::simd::Backend;
use crate::tree::{Lister, PieceQueue};

/// What is made of a batch should stay in the cache, and many such items may wait their turn.
const BATCH_BYTES: usize = 64 << 10;
/// So many threads make more text than a disk or a pipe takes. More would only cost memory.
pub(super) const MOST_WRITING_THREADS: usize = 24;
/// What a writer holds back: a row group of Parquet, or the window of a compressor.
const MOST_BUFFERED: f64 = 24.0 * MIB;

impl ListPlan {
    /// The taker of the batches makes at most `bytes_each` of each solution. The table is of the classes,
    /// unless the listing can number those as it goes.
    pub(super) fn deliver<T: Send, E: From<Error> + Send>(
        &self,
        settings: &Settings,
        (bytes_each, table): (usize, Option<RankTable>),
        map: impl Fn(&Batch) -> T + Sync,
        mut consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (backend, control, ranks) = (settings.backend()?, &settings.control, self.ranks);
        let batch_len = batch_len(bytes_each);
        let most_threads = if bytes_each > 0 {
            MOST_WRITING_THREADS
        } else {
            usize::MAX
        };
        let buffered = (self.unselected_boards() * bytes_each as f64).min(MOST_BUFFERED);
        let needs = self.needs().and_shared(buffered);
        let [threads, collectors] = share_threads(self.collects, needs, most_threads, settings)?;
        let queue = InOrder::new(|(boards, item)| {
            control.check()?;
            consume(item)?;
            control.advance(boards);
            Ok(())
        });
        if let Some(recorded) = &self.recorded {
            let batches = recorded.read(self.scope.size(), self.fundamental, batch_len);
            return replay(
                batches,
                (ranks, table.as_ref()),
                Workers { backend, threads },
                map,
                &queue,
            );
        }
        let workers = Workers {
            backend,
            threads: collectors,
        };
        let numbers_classes = ranks.class_id && table.is_none();
        let shared = Shared {
            plan: self,
            batch_len,
            table,
            backend,
            control,
            pieces: PieceQueue::new(self.pieces(workers), control),
            // Waiting for earlier pieces idles a thread, so places are found only when they matter.
            totals: (ranks.id || numbers_classes || self.limit.is_some() || self.skipped > 0)
                .then(RunningTotals::new),
            queue,
        };
        try_on_threads(threads, || shared.work(&map), || shared.stop())?;
        Ok(control.check()?)
    }

    /// Hands over the boards alone.
    pub(super) fn for_each_batch(
        &self,
        settings: &Settings,
        mut consume: impl FnMut(&[Solution]) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let copy = |batch: &Batch| batch.boards.solutions.to_vec();
        self.deliver(settings, (0, None), copy, |batch| consume(&batch))
    }

    pub(super) fn boards(&self, settings: &Settings) -> Result<Vec<Solution>, Error> {
        let mut all = Vec::new();
        self.for_each_batch(settings, |batch| {
            all.extend_from_slice(batch);
            Ok(())
        })?;
        Ok(all)
    }
}

/// For a taker that makes so many bytes of each solution.
pub(super) fn batch_len(bytes_each: usize) -> usize {
    (BATCH_BYTES / bytes_each.max(size_of::<Solution>())).max(1)
}

/// The threads that list, and those that collect. One of the first joins the second, while the
/// others wait for a piece.
fn share_threads(
    collects: bool,
    needs: Needs,
    most: usize,
    settings: &Settings,
) -> Result<[usize; 2], Error> {
    let listers = settings.thread_count().min(most);
    // Collectors are started anew for each board, so any beyond the cores would only cost time.
    let collectors = if collects { settings.parallelism() } else { 1 };
    let both = settings
        .clone()
        .threads(listers.saturating_add(collectors - 1));
    let fitting = both.workers(needs)?.threads;
    let collectors = collectors.min(
        fitting
            .div_ceil(2)
            .max((fitting + 1).saturating_sub(listers)),
    );
    Ok([fitting + 1 - collectors, collectors])
}

/// What the threads of one listing share.
struct Shared<'a, T, C> {
    plan: &'a ListPlan,
    batch_len: usize,
    table: Option<RankTable>,
    backend: Backend,
    control: &'a Control,
    pieces: PieceQueue<'a>,
    /// Of the solutions listed, and of those found.
    totals: Option<RunningTotals<2>>,
    /// Each item comes with its number of boards.
    queue: InOrder<(u64, T), C>,
}

impl<T, E: From<Error>, C: FnMut((u64, T)) -> Result<(), E>> Shared<'_, T, C> {
    fn work(&self, map: &impl Fn(&Batch) -> T) -> Result<(), E> {
        let (mut lister, mut solutions) = (Lister::new(self.backend), Vec::new());
        while let Some((number, piece)) = self.pieces.next_piece() {
            let mut found = self.plan.solve(&mut lister, &piece);
            let all = found.len();
            let (places, outcome) = self.plan.sift(&mut found, self.backend);
            let Some([listed_before, found_before]) = self.place(number, [found.len(), all]) else {
                break;
            };

            let wanted = self.within_limit(listed_before, found.len());
            // A board past the limit is no part of the listing, so it cannot fail it.
            if self
                .plan
                .end()
                .is_none_or(|limit| listed_before + (wanted as u64) < limit)
            {
                outcome?;
            }
            let skipped = self.plan.skipped.saturating_sub(listed_before);
            for start in (skipped.min(wanted as u64) as usize..wanted).step_by(self.batch_len) {
                self.control.check()?;
                let range = start..wanted.min(start + self.batch_len);
                found.decode(range.clone(), &mut solutions);
                let boards = Boards::new(&solutions);
                let id = |i: usize| {
                    self.plan.ids_before
                        + found_before
                        + places.as_ref().map_or(i, |places| places[i]) as u64
                        + 1
                };
                let ids = if self.plan.ranks.id {
                    range.clone().map(id).collect()
                } else {
                    Vec::new()
                };
                let class_ids = match &self.table {
                    Some(table) => table.class_ids(boards.classes()),
                    None if self.plan.ranks.class_id => {
                        range.map(|i| listed_before + i as u64 + 1).collect()
                    }
                    None => Vec::new(),
                };
                let item = map(&Batch {
                    boards,
                    ids: &ids,
                    class_ids: &class_ids,
                    cells: None,
                    backend: self.backend,
                });
                self.queue.push(number, (solutions.len() as u64, item))?;
            }
            self.queue.complete(number)?;
        }
        Ok(())
    }

    /// The totals before a piece, unless the run has stopped.
    fn place(&self, piece: usize, counts: [usize; 2]) -> Option<[u64; 2]> {
        self.totals
            .as_ref()
            .map_or(Some([0, 0]), |totals| totals.add(piece, counts))
    }

    /// How many of a piece's solutions to list. Once the limit is met, no later piece is started.
    fn within_limit(&self, listed_before: u64, found: usize) -> usize {
        match self
            .plan
            .end()
            .map(|limit| limit.saturating_sub(listed_before))
        {
            Some(left) if left <= found as u64 => {
                self.pieces.dismiss();
                left as usize
            }
            _ => found,
        }
    }

    /// After an error or a panic in one thread, keeps the others from waiting for its piece.
    fn stop(&self) {
        self.pieces.dismiss();
        self.totals.iter().for_each(RunningTotals::close);
        self.queue.close();
    }
}
