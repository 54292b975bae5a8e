//! Divides boards into named parts, such as for training and for testing, by whole classes.

use std::fmt;
use std::str::FromStr;

use csv::ByteRecord;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::batch::{Batch, Delivery};
use super::search::Search;
use crate::board::{Place, Size, Solution, Symmetry};
use crate::error::{Error, quoted};
use crate::expr::Property;
use crate::field::Boards;
use crate::runtime::{Settings, mix};

/// A class draws one of so many lots, and each part takes a range of them.
const LOTS: usize = 1 << 16;
/// Up to this size the classes are counted, so that the shares hold even among a dozen. Past it they
/// are so many that the lots come out even. Stored datasets depend on it.
const LARGEST_COUNTED: usize = 16;
/// Thirds may be given as 0.333.
const TOLERANCE: f64 = 0.002;

/// The parts of a dataset or a listing, and their shares, written as `train=0.8,test=0.2`. All members of a class
/// are in one part, so no board of one is an image of a board of another. A class's part depends on
/// the seed, the shares in their order, and the class, and on no selection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Split {
    shares: Vec<(String, f64)>,
    seed: u64,
}

/// What places the cuts between the parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cuts {
    /// The size alone, so that a class is in one part in every dataset.
    BySize,
    /// The classes that match, as in format version 3: only for sizes that were stored so.
    #[cfg_attr(not(feature = "dataset"), expect(dead_code))]
    ByMatches,
}

#[cfg(feature = "dataset")]
impl Cuts {
    /// Those of a size that format version 3 wrote. Where it counted the same classes, the two are one.
    pub(crate) fn of_version_3(size: Size, is_selected: bool) -> Self {
        if is_selected || size.get() > LARGEST_COUNTED {
            Self::ByMatches
        } else {
            Self::BySize
        }
    }
}

impl Split {
    /// Chooses which classes go where. The default seed is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The column that has a board's part.
    pub(crate) const COLUMN: &str = "split";

    /// Fails if a field has the name of that column.
    pub(crate) fn check_beside(fields: &[Property]) -> Result<(), Error> {
        match fields
            .iter()
            .any(|own| own.to_string().eq_ignore_ascii_case(Self::COLUMN))
        {
            true => Err(Error::Invalid(
                "the split has a column called split: give the defined field another name".into(),
            )),
            false => Ok(()),
        }
    }

    pub(crate) fn at(&self, size: Size, settings: &Settings) -> Result<Division, Error> {
        self.divide(&Search::new(size), Cuts::BySize, settings)
    }

    /// With cuts at the shares of the lots, for things that are too many to count.
    pub(crate) fn evenly(&self) -> Division {
        self.cut(&vec![1; LOTS])
    }

    /// The search must be settled.
    pub(crate) fn divide(
        &self,
        matches: &Search,
        cuts: Cuts,
        settings: &Settings,
    ) -> Result<Division, Error> {
        let counted = match cuts {
            Cuts::ByMatches => matches.clone(),
            Cuts::BySize if matches.size.get() > LARGEST_COUNTED => return Ok(self.evenly()),
            Cuts::BySize => Search::new(matches.size),
        };
        Ok(self.cut(&self.count_lots(counted, settings)?))
    }

    /// Given how many classes have drawn each lot.
    fn cut(&self, drawn: &[u64]) -> Division {
        let each = drawn.iter().sum::<u64>() as f64
            / self.shares.iter().map(|(_, share)| share).sum::<f64>();
        let (mut wanted, mut taken, mut end) = (0.0, 0.0, 0);
        let ends = self.shares.iter().map(|(_, share)| {
            wanted += share * each;
            while end < LOTS && taken + drawn[end] as f64 / 2.0 <= wanted {
                (taken, end) = (taken + drawn[end] as f64, end + 1);
            }
            end
        });
        let names = self.shares.iter().map(|(name, _)| name.clone());
        Division {
            ends: ends.take(self.shares.len() - 1).collect(),
            names: names.collect(),
            seed: self.seed,
        }
    }

    /// How many of a search's classes draw each lot.
    fn count_lots(&self, search: Search, settings: &Settings) -> Result<Vec<u64>, Error> {
        let (mut drawn, classes) = (vec![0; LOTS], search.fundamental(true));
        let lots = |batch: &Batch| lots(&batch.boards, self.seed).collect_vec();
        classes.deliver(&settings.aside(), Delivery::default(), lots, |lots| {
            lots.into_iter().for_each(|lot| drawn[lot] += 1);
            Ok::<(), Error>(())
        })?;
        Ok(drawn)
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.shares.iter().map(|(name, _)| name.as_str()).collect()
    }
}

/// A split at one size.
pub(crate) struct Division {
    /// Where the lots of each part but the last end.
    ends: Vec<usize>,
    names: Vec<String>,
    seed: u64,
}

impl Division {
    /// Each board's part, by its place among the shares.
    pub(crate) fn parts_of(&self, boards: &Boards) -> Vec<usize> {
        lots(boards, self.seed)
            .map(|lot| self.part_of(lot))
            .collect()
    }

    /// The part of some queens, which is that of their images too. It must never change.
    pub(crate) fn part_of_queens(
        &self,
        size: Size,
        queens: impl Iterator<Item = Place> + Clone,
    ) -> usize {
        let hashes = Symmetry::ALL.map(|symmetry| {
            let moved = queens.clone().map(|place| symmetry.moves(place, size));
            let each = moved.map(|(row, column)| mix((row << 8 | column) as u64));
            each.fold(size.get() as u64, u64::wrapping_add)
        });
        let least = hashes.into_iter().fold(u64::MAX, u64::min);
        self.part_of(mix(mix(self.seed) ^ least) as usize % LOTS)
    }

    fn part_of(&self, lot: usize) -> usize {
        self.ends.partition_point(|&end| end <= lot)
    }

    /// Each board's part, as a row of text.
    pub(crate) fn texts_of(&self, boards: &Boards) -> Vec<ByteRecord> {
        self.names_of(&self.parts_of(boards))
    }

    pub(crate) fn names_of(&self, parts: &[usize]) -> Vec<ByteRecord> {
        let record = |&part: &usize| ByteRecord::from(&[self.name(part)][..]);
        parts.iter().map(record).collect()
    }

    pub(crate) fn name(&self, part: usize) -> &str {
        &self.names[part]
    }
}

/// Stored datasets depend on this function, so it must never change.
pub(super) fn hash(board: &Solution, seed: u64) -> u64 {
    let add = |state, &word| mix(state ^ u64::from_le_bytes(word));
    board.words().fold(mix(seed), add)
}

fn lots(boards: &Boards, seed: u64) -> impl Iterator<Item = usize> {
    boards
        .classes()
        .iter()
        .map(move |class| hash(&class.canonical, seed) as usize % LOTS)
}

impl Split {
    /// The shares as text that parses, and the seed.
    pub(crate) fn shares_and_seed(&self) -> (String, u64) {
        let share = |(name, share): &(String, _)| format!("{}={share}", name.escape_debug());
        (self.shares.iter().map(share).join(","), self.seed)
    }
}

/// The shares, as in `train=0.8,test=0.2`, which parse to the same split but for its seed.
impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shares_and_seed().0)
    }
}

/// The shares add up to 1, or to 100 with or without `%`.
impl FromStr for Split {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let invalid = |cause: String| {
            Error::Invalid(format!("{cause}: write a split as in train=0.8,test=0.2"))
        };
        let part = |part: &str| {
            let (name, share) = part
                .split_once('=')
                .map_or((part, ""), |(name, share)| (name.trim(), share));
            let is_word = |c: char| c.is_alphanumeric() || "_-".contains(c);
            if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_word) {
                return Err(invalid(format!(
                    "{} is not a name of a letter and then letters, digits, _ or -",
                    quoted(name)
                )));
            }
            match share.trim().trim_end_matches('%').parse::<f64>() {
                Ok(share) if share > 0.0 => Ok((name.to_owned(), share)),
                _ => Err(invalid(format!("{} has no share above 0", quoted(part)))),
            }
        };
        let shares: Vec<_> = text.split(',').map(part).try_collect()?;
        if let Some(name) = shares.iter().map(|(name, _)| name).duplicates().next() {
            return Err(invalid(format!("{} is named twice", quoted(name))));
        }
        let sum: f64 = shares.iter().map(|(_, share)| share).sum();
        if [1.0, 100.0]
            .iter()
            .all(|whole| (sum / whole - 1.0).abs() > TOLERANCE)
        {
            return Err(invalid(format!(
                "the shares add up to {}, not to 1",
                sum as f32
            )));
        }
        Ok(Self { shares, seed: 0 })
    }
}
