//! `queens check`

use std::io::{self, BufWriter, Write, stdout};

use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use super::Answer;
use super::input::Files;
use super::output::unless_closed;
use super::session::Session;
use crate::{Check, Completeness, Coverage, Error, Fault, Finding, Partial, Report};

/// Find the faults in files of boards, or in a dataset folder
#[derive(Args)]
pub(super) struct Arguments {
    /// Say whether they are every solution or exactly one of every class, each once, and print what is missing
    #[arg(long)]
    complete: bool,
    /// Allow boards with too few queens, and count their completions, for up to 2 seconds each
    #[arg(long)]
    partial: bool,
    /// How to write the report
    #[arg(long, value_name = "F", default_value = "text", ignore_case = true)]
    format: ReportFormat,
    #[command(flatten)]
    files: Files,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ReportFormat {
    Text,
    Json,
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<Answer, Error> {
        let check = Check::new(self.files.input(session))
            .complete(self.complete)
            .partial(self.partial);
        let (mut out, mut is_first) = (BufWriter::new(stdout()), true);
        let outcome = check.run(&session.settings, |finding| {
            let written = match (self.format, std::mem::take(&mut is_first)) {
                (ReportFormat::Text, _) => writeln!(out, "{finding}"),
                (ReportFormat::Json, true) => write!(
                    out,
                    "{{\n  \"findings\": [\n    {}",
                    finding_as_json(&finding)
                ),
                (ReportFormat::Json, false) => write!(out, ",\n    {}", finding_as_json(&finding)),
            };
            // A partial board may have taken seconds, and so may the next.
            unless_closed(written.and_then(|()| {
                if matches!(finding, Finding::Fault(_)) {
                    Ok(())
                } else {
                    out.flush()
                }
            }))
        });
        if let (Err(error), ReportFormat::Json, false) = (&outcome, self.format, is_first) {
            unless_closed(writeln!(
                out,
                "\n  ],\n  \"error\": {}\n}}",
                Value::from(super::hinted(error))
            ))?;
        }
        let report = outcome?;
        let is_complete = !report.sizes.is_empty()
            && report
                .sizes
                .iter()
                .all(|size| size.coverage != Coverage::Incomplete);
        let written = match self.format {
            ReportFormat::Text => self.write_text(&report, !is_first, &mut out),
            ReportFormat::Json => self.write_json(&report, !is_first, is_complete, &mut out),
        };
        unless_closed(written.and_then(|()| out.flush()))?;
        Ok(if report.faults == 0 && (is_complete || !self.complete) {
            Answer::Yes
        } else {
            Answer::No
        })
    }

    fn figures(&self, report: &Report) -> impl Iterator<Item = (&'static str, u64)> {
        let &Report {
            boards,
            valid,
            distinct,
            classes,
            faults,
            ..
        } = report;
        let usual = [
            ("boards", boards),
            ("valid", valid),
            ("distinct", distinct),
            ("classes", classes),
            ("faults", faults),
        ];
        let has_repeats = report.repeats > 0 || self.format == ReportFormat::Json;
        usual
            .into_iter()
            .chain(has_repeats.then_some(("repeats", report.repeats)))
            .chain(self.partial.then_some(("partial", report.partial)))
    }

    fn write_text(
        &self,
        report: &Report,
        has_findings: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if has_findings {
            writeln!(out)?;
        }
        self.figures(report)
            .try_for_each(|(name, count)| writeln!(out, "{name:8}  {count}"))?;
        if self.complete && report.sizes.is_empty() {
            writeln!(
                out,
                "\nIt is not complete: it holds no solution. With --size, the missing ones are printed."
            )?;
        }
        for size in &report.sizes {
            writeln!(out, "\n{}", verdict(size))?;
            size.missing
                .iter()
                .try_for_each(|solution| writeln!(out, "{solution}"))?;
        }
        Ok(())
    }

    fn write_json(
        &self,
        report: &Report,
        has_findings: bool,
        is_complete: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        out.write_all(if has_findings {
            b"\n  ]"
        } else {
            b"{\n  \"findings\": []"
        })?;
        self.figures(report)
            .try_for_each(|(name, count)| write!(out, ",\n  \"{name}\": {count}"))?;
        if self.complete {
            let sizes = Value::from_iter(report.sizes.iter().map(size_as_json));
            write!(
                out,
                ",\n  \"complete\": {is_complete},\n  \"sizes\": {sizes}"
            )?;
        }
        writeln!(out, "\n}}")
    }
}

fn verdict(found: &Completeness) -> String {
    let &Completeness {
        size,
        distinct,
        classes,
        ..
    } = found;
    let Some(counts) = found.counts else {
        return format!(
            "Size {size} is not complete. It is too large to count quickly, but this solution's whole class is missing:"
        );
    };
    let has = format!(
        "{distinct} of {} solutions, in {classes} of {} classes",
        counts.total, counts.fundamental
    );
    let (lacking, what) = match found.is_by_class() {
        true => (
            counts.fundamental - u128::from(classes),
            "classes, by their canonical forms",
        ),
        false => (counts.total - u128::from(distinct), "solutions"),
    };
    let first = if lacking > found.missing.len() as u128 {
        format!(", of which these are the first {}", found.missing.len())
    } else {
        String::new()
    };
    match found.coverage {
        Coverage::EverySolution => format!("Size {size} is complete, with every solution: {has}."),
        Coverage::OneOfEveryClass => {
            format!("Size {size} is complete, with exactly one of every class: {has}.")
        }
        _ => format!("Size {size} is not complete: {has}.\nMissing {what}: {lacking}{first}"),
    }
}

fn finding_as_json(finding: &Finding) -> Value {
    let of = |kind,
              Fault {
                  file,
                  line,
                  board,
                  reason,
                  ..
              }: &Fault| json!({ "kind": kind, "file": file, "line": line, "board": board, "reason": reason });
    match finding {
        Finding::Fault(fault) => of("fault", fault),
        Finding::Partial(Partial {
            place,
            size,
            queens,
            completions,
            ..
        }) => {
            let mut value = of("partial", place);
            (value["n"], value["queens"]) = (size.get().into(), (*queens).into());
            value["completions"] = completions.map(|count| count as u64).into();
            value
        }
    }
}

fn size_as_json(size: &Completeness) -> Value {
    let coverage = match size.coverage {
        Coverage::EverySolution => "every_solution",
        Coverage::OneOfEveryClass => "one_of_every_class",
        _ => "incomplete",
    };
    json!({
        "n": size.size.get(),
        "coverage": coverage,
        "distinct": size.distinct,
        "classes": size.classes,
        "total": size.counts.map(|counts| counts.total as u64),
        "fundamental": size.counts.map(|counts| counts.fundamental as u64),
        "by_class": size.is_by_class(),
        "missing": Value::from_iter(size.missing.iter().map(|solution| solution.columns())),
    })
}
