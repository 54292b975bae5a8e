//! Choosing an instruction set, and running a kernel on it.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::Lanes;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use super::neon::Neon;
use super::portable::Portable;
#[cfg(target_feature = "simd128")]
use super::wasm::Simd128;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};
use crate::error::{Error, by_name};

/// An instruction set for the search. All of them give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// The widest that this CPU has.
    #[default]
    Auto,
    /// One board at a time, on any CPU.
    Scalar,
    /// 16 boards at a time, on x86-64.
    Avx2,
    /// 32 boards at a time, on x86-64 with VBMI2 (Ice Lake, Zen 4 and later).
    Avx512,
    /// 8 boards at a time, on 64-bit Arm.
    Neon,
    /// 8 boards at a time, in WebAssembly that is built with `simd128`.
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Simd {
    /// Every choice, whether this CPU has it or not.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Scalar,
        Self::Avx2,
        Self::Avx512,
        Self::Neon,
        #[cfg(target_feature = "simd128")]
        Self::Simd128,
    ];

    /// The instruction sets that this CPU has, narrowest first. `Auto` takes the last.
    pub fn available() -> impl Iterator<Item = Self> {
        Backend::available().map(|(simd, _)| simd)
    }

    /// The name that `--simd` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Scalar => "scalar",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => "simd128",
        }
    }

    pub(crate) fn backend(self) -> Result<Backend, Error> {
        if self == Self::Auto {
            return Ok(Backend::widest());
        }
        let found = Backend::available().find(|&(simd, _)| simd == self);
        found.map(|(_, backend)| backend).ok_or_else(|| {
            let usable = Self::available().join(", ");
            Error::Refused(format!(
                "this CPU cannot run {self}: use one of auto, {usable}"
            ))
        })
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Simd {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name("instruction set", text, Self::ALL)
    }
}

/// A piece of work that is generic over the vector width.
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, down to the last vector operation: only inlined code is compiled
    /// with the back end's instructions.
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// An instruction set that this CPU is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128,
    /// The width of AVX-512 on plain arrays, which any machine can test.
    #[cfg(test)]
    WideModel,
}

impl Backend {
    fn available() -> impl Iterator<Item = (Simd, Self)> {
        let detected = [
            Some((Simd::Scalar, Self::Scalar)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(|proof| (Simd::Avx2, Self::Avx2(proof))),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(|proof| (Simd::Avx512, Self::Avx512(proof))),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Neon::detect().map(|proof| (Simd::Neon, Self::Neon(proof))),
            #[cfg(target_feature = "simd128")]
            Some((Simd::Simd128, Self::Simd128)),
        ];
        detected.into_iter().flatten()
    }

    pub(crate) fn widest() -> Self {
        Self::available()
            .last()
            .map_or(Self::Scalar, |(_, backend)| backend)
    }

    #[cfg(test)]
    pub(crate) fn testable() -> impl Iterator<Item = Self> {
        Self::available()
            .map(|(_, backend)| backend)
            .chain([Self::WideModel])
    }

    /// Runs code without lanes, but with this back end's instructions, such as a population count.
    /// Like a kernel, it must be `#[inline(always)]` throughout.
    #[inline(always)]
    pub(crate) fn run_scalar<T>(self, work: impl FnOnce() -> T) -> T {
        struct Scalar<F>(F);
        impl<T, F: FnOnce() -> T> Kernel for Scalar<F> {
            type Output = T;

            #[inline(always)]
            fn run<L: Lanes>(self, _: L) -> T {
                self.0()
            }
        }
        self.run(Scalar(work))
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Scalar => Portable::<1>.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(proof) => proof.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(proof) => proof.run(kernel),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(proof) => proof.run(kernel),
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => Simd128.run(kernel),
            #[cfg(test)]
            Self::WideModel => Portable::<{ super::MAX_LANES }>.run(kernel),
        }
    }
}
