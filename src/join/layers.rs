//! The dense kernel's sliced side.
//!
//! A byte of a plane holds up to eight placements of one group. The groups are sorted by size, and each
//! segment of 16 is laid out in layers: first one byte of every group, then the second, and so on. So
//! neighbouring bytes always belong to neighbouring cells of the table.
//!
//! ```text
//! group A  ████████ ████████ ███·····
//! group B  ████████ █████···              bytes of the plane:  A B C | A B · | A · ·
//! group C  ██████··
//! ```

use std::cmp::Reverse;

use itertools::Itertools;

use super::pivot::screen;
use super::placer::Groups;
use super::planes::{CHUNK, Chunk, Untransposed};
use super::quarter::{Diagonals, Set};
use super::unsort::piece_of;
use crate::simd::SHORTS;

/// Groups of fewer queens fill so few bytes that sorting them gains less than undoing it costs.
const SORTED_QUEENS: u32 = 4;
/// A layer is padded to a multiple of so many bytes, which are added to the table together.
pub(super) const SEGMENT: usize = 16;
pub(super) const SEGMENTS: usize = CHUNK / 8 / SEGMENT;

/// A list has at most 2¹² groups, so 16 bits number them.
pub(super) struct Layers {
    /// Each with the segment of the table to which each of its own is added.
    pub(super) chunks: Vec<(Chunk, [u16; SEGMENTS])>,
    pub(super) groups: usize,
    pub(super) largest_group: usize,
    /// If the groups were sorted, the piece that each one's counters are in.
    pub(super) pieces: Option<Vec<[u16; SHORTS]>>,
}

impl Layers {
    /// Of the placements on these rows that a pivot leaves alone. `room` is scratch memory.
    #[inline(always)]
    pub(super) fn new(
        all: &Groups,
        rows: Set,
        pivot: Diagonals,
        room: &mut Vec<Diagonals>,
    ) -> Self {
        room.resize(room.len().max(all.iter().map(|group| group.len()).sum()), 0);
        let (mut groups, mut rest) = (Vec::with_capacity(all.len()), &mut room[..]);
        for (group, placements) in all.iter().enumerate() {
            let members;
            let diagonals = placements
                .iter()
                .map(|placement| (placement.diagonals, placement.diagonals));
            let len = screen(diagonals, pivot, rest);
            (members, rest) = rest.split_at_mut(len);
            groups.push((group, &*members));
        }
        let pieces = (rows.count_ones() >= SORTED_QUEENS).then(|| {
            groups.sort_by_key(|(_, members)| Reverse(members.len().div_ceil(8)));
            let mut pieces = vec![[0; SHORTS]; groups.len().div_ceil(SHORTS)];
            for (column, &(group, _)) in groups.iter().enumerate() {
                pieces.as_flattened_mut()[group] = piece_of(column);
            }
            pieces
        });

        let largest = |groups: &[(usize, &[Diagonals])]| {
            groups
                .iter()
                .map(|(_, members)| members.len())
                .max()
                .unwrap_or(0)
        };
        let layers_of =
            |(segment, own)| (0..largest(own).div_ceil(8)).map(move |layer| (segment, layer));
        let order = groups
            .chunks(SEGMENT)
            .enumerate()
            .flat_map(layers_of)
            .collect_vec();
        let mut chunks = Vec::with_capacity(order.len().div_ceil(SEGMENTS));
        for own in order.chunks(SEGMENTS) {
            let (mut chunk, mut starts) = (Untransposed::default(), [0; SEGMENTS]);
            for (place, &(segment, layer)) in own.iter().enumerate() {
                starts[place] = segment as u16;
                for (byte, (_, members)) in
                    groups[segment * SEGMENT..].iter().take(SEGMENT).enumerate()
                {
                    for (bit, &diagonals) in members.iter().skip(8 * layer).take(8).enumerate() {
                        chunk.put((place * SEGMENT + byte) * 8 + bit, diagonals);
                    }
                }
            }
            chunks.push((chunk.transpose(), starts));
        }
        Self {
            chunks,
            largest_group: largest(&groups),
            groups: groups.len(),
            pieces,
        }
    }
}
