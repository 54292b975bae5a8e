//! Sorts matches by a key and by their classes.
//!
//! No class is stored: one with m members in a group is met m times there, so the matches are
//! counted apart for each m, and divided by it in the end.

use std::hash::Hash;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;
use itertools::izip;

use super::scope::{Scope, keep_images, members};
use super::traversal::Traversal;
use crate::board::{Solution, Symmetry};
use crate::error::Error;
use crate::field::Boards;
use crate::runtime::Settings;

/// The groups between two looks at the memory.
const GROUPS_A_LOOK: usize = 1 << 10;

/// A way to divide solutions.
pub(crate) struct Grouping<'a, K> {
    pub(crate) key: &'a (dyn Fn(&Boards) -> Vec<K> + Sync),
    pub(crate) is_shared_by_class: bool,
    /// Without classes, every membership is the default one.
    pub(crate) classes: bool,
}

/// The size of a match's class, and how many members of that are in its group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Membership {
    pub(crate) orbit_size: u8,
    pub(crate) members: u8,
}

/// The matches of each group and membership.
pub(super) type Memberships<K> = HashMap<(K, Membership), u128>;

impl<K: Copy + Hash + Eq + Send> Grouping<'_, K> {
    /// For groups without number. As they grow, `check_room` is asked whether so many fit.
    pub(crate) fn count(
        &self,
        traversal: &Traversal,
        settings: &Settings,
        check_room: &(dyn Fn(usize) -> Result<(), Error> + Sync),
    ) -> Result<Memberships<K>, Error> {
        let (kinds, refusal) = (AtomicUsize::new(0), OnceLock::new());
        let add = |memberships: &mut Memberships<K>, matches: &[Solution], weight: u64| {
            let known = memberships.len();
            self.sort(&traversal.scope, (matches, weight), memberships);
            if let new @ 1.. = memberships.len() - known {
                let before = kinds.fetch_add(new, Relaxed);
                if before % GROUPS_A_LOOK + new >= GROUPS_A_LOOK
                    && let Err(error) = check_room(before + new)
                {
                    refusal.get_or_init(|| error);
                }
            }
        };
        let mut each = traversal
            .sum(settings, &|| refusal.get().is_some(), add)?
            .into_iter();
        refusal.into_inner().map_or(Ok(()), Err)?;
        let mut all = each.next().unwrap_or_default();
        each.flatten()
            .for_each(|(kind, matches)| *all.entry(kind).or_default() += matches);
        Ok(all)
    }

    pub(super) fn sort(
        &self,
        scope: &Scope,
        (matches, weight): (&[Solution], u64),
        all: &mut Memberships<K>,
    ) {
        let boards = Boards::new(matches);
        let keys = (self.key)(&boards);
        let memberships = if self.classes {
            self.memberships(scope, &boards, &keys)
        } else {
            vec![Membership::default(); keys.len()]
        };
        for kind in izip!(keys, memberships) {
            *all.entry(kind).or_default() += u128::from(weight);
        }
    }

    fn memberships(&self, scope: &Scope, boards: &Boards, keys: &[K]) -> Vec<Membership> {
        let mut images = scope.matching_images(boards.solutions);
        for &symmetry in if self.is_shared_by_class {
            &[]
        } else {
            &Symmetry::ALL[1..]
        } {
            keep_images(&mut images, boards.solutions, symmetry, |places, turned| {
                let turned_keys = (self.key)(&Boards::new(turned));
                izip!(places, turned_keys)
                    .map(|(&place, key)| key == keys[place])
                    .collect()
            });
        }
        izip!(boards.classes(), images)
            .map(|(class, images)| Membership {
                orbit_size: class.orbit_size,
                members: members(images, class),
            })
            .collect()
    }
}
