//! Reads the instances of CSPLib's problems 79 and 80: completion, blocked queens and excluded diagonals.
//!
//! ```text
//! letting n = 8
//! letting init = [[4, 1], [3, 3]]     queens, as row and column from 0
//! letting blocks = [[1, 2], [8, 8]]   blocked squares, from 1
//! numdiags = 2                        how many of the diagonals count
//! diags = [[4, 1], [5, 0]]            [d, 1] bars row + column = d, and [d, 0] row - column + n - 1 = d
//! ```

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;

use super::parameters::{Fault, Pair, Parameter, parameters};
use crate::board::{MAX_SIZE, Size, SquareName, Squares};
use crate::error::{Error, ErrorKind, quoted, quoted_path};
use crate::expr::Selection;

/// Far more than every square of the largest board takes.
const MOST_BYTES: u64 = 4 << 20;
const NAMES: [&str; 5] = ["n", "init", "blocks", "numdiags", "diags"];

impl Selection {
    /// The puzzle in a file of CSPLib's problem 79 or 80. The selection has a [`size`](Self::size).
    pub fn read_instance(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let name = quoted_path(path);
        // PowerShell and Notepad may save UTF-16.
        File::open(path)
            .map(|file| {
                DecodeReaderBytesBuilder::new()
                    .utf8_passthru(true)
                    .build(file)
            })
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => Error::about(
                    ErrorKind::Invalid,
                    path,
                    format!("there is no file {name}: check the path"),
                ),
                _ => Error::reading(path, error),
            })?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(Error::about(
                ErrorKind::Invalid,
                path,
                format!("{name} is over 4 MiB, too large for an instance: check the path"),
            ));
        }
        // Any other encoding can be odd only within a comment.
        let text = String::from_utf8_lossy(&bytes);
        if text.contains('\0') {
            return Err(Error::about(
                ErrorKind::Invalid,
                path,
                format!(
                    "{name} is not text: give one instance, unpacked, in UTF-8 or in UTF-16 with a byte-order mark"
                ),
            ));
        }
        instance(&text).map_err(|fault| fault.within(&name))
    }

    /// The same from the text of such a file: `n`, and any of `init` (queens, from 0), `blocks`
    /// (blocked squares, from 1) and `diags` (excluded diagonals).
    ///
    /// ```
    /// use queens::{Count, Selection, Settings};
    ///
    /// let puzzle = Selection::from_instance("letting n = 8\nletting init = [[4, 1], [3, 3]]")?;
    /// let count = Count::new(puzzle.size().unwrap()).select(&puzzle)?;
    /// assert_eq!(count.total(&Settings::new())?, 2);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn from_instance(text: &str) -> Result<Self, Error> {
        instance(text).map_err(|fault| fault.within("the instance"))
    }
}

fn instance(text: &str) -> Result<Selection, Fault> {
    let all = parameters(text)?;
    for (place, Parameter { name, line, .. }) in all.iter().enumerate() {
        if !NAMES.contains(&name.as_str()) {
            let names = NAMES.iter().join(", ");
            return Fault::at(
                *line,
                format!(
                    "{} is not part of an instance: use only {names}",
                    quoted(name)
                ),
            );
        }
        if let Some(first) = all[..place].iter().find(|other| other.name == *name) {
            return Fault::at(
                *line,
                format!(
                    "{name} was given on line {} already: keep one instance to a file",
                    first.line
                ),
            );
        }
    }
    let [n, init, blocks, numdiags, diags] =
        NAMES.map(|name| all.iter().find(|parameter| parameter.name == name));
    let n = n.ok_or_else(|| {
        Fault::anywhere("the size is missing: add a line such as `letting n = 8`")
    })?;
    let side = n.number()?;
    let Ok(size) = Size::new(side.try_into().unwrap_or(0)) else {
        return Fault::at(
            n.line,
            format!("n is {side}: give a size from 1 to {MAX_SIZE}"),
        );
    };
    let mut selection = Selection::new();
    selection.size = Some(size);
    selection.queens = squares(init, 0, size)?;
    selection.blocks = squares(blocks, 1, size)?;
    let excluded = diagonals(diags, numdiags, size)?;
    let named = |(row, column)| SquareName::Numbers {
        row: row + 1,
        column: column + 1,
    };
    selection.blocks.extend(excluded.places().map(named));
    Ok(selection)
}

fn squares(list: Option<&Parameter>, first: i64, size: Size) -> Result<Vec<SquareName>, Fault> {
    let Some(list) = list else {
        return Ok(Vec::new());
    };
    let last = first + size.get() as i64 - 1;
    let square = |&Pair { numbers, line }: &Pair| {
        if !numbers.iter().all(|number| (first..=last).contains(number)) {
            return Fault::at(
                line,
                format!(
                    "{numbers:?} is off the {size}×{size} board: in {}, rows and columns go from {first} to {last}",
                    list.name
                ),
            );
        }
        let [row, column] = numbers.map(|number| (number - first + 1) as usize);
        Ok(SquareName::Numbers { row, column })
    };
    list.pairs()?.iter().map(square).collect()
}

/// A file holds a series of instances, one for each number of its first diagonals.
fn diagonals(
    list: Option<&Parameter>,
    count: Option<&Parameter>,
    size: Size,
) -> Result<Squares, Fault> {
    let mut pairs = list.map_or(Ok(&[][..]), Parameter::pairs)?;
    if let Some(count) = count {
        let wanted = count.number()?;
        let Some(first) = usize::try_from(wanted)
            .ok()
            .and_then(|wanted| pairs.get(..wanted))
        else {
            let listed = pairs.len();
            return Fault::at(
                count.line,
                format!(
                    "numdiags is {wanted}, but diags has {listed}: give a number from 0 to {listed}"
                ),
            );
        };
        pairs = first;
    }
    let (last, mut excluded) = (size.get() as i64 - 1, Squares::NONE);
    for &Pair { numbers, line } in pairs {
        let [diagonal, kind] = numbers;
        if !(0..=2 * last).contains(&diagonal) || !(0..=1).contains(&kind) {
            return Fault::at(
                line,
                format!(
                    "{numbers:?} is no diagonal of the {size}×{size} board: give a number from 0 to {}, \
                 then 1 for a sum or 0 for a difference",
                    2 * last
                ),
            );
        }
        for row in 0..=last {
            let column = if kind == 1 {
                diagonal - row
            } else {
                row + last - diagonal
            };
            if (0..=last).contains(&column) {
                excluded.extend([(row as usize, column as usize)]);
            }
        }
    }
    Ok(excluded)
}
