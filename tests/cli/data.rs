//! The counts in `data/`, against the command at small sizes and against published ones at large.

use std::path::Path;

use itertools::Itertools;

use super::{ok, rows};

fn committed(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

/// Those of a b-file, from size 1.
fn terms(name: &str) -> Vec<u64> {
    let term = |(n, line): (usize, &str)| {
        line.strip_prefix(&format!("{n} "))
            .unwrap()
            .parse()
            .unwrap()
    };
    (1..).zip(committed(name).lines()).map(term).collect()
}

/// The larger sizes take minutes. For those, `data/README.md` says how they were checked.
#[test]
fn the_committed_counts_begin_as_the_command_writes_them() {
    for (file, selection, sizes) in [
        (include_str!("../../data/counts.csv"), "", 23),
        (
            include_str!("../../data/empty_center_4x4.csv"),
            "--where empty_center_4x4",
            22,
        ),
    ] {
        assert!(file.starts_with(&ok(&format!("count 1..18 {selection} --format csv"))));
        assert_eq!(rows(file).len(), sizes);
    }
}

/// With A051223 in the On-Line Encyclopedia of Integer Sequences.
#[test]
fn the_committed_counts_by_knight_pairs_add_up_and_start_with_the_superqueens() {
    let file = include_str!("../../data/knight_pairs.csv");
    assert!(file.starts_with(&ok("count 1..17 --by knight_pairs --format csv")));
    let (groups, whole) = (rows(file), rows(include_str!("../../data/counts.csv")));
    for (n, superqueens) in [(18, "8924976"), (19, "64492432"), (20, "495864256")] {
        let own = groups
            .iter()
            .filter(|row| row["n"] == n.to_string())
            .collect_vec();
        assert_eq!(
            (&*own[0]["knight_pairs"], &*own[0]["total"]),
            ("0", superqueens)
        );
        for (name, count) in whole[n - 1].iter().filter(|(name, _)| *name != "n") {
            let sum: u64 = own
                .iter()
                .map(|row| row[name].parse::<u64>().unwrap())
                .sum();
            assert_eq!(sum.to_string(), *count, "{name} at size {n}");
        }
    }
}

/// A051223 and A051224 in the On-Line Encyclopedia of Integer Sequences.
#[test]
fn the_committed_classes_of_superqueens_add_up_to_the_published_counts() {
    let files = [
        include_str!("../../data/b352661.txt"),
        include_str!("../../data/b352662.txt"),
        include_str!("../../data/b352663.txt"),
    ];
    for (file, members) in files.iter().zip([2, 4]) {
        let symmetric = "count 1..24 --where superqueens --where central_symmetry --format bfile";
        assert_eq!(
            *file,
            ok(&format!("{symmetric} --fields classes_of_{members}"))
        );
    }
    let asymmetric = "count 1..17 --where superqueens --fields classes_of_8 --format bfile";
    assert!(files[2].starts_with(&ok(asymmetric)));
    for (n, total, fundamental) in [
        (21, 3_977_841_852, 497_236_090),
        (22, 34_092_182_276, 4_261_538_564),
        (23, 306_819_842_212, 38_352_532_487),
        (24, 2_883_202_816_808, 360_400_504_834),
    ] {
        let [of_2, of_4, of_8] = files.map(|file| {
            let line = file.lines().nth(n - 1).unwrap();
            line.strip_prefix(&format!("{n} "))
                .unwrap()
                .parse::<u64>()
                .unwrap()
        });
        assert_eq!(2 * of_2 + 4 * of_4 + 8 * of_8, total);
        assert_eq!(of_2 + of_4 + of_8, fundamental);
    }
}

#[test]
fn the_committed_counts_past_size_18_are_the_published_ones() {
    // A000170 and A002562 in the On-Line Encyclopedia of Integer Sequences.
    let published = [
        "19,4968057848,621012754,",
        "20,39029188884,4878666808,",
        "21,314666222712,39333324973,",
        "22,2691008701644,336376244042,",
        "23,24233937684440,3029242658210,",
    ];
    for (row, published) in include_str!("../../data/counts.csv")
        .lines()
        .skip(19)
        .zip_eq(published)
    {
        assert!(row.starts_with(published), "{row}");
    }
}

/// A032522, A033148, A260318, A000170 and A002562 in the On-Line Encyclopedia of Integer Sequences.
#[test]
fn the_committed_symmetric_counts_go_on_from_the_published_ones() {
    for (name, command) in [
        ("b033148.txt", "1..37 --where quarter_turn_symmetry"),
        (
            "b260319.txt",
            "1..22 --where central_symmetry --fields classes_of_4",
        ),
        ("b260320.txt", "1..16 --fields classes_of_8"),
    ] {
        assert!(
            committed(name).starts_with(&ok(&format!("count {command} --format bfile"))),
            "{name}"
        );
    }
    let [quarter, of_4, of_8] = ["b033148.txt", "b260319.txt", "b260320.txt"].map(terms);
    assert_eq!([&quarter, &of_4, &of_8].map(Vec::len), [57, 29, 27]);
    assert_eq!(
        quarter[55..],
        [2 * 4_306_790_547_456, 2 * 6_265_275_064_320]
    );
    let half = [26, 27, 28].map(|at| quarter[at] + 4 * of_4[at]);
    assert_eq!(half, [320_403_024, 1_250_901_440, 3_600_075_088]);
    assert_eq!(8 * of_8[26] + half[0], 234_907_967_154_122_528);
    assert_eq!(
        of_8[26] + of_4[26] + quarter[26] / 2,
        29_363_495_934_315_694
    );
}

/// Each b-file's last term but one is the last that the On-Line Encyclopedia of Integer Sequences has.
#[test]
fn the_committed_counts_under_conditions_go_on_from_the_published_ones() {
    let riders = |a, b| {
        let (rows, columns) = ("j-i", "abs(q[j]-q[i])");
        format!(
            "all(min({rows},{columns})*{b}!=max({rows},{columns})*{a} for i in 1..n for j in i+1..n)"
        )
    };
    for (name, condition, size, published) in [
        ("b189875.txt", riders(1, 5), 22, 1_156_549_592),
        ("b189880.txt", riders(3, 5), 21, 967_249_940),
        ("b189881.txt", riders(4, 5), 21, 1_981_826_412),
        (
            "b225740.txt",
            "long_diagonal_queens = 0".to_owned(),
            23,
            771_589_104_392,
        ),
    ] {
        let start = ok(&format!(
            "count 1..15 --where \"{condition}\" --format bfile"
        ));
        assert!(committed(name).starts_with(&start), "{name}");
        let terms = terms(name);
        assert_eq!(
            (terms.len(), terms[size - 1]),
            (size + 1, published),
            "{name}"
        );
    }
}

/// A000170 in the On-Line Encyclopedia of Integer Sequences.
#[test]
fn each_line_of_the_committed_heatmap_adds_up_to_the_published_total() {
    let squares = rows(&committed("heatmap_22.csv"));
    assert_eq!(squares.len(), 22 * 22);
    for line in ["row", "column"] {
        let counts = squares
            .iter()
            .map(|square| (&square[line], square["solutions"].parse::<u64>().unwrap()));
        let sums = counts.into_grouping_map().sum();
        assert_eq!(sums.into_values().collect_vec(), [2_691_008_701_644; 22]);
    }
}
