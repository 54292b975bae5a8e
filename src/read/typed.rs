//! One board that was typed, and is not in a file.

use itertools::Itertools;

use super::file::Entry;
use super::found::Reading;
use super::heading::{Cells, Heading};
use super::line;
use super::options::Options;
use super::resolver::Resolver;
use super::stream::Stop;
use crate::board::Position;
use crate::error::{Error, quoted};

pub(crate) fn one_board(text: &str, options: Options) -> Result<Position, Error> {
    let found = line::parse(&line::plain(text.as_bytes()), options.format);
    let not_one = |count| {
        let cause = if count == 0 {
            "holds no board"
        } else {
            "holds several boards"
        };
        Error::Invalid(format!(
            "{} {cause}: give one, such as 2 4 1 3 or b4 d3 a2 c1",
            quoted(text)
        ))
    };
    let found = found
        .into_iter()
        .exactly_one()
        .map_err(|all| not_one(all.count()))?;
    let (mut board, no_cells) = (None, Cells::default());
    let mut take = |entry: Entry| {
        board = Some(entry.board);
        Ok(())
    };
    let mut resolver = Resolver::new(options, Heading::default(), &no_cells, &|_| {}, &mut take);
    let outcome = resolver
        .found(1, found.into_certain(), &no_cells)
        .and_then(|()| resolver.finish());
    match (outcome, board) {
        (Ok(()), Some(Reading::Solution(solution))) => Ok(Position::from(&solution)),
        (Ok(()), Some(Reading::Position(position))) => Ok(position),
        (Err(Stop::Refusal(_, reason)), _) | (_, Some(Reading::Damaged(reason))) => {
            Err(Error::Invalid(reason))
        }
        (Err(Stop::Unclear(_, cause, remedy)), _) => Err(Error::Invalid(cause).with_remedy(remedy)),
        _ => Err(not_one(0)),
    }
}
