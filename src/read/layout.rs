//! A way to read a whole file of text.

use std::io::BufRead;

use super::cut::{Cutter, Record};
use super::json::Json;
use super::peel::{Margin, peeled};
use super::readings::{Lists, Maker, Reading, Sink, maker};
use super::resolver::Resolver;
use super::stop::Stop;
use super::stream::Lines;
use super::table::Table;
use super::text::plain;

pub(super) enum Layout {
    Records(Stages, Maker),
    /// A table and its delimiter.
    Csv(Table, u8),
    Json(Json),
}

/// What is done to the lines before a reading gets them.
#[derive(Clone, Default)]
pub(super) struct Stages {
    /// Only the lines that have it are data.
    pub(super) margin: Option<Margin>,
    pub(super) depth: Depth,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Depth {
    #[default]
    AsWritten,
    Peeled,
    /// Peeled, and then cut into records.
    Cut,
}

impl Stages {
    /// Gives a reading all the records. `quickly` may take a line first, and says whether it did.
    #[inline]
    pub(super) fn read<S: Sink>(
        &self,
        lines: &mut Lines<impl BufRead>,
        reading: &mut dyn Reading,
        sink: &mut S,
        quickly: impl Fn(&mut S, u64, &[u8]) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let mut cutter = (self.depth == Depth::Cut).then(Cutter::new);
        while let Some((line, bytes)) = lines.next()? {
            if !quickly(sink, line, bytes)? {
                self.line(line, &plain(bytes), &mut cutter, reading, sink)?;
            }
        }
        for Record { line, text } in cutter.iter_mut().flat_map(|cutter| cutter.add(None)) {
            reading.record(line, &text, sink)?;
        }
        reading.finish(sink)
    }

    #[inline(never)]
    fn line(
        &self,
        line: u64,
        text: &str,
        cutter: &mut Option<Cutter>,
        reading: &mut dyn Reading,
        sink: &mut dyn Sink,
    ) -> Result<(), Stop> {
        let within = self
            .margin
            .as_ref()
            .map_or(Some(text), |margin| margin.peel(text));
        let text = within.unwrap_or_else(|| {
            sink.pass_over(line, text);
            ""
        });
        if self.depth == Depth::AsWritten {
            return reading.record(line, text, sink);
        }
        for text in peeled(text).trim_end().split('\n') {
            let record = Record {
                line,
                text: text.into(),
            };
            let records = match cutter {
                Some(cutter) => cutter.add(Some(record)),
                None => vec![record],
            };
            records
                .iter()
                .try_for_each(|own| reading.record(own.line, &own.text, sink))?;
        }
        Ok(())
    }
}

impl Layout {
    pub(super) fn plain_lists() -> Self {
        Self::Records(Stages::default(), maker::<Lists>())
    }

    /// Whether a line that is plainly a solution can go straight to the resolver.
    pub(super) fn is_plain_lists(&self) -> bool {
        matches!(self, Self::Records(Stages { margin: None, depth }, maker) if *depth != Depth::Cut && maker().takes_plain_lists())
    }

    pub(super) fn read(
        &self,
        lines: &mut Lines<impl BufRead>,
        resolver: &mut Resolver,
    ) -> Result<(), Stop> {
        match self {
            Self::Records(stages, maker) => {
                let is_plain = self.is_plain_lists();
                stages.read(lines, &mut *maker(), resolver, |resolver, line, bytes| {
                    Ok(is_plain && resolver.quickly(line, bytes, resolver.no_cells)?)
                })?
            }
            Self::Csv(table, delimiter) => table.read_csv(lines, *delimiter, resolver)?,
            Self::Json(json) => json.read(lines, resolver)?,
        }
        resolver.settle()
    }

    /// What stands before and after the words for its boards.
    pub(super) fn in_words(&self) -> (String, String) {
        let before = match self {
            Self::Records(Stages { margin, .. }, maker) => {
                let margin = margin
                    .as_ref()
                    .map(|margin| format!(", on the lines that start with {margin}"));
                return (
                    String::new(),
                    maker().in_words() + &margin.unwrap_or_default(),
                );
            }
            Self::Csv(table, _) => {
                let header = table.header_line().map_or("no header".into(), |line| {
                    format!("its header on line {line}")
                });
                format!("CSV with {header}, and in {} ", table.in_words())
            }
            Self::Json(Json::Document) => "JSON with ".into(),
            Self::Json(Json::Lines) => "lines of JSON with ".into(),
        };
        (before, String::new())
    }
}
