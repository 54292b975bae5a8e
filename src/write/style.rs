//! A format and its options, at any size.

use super::Format;
use super::table::Columns;
use crate::board::Size;
use crate::error::{Error, OutputOption, Remedy};
use crate::expr::Property;
use crate::field::Field;

/// A row of boards is built in memory, so it must have an end.
pub(crate) const MOST_ACROSS: usize = 1000;
/// The boards in one picture.
pub(super) const MOST_DRAWN: usize = 1000;
const PICTURES: [Format; 2] = [Format::Svg, Format::Png];
const TABLES: [Format; 3] = [Format::Csv, Format::Jsonl, Format::Parquet];

#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub(crate) format: Format,
    pub(crate) fields: Vec<Property>,
    pub(super) across: Option<usize>,
    #[cfg_attr(not(feature = "pictures"), expect(dead_code))]
    pub(super) shaded_center: Option<usize>,
    pub(crate) caption: String,
    pub(crate) zero_based: bool,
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
        Property::columns(&self.fields, size).map(Columns::new)
    }

    pub(crate) fn fields(self, fields: impl IntoIterator<Item = Property>) -> Result<Self, Error> {
        self.require(OutputOption::Fields, &TABLES)?;
        let fields = Vec::from_iter(fields);
        if fields.is_empty() {
            return Err(Error::Invalid(
                "no field was given: name at least one".into(),
            ));
        }
        Ok(Self { fields, ..self })
    }

    pub(crate) fn across(self, across: usize) -> Result<Self, Error> {
        self.require(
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
        self.require(OutputOption::ShadeCenter, &PICTURES)?;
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
            self.require(
                OutputOption::ZeroBased,
                &[&TABLES[..], &[Format::Columns]].concat(),
            )?;
        }
        Ok(Self { zero_based, ..self })
    }

    fn require(&self, option: OutputOption, formats: &[Format]) -> Result<(), Error> {
        if formats.contains(&self.format) {
            return Ok(());
        }
        let (format, formats) = (self.format.name(), itertools::join(formats, " or "));
        let cause = format!("the {format} format has no use for {}", option.in_words());
        Err(Error::Invalid(cause).with_remedy(Remedy::OtherFormat {
            format,
            option,
            formats,
        }))
    }
}
