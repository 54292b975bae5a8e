//! The columns of the input that a query's expressions name.

use std::borrow::Cow;

use itertools::Itertools;

use crate::board::Solution;
use crate::error::Error;
use crate::expr::{Beside, CellTexts, Property};
use crate::field::{Boards, usual_spelling};
use crate::read::{Cells, Heading, Options, one_board};
use crate::simd::Backend;

/// A column's name as a word of an expression: `Final score` is `final_score`. A word that means something
/// else, as `id` and `2nd` do, gets `input_` before it.
pub(super) fn word_for(name: &[u8]) -> String {
    let name = usual_spelling(&String::from_utf8_lossy(name));
    let word = name
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|part| !part.is_empty())
        .join("_");
    match word.is_empty() || Property::is_free_name(&word) {
        true => word,
        false => format!("input_{word}"),
    }
}

#[derive(Default)]
pub(super) struct Named {
    /// Each word, with its place among the present file's columns.
    words: Vec<(String, Option<usize>)>,
    /// The words that stand for a dataset's own fields, which are computed anew.
    computed: Vec<(String, Property)>,
    /// Of the present file.
    heading: Heading,
    /// Whether lists give each column's row.
    by_column: bool,
}

impl Named {
    pub(super) fn new(
        words: impl Iterator<Item = String>,
        of_datasets: &[Property],
        by_column: bool,
    ) -> Self {
        let mut named = Self {
            by_column,
            ..Self::default()
        };
        for word in words.unique() {
            match of_datasets
                .iter()
                .find(|own| word_for(own.to_string().as_bytes()) == word)
            {
                Some(property) => named.computed.push((word, property.clone())),
                None => named.words.push((word, None)),
            }
        }
        named
    }

    pub(super) fn needs_cells(&self) -> bool {
        !self.words.is_empty()
    }

    pub(super) fn has_all_in(&self, heading: &Heading) -> bool {
        let known = heading
            .columns
            .iter()
            .map(|column| word_for(&column.name))
            .collect_vec();
        self.words.iter().all(|(word, _)| known.contains(word))
    }

    /// Takes rows with this heading until the next call.
    pub(super) fn follow(&mut self, heading: &Heading) {
        if self.needs_cells() {
            self.heading = heading.clone();
        }
        for (word, place) in &mut self.words {
            *place = heading
                .columns
                .iter()
                .position(|column| word_for(&column.name) == *word);
        }
    }

    /// Lends out the cells of some boards, each of which has a row if `needs_cells`.
    pub(super) fn with_texts<T>(
        &self,
        (boards, rows): (&Boards, &[Cells]),
        backend: Backend,
        using: impl FnOnce(CellTexts) -> T,
    ) -> Result<T, Error> {
        let values_of = |(_, property): &(String, Property)| {
            let formula = property
                .at(boards.solutions[0].size())?
                .formula
                .expect("only a field has none");
            formula.values(boards, None, backend)
        };
        let computed: Vec<_> = self.computed.iter().map(values_of).try_collect()?;
        Ok(using(&Texts {
            named: self,
            computed,
            rows,
        }))
    }
}

struct Texts<'a> {
    named: &'a Named,
    /// By field and by board.
    computed: Vec<Vec<i64>>,
    rows: &'a [Cells],
}

impl Beside for Texts<'_> {
    fn text(&self, place: usize, word: &str) -> String {
        let Named {
            words,
            computed,
            heading,
            ..
        } = self.named;
        if let Some(at) = computed.iter().position(|(own, _)| own == word) {
            return self.computed[at][place].to_string();
        }
        let column = words.iter().find(|(own, _)| own == word);
        let text = column
            .and_then(|&(_, column)| column)
            .map_or(Cow::default(), |column| {
                heading.bare(self.rows[place].get(column))
            });
        String::from_utf8_lossy(&text).trim().to_owned()
    }

    fn solution(&self, text: &str) -> Option<Solution> {
        // A solution shows its own base, and the column need not have the layout of the file's boards.
        let options = Options {
            by_column: self.named.by_column,
            ..Options::default()
        };
        Solution::try_from(&one_board(text, options).ok()?).ok()
    }
}
