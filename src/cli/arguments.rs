//! Reading arguments, and saying in one line what is wrong with them.

use std::error::Error as _;
use std::fmt::Display;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use itertools::Itertools;

/// Takes one of a list of names, which help and shell completions then know too.
pub(super) fn one_of<T>(
    names: impl IntoIterator<Item = &'static str>,
) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = crate::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// Takes a whole number within bounds.
pub(super) fn between<T: FromStr + PartialOrd + Display + Copy>(
    least: T,
    most: T,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = text
            .trim()
            .parse()
            .ok()
            .filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("give a whole number from {least} to {most}"))
    }
}

/// Clap's complaint on one line. A request for help is answered here, and ends the process.
pub(super) fn explain(error: &clap::Error) -> String {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    if let Some(ours) = error
        .source()
        .and_then(|source| source.downcast_ref::<crate::Error>())
    {
        return super::hinted(ours);
    }
    let text = error.render().to_string();
    let paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let said = paragraphs.take_while(|paragraph| {
        !paragraph.starts_with("Usage:") && !paragraph.starts_with("For more")
    });
    // No value of ours starts with a dash, so the tip on passing one would mislead.
    let line = said
        .filter(|paragraph| !paragraph.contains("tip: to pass"))
        .map(|paragraph| paragraph.split_whitespace().join(" "))
        .join("; ");
    match error.get(ContextKind::Usage) {
        Some(_) => format!("{line}; --help lists what is accepted"),
        None => line,
    }
}
