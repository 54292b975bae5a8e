//! Rows and columns. Each is a type of its own, so that one cannot be passed as the other.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{MAX_SIZE, Size};
use crate::error::{Error, quoted};

macro_rules! numbered_line {
    ($(#[$doc:meta])* $name:ident, $noun:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "usize", into = "usize")]
        pub struct $name(u8);

        impl $name {
            #[doc = concat!("The ", $noun, " with this number, or an error unless the number is from 1 to 64.")]
            pub fn new(number: usize) -> Result<Self, Error> {
                match number {
                    1..=MAX_SIZE => Ok(Self(number as u8)),
                    _ => Err(Error::Invalid(format!(
                        "{0} {number} is off every board: {0}s go from 1 to {MAX_SIZE}",
                        $noun
                    ))),
                }
            }

            #[doc = concat!("Every ", $noun, " of a board, in order.")]
            pub fn all(size: Size) -> impl DoubleEndedIterator<Item = Self> + Clone {
                (0..size.get()).map(Self::from_index)
            }

            /// The number, from 1.
            #[inline]
            pub fn get(self) -> usize {
                self.0.into()
            }

            /// The number from 0, to index a slice with.
            #[inline]
            pub fn index(self) -> usize {
                self.get() - 1
            }

            /// The index must be below 64.
            #[inline]
            pub(crate) fn from_index(index: usize) -> Self {
                debug_assert!(index < MAX_SIZE);
                Self(index as u8 + 1)
            }
        }

        impl TryFrom<usize> for $name {
            type Error = Error;

            fn try_from(number: usize) -> Result<Self, Error> {
                Self::new(number)
            }
        }

        impl From<$name> for usize {
            fn from(line: $name) -> Self {
                line.get()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                Self::new(text.trim().parse().map_err(|_| {
                    Error::Invalid(format!(
                        "{} is not a {}: give a whole number from 1 to {MAX_SIZE}",
                        quoted(text),
                        $noun
                    ))
                })?)
            }
        }
    };
}

numbered_line! {
    /// A row, from 1 at the top. A row prints, parses and serializes as its number.
    ///
    /// ```
    /// use queens::Row;
    /// assert_eq!(Row::new(1)?.index(), 0);
    /// assert!(Row::new(0).is_err());
    /// # Ok::<(), queens::Error>(())
    /// ```
    Row, "row"
}

numbered_line! {
    /// A column, from 1 at the left. A column prints, parses and serializes as its number.
    ///
    /// ```
    /// use queens::{Column, Size};
    /// assert_eq!(Column::all(Size::new(8)?).last(), Some("8".parse()?));
    /// # Ok::<(), queens::Error>(())
    /// ```
    Column, "column"
}
