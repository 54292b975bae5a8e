//! What the other members of an object say of single boards in its lists.

use itertools::{Itertools, izip};
use serde_json::value::RawValue;

use super::member::{Extra, Member, Placed};
use super::quick::Members;
use crate::read::names::{Name, is_numbering};

/// `held` must have all of the object's boards. The result names the members that were used.
pub(super) fn share_out<'a>(members: &'a [Member], held: &mut [Placed]) -> Vec<&'a str> {
    let lists = members.iter().filter(|own| own.has_given && !own.is_mark());
    let list = match lists.exactly_one() {
        Ok(list) => list,
        // As in {"Ann": […], "Bob": […]}.
        Err(lists) => {
            for list in
                lists.filter(|own| Name::of(&own.key) == Name::Other && !is_numbering(&own.key))
            {
                let boards = held[list.boards.clone()].iter_mut();
                boards.for_each(|board| board.extras.insert(0, list.as_key()));
            }
            return Vec::new();
        }
    };
    // A table by columns, as pandas writes it: each member has a part for each board, under the same keys.
    let Some((keys, _)) = parts(list).filter(|(_, boards)| boards.len() == list.boards.len())
    else {
        return Vec::new();
    };
    let mut used = Vec::new();
    for member in members.iter().filter(|own| !own.has_given) {
        let fits =
            |(own, values): &(Vec<_>, Vec<_>)| *own == keys && values.len() == list.boards.len();
        if let Some((_, values)) = parts(member).filter(fits) {
            for (board, value) in izip!(&mut held[list.boards.clone()], values) {
                board
                    .extras
                    .push(Extra::new(&member.extra.name, Some(value.into())));
            }
            used.push(&*member.extra.name);
        }
    }
    used
}

/// The keys and the values of an object, or no keys and the values of an array.
fn parts(member: &Member) -> Option<(Vec<&str>, Vec<&[u8]>)> {
    let text = member.extra.value.as_deref()?;
    if let Ok(Members(members)) = serde_json::from_slice(text) {
        return Some(members.into_iter().unzip());
    }
    let values: Vec<&RawValue> = serde_json::from_slice(text).ok()?;
    let values = values.into_iter().map(|value| value.get().as_bytes());
    Some((Vec::new(), values.collect()))
}
