//! Turns what was found in a file into boards.
//!
//! The first boards wait until they have shown the file's habits: its base, its sizes, and whether its
//! lists start with an index. Then they and all others are read by those.

use itertools::Itertools;

use super::file::{Entry, Spot};
use super::found::{BLANK, Found, Reading, Setting, Shape, TELLING, counts_up};
use super::habits::Habits;
use super::heading::{Cells, Heading};
use super::line;
use super::options::{InputFormat, Options};
use super::stream::Stop;
use crate::board::{MAX_SIZE, Size, Solution, Symmetry};
use crate::error::{Error, Remedy};

/// So many finds, or so many bytes of cells beside them, wait at most.
const SAMPLE: usize = 256;
const SAMPLE_BYTES: usize = 4 << 20;
const MOST_NAMED: usize = 8;

pub(super) struct Resolver<'a> {
    pub(super) options: Options,
    take: &'a mut dyn FnMut(Entry) -> Result<(), Error>,
    /// Is told the habits, in words, before the first board.
    announce: &'a dyn Fn(&str),
    waiting: Vec<(u64, Found, Cells)>,
    habits: Option<Habits>,
    pub(super) heading: Heading,
    /// Pairs that stood on a line each, and the first of those lines.
    loose: Option<(u64, Vec<[i64; 2]>, Setting)>,
    last: Spot,
    pub(super) no_cells: &'a Cells,
    pub(super) boards: u64,
    /// The lines with text but no board: the first few, and their number.
    pub(super) skipped: (Vec<u64>, u64),
    /// The first few members of JSON objects that belong to no one board.
    pub(super) skipped_members: Vec<String>,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(
        options: Options,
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
            loose: None,
            last: Spot::default(),
            no_cells,
            boards: 0,
            skipped: Default::default(),
            skipped_members: Vec::new(),
        }
    }

    /// Takes a line in any layout that fits on one.
    #[inline]
    pub(super) fn line(&mut self, number: u64, text: &[u8]) -> Result<(), Stop> {
        if self.quickly(number, text, self.no_cells)? {
            return Ok(());
        }
        let text = line::plain(text);
        let found = match line::is_comment(&text) {
            true => Vec::new(),
            false => line::parse(
                &text,
                self.options.format.filter(|format| format.is_one_line()),
            ),
        };
        if let [
            Found {
                shape: Shape::Pairs(pairs, _),
                setting,
                ..
            },
        ] = &found[..]
            && let [pair] = pairs[..]
            && !self.options.partial
        {
            return self.loose_pair(number, pair, *setting);
        }
        self.gather_pairs()?;
        if text.trim() == "[]" {
            return self.found(
                number,
                Found::damaged("the list is empty".into()),
                self.no_cells,
            );
        }
        if found.is_empty() {
            self.skip_text(number, &text);
        }
        found
            .into_iter()
            .try_for_each(|found| self.found(number, found, self.no_cells))
    }

    /// Such pairs make a board until another kind of line comes, or their rows start again.
    fn loose_pair(&mut self, line: u64, pair: [i64; 2], setting: Setting) -> Result<(), Stop> {
        let is_whole = |pairs: &[[i64; 2]]| {
            pairs.len() > MAX_SIZE || pairs.len() >= TELLING && pairs[0][0] == pair[0]
        };
        if self
            .loose
            .as_ref()
            .is_some_and(|(_, pairs, _)| is_whole(pairs))
        {
            self.gather_pairs()?;
        }
        self.loose
            .get_or_insert((line, Vec::new(), setting))
            .1
            .push(pair);
        Ok(())
    }

    fn gather_pairs(&mut self) -> Result<(), Stop> {
        self.loose.take().map_or(Ok(()), |(line, pairs, setting)| {
            let found = Found {
                format: InputFormat::Pairs,
                shape: Shape::Pairs(pairs, None),
                setting,
            };
            self.found(line, found, self.no_cells)
        })
    }

    /// To be called at the end of the file.
    pub(super) fn finish(&mut self) -> Result<(), Stop> {
        self.gather_pairs()?;
        self.settle()
    }

    /// Takes the text if it is plainly a solution, and says whether it did.
    #[inline]
    pub(super) fn quickly(&mut self, line: u64, text: &[u8], cells: &Cells) -> Result<bool, Stop> {
        let Some(habits) = self
            .habits
            .as_mut()
            .filter(|habits| habits.format == InputFormat::Columns && !habits.has_index)
        else {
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
        let board = match cells.values.is_empty() {
            true => Reading::Solution(solution),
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
            Some(size) => Reading::Damaged(format!("it has size {}, not {size}", solution.size())),
            None => Reading::Solution(solution),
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

    /// Rules and blank lines are not worth a mention.
    pub(super) fn skip_text(&mut self, line: u64, text: &str) {
        if text.contains(char::is_alphanumeric) {
            self.skip(line);
        }
    }

    pub(super) fn skip(&mut self, line: u64) {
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

    fn settle(&mut self) -> Result<(), Stop> {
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
        self.habits = Some(Habits::of(&sample, self.options, is_alone)?);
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
        if !habits.admits(&found) || matches!(&found.shape, Shape::List(list) if is_header(list)) {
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
        let on = |size: usize| {
            Size::new(size.max(1))
                .map(|size| shape.on(size, habits.base, options.by_column))
                .map_err(|_| too_wide(line, size))
        };
        let stated = options.partial.then(|| self.heading.stated_size(cells));
        let board = match (options.size.or(stated.flatten()), on(own)?) {
            (Some(size), _) => on(size.get())?,
            (None, board @ Reading::Solution(_)) if own >= TELLING || !options.partial => board,
            (None, board) if shape.states_size() || habits.has_size(own) => board,
            (None, _) if options.partial && habits.is_size_in_doubt(shape) => {
                return Err(Stop::Unclear(
                    Some(line),
                    "a board that lacks queens does not show its size".into(),
                    Remedy::NameTheSize,
                ));
            }
            (None, board) => habits.usual_size.map_or(Ok(board), on)?,
        };
        if let Reading::Solution(solution) = &board {
            habits.saw_solution(solution.size());
        }
        if self.boards == 0 {
            (self.announce)(&habits.in_words(options));
        }
        let board = match board {
            Reading::Solution(solution) => self.described(solution, cells),
            other => other,
        };
        self.give(line, board, cells)
    }

    /// Holds a solution against what its row says of it.
    #[inline(never)]
    fn described(&mut self, solution: Solution, cells: &Cells) -> Reading {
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
                None => return Reading::Solution(solution),
                untruths => first = first.or(untruths),
            }
        }
        Reading::Misdescribed(solution, first.unwrap_or_default().into())
    }

    #[inline]
    fn give(&mut self, line: u64, board: Reading, cells: &Cells) -> Result<(), Stop> {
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

pub(super) fn too_wide(line: u64, size: usize) -> Stop {
    let reason = format!(
        "the board is {size} wide, and sizes go from 1 to {MAX_SIZE}: if it is several boards, set them apart"
    );
    Stop::Refusal(Some(line), reason)
}
