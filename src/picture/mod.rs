//! Pictures. Each kind is drawn once, on a `Canvas`, which becomes SVG, PNG or a frame of a GIF.

mod animation;
mod board;
mod canvas;
mod font;
mod gif;
mod groups;
mod heatmap;
mod plot;
mod position;
mod raster;
mod svg;
#[cfg(test)]
mod tests;
mod theme;
mod tiles;
mod tree;

use std::fmt;

use canvas::{Canvas, Type};

use crate::board::{Position, Size, Solution};
use crate::error::Error;
use crate::expr::Property;
use crate::plan::{Approximation, Group};
use crate::runtime::Settings;
use crate::strategy::Trace;

/// A drawing, to be written as SVG or PNG. Letters are outlines, so a picture needs no font, and looks
/// the same everywhere. For a sheet of many boards, use a [`Listing`](crate::Listing).
///
/// ```
/// let board: queens::Solution = "2 4 1 3".parse()?;
/// let svg = queens::Picture::class(&board).to_svg();
/// assert!(svg.starts_with("<svg") && svg.contains("flip_left_right"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone)]
pub struct Picture {
    canvas: Canvas,
    /// A description for those who cannot see the picture.
    title: String,
}

impl Picture {
    /// One board with its ranks and files. Queens that attack each other are joined by a line, and
    /// the faults are named below.
    pub fn board(position: &Position) -> Self {
        position::draw(position)
    }

    /// The members of a solution's class, each under the symmetry that makes it from the canonical form.
    pub fn class(solution: &Solution) -> Self {
        tiles::class(solution)
    }

    /// A [heatmap](crate::Heatmap), or an error unless the counts have the shape of a board.
    pub fn heatmap(counts: &[Vec<u128>]) -> Result<Self, Error> {
        Ok(heatmap::draw(side_of(counts)?, counts, None))
    }

    /// The same for [estimates](crate::Heatmap::approximate), which it shows as percentages.
    pub fn approximate_heatmap(estimates: &[Vec<Approximation>]) -> Result<Self, Error> {
        let size = side_of(estimates)?;
        let total: f64 = estimates[0].iter().map(|own| own.total).sum();
        let in_billionths = |own: &Approximation| (1e9 * own.total / total) as u128;
        let shares = Vec::from_iter(
            estimates
                .iter()
                .map(|row| row.iter().map(in_billionths).collect()),
        );
        Ok(heatmap::draw(size, &shares, Some(total)))
    }

    /// A sheet of puzzles. The key to one has the other queens of a solution too, where there is one.
    pub(crate) fn puzzles(puzzles: &[(Position, Option<Solution>, u64)], is_key: bool) -> Self {
        tiles::puzzles(puzzles, is_key)
    }

    /// A contact sheet, with so many boards in a row and a central block of that side shaded.
    pub(crate) fn sheet(
        solutions: &[Solution],
        across: Option<usize>,
        shaded_center: Option<usize>,
    ) -> Self {
        tiles::sheet(solutions, across, shaded_center)
    }

    /// Named series of counts by size, on a logarithmic scale beside n!.
    pub fn plot(series: &[(&str, Vec<(Size, u128)>)]) -> Self {
        plot::draw(series)
    }

    /// The totals of a [count](crate::Count::run) of one size: by one key as a histogram, and by two as a
    /// heat map. A key can have up to 1,000 values in the first, and 150 in the second.
    pub fn groups(size: Size, by: &[Property], groups: &[Group]) -> Result<Self, Error> {
        groups::draw(size, by, groups)
    }

    /// The boards that a search reaches, as a tree. More than 1,000 are refused.
    pub fn tree(trace: &Trace, settings: &Settings) -> Result<Self, Error> {
        tree::draw(trace, settings)
    }

    /// With some more words at the bottom, if there are any.
    #[must_use]
    pub fn caption(mut self, text: &str) -> Self {
        self.canvas.below(text, Type::note());
        self
    }

    /// As an SVG document.
    pub fn to_svg(&self) -> String {
        svg::document(&self.canvas, &self.title)
    }

    /// As a PNG file, at twice the size of the SVG, or less if that would pass 64 million pixels.
    pub fn to_png(&self) -> Vec<u8> {
        raster::png(&self.canvas)
    }
}

fn side_of<T>(rows: &[Vec<T>]) -> Result<Size, Error> {
    let size = Size::new(rows.len())?;
    if rows.iter().any(|row| row.len() != size.get()) {
        return Err(Error::Invalid(format!(
            "the heatmap has {size} rows: give {size} counts in each"
        )));
    }
    Ok(size)
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Picture").field(&self.title).finish()
    }
}
