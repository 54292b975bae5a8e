//! Turns what was found in a file into boards.
//!
//! The first boards wait until they have shown the file's habits: its base, its sizes, and whether its
//! lists start with an index. Then they and all others are read by those.

use itertools::Itertools;

use super::entry::{Entry, Spot};
use super::found::{BLANK, Found, Parsed, Setting, Shape, TELLING, counts_up};
use super::habits::Habits;
use super::heading::{Cells, Heading};
use super::line;
use super::options::{InputFormat, Options};
use super::readings::Sink;
use super::score::Score;
use super::stop::{Stop, too_wide};
use crate::board::{MAX_SIZE, Position, Size, Solution, Symmetry};
use crate::error::{Error, Remedy};

/// So many finds, or so many bytes of cells beside them, wait at most.
const SAMPLE: usize = 256;
const SAMPLE_BYTES: usize = 4 << 20;
const MOST_NAMED: usize = 8;

/// How a board was written, and whether labels put its columns first.
type Form = (InputFormat, Option<bool>);
const PLAIN: Form = (InputFormat::Columns, None);

pub(super) struct Resolver<'a> {
    pub(super) options: Options<'a>,
    take: &'a mut dyn FnMut(Entry) -> Result<(), Error>,
    /// Is told the habits, in words, before the first board.
    announce: &'a dyn Fn(&str),
    waiting: Vec<(u64, Found, Cells)>,
    habits: Option<Habits>,
    pub(super) heading: Heading,
    /// While a layout is only tried. What the options would settle is then no reason to stop.
    pub(super) score: Option<Score>,
    last: Spot,
    /// The last board that stood by itself and how it was written, and whether any was shown twice.
    shown: Option<(Parsed, Form)>,
    has_second_forms: bool,
    pub(super) no_cells: &'a Cells,
    pub(super) boards: u64,
    /// The lines with text but no board: the first few, and their number.
    pub(super) skipped: (Vec<u64>, u64),
    /// The first few members of JSON objects that belong to no one board.
    pub(super) skipped_members: Vec<String>,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(
        options: Options<'a>,
        heading: Heading,
        no_cells: &'a Cells,
        announce: &'a dyn Fn(&str),
        take: &'a mut dyn FnMut(Entry) -> Result<(), Error>,
    ) -> Self {
        Self {
            options,
            take,
            announce,
            waiting: Vec::new(),
            habits: None,
            heading,
            score: None,
            last: Spot::default(),
            shown: None,
            has_second_forms: false,
            no_cells,
            boards: 0,
            skipped: Default::default(),
            skipped_members: Vec::new(),
        }
    }

    /// That of most boards, once they have shown it.
    pub(super) fn format(&self) -> Option<InputFormat> {
        self.habits.as_ref().map(|habits| habits.format)
    }

    /// Takes the text if it is plainly a solution, and says whether it did.
    #[inline]
    pub(super) fn quickly(&mut self, line: u64, text: &[u8], cells: &Cells) -> Result<bool, Stop> {
        let may_repeat =
            self.has_second_forms || self.shown.as_ref().is_some_and(|last| last.1 != PLAIN);
        let Some(habits) = self.habits.as_mut().filter(|habits| {
            habits.format == InputFormat::Columns && !habits.has_index && !may_repeat
        }) else {
            return Ok(false);
        };
        let found = line::quick(text, habits.base);
        let Some(mut solution) =
            found.filter(|solution| self.options.size.is_none_or(|size| size == solution.size()))
        else {
            return Ok(false);
        };
        if self.options.by_column {
            solution = solution.apply(Symmetry::Transpose);
        }
        habits.saw_solution(solution.size());
        self.shown = (cells.values.is_empty()).then_some((Parsed::Solution(solution), PLAIN));
        let board = match cells.values.is_empty() {
            true => Parsed::Solution(solution),
            // A size that is stated may show that the board lacks queens.
            false if self.options.partial || !self.heading.is_settled(cells) => return Ok(false),
            false => self.described(solution, cells),
        };
        self.give(line, board, cells).map(|()| true)
    }

    /// Takes a solution that was not read from text.
    pub(super) fn known(
        &mut self,
        line: u64,
        solution: Solution,
        cells: &Cells,
    ) -> Result<(), Stop> {
        let board = match self.options.size.filter(|&size| size != solution.size()) {
            Some(size) => Parsed::Damaged(format!("it has size {}, not {size}", solution.size())),
            None => Parsed::Solution(solution),
        };
        self.give(line, board, cells)
    }

    pub(super) fn found(&mut self, line: u64, found: Found, cells: &Cells) -> Result<(), Stop> {
        let is_plausible = found.setting == Setting::Certain
            || found.shape.within(found.shape.len()) > MAX_SIZE / 2;
        let size = found.shape.own_size();
        // One more may be an index.
        let is_too_large = size > MAX_SIZE + usize::from(matches!(found.shape, Shape::List(_)));
        if is_too_large && is_plausible {
            return Err(too_wide(line, size));
        } else if is_too_large || found.setting == Setting::Prose && found.shape.len() < TELLING - 1
        {
            self.skip(line);
        } else if self.habits.is_some() {
            if !self.heading.is_settled(cells) {
                self.heading.learn(&[(&found, cells)]);
            }
            self.resolve(line, found, cells)?;
        } else {
            self.waiting.push((line, found, cells.clone()));
            if self.waiting.len() == SAMPLE
                || self.waiting.len() * cells.values.as_slice().len() > SAMPLE_BYTES
            {
                self.settle()?;
            }
        }
        Ok(())
    }

    fn skip(&mut self, line: u64) {
        let (named, count) = &mut self.skipped;
        *count += 1;
        if named.len() < MOST_NAMED || named.last() > Some(&line) {
            named.insert(named.partition_point(|&earlier| earlier < line), line);
            named.truncate(MOST_NAMED);
        }
    }

    pub(super) fn skip_member(&mut self, name: &str) {
        let named = &mut self.skipped_members;
        if named.len() < MOST_NAMED && !named.iter().any(|own| own == name) {
            named.push(name.into());
        }
    }

    /// Hands on the finds that wait. To be called at the end of the file.
    pub(super) fn settle(&mut self) -> Result<(), Stop> {
        let rows = self.waiting.iter().map(|(_, found, cells)| (found, cells));
        self.heading.learn(&rows.collect_vec());
        if self.waiting.is_empty() {
            return Ok(());
        }
        let waiting = std::mem::take(&mut self.waiting);
        let sample = waiting
            .iter()
            .map(|(line, found, _)| (*line, found))
            .collect_vec();
        // The board of size 1 is just a number, so it must be all that its file has.
        let is_alone = sample.len() == 1 && self.skipped.1 == 0;
        let habits = Habits::of(&sample, self.options, is_alone).or_else(|stop| match self.score {
            Some(_) => Habits::of(
                &sample,
                Options {
                    base: Some(1),
                    ..self.options
                },
                is_alone,
            ),
            None => Err(stop),
        });
        self.habits = Some(habits?);
        waiting
            .into_iter()
            .try_for_each(|(line, found, cells)| self.resolve(line, found, &cells))
    }

    fn resolve(&mut self, line: u64, mut found: Found, cells: &Cells) -> Result<(), Stop> {
        let (habits, options) = (
            self.habits.as_mut().expect("the file has settled"),
            self.options,
        );
        let is_header = |list: &[i64]| {
            habits.has_index && counts_up(list) && Some(list.len()) == habits.usual_size
        };
        let is_admitted = habits.admits(&found);
        if !is_admitted || matches!(&found.shape, Shape::List(list) if is_header(list)) {
            let is_stray =
                !is_admitted && found.setting > Setting::Prose && found.shape.len() >= TELLING;
            self.score
                .iter_mut()
                .filter(|_| is_stray)
                .for_each(|score| score.add_stray(line));
            self.skip(line);
            return Ok(());
        }
        if let Shape::List(list) = &mut found.shape {
            list.drain(..usize::from(habits.has_index && found.format == InputFormat::Columns));
            if options.partial && habits.base == 1 {
                list.iter_mut()
                    .filter(|column| **column == 0)
                    .for_each(|column| *column = BLANK);
            }
        }
        let (shape, own) = (&found.shape, found.shape.own_size());
        let by_column = found.by_column.unwrap_or(options.by_column);
        let on = |size: usize| {
            Size::new(size.max(1))
                .map(|size| shape.on(size, habits.base, by_column))
                .map_err(|_| too_wide(line, size))
        };
        let stated = options.partial.then(|| self.heading.stated_size(cells));
        let board = match (options.size.or(stated.flatten()), on(own)?) {
            (Some(size), _) => on(size.get())?,
            (None, board @ Parsed::Solution(_)) if own >= TELLING || !options.partial => board,
            (None, board) if shape.states_size() || habits.has_size(own) => board,
            (None, _)
                if options.partial && self.score.is_none() && habits.is_size_in_doubt(shape) =>
            {
                return Err(Stop::Unclear(
                    Some(line),
                    "a board that lacks queens does not show its size".into(),
                    Remedy::NameTheSize,
                ));
            }
            (None, board) => habits.usual_size.map_or(Ok(board), on)?,
        };
        // A board may be shown again at once, in another layout.
        let is_free = cells.values.is_empty()
            && (found.setting < Setting::Certain || found.format == InputFormat::Fen);
        let form = (found.format, found.by_column);
        let last = std::mem::replace(&mut self.shown, is_free.then(|| (board.clone(), form)));
        if let Some((last, _)) = last.filter(|last| is_free && last.1 != form)
            && let Some(last) = last.into_position()
            && board.clone().into_position() == Some(last)
        {
            self.has_second_forms = true;
            self.skip(line);
            return Ok(());
        }
        if let Parsed::Solution(solution) = &board {
            habits.saw_solution(solution.size());
        } else if let Some(score) = &mut self.score {
            score.add(line, &found, &board, habits, options);
        }
        if self.boards == 0 {
            (self.announce)(&habits.in_words(options));
        }
        let board = match board {
            Parsed::Solution(solution) => self.described(solution, cells),
            other => other,
        };
        self.give(line, board, cells)
    }

    /// Holds a solution against what its row says of it.
    #[inline(never)]
    fn described(&mut self, solution: Solution, cells: &Cells) -> Parsed {
        let habits = self.habits.as_ref().expect("the file has settled");
        // A file whose lists go by column may describe them as they are written.
        let as_written = self
            .options
            .by_column
            .then(|| solution.apply(Symmetry::Transpose));
        let readings = [solution].into_iter().chain(as_written);
        let mut first = None;
        for (board, base) in readings.cartesian_product(habits.bases(self.options)) {
            match self.heading.untruths(cells, &board, base) {
                None => return Parsed::Solution(solution),
                untruths => first = first.or(untruths),
            }
        }
        Parsed::Misdescribed(solution, first.unwrap_or_default().into())
    }

    #[inline]
    fn give(&mut self, line: u64, board: Parsed, cells: &Cells) -> Result<(), Stop> {
        if let (Some(score), Parsed::Solution(solution) | Parsed::Misdescribed(solution, _)) =
            (&mut self.score, &board)
        {
            score.add_solution(line, Position::from(solution));
        }
        self.boards += 1;
        let before = if self.last.line == line {
            self.last.board
        } else {
            0
        };
        self.last = Spot {
            line,
            board: before.saturating_add(1),
        };
        Ok((self.take)(Entry {
            spot: self.last,
            board,
            cells,
            heading: &self.heading,
        })?)
    }
}

impl Sink for Resolver<'_> {
    fn options(&self) -> Options<'_> {
        self.options
    }

    fn take(&mut self, line: u64, found: Found) -> Result<(), Stop> {
        self.found(line, found, self.no_cells)
    }

    /// Rules and blank lines are not worth a mention.
    fn pass_over(&mut self, line: u64, text: &str) {
        if let Some(score) = &mut self.score {
            score.pass_over(line, text);
        }
        if text.contains(char::is_alphanumeric) {
            self.skip(line);
        }
    }
}
