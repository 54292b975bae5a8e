//! The options that choose solutions.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::{Itertools, chain};

use super::session::Session;
use crate::{Error, Property, Selection, Size, Sizes};

const LONGEST_CAPTION: usize = 300;

#[derive(Args)]
pub(super) struct OneSize {
    /// The side of the board, from 1 to 64
    #[arg(
        value_name = "N",
        allow_negative_numbers = true,
        required_unless_present = "instance"
    )]
    size: Option<Size>,
}

#[derive(Args)]
#[command(next_help_heading = "Options that select solutions")]
pub(super) struct Select {
    /// A field of your own, for --where, --by and --fields, such as "gap=abs(q1-q2)"; may be repeated
    #[arg(long = "define", value_name = "NAME=EXPR")]
    definitions: Vec<String>,
    /// Only those for which this holds, such as "central_symmetry and q1 in 1..4" or "all(q[i] != i for i in 1..n)";
    /// `queens fields` lists all that it can have
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    expressions: Vec<String>,
    /// Only those with a queen here: row,column from 1, like 4,4, or as in chess, like d5; may be repeated
    #[arg(long = "queen", value_name = "SQUARE")]
    queens: Vec<String>,
    /// Only those with no queen here; may be repeated
    #[arg(long = "block", value_name = "SQUARE")]
    blocks: Vec<String>,
    /// A completion, blocked-queens or excluded-diagonals file of CSPLib, which also gives the size
    #[arg(long, value_name = "FILE")]
    instance: Option<PathBuf>,
    /// Print how the search would go, and do not run it
    #[arg(long)]
    pub(super) explain: bool,
    /// A folder takes no other selection than its own, so whatever it has recorded must pass.
    #[arg(skip)]
    pub(super) repeats_a_stored_one: bool,
}

impl Select {
    pub(super) fn reads_stdin(&self) -> bool {
        self.instance
            .as_deref()
            .is_some_and(|path| path == Path::new("-") || path.starts_with("/dev"))
    }

    pub(super) fn selection(&self) -> Result<Selection, Error> {
        self.added_to(self.instance()?)
    }

    /// The same for a query, whose expressions can name the input's own columns.
    pub(super) fn selection_with_columns(&self) -> Result<Selection, Error> {
        self.added_to(self.instance()?.with_columns())
    }

    /// Some lists of fields or expressions, which may use the definitions.
    pub(super) fn properties(&self, lists: &[String]) -> Result<Vec<Property>, Error> {
        properties(&self.defining(Selection::new())?, lists)
    }

    pub(super) fn defined(&self) -> Result<Vec<Property>, Error> {
        Ok(self.defining(Selection::new())?.defined().collect())
    }

    fn defining(&self, selection: Selection) -> Result<Selection, Error> {
        self.definitions
            .iter()
            .try_fold(selection, |all, text| all.define_as_typed(text))
    }

    fn instance(&self) -> Result<Selection, Error> {
        Ok(match self.instance.as_deref() {
            None => Selection::new(),
            Some(path) if cfg!(unix) && path == Path::new("-") => {
                Selection::read_instance("/dev/stdin")?
            }
            Some(path) => Selection::read_instance(path)?,
        })
    }

    /// For a command whose boards count from 0. An instance has bases of its own.
    pub(super) fn note_base(&self, fields: &[String], session: &Session) -> Result<(), Error> {
        let selection = self.added_to(Selection::new().with_columns())?;
        if selection.numbers_columns(&properties(&selection, fields)?) {
            session.note(
                "the boards count from 0, but the selection counts rows and columns from 1: \
                 q1 = 1 is the column that is written as 0",
            );
        }
        Ok(())
    }

    fn added_to(&self, mut selection: Selection) -> Result<Selection, Error> {
        let matching = match self.repeats_a_stored_one {
            true => Selection::matching_as_stored,
            false => Selection::matching,
        };
        selection = self
            .expressions
            .iter()
            .try_fold(self.defining(selection)?, |all, text| matching(all, text))?;
        selection = self
            .queens
            .iter()
            .try_fold(selection, |all, square| all.queen(square))?;
        selection = self
            .blocks
            .iter()
            .try_fold(selection, |all, square| all.block(square))?;
        Ok(selection)
    }

    /// For a picture: which solutions it shows, or nothing if it shows all.
    pub(super) fn caption(&self, fundamental: bool, limit: Option<u64>) -> String {
        let name = |path: &PathBuf| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        let conditions = chain!(
            self.instance.iter().map(name),
            self.definitions
                .iter()
                .filter(|_| !self.expressions.is_empty())
                .cloned(),
            self.expressions.iter().cloned(),
            self.queens
                .iter()
                .map(|square| format!("a queen on {square}")),
            self.blocks
                .iter()
                .map(|square| format!("no queen on {square}")),
            fundamental.then(|| "one of each class".into()),
            limit.map(|limit| format!("the first {limit}"))
        );
        let mut words = conditions.format("; ").to_string();
        if let Some((end, _)) = words.char_indices().nth(LONGEST_CAPTION) {
            words.replace_range(end.., "…");
        }
        if words.is_empty() {
            words
        } else {
            format!("Selection: {words}")
        }
    }

    /// The selection and its sizes, at each of which it makes sense. Sizes that lack one of its rows
    /// or squares, or a row among the fields, are left out. Those sizes get a note, and so do given queens
    /// that attack each other.
    pub(super) fn read(
        &self,
        sizes: Option<Sizes>,
        fields: &[Property],
        session: &Session,
    ) -> Result<(Selection, Sizes), Error> {
        let selection = self.selection()?;
        let asked = sizes
            .or(selection.size().map(Sizes::from))
            .expect("a size is required without an instance");
        let largest = asked.iter().last().expect("a range is never empty");
        let fitting = selection.fitting(asked, fields);
        // If none fits, the error is best made of the one that comes nearest.
        let sizes = match selection.size() {
            None => fitting.unwrap_or(largest.into()),
            Some(_) => asked,
        };

        let attacks: Vec<_> = sizes
            .iter()
            .map(|size| selection.why_empty(size))
            .try_collect()?;
        let lacking = fitting.and_then(|_| Selection::why_left_out(asked, sizes));
        for note in chain!(lacking, attacks.into_iter().flatten()) {
            session.note(note);
        }
        Ok((selection, sizes))
    }

    /// The same for a command that takes one size.
    pub(super) fn read_for_one(
        &self,
        OneSize { size }: &OneSize,
        session: &Session,
    ) -> Result<(Selection, Size), Error> {
        let (selection, sizes) = self.read(size.map(Sizes::from), &[], session)?;
        Ok((
            selection,
            sizes.iter().next().expect("a range is never empty"),
        ))
    }
}

pub(super) fn properties(selection: &Selection, lists: &[String]) -> Result<Vec<Property>, Error> {
    lists
        .iter()
        .map(|list| selection.properties(list))
        .flatten_ok()
        .collect()
}
