//! The ways to make boards of a file's records. Each proposes what it can, and the score decides.

mod cells;
mod dimacs;
mod grid;
mod lists;
mod queens;
mod reading;
mod variables;

pub(super) use lists::Lists;
pub(super) use reading::{Maker, Reading, Sink, maker};

use super::options::{InputFormat, Options};
pub(super) use grid::grids;

/// Those that the options allow, for a file with these first records. Of two that score alike, the earlier is taken.
pub(super) fn all(records: &[&str], options: Options) -> Vec<Maker> {
    use InputFormat::{Algebraic, Columns, Dimacs, Grid, Pairs, Rows};
    let mut all = match options.allows(Grid) {
        true => grids(records),
        false => Vec::new(),
    };
    let others = [
        (
            options.format.is_none_or(InputFormat::is_one_line),
            maker::<Lists>(),
        ),
        (
            options.allows(Pairs) || options.allows(Algebraic),
            maker::<queens::Queens>(),
        ),
        (options.allows(Pairs), maker::<cells::Cells>()),
        (
            [Columns, Pairs, Rows]
                .into_iter()
                .any(|own| options.allows(own)),
            maker::<variables::Variables>(),
        ),
        (options.allows(Dimacs), maker::<dimacs::Dimacs>()),
    ];
    all.extend(
        others
            .into_iter()
            .filter_map(|(is_allowed, own)| is_allowed.then_some(own)),
    );
    all
}
