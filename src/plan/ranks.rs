//! `id` and `class_id`: where a solution and its class stand in the complete list.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::estimate::in_units;
use super::memory::available_memory;
use super::search::Search;
use crate::board::Class;
use crate::error::Error;
use crate::field::{Compute, Field};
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
             do without class_id, or use --fundamental, which needs no table",
            classes.size,
            in_units(Self::expected_bytes(classes)),
            in_units(available_memory())
        ))
    }

    pub(super) fn build(classes: &Search, settings: &Settings) -> Result<Self, Error> {
        let mut forms = Vec::new();
        let aside = settings.clone().control(&settings.control.aside());
        classes.for_each_batch(&aside, |batch| {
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
