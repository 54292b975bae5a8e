//! Cuts plain text into records: a line each, or a grid or another layout that takes several.

use itertools::{Itertools, izip};

use super::Document;
use super::record::{Known, Record, has_board};
use crate::error::Error;
use crate::read::cell::in_cell;
use crate::read::found::{Parsed, Shape, counts_up};
use crate::read::options::InputFormat;
use crate::read::text::{is_comment, is_heading, words};

/// The lines that show whether each has a board.
const SAMPLE: usize = 200;

impl Document<'_> {
    /// Where the text can be cut in several ways, the first that gives the expected number, or else the likeliest.
    pub(super) fn records_of_text(
        &self,
        text: &str,
        expected: usize,
    ) -> Result<Vec<Record>, Error> {
        let lines = izip!(1.., text.lines()).map(|(line, text)| Record::of_text(line, text.trim()));
        let lines = lines.collect_vec();
        let sample = lines
            .iter()
            .filter(|own| !own.text.is_empty())
            .take(SAMPLE)
            .collect_vec();
        let with_boards = sample.iter().filter(|own| has_board(&own.text)).count();
        let may_span = match self.options.format {
            Some(format) => !format.is_one_line() || format == InputFormat::Pairs,
            None => 2 * with_boards <= sample.len(),
        };
        let boards = match may_span.then(|| self.boards(self.options, &|_| {})) {
            Some(Err(error)) if !error.kind().is_bad_input() => return Err(error),
            boards => boards.and_then(Result::ok).unwrap_or_default(),
        };
        let last = sample.last().map_or(0, |own| own.line);
        let whole = boards
            .iter()
            .filter(|(line, board)| *line <= last && !matches!(board, Parsed::Damaged(_)));
        let ways = match whole.count() > with_boards {
            true => spanning(&lines, boards),
            false => by_line(lines),
        };
        let place = ways.iter().position(|way| way.len() == expected);
        Ok(ways.into_iter().nth(place.unwrap_or(0)).unwrap_or_default())
    }
}

fn by_line(mut lines: Vec<Record>) -> Vec<Vec<Record>> {
    let is_filled = |own: &Record| {
        own.text
            .contains(|c: char| !c.is_whitespace() && !",;".contains(c))
    };
    let is_remark = |Record { text, .. }: &Record| {
        is_comment(text) && !has_board(text)
            || is_heading(text)
            || text.starts_with("```")
            || !text.is_empty() && text.chars().all(|c| "-=*".contains(c))
    };
    // A title that counted would make up for a missing answer, and shift all the others.
    let is_title = |own: &Record| {
        let text = &own.text;
        is_remark(own) && text.len() > 2 || text.ends_with(':') && !has_board(text)
    };
    let above = lines
        .iter()
        .take_while(|own| is_title(own) || !is_filled(own));
    let titled = above.positions(is_title).last().map_or(0, |last| last + 1);
    lines.drain(..titled);
    let only = |lines: &[Record], keeps: &dyn Fn(&Record) -> bool| {
        Vec::from_iter(lines.iter().filter(|own| keeps(own)).cloned())
    };
    let (filled, unremarked) = (
        only(&lines, &is_filled),
        only(&lines, &|own| !is_remark(own)),
    );
    let bare = only(&unremarked, &is_filled);
    // pandas writes the numbers of the columns above them.
    let is_header = |own: &Record| {
        let found = in_cell(own.text.as_bytes());
        own.text == "0"
            || matches!(&found[..], [only] if matches!(&only.shape, Shape::List(list) if counts_up(list) && list.first() == Some(&0)))
    };
    let headless = filled
        .split_first()
        .filter(|(first, _)| is_header(first))
        .map(|(_, rest)| rest.to_vec());
    let paragraphs = paragraphs(&lines);
    // Empty lines, and then remarks, are answers only if the numbers do not fit without them.
    [bare, unremarked, filled, lines]
        .into_iter()
        .chain(headless)
        .chain([paragraphs])
        .collect()
}

/// The boards are those that the readers of whole files found.
fn spanning(lines: &[Record], boards: Vec<(u64, Parsed)>) -> Vec<Vec<Record>> {
    let record = |(line, board): (u64, Parsed)| Record {
        board: board.into_position().map(Known::Placed),
        ..Record::of_text(line, "")
    };
    let boards = boards.into_iter().map(record).collect_vec();
    let mut paragraphs = paragraphs(lines);
    let ends = paragraphs
        .iter()
        .skip(1)
        .map(|next| next.line)
        .chain([u64::MAX])
        .collect_vec();
    let mut has_several = false;
    for (paragraph, end) in izip!(&mut paragraphs, ends) {
        let [first, last] =
            [paragraph.line, end].map(|at| boards.partition_point(|own| own.line < at));
        paragraph.board = boards[first..last].last().and_then(|own| own.board.clone());
        has_several |= last - first > 1;
    }
    let is_prose = |own: &&Record| {
        words(&own.text).filter(|word| word.len() > 1).count() > 1
            && !is_heading(&own.text)
            && !is_comment(&own.text)
    };
    let prose = lines.iter().filter(is_prose).filter(|own| {
        boards
            .binary_search_by_key(&own.line, |board| board.line)
            .is_err()
    });
    let with_prose = boards
        .iter()
        .merge_by(prose, |a, b| a.line <= b.line)
        .cloned()
        .collect_vec();
    // Boards alone would be shifted by a record that is none, so that way is the last.
    let first = if has_several {
        vec![with_prose]
    } else {
        vec![paragraphs, with_prose]
    };
    first.into_iter().chain([boards]).collect()
}

fn paragraphs(lines: &[Record]) -> Vec<Record> {
    let runs = lines
        .split(|own| own.text.is_empty())
        .filter(|run| !run.is_empty());
    runs.map(|run| Record::of_text(run[0].line, run.iter().map(|own| &own.text).join("\n")))
        .collect()
}
