//! Walks a JSON value as it is parsed, and hands on each board as soon as it is whole.

use std::fmt;

use itertools::Itertools;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::lists::share_out;
use super::member::{Extra, Member, Placed, board_among, rivals};
use super::node::Node;
use super::position::{Position, TOO_LONG};
use crate::board::{MAX_SIZE, whole_number};
use crate::error::{Remedy, quoted};
use crate::read::found::{BLANK, Found, MOST_SQUARES, Row, Shape, TELLING};
use crate::read::heading::MOST_COLUMNS;
use crate::read::names::{self, Name};
use crate::read::options::InputFormat;
use crate::read::resolver::Resolver;
use crate::read::stop::{Stop, too_wide};
use crate::read::stream::LONGEST_LINE;

const DEEPEST: usize = 32;
/// An array with more parts than a board has is not kept.
const MOST_PARTS: usize = 2 * MAX_SIZE;
/// Past so many bytes in one object, only the names of its members are kept.
const MOST_BYTES: usize = 4 * LONGEST_LINE;
/// So many boards wait for the end of the objects around them, whose members may describe them.
const MOST_HELD: usize = 1 << 15;

pub(super) struct Walk<'a, 'b> {
    resolver: &'a mut Resolver<'b>,
    position: &'a Position,
    depth: usize,
    /// Whether the value is all that its file has.
    is_alone: bool,
    /// The objects that have begun and not ended, from the outermost.
    open: Vec<Object>,
    held: Vec<Placed>,
    held_bytes: usize,
    /// How many of the enclosing members only repeat boards.
    muted: usize,
    /// Whether a member is chosen, and the walk is not within one of that name. Then it sees no board.
    is_blind: bool,
    /// Those under which the last record had rival boards.
    last_keys: &'a mut Vec<String>,
    /// The parser can carry only an error of its own.
    pub(super) stop: Option<Stop>,
}

#[derive(Default)]
struct Object {
    members: Vec<Member>,
    bytes: usize,
    /// How many of the object's members were boards of their own.
    keyed: usize,
    /// The first of the held boards that is within it.
    first_held: usize,
    /// Once boards have gone on before its end, what they were told. The rest get no more.
    shared: Option<Vec<Extra>>,
    /// Whether the object is one of several, and not a heading over all the boards.
    is_record: bool,
}

impl Object {
    /// What the object says of each board in its lists.
    fn common(&self) -> Vec<Extra> {
        let is_common =
            |member: &&Member| member.is_worth_repeating() && (self.is_record || member.key == "n");
        let own = || {
            self.members
                .iter()
                .filter(is_common)
                .map(|own| own.extra.clone())
        };
        self.shared.clone().unwrap_or_else(|| own().collect())
    }
}

impl<'a, 'b> Walk<'a, 'b> {
    pub(super) fn new(
        resolver: &'a mut Resolver<'b>,
        position: &'a Position,
        is_alone: bool,
        last_keys: &'a mut Vec<String>,
    ) -> Self {
        Self {
            is_blind: resolver.options.column.is_some(),
            last_keys,
            resolver,
            position,
            depth: 0,
            is_alone,
            open: Vec::new(),
            held: Vec::new(),
            held_bytes: 0,
            muted: 0,
            stop: None,
        }
    }

    /// Takes a value that should be a board, as the outermost should.
    pub(super) fn finish(&mut self, Placed { line, node, extras }: Placed) -> Result<(), Stop> {
        let Some(found) = node.into_board() else {
            return Ok(());
        };
        if extras.is_empty() {
            return self.resolver.found(line, found, self.resolver.no_cells);
        }
        let members = extras
            .iter()
            .map(|own| Some((&*own.name, own.value.as_deref()?)));
        let cells = match members.collect::<Option<Vec<_>>>() {
            Some(members) => self.resolver.heading.cells_of(members.into_iter()),
            None => Err(TOO_LONG.into()),
        };
        let cells = cells.map_err(|reason| Stop::Refusal(Some(line), reason))?;
        self.resolver.found(line, found, &cells)
    }

    /// Hands on the boards that are held, with what the objects around them have said so far.
    pub(super) fn release(&mut self) -> Result<(), Stop> {
        for object in self.open.iter_mut().rev() {
            if object.first_held < self.held.len() {
                let common = object.common();
                share(&common, &mut self.held[object.first_held..]);
                object.shared = Some(common);
            }
            object.first_held = 0;
        }
        self.held_bytes = 0;
        std::mem::take(&mut self.held)
            .into_iter()
            .try_for_each(|placed| self.finish(placed))
    }

    fn give<E: Error>(&mut self, placed: Placed) -> Result<(), E> {
        let outcome = if self.muted > 0 {
            Ok(())
        } else if self.open.is_empty() {
            self.finish(placed)
        } else {
            self.held_bytes += placed.extras.iter().map(Extra::len).sum::<usize>();
            self.held.push(placed);
            let is_full = self.held.len() >= MOST_HELD || self.held_bytes > LONGEST_LINE;
            if is_full { self.release() } else { Ok(()) }
        };
        outcome.map_err(|stop| self.fail(stop))
    }

    fn fail<E: Error>(&mut self, stop: Stop) -> E {
        self.stop = Some(stop);
        E::custom("stopped")
    }

    fn leaf<E>(&self, node: Node) -> Result<Placed, E> {
        Ok(Placed::new(self.position.line.get(), node))
    }

    fn nested<E: Error>(
        &mut self,
        walk: impl FnOnce(&mut Self) -> Result<(Node, Vec<Extra>), E>,
    ) -> Result<Placed, E> {
        let line = self.position.line.get();
        self.depth += 1;
        if self.depth > DEEPEST {
            let reason =
                format!("the JSON is nested over {DEEPEST} deep: give a plain list of boards");
            return Err(self.fail(Stop::Refusal(Some(line), reason)));
        }
        let (node, extras) = walk(self)?;
        self.depth -= 1;
        Ok(Placed { line, node, extras })
    }

    fn array<'de, A: SeqAccess<'de>>(&mut self, mut array: A) -> Result<Node, A::Error> {
        let (mut parts, mut len, mut has_boards) = (Vec::new(), 0, false);
        let mut squares = Some(Vec::new());
        while let Some(part) = array.next_element_seed(&mut *self)? {
            len += 1;
            // Once one part is a board, all should be.
            has_boards |= matches!(part.node, Node::Board(_))
                || !self.is_blind
                    && matches!(part.node, Node::Number(digits) if is_digit_string(digits));
            match (&mut squares, &part.node) {
                (Some(squares), &Node::Number(bit @ (0 | 1))) if len <= MOST_SQUARES => {
                    squares.push(bit == 1)
                }
                (Some(squares), &Node::Row(Row { width: 1, queens })) if len <= MOST_SQUARES => {
                    squares.push(queens == 1)
                }
                _ => squares = None,
            }
            parts.extend((parts.len() < MOST_PARTS).then_some(part));
            if has_boards {
                parts.drain(..).try_for_each(|part| self.give(part))?;
            } else if len == MOST_SQUARES + 1 {
                self.node_of(&parts, len)?;
            }
        }
        // With few queens, the squares are more likely a row of a matrix.
        let is_board = |squares: &&[bool]| {
            2 * squares.iter().filter(|&&own| own).count() > len.isqrt() || len > MAX_SIZE
        };
        let node = match squares.as_deref().filter(is_board).and_then(Shape::flat) {
            _ if has_boards => return Ok(Node::Spent),
            Some(shape) => Node::Board(Found::certain(InputFormat::Rows, shape)),
            None => self.node_of(&parts, len)?,
        };
        Ok(self.seen(node, "a list"))
    }

    /// What an array with no board in it is, from its first parts. One that is too long is refused without waiting for its end.
    fn node_of<E: Error>(&mut self, parts: &[Placed], len: usize) -> Result<Node, E> {
        let line = parts.first().map_or(0, |part| part.line);
        let node = Node::of_array(&parts.iter().map(|part| part.node.clone()).collect_vec());
        let is_wide = match &node {
            Node::Board(found) => found.shape.within(len) > MAX_SIZE,
            other => matches!(other, Node::Row(_)) && len > MOST_SQUARES,
        };
        // Deeper in an object, a long list may be a member like any other.
        let is_wide = is_wide && self.depth <= 2 && !self.is_blind;
        match &node {
            Node::Spent => Ok(node),
            _ if is_wide && (MOST_PARTS + 1..=MOST_SQUARES).contains(&len) => {
                Err(self.fail(too_wide(line, len)))
            }
            _ if len > MOST_SQUARES && (is_wide || self.open.is_empty()) => {
                let cause = format!(
                    "a list has over {MOST_SQUARES} parts and no board: give each board a list of its own"
                );
                Err(self.fail(Stop::Refusal(Some(line), cause)))
            }
            Node::Board(_) if len > MOST_PARTS => Ok(Node::Other("a long list".into())),
            _ => Ok(node),
        }
    }

    fn seen(&self, node: Node, what: &str) -> Node {
        match node {
            Node::Board(_) if self.is_blind => Node::Other(what.into()),
            node => node,
        }
    }

    /// Refuses to take one member's board where another has one too. Those with names of their own all count,
    /// unless each record has them.
    fn check_rivals<E: Error>(&mut self) -> Result<(), E> {
        let object = self.open.last().expect("it was opened");
        let rivals = rivals(&object.members);
        let [first, second, ..] = rivals[..] else {
            return Ok(());
        };
        let keys = rivals.iter().map(|own| own.key.clone()).collect_vec();
        let is_named = keys.iter().any(|key| Name::of(key) == Name::Board);
        if !is_named
            && (!object.is_record || std::mem::replace(self.last_keys, keys.clone()) != keys)
        {
            return Ok(());
        }
        let [one, other] = [first, second].map(|own| quoted(&own.extra.name));
        let cause = format!("the members {one} and {other} both hold boards");
        Err(self.fail(Stop::Unclear(
            Some(first.placed.line),
            cause,
            Remedy::NameTheColumn,
        )))
    }

    fn object<'de, A: MapAccess<'de>>(&mut self, map: A) -> Result<(Node, Vec<Extra>), A::Error> {
        let is_in_array = self.depth > self.open.len() + 1;
        self.open.push(Object {
            first_held: self.held.len(),
            is_record: is_in_array || !self.is_alone,
            ..Object::default()
        });
        let is_spent = self.members(map)?;
        if !is_spent {
            self.check_rivals()?;
            self.give_unnamed()?;
        }
        let object = self.open.pop().expect("it was opened");
        let (mut node, extras) = match is_spent {
            true => (Node::Spent, Vec::new()),
            false => board_among(&object.members),
        };
        if !object
            .members
            .iter()
            .any(|own| matches!(own.placed.node, Node::Board(_)))
        {
            node = self.seen(node, "the object");
        }
        let has_form = object.members.iter().any(|own| own.key == "canonical");
        let is_beside = |extra: &Extra| names::tidy(&extra.name) == "canonical";
        if matches!(node, Node::Board(_)) && has_form && !extras.iter().any(is_beside) {
            self.resolver.heading.has_only_forms = true;
        }
        let within = &self.held[object.first_held..];
        let is_board = |own: &Placed| own.node.is_convincing();
        if matches!(node, Node::Board(_)) && object.shared.is_none() && !within.iter().any(is_board)
        {
            // Beside a board, lists of other numbers are only members.
            self.held.truncate(object.first_held);
        } else if !within.is_empty() || object.shared.is_some() {
            let used = match (&object.shared, &node) {
                (None, Node::Spent) => share_out(&object.members, &mut self.held),
                _ => Vec::new(),
            };
            let mut common = object.common();
            common.retain(|extra| !used.contains(&&*extra.name));
            share(&common, &mut self.held[object.first_held..]);
            let is_left = |own: &&Member| {
                let is_common = common.iter().any(|extra| extra.name == own.extra.name);
                let is_used = own.has_given || is_common || used.contains(&&*own.extra.name);
                !is_used && !matches!(node, Node::Board(_))
            };
            let left = object.members.iter().filter(is_left);
            left.for_each(|own| self.resolver.skip_member(&own.extra.name));
        }
        if self.open.is_empty() {
            self.release().map_err(|stop| self.fail(stop))?;
        }
        Ok((node, extras))
    }

    /// Reads those of the innermost object, and says whether one was named as its list of boards.
    fn members<'de, A: MapAccess<'de>>(&mut self, mut map: A) -> Result<bool, A::Error> {
        let mut is_spent = false;
        while let Some(written) = map.next_key::<String>()? {
            let wanted = self.resolver.options.column.filter(|_| self.is_blind);
            let is_chosen = wanted.is_some_and(|wanted| names::is_meant(&written, wanted));
            let offset = self.position.offset();
            let key = match names::tidy(&written) {
                _ if is_chosen => "solution".into(),
                key if self.is_blind && Name::of(&key) != Name::Other => "other".into(),
                key => key,
            };
            // As in {"solution 1": …, "solution 2": …}.
            let (name, is_numbered) = (Name::of(&key), key.ends_with(|c: char| c.is_ascii_digit()));
            let is_muted = is_spent && name != Name::Board && !is_numbered;
            self.muted += usize::from(is_muted);
            let first_held = self.held.len();
            self.is_blind ^= is_chosen;
            let placed = map.next_value_seed(&mut *self)?;
            self.is_blind ^= is_chosen;
            self.muted -= usize::from(is_muted);
            is_spent |= placed.node == Node::Spent && name != Name::Other;

            let boards = first_held..self.held.len();
            let object = self.open.last_mut().expect("it was opened");
            let is_own_board = is_numbered
                && matches!(&placed.node, Node::Board(found) if match is_spent {
                    true => object.keyed > 0 || found.is_convincing(),
                    false => found.shape.within(found.shape.len()) >= TELLING,
                });
            let is_short = self.position.offset() - offset <= LONGEST_LINE;
            let value = is_short
                .then(|| self.position.value_since(offset))
                .flatten();
            let mut member = Member {
                has_given: placed.node == Node::Spent && !is_muted,
                extra: Extra::new(&written, value),
                key,
                placed,
                boards,
            };
            if is_chosen || name == Name::Board {
                member.take_as_board(is_chosen);
            }
            if is_own_board || object.keyed > 0 && member.is_numbered_remnant() {
                is_spent = true;
                let earlier = object
                    .members
                    .extract_if(.., |own| object.keyed == 0 && own.is_numbered_remnant());
                let boards = earlier.chain([member]).collect();
                self.give_keyed(boards)?;
                continue;
            }
            if object.bytes > MOST_BYTES {
                member.key = member.key.chars().take(MOST_PARTS).collect();
                member.extra = Extra::new(&member.key, None);
                member.placed.extras = vec![member.extra.clone()];
            }
            object.bytes += member.len();
            object.members.push(member);
            // More are kept than a board may have beside it, so that it is refused and loses none.
            if object.members.len() > MOST_COLUMNS + MOST_PARTS || object.bytes > LONGEST_LINE {
                if !is_spent {
                    self.give_unnamed()?;
                }
                let object = self.open.last_mut().expect("it was opened");
                object.members.truncate(MOST_COLUMNS + MOST_PARTS);
            }
        }
        Ok(is_spent)
    }

    /// Where no member is named as the board but several are boards, each counts.
    fn give_unnamed<E: Error>(&mut self) -> Result<(), E> {
        let object = self.open.last_mut().expect("it was opened");
        let members = &mut object.members;
        let boards = members
            .iter()
            .filter(|own| own.is_like_a_board() && !own.key.contains("queen"));
        let is_sure = |own: &Member| own.placed.node.is_convincing();
        let has_given = members.first().is_some_and(Member::is_mark);
        if boards.clone().count() + usize::from(has_given) > 1
            && (has_given || boards.clone().any(is_sure))
            && members.iter().all(|own| {
                Name::of(&own.key) == Name::Other || own.key == "puzzle" && !own.is_like_a_board()
            })
        {
            let boards = members.extract_if(.., |own| matches!(own.placed.node, Node::Board(_)));
            let boards = boards.collect_vec();
            members.splice(..usize::from(has_given), [Member::mark()]);
            object.bytes = members.iter().map(Member::len).sum();
            self.give_keyed(boards)?;
        }
        Ok(())
    }

    fn give_keyed<E: Error>(&mut self, boards: Vec<Member>) -> Result<(), E> {
        boards.into_iter().try_for_each(|board| {
            let keyed = &mut self.open.last_mut().expect("it was opened").keyed;
            let before = std::mem::replace(keyed, *keyed + 1);
            self.give(board.into_keyed_board(before))
        })
    }
}

fn share(common: &[Extra], boards: &mut [Placed]) {
    for board in boards {
        board.extras.splice(..0, common.iter().cloned());
    }
}

fn is_digit_string(number: i64) -> bool {
    number > 999
        && Node::Number(number)
            .into_board()
            .is_some_and(|found| found.is_convincing())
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
        self.leaf(self.seen(Node::of_text(text), "the text"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, array: A) -> Result<Placed, A::Error> {
        self.nested(|walk| Ok((walk.array(array)?, Vec::new())))
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Placed, A::Error> {
        self.nested(|walk| walk.object(object))
    }
}
