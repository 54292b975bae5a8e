//! Fast text. Whatever a row can hold is spelt out once, beforehand. Writing it is then a copy of a
//! fixed length, which is a few instructions, and the next piece overwrites the excess.

use crate::board::{MAX_SIZE, Size, Solution};

/// Room for the longest fixed-length copy after the last row.
const SLACK: usize = 255 + 8;

const ONE_STORE: usize = 16;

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
        let window = self.window::<N>();
        // Stores are what text costs, and most snippets need only one.
        if N > ONE_STORE && snippet.len() <= ONE_STORE {
            window[..ONE_STORE].copy_from_slice(&snippet.bytes[..ONE_STORE]);
        } else {
            *window = snippet.bytes;
        }
        self.at += usize::from(snippet.len);
    }

    #[inline(always)]
    pub(super) fn put_number(&mut self, number: impl itoa::Integer) {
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
    /// By `first * RADIX + second`. The zeros that follow a board have no text.
    pairs: Box<[[u8; 8]; PAIRS]>,
    pair_lens: Box<[u8; PAIRS]>,
    /// The same for every solution, since each has every column once.
    len: usize,
}

const RADIX: usize = MAX_SIZE + 1;
const PAIRS: usize = (RADIX * RADIX).next_power_of_two();

impl BoardText {
    pub(super) fn new(size: Size, separator: char, zero_based: bool) -> Self {
        let numbers = (1..=size.get())
            .map(|column| format!("{}{separator}", column - usize::from(zero_based)));
        let words: Vec<String> = [String::new()].into_iter().chain(numbers).collect();
        let (mut pairs, mut pair_lens) = (Box::new([[0; 8]; PAIRS]), Box::new([0; PAIRS]));
        for (first, second) in itertools::iproduct!(0..words.len(), 0..words.len()) {
            let Snippet { bytes, len } =
                Snippet::new(&format!("{}{}", words[first], words[second]));
            (
                pairs[first * RADIX + second],
                pair_lens[first * RADIX + second],
            ) = (bytes, len);
        }
        Self {
            pairs,
            pair_lens,
            len: words.concat().len() - 1,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn put(&self, solution: &Solution, cursor: &mut Cursor) {
        const EVERY_OTHER_BYTE: u64 = 0x00ff_00ff_00ff_00ff;
        // A board takes at most 183 bytes, so a byte can count them and no bounds check is needed.
        let (window, mut at) = (cursor.window::<SLACK>(), 0_u8);
        for &eight in solution.words() {
            let eight = u64::from_le_bytes(eight);
            let four_pairs =
                (eight & EVERY_OTHER_BYTE) * RADIX as u64 + (eight >> 8 & EVERY_OTHER_BYTE);
            for shift in [0, 16, 32, 48] {
                let pair = (four_pairs >> shift) as usize % PAIRS;
                window[usize::from(at)..][..8].copy_from_slice(&self.pairs[pair]);
                at = at.wrapping_add(self.pair_lens[pair]);
            }
        }
        cursor.at += self.len;
    }
}
