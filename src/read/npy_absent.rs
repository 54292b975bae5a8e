//! Stands in for the reader of NumPy's arrays in a build without it.

use std::io::BufRead;

use super::found::Found;
use super::stop::Stop;

pub(super) fn read(
    _: impl BufRead,
    _: impl FnMut(u64, Found) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let reason =
        "it is a NumPy array, and this build of queens lacks the feature npy: turn that on";
    Err(Stop::Refusal(None, reason.into()))
}
