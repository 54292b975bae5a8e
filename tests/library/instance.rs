//! Instances in the layouts of CSPLib's problems 79 and 80.

use itertools::Itertools;
use queens::{Search, Selection, Solution};

use super::size;

fn solutions(selection: &Selection) -> Vec<Solution> {
    Search::new(selection.size().unwrap())
        .select(selection)
        .unwrap()
        .iter()
        .collect()
}

fn read(text: &str) -> Vec<Solution> {
    solutions(&Selection::from_instance(text).unwrap())
}

/// Those of size 9 with no queen where `is_barred`, by row and column from 0.
fn avoiding(is_barred: impl Fn(usize, usize) -> bool) -> Vec<Solution> {
    let avoids = |solution: &Solution| {
        !(0..)
            .zip(solution.columns())
            .any(|(row, &column)| is_barred(row, usize::from(column - 1)))
    };
    queens::plain_solutions(size(9)).filter(avoids).collect()
}

#[test]
fn init_counts_from_0_and_blocks_from_1() {
    assert_eq!(
        read("letting n = 9\nletting init = [[0, 2]]"),
        avoiding(|row, column| row == 0 && column != 2)
    );
    assert_eq!(
        read("letting n = 9\nletting blocks = [[1, 2], [9, 4]]"),
        avoiding(|row, column| [(0, 1), (8, 3)].contains(&(row, column)))
    );
    assert_eq!(read("letting n = 9\nletting init = []").len(), 352);
}

#[test]
fn numdiags_takes_the_first_diagonals() {
    let text = |count| format!("n =  9\nnumdiags =  {count}\ndiags =  [[6, 1], [5, 0], [16, 1]]\n");
    assert_eq!(read(&text(0)).len(), 352);
    assert_eq!(read(&text(1)), avoiding(|row, column| row + column == 6));
    assert_eq!(
        read(&text(2)),
        avoiding(|row, column| row + column == 6 || row + 8 - column == 5)
    );
    assert_eq!(
        read(&text(3)),
        read("n = 9 diags = [[6, 1], [5, 0], [16, 1]]")
    );
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let plain = "letting n = 9\nletting blocks = [[1,2],\n[9,4],\n]";
    let utf16 =
        |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect_vec();
    let (folder, expected) = (tempfile::tempdir().unwrap(), read(plain));
    for bytes in [
        format!("\u{feff}{}\r\n\r\n", plain.replace('\n', "\r\n")).into_bytes(),
        format!("$ a comment\r{}", plain.replace('\n', "\r")).into_bytes(),
        utf16(&format!("\u{feff}{plain}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{plain}"), u16::to_be_bytes),
        b"language ESSENCE' 1.0\n$ caf\xe9\nLETTING Blocks be [ [ 1 , 2 ] , [9.0,4] ]\nletting\tN be 9 $ rows".to_vec(),
        b"% as a set\nn = 9;\nblocks = {(1, 2), (9, 4), (1, 2)};".to_vec(),
    ] {
        let path = folder.path().join("puzzle.param");
        std::fs::write(&path, &bytes).unwrap();
        assert_eq!(solutions(&Selection::read_instance(&path).unwrap()), expected, "{bytes:?}");
    }
    let unmarked = folder.path().join("unmarked.param");
    std::fs::write(&unmarked, utf16(plain, u16::to_le_bytes)).unwrap();
    let error = Selection::read_instance(&unmarked).unwrap_err().to_string();
    assert!(error.contains("byte-order mark"), "{error}");
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, phrases) in [
        ("", ["size is missing", "letting n"]),
        ("letting n = 2550", ["line 1", "from 1 to 64"]),
        ("letting n = [[1, 2]]", ["line 1", "one number"]),
        (
            "n = 8\ninit = [[1, 2],\n[8, 3]]",
            ["line 3: [8, 3]", "from 0 to 7"],
        ),
        (
            "n = 8\nblocks = [[0, 2]]",
            ["line 2: [0, 2]", "from 1 to 8"],
        ),
        ("n = 8\nblocks = [[1, 2, 3]]", ["line 2", "a pair"]),
        ("n = 8\nblocks = [[1, 2.5]]", ["'2.5'", "whole number"]),
        (
            "n = 8\nblocks = [[1, 2],\n[3, 4]",
            ["line 3", "ends too soon"],
        ),
        ("n = 8\nblocks = 3", ["line 2", "give a list"]),
        ("n = 8\nblock = [[1, 2]]", ["'block'", "blocks"]),
        ("n = 8\nn = 9", ["line 2", "line 1"]),
        (
            "n = 8\nnumdiags = 2\ndiags = [[1, 1]]",
            ["line 2", "from 0 to 1"],
        ),
        ("n = 8\ndiags = [[15, 1]]", ["[15, 1]", "from 0 to 14"]),
        ("n = 8\ndiags = [[3, 2]]", ["[3, 2]", "1 for a sum"]),
        ("My puzzle\nn = 8", ["line 1", "a comment starts with $"]),
        (
            &format!("n = 8\ninit = {}", "[".repeat(100_000)),
            ["line 2", "whole number"],
        ),
    ] {
        let error = Selection::from_instance(text).unwrap_err().to_string();
        assert!(
            phrases.iter().all(|phrase| error.contains(phrase)),
            "{error}"
        );
    }
}
