//! The colours. Blue, vermilion, orange and green are from the Okabe–Ito palette for colour blindness,
//! and whatever a colour says, a shape or a word says too.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Color(pub(super) [u8; 3]);

pub(super) const PAPER: Color = Color::hex(0xffffff);
pub(super) const INK: Color = Color::hex(0x1b1f27);
pub(super) const FAINT_INK: Color = Color::hex(0x565e6c);
pub(super) const RULE: Color = Color::hex(0x9aa3b0);
/// The light squares and the dark ones.
pub(super) const SQUARES: [Color; 2] = [Color::hex(0xf7f8fa), Color::hex(0xd5dce6)];
pub(super) const SHADED_SQUARES: [Color; 2] = [Color::hex(0xfadb9c), Color::hex(0xf0c572)];
pub(super) const BLUE: Color = Color::hex(0x0072b2);
pub(super) const VERMILION: Color = Color::hex(0xd55e00);
/// Vermilion that is dark enough to stand out on a shaded square.
pub(super) const ALARM: Color = Color::hex(0xa32c00);
pub(super) const GREEN: Color = Color::hex(0x009e73);

/// From ColorBrewer's YlGnBu. The ramp only ever darkens, so it reads in grey too.
const RAMP: [u32; 5] = [0xffffd9, 0xc7e9b4, 0x41b6c4, 0x225ea8, 0x081d58];

impl Color {
    const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// For a share from 0 to 1.
    pub(super) fn heat(share: f32) -> Self {
        let place = share * (RAMP.len() - 1) as f32;
        let stop = (place as usize).min(RAMP.len() - 2);
        Self::hex(RAMP[stop]).mixed(Self::hex(RAMP[stop + 1]), place - stop as f32)
    }

    pub(super) fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (own, other) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (own + (other - own) * share).round() as u8
        }))
    }

    /// Ink or paper, whichever stands out more on this colour.
    pub(super) fn contrasting(self) -> Self {
        let [red, green, blue] = self.0.map(|byte| (f32::from(byte) / 255.0).powf(2.2));
        if 0.21 * red + 0.72 * green + 0.07 * blue > 0.2 {
            INK
        } else {
            PAPER
        }
    }
}
