//! Iterators, batches and counts against the plain search; cancelling, errors and progress.

use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use queens::{Control, Count, Error, Format, Listing, Search, Settings, Simd, Solution};

use super::{batched, seeded, size};

const LARGEST: usize = 11;

fn plain(n: usize) -> &'static [Solution] {
    static ALL: LazyLock<Vec<Vec<Solution>>> = LazyLock::new(|| {
        (1..=LARGEST)
            .map(|n| queens::plain_solutions(size(n)).collect())
            .collect()
    });
    &ALL[n - 1]
}

fn settings() -> impl Strategy<Value = Settings> {
    (1..6_usize, select(Simd::available().collect_vec()))
        .prop_map(|(threads, simd)| Settings::new().threads(threads).simd(simd))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_way_of_listing_matches_the_plain_search(
        n in 1..=LARGEST,
        fundamental: bool,
        limit in prop::option::of(0..400_usize),
        settings in settings(),
    ) {
        let forms = plain(n).iter().map(Solution::canonical).sorted().dedup().collect_vec();
        let listed = (1..).zip(plain(n)).filter(|(_, solution)| !fundamental || forms.contains(solution));
        let listed = listed.take(limit.unwrap_or(usize::MAX)).collect_vec();
        let expected = listed.iter().map(|&(_, &solution)| solution).collect_vec();
        let search = Search::new(size(n)).fundamental(fundamental);
        let search = limit.into_iter().fold(search, |search, limit| search.limit(limit as u64));

        prop_assert_eq!(&search.iter().collect_vec(), &expected);

        let control = Control::new();
        prop_assert_eq!(&batched(&search, &settings.clone().control(&control)), &expected);
        prop_assert_eq!(control.progress(), expected.len() as u64);

        // Each choice of ranks takes a way of its own.
        for ranks in [&["id"][..], &["class_id"], &["class_id", "id"]] {
            let rank = |name, id: usize, solution: &Solution| match name {
                "id" => id,
                _ => forms.binary_search(&solution.canonical()).unwrap() + 1,
            };
            let rows = listed.iter().map(|&(id, solution)| ranks.iter().map(|&name| rank(name, id, solution)).join(","));
            let mut text = Vec::new();
            Listing::new(search.clone(), Format::Csv).fields(ranks.iter().map(|name| name.parse().unwrap()))?.write(&settings, &mut text)?;
            let text = String::from_utf8(text)?;
            prop_assert_eq!(text.lines().skip(1).collect_vec(), rows.collect_vec());
        }
    }

    #[test]
    fn counts_match_grouping_by_canonical_form(n in 1..=LARGEST, settings in settings()) {
        let classes = plain(n).iter().counts_by(Solution::canonical);
        let of = |members| classes.values().filter(|&&found| found == members).count();
        let expected = [plain(n).len(), classes.len(), of(8), of(4), of(2), of(1)].map(|count| count as u128);
        let counts = Count::new(size(n)).with_classes(&settings)?;
        prop_assert_eq!(counts.columns().into_iter().map(|(_, count)| count).collect_vec(), expected);
    }
}

#[test]
fn cancelling_ends_even_a_search_that_finds_nothing() {
    let control = Control::new();
    let settings = Settings::new().threads(3).control(&control);
    thread::scope(|scope| {
        let listing = scope
            .spawn(|| Search::new(size(64)).for_each_batch(&settings, |_| Ok::<(), Error>(())));
        let count = scope.spawn(|| Count::new(size(32)).total(&settings).map(drop));
        thread::sleep(Duration::from_millis(50));
        control.cancel();
        for work in [listing, count] {
            assert!(matches!(work.join().unwrap(), Err(Error::Cancelled)));
        }
    });
}

#[test]
fn the_consumers_error_ends_the_search_and_comes_back() {
    let mut batches = 0;
    let outcome = Search::new(size(22)).for_each_batch(&Settings::new().threads(4), |_| {
        batches += 1;
        if batches == 3 {
            Err(Box::<dyn std::error::Error + Send + Sync>::from("enough"))
        } else {
            Ok(())
        }
    });
    assert_eq!(
        (outcome.unwrap_err().to_string().as_str(), batches),
        ("enough", 3)
    );
}

#[test]
#[should_panic(expected = "in the caller's code")]
fn a_panic_in_one_thread_leaves_no_other_waiting() {
    let search = Search::new(size(18)).limit(u64::MAX);
    let first = search.iter().next().unwrap();
    let map = |batch: &[Solution]| assert!(batch[0] != first, "in the caller's code");
    let _ = search.map_batches(&Settings::new().threads(4), map, Ok::<(), Error>);
}
