//! Lists whose placements can be told from a pair that survives.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};

use super::halves::Half;
use crate::board::ones;
use crate::join::placer::{List, Placement, Placer, diagonals_of};
use crate::join::planes::{CHUNK, Chunk, PATH_QUEENS, Path};
use crate::join::quarter::{BARRED, Diagonals, Quarter, Set};
use crate::join::sieve::{SIFTED, Sieve, members};
use crate::join::sparse::{DIAGONALS, MAX_GROUPS};
use crate::join::survivors::Probes;
use crate::simd::{BYTES, Backend};

/// The groups of probes whose cells are at hand together. Fewer would not pay for filling a chunk's
/// tables, and more would fall out of the cache.
pub(in crate::join) const BAND: usize = 64;

/// A placement, as the scan needs it.
#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    /// Four bits for each queen's column in its quarter, from the top.
    pub(super) columns: [u32; 2],
    /// For a probe, within its band.
    pub(super) group: u32,
}

impl Member {
    /// The queens in each word of the columns.
    pub(super) const A_WORD: usize = 8;

    /// A pair that `Waiting` gave, with one word of its columns, among cells that are so many to a row.
    #[inline(always)]
    pub(super) fn half(
        pair: u32,
        word: usize,
        width: usize,
        probes: &[Self],
        sliced: &[Self; CHUNK],
    ) -> Half {
        let (sliced, probe) = (
            &sliced[pair as usize % CHUNK],
            &probes[pair as usize >> SIFTED],
        );
        Half {
            cell: probe.group * width as u32 + sliced.group,
            columns: [sliced.columns[word], probe.columns[word]],
        }
    }

    /// For the placements of one quarter.
    fn maker(quarter: &Quarter) -> impl Fn(usize, &Placement) -> Self + use<> {
        let (mut nibbles, columns) = ([0; 256], 0..quarter.width as u8);
        for (entry, (second, first)) in
            izip!(&mut nibbles, columns.clone().cartesian_product(columns))
        {
            *entry = second << 4 | first;
        }
        move |group, placement| {
            let bytes = placement
                .path
                .to_le_bytes()
                .map(|pair| nibbles[usize::from(pair)]);
            let columns = u64::from_le_bytes(bytes);
            Self {
                columns: [columns as u32, (columns >> 32) as u32],
                group: group as u32,
            }
        }
    }
}

/// `probing` is the colour's other quarter.
pub(super) fn sieve(
    list: &List,
    probing: &Quarter,
    placer: &mut Placer,
    backend: Backend,
) -> Sieve<Member> {
    let member = Member::maker(list.quarter);
    backend.run_scalar(
        #[inline(always)]
        || {
            let mut members = members(std::slice::from_ref(list), placer, member);
            Sieve::new(&mut members, list.columns.len(), probing)
        },
    )
}

/// Probes, each of which has its own number where a count's tag has a group.
#[derive(Default)]
struct Slab {
    beyond: Diagonals,
    paths: Vec<Path>,
    tags: Vec<u32>,
    members: Vec<Member>,
}

/// A list of probes, by band.
pub(super) struct Slabs {
    pub(super) rows: Set,
    bands: Vec<Vec<Slab>>,
}

impl Slabs {
    pub(super) fn for_sieve(list: &List, placer: &mut Placer) -> Self {
        Self::new(list, placer, |_, probe| probe.diagonals as u32 & DIAGONALS)
    }

    pub(super) fn for_masks(list: &List, placer: &mut Placer) -> Self {
        Self::new(list, placer, |group, _| group as u32)
    }

    fn new(list: &List, placer: &mut Placer, tag: impl Fn(usize, &Placement) -> u32) -> Self {
        let (member, rows) = (Member::maker(list.quarter), list.rows);
        let further = |probe: &Placement| probe.path >> Path::BITS;
        let band = |groups: &[&[Placement]]| {
            let mut parts = BTreeMap::<u64, Vec<Slab>>::new();
            for (group, probes) in groups.iter().enumerate() {
                for alike in probes.chunk_by(|one, next| further(one) == further(next)) {
                    let slabs = parts.entry(further(&alike[0])).or_default();
                    for probe in alike {
                        if slabs
                            .last()
                            .is_none_or(|slab| slab.paths.len() == MAX_GROUPS)
                        {
                            let later_rows = ones(rows.into()).skip(PATH_QUEENS);
                            slabs.push(Slab {
                                beyond: diagonals_of(list.quarter, later_rows, further(probe)),
                                ..Slab::default()
                            });
                        }
                        let slab = slabs.last_mut().expect("there is one with room");
                        slab.tags
                            .push((slab.paths.len() as u32) << SIFTED | tag(group, probe));
                        slab.paths.push(probe.path as Path);
                        slab.members.push(member(group, probe));
                    }
                }
            }
            parts.into_values().flatten().collect()
        };
        let groups = placer.place(list).collect_vec();
        Self {
            rows,
            bands: groups.chunks(BAND).map(band).collect(),
        }
    }

    /// The probes of a band's first groups, with their members.
    pub(super) fn of_band<'a>(
        &'a self,
        band: usize,
        groups: usize,
        quarter: &'a Quarter,
    ) -> impl Iterator<Item = (Probes<'a>, &'a [Member])> {
        self.bands[band].iter().map(move |slab| {
            let len = slab
                .members
                .partition_point(|member| (member.group as usize) < groups);
            let probes = Probes {
                quarter,
                rows: self.rows,
                beyond: slab.beyond,
                paths: &slab.paths[..len],
                tags: &slab.tags[..len],
            };
            (probes, &slab.members[..])
        })
    }
}

/// A sliced list in the order of its groups. Each group fills one byte or more of a plane, so one shuffle
/// turns the groups that are wanted into a mask of placements.
pub(super) struct Packed(Vec<PackedChunk>);

pub(super) struct PackedChunk {
    pub(super) planes: Chunk,
    pub(super) members: [Member; CHUNK],
    pub(super) first_group: usize,
    /// The group of each byte, after the first.
    pub(super) groups: [i8; BYTES],
}

impl Packed {
    pub(super) fn new(list: &List, placer: &mut Placer, backend: Backend) -> Self {
        let member = Member::maker(list.quarter);
        let mut bytes = Vec::new();
        for (group, placements) in placer.place(list).enumerate() {
            let own = placements.chunks(8).pad_using(1, |_| &[]);
            bytes.extend(own.map(|placements| (group, placements)));
        }
        let chunk = |bytes: &[(usize, &[Placement])]| {
            let (mut diagonals, mut members) = ([BARRED; CHUNK], [Member::default(); CHUNK]);
            let (first_group, mut groups) = (bytes[0].0, [0; BYTES]);
            for (byte, &(group, placements)) in bytes.iter().enumerate() {
                groups[byte] = (group - first_group) as i8;
                for (slot, placement) in izip!(8 * byte.., placements) {
                    (diagonals[slot], members[slot]) =
                        (placement.diagonals, member(group, placement));
                }
            }
            PackedChunk {
                planes: backend.run_scalar(
                    #[inline(always)]
                    || Chunk::new(diagonals.iter().copied()),
                ),
                members,
                first_group,
                groups,
            }
        };
        Self(bytes.chunks(BYTES).map(chunk).collect())
    }

    /// The chunks that have any of the first groups.
    pub(super) fn within(&self, groups: usize) -> impl Iterator<Item = &PackedChunk> {
        self.0
            .iter()
            .take_while(move |chunk| chunk.first_group < groups)
    }
}
