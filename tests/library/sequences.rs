//! Published sequences, each from one expression, to size 14.
//!
//! The numbers are from The On-Line Encyclopedia of Integer Sequences, <https://oeis.org/>, by the
//! OEIS Foundation and its contributors. Each row names its sequence.

use itertools::Itertools;

use super::{matching, total};

const HALF_TURN: &str = "all(q[i] + q[n+1-i] = n + 1 for i in 1..n)";
const QUARTER_TURN: &str = "all(q[q[i]] = n + 1 - i for i in 1..n)";
const NO_KNIGHTS: &str = "not any((j - i) * abs(q[j] - q[i]) = 2 for i in 1..n for j in i+1..n)";
const TORUS: &str =
    "distinct((q[i] + i) % n for i in 1..n) = n and distinct((q[i] - i) % n for i in 1..n) = n";

#[track_caller]
fn assert_gives(name: &str, expression: &str, step: usize, published: &[u128]) {
    let selection = matching(expression);
    let totals = (1..=14).step_by(step).map(|n| total(n, &selection));
    assert_eq!(totals.collect_vec(), published, "{name}: {expression}");
}

#[test]
fn no_two_queens_a_leap_apart() {
    #[rustfmt::skip]
    let leapers = [
        ("A189864", (1, 3), [1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 56, 176, 1932, 4188]),
        ("A189865", (1, 4), [1, 0, 0, 2, 10, 0, 0, 4, 32, 76, 196, 632, 3368, 12532]),
        ("A189866", (1, 5), [1, 0, 0, 2, 10, 0, 0, 0, 40, 52, 160, 500, 2656, 11540]),
        ("A189867", (2, 3), [1, 0, 0, 2, 10, 0, 0, 0, 0, 48, 152, 472, 2696, 12320]),
        ("A189868", (2, 4), [1, 0, 0, 2, 0, 0, 0, 0, 0, 4, 64, 384, 2936, 10720]),
        ("A189869", (2, 5), [1, 0, 0, 2, 10, 4, 28, 20, 56, 72, 288, 1304, 6368, 22884]),
        ("A189870", (3, 4), [1, 0, 0, 2, 2, 4, 28, 0, 20, 52, 280, 1192, 5520, 20196]),
        ("A189871", (3, 5), [1, 0, 0, 2, 10, 0, 8, 24, 72, 116, 384, 1660, 7344, 24364]),
        ("A189872", (4, 5), [1, 0, 0, 2, 10, 4, 12, 32, 96, 144, 576, 2280, 11988, 47128]),
    ];
    for (name, (a, b), published) in leapers {
        let leap = format!(
            "j - i = {a} and abs(q[j] - q[i]) = {b} or j - i = {b} and abs(q[j] - q[i]) = {a}"
        );
        assert_gives(
            name,
            &format!("not any({leap} for i in 1..n for j in i+1..n)"),
            1,
            &published,
        );
    }
}

#[test]
fn no_two_queens_a_ride_apart() {
    #[rustfmt::skip]
    let riders = [
        ("A102388", (1, 2), [1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 6, 78, 8]),
        ("A189873", (1, 3), [1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 56, 18, 116, 112]),
        ("A189874", (1, 4), [1, 0, 0, 2, 10, 0, 0, 4, 8, 28, 100, 186, 624, 1720]),
        ("A189875", (1, 5), [1, 0, 0, 2, 10, 0, 0, 0, 40, 52, 152, 260, 1192, 4144]),
        ("A189876", (2, 3), [1, 0, 0, 2, 10, 0, 0, 0, 0, 16, 60, 40, 304, 620]),
        ("A189877", (2, 4), [1, 0, 0, 2, 0, 0, 0, 0, 0, 4, 56, 172, 680, 1348]),
        ("A189878", (2, 5), [1, 0, 0, 2, 10, 4, 28, 20, 56, 72, 200, 644, 2940, 9152]),
        ("A189879", (3, 4), [1, 0, 0, 2, 2, 4, 28, 0, 20, 20, 180, 520, 1888, 6016]),
        ("A189880", (3, 5), [1, 0, 0, 2, 10, 0, 8, 24, 72, 116, 336, 1124, 4056, 12628]),
        ("A189881", (4, 5), [1, 0, 0, 2, 10, 4, 12, 32, 96, 144, 528, 1712, 7472, 24500]),
    ];
    for (name, (a, b), published) in riders {
        let ride = format!(
            "min(j - i, abs(q[j] - q[i])) = k * {a} and max(j - i, abs(q[j] - q[i])) = k * {b}"
        );
        let expression = format!("not any({ride} for i in 1..n for j in i+1..n for k in 1..n)");
        assert_gives(name, &expression, 1, &published);
    }
}

#[test]
fn every_other_condition_on_one_board() {
    #[rustfmt::skip]
    let sequences = [
        ("A000170", "true",
            [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596]),
        ("A002562", "is_canonical",
            [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752]),
        ("A032522", HALF_TURN,
            [1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420]),
        ("A033148", QUARTER_TURN,
            [1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0]),
        ("A383738", &format!("not {QUARTER_TURN}"),
            [0, 0, 0, 0, 8, 4, 40, 92, 352, 724, 2680, 14192, 73704, 365596]),
        ("A260318", &format!("is_canonical and {QUARTER_TURN}"),
            [1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 4, 4, 0]),
        ("A260319", &format!("is_canonical and {HALF_TURN} and not {QUARTER_TURN}"),
            [0, 0, 0, 0, 0, 1, 2, 1, 4, 3, 12, 18, 32, 105]),
        ("A260320", &format!("is_canonical and not {HALF_TURN}"),
            [0, 0, 0, 0, 1, 0, 4, 11, 42, 89, 329, 1765, 9197, 45647]),
        ("A051906", TORUS,
            [1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524, 0]),
        ("A051223", NO_KNIGHTS,
            [1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1876, 5180]),
        ("A051224", &format!("is_canonical and {NO_KNIGHTS}"),
            [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 6, 22, 239, 653]),
        ("A352661", &format!("is_canonical and {NO_KNIGHTS} and orbit_size = 2"),
            [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 0]),
        ("A352662", &format!("is_canonical and {NO_KNIGHTS} and orbit_size = 4"),
            [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 6, 11]),
        ("A352663", &format!("is_canonical and {NO_KNIGHTS} and orbit_size = 8"),
            [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 18, 231, 642]),
        ("A225740", "all(q[i] != i and q[i] != n + 1 - i for i in 1..n)",
            [0, 0, 0, 2, 0, 4, 0, 12, 8, 12, 64, 760, 2080, 11524]),
        ("A365437", "all((q[j] - q[i]) * (k - i) != (q[k] - q[i]) * (j - i) for i in 1..n for j in i+1..n for k in j+1..n)",
            [1, 0, 0, 2, 0, 0, 0, 8, 32, 40, 96, 410, 1392, 4416]),
        ("A007631", "all(i + q[i] != j - q[j] for i in 1..n for j in 1..n)",
            [1, 0, 0, 2, 4, 0, 2, 10, 32, 38, 140, 496, 1186, 3178]),
    ];
    for (name, expression, published) in sequences {
        assert_gives(name, expression, 1, &published);
    }
}

#[test]
fn those_of_odd_sizes_alone() {
    #[rustfmt::skip]
    let sequences = [
        ("A007705", TORUS,
            [1, 0, 10, 28, 0, 88, 4524]),
        ("A071607", &format!("{TORUS} and q1 = 1"),
            [1, 0, 2, 4, 0, 8, 348]),
        ("A370672", &format!("{TORUS} and distinct((q[i+1] - q[i]) % n for i in 1..n-1) <= 1"),
            [1, 0, 10, 28, 0, 88, 130]),
    ];
    for (name, expression, published) in sequences {
        assert_gives(name, expression, 2, &published);
    }
}
