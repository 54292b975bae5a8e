//! The keywords that several calls share.

use std::path::PathBuf;

use itertools::Itertools;
use pyo3::prelude::*;
use queens::{Error, Property, Search, Selection, Size, Split};

#[derive(FromPyObject)]
pub struct Select {
    definitions: Vec<(String, String)>,
    conditions: Vec<String>,
    queens: Vec<String>,
    blocks: Vec<String>,
    instance: Option<PathBuf>,
}

/// The solutions of a listing.
#[derive(FromPyObject)]
pub struct Listed {
    pub n: usize,
    pub select: Select,
    fundamental: bool,
    offset: u64,
    limit: Option<u64>,
}

/// The columns of a table.
#[derive(FromPyObject)]
pub struct Columns {
    pub fields: Option<Vec<String>>,
    shares: Option<String>,
    seed: u64,
    pub zero_based: bool,
}

impl Select {
    pub fn selection(&self) -> Result<Selection, Error> {
        self.made(|own| own)
    }

    /// The same, whose expressions can name a file's own columns.
    pub fn selection_with_columns(&self) -> Result<Selection, Error> {
        self.made(Selection::with_columns)
    }

    fn made(&self, adapt: fn(Selection) -> Selection) -> Result<Selection, Error> {
        let mut all = adapt(
            self.instance
                .as_ref()
                .map_or(Ok(Selection::new()), Selection::read_instance)?,
        );
        for (name, expression) in &self.definitions {
            all = all.define(name, expression)?;
        }
        all = self
            .conditions
            .iter()
            .try_fold(all, |all, text| all.matching(text))?;
        all = self.queens.iter().try_fold(all, Selection::queen)?;
        self.blocks.iter().try_fold(all, Selection::block)
    }
}

impl Listed {
    pub fn search(&self, selection: &Selection) -> Result<Search, Error> {
        let search = Search::new(Size::new(self.n)?).select(selection)?;
        let search = search.fundamental(self.fundamental).offset(self.offset);
        Ok(self.limit.into_iter().fold(search, Search::limit))
    }
}

impl Columns {
    pub fn split(&self) -> Result<Option<Split>, Error> {
        let split = self
            .shares
            .as_deref()
            .map(str::parse::<Split>)
            .transpose()?;
        Ok(split.map(|own| own.seed(self.seed)))
    }

    pub fn properties(&self, selection: &Selection) -> Result<Option<Vec<Property>>, Error> {
        self.fields
            .as_ref()
            .map(|lists| properties(selection, lists))
            .transpose()
    }
}

/// Each list has commas between its fields or expressions.
pub fn properties(selection: &Selection, lists: &[String]) -> Result<Vec<Property>, Error> {
    lists
        .iter()
        .map(|list| selection.properties(list))
        .flatten_ok()
        .collect()
}
