//! The query of a URL, whose names are those of the command's options.

use std::ops::RangeInclusive;

use itertools::{Itertools, chain};

use crate::board::{ChessSquare, Size};
use crate::error::{Error, quoted};
use crate::expr::Selection;

/// Those that may be given more than once.
const REPEATED: [&str; 5] = ["define", "where", "queen", "block", "found"];

pub(in crate::web) struct Parameters(Vec<(String, String)>);

impl Parameters {
    /// A name that is not known would be ignored, and the answer be to another question.
    pub(super) fn of(query: &str, known: &[&str]) -> Result<Self, Error> {
        let pairs = form_urlencoded::parse(query.as_bytes())
            .into_owned()
            .collect_vec();
        let names = pairs.iter().map(|(name, _)| name.as_str());
        if let Some(name) = names.clone().find(|name| !known.contains(name)) {
            return Err(Error::Invalid(format!(
                "unknown parameter {}: this route takes {}",
                quoted(name),
                if known.is_empty() {
                    "none".into()
                } else {
                    known.join(", ")
                }
            )));
        }
        match names.duplicates().find(|name| !REPEATED.contains(name)) {
            Some(name) => Err(Error::Invalid(format!("{name} is repeated: give it once"))),
            None => Ok(Self(pairs)),
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    pub(super) fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.0.iter().filter(move |(own, _)| own == name);
        named.map(|(_, value)| value.as_str())
    }

    pub(super) fn required(&self, name: &str) -> Result<&str, Error> {
        let missing = || Error::Invalid(format!("{name} is missing: add {name}= to the query"));
        self.get(name).ok_or_else(missing)
    }

    pub(super) fn flag(&self, name: &str) -> Result<bool, Error> {
        let text = self.get(name).unwrap_or("false");
        text.parse()
            .map_err(|_| Error::Invalid(format!("{name} is {}: give true or false", quoted(text))))
    }

    /// The least of the range, if it is left out. A larger number is past a limit, and no mistake.
    pub(super) fn number(&self, name: &str, range: RangeInclusive<u64>) -> Result<u64, Error> {
        let (least, most) = range.clone().into_inner();
        let text = self.get(name);
        let cause = || {
            format!(
                "{name} is {}: give a whole number from {least} to {most}",
                quoted(text.unwrap_or(""))
            )
        };
        match text.map_or(Ok(least), str::parse) {
            Ok(number) if range.contains(&number) => Ok(number),
            Ok(number) if number > most => Err(Error::Refused(cause())),
            _ => Err(Error::Invalid(cause())),
        }
    }

    pub(super) fn size(&self, largest: usize) -> Result<Size, Error> {
        match self.required("n")?.parse::<Size>()? {
            size if size.get() > largest => Err(Error::Refused(format!(
                "size {size} is past this route's limit of {largest}: give a smaller one, or use the command"
            ))),
            size => Ok(size),
        }
    }

    /// In the order given, each once.
    pub(super) fn queens(&self, size: Size) -> Result<Vec<ChessSquare>, Error> {
        let square = |name: &str| ChessSquare::new(size, name);
        self.all("queen")
            .map(square)
            .process_results(|queens| queens.unique().collect())
    }

    pub(super) fn selection(&self) -> Result<Selection, Error> {
        let mut selection = self
            .all("define")
            .try_fold(Selection::new(), Selection::define_as_typed)?;
        selection = self.all("where").try_fold(selection, Selection::matching)?;
        selection = self.all("queen").try_fold(selection, Selection::queen)?;
        self.all("block").try_fold(selection, Selection::block)
    }

    /// The command that asks the same, for a POSIX shell.
    pub(super) fn command(&self, name: &str) -> String {
        self.command_at(name, self.get("n").unwrap_or("N"))
    }

    /// The same for other sizes.
    pub(super) fn command_at(&self, name: &str, sizes: &str) -> String {
        let option = |(name, value): &(String, String)| match (name.as_str(), value.as_str()) {
            ("fundamental" | "all", "true") => Some(format!("--{name}")),
            (
                "define" | "where" | "queen" | "block" | "by" | "seed" | "strategy" | "format",
                value,
            ) => {
                let joint = if value.starts_with('-') { '=' } else { ' ' };
                Some(format!("--{name}{joint}{}", shell_word(value)))
            }
            _ => None,
        };
        let start = ["queens".into(), name.into(), shell_word(sizes)];
        chain!(start, self.0.iter().filter_map(option)).join(" ")
    }
}

/// A terminal acts on a control character even between quotes, and to us it is at most a space.
fn shell_word(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    shlex::try_quote(&text)
        .expect("NUL is a control character")
        .into_owned()
}
