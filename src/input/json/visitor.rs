//! Walks a JSON value as it is parsed, and hands on each board as soon as it is whole.

use std::fmt;

use itertools::Itertools;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::Position;
use super::node::Node;
use crate::board::{MAX_SIZE, whole_number};
use crate::input::found::{BLANK, Found, Shape, TELLING};
use crate::input::names::{self, Name};
use crate::input::options::InputFormat;
use crate::input::resolver::{Resolver, too_wide};
use crate::input::stream::Stop;

const DEEPEST: usize = 32;
/// An array with more parts than a board has is not kept.
const MOST_PARTS: usize = 2 * MAX_SIZE;

pub(super) struct Walk<'a, 'b> {
    resolver: &'a mut Resolver<'b>,
    position: &'a Position,
    depth: usize,
    /// How many of the enclosing members only repeat boards.
    muted: usize,
    /// The parser can carry only an error of its own.
    pub(super) stop: Option<Stop>,
}

/// A value, and the line on which it starts.
type Placed = (u64, Node);

impl<'a, 'b> Walk<'a, 'b> {
    pub(super) fn new(resolver: &'a mut Resolver<'b>, position: &'a Position) -> Self {
        Self {
            resolver,
            position,
            depth: 0,
            muted: 0,
            stop: None,
        }
    }

    /// Takes a value that should be a board, as the outermost should.
    pub(super) fn finish(&mut self, (line, node): Placed) -> Result<(), Stop> {
        node.into_board().map_or(Ok(()), |found| {
            self.resolver.found(line, found, self.resolver.no_cells)
        })
    }

    fn give<E: Error>(&mut self, placed: Placed) -> Result<(), E> {
        let outcome = if self.muted > 0 {
            Ok(())
        } else {
            self.finish(placed)
        };
        outcome.map_err(|stop| self.fail(stop))
    }

    fn fail<E: Error>(&mut self, stop: Stop) -> E {
        self.stop = Some(stop);
        E::custom("stopped")
    }

    fn leaf<E>(&self, node: Node) -> Result<Placed, E> {
        Ok((self.position.line.get(), node))
    }

    fn nested<E: Error>(
        &mut self,
        walk: impl FnOnce(&mut Self) -> Result<Node, E>,
    ) -> Result<Placed, E> {
        let line = self.position.line.get();
        self.depth += 1;
        if self.depth > DEEPEST {
            let reason =
                format!("the JSON is nested over {DEEPEST} deep: give a plain list of boards");
            return Err(self.fail(Stop::Refusal(Some(line), reason)));
        }
        let node = walk(self)?;
        self.depth -= 1;
        Ok((line, node))
    }

    fn array<'de, A: SeqAccess<'de>>(&mut self, mut array: A) -> Result<Node, A::Error> {
        let (mut parts, mut len, mut has_boards) = (Vec::new(), 0, false);
        while let Some((line, part)) = array.next_element_seed(&mut *self)? {
            len += 1;
            // Once one part is a board, all should be.
            has_boards |= matches!(&part, Node::Board(_))
                || matches!(&part, &Node::Number(digits) if is_digit_string(digits));
            parts.extend((parts.len() < MOST_PARTS).then_some((line, part)));
            if has_boards {
                parts.drain(..).try_for_each(|part| self.give(part))?;
            }
        }
        if has_boards {
            return Ok(Node::Spent);
        }
        let line = parts.first().map_or(0, |&(line, _)| line);
        match Node::of_array(&parts.into_iter().map(|(_, part)| part).collect_vec()) {
            Node::Board(found)
                if len > MOST_PARTS && found.shape.within(len) > MAX_SIZE && self.depth <= 2 =>
            {
                Err(self.fail(too_wide(line, len)))
            }
            Node::Board(_) if len > MOST_PARTS => Ok(Node::Other("a long list".into())),
            node => Ok(node),
        }
    }

    fn object<'de, A: MapAccess<'de>>(&mut self, mut object: A) -> Result<Node, A::Error> {
        let (mut members, mut is_spent) = (Vec::new(), false);
        while let Some(key) = object.next_key::<String>()? {
            let key = names::tidy(&key);
            // As in {"solution 1": …, "solution 2": …}.
            let (name, is_numbered) = (Name::of(&key), key.ends_with(|c: char| c.is_ascii_digit()));
            let mutes = usize::from(is_spent && name != Name::Board && !is_numbered);
            self.muted += mutes;
            let (line, node) = object.next_value_seed(&mut *self)?;
            self.muted -= mutes;
            is_spent |= node == Node::Spent && name != Name::Other;
            if is_numbered
                && matches!(&node, Node::Board(found) if is_spent || found.shape.within(found.shape.len()) >= TELLING)
            {
                is_spent = true;
                self.give((line, node))?;
            } else if key.len() < MOST_PARTS && !is_spent {
                members.push((key, (line, node)));
            }
            if members.len() == MOST_PARTS {
                self.give_unnamed(&mut members)?;
                members.truncate(MOST_PARTS - 1);
            }
        }
        if is_spent {
            return Ok(Node::Spent);
        }
        self.give_unnamed(&mut members)?;
        Ok(of_members(
            members
                .into_iter()
                .map(|(key, (_, node))| (key, node))
                .collect(),
        ))
    }

    /// Where no member is named as the board but several are boards, each counts.
    fn give_unnamed<E: Error>(&mut self, members: &mut Vec<(String, Placed)>) -> Result<(), E> {
        let is_board = |(key, (_, node)): &(String, Placed)| {
            matches!(node, Node::Board(found) if found.is_convincing()) && !key.contains("queen")
        };
        let is_named = members.iter().any(|(key, _)| Name::of(key) != Name::Other);
        let has_given = members.iter().any(|(key, _)| key.is_empty());
        if !is_named
            && members.iter().filter(|member| is_board(member)).count() + usize::from(has_given) > 1
        {
            let boards = members
                .extract_if(.., |(_, (_, node))| matches!(node, Node::Board(_)))
                .collect_vec();
            boards
                .into_iter()
                .try_for_each(|(_, placed)| self.give(placed))?;
            members.insert(0, (String::new(), (0, Node::Spent)));
        }
        Ok(())
    }
}

fn is_digit_string(number: i64) -> bool {
    number > 999
        && Node::Number(number)
            .into_board()
            .is_some_and(|found| found.is_convincing())
}

fn of_members(members: Vec<(String, Node)>) -> Node {
    let number = |keys: &[&str]| {
        members
            .iter()
            .find(|(key, _)| keys.contains(&key.as_str()))?
            .1
            .number()
    };
    if let (Some(row), Some(column)) = (number(&names::ROW), number(&names::COLUMN)) {
        return Node::Pair([row, column]);
    }
    // Pairs under several keys, as for given and missing queens, are one board.
    let pairs = members.iter().filter_map(|(key, node)| match node {
        Node::Board(Found {
            shape: Shape::Pairs(pairs, None),
            ..
        }) if Name::of(key) == Name::Board || key.contains("queen") => Some(&pairs[..]),
        _ => None,
    });
    let pairs = pairs.collect_vec();
    if pairs.len() == 1 || pairs.len() > 1 && pairs.concat().iter().all_unique() {
        let size = number(&["n", "size", "board_size", "rows"])
            .and_then(|size| usize::try_from(size).ok());
        return Node::Board(Found::certain(
            InputFormat::Pairs,
            Shape::Pairs(pairs.concat(), size.filter(|&size| size > 0)),
        ));
    }
    let named = |name| {
        members
            .iter()
            .find(|(key, node)| Name::of(key) == name && matches!(node, Node::Board(_)))
    };
    let series = || {
        let places = names::series(members.iter().map(|(key, _)| key.as_str()))
            .into_iter()
            .next()?;
        let list: Vec<_> = places
            .iter()
            .map(|&place| members[place].1.number())
            .collect::<Option<_>>()?;
        (list.len() >= TELLING || list.len() == 1)
            .then(|| Node::Board(Found::certain(InputFormat::Columns, Shape::List(list))))
    };
    let unnamed = || {
        members
            .iter()
            .find(|(_, node)| matches!(node, Node::Board(found) if found.is_convincing()))
    };
    let node = |(_, node): &(String, Node)| node.clone();
    let found = named(Name::Board)
        .map(node)
        .or_else(series)
        .or_else(|| named(Name::Canonical).or_else(unnamed).map(node));
    found.unwrap_or_else(|| {
        match members.iter().any(|(_, node)| *node == Node::Spent)
            && members.iter().all(|(key, _)| Name::of(key) != Name::Board)
        {
            true => Node::Spent,
            false => Node::Other("the object".into()),
        }
    })
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_, '_> {
    type Value = Placed;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Placed, D::Error> {
        self.position.pending.set(0);
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Walk<'_, '_> {
    type Value = Placed;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Placed, E> {
        self.leaf(Node::Number(BLANK))
    }

    fn visit_bool<E>(self, is_queen: bool) -> Result<Placed, E> {
        self.leaf(Node::Number(is_queen.into()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Placed, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Placed, E> {
        match number {
            ..=0xffff_ffff_ffff => self.leaf(Node::Number(number as i64)),
            _ => self.visit_f64(number as f64),
        }
    }

    fn visit_f64<E>(self, number: f64) -> Result<Placed, E> {
        let text = format!("{number:?}");
        self.leaf(whole_number(&text).map_or(Node::Other(text), Node::Number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Placed, E> {
        self.leaf(Node::of_text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, array: A) -> Result<Placed, A::Error> {
        self.nested(|walk| walk.array(array))
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Placed, A::Error> {
        self.nested(|walk| walk.object(object))
    }
}
