//! Sorts placements so that those of a chunk have diagonals in common. A probe that uses one of
//! those need never meet the chunk.

use super::placer::{List, Placement, Placer};
use super::planes::{CHUNK, Chunk};
use super::quarter::{Diagonals, Quarter};

/// Only the longest diagonals are worth sorting by. A probe carries them in its tag.
pub(super) const SIFTED: usize = 20;
/// The placements looked at to choose a diagonal.
const SAMPLE: usize = 256;

/// A walk through a tree, in which each branch sifts the probes of its parent.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// The probes at `depth` that avoid the diagonal become those at `depth + 1`.
    Sift { depth: u8, diagonal: u8 },
    /// The probes at `depth` meet the next chunk.
    Meet { depth: u8 },
}

pub(super) struct Sieve<T> {
    pub(super) steps: Vec<Step>,
    /// Each with what is kept of each of its placements.
    pub(super) chunks: Vec<(Chunk, [T; CHUNK])>,
    pub(super) groups: usize,
}

type Member<T> = (Diagonals, T);

/// The placements of the lists, whose groups follow each other. `kept` has a placement after its group.
#[inline(always)]
pub(super) fn members<T>(
    lists: &[List],
    placer: &mut Placer,
    kept: impl Fn(usize, &Placement) -> T,
) -> Vec<Member<T>> {
    let (mut members, mut groups) = (Vec::new(), 0);
    for list in lists {
        for group in placer.place(list) {
            members.extend(
                group
                    .iter()
                    .map(|placement| (placement.diagonals, kept(groups, placement))),
            );
            groups += 1;
        }
    }
    members
}

impl<T: Copy + Default> Sieve<T> {
    /// `probing` is the other quarter of the colour. The members are of so many groups.
    #[inline(always)]
    pub(super) fn new(members: &mut [Member<T>], groups: usize, probing: &Quarter) -> Self {
        // The more squares the probes have on a diagonal, the more of them it sifts out.
        let mut worth = [0; SIFTED];
        for square in probing.squares.as_flattened() {
            for (diagonal, worth) in worth.iter_mut().enumerate() {
                *worth += (square >> diagonal & 1) as u32;
            }
        }
        let mut steps = Vec::new();
        sort(members, worth, 0, &mut steps);
        let mut chunks = Vec::with_capacity(members.len().div_ceil(CHUNK));
        for members in members.chunks(CHUNK) {
            let mut kept = [T::default(); CHUNK];
            kept.iter_mut()
                .zip(members)
                .for_each(|(to, member)| *to = member.1);
            chunks.push((Chunk::new(members.iter().map(|member| member.0)), kept));
        }
        Self {
            steps,
            chunks,
            groups,
        }
    }
}

/// Splits off the users of one diagonal after another, always in whole chunks but for the last.
fn sort<T>(
    mut members: &mut [Member<T>],
    mut worth: [u32; SIFTED],
    depth: u8,
    steps: &mut Vec<Step>,
) {
    while let Some(diagonal) = best_diagonal(members, &worth) {
        let mut users = 0;
        for at in 0..members.len() {
            let is_user = members[at].0 >> diagonal & 1;
            members.swap(at, users);
            users += is_user as usize;
        }
        worth[usize::from(diagonal)] = 0;
        let taken = branch_len(users, members.len());
        let branch;
        (branch, members) = members.split_at_mut(taken);
        if taken > 0 {
            steps.push(Step::Sift { depth, diagonal });
            sort(branch, worth, depth + 1, steps);
        }
    }
    steps.extend(members.chunks(CHUNK).map(|_| Step::Meet { depth }));
}

/// A branch takes whole chunks of a diagonal's users, unless it can take all the members.
fn branch_len(users: usize, members: usize) -> usize {
    if users == members {
        users
    } else {
        users - users % CHUNK
    }
}

/// The one that spares the most tests, if any seems to fill a chunk.
fn best_diagonal<T>(members: &[Member<T>], worth: &[u32; SIFTED]) -> Option<u8> {
    let sample = members.iter().step_by(members.len() / SAMPLE + 1);
    let (seen, mut users) = (sample.len(), [0; SIFTED]);
    for &(diagonals, _) in sample {
        for (diagonal, users) in users.iter_mut().enumerate() {
            *users += diagonals as u32 >> diagonal & 1;
        }
    }
    let spared = |diagonal: usize| {
        let users = users[diagonal] as usize * members.len() / seen.max(1);
        let taken = branch_len(users, members.len());
        (taken * worth[diagonal] as usize, diagonal as u8)
    };
    let (most, diagonal) = (0..SIFTED).map(spared).max()?;
    (most > 0).then_some(diagonal)
}
