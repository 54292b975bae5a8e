//! The two methods of counting, and estimates of a count.

use queens::{Control, Count, Error, Field, Method, Selection, Settings, Simd};

use super::{count, matching, size};

#[test]
fn both_methods_give_the_same_classes_and_groups() {
    let (settings, q3) = (Settings::new(), "q3".parse::<Field>().unwrap());
    for expression in [
        "empty_center_4x4",
        "queen(d5)",
        "not queen(a1)",
        "q2 in 3..9 and not corner_queen",
    ] {
        for n in [13, 14] {
            let [joined, walked] = [Method::Join, Method::Tree].map(|method| {
                let count = count(n, &matching(expression)).method(method);
                (
                    count.with_classes(&settings).unwrap(),
                    count.by(q3).run(&settings).unwrap(),
                )
            });
            assert!(joined.0.total > 0);
            assert_eq!(joined, walked, "size {n}, {expression}");
        }
    }
}

/// A002562 in the On-Line Encyclopedia of Integer Sequences.
#[test]
fn the_classes_of_joined_sizes_are_the_published_ones_on_each_instruction_set() {
    for (n, published) in [(16, 1_846_955), (17, 11_977_939), (18, 83_263_591)] {
        for simd in Simd::available() {
            let counts = Count::new(size(n)).with_classes(&Settings::new().simd(simd));
            assert_eq!(counts.unwrap().fundamental, published, "size {n} on {simd}");
        }
    }
}

#[test]
fn the_join_refuses_what_it_cannot_count() {
    for (n, expression) in [(8, "id = 3"), (33, "queen(a1)")] {
        let total = count(n, &matching(expression))
            .method(Method::Join)
            .total(&Settings::new());
        assert!(matches!(total, Err(Error::Refused(_))), "{expression}");
    }
}

/// A007705 in the On-Line Encyclopedia of Integer Sequences.
#[test]
fn the_join_counts_what_only_the_tree_can_prune() {
    let toroidal = count(13, &matching("toroidal")).method(Method::Join);
    assert_eq!(toroidal.total(&Settings::new()).unwrap(), 4524);
}

/// The samples are seeded, so the totals are the same on every run. The real ones are from A000170 and A051223.
#[test]
fn the_error_bar_of_an_estimate_is_narrow_and_holds_the_real_total() {
    for (n, selection, method, real) in [
        (19, Selection::new(), Method::Join, 4_968_057_848.0),
        (20, matching("superqueens"), Method::Tree, 495_864_256.0),
    ] {
        let control = Control::new();
        let found = count(n, &selection)
            .method(method)
            .project(&Settings::new().control(&control));
        let found = found.unwrap();
        assert!((found.total - real).abs() <= found.total_error, "{found:?}");
        assert!(found.total_error < 0.05 * real, "{found:?}");
        assert!(
            0.0 < found.core_hours_error && found.core_hours_error < found.core_hours,
            "{found:?}"
        );
        assert!((control.work() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_cancelled_join_gives_no_figure() {
    let control = Control::new();
    control.cancel();
    let (count, settings) = (Count::new(size(24)), Settings::new().control(&control));
    assert!(matches!(count.total(&settings), Err(Error::Cancelled)));
    assert!(matches!(count.project(&settings), Err(Error::Cancelled)));
}

/// The real total is from a count in full.
#[test]
fn an_estimate_that_meets_no_match_gives_an_upper_bound() {
    let (rare, settings) = (count(18, &matching("knight_pairs >= 17")), Settings::new());
    let found = rare.project(&settings).unwrap();
    assert!(found.total + found.total_error >= 64.0, "{found:?}");
    // A twentieth of all solutions.
    assert!(found.total_error < 3.3e7, "{found:?}");
    assert!(rare.estimate(&settings).unwrap().most_boards >= 64.0);
}

#[test]
fn an_estimate_of_what_is_plainly_impossible_has_no_error() {
    for expression in ["toroidal", "queen(a1) and queen(b2)", "knight_pairs < 0"] {
        let found = count(24, &matching(expression)).project(&Settings::new());
        let found = found.unwrap();
        assert_eq!((found.total, found.total_error), (0.0, 0.0), "{expression}");
    }
}

/// The peaks, in MiB, are those measured for the manual.
#[test]
fn the_modelled_memory_is_above_the_measured_and_grows_with_the_threads() {
    for (n, peak) in [
        (20, 18),
        (22, 69),
        (24, 206),
        (25, 305),
        (28, 537),
        (29, 702),
    ] {
        let plan = Count::new(size(n)).plan(&Settings::new()).unwrap();
        let on = |threads| plan.memory(&Settings::new().threads(threads));
        let each = (on(2) - on(1)) >> 20;
        assert!((peak..3 * peak).contains(&each), "size {n}: {each}");
    }
}
