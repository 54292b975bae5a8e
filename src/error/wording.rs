//! Pieces of messages.

use std::ops::Range;
use std::path::Path;

use itertools::Itertools;

/// The text around a span on one line, and carets under the span on the next.
pub(super) fn with_caret(text: &str, span: &Range<usize>) -> String {
    const AROUND: usize = 36;
    // Every character must take one column, and none may steer the terminal.
    let plain = |c: char| match c {
        _ if c.is_whitespace() || c == '\u{feff}' => ' ',
        _ if c.is_control() => '?',
        _ => c,
    };
    let part = |range: Option<&str>| range.unwrap_or_default().chars().map(plain).collect_vec();
    let (mut before, mut rest) = (part(text.get(..span.start)), part(text.get(span.start..)));
    let marked = part(text.get(span.clone())).len().clamp(1, 2 * AROUND);
    if before.len() > 2 * AROUND {
        before.splice(..before.len() - AROUND, ['…']);
    }
    if rest.len() > marked + AROUND {
        rest.splice(marked + AROUND.., ['…']);
    }
    let line: String = before.iter().chain(&rest).collect();
    format!(
        "  {}\n  {}{}",
        line.trim_end(),
        " ".repeat(before.len()),
        "^".repeat(marked)
    )
}

/// Users' text for a message: in quotes, on one line, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = text.chars().take(LONGEST).collect();
    let dots = if shown.len() < text.len() { "…" } else { "" };
    format!("'{}{dots}'", shown.escape_debug())
}

/// Such as `1 solution` or `92 solutions`.
pub(crate) fn counted(number: impl Into<u128>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        many => format!("{many} {noun}s"),
    }
}

/// A path for a message: in quotes, on one line, and whole.
pub(crate) fn quoted_path(path: &Path) -> String {
    format!("'{}'", plain_path(path))
}

pub(super) fn plain_path(path: &Path) -> String {
    let escape = |c: char| {
        if c.is_control() {
            c.escape_debug().to_string()
        } else {
            c.to_string()
        }
    };
    path.to_string_lossy().chars().map(escape).collect()
}

/// Such as `about 3 hours of core time`, for seconds that a model gives.
pub(crate) fn in_core_time(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    let units = [
        (YEAR, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
    ];
    let (unit, name) = units
        .into_iter()
        .find(|&(unit, _)| seconds >= 2.0 * unit)
        .unwrap_or((1.0, "seconds"));
    match seconds / unit {
        few @ ..1e6 => format!("about {:.0} {name} of core time", few.max(2.0)),
        many => format!("about 10^{:.0} {name} of core time", many.log10()),
    }
}
