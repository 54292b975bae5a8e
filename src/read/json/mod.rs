//! JSON of any length, and JSON Lines.

mod lists;
mod member;
mod node;
mod quick;
mod visitor;

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, Read};

use serde::de::{DeserializeSeed, IgnoredAny};

use super::found::Found;
use super::resolver::Resolver;
use super::stream::{LONGEST_LINE, Lines, Stop, Stream};
use crate::error::Remedy;
use crate::write::cell::on_one_line;
use member::Placed;
use node::Node;
use visitor::Walk;

/// A title or the fence of a code block may come first.
const MOST_LINES_BEFORE: usize = 5;
const TOO_LONG: &str = "a JSON value is over 1 MiB long: leave it out";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Json {
    /// Values that may span lines.
    Document,
    Lines,
}

impl Json {
    /// Flat lists, one on a line, are left to the reader of lines, which makes more of a damaged one.
    pub(super) fn detect(stream: &Stream, is_forced: bool) -> Option<Self> {
        let end = stream.line_end;
        let mut lines = stream.head.split_inclusive(|&byte| byte == end);
        let mut start = 0;
        let first = lines
            .by_ref()
            .filter(|line| {
                start += line.len();
                !line.trim_ascii().is_empty()
            })
            .take(MOST_LINES_BEFORE)
            .find(|line| is_start(line))?;
        // Lines of JSON may begin with a damaged one, and a row of boxes is none.
        let is_object = |line: &[u8]| {
            line.starts_with(b"{\"") && serde_json::from_slice::<IgnoredAny>(line).is_ok()
        };
        if first.starts_with(b"{\"")
            && stream.head[start..]
                .split(|&byte| byte == end)
                .take(2)
                .filter(|line| is_object(line))
                .count()
                == 2
        {
            return Some(Self::Lines);
        }
        if !is_forced
            && first
                .windows(4)
                .any(|part| part == b"[ ][" || part == b"][ ]")
        {
            return None;
        }
        let parse = |text| {
            serde_json::Deserializer::from_slice(text)
                .into_iter::<IgnoredAny>()
                .next()
        };
        let is_short = |text: &[u8]| String::from_utf8_lossy(text).chars().count() == 1;
        let mut strings = first.split(|&byte| byte == b'"').skip(1).step_by(2);
        let is_nested = first.trim_ascii()[1..]
            .iter()
            .any(|byte| b"[{".contains(byte));
        let is_flat = !is_nested && !first.contains(&b':') && strings.all(is_short);
        match (
            serde_json::from_slice::<IgnoredAny>(first),
            parse(&stream.head[start - first.len()..])?,
        ) {
            (Ok(_), _) => (is_forced || !is_flat).then_some(Self::Lines),
            (_, Ok(_)) => {
                (is_forced || !is_flat || !first.contains(&b']')).then_some(Self::Document)
            }
            (_, Err(error)) => (is_forced
                || error.is_eof()
                || error.line() > 2
                || first.trim_ascii().starts_with(b"{\""))
            .then_some(Self::Document),
        }
    }

    pub(super) fn read(
        self,
        lines: &mut Lines<impl BufRead>,
        resolver: &mut Resolver,
    ) -> Result<(), Stop> {
        if self == Self::Document {
            return documents(lines, resolver);
        }
        let mut is_first = true;
        while let Some((number, line)) = lines.next()? {
            if !is_start(line) {
                resolver.line(number, line)?;
                continue;
            }
            let line = line.trim_ascii_end();
            let line = line.strip_suffix(b",").unwrap_or(line);
            if quick::quickly(number, line, resolver)? {
                continue;
            }
            let line = line.to_vec();
            let is_alone = std::mem::take(&mut is_first) && !has_more(lines)?;
            match serde_json::from_slice::<IgnoredAny>(&line) {
                Ok(_) => value(
                    &line[..],
                    lines.end,
                    &Position::at(number),
                    is_alone,
                    resolver,
                )?,
                Err(error) => resolver.found(
                    number,
                    Found::damaged(format!("it is not JSON: {}", cause(&error))),
                    resolver.no_cells,
                )?,
            }
        }
        Ok(())
    }
}

/// Whether another value comes next.
fn has_more(lines: &mut Lines<impl BufRead>) -> io::Result<bool> {
    Ok(is_start(lines.bytes.fill_buf()?))
}

fn is_start(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'[' | b'{', ..])
}

/// How far the parser has read.
struct Position {
    line: Cell<u64>,
    /// The bytes since the last value. The parser holds a string whole, so they have a limit.
    pending: Cell<usize>,
    /// The last bytes, and how many came before them. Members are carried as they are spelt there.
    recent: RefCell<(Vec<u8>, usize)>,
}

impl Position {
    fn at(line: u64) -> Self {
        Self {
            line: line.into(),
            pending: 0.into(),
            recent: RefCell::default(),
        }
    }

    fn offset(&self) -> usize {
        let (bytes, before) = &*self.recent.borrow();
        before + bytes.len()
    }

    /// The value of a member whose name ended at that offset, unless it is too long.
    fn value_since(&self, offset: usize) -> Option<Vec<u8>> {
        let (bytes, before) = &*self.recent.borrow();
        let read = bytes.get(offset.checked_sub(*before)?..)?;
        let value = read.trim_ascii_start().strip_prefix(b":")?.trim_ascii();
        // The parser knows that a number has ended only by the byte after it.
        Some(match value {
            [b'-' | b'0'..=b'9', .., b',' | b'}'] => value[..value.len() - 1].into(),
            _ => on_one_line(value),
        })
    }
}

/// The parser asks for one byte at a time, and so is never ahead of the position.
struct Counted<'a, R> {
    bytes: R,
    line_end: u8,
    position: &'a Position,
}

impl<R: Read> Read for Counted<'_, R> {
    #[inline]
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let Position {
            line,
            pending,
            recent,
        } = self.position;
        let len = self.bytes.read(into)?;
        let (bytes, before) = &mut *recent.borrow_mut();
        for &byte in &into[..len] {
            line.update(|line| line + u64::from(byte == self.line_end));
            bytes.push(byte);
        }
        if bytes.len() > 2 * LONGEST_LINE {
            *before += bytes.drain(..LONGEST_LINE).len();
        }
        pending.update(|pending| pending + len);
        if pending.get() > LONGEST_LINE {
            return Err(io::Error::other("too long"));
        }
        Ok(len)
    }
}

fn documents(lines: &mut Lines<impl BufRead>, resolver: &mut Resolver) -> Result<(), Stop> {
    let mut is_first = true;
    loop {
        let ahead = lines.bytes.fill_buf()?;
        match ahead.first() {
            None => return Ok(()),
            Some(b' ' | b'\t' | b',') => lines.bytes.consume(1),
            Some(b'[' | b'{') => {
                let is_alone = std::mem::take(&mut is_first) && {
                    let values = serde_json::Deserializer::from_slice(ahead).into_iter();
                    values
                        .take(2)
                        .map_while(Result::<IgnoredAny, _>::ok)
                        .count()
                        < 2
                };
                let position = Position::at(lines.number + 1);
                value(&mut lines.bytes, lines.end, &position, is_alone, resolver)?;
                lines.number = position.line.get() - 1;
            }
            Some(_) => lines
                .next()?
                .map_or(Ok(()), |(number, line)| resolver.line(number, line))?,
        }
    }
}

/// Reads one value, which may be all that its file has.
fn value(
    bytes: impl Read,
    line_end: u8,
    position: &Position,
    is_alone: bool,
    resolver: &mut Resolver,
) -> Result<(), Stop> {
    let counted = Counted {
        bytes,
        line_end,
        position,
    };
    let mut walk = Walk::new(resolver, position, is_alone);
    let refusal = |reason: String| Stop::Refusal(Some(position.line.get()), reason);
    match (&mut walk).deserialize(&mut serde_json::Deserializer::from_reader(counted)) {
        // A whole file may be a list of no boards.
        Ok(Placed {
            line: 1,
            node: Node::Empty,
            ..
        }) => Ok(()),
        Ok(placed) => walk.finish(placed),
        Err(error) => Err(match walk.stop.take().or_else(|| walk.release().err()) {
            Some(stop) => stop,
            None if position.pending.get() > LONGEST_LINE => refusal(TOO_LONG.into()),
            None if error.is_io() => io::Error::from(error).into(),
            None if error.is_eof() => {
                refusal("the JSON is cut off: save or fetch the file again".into())
            }
            None => Stop::Unclear(
                Some(position.line.get()),
                format!("it is not JSON: {}", cause(&error)),
                Remedy::MendJson,
            ),
        }),
    }
}

/// Without the parser's own idea of the line.
fn cause(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ")
        .map_or(&*text, |(cause, _)| cause)
        .into()
}
