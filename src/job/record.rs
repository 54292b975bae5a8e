//! The lines of a journal, and their checksums.

use itertools::Itertools;

/// A finished unit.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub(super) unit: u64,
    /// In microseconds: by the model, and as it took.
    pub(super) cost: u64,
    pub(super) time: u64,
    /// Where its boards start in the part file.
    pub(super) offset: u64,
    /// What it came to, which is the same whoever does it. For boards: their number, and their
    /// bytes' length and checksum.
    pub(super) result: Box<[u128]>,
}

impl Record {
    pub(super) fn to_line(&self, id: &str) -> String {
        let start = [self.unit, self.cost, self.time, self.offset].map(u128::from);
        sealed(id, &start.iter().chain(&self.result).join(" "))
    }

    /// The line is without its end.
    pub(super) fn parse(id: &str, line: &[u8]) -> Option<Self> {
        let mut words = unsealed(id, line)?.split(' ');
        let mut next = || words.next()?.parse().ok();
        Some(Self {
            unit: next()?,
            cost: next()?,
            time: next()?,
            offset: next()?,
            result: words.map(|word| word.parse().ok()).collect::<Option<_>>()?,
        })
    }

    /// The length and the checksum of its boards.
    pub(super) fn extent(&self) -> Option<(u64, u32)> {
        let [_, length, checksum] = *self.result else {
            return None;
        };
        length.try_into().ok().zip(checksum.try_into().ok())
    }
}

/// The text, a space, the CRC-32 of the job's id and the text, and the line's end.
pub(super) fn sealed(id: &str, text: &str) -> String {
    format!("{text} {}\n", checksum(id, text))
}

pub(super) fn unsealed<'a>(id: &str, line: &'a [u8]) -> Option<&'a str> {
    // A copy in text mode may have changed the line's end.
    let line = str::from_utf8(line.trim_ascii_end()).ok()?;
    let (text, stated) = line.rsplit_once(' ')?;
    (stated == checksum(id, text)).then_some(text)
}

fn checksum(id: &str, text: &str) -> String {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(id.as_bytes());
    hasher.update(text.as_bytes());
    format!("{:08x}", hasher.finalize())
}
