//! Cuts a row into segments, each of which is written with one copy.

use itertools::iproduct;

use super::computed::Computed;
use super::text::Snippet;
use crate::board::{Size, Symmetry};
use crate::field::{Boards, Compute, Field, FieldType};

const PIECE_BYTES: usize = 48;
const MOST_PIECES: usize = 4096;

/// Punctuation and fields with few values, then perhaps a board, a rank or a value of the user's own.
pub(super) struct Segment {
    /// Each field with its number of values.
    few_valued: Vec<(Field, usize)>,
    /// The text for every combination of their values.
    pub(super) pieces: Vec<Snippet<PIECE_BYTES>>,
    pub(super) longest_piece: usize,
    pub(super) then: Option<(Computed, FieldType)>,
}

/// Takes a row's parts from left to right.
pub(super) struct Cutter {
    done: Vec<Segment>,
    /// Of the segment that is still growing.
    few_valued: Vec<(Field, usize)>,
    texts: Vec<String>,
}

impl Cutter {
    pub(super) fn new() -> Self {
        Self {
            done: Vec::new(),
            few_valued: Vec::new(),
            texts: vec![String::new()],
        }
    }

    pub(super) fn text(&mut self, text: &str) {
        // A user's own name may be longer than a piece.
        let (first, rest) = text.split_at(if text.len() <= PIECE_BYTES {
            text.len()
        } else {
            text.chars().next().map_or(0, char::len_utf8)
        });
        self.make_room(1, first.len());
        self.texts.iter_mut().for_each(|own| own.push_str(first));
        for letter in rest.chars() {
            self.text(letter.encode_utf8(&mut [0; 4]));
        }
    }

    pub(super) fn own(&mut self, computed: Computed, field_type: FieldType) {
        self.cut(Some((computed, field_type)));
    }

    pub(super) fn field(&mut self, field: Field, size: Size, zero_based: bool) {
        let Some(values) = few_values(field, size, zero_based) else {
            return self.cut(Some((Computed::Field(field), field.field_type())));
        };
        self.make_room(values.len(), longest(&values));
        self.texts = iproduct!(&self.texts, &values)
            .map(|(text, value)| [text.as_str(), value].concat())
            .collect();
        self.few_valued.push((field, values.len()));
    }

    pub(super) fn finish(mut self) -> Vec<Segment> {
        self.cut(None);
        self.done
    }

    /// Ends the segment if it could not go on with so many choices of up to so many bytes.
    fn make_room(&mut self, choices: usize, bytes: usize) {
        if self.texts.len() * choices > MOST_PIECES || longest(&self.texts) + bytes > PIECE_BYTES {
            self.cut(None);
        }
    }

    fn cut(&mut self, then: Option<(Computed, FieldType)>) {
        let texts = std::mem::replace(&mut self.texts, vec![String::new()]);
        self.done.push(Segment {
            few_valued: std::mem::take(&mut self.few_valued),
            pieces: texts.iter().map(|text| Snippet::new(text)).collect(),
            longest_piece: longest(&texts),
            then,
        });
    }
}

fn longest(texts: &[String]) -> usize {
    texts.iter().map(String::len).max().unwrap_or(0)
}

impl Segment {
    pub(super) fn piece_for_each(&self, boards: &Boards) -> Vec<u16> {
        let mut chosen = vec![0; boards.solutions.len()];
        for &(field, values) in &self.few_valued {
            for (chosen, place) in chosen.iter_mut().zip(value_places(field, boards)) {
                *chosen = *chosen * values as u16 + u16::from(place);
            }
        }
        chosen
    }
}

/// The text of every value that a field can have, unless they are too many.
fn few_values(field: Field, size: Size, zero_based: bool) -> Option<Vec<String>> {
    fn texts(values: impl IntoIterator<Item: ToString>) -> Option<Vec<String>> {
        Some(values.into_iter().map(|value| value.to_string()).collect())
    }
    match field.compute() {
        Compute::Flag(_) => texts([false, true]),
        Compute::Number(_) => texts(0..=2 * size.get()),
        Compute::Symmetry(_) => texts(Symmetry::ALL),
        Compute::Column => texts((usize::from(!zero_based)..).take(size.get())),
        Compute::Board(_) | Compute::Id | Compute::ClassId => None,
    }
}

/// Each board's value, as its place in `few_values`.
fn value_places(field: Field, boards: &Boards) -> Vec<u8> {
    let mut codes = field.codes(boards);
    if field.row().is_some() {
        codes.iter_mut().for_each(|column| *column -= 1);
    }
    codes
}
