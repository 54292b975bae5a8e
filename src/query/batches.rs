//! A query under way, which gathers boards into batches of one size, and writes those that match.

use std::collections::BTreeMap;
use std::io::Write;

use itertools::{Itertools, izip};

use super::Query;
use super::carried::Carried;
use super::named::Named;
use crate::board::{Seen, Size, Solution};
use crate::error::{Error, Fault, Remedy, quoted};
use crate::expr::{CellTexts, Filter, Property, Question};
use crate::field::{Boards, Field};
use crate::plan::{Batch, Division, Ranker, Ranks};
use crate::read::{Cells, Entry, Origin};
use crate::runtime::Settings;
use crate::write::{Columns, Format, Piece, Renderer, Sink};

/// A batch should stay in the cache.
const BATCH: usize = 512;
const BATCH_BYTES: usize = 1 << 20;

pub(super) struct Batcher<'a, W> {
    query: &'a Query,
    settings: &'a Settings,
    carried: Carried,
    named: Named,
    /// Of the heading that `carried` follows, once the present file has had a board.
    revision: Option<u64>,
    solutions: Vec<Solution>,
    /// The cells beside each solution, if any columns are carried or named.
    cells: Vec<Cells>,
    cell_bytes: usize,
    /// For each size so far, or why the selection makes no sense there.
    filters: BTreeMap<Size, Result<(Filter, Seen), Error>>,
    /// For each size that has had a match.
    renderers: BTreeMap<Size, (Renderer, Ranker, Option<Division>)>,
    /// The writer becomes the sink at the first match, so that a refusal before that writes nothing.
    out: Option<W>,
    sink: Option<(Sink<W>, Columns)>,
    left: u64,
    /// The first invalid board that was left out, and their number.
    invalid: Option<(Fault, u64)>,
}

impl<'a, W: Write> Batcher<'a, W> {
    pub(super) fn new(
        query: &'a Query,
        settings: &'a Settings,
        carried: Carried,
        named: Named,
        out: W,
    ) -> Self {
        Self {
            query,
            settings,
            carried,
            named,
            revision: None,
            solutions: Vec::new(),
            cells: Vec::new(),
            cell_bytes: 0,
            filters: BTreeMap::new(),
            renderers: BTreeMap::new(),
            out: Some(out),
            sink: None,
            left: query.limit.unwrap_or(u64::MAX),
            invalid: None,
        }
    }

    pub(super) fn next_file(&mut self) {
        self.revision = None;
    }

    /// At the limit, the reading ends with `Cancelled`.
    #[inline]
    pub(super) fn take(&mut self, entry: Entry, origin: Origin) -> Result<(), Error> {
        if self.revision != Some(entry.heading.revision) {
            self.follow(&entry, origin)?;
        }
        let solution = match entry.board.into_solution() {
            Ok(solution) => solution,
            Err(reason) => return self.take_invalid(origin.fault(entry.spot, reason)),
        };
        let is_full = self.solutions.len() == BATCH || self.cell_bytes > BATCH_BYTES;
        if is_full
            || self
                .solutions
                .last()
                .is_some_and(|last| last.size() != solution.size())
        {
            self.flush()?;
        }
        self.solutions.push(solution);
        if !self.carried.is_empty() || self.named.needs_cells() {
            self.cell_bytes += entry.cells.values.as_slice().len();
            self.cells.push(entry.cells.clone());
        }
        Ok(())
    }

    /// Goes on with the columns of another file, or with those that this one has gained.
    #[cold]
    fn follow(&mut self, entry: &Entry, origin: Origin) -> Result<(), Error> {
        self.revision = Some(entry.heading.revision);
        let is_table = self.query.style.is_table();
        if !self.solutions.is_empty() && (is_table || self.named.needs_cells()) {
            self.flush()?;
        }
        self.named.follow(entry.heading);
        if !is_table {
            return Ok(());
        }
        let (Some(name), Some((_, columns))) = (self.carried.follow(entry.heading), &mut self.sink)
        else {
            return Ok(());
        };
        let style = &self.query.style;
        if style.format != Format::Jsonl {
            let reason = format!(
                "the column {} or its type is new here, too late for the header",
                quoted(&name)
            );
            return Err(
                Error::in_file(origin.fault(entry.spot, reason)).with_remedy(Remedy::NoHeader)
            );
        }
        *columns = self.carried.after(columns.fields.clone())?;
        for (&size, (renderer, ..)) in &mut self.renderers {
            *renderer = Renderer::new(style, columns, size)?;
        }
        Ok(())
    }

    fn take_invalid(&mut self, fault: Fault) -> Result<(), Error> {
        if self.query.skip_invalid {
            self.invalid.get_or_insert((fault, 0)).1 += 1;
            return Ok(());
        }
        // The boards before the fault may reach the limit. Otherwise nothing more is worth writing.
        if self.query.limit.is_some() {
            self.flush()?;
        }
        Err(Error::in_file(fault).with_remedy(Remedy::SkipInvalid))
    }

    /// Takes the outcome of the reading.
    pub(super) fn finish(mut self, outcome: Result<(), Error>) -> Result<(), Error> {
        match outcome.and_then(|()| self.flush()) {
            Err(Error::Cancelled) if self.left == 0 => {}
            outcome => outcome?,
        }
        self.settings.control.check()?;
        let (filters, input) = (std::mem::take(&mut self.filters), &self.query.input);
        let any_size = filters
            .iter()
            .find(|(_, filter)| filter.is_ok())
            .map(|(&size, _)| size);
        for (size, error) in filters
            .into_iter()
            .filter_map(|(size, filter)| Some((size, filter.err()?)))
        {
            if any_size.is_none() {
                return Err(error);
            }
            input.note(format_args!(
                "no board of size {size} matches: {}",
                error.message()
            ));
        }
        if let Some((first, count)) = &self.invalid {
            input.note(format_args!(
                "invalid boards left out: {count}; the first is {first}"
            ));
        }
        if self.sink.is_none() {
            let style = &self.query.style;
            let fields = style
                .fields
                .iter()
                .filter(|&field| *field != Field::Q.into())
                .cloned()
                .unique()
                .collect();
            self.start(
                any_size
                    .and_then(|size| style.columns(size).ok())
                    .map_or(fields, |columns| columns.fields),
            )?;
        }
        let (mut sink, _) = self.sink.expect("it has started");
        if let Some(size) = any_size.filter(|_| self.renderers.is_empty()) {
            sink.expect(size, || Ok(Some(0)))?;
        }
        sink.finish().map(drop)
    }

    fn flush(&mut self) -> Result<(), Error> {
        if let Some(size) = self.solutions.first().map(Solution::size) {
            self.settings.control.advance(self.solutions.len() as u64);
            self.select(size)?;
            if !self.solutions.is_empty() {
                self.write(size)?;
            }
        }
        self.solutions.clear();
        self.cells.clear();
        self.cell_bytes = 0;
        if self.left == 0 {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    fn select(&mut self, size: Size) -> Result<(), Error> {
        let (query, settings) = (self.query, self.settings);
        let filter = self.filters.entry(size).or_insert_with(|| {
            let mut each = query
                .selections
                .iter()
                .map(|selection| selection.bind(size, true));
            let question = each.fold_ok(Question::everything(size), |all, one| all.and(&one))?;
            Ok((
                Filter::new(&question.settle(settings)?.whole(), size),
                Seen::new(size),
            ))
        });
        let Ok((filter, seen)) = filter else {
            self.solutions.clear();
            return Ok(());
        };
        let boards = Boards::new(&self.solutions);
        let backend = settings.backend()?;
        let verdicts = |texts: CellTexts| filter.verdicts(&boards, Some(texts), backend);
        let (mut is_kept, outcome) =
            self.named
                .with_texts((&boards, &self.cells), backend, verdicts)?;
        if query.fundamental {
            for (is_kept, class) in
                izip!(&mut is_kept, boards.classes()).filter(|(is_kept, _)| **is_kept)
            {
                *is_kept = !seen.add(class)?.has_class;
            }
        }
        let left = usize::try_from(self.left).unwrap_or(usize::MAX);
        keep(&mut self.solutions, &is_kept, left);
        keep(&mut self.cells, &is_kept, left);
        self.left -= self.solutions.len() as u64;
        // A board past the limit is no part of the output, so it cannot fail it.
        if self.left == 0 { Ok(()) } else { outcome }
    }

    fn write(&mut self, size: Size) -> Result<(), Error> {
        let style = &self.query.style;
        if !self.renderers.contains_key(&size) {
            let fields = style.columns(size)?.fields;
            let ranker = Ranker::new(size, Ranks::among(&fields), self.settings)?;
            let columns = self.start(fields.clone())?;
            if columns.fields != fields {
                let cause = Error::Invalid("q gives each size other columns".into());
                return Err(cause.with_remedy(Remedy::OneSize { size: size.get() }));
            }
            let renderer = Renderer::new(style, columns, size)?;
            let division = style.split.as_ref().map(|own| own.at(size, self.settings));
            self.renderers
                .insert(size, (renderer, ranker, division.transpose()?));
        }
        let ((renderer, ranker, division), boards) =
            (&self.renderers[&size], Boards::new(&self.solutions));
        let parts = division
            .iter()
            .flat_map(|own| own.parts_of(&boards).into_iter().map(|part| own.name(part)))
            .collect_vec();
        let [ids, class_ids] = &ranker.ranks(&boards);
        let (backend, texts) = (
            self.settings.backend()?,
            self.carried.texts(&boards, &self.cells, &parts)?,
        );
        let render = |cells: CellTexts| {
            let boards = Boards::new(&self.solutions);
            renderer.render(
                &Batch {
                    boards,
                    ids,
                    class_ids,
                    cells: Some(cells),
                    backend,
                },
                &texts,
            )
        };
        let mut piece = self
            .named
            .with_texts((&boards, &self.cells), backend, render)??;
        if let Piece::Cells(cells) = &mut piece {
            self.carried
                .add_typed(&boards, &self.cells, &parts, cells)?;
        }
        self.sink.as_mut().expect("it has started").0.put(piece)
    }

    /// Writes the header, unless that is done, and gives its columns.
    fn start(&mut self, fields: Vec<Property>) -> Result<&Columns, Error> {
        if let Some(out) = self.out.take() {
            let columns = self.carried.after(fields)?;
            self.sink = Some((Sink::start(&self.query.style, &columns, out)?, columns));
        }
        Ok(&self.sink.as_ref().expect("a failed start ends the run").1)
    }
}

fn keep<T>(items: &mut Vec<T>, is_kept: &[bool], most: usize) {
    let mut is_kept = is_kept.iter();
    items.retain(|_| is_kept.next() == Some(&true));
    items.truncate(most);
}
