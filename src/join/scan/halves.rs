//! The heavy colour's pairs in one band of cells, sorted by cell.

use std::ops::Range;

use itertools::izip;

use super::LightPairs;
use super::lists::{BAND, Member, PackedChunk};
use crate::join::planes::{CHUNK, Plane};
use crate::join::rank::WeightClass;
use crate::join::survivors::Masks;
use crate::simd::{BYTES, Backend, Bytes, Kernel, Lanes};

/// A reader may copy so many pairs at once, whatever their cell has.
pub(super) const AT_ONCE: usize = 8;

#[derive(Clone, Copy)]
struct Found {
    row: u16,
    column: u16,
    /// Of the sliced placement and of the probe.
    columns: [[u32; 2]; 2],
}

#[derive(Default)]
pub(crate) struct Halves {
    height: usize,
    width: usize,
    found: Vec<Found>,
    /// Once they are sorted, where each cell's pairs start, and at last where all end.
    starts: Vec<u32>,
    /// The first words of the sliced placements' columns and of the probes', and then any second words.
    pub(super) words: [Vec<u32>; 4],
    pub(super) is_long: bool,
    /// Of each pair's cell, in `PARTS`.
    pub(super) weights: Vec<u16>,
    /// By row, with room after each: all bits for a cell that has any pair.
    live: Vec<i8>,
}

impl Halves {
    pub(super) fn clear(&mut self, height: usize, width: usize) {
        (self.height, self.width) = (height, width);
        self.found.clear();
        self.starts.clear();
        self.starts.resize(height * width + 2, 0);
    }

    pub(super) fn height(&self) -> usize {
        self.height
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    #[inline(never)]
    pub(super) fn add(&mut self, pairs: &[u32], probes: &[Member], sliced: &[Member; CHUNK]) {
        let (counts, width) = (&mut self.starts[2..], self.width);
        self.found.extend(pairs.iter().map(|&pair| {
            let [sliced, probe] = Member::of_pair(pair, probes, sliced);
            counts[probe.group as usize * width + sliced.group as usize] += 1;
            Found {
                row: probe.group as u16,
                column: sliced.group as u16,
                columns: [sliced.columns, probe.columns],
            }
        }));
    }

    /// Says whether there is any pair. `weight` takes a row's weight class and a column.
    pub(super) fn sort(
        &mut self,
        backend: Backend,
        rows: impl Iterator<Item = WeightClass>,
        weight: impl Fn(WeightClass, usize) -> u16,
        is_long: bool,
    ) -> bool {
        let (width, len) = (self.width, self.found.len());
        if len == 0 {
            return false;
        }
        self.is_long = is_long;
        self.live.clear();
        self.live.resize(self.height * (width + BYTES), 0);
        backend.run_scalar(
            #[inline(always)]
            || {
                for (live, counts) in izip!(
                    self.live.chunks_mut(width + BYTES),
                    self.starts[2..].chunks(width)
                ) {
                    izip!(live, counts).for_each(|(live, &count)| *live = -i8::from(count != 0));
                }
            },
        );
        let mut before = 0;
        for start in &mut self.starts[2..] {
            before += *start;
            *start = before;
        }

        let room = self.weights.len().max(len + AT_ONCE);
        self.weights.resize(room, 0);
        self.words
            .iter_mut()
            .for_each(|words| words.resize(room, 0));
        let (mut classes, [sliced, probes, long_sliced, long_probes]) = (
            [WeightClass::USUAL; BAND],
            self.words.each_mut().map(|words| &mut words[..room]),
        );
        izip!(&mut classes, rows).for_each(|(class, own)| *class = own);
        let (next, weights) = (&mut self.starts[1..], &mut self.weights[..room]);
        for found in &self.found {
            let [row, column] = [found.row, found.column].map(usize::from);
            // Each cell's entry moves on to where the next cell starts, which is one place later in the list.
            let next = &mut next[row * width + column];
            let place = *next as usize;
            *next += 1;
            [sliced[place], probes[place]] = found.columns.map(|words| words[0]);
            if is_long {
                [long_sliced[place], long_probes[place]] = found.columns.map(|words| words[1]);
            }
            weights[place] = weight(classes[row % BAND], column);
        }
        true
    }

    /// Each light pair's cell, the first words of its columns, and the places of the cell's heavy pairs.
    #[inline(always)]
    pub(super) fn partners<'a>(
        &'a self,
        light: &'a LightPairs,
    ) -> impl Iterator<Item = (usize, [u32; 2], Range<usize>)> {
        let (starts, width) = (&self.starts[..], self.width);
        light.pairs.iter().map(move |&pair| {
            let members @ [sliced, probe] = Member::of_pair(pair, light.probes, light.sliced);
            let cell = probe.group as usize * width + sliced.group as usize;
            let ends = &starts[cell..cell + 2];
            (
                cell,
                members.map(|member| member.columns[0]),
                ends[0] as usize..ends[1] as usize,
            )
        })
    }

    /// The places of each cell's pairs.
    pub(super) fn cells(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = self.starts[..=self.height * self.width].windows(2);
        starts.map(|ends| ends[0] as usize..ends[1] as usize)
    }

    /// For each row, the placements of a chunk whose cells have any pair. Nothing if none has.
    pub(super) fn masks(&self, backend: Backend, chunk: &PackedChunk) -> Option<Masks> {
        backend.run(Masking(self, chunk))
    }
}

struct Masking<'a>(&'a Halves, &'a PackedChunk);

impl Kernel for Masking<'_> {
    type Output = Option<Masks>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<Masks> {
        let Self(heavy, chunk) = self;
        let (mut masks, mut any) = (Masks([Plane::default(); _]), 0);
        let groups = chunk.groups.iter().fold(0, |last, &group| group.max(last)) as usize + 1;
        for (mask, live) in izip!(&mut masks.0, heavy.live.chunks(heavy.width + BYTES)) {
            let live = Bytes(
                *live[chunk.first_group..]
                    .first_chunk()
                    .expect("a row has room after it"),
            );
            let bytes = lanes.look_up_bytes(&live, groups, &chunk.groups);
            for (word, bytes) in izip!(&mut mask.0, bytes.as_chunks().0) {
                *word = u32::from_le_bytes(bytes.map(|byte| byte as u8));
                any |= *word;
            }
        }
        (any != 0).then_some(masks)
    }
}
