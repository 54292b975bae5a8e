//! Boards that were read, selected and written like a listing.

use std::io::Write;

use itertools::{Itertools, chain};

use super::batches::Batcher;
use super::carried::Carried;
use super::file::BoardFile;
use super::input::Input;
use super::named::{Named, word_for};
use crate::error::Error;
use crate::expr::{ColumnName, Property, Selection};
use crate::field::Field;
use crate::plan::Split;
use crate::read::{Heading, InputFile, Role};
use crate::runtime::Settings;
use crate::write::{Format, Style};

/// Selects from the boards of some files, and writes them in any format, in their own order and with
/// their duplicates. The other columns of a table, and the other members of a JSON object, are carried
/// through. One that has a field's name and type must be true of its board.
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
    pub(super) input: Input,
    pub(super) style: Style,
    has_chosen_fields: bool,
    pub(super) selections: Vec<Selection>,
    pub(super) fundamental: bool,
    pub(super) limit: Option<u64>,
    pub(super) skip_invalid: bool,
}

impl Query {
    /// Every board, with the default fields and any others that are defined or that the files have, if the format has fields.
    pub fn new(input: Input, format: Format) -> Self {
        Self {
            input,
            style: Style::new(format),
            has_chosen_fields: false,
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

    /// Leaves out the boards that are no solutions, or whose rows say something false. Otherwise the first is an error.
    #[must_use]
    pub fn skip_invalid(self, skip_invalid: bool) -> Self {
        Self {
            skip_invalid,
            ..self
        }
    }

    /// As for a [`Listing`](crate::Listing::fields). A rank needs a table of all solutions or classes of the size.
    pub fn fields(self, fields: impl IntoIterator<Item = Field>) -> Result<Self, Error> {
        self.properties(fields.into_iter().map(Property::from))
    }

    /// The same for any properties. If one is a [column of the input](Selection::with_columns), the columns
    /// are just those that are named, in their order.
    ///
    /// ```
    /// use queens::{Format, Input, Query, Selection, Settings};
    ///
    /// let input = Input::from_bytes("mine.csv", "who,board,score\nme,15863724,0.9\nyou,35281746,0.2\n");
    /// let selection = Selection::new().with_columns().matching("score > 0.5")?;
    /// let query = Query::new(input, Format::Csv).select(&selection);
    /// let mut text = Vec::new();
    /// query.properties(selection.properties("who,q1+q2")?)?.write(&Settings::new(), &mut text)?;
    /// assert_eq!(text, b"who,q1+q2\nme,6\n");
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn properties(self, properties: impl IntoIterator<Item = Property>) -> Result<Self, Error> {
        let style = self.style.fields(properties)?;
        Ok(Self {
            style,
            has_chosen_fields: true,
            ..self
        })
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

    /// As for a [`Listing`](crate::Listing::split). A column of that name in the input becomes `input_split`.
    pub fn split(self, split: Split) -> Result<Self, Error> {
        let style = self.style.split(split)?;
        Ok(Self { style, ..self })
    }

    /// Reads, selects and writes. Writes are large and each is flushed, so `out` needs no buffer.
    pub fn write(&self, settings: &Settings, out: impl Write) -> Result<(), Error> {
        let files = self.input.files(Some(settings))?;
        let of_datasets = files
            .iter()
            .flat_map(BoardFile::own_fields)
            .unique()
            .collect_vec();
        let named = Named::new(
            self.columns_named().map(|name| name.word.to_owned()),
            &of_datasets,
            self.input.options.by_column,
        );
        let (style, chosen) = self.style_with(&of_datasets);
        let mut carried = Carried::new(&style, !self.has_chosen_fields, chosen);
        // The header needs every file's columns. Only what cannot be opened twice stays open till its turn.
        let mut surveyed = Vec::new();
        for file in &files {
            let open = self.open(file, &named, settings)?;
            let heading = open.heading.clone();
            if self.style.is_table() {
                carried.follow(&heading);
            }
            let stays_open = surveyed.is_empty() || !file.source.can_be_read_twice();
            surveyed.push((file, heading, stays_open.then_some(open)));
        }

        self.check_meanings(surveyed.iter().map(|(file, heading, _)| (*file, heading)))?;
        self.check_names(surveyed.iter().map(|(_, heading, _)| heading), &of_datasets)?;

        let query = Self {
            style,
            ..self.clone()
        };
        let mut batcher = Batcher::new(&query, settings, carried, named, out);
        let outcome = surveyed.into_iter().try_for_each(|(file, heading, open)| {
            let mut open = open.map_or_else(|| self.input.open(file, settings), Ok)?;
            open.heading = heading;
            batcher.next_file();
            let origin = open.origin();
            file.read(open, settings, &mut |entry| batcher.take(entry, origin))
        });
        batcher.finish(outcome)
    }

    /// The columns of the input that are named.
    fn columns_named(&self) -> impl Iterator<Item = ColumnName<'_>> {
        let in_fields = self.style.fields.iter().flat_map(Property::columns_named);
        chain!(
            self.selections.iter().flat_map(Selection::columns_named),
            in_fields
        )
    }

    fn check_names<'a>(
        &self,
        headings: impl Iterator<Item = &'a Heading>,
        of_datasets: &[Property],
    ) -> Result<(), Error> {
        let in_files = headings
            .flat_map(|heading| &heading.columns)
            .filter(|column| !matches!(column.role, Role::Claim(_)));
        let names = chain!(
            in_files.map(|column| column.name.clone()),
            of_datasets.iter().map(|own| own.to_string().into())
        );
        let known = names
            .map(|name| word_for(&name))
            .filter(|word| !word.is_empty())
            .unique()
            .collect_vec();
        let mut named = self.columns_named();
        let defined = self
            .selections
            .iter()
            .flat_map(Selection::defined)
            .map(|own| own.to_string());
        named
            .find(|name| !known.iter().any(|own| own == name.word))
            .map_or(Ok(()), |name| Err(name.unknown(&known, defined)))
    }

    /// A dataset's field is computed for every board, so no other file may mean something else by its name.
    fn check_meanings<'a>(
        &self,
        files: impl Iterator<Item = (&'a BoardFile, &'a Heading)> + Clone,
    ) -> Result<(), Error> {
        for word in self.columns_named().map(|name| name.word).unique() {
            let meaning = |(file, heading): (&'a BoardFile, &Heading)| {
                let mut defined = file.own_fields().into_iter();
                let defined = defined.find(|own| word_for(own.to_string().as_bytes()) == word);
                let mut columns = heading.columns.iter();
                let is_there = defined.is_some() || columns.any(|own| word_for(&own.name) == word);
                is_there.then_some((defined, file))
            };
            let mut meanings = files
                .clone()
                .filter_map(meaning)
                .dedup_by(|a, b| a.0 == b.0);
            if let Some(((_, one), (_, other))) = meanings.next_tuple() {
                return Err(Error::Invalid(format!(
                    "{word} means one thing in {} and another in {}: query them apart, or name the files in \
                     place of a dataset's folder",
                    one.source.name().display(),
                    other.source.name().display()
                )));
            }
        }
        Ok(())
    }

    /// The style with only the fields that are computed. Each column of the input that was among them comes
    /// with the number of those before it.
    fn style_with(&self, of_datasets: &[Property]) -> (Style, Vec<(String, usize)>) {
        let (mut style, mut chosen) = (self.style.clone(), Vec::new());
        if !self.has_chosen_fields {
            let defined = self
                .selections
                .iter()
                .flat_map(Selection::defined)
                .collect_vec();
            let word = |own: &Property| word_for(own.to_string().as_bytes());
            let stored = of_datasets
                .iter()
                .filter(|own| !defined.iter().any(|other| word(other) == word(own)));
            return (style.and_defined(chain!(stored, &defined).cloned()), chosen);
        }
        for field in std::mem::take(&mut style.fields) {
            let word = field.column_name();
            match (
                of_datasets
                    .iter()
                    .find(|own| Some(&*word_for(own.to_string().as_bytes())) == word),
                word,
            ) {
                (None, Some(word)) => chosen.push((word.to_owned(), style.fields.len())),
                (stored, _) => style.fields.push(stored.unwrap_or(&field).clone()),
            }
        }
        (style, chosen)
    }

    /// Opens a file, and learns as much of its columns as the output needs beforehand.
    fn open<'a>(
        &'a self,
        file: &'a BoardFile,
        named: &Named,
        settings: &'a Settings,
    ) -> Result<InputFile<'a>, Error> {
        let mut open = self.input.open(file, settings)?;
        let may_have_more = (self.style.is_table() || named.needs_cells())
            && open.survey_head(!self.has_chosen_fields && self.limit.is_none());
        // JSON Lines have no header, so they can gain members on the way.
        let needs_all = self.style.is_table() && self.style.format != Format::Jsonl
            || !named.has_all_in(&open.heading);
        if may_have_more && needs_all && file.source.can_be_read_twice() {
            let keeps_all = self.selections.iter().all(Selection::is_empty)
                && !self.fundamental
                && !self.skip_invalid;
            let most = self.limit.filter(|_| keeps_all).unwrap_or(u64::MAX);
            open.heading = self.input.open(file, settings)?.survey(open.heading, most);
        }
        Ok(open)
    }
}
