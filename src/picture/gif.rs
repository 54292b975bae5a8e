//! Pixels as the frames of a GIF. A frame holds only what differs from the one before.

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use hashbrown::HashMap;
use itertools::{Itertools, chain, iproduct, izip};
use tiny_skia::Pixmap;

use super::theme::{ALARM, BLUE, Color, FAINT_INK, INK, PAPER, RULE, SHADED_SQUARES, SQUARES};

/// The palette's last entry, which lets the frame before show through.
const UNCHANGED: u8 = u8::MAX;

pub(super) struct Reel<W: Write> {
    encoder: Encoder<W>,
    width: usize,
    palette: Vec<Color>,
    nearest: HashMap<[u8; 4], u8>,
    /// Zero before the first frame, which no opaque pixel is.
    shown: Vec<[u8; 4]>,
}

impl<W: Write> Reel<W> {
    pub(super) fn start(out: W, width: u16, height: u16) -> io::Result<Self> {
        let palette = palette();
        let mut bytes = palette.iter().flat_map(|color| color.0).collect_vec();
        bytes.resize(3 * 256, 0);
        let mut encoder = Encoder::new(out, width, height, &bytes).map_err(unwrapped)?;
        encoder.set_repeat(Repeat::Infinite).map_err(unwrapped)?;
        Ok(Self {
            encoder,
            width: width.into(),
            palette,
            nearest: HashMap::new(),
            shown: vec![[0; 4]; usize::from(width) * usize::from(height)],
        })
    }

    pub(super) fn push(&mut self, pixmap: &Pixmap, hundredths: u16) -> io::Result<()> {
        let (pixels, width) = (pixmap.data().as_chunks::<4>().0, self.width);
        let (mut left, mut right, mut rows) = (width - 1, 0, None);
        for (y, new, old) in izip!(0.., pixels.chunks(width), self.shown.chunks(width)) {
            if new != old {
                let mut changed = (0..width).filter(|&x| new[x] != old[x]);
                let first = changed.next().unwrap_or_default();
                (left, right) = (
                    left.min(first),
                    right.max(changed.next_back().unwrap_or(first)),
                );
                rows.get_or_insert((y, y)).1 = y;
            }
        }
        let ((top, bottom), left) = (rows.unwrap_or_default(), left.min(right));
        let mut index = |(&new, &old): (&[u8; 4], &[u8; 4])| match new == old {
            true => UNCHANGED,
            false => *self
                .nearest
                .entry(new)
                .or_insert_with(|| nearest(&self.palette, new)),
        };
        let mut indices = Vec::new();
        for y in top..=bottom {
            let line = y * width + left..y * width + right + 1;
            indices.extend(izip!(&pixels[line.clone()], &self.shown[line]).map(&mut index));
        }
        let frame = Frame {
            delay: hundredths,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            buffer: indices.into(),
            ..Frame::default()
        };
        self.shown.copy_from_slice(pixels);
        self.encoder.write_frame(&frame).map_err(unwrapped)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(unwrapped)?.flush()
    }
}

/// The theme's colours, and the blends of ink and ground that soft edges make.
fn palette() -> Vec<Color> {
    const BLENDS: u8 = 9;
    let inks = [INK, FAINT_INK, RULE, BLUE, ALARM];
    let grounds = chain!([PAPER], SQUARES, SHADED_SQUARES);
    let blend = |(ground, ink, step): (Color, Color, u8)| {
        ground.mixed(ink, f32::from(step) / f32::from(BLENDS))
    };
    let blends = iproduct!(grounds, inks, 0..=BLENDS).map(blend);
    blends.unique().collect()
}

fn nearest(palette: &[Color], pixel: [u8; 4]) -> u8 {
    let distance = |color: &Color| -> u32 {
        let gaps = izip!(color.0, pixel).map(|(own, other)| u32::from(own.abs_diff(other)));
        gaps.map(|gap| gap * gap).sum()
    };
    palette.iter().position_min_by_key(distance).unwrap_or(0) as u8
}

/// A closed pipe or a full disk must still be known for what it is.
fn unwrapped(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
