//! Boards that were read, selected and written like a listing.

mod run;

use std::io::Write;

use itertools::Itertools;

use super::{Entry, Input, InputFile};
use crate::error::Error;
use crate::field::Field;
use crate::format::{Format, Style};
use crate::query::Selection;
use crate::search::Settings;
use run::Run;

/// Selects from the boards of some files, and writes them in any format, in their own order and with
/// their duplicates. A table's columns that are no fields are carried through, as text.
///
/// ```
/// use queens::{Format, Input, Query, Selection, Settings};
///
/// let input = Input::from_bytes("mine.csv", "who,board\nme,15863724\nyou,35281746\n");
/// let query = Query::new(input, Format::Csv)
///     .select(&Selection::new().matching("central_symmetry")?)
///     .fields(["solution".parse()?])?;
/// let mut text = Vec::new();
/// query.write(&Settings::new(), &mut text)?;
/// assert_eq!(text, b"solution,who\n3 5 2 8 1 7 4 6,you\n");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Query {
    input: Input,
    style: Style,
    selections: Vec<Selection>,
    fundamental: bool,
    limit: Option<u64>,
    skip_invalid: bool,
}

impl Query {
    /// Every board, with the default fields if the format has fields.
    pub fn new(input: Input, format: Format) -> Self {
        Self {
            input,
            style: Style::new(format),
            selections: Vec::new(),
            fundamental: false,
            limit: None,
            skip_invalid: false,
        }
    }

    /// Only the boards that match. None does at a size where the selection makes no sense, and if
    /// that is so at every size that is read, the query fails.
    #[must_use]
    pub fn select(mut self, selection: &Selection) -> Self {
        self.selections.push(selection.clone());
        self
    }

    /// Only the first match of each class.
    #[must_use]
    pub fn fundamental(self, fundamental: bool) -> Self {
        Self {
            fundamental,
            ..self
        }
    }

    /// Only the first so many. What follows them may never be read.
    #[must_use]
    pub fn limit(self, limit: u64) -> Self {
        Self {
            limit: Some(limit),
            ..self
        }
    }

    /// Leaves out the boards that are no solutions. Otherwise the first is an error.
    #[must_use]
    pub fn skip_invalid(self, skip_invalid: bool) -> Self {
        Self {
            skip_invalid,
            ..self
        }
    }

    /// As for a [`Listing`](crate::Listing::fields). A rank needs a table of all solutions or classes of the size.
    pub fn fields(self, fields: impl IntoIterator<Item = Field>) -> Result<Self, Error> {
        let style = self.style.fields(fields)?;
        Ok(Self { style, ..self })
    }

    /// As for a [`Listing`](crate::Listing::across).
    pub fn across(self, across: usize) -> Result<Self, Error> {
        let style = self.style.across(across)?;
        Ok(Self { style, ..self })
    }

    /// As for a [`Listing`](crate::Listing::shade_center).
    pub fn shade_center(self, k: usize) -> Result<Self, Error> {
        let style = self.style.shade_center(k)?;
        Ok(Self { style, ..self })
    }

    /// As for a [`Listing`](crate::Listing::caption).
    #[must_use]
    pub fn caption(mut self, text: &str) -> Self {
        self.style.caption = text.to_owned();
        self
    }

    /// As for a [`Listing`](crate::Listing::zero_based).
    pub fn zero_based(self, zero_based: bool) -> Result<Self, Error> {
        let style = self.style.zero_based(zero_based)?;
        Ok(Self { style, ..self })
    }

    /// Reads, selects and writes. Writes are large and each is flushed, so `out` needs no buffer.
    pub fn write(&self, settings: &Settings, out: impl Write) -> Result<(), Error> {
        let sources = self.input.files()?;
        let open = |source| self.input.open(source, &settings.control);
        // The header needs every file's columns. Only what cannot be opened twice stays open till its turn.
        let (mut carried, mut opened) = (Vec::new(), Vec::<Option<InputFile>>::new());
        for source in &sources {
            let file = open(source)?;
            carried.extend(file.carried().into_iter().filter(|_| self.style.is_table()));
            opened.push((opened.is_empty() || !source.is_regular_file()).then_some(file));
        }
        let carried = carried.into_iter().unique().collect_vec();

        let mut run = Run::new(self, settings, &carried, out);
        let outcome = sources.iter().zip(opened).try_for_each(|(source, file)| {
            let file = file.map_or_else(|| open(source), Ok)?;
            let (origin, own) = (file.origin(), file.carried());
            let places = carried
                .iter()
                .map(|name| own.iter().position(|own| own == name))
                .collect_vec();
            file.read(
                &mut |Entry { spot, board, cells }| match board.into_solution() {
                    Ok(solution) => run.take(
                        solution,
                        places
                            .iter()
                            .map(|place| place.map_or(&[][..], |place| &cells[place])),
                    ),
                    Err(reason) => run.take_invalid(origin.fault(spot, reason)),
                },
            )
        });
        run.finish(outcome)
    }
}
