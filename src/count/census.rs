//! Solutions and classes, for any selection and in groups.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;
use itertools::izip;

use super::counts::Counts;
use super::method::Method;
use super::tree::{sum_unless, total};
use crate::board::{Solution, Symmetry, Turn};
use crate::error::Error;
use crate::field::Boards;
use crate::runtime::Settings;
use crate::tree::{Scope, keep_images, members};

/// The groups between two looks at the memory.
const GROUPS_A_LOOK: usize = 1 << 10;

/// The matches, and the classes that have any. Unless those are whole, only the tree search can tell.
pub(crate) fn with_classes(
    scope: &Scope,
    method: Method,
    settings: &Settings,
) -> Result<Counts, Error> {
    if !scope.is_symmetric() {
        let one_group = Groups {
            key: &|boards| vec![(); boards.solutions.len()],
            is_shared_by_class: true,
        };
        return Ok(one_group
            .count(scope, true, settings)?
            .remove(&())
            .unwrap_or_default());
    }
    let mut totals = vec![method.total(scope, settings)?];
    for turn in [Turn::Half, Turn::Quarter] {
        totals.push(match totals[totals.len() - 1] {
            same if same == 0 || scope.goal.constraints.turn >= turn => same,
            _ => total(&scope.with_turn(turn), &settings.aside())?,
        });
    }
    Ok(Counts::from_symmetric(
        scope.size(),
        [totals[0], totals[1], totals[2]],
    ))
}

/// A way to divide solutions.
pub(crate) struct Groups<'a, K> {
    pub(crate) key: &'a (dyn Fn(&Boards) -> Vec<K> + Sync),
    pub(crate) is_shared_by_class: bool,
}

/// The size of a match's class, and how many members of that are in its group.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Share {
    pub(super) orbit_size: u8,
    pub(super) members: u8,
}

/// The matches of each group and share.
pub(super) type Tally<K> = HashMap<(K, Share), u128>;

impl<K: Copy + Hash + Ord + Send> Groups<'_, K> {
    /// The counts of each group that has a match. Without `classes`, only their totals are set.
    ///
    /// No class is stored: one with m members in a group is met m times there, so the matches are
    /// tallied by m, and divided by it in the end.
    pub(crate) fn count(
        &self,
        scope: &Scope,
        classes: bool,
        settings: &Settings,
    ) -> Result<BTreeMap<K, Counts>, Error> {
        self.count_within(scope, classes, settings, &|_| Ok(()))
    }

    /// The same for groups without number. As they grow, it asks whether there is room for so many.
    pub(crate) fn count_within(
        &self,
        scope: &Scope,
        classes: bool,
        settings: &Settings,
        check_room: &(dyn Fn(usize) -> Result<(), Error> + Sync),
    ) -> Result<BTreeMap<K, Counts>, Error> {
        let (kinds, refusal) = (AtomicUsize::new(0), OnceLock::new());
        let tally = |tally: &mut Tally<K>, matches: &[Solution], weight: u64| {
            let known = tally.len();
            self.tally(scope, classes, (matches, weight), tally);
            if let new @ 1.. = tally.len() - known {
                let before = kinds.fetch_add(new, Relaxed);
                if before % GROUPS_A_LOOK + new >= GROUPS_A_LOOK
                    && let Err(error) = check_room(before + new)
                {
                    refusal.get_or_init(|| error);
                }
            }
        };
        let (symmetries, is_refused) = (self.symmetries(scope), || refusal.get().is_some());
        let mut tallies = sum_unless(scope, symmetries, settings, &is_refused, tally)?.into_iter();
        refusal.into_inner().map_or(Ok(()), Err)?;
        let mut all = tallies.next().unwrap_or_default();
        tallies
            .flatten()
            .for_each(|(kind, solutions)| *all.entry(kind).or_default() += solutions);

        let mut groups = BTreeMap::<K, Counts>::new();
        for ((key, share), solutions) in all {
            let members = u128::from(share.members);
            let counts = groups.entry(key).or_default();
            counts.total += solutions;
            if classes {
                assert_eq!(solutions % members, 0, "every member is met");
                counts.add_classes(share.orbit_size.into(), solutions / members);
            }
        }
        Ok(groups)
    }

    /// Those that keep each match in its group.
    pub(super) fn symmetries<'s>(&self, scope: &'s Scope) -> &'s [Symmetry] {
        if self.is_shared_by_class {
            &scope.symmetries
        } else {
            &[]
        }
    }

    pub(super) fn tally(
        &self,
        scope: &Scope,
        classes: bool,
        (matches, weight): (&[Solution], u64),
        tally: &mut Tally<K>,
    ) {
        let boards = Boards::new(matches);
        let keys = (self.key)(&boards);
        let shares = if classes {
            self.shares(scope, &boards, &keys)
        } else {
            vec![Share::default(); keys.len()]
        };
        for kind in izip!(keys, shares) {
            *tally.entry(kind).or_default() += u128::from(weight);
        }
    }

    fn shares(&self, scope: &Scope, boards: &Boards, keys: &[K]) -> Vec<Share> {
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
            .map(|(class, images)| Share {
                orbit_size: class.orbit_size,
                members: members(images, class),
            })
            .collect()
    }
}
