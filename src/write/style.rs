//! A format and its options, at any size.

use super::Format;
use super::table::Columns;
use crate::board::Size;
use crate::error::{Error, OutputOption, Remedy};
use crate::expr::Property;
use crate::field::Field;
use crate::plan::Split;

/// A row of boards is built in memory, so it must have an end.
pub(crate) const MOST_ACROSS: usize = 1000;
/// The boards in one picture.
pub(crate) const MOST_DRAWN: usize = 1000;
const PICTURES: [Format; 2] = [Format::Svg, Format::Png];
pub(crate) const TABLES: [Format; 3] = [Format::Csv, Format::Jsonl, Format::Parquet];

#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub(crate) format: Format,
    pub(crate) fields: Vec<Property>,
    pub(super) across: Option<usize>,
    #[cfg_attr(not(feature = "pictures"), expect(dead_code))]
    pub(super) shaded_center: Option<usize>,
    pub(crate) caption: String,
    pub(crate) zero_based: bool,
    pub(crate) split: Option<Split>,
}

impl Style {
    pub(crate) fn new(format: Format) -> Self {
        Self {
            format,
            fields: match TABLES.contains(&format) {
                true => Field::defaults().map(Property::from).collect(),
                false => vec![Field::SOLUTION.into()],
            },
            across: None,
            shaded_center: None,
            caption: String::new(),
            zero_based: false,
            split: None,
        }
    }

    /// With some more fields at the end, if the format has fields.
    pub(crate) fn and_defined(mut self, defined: impl IntoIterator<Item = Property>) -> Self {
        if self.is_table() {
            self.fields.extend(defined);
        }
        self
    }

    pub(crate) fn is_table(&self) -> bool {
        TABLES.contains(&self.format)
    }

    pub(crate) fn columns(&self, size: Size) -> Result<Columns, Error> {
        let mut columns = Columns::new(Property::columns(&self.fields, size)?);
        if self.split.is_some() {
            Split::check_beside(&columns.fields)?;
            columns.texts.push(Split::COLUMN.into());
        }
        Ok(columns)
    }

    pub(crate) fn fields(self, fields: impl IntoIterator<Item = Property>) -> Result<Self, Error> {
        self.format.require(OutputOption::Fields, &TABLES)?;
        let fields = Vec::from_iter(fields);
        if fields.is_empty() {
            return Err(Error::Invalid(
                "no field was given: name at least one".into(),
            ));
        }
        Ok(Self { fields, ..self })
    }

    pub(crate) fn across(self, across: usize) -> Result<Self, Error> {
        self.format.require(
            OutputOption::Across,
            &[[Format::Grid, Format::Matrix], PICTURES].concat(),
        )?;
        if !(1..=MOST_ACROSS).contains(&across) {
            return Err(Error::Invalid(format!(
                "cannot set {across} boards across: give a number from 1 to {MOST_ACROSS}"
            )));
        }
        let across = Some(across);
        Ok(Self { across, ..self })
    }

    pub(crate) fn shade_center(self, k: usize) -> Result<Self, Error> {
        self.format.require(OutputOption::ShadeCenter, &PICTURES)?;
        if k == 0 {
            return Err(Error::Invalid(
                "cannot shade a block of side 0: give 1 or more".into(),
            ));
        }
        Ok(Self {
            shaded_center: Some(k),
            ..self
        })
    }

    pub(crate) fn zero_based(self, zero_based: bool) -> Result<Self, Error> {
        if zero_based {
            self.format.require(
                OutputOption::ZeroBased,
                &[&TABLES[..], &[Format::Columns, Format::Npy]].concat(),
            )?;
        }
        Ok(Self { zero_based, ..self })
    }

    pub(crate) fn split(self, split: Split) -> Result<Self, Error> {
        self.format.require(OutputOption::Split, &TABLES)?;
        let split = Some(split);
        Ok(Self { split, ..self })
    }
}

impl Format {
    /// Fails unless it is one of those that have a use for an option.
    pub(crate) fn require(self, option: OutputOption, formats: &[Format]) -> Result<(), Error> {
        if formats.contains(&self) {
            return Ok(());
        }
        let (format, formats) = (self.name(), itertools::join(formats, " or "));
        let cause = format!("the {format} format has no use for {}", option.in_words());
        Err(Error::Invalid(cause).with_remedy(Remedy::OtherFormat {
            format,
            option,
            formats,
        }))
    }
}
