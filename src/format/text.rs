//! Fast text. Whatever a row can hold is spelt out once, beforehand. Writing it is then a copy of a
//! fixed length, which is a few instructions, and the next piece overwrites the excess.

use crate::board::{MAX_SIZE, Size, Solution};

/// Room for the longest fixed-length copy after the last row.
const SLACK: usize = 255 + 8;

/// A write position in a buffer that is known to be long enough.
pub(super) struct Cursor<'a> {
    buffer: &'a mut [u8],
    at: usize,
}

impl Cursor<'_> {
    /// The text that `write` makes, which must be at most `longest` bytes.
    #[inline(always)]
    pub(super) fn collect(longest: usize, write: impl FnOnce(&mut Cursor)) -> Vec<u8> {
        let mut buffer = vec![0; longest + SLACK];
        let mut cursor = Cursor {
            buffer: &mut buffer,
            at: 0,
        };
        write(&mut cursor);
        let len = cursor.at;
        buffer.truncate(len);
        buffer
    }

    #[inline(always)]
    fn window<const N: usize>(&mut self) -> &mut [u8; N] {
        self.buffer[self.at..]
            .first_chunk_mut()
            .expect("the buffer has slack")
    }

    #[inline(always)]
    pub(super) fn put<const N: usize>(&mut self, snippet: &Snippet<N>) {
        *self.window() = snippet.bytes;
        self.at += usize::from(snippet.len);
    }

    #[inline(always)]
    pub(super) fn put_number(&mut self, number: u64) {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(number).as_bytes();
        self.buffer[self.at..][..digits.len()].copy_from_slice(digits);
        self.at += digits.len();
    }
}

/// Text of at most `N` bytes.
#[derive(Clone, Copy)]
pub(super) struct Snippet<const N: usize> {
    bytes: [u8; N],
    len: u8,
}

impl<const N: usize> Snippet<N> {
    pub(super) fn new(text: &str) -> Self {
        let mut bytes = [0; N];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self {
            bytes,
            len: text.len() as u8,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len.into()
    }
}

/// Writes a solution's columns between separators, two columns at a time.
pub(super) struct BoardText {
    /// By `pair_index`: up to six bytes of text, and their number in the last byte.
    pairs: Box<[[u8; 8]; PAIRS]>,
    /// The same for every solution, since each has every column once.
    len: usize,
}

const PAIRS: usize = MAX_SIZE * MAX_SIZE;

/// Column 64 shares its place with the zero that follows an odd board, which has no column 64.
#[inline(always)]
fn pair_index(first: u8, second: u8) -> usize {
    usize::from(first) % MAX_SIZE * MAX_SIZE + usize::from(second) % MAX_SIZE
}

impl BoardText {
    pub(super) fn new(size: Size, separator: char, zero_based: bool) -> Self {
        let n = size.get() as u8;
        let word = |column: u8| match column {
            0 => String::new(),
            _ => format!("{}{separator}", column - u8::from(zero_based)),
        };
        let words: Vec<String> = (0..=n).map(word).collect();
        let mut pairs = Box::new([[0; 8]; PAIRS]);
        for (first, second) in itertools::iproduct!(1..=n, 0..=n) {
            let text = Snippet::<8>::new(
                &[first, second]
                    .map(|column| words[usize::from(column)].as_str())
                    .concat(),
            );
            let pair = &mut pairs[pair_index(first, second)];
            *pair = text.bytes;
            pair[7] = text.len;
        }
        Self {
            pairs,
            len: words.concat().len() - 1,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn put(&self, solution: &Solution, cursor: &mut Cursor) {
        // A board takes at most 183 bytes, so a byte can count them and no bounds check is needed.
        let (window, mut at) = (cursor.window::<SLACK>(), 0_u8);
        for &[first, second] in
            &solution.padded().as_chunks().0[..solution.size().get().div_ceil(2)]
        {
            let pair = self.pairs[pair_index(first, second)];
            window[usize::from(at)..][..8].copy_from_slice(&pair);
            at = at.wrapping_add(pair[7]);
        }
        cursor.at += self.len;
    }
}
