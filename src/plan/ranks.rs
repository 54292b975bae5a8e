//! `id` and `class_id`: where a solution and its class stand in the complete list.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use itertools::Itertools;

use super::estimate::in_units;
use super::memory::available_memory;
use super::search::Search;
use crate::board::{Class, Solution};
use crate::error::Error;
use crate::field::{Compute, Field};
use crate::query::{Question, Rank};
use crate::search::Settings;

/// The ranks that a run needs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ranks {
    pub(crate) id: bool,
    pub(crate) class_id: bool,
}

impl Ranks {
    pub(crate) fn among(fields: &[Field]) -> Self {
        Self {
            id: fields
                .iter()
                .any(|field| matches!(field.compute(), Compute::Id)),
            class_id: fields
                .iter()
                .any(|field| matches!(field.compute(), Compute::ClassId)),
        }
    }
}

/// The same question about boards instead of ranks. It lists solutions up to the highest rank named.
pub(super) fn settle(question: &Question, settings: &Settings) -> Result<Question, Error> {
    let (ranks, mut boards) = (question.ranks(), HashMap::new());
    if ranks.is_empty() {
        return Ok(question.clone());
    }
    for of_classes in [false, true] {
        let numbers = ranks
            .iter()
            .filter(|rank| rank.of_classes == of_classes)
            .map(|rank| rank.number);
        let numbers = numbers.sorted().collect_vec();
        let search = Search::new(question.size).fundamental(of_classes);
        let (mut wanted, mut listed) = (numbers.iter().peekable(), 0);
        search
            .limit(numbers.last().map_or(0, |&last| last))
            .for_each_batch(&settings.aside(), |batch| {
                while let Some(&number) =
                    wanted.next_if(|&&number| number <= listed + batch.len() as u64)
                {
                    boards.insert(
                        Rank { of_classes, number },
                        batch[(number - listed - 1) as usize],
                    );
                }
                listed += batch.len() as u64;
                Ok::<(), Error>(())
            })?;
    }
    Ok(question.settled(|rank| boards.get(&rank).copied()))
}

/// The ranks of some solutions, or of some canonical forms, which are in order.
pub(super) fn ranks_of(
    boards: &[&Solution],
    of_classes: bool,
    settings: &Settings,
) -> Result<Vec<u64>, Error> {
    let Some(first) = boards.first() else {
        return Ok(Vec::new());
    };
    let (mut ranks, mut listed) = (Vec::new(), 0);
    let search = Search::new(first.size()).fundamental(of_classes);
    // An error ends the search, and `None` is the one that says that all are found.
    let outcome = search.for_each_batch(&settings.aside(), |batch| {
        for solution in batch {
            listed += 1;
            ranks.extend((solution == *boards.get(ranks.len()).ok_or(None)?).then_some(listed));
        }
        Ok::<(), Option<Error>>(())
    });
    outcome.err().flatten().map_or(Ok(ranks), Err)
}

/// The canonical forms in order, with an index that finds each one's place.
pub(super) struct ClassTable {
    /// Each form's columns, end to end.
    forms: Vec<u8>,
    places: HashTable<usize>,
    hasher: DefaultHashBuilder,
}

impl ClassTable {
    /// Refuses a table of these classes if the memory could not hold it.
    pub(super) fn check_room(classes: &Search) -> Result<(), Error> {
        if Self::expected_bytes(classes) > available_memory() {
            Err(Self::too_large(classes))
        } else {
            Ok(())
        }
    }

    fn expected_bytes(classes: &Search) -> f64 {
        let count = classes.expected_boards();
        // The index has nine bytes a bucket, in a power of two of buckets, at most 7/8 full.
        let buckets = (count * 8.0 / 7.0).log2().ceil().exp2();
        count * classes.size.get() as f64 + buckets * 9.0
    }

    fn too_large(classes: &Search) -> Error {
        Error::Refused(format!(
            "class_id at size {} needs a table of about {}, too much for the {} of memory at hand: \
             do without class_id, or use --fundamental with no selection, which needs no table",
            classes.size,
            in_units(Self::expected_bytes(classes)),
            in_units(available_memory())
        ))
    }

    pub(super) fn build(classes: &Search, settings: &Settings) -> Result<Self, Error> {
        let mut forms = Vec::new();
        classes.for_each_batch(&settings.aside(), |batch| {
            let bytes = batch.len() * classes.size.get();
            if forms.capacity() - forms.len() < bytes {
                // Doubling could ask for far more than the check allowed for.
                forms
                    .try_reserve_exact(bytes.max(forms.len() / 16))
                    .map_err(|_| Self::too_large(classes))?;
            }
            batch
                .iter()
                .for_each(|form| forms.extend_from_slice(form.columns()));
            Ok::<(), Error>(())
        })?;

        let (n, hasher) = (classes.size.get(), DefaultHashBuilder::default());
        let hash = |&place: &usize| hasher.hash_one(&forms[place * n..][..n]);
        let mut places = HashTable::new();
        places
            .try_reserve(forms.len() / n, hash)
            .map_err(|_| Self::too_large(classes))?;
        for place in 0..forms.len() / n {
            settings.control.check()?;
            places.insert_unique(hash(&place), place, hash);
        }
        Ok(Self {
            forms,
            places,
            hasher,
        })
    }

    pub(super) fn class_ids(&self, classes: &[Class]) -> Vec<u64> {
        let class_id = |class: &Class| {
            let form = class.canonical.columns();
            let is_form = |&place: &usize| &self.forms[place * form.len()..][..form.len()] == form;
            let place = self.places.find(self.hasher.hash_one(form), is_form);
            *place.expect("a canonical form comes no later than any member of its class") as u64 + 1
        };
        classes.iter().map(class_id).collect()
    }
}
