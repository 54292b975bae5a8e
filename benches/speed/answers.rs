//! What each command must print, worked out from the textbook lister's boards without the library.

use std::io::{BufRead, Write};

use itertools::Itertools;
use sha2::{Digest, Sha256};

const HEADER: &str = "n,solution,canonical,from_canonical,orbit_size,central_symmetry,quarter_turn_symmetry,empty_center_4x4\n";

/// From a queen's row and column, and n + 1, to those of its image.
type Move = fn(u8, u8, u8) -> (u8, u8);

const SYMMETRIES: [(&str, Move); 8] = [
    ("identity", |row, column, _| (row, column)),
    ("rotate90", |row, column, end| (column, end - row)),
    ("rotate180", |row, column, end| (end - row, end - column)),
    ("rotate270", |row, column, end| (end - column, row)),
    ("flip_left_right", |row, column, end| (row, end - column)),
    ("flip_top_bottom", |row, column, end| (end - row, column)),
    ("transpose", |row, column, _| (column, row)),
    ("anti_transpose", |row, column, end| {
        (end - column, end - row)
    }),
];

/// The hashes of the right outputs.
pub struct Answers {
    pub columns: Vec<u8>,
    pub csv: Vec<u8>,
    pub fundamental: Vec<u8>,
    pub total: u64,
    pub classes: u64,
    pub empty_centers: u64,
}

impl Answers {
    pub fn from_listing(listing: impl BufRead) -> Self {
        let (mut columns, mut csv) = (Sha256::new(), Sha256::new_with_prefix(HEADER));
        let (mut fundamental, mut total, mut classes, mut row) = (csv.clone(), 0, 0, Vec::new());
        let mut empty_centers = 0;
        for line in listing.lines().map(Result::unwrap) {
            columns.update(format!("{line}\n"));
            row.clear();
            let is_canonical = write_row(&line, &mut row);
            csv.update(&row);
            total += 1;
            empty_centers += u64::from(row.ends_with(b",true\n"));
            if is_canonical {
                fundamental.update(&row);
                classes += 1;
            }
        }
        let [columns, csv, fundamental] =
            [columns, csv, fundamental].map(|hasher| hasher.finalize().to_vec());
        Self {
            columns,
            csv,
            fundamental,
            total,
            classes,
            empty_centers,
        }
    }
}

fn image(board: &[u8], symmetry: Move) -> [u8; 32] {
    let mut image = [0; 32];
    for (row, &column) in (1..).zip(board) {
        let (row, column) = symmetry(row, column, board.len() as u8 + 1);
        image[usize::from(row - 1)] = column;
    }
    image
}

/// Writes a board's default CSV row, and says whether it is canonical.
fn write_row(line: &str, row: &mut Vec<u8>) -> bool {
    let board: Vec<u8> = line
        .split(' ')
        .map(|column| column.parse().unwrap())
        .collect();
    let (n, images) = (
        board.len(),
        SYMMETRIES.map(|(_, symmetry)| image(&board, symmetry)),
    );
    let canonical = &images.iter().min().unwrap()[..n];
    let (from, _) = SYMMETRIES
        .iter()
        .find(|(_, symmetry)| image(canonical, *symmetry) == images[0])
        .unwrap();
    let orbit_size = 8 / images.iter().filter(|&image| *image == images[0]).count();
    let is_central = |line: usize| (2 * line).abs_diff(n + 1) <= 4;
    let empty = !(1..)
        .zip(&board)
        .any(|(row, &column)| is_central(row) && is_central(column.into()));
    let (half, quarter) = (images[2] == images[0], images[1] == images[0]);
    writeln!(
        row,
        "{n},{line},{},{from},{orbit_size},{half},{quarter},{empty}",
        canonical.iter().format(" ")
    )
    .unwrap();
    canonical == board
}
