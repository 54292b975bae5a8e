//! A cell of a user's own column: its type, and how it is spelt in CSV and in JSON.

use std::borrow::Cow;

use super::parquet::StoredType;

/// Up to here a float holds every whole number.
const EXACT_IN_A_FLOAT: u64 = 1 << f64::MANTISSA_DIGITS;
/// A float that is printed in full has no more digits.
const FLOAT_DIGITS: usize = 17;

/// The type that a column has in Parquet.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum CellType {
    /// The column has had no value yet.
    #[default]
    Unknown,
    Flag,
    /// Of 32 bits.
    Small,
    /// Of 64 bits, each of which a float could hold too.
    Whole,
    Large,
    Real,
    Text,
    /// Lists, objects, or a mixture of types.
    Json,
    /// As in the Parquet file that it comes from.
    Stored(StoredType),
}

impl CellType {
    pub(crate) fn of_json(value: &[u8]) -> Self {
        let text = || str::from_utf8(value).unwrap_or_default();
        let is_float = || {
            let mantissa = text().split(['e', 'E']).next().unwrap_or_default();
            let digits = mantissa.trim_matches(['-', '0', '.']).replace('.', "");
            text().contains(['.', 'e', 'E'])
                && digits.len() <= FLOAT_DIGITS
                && text().parse().is_ok_and(f64::is_finite)
        };
        match value.first() {
            None | Some(b'n') => Self::Unknown,
            Some(b't' | b'f') => Self::Flag,
            Some(b'"') => Self::Text,
            Some(b'[' | b'{') => Self::Json,
            Some(_) => match text().parse().map(i64::unsigned_abs) {
                Ok(..=EXACT_IN_A_FLOAT) => Self::Whole,
                Ok(_) => Self::Large,
                Err(_) if is_float() => Self::Real,
                Err(_) => Self::Json,
            },
        }
    }

    pub(crate) fn holds(&self, other: &Self) -> bool {
        self == other || self.join(other) == *self
    }

    /// The narrowest type that holds the values of both.
    pub(crate) fn join(&self, other: &Self) -> Self {
        match (self, other) {
            _ if self == other => self.clone(),
            (Self::Unknown, only) | (only, Self::Unknown) => only.clone(),
            (Self::Stored(nulls), only) | (only, Self::Stored(nulls))
                if nulls.loosened() == Self::Unknown =>
            {
                only.clone()
            }
            (Self::Stored(stored), other) | (other, Self::Stored(stored)) => {
                stored.loosened().join(other)
            }
            (Self::Whole, wider @ (Self::Large | Self::Real))
            | (wider @ (Self::Large | Self::Real), Self::Whole) => wider.clone(),
            _ => Self::Json,
        }
    }
}

/// A JSON value as a cell of CSV: a string without its quotes, and null as nothing.
pub(crate) fn unquoted(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        b"null" => Cow::default(),
        [b'"', inner @ .., b'"'] if !inner.contains(&b'\\') => inner.into(),
        [b'"', ..] => serde_json::from_slice::<String>(value)
            .map_or(value.into(), |text| text.into_bytes().into()),
        _ => value.into(),
    }
}

pub(crate) fn json_string(text: &str) -> Vec<u8> {
    serde_json::to_vec(text).expect("any text is a JSON string")
}

/// JSON has line ends only between its tokens. Parsing it instead would round long numbers.
pub(crate) fn on_one_line(value: &[u8]) -> Vec<u8> {
    let lines = value.split(|byte| b"\r\n".contains(byte));
    lines.flat_map(<[u8]>::trim_ascii).copied().collect()
}

/// With an apostrophe before what a spreadsheet would take for a formula.
pub(crate) fn inert(text: &[u8]) -> Cow<'_, [u8]> {
    match text.trim_ascii() {
        [b'+' | b'-', rest @ ..] if is_unsigned_number(rest) => text.into(),
        [b'=' | b'@' | b'+' | b'-', ..] => [b"'", text].concat().into(),
        _ => text.into(),
    }
}

/// Text that no spreadsheet runs, whether it splits a line at commas, semicolons or tabs.
pub(crate) fn csv_cell(text: &[u8]) -> Cow<'_, [u8]> {
    let text = inert(text);
    if !text.iter().any(|byte| b",;\t\"\r\n".contains(byte)) {
        return text;
    }
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .buffer_capacity(2 * text.len())
        .from_writer(Vec::new());
    writer.write_record([text]).expect("a Vec takes any write");
    let mut line = writer.into_inner().expect("a Vec takes any write");
    line.pop();
    line.into()
}

/// With any country's marks, as `1.234,5` or `5 %`. Nothing at all counts too, since a lone dash is no formula.
fn is_unsigned_number(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let is_mark = |c: char| ".,' \u{a0}\u{202f}".contains(c);
    let bare = text.trim_end_matches('%').replace(is_mark, "");
    // Digits in groups after a plain space are a telephone number, which a spreadsheet tries to run.
    let has_groups = text.trim_end_matches([' ', '%']).contains(' ');
    ["", "inf", "infinity"].contains(&&*bare.to_lowercase())
        || !has_groups
            && bare.starts_with(|c: char| c.is_ascii_digit())
            && bare.parse::<f64>().is_ok()
}
