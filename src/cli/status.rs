//! `queens status`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::Answer;
use super::output::{print, unless_closed};
use super::session::Session;
use super::table::{Cell, Table, TableFormat};
use crate::{Error, SectionStatus, State, Status};

const COLUMNS: [&str; 5] = ["n", "subject", "method", "units_done", "missing"];

/// Say how far a long run has come; the status is 1 until it is finished
#[derive(Args)]
pub(super) struct Arguments {
    /// The --state folders of its shards
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<Answer, Error> {
        let state = State::open(&self.folders, &session.settings)?;
        let status = state.status(&session.settings)?;
        let mut text = format!("queens {}\n\n", status.question).into_bytes();
        let mut table = Table::new(
            &mut text,
            TableFormat::Table,
            COLUMNS.map(|name| (name.into(), 0)),
        );
        table.rows(&status.sections.iter().map(row).collect_vec())?;
        writeln!(text)?;
        for damage in state.damage() {
            writeln!(text, "Damage: {damage}.")?;
        }
        let spent = core_time(status.core_seconds_spent);
        match unfinished(&state, &status) {
            None => writeln!(
                text,
                "Core time: {spent} spent.\nIt is finished, and `queens merge` gives the result."
            )?,
            Some(missing) => {
                let left = core_time(status.core_seconds_left);
                writeln!(
                    text,
                    "Core time: {spent} spent, and about {left} left.\nMissing: {missing}."
                )?;
            }
        }
        unless_closed(print(text))?;
        Ok(state.missing().map_or(Answer::Yes, |_| Answer::No))
    }
}

/// The missing units and their shards, if there are any.
pub(super) fn unfinished(state: &State, status: &Status) -> Option<String> {
    let shards = status
        .unfinished_shards
        .iter()
        .map(|shards| format!("in {shards}"));
    match (state.missing()?, shards.format(" or ").to_string()) {
        (units, shards) if shards.is_empty() => Some(units),
        (units, shards) => Some(format!("{units}, {shards}")),
    }
}

fn row(section: &SectionStatus) -> Vec<Cell> {
    vec![
        Cell::Count(section.size as u128),
        Cell::Word(section.subject.into()),
        Cell::Word(section.method.escape_debug().to_string()),
        Cell::Count(section.done.into()),
        Cell::Count(section.missing.into()),
    ]
}

/// Clusters count in hours, however many they are.
fn core_time(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{seconds:.1} seconds"),
        ..7200.0 => format!("{:.1} minutes", seconds / 60.0),
        _ => format!("{:.1} hours", seconds / 3600.0),
    }
}
